"""The measurements that the rules turn on: distance, engagement, sight, cover and arcs."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from game.geometry.index import HAIR, Entry, Index
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import SLACK, Bounds, Box, Disc, Point, Shape, between, gap, span, within
from game.rules.battle import Battle
from game.rules.spatial_index import (
    BASES,
    HILLS,
    OPAQUE,
    PARAPETS,
    SCREENING,
    SHELTER,
    TALL_SCREENS,
    index_of,
    terrain_number,
)
from game.rules.table import EFFECTS, LOW, Table, opponent
from game.rules.units import Block, Unit

ENGAGEMENT = 1.0
WALL_REACH = 1.0
_TAPE_PITCH = 0.5
Arc = Literal["front", "right", "rear", "left"]
# How far a block would turn to face each arc.
ARC_TURN: dict[Arc, int] = {"front": 0, "right": 90, "rear": 180, "left": 270}


def round_for_comparing(distance: float) -> float:
    """A distance fit for comparing, in which floating point's dust cannot break a tie."""
    return round(distance, 6)


def distance(ones: Sequence[Shape], others: Sequence[Shape]) -> float:
    return min([gap(one, other) for one in ones for other in others])


def nearest_pair(ones: Sequence[Shape], others: Sequence[Shape]) -> tuple[Shape, Shape]:
    if len(ones) == len(others) == 1:
        return ones[0], others[0]
    return min(((one, other) for one in ones for other in others), key=lambda pair: gap(*pair))


def in_reach(battle: Battle, ones: Sequence[Shape], others: Sequence[Shape]) -> bool:
    """`move.engaged`: whether any two are within 1", with nothing between them that blocks sight."""
    return _any_in_reach(index_of(battle).store, tuple(ones), tuple(others))


# Units stand still for most of a round, so the same things are asked again and again. These turn on terrain alone.
@lru_cache(maxsize=256)
def _any_in_reach(store: ShapeStore, ones: tuple[Shape, ...], others: tuple[Shape, ...]) -> bool:
    near = ((one, other) for one in ones for other in others if within(gap(one, other), ENGAGEMENT))
    return any(_is_open_between(Index(store), one, other) for one, other in near)


def _is_open_between(index: Index, one: Shape, other: Shape) -> bool:
    return any(
        index.first_hit(min(ends), max(ends), 0, OPAQUE) is None
        for ends in _tapes(one, other)
        if within(math.dist(*ends), ENGAGEMENT)
    )


def _tapes(one: Shape, other: Shape) -> Iterator[tuple[Point, Point]]:
    """The shortest first. Two straight edges may be parted by a wall in one place and meet in another."""
    yield span(one, other)
    if isinstance(one, Box) and isinstance(other, Box):
        for box, far in ((one, other), (other, one)):
            for start, end in pairwise((*box.corners(), box.corners()[0])):
                steps = round(math.dist(start, end) / _TAPE_PITCH)
                yield from ((at := between(start, end, step / steps), far.nearest(at)) for step in range(steps))


def engaged_with(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies in reach of the unit, which need not stand where the battle has it."""
    index, layers = index_of(battle), BASES[opponent(unit.side)]
    if index.is_clear(unit.centre, unit.extent + ENGAGEMENT + 2 * SLACK, layers):
        return []
    near = _close_to(index, unit.bounds, layers)
    enemies = [(battle.units[id], numbers) for id, numbers in near.items()]
    return [
        enemy
        for enemy, numbers in enemies
        if in_reach(battle, unit.footprint, [enemy.footprint[number] for number in numbers])
    ]


@lru_cache(maxsize=64)
def _close_to(index: Index, bounds: Bounds, layers: int) -> dict[str, list[int]]:
    """By unit, the numbers of the bases that may be in reach."""
    near: dict[str, list[int]] = {}
    for entry in index.around(bounds.grown(ENGAGEMENT + SLACK), layers):
        near.setdefault(entry.key, []).append(entry.number)
    return near


class Standpoint(NamedTuple):
    """One end of a line of sight: the numbers of the pieces with cover or a screen that it lies in."""

    at: Point
    inside: frozenset[int] = frozenset()
    on_hill: bool = False


def standpoint(index: Index, at: Point) -> Standpoint:
    return _standpoint(index.store, at)


@lru_cache(maxsize=2048)
def _standpoint(store: ShapeStore, at: Point) -> Standpoint:
    if store.is_clear(at, 1e-9, SHELTER):
        return Standpoint(at)
    under = store.terrain_near(at, 1e-9, SHELTER)
    return Standpoint(at, frozenset(map(terrain_number, under)), any(entry.layer & HILLS for entry in under))


def sees(battle: Battle, ones: Sequence[Shape], others: Sequence[Shape]) -> bool:
    index = index_of(battle)
    return any(line_is_clear(index, one.at, other.at) for one in ones for other in others)


def line_is_clear(index: Index, one: Point, other: Point) -> bool:
    # The same line whoever looks, so that sight is mutual to the last bit.
    return _is_clear(index.store, one, other) if one < other else _is_clear(index.store, other, one)


@lru_cache(maxsize=2048)
def _is_clear(store: ShapeStore, start: Point, end: Point) -> bool:
    """`table.sight`"""
    if store.first_hit(start, end, HAIR, OPAQUE | SCREENING) is None:
        return True
    one, other = _standpoint(store, start), _standpoint(store, end)
    if not (one.inside or other.inside) or store.first_hit(start, end, HAIR, OPAQUE) is not None:
        return False
    return not any(screens(entry, one, other) for entry in Index(store).along(start, end, SCREENING))


def screens(piece: Entry, one: Standpoint, other: Standpoint) -> bool:
    """Whether a screen that lies between them hides one from the other. `table.hill` sees over woods and ruins."""
    seen_over = (one.on_hill or other.on_hill) and not piece.layer & TALL_SCREENS
    return not seen_over and terrain_number(piece) not in one.inside | other.inside


def shelters_at(index: Index, point: Point) -> frozenset[int]:
    return standpoint(index, point).inside


def on_hill(battle: Battle, bases: Sequence[Shape]) -> bool:
    """`table.hill`: whether at least half of the bases have their centres on one."""
    index = index_of(battle)
    return 2 * sum([standpoint(index, base.at).on_hill for base in bases]) >= len(bases)


def stands_in_cover(battle: Battle, bases: Sequence[Shape]) -> bool:
    """Whether at least half of the bases are inside a wood or a ruin."""
    index, terrain = index_of(battle), battle.scenario.table.terrain
    inside = [any(terrain[number].kind in LOW for number in shelters_at(index, base.at)) for base in bases]
    return 2 * sum(inside) >= len(bases)


def cover(battle: Battle, target: Sequence[Shape], shooter: Sequence[Shape]) -> int:
    """The highest cover that at least half of the target's bases match or better."""
    index = index_of(battle)
    covers = sorted([_cover_of(battle, index, base, shooter) for base in target], reverse=True)
    return covers[(len(covers) - 1) // 2]


def _cover_of(battle: Battle, index: Index, base: Shape, shooter: Sequence[Shape]) -> int:
    inside, walls = _shelter_about(index.store, battle.scenario.table, base)
    if walls and inside < EFFECTS["wall"].cover:
        nearest = min(shooter, key=lambda other: round_for_comparing(gap(base, other)))
        if any(terrain_number(entry) in walls for entry in index.along(base.at, nearest.at, PARAPETS)):
            return EFFECTS["wall"].cover
    return inside


@lru_cache(maxsize=1024)
def _shelter_about(store: ShapeStore, table: Table, base: Shape) -> tuple[int, set[int]]:
    """The cover that the base stands in, and the numbers of the low walls within reach of it."""
    index, reach = Index(store), WALL_REACH + SLACK
    if isinstance(base, Disc):
        close = index.near(base.at, base.radius + reach, SHELTER)
    else:
        close = index.under(base.corners(), SHELTER, margin=reach)
    if not close:
        return 0, set()
    kinds = {table.terrain[number].kind for number in shelters_at(index, base.at)} - {"wall"}
    walls = {number for number in map(terrain_number, close) if table.terrain[number].kind == "wall"}
    return max([EFFECTS[kind].cover for kind in kinds], default=0), walls


def arc_of(block: Block, bases: Sequence[Shape]) -> Arc:
    """The block's arc that holds the centre of the nearest of these bases."""
    box, nearest = block.box, bases[0]
    if len(bases) > 1:
        gaps = [gap(box, base) for base in bases]
        least = min(gaps)
        equally_near = [base for base, each in zip(bases, gaps, strict=True) if within(each, least)]
        nearest = min(equally_near, key=lambda base: round_for_comparing(math.dist(base.at, box.at)))
    right, ahead = box.local(nearest.at)
    if within(abs(right) - box.half_width, abs(ahead) - box.half_depth):
        return "front" if ahead >= 0 else "rear"
    return "right" if right > 0 else "left"
