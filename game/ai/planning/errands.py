"""What the mission's goals, other than holding ground, are worth: places to get to, and units that matter more."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import Point, clamp, towards, within
from game.rules import losses
from game.rules.battle import Battle
from game.rules.dice import ICONS_PER_DIE
from game.rules.missions import carrying, tasks
from game.rules.missions.briefing import objective_name
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, HoldOut, Protect, Slay, Task
from game.rules.movement.allowance import allowance
from game.rules.table import Edge, Side
from game.rules.units import Band, Unit

Estimates = Mapping[str, UnitEstimate]
# A goal that wins the battle is worth this share of an army; one that scores, so much a point.
_WINNING = 0.5
_A_POINT = 35.0
# A host with no more than so many models, or so much Resolve, is no shelter for a hero.
LEAST_HOST = 5
# With no more Troops than this, a mob's dice seldom get past a Defence.
_SMALL_MOB = 7
# The share of the harm that an enemy could do to a guarded friend that counts against it.
_MENACE = 0.3
# A guard stands this far in front of what it guards.
_GUARDING = 4.0
# What is left of an errand's promise for each turn that it is away.
PERSISTENCE = 0.8
# Those who are farther than a friend from a thing to be carried are less needed there.
_SECOND_COMER = 0.4


class Errand(NamedTuple):
    """A place that is worth `promise` to one unit, from `short_by` inches. It must be reached unengaged if `free`."""

    at: Point
    promise: float
    short_by: float
    name: str
    free: bool = False


def stake(battle: Battle, task: Task) -> float:
    return task.worth * _A_POINT if task.worth else _WINNING * float(losses.points_at_start(battle, task.side or "red"))


def premiums(battle: Battle, pieces: Estimates) -> dict[str, float]:
    """What the loss of each unit costs its side, beyond its points."""
    found: dict[str, float] = {}
    for number, task in tasks.open_tasks(battle):
        for id, share in _parts_played(battle, pieces, number, task):
            if id in pieces:
                found[id] = max(found.get(id, 0.0), share * stake(battle, task))
    return found


def menaces(battle: Battle, pieces: Estimates, unit: Unit) -> dict[str, float]:
    """What it is worth, beyond its points, to be rid of each enemy who could next attack a friend under guard."""
    found: dict[str, float] = {}
    for _, task in tasks.open_tasks(battle):
        if isinstance(task, Escort | Protect | Slay) and (task.side == unit.side) != isinstance(task, Slay):
            wards = [pieces[each.id] for each in tasks.bearers(battle, task.unit) if each.id in pieces]
            for ward, foe in product(wards, _enemies(pieces, unit.side)):
                gap = math.dist(ward.at, foe.at) - ward.radius - foe.radius
                harm = max(foe.blow_at(ward, True) * (gap < foe.run + 1), foe.shot_at(ward, gap, ward.cover))
                if ward.unit.id != unit.id:
                    found[foe.unit.id] = _MENACE * stake(battle, task) * harm / ward.worth / len(wards)
    return found


def _parts_played(battle: Battle, pieces: Estimates, number: int, task: Task) -> Iterator[tuple[str, float]]:
    """The units that the goal turns on, each with its share in it."""
    match task:
        case Slay() | Protect() | Escort():
            bearers = tasks.bearers(battle, task.unit)
            yield from ((unit.id, 1 / len(bearers)) for unit in bearers)
        case Carry() if carrier := pieces.get(battle.progress_of(number).carrier or ""):
            if can_get_home(battle, carrier):
                yield carrier.unit.id, 0.5
        case BreakThrough():
            edge = tasks.edge_of(battle, task)
            for piece in pieces.values():
                if piece.unit.side == task.side:
                    turns = battle.scenario.table.distance_to(edge, piece.at) / max(piece.run, 1.0)
                    yield piece.unit.id, 0.5 * _share_of_breakthrough(battle, task, piece) * 0.6**turns
        case Destroy():
            at = battle.scenario.objectives[task.objective - 1]
            for piece in pieces.values():
                if piece.unit.side == task.side:
                    turns = max(0.0, math.dist(at, piece.at) - 4) / max(piece.run, 1.0)
                    yield piece.unit.id, 0.4 * _share_of_damage(battle, number, task, piece) * 0.6**turns


def errands(battle: Battle, pieces: Estimates, me: UnitEstimate) -> Iterator[Errand]:
    side, scenario = me.unit.side, battle.scenario
    yield from _seeking_company(battle, pieces, me)
    for number, task in tasks.open_tasks(battle):
        worth, ours = stake(battle, task), task.side == side
        match task:
            case BreakThrough() if ours:
                share = _share_of_breakthrough(battle, task, me)
                yield _pressing(me, _to_edge(battle, me, tasks.edge_of(battle, task), worth * share))
            case BreakThrough():
                yield from _barring(battle, pieces, me, task, worth)
            case Escort() | Protect() | Slay() if ours != isinstance(task, Slay):
                for ward in (pieces[unit.id] for unit in tasks.bearers(battle, task.unit) if unit.id in pieces):
                    if ward.unit.id != me.unit.id:
                        yield from _guarding(pieces, me, ward.at, ward.unit.name, worth)
                    elif isinstance(task, Escort):
                        yield _pressing(me, _to_edge(battle, me, tasks.edge_of(battle, task), 1.5 * worth))
            case Carry():
                yield from _fetching(battle, pieces, me, number, task, worth)
            case Destroy():
                at, name = scenario.objectives[task.objective - 1], objective_name(scenario, task.objective - 1)
                if not ours:
                    yield from _guarding(pieces, me, at, name, 1.5 * worth)
                elif me.strength and me.profile.role != "machine":
                    share = _share_of_damage(battle, number, task, me)
                    yield _pressing(me, Errand(at, 0.6 * worth * share, me.radius + 1.5, name, free=True))


def _pressing(me: UnitEstimate, errand: Errand) -> Errand:
    """One that the unit must get on with, however far it has to go: its promise is what it is worth from here."""
    turns = max(math.dist(me.at, errand.at) - errand.short_by, 0.0) / max(me.run, 1.0)
    return errand._replace(promise=errand.promise / PERSISTENCE ** min(turns, 8.0))


def holding_stake(battle: Battle, objective: int) -> tuple[float, int] | None:
    """What it is worth to hold the objective when a side's time is up, and that round."""
    for _, task in tasks.open_tasks(battle):
        if isinstance(task, HoldOut) and task.objective == objective + 1:
            return stake(battle, task), task.rounds or battle.scenario.rounds
    return None


def _share_of_breakthrough(battle: Battle, task: BreakThrough, piece: UnitEstimate) -> float:
    to_go = tasks.points_needed(battle, task) - losses.army_worth(battle, battle.departed, task.side)
    return min(1.0, piece.worth / max(float(to_go), 1.0))


def _share_of_damage(battle: Battle, number: int, task: Destroy, piece: UnitEstimate) -> float:
    """In two rounds of battering."""
    return min(1.0, 2 * piece.pools.melee * ICONS_PER_DIE / max(task.toughness - battle.progress_of(number).damage, 1))


def _to_edge(battle: Battle, me: UnitEstimate, edge: Edge, promise: float) -> Errand:
    at = battle.scenario.table.beside(edge, me.at, max(1.0, me.profile.base / 2 + 0.1))
    return Errand(at, promise, 0.8 + 0.6 * me.radius, f"the {edge} edge", free=True)


def _enemies(pieces: Estimates, side: Side) -> list[UnitEstimate]:
    return [piece for piece in pieces.values() if piece.unit.side != side and not piece.fleeing]


def _guarding(pieces: Estimates, me: UnitEstimate, at: Point, name: str, worth: float) -> Iterator[Errand]:
    """Between it and the nearest enemy. The nearer that enemy is, the more it matters."""
    if enemies := _enemies(pieces, me.unit.side):
        nearest = min(enemies, key=lambda enemy: math.dist(enemy.at, at))
        away = math.dist(nearest.at, at)
        yield Errand(
            towards(at, nearest.at, min(_GUARDING + me.radius, away / 2)),
            0.1 * worth * clamp(1.5 - away / 24, 0.6, 1),
            # Guns guard from a distance.
            max(3.0, me.range / 2),
            f"a post to guard {name}",
        )


def may_shelter(battle: Battle, host: UnitEstimate, hero: UnitEstimate) -> bool:
    """Whether the one is a hero who could join the other, and would be the safer for it."""
    free = battle.scenario.options.heroes_join and hero.unit.kind == "lone" and hero.profile.role == "hero"
    room = host.unit.side == hero.unit.side and host.unit.kind not in ("lone", "squad") and not host.unit.hero
    return free and room and host.build.size > LEAST_HOST and not host.fleeing


def _seeking_company(battle: Battle, pieces: Estimates, me: UnitEstimate) -> Iterator[Errand]:
    """A hero with no gun is little use alone."""
    if hosts := [piece for piece in pieces.values() if not me.range and may_shelter(battle, piece, me)]:
        host = min(hosts, key=lambda host: math.dist(host.at, me.at))
        yield Errand(host.at, 0.5 * me.worth, host.radius + 2.0, f"a place beside {host.unit.name}")


def gathering(battle: Battle, pieces: Estimates, me: UnitEstimate) -> Iterator[Errand]:
    """A small mob keeps beside its kin, to join them when there is something to attack."""
    if not battle.scenario.options.fervour or me.unit.kind != "mob" or me.build.size > _SMALL_MOB:
        return
    # One that has just split had its reasons to be apart.
    if isinstance(me.unit, Band) and me.unit.made_in_round == battle.round:
        return
    kin = [
        piece
        for piece in pieces.values()
        if piece is not me and (piece.unit.side, piece.unit.profile) == (me.unit.side, me.unit.profile)
    ]
    if kin := [piece for piece in kin if not piece.fleeing and not carrying.is_carrier(battle, piece.unit)]:
        friend = min(kin, key=lambda piece: math.dist(piece.at, me.at))
        beside = towards(friend.at, me.at, friend.radius + me.radius + 1.0)
        yield Errand(beside, 0.4 * me.worth, 0.5, f"a place beside {friend.unit.name}")


def name_of_load(battle: Battle, goal: int) -> str:
    return next(
        objective_name(battle.scenario, task.objective - 1)
        for number, task, _ in carrying.loads(battle)
        if number == goal
    )


def _barring(battle: Battle, pieces: Estimates, me: UnitEstimate, task: BreakThrough, worth: float) -> Iterator[Errand]:
    """Between the edge and the enemy who would reach it soonest, of those that this unit is near."""
    edge, table = tasks.edge_of(battle, task), battle.scenario.table
    if enemies := _enemies(pieces, me.unit.side):
        runner = min(enemies, key=lambda each: table.distance_to(edge, each.at) + math.dist(each.at, me.at))
        goal = _to_edge(battle, runner, edge, 0.0).at
        at = towards(runner.at, goal, min(runner.run + 2, 0.6 * math.dist(runner.at, goal)))
        yield Errand(
            at, 0.15 * worth * _share_of_breakthrough(battle, task, runner), 2.0, f"the path of {runner.unit.name}"
        )


def _fetching(
    battle: Battle, pieces: Estimates, me: UnitEstimate, number: int, task: Carry, worth: float
) -> Iterator[Errand]:
    progress, name = battle.progress_of(number), objective_name(battle.scenario, task.objective - 1)
    at, carrier = carrying.place_of(battle, task, progress), pieces.get(progress.carrier or "")
    if carrier and not can_get_home(battle, carrier):
        return
    if not (carrier or any(_could_fetch(battle, piece, task, at) for piece in pieces.values())):
        return
    if carrier and carrier.unit.id == me.unit.id:
        yield _pressing(me, _to_edge(battle, me, battle.scenario.edges[me.unit.side], 2 * worth))
    elif carrier and carrier.unit.side == me.unit.side:
        yield from _guarding(pieces, me, at, carrier.unit.name, worth)
    elif not carrier and carrying.may_carry(battle, task, me.unit) and not carrying.is_carrier(battle, me.unit):
        share = 1.0 if is_first_to(battle, pieces, me, task, at) else _SECOND_COMER
        yield Errand(at, worth * share, 0.3 + 0.5 * me.radius, name, free=True)
    elif not carrier:
        yield from _guarding(pieces, me, at, name, worth)


def can_get_home(battle: Battle, carrier: UnitEstimate) -> bool:
    """In the turns that it has left, if nothing is in the way."""
    unit = carrier.unit
    inches = tasks.inches_to_edge(battle, unit, battle.scenario.edges[unit.side]) - tasks.EDGE_REACH
    return within(inches, _turns_left(battle, unit) * allowance(battle, unit, running=True))


def _could_fetch(battle: Battle, piece: UnitEstimate, task: Carry, at: Point) -> bool:
    """Whether it has the turns to run to the load and walk it home. The guess is a hopeful one."""
    unit, reach = piece.unit, carrying.PICKING_REACH + piece.unit.extent
    there = max(1, math.ceil((math.dist(piece.at, at) - reach) / max(piece.run, 1.0)))
    home = battle.scenario.table.distance_to(battle.scenario.edges[unit.side], at) - tasks.EDGE_REACH
    walks = _turns_left(battle, unit) - there
    in_time = walks >= 0 and home - reach - unit.extent <= walks * allowance(battle, unit, running=False)
    return in_time and carrying.may_carry(battle, task, unit)


def _turns_left(battle: Battle, unit: Unit) -> int:
    return battle.scenario.rounds - battle.round + battle.has_turn_left(unit)


def is_first_to(battle: Battle, pieces: Estimates, me: UnitEstimate, task: Carry, at: Point) -> bool:
    """Whether no friend with free hands could be at the load much sooner."""
    turns = math.dist(me.at, at) / max(me.run, 1.0)
    return not any(
        math.dist(friend.at, at) / max(friend.run, 1.0) < turns - 0.3
        and carrying.may_carry(battle, task, friend.unit)
        and not carrying.is_carrier(battle, friend.unit)
        for friend in pieces.values()
        if friend.unit.side == me.unit.side
    )
