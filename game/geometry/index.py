"""A pymunk Space used as a tape measure: it is asked questions, and never stepped."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import pymunk

from game.geometry.bends import TerrainBends
from game.geometry.polygons import Piece
from game.geometry.shapes import Bounds, Box, Disc, Point, Polygon, Shape

# A line of no width can slip into a polygon through a corner, by rounding.
_HAIR = 5e-5


class Entry(NamedTuple):
    """One convex shape in the index: the `number`th of those filed under `key`."""

    key: str
    number: int
    layer: int
    shape: Disc | Piece


@lru_cache(maxsize=4096)
def _sieve(layers: int, skip: int) -> pymunk.ShapeFilter:
    return pymunk.ShapeFilter(group=skip, mask=layers)


class Index:
    """Shapes filed by key on layers (bits). A query names the layers that it sees, and may skip one key.

    Lists come back sorted, since pymunk's own order depends on the index's history. Not for two threads.
    """

    def __init__(self) -> None:
        self._space = pymunk.Space()
        # A body keeps every shape ever made on it, so there is one probe, reshaped for each question.
        self._hand = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._probe = pymunk.Poly.create_box(self._hand)
        self._filed: dict[str, list[pymunk.Circle | pymunk.Poly]] = {}
        self._entries: dict[pymunk.Shape, Entry] = {}
        self._groups: dict[str, int] = {"": 0}
        # A Space keeps removed shapes until it is stepped, so they are hidden and used again instead.
        self._spare_circles: list[pymunk.Circle] = []
        self._spare_polys: list[pymunk.Poly] = []
        # The layers that have held a base. The others hold terrain alone, and what is learnt of them is kept.
        self.base_layers = 0
        self.terrain_bends = lru_cache(maxsize=16)(self._terrain_bends)

    def put(self, key: str, shapes: Sequence[Shape | Piece], layer: int) -> None:
        """Files the shapes, in place of any that the key had."""
        self.drop(key)
        sieve = pymunk.ShapeFilter(group=self._groups.setdefault(key, len(self._groups)), categories=layer)
        filed = self._filed[key] = []
        if all(isinstance(shape, Piece) for shape in shapes):
            self.terrain_bends.cache_clear()
        else:
            self.base_layers |= layer
        for number, shape in enumerate(shapes):
            convex = Piece(shape.corners(), shape.corners()) if isinstance(shape, Box) else shape
            made = self._circle(convex) if isinstance(convex, Disc) else self._poly(convex.points)
            made.filter = sieve
            self._entries[made] = Entry(key, number, layer, convex)
            filed.append(made)

    def drop(self, key: str) -> None:
        for shape in reversed(self._filed.pop(key, ())):
            shape.filter = _sieve(0, 0)
            self.base_layers |= self._entries[shape].layer
            if isinstance(shape, pymunk.Circle):
                self._spare_circles.append(shape)
            else:
                self._spare_polys.append(shape)

    def is_clear(self, point: Point, radius: float, layers: int, skip: str = "") -> bool:
        return self._space.point_query_nearest(point, radius, _sieve(layers, self._groups.get(skip, 0))) is None

    def near(self, point: Point, radius: float, layers: int, skip: str = "") -> list[Entry]:
        hits = self._space.point_query(point, radius, _sieve(layers, self._groups.get(skip, 0)))
        return self._sorted(hit.shape for hit in hits)

    def nearest_points(self, point: Point, radius: float, layers: int) -> list[Point]:
        """The nearest point of each shape within the radius, but for those that hold the point itself."""
        hits = self._space.point_query(point, radius, _sieve(layers, 0))
        return sorted((hit.point.x, hit.point.y) for hit in hits if hit.distance > 0)

    def first_hit(self, start: Point, end: Point, radius: float, layers: int) -> float | None:
        """The share of the way that a disc travels before it touches anything."""
        hit = self._space.segment_query_first(start, end, radius or _HAIR, _sieve(layers, 0))
        return None if hit is None else hit.alpha

    def along(self, start: Point, end: Point, layers: int) -> list[Entry]:
        return self._sorted(hit.shape for hit in self._space.segment_query(start, end, _HAIR, _sieve(layers, 0)))

    def under(self, convex: Polygon, layers: int, skip: str = "", margin: float = 0.0) -> list[Entry]:
        probe = self._probe
        probe.unsafe_set_vertices(convex)
        probe.unsafe_set_radius(margin)
        probe.filter = _sieve(layers, self._groups.get(skip, 0))
        return self._sorted(hit.shape for hit in self._space.shape_query(probe))

    def around(self, bounds: Bounds, layers: int, skip: str = "") -> list[Entry]:
        """Everything whose bounding box meets these bounds."""
        return self._sorted(self._space.bb_query(pymunk.BB(*bounds), _sieve(layers, self._groups.get(skip, 0))))

    def _terrain_bends(self, layers: int, radius: float) -> TerrainBends:
        entries = sorted(self._entries[shape] for filed in self._filed.values() for shape in filed)
        return TerrainBends(
            [shape for *_, layer, shape in entries if layer & layers and isinstance(shape, Piece)], radius
        )

    def _sorted(self, shapes: Iterable[pymunk.Shape | None]) -> list[Entry]:
        return sorted([self._entries[shape] for shape in shapes if shape is not None])

    def _circle(self, disc: Disc) -> pymunk.Circle:
        if not self._spare_circles:
            circle = pymunk.Circle(self._space.static_body, disc.radius, disc.at)
            self._space.add(circle)
            return circle
        circle = self._spare_circles.pop()
        circle.unsafe_set_offset(disc.at)
        circle.unsafe_set_radius(disc.radius)
        self._space.reindex_shape(circle)
        return circle

    def _poly(self, points: Polygon) -> pymunk.Poly:
        if not self._spare_polys:
            poly = pymunk.Poly(self._space.static_body, points)
            self._space.add(poly)
            return poly
        poly = self._spare_polys.pop()
        poly.unsafe_set_vertices(points)
        self._space.reindex_shape(poly)
        return poly
