"""Prepares terrain polygons, concave or not, for pymunk, which knows only convex ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Point, Polygon


class Piece(NamedTuple):
    """A convex part of an outline, with those of its points that a path could bend round."""

    points: Polygon
    corners: Polygon


def flaw(polygon: Polygon) -> str | None:
    """Why these points enclose no proper area, if they do not."""
    if len(set(polygon)) < 3:
        return "needs at least three different points"
    outline = shapely.Polygon(polygon)
    if outline.convex_hull.area < 1e-6:
        return "encloses no area"
    if not outline.is_valid:
        place = shapely.is_valid_reason(outline).partition("[")[2].rstrip("]").split()
        return "crosses itself near ({:g}, {:g})".format(*map(float, place))
    return None


def parts(area: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if isinstance(part, shapely.Polygon) and not part.is_empty]


def ring_points(ring: shapely.LinearRing) -> Polygon:
    return tuple((x, y) for x, y in ring.coords[:-1])


def convex_pieces(polygons: Iterable[Polygon], shrink: float = 0.0) -> list[Piece]:
    """The union of the polygons, less a rim of `shrink`, cut up."""
    return cut_up(shapely.union_all([shapely.Polygon(polygon) for polygon in polygons]), shrink)


def cut_up(area: BaseGeometry, shrink: float = 0.0) -> list[Piece]:
    if shrink:
        area = area.buffer(-shrink, join_style="mitre")
    pieces = []
    for part in parts(shapely.orient_polygons(area.simplify(1e-9))):
        rings = [ring_points(ring) for ring in (part.exterior, *part.interiors)]
        corners = {corner for ring in rings for corner in _outward_corners(ring)}
        convex = len(rings) == 1 and len(corners) == len(rings[0])
        for piece in [part] if convex else parts(shapely.constrained_delaunay_triangles(part)):
            points = ring_points(piece.exterior)
            pieces.append(Piece(points, tuple(point for point in points if point in corners)))
    return pieces


def _outward_corners(ring: Polygon) -> Iterator[Point]:
    for before, (x, y), after in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True):
        if (x - before[0]) * (after[1] - y) > (y - before[1]) * (after[0] - x):
            yield x, y
