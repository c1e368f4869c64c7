"""A position as numbers, all from stats and geometry. Changing any of them calls for a retraining."""

import math
from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.judgement import gains
from game.ai.planning import errands
from game.ai.planning.lanes import is_before
from game.ai.routes import Route
from game.ai.unit_estimates import UnitEstimate, muster
from game.geometry.shapes import Box, Point, Shape, clamp
from game.rules import abilities, command, tape
from game.rules.battle import Battle
from game.rules.combat.attacks import AIM_ICONS, BRACE_DEFENCE
from game.rules.kinds import hordes, mobs
from game.rules.missions import briefing, carrying, objectives, tasks
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, HoldOut, Protect, Slay
from game.rules.movement import allowance
from game.rules.scenario import Scenario
from game.rules.spatial_index import BLOCKS, IMPASSABLE, SLOWING, index_of
from game.rules.table import SIDES, Side, opponent
from game.rules.units import Band, Block

Numbers = NDArray[np.floating]
UNIT_INPUTS, PAIR_INPUTS, POST_INPUTS, PLACE_INPUTS, SIDE_INPUTS = 47, 17, 7, 5, 31
# In a larger battle, only so many of each side's units and of the objectives are looked at.
MOST_UNITS, MOST_PLACES = 12, 6
_KINDS = ("lone", "squad", "mob", "regiment", "horde")
_TASKS = (BreakThrough, Escort, Slay, Protect, Carry, HoldOut, Destroy)
# How far ahead of a block something may stand in its way, and how much that counts.
_LANES = ((3.0, 1.0), (7.0, 0.5))
_REMEMBERED = 6_000


class Inputs(NamedTuple):
    """Each has Red's and then Blue's view first. A row of `units` or `places` that begins with 0 is padding.

    `units` is [2, unit, :]. `pairs` is [2, own unit, enemy, :]. `posts` is [2, unit, objective, :].
    `places` is [2, objective, :], and `sides` is [2, :].
    """

    units: Numbers
    pairs: Numbers
    posts: Numbers
    places: Numbers
    sides: Numbers


class Scope(NamedTuple):
    """What is left out of a large battle, and the objectives that are not. Positions that are compared share one."""

    ignored: frozenset[str]
    objectives: tuple[int, ...]


def scope_of(battle: Battle, about: Point | None = None) -> Scope:
    """The units and objectives nearest a point; with none, the greatest units."""
    pieces, places = muster(battle).values(), battle.scenario.objectives
    ranked = sorted(pieces, key=lambda piece: math.dist(piece.at, about) if about else -piece.worth)
    ignored = [id for side in SIDES for id in [each.unit.id for each in ranked if each.unit.side == side][MOST_UNITS:]]
    numbers = sorted(objectives.contested(battle.scenario), key=lambda n: math.dist(places[n], about) if about else n)
    return Scope(frozenset(ignored), tuple(sorted(numbers[:MOST_PLACES])))


class _Memory:
    """What depends on one unit or two, and on nothing else. Most of it is the same after every plan."""

    def __init__(self) -> None:
        self.scenario: Scenario | None = None
        self.units: dict[UnitEstimate, bytes] = {}
        self.posts: dict[tuple[UnitEstimate, int], bytes] = {}
        self.pairs: dict[tuple[UnitEstimate, UnitEstimate], bytes] = {}
        self.inches: dict[tuple[UnitEstimate, Point], float] = {}
        # By the block, and the friendly blocks near it.
        self.boxed_in: dict[tuple[Box, ...], float] = {}

    def refresh(self, battle: Battle) -> None:
        if battle.scenario is not self.scenario or len(self.pairs) + len(self.inches) > _REMEMBERED:
            self.scenario = battle.scenario
            self.units, self.posts, self.pairs, self.inches, self.boxed_in = {}, {}, {}, {}, {}


def _packed(numbers: Iterable[float]) -> bytes:
    """Rows are kept like this, since numpy reads them far more quickly than lists."""
    return array("f", numbers).tobytes()


def _unpacked(rows: Sequence[bytes], *shape: int) -> Numbers:
    return np.frombuffer(b"".join(rows), np.float32).reshape(*shape, -1)


_memory = _Memory()


def inputs_of(battle: Battle, scope: Scope) -> Inputs:
    _memory.refresh(battle)
    pieces = muster(battle)
    seen = [
        [each for each in pieces.values() if each.unit.side == side and each.unit.id not in scope.ignored]
        for side in SIDES
    ]
    most, count = max(1, *map(len, seen)), max(1, len(scope.objectives))
    pairs = np.zeros((2, most, most, PAIR_INPUTS), np.float32)
    if all(seen):
        both = _unpacked([_pair(battle, red, blue) for red in seen[0] for blue in seen[1]], *map(len, seen), 2)
        pairs[0, : len(seen[0]), : len(seen[1]), :-1] = both[:, :, 0]
        pairs[1, : len(seen[1]), : len(seen[0]), :-1] = both[:, :, 1].swapaxes(0, 1)
    # Those who have had their turn act again after all who have not, in an order that is not yet known.
    places_in_queue = {turn.unit: place for place, turn in enumerate(battle.queue) if not turn.leader}
    order = np.full((2, most), 1_000.0, np.float32)
    units = np.zeros((2, most, UNIT_INPUTS), np.float32)
    posts = np.zeros((2, most, count, POST_INPUTS), np.float32)
    premiums = errands.premiums(battle, pieces)
    for view, army in enumerate(seen):
        if army:
            order[view, : len(army)] = [places_in_queue.get(each.unit.id, 1_000) for each in army]
            rows = [_lasting(battle, each) + _passing(battle, pieces, each, places_in_queue, premiums) for each in army]
            units[view, : len(army), :-1] = _unpacked(rows, len(army))
            if scope.objectives:
                rows = [_post(battle, each, number) for each in army for number in scope.objectives]
                posts[view, : len(army)] = _unpacked(rows, len(army), count)
    units[..., -1] = pairs[..., 0].max(2)
    pairs[..., -1] = np.sign(order[::-1, None, :] - order[:, :, None])
    places = np.zeros((2, count, PLACE_INPUTS), np.float32)
    if scope.objectives:
        places[:] = [[_place(battle, pieces, side, number) for number in scope.objectives] for side in SIDES]
    return Inputs(units, pairs, posts, places, np.array(_sides(battle), np.float32))


def stacked(positions: Sequence[Inputs]) -> Inputs:
    """Several positions along a new first axis, padded to one size."""
    fields = []
    for arrays in zip(*positions, strict=True):
        if len({each.shape for each in arrays}) == 1:
            fields.append(np.array(arrays))
            continue
        whole = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), arrays[0].dtype)
        for number, each in enumerate(arrays):
            whole[number][tuple(map(slice, each.shape))] = each
        fields.append(whole)
    return Inputs(*fields)


def _lasting(battle: Battle, piece: UnitEstimate) -> bytes:
    if piece in _memory.units:
        return _memory.units[piece]
    unit, build, pools = piece.unit, piece.build, piece.pools
    band = unit if isinstance(unit, Band) else None
    numbers = [
        1.0,
        min(piece.worth * gains.scale(battle) / 100, 4.0),
        *(float(unit.kind == kind) for kind in _KINDS),
        *(min(each, 3.0) for each in (piece.strength / 12, build.size / 12, build.defence / 4, build.resilience / 5)),
        *(min(each, 3.0) for each in (piece.run / 9, piece.range / 20, pools.short / 10, pools.melee / 10)),
        min(piece.radius / 3, 3.0),
        clamp(piece.profile.initiative / 3, -2, 3),
        piece.cover / 2,
        piece.straggles,
        piece.fleeing,
        unit.aiming_at is not None,
        unit.braced,
        unit.reeling,
        unit.hero is not None,
        hordes.is_wavering(battle, unit),
        piece.profile.moves_over_terrain,
        bool(band and band.pinned),
        bool(band and mobs.owes_test(band)),
        min(band.losses / len(band.models), 2.0) if band else 0.0,
        bool(band and band.acted_early),
        tape.on_hill(battle, unit.footprint[:1]),
        not piece.profile.is_nebulous and not index_of(battle).is_clear(piece.at, piece.radius, SLOWING),
    ]
    return _memory.units.setdefault(piece, _packed(numbers))


def _passing(
    battle: Battle,
    pieces: dict[str, UnitEstimate],
    piece: UnitEstimate,
    queue: dict[str, int],
    premiums: dict[str, float],
) -> bytes:
    """What depends on the rest of the battle."""
    unit, scale = piece.unit, gains.scale(battle) / 100
    place, promise, turns, free = queue.get(unit.id), 0.0, 0.0, False
    if tasks.open_tasks(battle) and (found := list(errands.errands(battle, pieces, piece))):
        errand = max(found, key=lambda each: each.promise)
        promise, free = errand.promise * scale, errand.free
        turns = max(0.0, _inches(battle, piece, errand.at) - errand.short_by) / max(piece.run, 1.0)
    left = battle.scenario.rounds - battle.round + (place is not None)
    turn = battle.queue[place] if place is not None else None
    numbers = [
        place is not None,
        0.0 if place is None else 1 / (1 + place / 2),
        bool(turn and turn.waited),
        turn.fervour / 4 if turn else 0.0,
        premiums.get(unit.id, 0.0) * scale,
        promise,
        promise * 0.7**turns,
        promise * clamp(left - turns + 0.5, 0, 1),
        promise * (free and not turns),
        min(turns / 3, 2.0),
        free,
        carrying.is_carrier(battle, unit),
        bool(abilities.unspent(battle, unit)),
        max(_is_boxed_in(battle, unit), _is_screened(pieces, unit)) if isinstance(unit, Block) else 0.0,
    ]
    return _packed(numbers)


def _is_boxed_in(battle: Battle, block: Block) -> float:
    """1 for a friendly block or impassable terrain just ahead, and less for one farther off."""
    box = block.box
    friends = [unit.box for unit in battle.army(block.side) if isinstance(unit, Block) and unit.id != block.id]
    reach = box.half_width + box.half_depth + _LANES[-1][0]
    if (key := (box, *[each for each in friends if each.gap_to(box.at) < reach])) not in _memory.boxed_in:
        _memory.boxed_in[key] = next((share for depth, share in _LANES if _is_barred(battle, block, depth)), 0.0)
    return _memory.boxed_in[key]


def _is_screened(pieces: dict[str, UnitEstimate], block: Block) -> float:
    """A friendly band just ahead is less of a bar, since the block may pass through it if it gets clear."""
    bands = (each for each in pieces.values() if each.unit.side == block.side and isinstance(each.unit, Band))
    return 0.5 * any(is_before(block, each.at, each.radius, _LANES[0][0]) for each in bands)


def _is_barred(battle: Battle, block: Block, depth: float) -> bool:
    box = block.box
    lane = box._replace(at=box.place(0, box.half_depth + depth / 2), half_depth=depth / 2)
    return bool(index_of(battle).under(lane.corners(0.1), BLOCKS[block.side] | IMPASSABLE, block.id))


def _inches(battle: Battle, piece: UnitEstimate, goal: Point) -> float:
    if (piece, goal) not in _memory.inches:
        unit = piece.unit
        berth = 0.0 if piece.profile.moves_over_terrain else unit.width / 2 if isinstance(unit, Block) else 1.0
        _memory.inches[piece, goal] = Route(battle, piece.at, goal, berth).distance(piece.at)
    return _memory.inches[piece, goal]


def _bearing(piece: UnitEstimate, to: Point) -> float:
    """From 1, straight ahead, to -1. A band has no back."""
    if not isinstance(piece.unit, Block):
        return 1.0
    right, ahead = piece.unit.box.local(to)
    return ahead / (math.hypot(right, ahead) or 1.0)


def _post(battle: Battle, piece: UnitEstimate, number: int) -> bytes:
    if (piece, number) not in _memory.posts:
        at, reach = battle.scenario.objectives[number], objectives.reach_of(battle.scenario, number)
        inches = _inches(battle, piece, at)
        turns = max(0.0, inches - reach) / max(piece.run, 1.0)
        present = piece.claim[1] if piece.claim and piece.claim[0] == number else 0
        numbers = [
            min(present / 12, 3.0),
            present > 0,
            min(turns / 2, 3.0),
            0.5**turns,
            clamp(4 * (1.1 - turns), 0, 1) * min(piece.strength / 12, 3.0),
            1 / (1 + inches / 3),
            _bearing(piece, at) if inches > reach else 1.0,
        ]
        _memory.posts[piece, number] = _packed(numbers)
    return _memory.posts[piece, number]


def _pair(battle: Battle, red: UnitEstimate, blue: UnitEstimate) -> bytes:
    """Red's threat, and then Blue's."""
    if (red, blue) not in _memory.pairs:
        index, gap = index_of(battle), math.dist(red.at, blue.at) - red.radius - blue.radius
        if gap < 14:
            near = [_nearest_base(red, blue.at), _nearest_base(blue, red.at)]
            gap = (
                tape.distance(near[:1], near[1:]) if gap > 3 else tape.distance(red.unit.footprint, blue.unit.footprint)
            )
        engaged = gap < 1.1 and tape.in_reach(battle, red.unit.footprint, blue.unit.footprint)
        sight = engaged or tape.line_is_clear(index, red.at, blue.at)
        open_way = gap > 20 or index.first_hit(red.at, blue.at, 0.5, IMPASSABLE) is None
        _memory.pairs[red, blue] = _packed(
            _threat(battle, red, blue, gap, engaged, sight, open_way)
            + _threat(battle, blue, red, gap, engaged, sight, open_way)
        )
    return _memory.pairs[red, blue]


def _nearest_base(piece: UnitEstimate, to: Point) -> Shape:
    bases: Sequence[Shape] = piece.unit.footprint
    return min(bases, key=lambda base: math.dist(base.at, to))


def _threat(
    battle: Battle, one: UnitEstimate, other: UnitEstimate, gap: float, engaged: bool, sight: bool, open_way: bool
) -> list[float]:
    """What one could do to the other."""
    scale, bearing = gains.scale(battle) / 30, _bearing(one, other.at)
    ahead = clamp(2.5 * bearing - 0.5, 0, 1)
    reach = clamp((one.run + 1.5 - gap) / 1.5, 0, 1) * ahead * (not engaged) * (1.0 if sight and open_way else 0.4)
    reach *= allowance.may_charge(battle, one.unit) and not one.fleeing
    charge = one.blow_at(other, True, BRACE_DEFENCE * other.unit.braced) * scale
    fight = one.blow_at(other) * scale if engaged else 0.0
    shot = moving_shot = 0.0
    aimed = one.unit.aiming_at == other.unit.id
    if one.range and not engaged:
        distance = max(0.0, math.dist(one.mark, other.mark) - one.girth - other.girth)
        sees = sight or bool(one.profile.shooting and one.profile.shooting.indirect)
        shot = one.shot_at(other, distance, other.cover - AIM_ICONS * aimed) * scale * sees * ahead
        moving_shot = (
            one.shot_at(other, max(0.0, distance - one.profile.move), other.cover) * scale * (1.0 if sees else 0.4)
        )
    best = max(charge * reach, fight, shot, moving_shot * ahead)
    return [
        engaged,
        sight,
        open_way,
        aimed,
        1 / (1 + max(gap, 0.0) / 4),
        min(gap / 20, 2.0),
        0.5 ** (max(gap, 0.0) / max(one.run, 1.0)),
        bearing,
        reach,
        *[each if each < 5.0 else 5.0 for each in (charge, charge * reach, fight, shot, moving_shot, best)],
        min(best / scale / other.worth, 1.0),
    ]


def _place(battle: Battle, pieces: dict[str, UnitEstimate], side: Side, number: int) -> list[float]:
    scenario, margin = battle.scenario, 0
    for piece in pieces.values():
        if piece.claim and piece.claim[0] == number:
            margin += piece.claim[1] if piece.unit.side == side else -piece.claim[1]
    stake, round = errands.holding_stake(battle, number) or (0.0, 0)
    return [
        1.0,
        min(objectives.worth_to(scenario, number, side), 4),
        min(objectives.worth_to(scenario, number, side, battle.round), 4),
        stake * gains.scale(battle) / 200 * 0.6 ** max(round - battle.round, 0),
        clamp(margin, -1, 1),
    ]


def _sides(battle: Battle) -> list[list[float]]:
    scenario, start, left = battle.scenario, gains.armies(battle), gains.points_left(battle)
    rounds_left, turns = scenario.rounds - battle.round, len(battle.queue) + len(battle.played)
    to_come = len(battle.queue) / turns if turns else float(battle.phase != "end")
    shares = {report.goal: report.share for report in briefing.reports(battle) if report.state == "open"}
    at_stake = sum(objectives.worth_to(scenario, number, None) for number in objectives.contested(scenario))
    views = []
    for side in SIDES:
        ahead, spare = battle.score[side] - battle.score[opponent(side)], left[side] / start[side]
        spare -= 1 - scenario.mission.breaking_point / 100
        own = [
            (type(task), shares[number])
            for number, task in tasks.open_tasks(battle)
            if task.side in (None, side) and number in shares
        ]
        away = sum(len(unit.bases) for unit in (*battle.reserves, *battle.expected) if unit.side == side)
        views.append(
            [
                clamp(ahead / 4, -3, 3),
                clamp(ahead / (1 + at_stake * (rounds_left + 1) / 2), -2.5, 2.5),
                min(at_stake / 3, 3.0),
                left[side] * gains.scale(battle) / gains.ARMY,
                (start[opponent(side)] - left[opponent(side)] - start[side] + left[side]) * gains.scale(battle) / 200,
                2 * spare,
                clamp(1 - 5 * spare, 0, 1),
                spare < 0,
                min(rounds_left / 4, 2.0),
                rounds_left == 0,
                rounds_left == 1,
                to_come,
                command.points(battle, side) / 2,
                scenario.options.giving_ground,
                battle.side_to_act == side,
                min(away / 20, 2.0),
                battle.phase == "deploy",
                *(any(kind is each for each, _ in own) for kind in _TASKS),
                *(max((share for each, share in own if kind is each), default=0.0) for kind in _TASKS),
            ]
        )
    return views
