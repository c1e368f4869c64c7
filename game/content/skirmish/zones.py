"""Where there is room on a table: for armies to deploy, and for objectives that both can reach."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.polygons import parts, ring_points
from game.geometry.shapes import SLACK, Point, Polygon
from game.rules.table import EFFECTS, SIDES, Edge, Side, Table
from game.rules.units import Band, Block, Unit

BASE_RADIUS = 0.5
# Bases packed tighter than this share of a zone cannot all be set down.
FULLEST = 0.9
_DEEPEST_ZONE = 12.0
_OBJECTIVE_SPACING = 7.0


def open_ground(table: Table, zone: Polygon | None = None) -> BaseGeometry:
    """The table, or as much of the zone as is on it, less impassable terrain."""
    whole = shapely.box(0, 0, *table.size)
    blocked = [shapely.Polygon(piece.polygon) for piece in table.terrain if EFFECTS[piece.kind].impassable]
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


def default_zones(table: Table, edges: dict[Side, Edge]) -> dict[Side, Polygon]:
    """A strip for each side along its own edge of the ground that can be walked: on an indoor map, the rooms."""
    area, arena = walkable(table), shapely.box(0, 0, *table.size)
    if area and not area.buffer(BASE_RADIUS).envelope.buffer(0.01).covers(arena):
        arena = shapely.Polygon(area.exterior).buffer(BASE_RADIUS, join_style="mitre", mitre_limit=1.5)
    left, top, right, bottom = arena.bounds
    down, across = _depth(bottom - top), _depth(right - left)
    strips = {
        "north": shapely.box(left, top, right, top + down),
        "south": shapely.box(left, bottom - down, right, bottom),
        "west": shapely.box(left, top, left + across, bottom),
        "east": shapely.box(right - across, top, right, bottom),
    }
    return {side: _one_outline(arena.intersection(strips[edges[side]])) for side in SIDES}


def _one_outline(area: BaseGeometry) -> Polygon:
    """Its main part or, if it has none, all its parts together."""
    main = max(parts(area), key=lambda part: part.area)
    outline = shapely.Polygon(main.exterior) if main.area > 0.7 * area.area else area.convex_hull
    tidy = shapely.set_precision(outline.simplify(0.1), 0.01)
    return ring_points(max(parts(tidy) or [main], key=lambda part: part.area).exterior)


def _depth(length: float) -> float:
    """A quarter of the way; on a small table, up to a third."""
    return round(min(_DEEPEST_ZONE, max(length / 4, min(length / 3, 6))), 1)


def default_objectives(table: Table, zones: dict[Side, Polygon]) -> tuple[Point, ...]:
    """Up to three along the line midway between the zones, each on ground that can be walked to."""
    area = walkable(table)
    if area is None:
        return ()
    red, blue = (np.array(shapely.Polygon(zones[side]).centroid.coords[0]) for side in SIDES)
    middle, (across, down) = (red + blue) / 2, blue - red
    sideways = np.array([down, -across]) / (math.hypot(across, down) or 1)
    spread = float(np.ptp(shapely.get_coordinates(area) @ sideways)) * 0.31
    inner = area.buffer(-0.1) or area
    offsets = (-spread, 0.0, spread) if spread >= _OBJECTIVE_SPACING else (0.0,)
    nearest = [shapely.shortest_line(inner, shapely.Point(middle + sideways * by)).coords[0] for by in offsets]
    return tuple(dict.fromkeys((round(x, 2), round(y, 2)) for x, y in nearest))
