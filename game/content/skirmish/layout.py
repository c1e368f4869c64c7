"""The usual zones and objectives: in the playable part, with equal room, and as far on foot for both sides."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.content.schema import MAX_POLYGON_POINTS, Edges, ScenarioFile
from game.content.skirmish.playable import Part, parts_of, playable_part
from game.content.skirmish.walking import Walks
from game.content.skirmish.zones import open_ground
from game.geometry.polygons import parts, ring_points
from game.geometry.shapes import Point, Polygon, bounds_of
from game.rules.table import SIDES, Edge, Side, Table

_DEEPEST_ZONE = 12.0
# The share of the way across that a zone may reach, in search of room.
_FURTHEST_IN = 0.38
_OBJECTIVE_SPACING = 7.0
# A walk that is no more than this much longer for one side is fair.
_FAIR = 0.3
_ROOM_ROUND_OBJECTIVE = 1.5


def laid_out(file: ScenarioFile, table: Table, inside: Sequence[Point] = ()) -> ScenarioFile:
    """With the home edges, zones and objectives that suit the part of its table in which these spots lie."""
    if (part := playable_part(table, inside)) is None:
        return file
    left, top, right, bottom = part.floor.bounds
    ways = [usual_edges((right - left, bottom - top))] if part.outdoors else [Edges(), Edges(red="east", blue="west")]
    tried = [(edges, default_zones(table, {"red": edges.red, "blue": edges.blue}, inside)) for edges in ways]
    edges, zones = max(tried, key=lambda each: _merit(each[1]))
    return replace(
        file, edges=edges, zones=zones, objectives=_objectives(part, zones), objective_names=(), objective_looks=()
    )


def _merit(zones: Mapping[Side, Polygon]) -> float:
    """Greater where the armies start further apart, and have more room."""
    red, blue = (shapely.Polygon(zones[side]) for side in SIDES)
    return red.distance(blue) * min(red.area, blue.area)


def usual_edges(size: Point) -> Edges:
    """Armies face each other along a long, shallow table, where they would otherwise start in reach."""
    return Edges(red="east", blue="west") if size[1] < min(size[0], 24) else Edges()


def spots_in(zones: Mapping[Side, Polygon]) -> list[Point]:
    """Spots all over these zones, by which to tell the part of the table that they are in."""
    spots = []
    for zone in zones.values():
        inner, bounds = shapely.make_valid(shapely.Polygon(zone)).buffer(-0.6), bounds_of(zone)
        for x, y in product((bounds.left, bounds.right), (bounds.top, bounds.bottom)):
            quarter = inner.intersection(shapely.box(x, y, *bounds.middle))
            spots += shapely.get_coordinates(quarter.representative_point()).tolist()
    return [(x, y) for x, y in spots]


def default_zones(table: Table, edges: Mapping[Side, Edge], inside: Sequence[Point] = ()) -> dict[Side, Polygon]:
    """A strip for each side along its own edge: of the table or, indoors, of the part in which these spots lie."""
    whole, part = shapely.box(0, 0, *table.size), playable_part(table, inside)
    strips = {side: _strip(whole, edges[side], 0, _depth(_length(whole, edges[side]))) for side in SIDES}
    if part is None or _is_open_field(table, part, list(strips.values())):
        return {side: _outline(strip) for side, strip in strips.items()}
    floor = max(parts(part.floor.intersection(open_ground(table))), key=lambda each: each.area)
    lengths = {side: _length(floor, edges[side]) for side in SIDES}
    room = min(
        *(floor.area * _depth(length) / length for length in lengths.values()),
        *(_strip(floor, edges[side], 0, _FURTHEST_IN * lengths[side]).area for side in SIDES),
    )
    return {side: _outline(_zone(floor, edges[side], room)) for side in SIDES}


def _is_open_field(table: Table, part: Part, strips: Sequence[shapely.Polygon]) -> bool:
    """Whether plain strips give both sides much the same room, and none from which there is no way out."""
    cut_off = [each.reach for each in parts_of(table) if each.reach is not part.reach and each.reach.area > 4]
    rooms = [part.area.intersection(strip).area for strip in strips]
    return (
        part.outdoors
        and part.floor.envelope.buffer(0.1).covers(shapely.box(0, 0, *table.size))
        and min(rooms) > 0.75 * max(rooms)
        and not any(strip.intersects(pocket) for strip in strips for pocket in cut_off)
    )


def _zone(floor: shapely.Polygon, edge: Edge, room: float) -> shapely.Polygon:
    depth = _edge_of(lambda depth: _strip(floor, edge, 0, depth).area >= room, _FURTHEST_IN * _length(floor, edge), 0)
    # Reaching a passage may have joined several rooms at once. What is too much is given up at the back.
    if _strip(floor, edge, 0, depth).area < 1.05 * room:
        return _strip(floor, edge, 0, depth)
    return _strip(floor, edge, _edge_of(lambda back: _strip(floor, edge, back, depth).area >= room, 0, depth), depth)


def _edge_of(holds: Callable[[float], bool], true_at: float, false_at: float) -> float:
    while abs(true_at - false_at) > 0.05:
        middle = (true_at + false_at) / 2
        true_at, false_at = (middle, false_at) if holds(middle) else (true_at, middle)
    return true_at


def _length(floor: BaseGeometry, edge: Edge) -> float:
    left, top, right, bottom = floor.bounds
    return bottom - top if edge in ("north", "south") else right - left


def _strip(floor: BaseGeometry, edge: Edge, back: float, front: float) -> shapely.Polygon:
    """The largest piece of the floor that lies between two distances from an edge."""
    left, top, right, bottom = floor.bounds
    band = {
        "north": (left, top + back, right, top + front),
        "south": (left, bottom - front, right, bottom - back),
        "west": (left + back, top, left + front, bottom),
        "east": (right - front, top, right - back, bottom),
    }[edge]
    return max(parts(floor.intersection(shapely.box(*band))), key=lambda each: each.area, default=shapely.Polygon())


def _outline(zone: shapely.Polygon) -> Polygon:
    """Straight across the thin walls that stand in it."""
    closed = zone.buffer(0.15, join_style="mitre").buffer(-0.15, join_style="mitre")
    filled, tolerance = shapely.Polygon(max(parts(closed) or [zone], key=lambda each: each.area).exterior), 0.05
    while shapely.get_num_coordinates(filled.simplify(tolerance)) > MAX_POLYGON_POINTS:
        tolerance *= 2
    tidy = shapely.set_precision(filled.simplify(tolerance), 0.01)
    return ring_points(max(parts(tidy) or [filled], key=lambda each: each.area).exterior)


def _depth(length: float) -> float:
    """A quarter of the way; on a small table, up to a third."""
    return round(min(_DEEPEST_ZONE, max(length / 4, min(length / 3, 6))), 1)


def default_objectives(table: Table, zones: Mapping[Side, Polygon]) -> tuple[Point, ...]:
    """Up to three, spread across the part that the zones are in, each as far to walk to from one as from the other."""
    part = playable_part(table, spots_in(zones))
    return _objectives(part, zones) if part else ()


def _objectives(part: Part, zones: Mapping[Side, Polygon]) -> tuple[Point, ...]:
    homes = [shapely.Polygon(zones[side]) for side in SIDES]
    wanted = _across_the_middle(part.area, homes)
    fair = _fair_spots(part, homes, wanted)
    if not len(fair):
        # A side cannot walk there at all, so no spot is fairer than another.
        inner = part.area.buffer(-0.1) or part.area
        fair = np.array([shapely.shortest_line(inner, shapely.Point(spot)).coords[0] for spot in wanted])
    cramped = np.maximum(0, _ROOM_ROUND_OBJECTIVE - shapely.distance(part.area.boundary, shapely.points(fair)))
    chosen: list[Point] = []
    # The flanks first, so that where there is room for only two they are not both on one side.
    for spot in (*wanted[::2], *wanted[1::2]):
        cost = np.hypot(*(fair - spot).T) + 3 * cramped
        for other in chosen:
            cost[np.hypot(*(fair - other).T) < _OBJECTIVE_SPACING - 1] = math.inf
        if cost.min() < math.inf:
            x, y = fair[cost.argmin()].tolist()
            chosen.append((round(x, 2), round(y, 2)))
    return (chosen[0], *chosen[:0:-1])


def _across_the_middle(area: shapely.Polygon, homes: Sequence[shapely.Polygon]) -> list[Point]:
    """Where objectives would go if there were nothing in the way."""
    red, blue = (np.array(home.centroid.coords[0]) for home in homes)
    middle, (across, down) = (red + blue) / 2, blue - red
    sideways = np.array([down, -across]) / (math.hypot(across, down) or 1)
    spread = float(np.ptp(shapely.get_coordinates(area) @ sideways)) * 0.31
    offsets = (-spread, 0.0, spread) if spread >= _OBJECTIVE_SPACING else (0.0,)
    return [(x, y) for x, y in ((middle + sideways * by).tolist() for by in offsets)]


def _fair_spots(part: Part, homes: Sequence[shapely.Polygon], wanted: Sequence[Point]) -> np.ndarray:
    rims = shapely.get_coordinates([home.exterior.segmentize(1) for home in homes])
    walks = Walks(part.reach, [*wanted, *map(tuple, rims)])
    red, blue = (walks.distances(home) for home in homes)
    reached = np.isfinite(red + blue)
    lead = np.subtract(red, blue, out=np.full(len(red), math.nan), where=reached)
    # Wherever a step leads from ground that is nearer one side to ground that is nearer the other.
    one, other = walks.links[lead[walks.links[:, 0]] * lead[walks.links[:, 1]] < 0].T
    share = (lead[one] / (lead[one] - lead[other]))[:, None]
    crossings = walks.points[one] * (1 - share) + walks.points[other] * share
    spots = np.concatenate([walks.points[np.abs(lead) <= _FAIR], crossings])
    return spots[shapely.contains_xy(part.area, spots[:, 0], spots[:, 1])]
