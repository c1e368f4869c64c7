"""What must hold after every order. Measured with shapely, so that a fault in the engine's own index shows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
import shapely

from game.rules import events as happened
from game.rules import orders
from game.rules.battle import Battle
from game.rules.events import Event
from game.rules.house_invariants import house_breaches
from game.rules.movement.allowance import PACE
from game.rules.movement.giving_ground import DRIVEN
from game.rules.orders import Order
from game.rules.table import EFFECTS
from game.rules.terrain import impassable_areas
from game.rules.units import Band, Block, Model, Unit

# The rules' tolerance, and a little for floating point and for a square's corners.
_GIVE = 0.0016
_NEAR = 1.0
_LINK = 2.0
# A path is drawn with corners just outside its arcs, which makes it a little longer and wider.
_DRAWN_LONGER = 1.003
_DRAWN_WIDER = 0.004
_LEAVING = happened.UnitLost | happened.Departed | happened.Withdrew


class Breach(AssertionError):
    """The engine has let something happen that the rules forbid."""


class Watch:
    """Follows one battle from its start: show it every accepted order, and it raises `Breach` at the first fault."""

    def __init__(self, start: Battle) -> None:
        self._impassable = shapely.union_all(list(impassable_areas(start.scenario.table).values()))
        # The models and blocks that have had their turn this round.
        self._spent: set[str] = set()
        for unit in start.units.values():
            self._check_room(start, unit)

    def see(self, before: Battle, order: Order, events: Sequence[Event], after: Battle) -> None:
        _check_head_count(before, events, after)
        _check_queue(after)
        for breach in house_breaches(before, events, after):
            raise Breach(breach)
        self._check_turns(before, order, events, after)
        moves = [event for event in events if isinstance(event, happened.Moved | happened.Marched)]
        placed = {event.unit for event in events if isinstance(event, happened.Deployed)}
        placed |= {event.hero for event in events if isinstance(event, happened.HeroLeft)}
        placed |= {move.unit for move in moves}
        for id, unit in after.units.items():
            if unit is before.units.get(id):
                continue
            _check_make_up(after, unit)
            if id in placed:
                self._check_room(after, unit)
            elif isinstance(unit, Block):
                _require(unit.box == before.units[id].footprint[0], f"{id} moved without a move")
        shot = {event.target for event in events if isinstance(event, happened.Watched)}
        for move in moves:
            mover = after.units.get(move.unit)
            if move.unit in shot and isinstance(move, happened.Moved):
                # Some of the chargers may have fallen since, so put them all where the move left them.
                began = before.units[move.unit]
                assert isinstance(began, Band)
                mover = began.moved_to({id: path[-1] for id, path in move.paths.items()})
            if mover:
                closing = isinstance(order, orders.Charge | orders.Conform) and move.how != "give_ground"
                _check_ending(after, mover, move, closing)
                if isinstance(move, happened.Moved) and isinstance(mover, Band):
                    self._check_paths(after if move.how == "give_ground" else before, mover, move)

    def _check_room(self, battle: Battle, unit: Unit) -> None:
        width, height = battle.scenario.table.size
        cores, radii = _cores(unit)
        left, top, right, bottom = shapely.bounds(cores).T
        margins = np.min([left, top, width - right, height - bottom], axis=0) - radii
        _require(margins.min() >= -_GIVE, f"{unit.id} is off the table")
        inside = shapely.distance(cores, self._impassable) < radii - _GIVE
        _require(not inside.any(), f"{unit.id} stands in impassable terrain")
        _require((_gaps(unit, unit) < -_GIVE).sum() == len(cores), f"{unit.id} overlaps itself")
        for other in _near(unit, battle.units.values()):
            _require(_gaps(unit, other).min() >= -_GIVE, f"{unit.id} overlaps {other.id}")

    def _check_paths(self, before: Battle, band: Band, move: happened.Moved) -> None:
        enemies = [_cores(unit) for unit in _near(band, before.units.values(), move.distance) if unit.side != band.side]
        for id, path in move.paths.items():
            model, line = band.model(id), shapely.LineString(path)
            profile = before.profile(model)
            allowed = _farthest(before, profile.move, move.how)
            _require(line.length <= allowed * _DRAWN_LONGER + _GIVE, f'{id} went {line.length:.3f}" of {allowed}"')
            widest_bend = model.radius + max((radii.max() for _, radii in enemies), default=0.0)
            room = model.radius - 2 * _GIVE - _DRAWN_WIDER * widest_bend
            barred = not profile.moves_over_terrain and line.distance(self._impassable) < room
            _require(not barred, f"{id} crossed impassable terrain")
            clear = all((shapely.distance(line, cores) - radii).min() >= room for cores, radii in enemies)
            _require(clear, f"{id} crossed an enemy")

    def _check_turns(self, before: Battle, order: Order, events: Sequence[Event], after: Battle) -> None:
        """Everyone has one turn a round, or misses it by a fumble."""
        if isinstance(order, orders.EndRound):
            waiting = _members(unit for unit in before.units.values() if unit.id not in before.fumbled) - self._spent
            _require(not waiting, f"{sorted(waiting)} had no turn")
            self._spent.clear()
        if not (unit := before.active):
            return
        if isinstance(order, orders.Leave):
            _require(unit.hero and unit.hero.model.id not in self._spent, f"{unit.id}'s hero had a second turn")
        acting = {before.early_leader} if before.early_leader else _members([after.units.get(unit.id, unit)])
        leader = unit.leader if isinstance(unit, Band) and not before.early_leader else None
        if leader in self._spent:
            acting -= {leader}
            shots = (e.attack for e in events if isinstance(e, happened.Attacked) and e.attack.unit == unit.id)
            _require(not any(attack.leader_dice for attack in shots), f"{leader} added dice in a second turn")
        _require(not acting & self._spent, f"{sorted(acting & self._spent)} had a second turn")
        for event in events:
            if isinstance(event, happened.Moved) and event.how != "give_ground":
                _require(not before.has_moved, f"{unit.id} moved twice")
                # A charger may have been shot on arriving.
                others = event.paths.keys() - acting - {e.model for e in events if isinstance(e, happened.Slain)}
                _require(not others, f"{sorted(others)} moved out of turn")
        declined = (
            before.early_leader and isinstance(order, orders.EndTurn | orders.LeadersWord) and not before.has_moved
        )
        if len(after.played) > len(before.played) and not declined:
            self._spent |= acting


def _farthest(battle: Battle, move: float, how: happened.Gait) -> float:
    """At the most, were every ability in force."""
    if how == "give_ground":
        return DRIVEN + 1
    if "move" in battle.scenario.effects:
        move += sum(max(each.move, 0) for profile in battle.scenario.profiles.values() for each in profile.abilities)
    return move if how in ("move", "fall_back") else move + (min(move, PACE) if battle.scenario.options.pace else move)


def _require(holds: object, breach: str) -> None:
    if not holds:
        raise Breach(breach)


def _models(units: Iterable[Unit]) -> list[Model]:
    return [model for unit in units if isinstance(unit, Band) for model in unit.models]


def _members(units: Iterable[Unit]) -> set[str]:
    return {each.id for unit in units for each in (unit.models if isinstance(unit, Band) else [unit])}


def _cores(unit: Unit) -> tuple[np.ndarray, np.ndarray]:
    """Each base as a shape and a rim round it, so that distances between cores also show overlaps."""
    if isinstance(unit, Block):
        return np.array([shapely.Polygon(unit.box.corners(2 * _GIVE))]), np.array([2 * _GIVE])
    centres = shapely.points(np.array([model.at for model in unit.models]))
    return np.asarray(centres), np.array([model.radius for model in unit.models])


def _gaps(one: Unit, other: Unit) -> np.ndarray:
    (cores, radii), (other_cores, other_radii) = _cores(one), _cores(other)
    return np.asarray(shapely.distance(cores[:, None], other_cores) - radii[:, None] - other_radii)


def _near(unit: Unit, others: Iterable[Unit], reach: float = _NEAR) -> list[Unit]:
    left, top, right, bottom = unit.bounds.grown(reach + _GIVE)
    return [
        other
        for other in others
        if (box := other.bounds).left <= right and box.right >= left and box.top <= bottom and box.bottom >= top
        if other.id != unit.id
    ]


def _check_head_count(before: Battle, events: Sequence[Event], after: Battle) -> None:
    """Models come only by deploying, go only as the events tell, and stay put unless they move."""
    changed = [unit for id, unit in after.units.items() if unit is not before.units.get(id)]
    were = {id: unit for id, unit in before.units.items() if unit is not after.units.get(id)}
    expected = {model.id: model.at for model in _models(were.values())}
    blocks = {id for id, unit in were.items() if isinstance(unit, Block)}
    for event in events:
        if isinstance(event, happened.Deployed):
            changed.remove(after.units[event.unit])
        elif isinstance(event, happened.Moved):
            _require(all(expected[id] == path[0] for id, path in event.paths.items()), "a path begins elsewhere")
            expected |= {id: path[-1] for id, path in event.paths.items()}
        elif isinstance(event, happened.HeroLeft):
            changed.remove(after.units[event.hero])
        elif isinstance(event, happened.HeroJoined):
            del expected[_models([were[event.hero]])[0].id]
        elif isinstance(event, happened.Slain):
            _require(expected.pop(event.model, None), f"{event.model} was slain twice")
        elif isinstance(event, _LEAVING) and event.rule != "table.deploy":
            gone = _members([were[event.unit]])
            expected, blocks = {id: at for id, at in expected.items() if id not in gone}, blocks - gone
    found = [(model.id, model.at) for model in _models(changed)]
    _require(sorted(found) == sorted(expected.items()), f"models differ: {set(found) ^ expected.items() or 'doubled'}")
    _require(blocks == {unit.id for unit in changed if isinstance(unit, Block)}, "a block came or went untold")


def _check_make_up(battle: Battle, unit: Unit) -> None:
    if isinstance(unit, Block):
        _require(0 < unit.resolve <= unit.companies * battle.profile(unit).resolve, f"{unit.id} has a wrong Resolve")
        _require(unit.ranks == 2 if unit.kind == "horde" else 1 in (unit.files, unit.ranks), f"{unit.id} is misshapen")
        return
    _require(unit.models and (len(unit.models) == 1) == (unit.kind == "lone"), f"{unit.id} is no {unit.kind}")
    _require((unit.leader in _members([unit])) == (unit.kind == "squad"), f"{unit.id} has a wrong leader")
    _require(unit.kind == "mob" or not unit.fleeing, f"{unit.id} flees, and is no mob")
    for model in unit.models:
        profile = battle.profile(model)
        _require(
            model.id == unit.leader or model.specialist or model.profile == unit.profile,
            f"{model.id} has a wrong profile",
        )
        _require(model.wounds < profile.wounds and model.shock <= profile.max_shock, f"{model.id} should be gone")


def _check_ending(battle: Battle, unit: Unit, move: happened.Moved | happened.Marched, closing: bool) -> None:
    if move.how == "flee":
        return
    if not closing and move.how != "about_face":
        for other in _near(unit, battle.units.values()):
            _require(other.side == unit.side or not _in_reach(battle, unit, other), f"{unit.id} ended by {other.id}")
    if isinstance(unit, Band) and len(unit.models) > 1 and move.rule not in ("move.regroup", "attack.drive"):
        linked = _gaps(unit, unit) <= _LINK + _GIVE
        if unit.kind == "squad" and battle.scenario.options.coherency == "pairs":
            together = linked.sum(axis=0) > 1
        else:
            together = linked[0]
            while (grown := linked[together].any(axis=0)).sum() > together.sum():
                together = grown
        _require(together.all(), f"{unit.id} ended out of coherency")


def _in_reach(battle: Battle, one: Unit, other: Unit) -> bool:
    (cores, _), (other_cores, _) = _cores(one), _cores(other)
    near = zip(*np.nonzero(_gaps(one, other) <= _NEAR), strict=True)
    if not (tapes := [shapely.shortest_line(cores[mine], other_cores[theirs]) for mine, theirs in near]):
        return False
    terrain = battle.scenario.table.terrain
    walls = [shapely.Polygon(piece.polygon) for piece in terrain if EFFECTS[piece.kind].sight == "blocked"]
    return any(not shapely.intersects(tape, walls).any() for tape in tapes)


def _check_queue(battle: Battle) -> None:
    queue, phase = battle.queue, battle.phase
    _require(bool(queue) == (phase in ("turn", "allocate")), f"the queue does not suit the phase {phase}")
    _require(bool(battle.pending) == (phase == "allocate"), f"the hits waiting do not suit the phase {phase}")
    _require(bool(battle.winner) == (phase == "over"), f"the winner does not suit the phase {phase}")
    _require(battle.round <= battle.scenario.rounds, "the battle outlasts its rounds")
    _require(all(turn.unit in battle.units for turn in queue), "a unit that is gone waits for its turn")
    _require(all(one.score >= other.score for one, other in pairwise(queue)), "the queue is out of order")
    turns = Counter((turn.unit, bool(turn.leader)) for turn in battle.played + queue)
    _require(max(turns.values(), default=1) == 1, "a unit has two turns")
    aims = {unit.aiming_at for unit in battle.units.values()} - {None}
    _require(aims <= battle.units.keys(), "a unit aims at one that is gone")
    sides = {unit.side for unit in (*battle.units.values(), *battle.expected)}
    _require(len(sides) == 2 or phase in ("deploy", "over"), "a side is wiped out, and the battle goes on")
