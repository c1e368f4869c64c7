"""The measurements that the rules turn on: distance, engagement, sight, cover and arcs."""

import math
from collections.abc import Sequence
from typing import Literal

from game.geometry.index import Index
from game.geometry.shapes import SLACK, Disc, Point, Shape, gap, within
from game.rules.battle import Battle
from game.rules.spatial_index import BASES, OPAQUE, PARAPETS, SCREENING, SHELTER, index_of, terrain_number, terrain_of
from game.rules.table import EFFECTS, opponent
from game.rules.units import Band, Block, Unit

ENGAGEMENT = 1.0
WALL_REACH = 1.0
Arc = Literal["front", "right", "rear", "left"]
Status = Literal["aiming", "pinned", "fleeing", "engaged"]
# How far a block would turn to face each arc.
ARC_TURN: dict[Arc, int] = {"front": 0, "right": 90, "rear": 180, "left": 270}


def round_for_comparing(distance: float) -> float:
    """A distance fit for comparing, in which floating point's dust cannot break a tie."""
    return round(distance, 6)


def distance(ones: Sequence[Shape], others: Sequence[Shape]) -> float:
    return min([gap(one, other) for one in ones for other in others])


def nearest_pair(ones: Sequence[Shape], others: Sequence[Shape]) -> tuple[Shape, Shape]:
    return min(((one, other) for one in ones for other in others), key=lambda pair: gap(*pair))


def in_reach(ones: Sequence[Shape], others: Sequence[Shape]) -> bool:
    return any(within(gap(one, other), ENGAGEMENT) for one in ones for other in others)


def engaged_with(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies within 1" of the unit, which need not stand where the battle has it."""
    nearby = index_of(battle).around(unit.bounds.grown(ENGAGEMENT + SLACK), BASES[opponent(unit.side)])
    enemies: dict[str, Unit] = {}
    for id, number, _, _ in nearby:
        if id not in enemies and in_reach(unit.footprint, [battle.units[id].footprint[number]]):
            enemies[id] = battle.units[id]
    return list(enemies.values())


def sees(battle: Battle, ones: Sequence[Shape], others: Sequence[Shape]) -> bool:
    index = index_of(battle)
    if line_is_clear(index, ones[0].at, others[0].at):
        return True
    eyes, marks = ([(base.at, shelters_at(index, base.at)) for base in bases] for bases in (ones, others))
    return any(_is_clear(index, eye, mark, here | there) for eye, here in eyes for mark, there in marks)


def line_is_clear(index: Index, one: Point, other: Point) -> bool:
    if _is_clear(index, one, other, set()):
        return True
    shelters = shelters_at(index, one) | shelters_at(index, other)
    return bool(shelters) and _is_clear(index, one, other, shelters)


def _is_clear(index: Index, one: Point, other: Point, shelters: set[int]) -> bool:
    """`shelters` are the pieces that either end lies in."""
    # The same line whoever looks, so that sight is mutual to the last bit.
    start, end = (one, other) if one < other else (other, one)
    if index.first_hit(start, end, 0, OPAQUE if shelters else OPAQUE | SCREENING) is not None:
        return False
    return not shelters or all(terrain_number(entry) in shelters for entry in index.along(start, end, SCREENING))


def shelters_at(index: Index, point: Point) -> set[int]:
    """The numbers of the terrain pieces with cover that the point lies in."""
    return {terrain_number(entry) for entry in index.near(point, 1e-9, SHELTER)}


def cover(battle: Battle, target: Sequence[Shape], shooter: Sequence[Shape]) -> int:
    """The highest cover that at least half of the target's bases match or better."""
    covers = sorted((_cover_of(battle, base, shooter) for base in target), reverse=True)
    return covers[(len(covers) - 1) // 2]


def _cover_of(battle: Battle, base: Shape, shooter: Sequence[Shape]) -> int:
    index = index_of(battle)
    reach = WALL_REACH + SLACK
    if isinstance(base, Disc):
        close = index.near(base.at, base.radius + reach, SHELTER)
    else:
        close = index.under(base.corners(), SHELTER, margin=reach)
    if not close:
        return 0
    terrain = battle.scenario.table.terrain
    kinds = {terrain[number].kind for number in shelters_at(index, base.at)} - {"wall"}
    if walls := {terrain_number(entry) for entry in close if terrain_of(battle, entry).kind == "wall"}:
        nearest = min(shooter, key=lambda other: round_for_comparing(gap(base, other)))
        if any(terrain_number(entry) in walls for entry in index.along(base.at, nearest.at, PARAPETS)):
            kinds.add("wall")
    return max((EFFECTS[kind].cover for kind in kinds), default=0)


def arc_of(block: Block, bases: Sequence[Shape]) -> Arc:
    """The block's arc that holds the centre of the nearest of these bases."""
    box = block.box
    gaps = [gap(box, base) for base in bases]
    least = min(gaps)
    equally_near = [base for base, each in zip(bases, gaps, strict=True) if within(each, least)]
    right, ahead = box.local(min(equally_near, key=lambda base: round_for_comparing(math.dist(base.at, box.at))).at)
    if within(abs(right) - box.half_width, abs(ahead) - box.half_depth):
        return "front" if ahead >= 0 else "rear"
    return "right" if right > 0 else "left"


def statuses(battle: Battle, unit: Unit) -> list[Status]:
    held: dict[Status, object] = {
        "aiming": unit.aiming_at,
        "pinned": isinstance(unit, Band) and unit.pinned,
        "fleeing": isinstance(unit, Band) and unit.fleeing,
        "engaged": engaged_with(battle, unit),
    }
    return [status for status, holds in held.items() if holds]
