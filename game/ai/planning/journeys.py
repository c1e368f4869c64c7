"""Setting out for what is far off or behind walls, where no single move looks worth making."""

import heapq
import math
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from game.ai.planning.evaluation import PATIENCE, Outlook, objective_name
from game.ai.planning.filing import filed_along
from game.ai.planning.manoeuvring import actions_towards
from game.ai.planning.marches import needs_a_run, planned
from game.ai.planning.plans import Idea, Plan, after_moving, worth_of_place
from game.ai.planning.reasons import Intent
from game.ai.routes import Route
from game.geometry.shapes import Point, bearing, between
from game.rules import engine
from game.rules.battle import Battle
from game.rules.missions import objectives
from game.rules.movement import steering
from game.rules.orders import MAX_STEPS, AboutFace, March, Move, Reform, Step
from game.rules.spatial_index import IMPASSABLE, index_of
from game.rules.units import Band, Block, Unit

# More than staying is worth, so that real progress beats standing idle and shuffling about.
_SETTING_OUT = 0.6
_ARRIVED = 0.5
_DETOUR = 4.0
# The share of a run that a turn on a winding way is expected to gain.
_PACE = 0.7


class _End(NamedTuple):
    route: Route
    short_by: float
    name: str
    worth: float


def ideas(outlook: Outlook, battle: Battle, unit: Unit) -> Iterator[Idea]:
    """To the best thing that the unit can get to, unless the way there is short and straight."""
    me = outlook.me
    if me.claim:
        if isinstance(unit, Block) and unit.kind == "regiment" and unit.ranks > 1 and outlook.foes:
            worth = worth_of_place(outlook, unit, moved=False) + _SETTING_OUT
            yield Idea(worth, partial(_form_line, outlook, battle, unit, worth), "form line")
        return
    if isinstance(unit, Block) and not all(map(outlook.lanes.stays, outlook.lanes.friends_ahead(unit))):
        # Whether to follow a friend or go through it is for the marches to weigh.
        return
    ends = [end for end in _ends(outlook) if end.route.leads_there(me.at)]
    ends = ends or [end for end in _other_ends(outlook) if end.route.leads_there(me.at)]
    if not (ends and me.profile.move and outlook.rounds_left):
        return
    for end in heapq.nlargest(1 + outlook.weights.thorough, ends, key=partial(_appeal, outlook)):
        if (left := end.route.distance(me.at) - end.short_by) >= _ARRIVED:
            yield from _setting_out(outlook, battle, unit, end, left)


def _setting_out(outlook: Outlook, battle: Battle, unit: Unit, end: _End, left: float) -> Iterator[Idea]:
    me, index = outlook.me, index_of(battle)
    # A band's middle may have a straight way where those at its sides have not.
    winds = end.route.winds or index.first_hit(me.at, end.route.goal, me.radius, IMPASSABLE) is not None
    if isinstance(unit, Band) and left < 2 * outlook.stride and not (winds and end.route.berth):
        return
    ahead = end.route.ahead(me.at, min(left, _PACE * outlook.stride))
    # A run that ends in danger is left to the ideas that weigh it.
    risk = min(0.0, outlook.safety(ahead, 0) - outlook.safety(me.at, 0))
    staying = worth_of_place(outlook, unit, moved=False)
    if isinstance(unit, Band):
        least = max(outlook.standing(me.at) + outlook.safety(me.at, 0), staying) + _SETTING_OUT + risk
        hope = max(least, outlook.standing(ahead) + outlook.safety(ahead, 0))
        yield Idea(hope, partial(_file, outlook, battle, unit, end, least), f"run for {end.name}")
        return
    # The search is slow, so where nothing is in the way it waits until no plain march gains ground.
    hope = staying + _SETTING_OUT + risk
    if end.route.winds or _is_barred(outlook, unit, end.route.ahead(me.at, min(left, 2 * outlook.stride))):
        hope = max(hope, outlook.standing(ahead) + outlook.safety(ahead, 0))
    # With the enemy in reach, it would plan for turns that never come.
    if end.route.distance(me.at) - math.dist(me.at, end.route.goal) >= _DETOUR or not outlook.chargers(me.at):
        yield Idea(hope, partial(_manoeuvre, outlook, battle, unit, end, hope), f"march on {end.name}", slow=True)


def _is_barred(outlook: Outlook, block: Block, to: Point) -> bool:
    """By a friendly block that will stay."""
    friends = (each for each in outlook.battle.army(block.side) if isinstance(each, Block) and each.id != block.id)
    marks = [between(block.centre, to, share) for share in (0.25, 0.5, 0.75, 1.0)]
    return any(min(map(each.box.gap_to, marks)) < block.width / 2 and outlook.lanes.stays(each) for each in friends)


def _appeal(outlook: Outlook, end: _End) -> tuple[bool, float]:
    turns = (end.route.distance(outlook.me.at) - end.short_by) / outlook.stride
    return turns <= outlook.rounds_left + 1, max(end.worth, 0.1) * PATIENCE**turns


def _ends(outlook: Outlook) -> Iterator[_End]:
    for goal in outlook.goals:
        yield _End(goal.route, goal.short_by, goal.name, goal.promise)
    for foe, route, charge, shot in outlook.prospects:
        worth = outlook.weights.eagerness * max(charge, shot)
        name = f"a shot at {foe.unit.name}" if shot > charge else foe.unit.name
        yield _End(route, outlook.me.radius + foe.radius + 1.5, name, worth)


def _other_ends(outlook: Outlook) -> Iterator[_End]:
    """The nearest as the crow flies may all be walled off."""
    scenario = outlook.battle.scenario
    for number in objectives.contested(scenario):
        yield _End(outlook.route(scenario.objectives[number]), 1.5, objective_name(outlook.battle, number), 1.0)
    for foe in () if outlook.avoids_battle else outlook.foes:
        yield _End(outlook.route(foe.at), outlook.me.radius + foe.radius + 1.5, foe.unit.name, 0.5)


def _file(outlook: Outlook, battle: Battle, band: Band, end: _End, least: float) -> Plan | None:
    route = Route(battle, None, end.route.goal, end.route.berth)
    places = filed_along(battle, band, route, 0.0 if end.short_by < 2 else end.short_by)
    if not places:
        return None
    plan = after_moving(
        outlook, battle, band.moved_to(places), Move(places, True), Intent("run for", end.name, "head"), False
    )
    return plan._replace(value=max(plan.value, least))


def _manoeuvre(outlook: Outlook, battle: Battle, block: Block, end: _End, worth: float) -> Plan | None:
    """The first turn of several, which is worth its share of them all even if it gains no ground itself."""
    actions = actions_towards(battle, block, end.route.goal, end.short_by)
    steps = [step for step in takewhile(lambda action: isinstance(action, Step), actions) if isinstance(step, Step)]
    plan = None
    if steps:
        kept, manoeuvre, _ = steering.as_far_as_legal(battle, block, steps[:MAX_STEPS], "run")
        if manoeuvre and manoeuvre.events[0].distance > 0.01 and not manoeuvre.crossings:
            runs, intent = needs_a_run(battle, block, kept), Intent("march on", end.name, "head")
            plan = planned(outlook, battle, manoeuvre, March(kept, runs), intent, not runs)
    elif actions and not isinstance(order := actions[0], Step) and _has_time_to_drill(outlook, end):
        words = "face about" if isinstance(order, AboutFace) else f"form {order.formation}"
        plan = _drill(outlook, battle, block, order, f"{words} to march on {end.name}")
    return plan and plan._replace(value=max(plan.value, worth))


def _has_time_to_drill(outlook: Outlook, end: _End) -> bool:
    """Near the battle's end, a turn spent on it must leave enough to get there."""
    turns = (end.route.distance(outlook.me.at) - end.short_by) / outlook.stride
    return outlook.rounds_left > 2 or turns <= outlook.rounds_left


def _form_line(outlook: Outlook, battle: Battle, column: Block, worth: float) -> Plan | None:
    order = Reform("line", round(bearing(column.centre, outlook.foes[0].at), 1))
    plan = _drill(outlook, battle, column, order, "form line")
    holds = plan and objectives.claim(battle, plan.unit)
    return plan._replace(value=max(plan.value, worth)) if plan and holds else None


def _drill(outlook: Outlook, battle: Battle, block: Block, order: Reform | AboutFace, why: str) -> Plan | None:
    if engine.check(battle, order):
        return None
    after = engine.play(battle, order).battle
    return after_moving(outlook, after, after.units[block.id], order, Intent(why), may_act=after.has_moved)
