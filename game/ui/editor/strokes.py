"""Turns strokes of the brush and the eraser into terrain, whose outlines may have no holes."""

from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from game.content.schema import MAX_POLYGON_POINTS, ScenarioFile, TerrainEntry
from game.geometry.polygons import flaw, parts, ring_points
from game.geometry.shapes import Point, Polygon
from game.rules.table import TerrainKind

# A ring of these stays a ring, and touching pieces stay apart. The rest fill in and run together.
_BUILT: tuple[TerrainKind, ...] = ("wall", "building", "bridge", "door", "window")
# Each of these takes the place of any wall, door or window that it is drawn over.
_OPENINGS: tuple[TerrainKind, ...] = ("door", "window")
_LEAST_AREA = 0.02


def stroke_area(path: Sequence[Point], width: float, kind: TerrainKind | None = None) -> BaseGeometry:
    """The ground that a brush covers, without the hand's tremor."""
    line = shapely.LineString(path).simplify(width / 10) if len(path) > 1 else shapely.Point(path[0])
    if kind in _BUILT:
        return line.buffer(width / 2, cap_style="square", join_style="mitre", mitre_limit=1.5)
    return line.buffer(width / 2, 4).simplify(width / 40)


def painted(file: ScenarioFile, kind: TerrainKind, area: BaseGeometry) -> tuple[TerrainEntry, ...]:
    area = area.intersection(shapely.box(0, 0, *file.size))
    kept = _making_way(file, kind, area)
    if kind not in _BUILT:
        area = shapely.union_all([shapely.Polygon(part.exterior) for part in parts(area)])
        joined = [piece for piece in kept if piece.kind == kind and _meets(piece, area)]
        kept = tuple(piece for piece in kept if piece not in joined)
        area = shapely.union_all([area, *(shapely.Polygon(piece.polygon) for piece in joined)])
    return (*kept, *(TerrainEntry(kind=kind, polygon=outline) for outline in _outlines(area)))


def outlined(file: ScenarioFile, kind: TerrainKind, outline: Polygon) -> tuple[TerrainEntry, ...]:
    return (*_making_way(file, kind, shapely.Polygon(outline)), TerrainEntry(kind=kind, polygon=outline))


def _making_way(file: ScenarioFile, kind: TerrainKind, area: BaseGeometry) -> tuple[TerrainEntry, ...]:
    return erased(file, area, ("building", "rock", *_OPENINGS)) if kind in _OPENINGS else file.terrain


def erased(file: ScenarioFile, area: BaseGeometry, only: Sequence[TerrainKind] = ()) -> tuple[TerrainEntry, ...]:
    terrain: list[TerrainEntry] = []
    for piece in file.terrain:
        if (not only or piece.kind in only) and _meets(piece, area):
            left = shapely.Polygon(piece.polygon).difference(area)
            terrain += [TerrainEntry(kind=piece.kind, polygon=outline) for outline in _outlines(left)]
        else:
            terrain.append(piece)
    return tuple(terrain)


def _meets(piece: TerrainEntry, area: BaseGeometry) -> bool:
    outline = shapely.Polygon(piece.polygon)
    return bool(outline.is_valid and outline.intersects(area))


def _outlines(area: BaseGeometry) -> Iterator[Polygon]:
    for part in parts(shapely.set_precision(area, 0.01)):
        holes = [hole for hole in map(shapely.Polygon, part.interiors) if hole.area > _LEAST_AREA]
        if holes:
            cut, (left, top, right, bottom) = round(holes[0].representative_point().x, 2), part.bounds
            if holes[0].bounds[0] < cut < holes[0].bounds[2]:
                for half in (shapely.box(left, top, cut, bottom), shapely.box(cut, top, right, bottom)):
                    yield from _outlines(part.intersection(half))
                continue
        ring, tolerance = part.exterior, 0.02
        while len(ring.coords) > MAX_POLYGON_POINTS:
            ring, tolerance = parts(part.simplify(tolerance))[0].exterior, tolerance * 2
        outline = tuple((round(x, 2), round(y, 2)) for x, y in ring_points(ring))
        if part.area > _LEAST_AREA and not flaw(outline):
            yield outline
