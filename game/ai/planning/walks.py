"""Where a lone model, a squad or a mob might go. The plan is for its centre; the placer arranges the rest."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Idea, Plan, after_moving
from game.ai.planning.ranks import places_about
from game.ai.planning.reasons import Intent
from game.ai.routes import cover_at, ground_of
from game.geometry.shapes import Point, rotated, towards
from game.rules import tape
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.orders import Move
from game.rules.spatial_index import SLOWING, index_of
from game.rules.units import Band

# Spots nearer to each other than this are one idea.
_SAME_SPOT = 1.2
# From this far in front of an objective a band still holds it, and those who charge the band end outside it.
_SCREEN = 1.9


class Spot(NamedTuple):
    at: Point
    run: bool
    intent: Intent
    # Cover that a wall would give there.
    cover: int = 0
    # How many times its estimate a shot from there may come to.
    shot: float = 1.1


def ideas(outlook: Outlook, battle: Battle, band: Band, held: bool) -> Iterator[Idea]:
    me, table = outlook.me, battle.scenario.table
    taken = [Spot(me.at, False, Intent("stay"))]
    for spot in _spots(outlook, held):
        at = spot.at
        if table.holds(at, 0.5) and all(math.dist(at, each.at) > _SAME_SPOT or each.run > spot.run for each in taken):
            taken.append(spot)
            hope = outlook.standing(at, None, outlook.likely_claim(at))
            hope += outlook.safety(at, spot.cover or cover_at(battle, at))
            hope += 0.0 if spot.run or held else spot.shot * outlook.best_shot(at)
            yield Idea(hope, partial(_walk, outlook, battle, band, spot, held), spot.intent.words)


def _spots(outlook: Outlook, held: bool) -> Iterator[Spot]:
    me, guns = outlook.me, outlook.me.range
    gaits = (False,) if held else (False, True)
    for goal in outlook.goals:
        name, distance = goal.name, goal.route.distance(me.at)
        for run in gaits:
            reach = _reach(outlook, goal.route.goal, run)
            if run or guns or held or distance <= reach or outlook.weights.thorough:
                intent = Intent("run for" if run else "make for", name, "head")
                if distance < reach + 2 and goal.number is not None:
                    intent = Intent("take", name, "arrive")
                if held:
                    intent = Intent("fall back to", name, "retire")
                yield Spot(goal.route.ahead(me.at, reach), run, intent)
    if not outlook.foes:
        return
    nearest = outlook.foes[0]
    # A step back from a distant enemy, or round one, would only waste the turn.
    in_touch = outlook.weights.thorough and outlook.is_in_touch(nearest)
    if held or in_touch or outlook.caution > 2 or me.unit.kind == "lone":
        away = towards(me.at, nearest.at, -me.profile.move)
        for turn in (0, 50, -50) if held else (0,):
            intent = Intent("fall back from" if held else "draw back from", nearest.unit.name)
            yield Spot(rotated(away, me.at, turn), False, intent)
        if not held and me.unit.kind == "lone" and outlook.chargers(away):
            at = towards(me.at, nearest.at, -outlook.stride)
            yield Spot(at, True, Intent("run from", nearest.unit.name))
    if held:
        return
    for friend, reach, _ in outlook.company:
        if 0 < (gap := math.dist(me.at, friend.at) - reach + 0.5) <= _reach(outlook, friend.at, True):
            run = gap > _reach(outlook, friend.at, False)
            yield Spot(towards(me.at, friend.at, gap), run, Intent("keep near", friend.unit.name), shot=1.5)
    for target in outlook.prospects:
        foe, route = target.piece, target.route
        gap = route.distance(me.at) - me.radius - foe.radius - 1.5
        if guns:
            wanted = guns * (0.5 if me.pools.short > me.pools.long else 1.0) - 1
            closer = route.distance(me.at) - me.girth - foe.girth - wanted
            stride = min(closer if closer > 0 else gap, gap, _reach(outlook, foe.at, False))
            yield Spot(route.ahead(me.at, stride), False, Intent("advance"))
        if (gap > me.profile.move or not guns) and (guns or not me.straggles):
            stride = min(gap, _reach(outlook, foe.at, True))
            yield Spot(route.ahead(me.at, stride), stride > me.profile.move - 2, Intent("close on", foe.unit.name))
            if outlook.weights.thorough and 1 < (short := gap - foe.run - 0.5) < stride:
                yield Spot(
                    route.ahead(me.at, short), short > me.profile.move - 2, Intent("stop short of", foe.unit.name)
                )
    if outlook.weights.thorough and (chargers := outlook.chargers(me.at)):
        foe = chargers[0]
        back = foe.run + tape.ENGAGEMENT + 0.5 - tape.distance(me.unit.footprint, foe.unit.footprint)
        if 0 < back < outlook.stride:
            at = towards(me.at, foe.at, -back)
            yield Spot(at, back > _reach(outlook, at, False), Intent("step out of reach of", foe.unit.name))
    yield from _shelters(outlook)
    if in_touch or (outlook.targets and not outlook.best_shot(me.at)):
        for turn in (70, -70):
            aside = rotated(towards(me.at, nearest.at, me.profile.move), me.at, turn)
            yield Spot(aside, False, Intent("edge round", nearest.unit.name))
    if outlook.weights.thorough:
        yield from _fringes(outlook)


def _shelters(outlook: Outlook) -> Iterator[Spot]:
    me = outlook.me
    if not (shooter := next((foe for foe in outlook.foes if foe.range), None)):
        return
    ground = ground_of(outlook.battle.scenario.table)
    walk, run = (outlook.allowances[doubled, not me.profile.is_nebulous] for doubled in (False, True))
    reach = run if outlook.weights.thorough else walk
    places = [(at, cover) for at, cover in ground.shelters if math.dist(at, me.at) <= reach]
    places += [(towards(at, shooter.at, -1.3), 1) for at in ground.walls if math.dist(at, me.at) <= reach]
    for at, cover in sorted(places, key=lambda place: math.dist(place[0], shooter.at))[
        : 2 if outlook.weights.thorough else 1
    ]:
        yield Spot(at, math.dist(at, me.at) > walk, Intent("take", "cover", "shelter"), cover)


def _fringes(outlook: Outlook) -> Iterator[Spot]:
    """Round the edge of an objective: to keep the enemy out of it, or for when its middle is taken."""
    me = outlook.me
    for goal in outlook.goals:
        middle, name = goal.route.goal, goal.name
        if goal.number is not None and math.dist(middle, me.at) < outlook.stride + 2:
            foe = min(outlook.foes, key=lambda foe: math.dist(foe.at, middle))
            threatened = goal.margin >= 0 and math.dist(foe.at, middle) < 2 * foe.run + foe.radius
            places = [(towards(middle, foe.at, _SCREEN), "screen")] if threatened else []
            for turn in (70, -70) if goal.margin else ():
                at = rotated(towards(middle, me.at, 2.5), middle, turn)
                places.append((at, "contest" if goal.margin < 0 else "back up"))
            for at, verb in places:
                yield Spot(at, math.dist(at, me.at) > _reach(outlook, at, False), Intent(verb, name, "arrive"))


def _reach(outlook: Outlook, goal: Point, run: bool) -> float:
    """How far the band gets that way."""
    me = outlook.me
    whole = outlook.allowances[run, False]
    if me.profile.is_nebulous:
        return whole
    end = towards(me.at, goal, min(whole, math.dist(me.at, goal)))
    return outlook.allowances[run, index_of(outlook.battle).first_hit(me.at, end, me.radius / 2, SLOWING) is not None]


def _walk(outlook: Outlook, battle: Battle, band: Band, spot: Spot, held: bool) -> Plan | None:
    places = places_about(battle, band, spot.at, spot.run, insist=not chain_of(battle, band).holds)
    if not places:
        return None
    moved = band.moved_to(places)
    return after_moving(outlook, battle, moved, Move(places, spot.run), spot.intent, not (spot.run or held))
