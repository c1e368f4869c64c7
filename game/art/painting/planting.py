"""Where the props stand. It depends on the scenery alone, so every tile and every zoom agrees."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.art.painting.footprints import Corners
from game.art.painting.props import Prop


class Sowing(NamedTuple):
    kind: str
    radii: tuple[float, ...]
    per_square_inch: float
    variants: int = 4


class Planted(NamedTuple):
    prop: Prop
    x: float
    y: float


TREE_RADII = (1.6, 1.25, 0.9, 0.55)
OPEN_GROUND = {
    "grass": (Sowing("tuft", (0.14, 0.2), 0.06), Sowing("fern", (0.18,), 0.05), Sowing("flowers", (0.5,), 0.02, 6)),
    "snow": (Sowing("tuft", (0.14, 0.22), 0.035), Sowing("stone", (0.07, 0.11), 0.02)),
    "desert": (Sowing("tuft", (0.14, 0.22), 0.03), Sowing("stone", (0.05, 0.08, 0.11), 0.08)),
}
ON_TERRAIN = {
    "road": (Sowing("stone", (0.035, 0.055), 1.2),),
    "rough": (
        Sowing("stone", (0.07, 0.11, 0.18), 4),
        Sowing("tuft", (0.2, 0.28), 0.6),
        Sowing("bush", (0.26,), 0.1),
        Sowing("stone", (0.26, 0.32), 0.6),
        Sowing("stone", (0.42, 0.56), 0.3),
    ),
    "wood": (
        Sowing("stone", (0.07, 0.11), 0.3),
        Sowing("log", (0.55,), 0.03),
        Sowing("fern", (0.24, 0.34), 0.6),
        Sowing("bush", (0.22, 0.34), 0.25),
    ),
}
# Past this many of one sowing, the ground is planted more thinly.
MOST_PROPS = 6000


def spots(area: BaseGeometry, count: float, chance: np.random.Generator) -> Corners:
    """About `count` places at random in the area."""
    found = [np.empty((0, 2))]
    for piece in shapely.get_parts(area):
        if not piece.is_empty:
            left, top, right, bottom = piece.bounds
            tries = chance.poisson(min(count * (right - left) * (bottom - top) / area.area, 10 * MOST_PROPS))
            places = chance.uniform((left, top), (right, bottom), (tries, 2))
            found.append(places[shapely.contains_xy(piece, places[:, 0], places[:, 1])])
    return np.vstack(found)


def pack_discs(
    area: BaseGeometry, radii: Sequence[float], spacing: float, chance: np.random.Generator
) -> Iterator[tuple[float, float, float]]:
    """Centres and radii of discs inside the area, the largest first. A `spacing` under 1 lets them overlap."""
    cell = 2 * spacing * radii[0]
    placed: dict[tuple[int, int], list[tuple[float, float, float]]] = {}
    for radius in radii:
        room = area.buffer(-radius * 0.92, quad_segs=3)
        for x, y in spots(room, min(room.area * 4 / radius**2 + 4, 2 * MOST_PROPS), chance).tolist():
            column, row = int(x // cell), int(y // cell)
            near = (placed.get((column + right, row + down), ()) for right in (-1, 0, 1) for down in (-1, 0, 1))
            if all(math.dist((x, y), disc[:2]) > spacing * (radius + disc[2]) for discs in near for disc in discs):
                placed.setdefault((column, row), []).append((x, y, radius))
                yield x, y, radius


def _plant(sowing: Sowing, places: Corners, chance: np.random.Generator) -> Iterator[Planted]:
    props = [Prop(sowing.kind, radius, variant) for radius in sowing.radii for variant in range(sowing.variants)]
    for (x, y), choice in zip(places.tolist(), chance.integers(len(props), size=len(places)).tolist(), strict=True):
        yield Planted(props[choice], x, y)


def sow(area: BaseGeometry, sowings: Sequence[Sowing], chance: np.random.Generator) -> Iterator[Planted]:
    for sowing in sowings:
        room = area.buffer(-max(sowing.radii) - 0.1, quad_segs=2)
        yield from _plant(sowing, spots(room, min(room.area * sowing.per_square_inch, MOST_PROPS), chance), chance)


def trees(wood: BaseGeometry, chance: np.random.Generator) -> list[Planted]:
    """With glades between them, so that the wood's floor and its edge stay in sight."""
    discs = list(pack_discs(wood.buffer(-0.12), TREE_RADII, 0.97, chance))
    # Where the wood is too narrow for trees, it is a hedge.
    hedge = wood.difference(wood.buffer(-0.65).buffer(1.2))
    discs += pack_discs(hedge, (0.32, 0.2), 0.7, chance)
    foliage = chance.choice(4, len(discs), p=(0.42, 0.3, 0.2, 0.08)).tolist()
    grown = [Planted(Prop("tree", radius, tint), x, y) for (x, y, radius), tint in zip(discs, foliage, strict=True)]
    return grown[::-1]


def waterside(water: BaseGeometry, ground: str, chance: np.random.Generator) -> Iterator[Planted]:
    """Clumps of reeds and stones on the shore, and lilies in the shallows."""
    shore = water.boundary
    for sowing, per_inch in ((Sowing("tuft", (0.28, 0.4), 0), 0.13), (Sowing("stone", (0.11, 0.18), 0), 0.13)):
        clumps = chance.uniform(0, shore.length, min(round(shore.length * per_inch), 500))
        places = shapely.get_coordinates(shore.interpolate(chance.normal(np.repeat(clumps, 5), 0.45)))
        yield from _plant(sowing, chance.normal(places, 0.1), chance)
    if ground != "snow":
        shallows = water.buffer(-0.5).difference(water.buffer(-2))
        places = chance.normal(np.repeat(spots(shallows, min(shallows.area / 16, 300), chance), 8, axis=0), 0.5)
        afloat = shapely.contains_xy(shallows, places[:, 0], places[:, 1])
        yield from _plant(Sowing("lily", (0.13, 0.19), 0), places[afloat], chance)


def ford_stones(ford: BaseGeometry, water: BaseGeometry, chance: np.random.Generator) -> Iterator[Planted]:
    """Stones in the shallows, and a row of them where the deep water begins."""
    yield from sow(ford, (Sowing("stone", (0.07, 0.11, 0.2), 1.2),), chance)
    for edge in shapely.get_parts(ford.buffer(-0.16).boundary.intersection(water)):
        if not edge.length:
            continue
        steps = np.linspace(0, edge.length, min(round(edge.length / 0.45), MOST_PROPS), endpoint=False)
        places = shapely.get_coordinates(edge.interpolate(np.abs(chance.normal(steps, 0.07))))
        yield from _plant(Sowing("stone", (0.13, 0.17, 0.21), 0), places, chance)
