"""When a hero joins a mob or a block, and when he leaves it."""

import math
from collections.abc import Iterator
from functools import partial

from game.ai.planning.errands import LEAST_HOST, may_shelter
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Idea, Plan
from game.ai.planning.ranks import nearest_point, places_about
from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import towards
from game.rules import engine
from game.rules.battle import Battle
from game.rules.kinds.heroes import JOINING_REACH
from game.rules.orders import Join, Leave, Move, Order, StopAiming
from game.rules.units import Band


def joinings(outlook: Outlook, battle: Battle, hero: Band) -> Iterator[Idea]:
    me = outlook.me
    if hero.kind != "lone" or outlook.engaged:
        return
    for host in outlook.pieces.values():
        near = math.dist(host.at, me.at) < me.profile.move + JOINING_REACH + host.radius + 1
        if near and may_shelter(battle, host, me):
            # He gives up his own turns, and a gun if he has one, for shelter and dice in a larger pool.
            value = max(outlook.standing(host.at), outlook.standing(me.at)) + 0.25 * me.worth * (outlook.caution - 1)
            value += -0.5 * me.worth if me.range else 0.25 * me.worth * (host.pools.melee > host.pools.short)
            yield Idea(value, partial(_joining, outlook, battle, hero, host, value), "join")


def _joining(outlook: Outlook, battle: Battle, hero: Band, host: UnitEstimate, value: float) -> Plan | None:
    orders: list[Order] = [StopAiming()] if outlook.unit.aiming_at else []
    if engine.check(battle, join := Join(host.unit.id)):
        beside = towards(nearest_point(host.unit, hero.centre), hero.centre, hero.head.radius + JOINING_REACH / 2)
        if not (places := places_about(battle, hero, beside, run=False)):
            return None
        orders.append(Move(places))
        if engine.check(engine.play(battle, orders[-1]).battle, join):
            return None
    return Plan(value, (*orders, join), f"join {host.unit.name}", hero)


def leaving(outlook: Outlook) -> Iterator[Plan]:
    """Before the unit falls, and takes him with it. One whom the mission turns on minds the guns too."""
    unit, me = outlook.unit, outlook.me
    if not unit.hero:
        return
    blows = sum(foe.blow_at(me) for foe in outlook.engaged)
    if not outlook.engaged and outlook.caution > 2:
        blows = sum(foe.shot_at(me, math.dist(foe.mark, me.at) - me.radius, me.cover) for foe in outlook.foes)
    if (me.build.size < LEAST_HOST or blows > 0.7 * me.worth) and not engine.check(outlook.battle, Leave()):
        points = outlook.battle.profile(unit.hero.model).points
        yield Plan(float(points), (Leave(),), f"{unit.hero.name} steps out, before they fall", unit)
