"""Turns the lines of a battlemap's walls into thin polygons, with few corners for paths to search round."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import LineString
from shapely.ops import substring

from game.content.skirmish.zones import BASE_RADIUS
from game.geometry.polygons import flaw, parts, ring_points
from game.geometry.shapes import Point, Polygon

THICKNESS = 0.2
# How far a simplified wall may stray from the line that was drawn.
_STRAY = 0.08
# Longer lines are worked in lengths, since one that crosses itself costs the square of its points.
_POINTS_AT_ONCE = 200
_SEGMENTS_IN_PIECE = 24
_LARGEST_PROP = 12.0
_PRECISION = 0.001
# So that a tangle costs no more than a tidy map.
_MOST_NEIGHBOURS = 12
_MOST_LINES_MENDED = 5_000


def slips(lines: Sequence[LineString], doors: Sequence[LineString], size: Point, widest: float) -> list[LineString]:
    """Short walls that close the gaps where a wall stops just short of another, of itself, of a door or of the edge."""
    merged = _merged(lines)
    if len(merged) > _MOST_LINES_MENDED:
        return []
    table = shapely.box(0, 0, *size)
    tree = shapely.STRtree([*merged, *(door.boundary for door in doors)])
    links: dict[frozenset[tuple[float, ...]], LineString] = {}
    for number, whole in enumerate(merged):
        for line in () if whole.is_closed else (whole, whole.reverse()):
            end = shapely.Point(line.coords[0])
            near = [index for index in tree.query(end.buffer(widest, 1))[:_MOST_NEIGHBOURS] if index != number]
            others = list(tree.geometries.take(near))
            if not table.contains(end) or shapely.dwithin(others, substring(line, 0, widest), _PRECISION).any():
                continue
            rest = [substring(line, 3 * widest, line.length)] if line.length > 3 * widest else []
            link = min(shapely.shortest_line(end, [*others, *rest, table.exterior]), key=lambda each: each.length)
            if _PRECISION < link.length <= widest:
                links[frozenset(link.coords)] = link
    return list(links.values())


def opening(portal: LineString, size: Point) -> Polygon:
    """A door or a window, as thick as the wall. Empty if there is too little of it on the table."""
    shape = portal.buffer(THICKNESS / 2, cap_style="flat").intersection(shapely.box(0, 0, *size))
    found = (ring_points(part.exterior) for part in parts(shapely.set_precision(shape, _PRECISION)))
    return next((outline for outline in found if not flaw(outline)), ())


def outlines(lines: Sequence[LineString], doors: Sequence[LineString], size: Point) -> Iterator[Polygon]:
    """Polygons without holes, on the table, with a gap at every door."""
    table = shapely.box(0, 0, *size)
    doorways = shapely.STRtree([door.buffer(_STRAY / 2, cap_style="flat") for door in doors])
    lengths = (length for line in _merged(lines) for length in _lengths(line, _POINTS_AT_ONCE))
    for length in lengths:
        for shape in (shape for line in _without_doors(length, doorways) for shape in _thickened(line)):
            on_table = shapely.set_precision(shape.intersection(table), _PRECISION).simplify(0)
            found = (ring_points(part.exterior) for part in parts(on_table))
            yield from (outline for outline in found if not flaw(outline))


def without_doubles(walls: Sequence[Polygon]) -> list[Polygon]:
    """Less those that lie wholly inside a larger one, as when a wall was drawn there and back."""
    walls = list(dict.fromkeys(walls))
    shapes = [shapely.Polygon(wall) for wall in walls]
    tree = shapely.STRtree(shapes)
    inner = {int(index) for shape in shapes for index in tree.query(shape, "covers") if shapes[index].area < shape.area}
    return [wall for index, wall in enumerate(walls) if index not in inner]


def clear_widths(doors: Sequence[LineString], walls: Sequence[Polygon]) -> list[float]:
    """The widest base that can stand in each door, which a wall alongside may narrow."""
    tree = shapely.STRtree([shapely.Polygon(wall) for wall in walls])
    widths = []
    for door in doors:
        spots = shapely.line_interpolate_point(door, [step / 40 for step in range(10, 31)], normalized=True)
        _, room = tree.query_nearest(spots, return_distance=True, all_matches=False)
        widths.append(2 * float(room.max()) if len(room) else float("inf"))
    return widths


def _merged(lines: Sequence[LineString]) -> list[LineString]:
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    return [line for line in merged if isinstance(line, LineString) and line.length]


def _lengths(line: LineString, segments: int) -> list[LineString]:
    points = shapely.get_coordinates(line)
    return [LineString(points[start : start + segments + 1]) for start in range(0, len(points) - 1, segments)]


def _without_doors(line: LineString, doorways: shapely.STRtree) -> list[LineString]:
    """Most programs break the wall at a door, but some draw it straight through. A wall that only meets one is kept."""
    crossed = [
        doorway
        for doorway in doorways.geometries.take(doorways.query(line, "intersects"))
        if line.intersection(doorway).length > 2 * _STRAY and line.intersects(doorway.centroid.buffer(_STRAY))
    ]
    if not crossed:
        return [line]
    rest = shapely.get_parts(line.difference(shapely.union_all(crossed)))
    return _merged([part for part in rest if isinstance(part, LineString) and part.length])


def _thickened(line: LineString) -> Iterator[shapely.Polygon]:
    if line.is_closed and len(line.coords) > 3 and line.convex_hull.area < _LARGEST_PROP:
        inside = shapely.make_valid(shapely.Polygon(line.coords))
        if inside.area and inside.buffer(-BASE_RADIUS - THICKNESS / 2).is_empty:
            # A pillar or a statue, in which no base could stand.
            grown = inside.buffer(THICKNESS / 2, join_style="mitre", mitre_limit=2)
            for part in parts(grown):
                yield from parts(shapely.Polygon(part.exterior).simplify(_STRAY))
            return
    for length in _lengths(LineString(line.simplify(_STRAY, preserve_topology=False).coords), _SEGMENTS_IN_PIECE):
        yield from _without_holes(length)


def _without_holes(line: LineString) -> Iterator[shapely.Polygon]:
    """Square ends, cut flush, so that a door keeps its whole width."""
    shapes = parts(line.buffer(THICKNESS / 2, cap_style="flat", join_style="mitre", mitre_limit=2))
    if any(shape.interiors for shape in shapes) or not line.is_simple:
        for half in _lengths(line, len(line.coords) // 2):
            yield from _without_holes(half)
    else:
        yield from shapes
