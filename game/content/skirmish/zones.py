"""Where there is room on a table for armies to deploy."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.polygons import parts
from game.geometry.shapes import SLACK, Polygon
from game.rules.table import Table
from game.rules.terrain import impassable_areas
from game.rules.units import Band, Block, Unit

BASE_RADIUS = 0.5
# Bases packed tighter than this share of a zone cannot all be set down.
FULLEST = 0.9


def open_ground(table: Table, zone: Polygon | None = None) -> BaseGeometry:
    """The table, or as much of the zone as is on it, less impassable terrain."""
    whole = shapely.box(0, 0, *table.size)
    blocked = list(impassable_areas(table).values())
    return (whole.intersection(shapely.Polygon(zone)) if zone else whole).difference(shapely.union_all(blocked))


def walkable(table: Table, radius: float = BASE_RADIUS) -> shapely.Polygon | None:
    """The largest connected area in which the centre of a base can stand."""
    return max(parts(open_ground(table).buffer(SLACK - radius, quad_segs=4)), key=lambda part: part.area, default=None)


def area_of(units: Iterable[Unit]) -> float:
    return sum(
        unit.width * unit.depth if isinstance(unit, Block) else sum(math.pi * model.radius**2 for model in unit.models)
        for unit in units
    )


def why_no_room(ground: BaseGeometry, units: Sequence[Unit], fullest: float = FULLEST) -> str | None:
    """Why these units could not deploy on this ground. None is no promise that they fit however they are set down."""
    if area_of(units) > fullest * ground.area + SLACK and len(units) > 1:
        return "is too small for all the units that deploy in it"
    for unit in {_outline(unit): unit for unit in units}.values():
        if not has_room(ground, unit):
            return f"has no room for {unit.name}"
    return None


def _outline(unit: Unit) -> tuple[float, float, int]:
    """Units that are alike in this need the same room."""
    if isinstance(unit, Band):
        return max(model.radius for model in unit.models), 0, len(unit.models)
    return unit.width, unit.depth, 1


def has_room(ground: BaseGeometry, unit: Unit) -> bool:
    if area_of([unit]) > ground.area + SLACK:
        return False
    if isinstance(unit, Band):
        return not ground.buffer(SLACK - _outline(unit)[0]).is_empty
    edges = np.concatenate([_edges(ring) for ring in shapely.get_rings(parts(ground))])
    longest = sorted(edges[:, 1] - edges[:, 0], key=lambda side: -math.hypot(*side))[:4]
    angles = dict.fromkeys([0.0, *(round(math.atan2(down, across) % (math.pi / 2), 9) for across, down in longest)])
    return any(_fits(ground, edges, unit, angle + turn) for angle in angles for turn in (0, math.pi / 2))


def _edges(ring: shapely.LinearRing) -> np.ndarray:
    points = shapely.get_coordinates(ring)
    return np.stack([points[:-1], points[1:]], axis=1)


def _fits(ground: BaseGeometry, edges: np.ndarray, block: Block, angle: float) -> bool:
    """Whether any ground is left once the block has been swept along every edge."""
    along = np.array([math.cos(angle), math.sin(angle)]) * (block.width / 2 - SLACK)
    across = np.array([-math.sin(angle), math.cos(angle)]) * (block.depth / 2 - SLACK)
    corners = np.array([along + across, along - across, -along - across, across - along])
    swept = shapely.convex_hull(shapely.multipoints((edges[:, :, None] + corners).reshape(-1, 8, 2)))
    return not ground.difference(shapely.union_all(swept)).is_empty
