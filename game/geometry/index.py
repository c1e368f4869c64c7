"""Questions about what lies where, answered by pymunk."""

import math
from collections.abc import Callable
from itertools import repeat

import pymunk

from game.geometry.shape_store import Entry, ShapeStore, sieve
from game.geometry.shapes import SLACK, Bounds, Point, Polygon, between

__all__ = ["HAIR", "Entry", "Index"]

# A line of no width can slip into a polygon through a corner, by rounding.
HAIR = 5e-5


class Index:
    """A query names the layers that it sees, and may skip one key.

    Several indexes may share a store. Each has `fill` put its own bases back if another has used the store since, so
    an index stays true for as long as it is kept. Lists come back sorted, since pymunk's order depends on history.
    """

    def __init__(self, store: ShapeStore, fill: Callable[[], object] = bool) -> None:
        self.store, self._space, self._fill = store, store.space, fill

    def is_clear(self, point: Point, radius: float, layers: int, skip: str = "") -> bool:
        if self.store.filled_for is not self:
            self._show(layers)
        return self.store.is_clear(point, radius, layers, skip)

    def near(self, point: Point, radius: float, layers: int, skip: str = "") -> list[Entry]:
        if not layers & self.store.base_layers:
            return self.store.terrain_near(point, radius, layers)
        return self.store.sorted(
            hit.shape for hit in self._space.point_query(point, radius, self._seeing(layers, skip))
        )

    def nearest_points(self, point: Point, radius: float, layers: int) -> list[Point]:
        """The nearest point of each shape within the radius, but for those that hold the point itself."""
        hits = self._space.point_query(point, radius, self._seeing(layers))
        return sorted((hit.point.x, hit.point.y) for hit in hits if hit.distance > 0)

    def first_hit(self, start: Point, end: Point, radius: float, layers: int) -> float | None:
        """The share of the way that a disc travels before it touches anything."""
        if not layers & self.store.base_layers:
            return self.store.terrain_hit(start, end, radius or HAIR, layers)
        if self.store.filled_for is not self:
            self._show(layers)
        return self.store.first_hit(start, end, radius or HAIR, layers)

    def along(self, start: Point, end: Point, layers: int) -> list[Entry]:
        return self.store.sorted(hit.shape for hit in self._space.segment_query(start, end, HAIR, self._seeing(layers)))

    def under(self, convex: Polygon, layers: int, skip: str = "", margin: float = 0.0) -> list[Entry]:
        # Mostly there is nothing near, which a circle shows in a tenth of the time.
        middle = between(convex[0], convex[len(convex) // 2], 0.5)
        if self.is_clear(middle, max(map(math.dist, repeat(middle), convex)) + margin + SLACK, layers, skip):
            return []
        probe = self.store.probe
        probe.unsafe_set_vertices(convex)
        probe.unsafe_set_radius(margin)
        probe.filter = self._seeing(layers, skip)
        return self.store.sorted(hit.shape for hit in self._space.shape_query(probe))

    def around(self, bounds: Bounds, layers: int, skip: str = "") -> list[Entry]:
        """Everything whose bounding box meets these bounds."""
        return self.store.sorted(self._space.bb_query(pymunk.BB(*bounds), self._seeing(layers, skip)))

    def _seeing(self, layers: int, skip: str = "") -> pymunk.ShapeFilter:
        if self.store.filled_for is not self:
            self._show(layers)
        return sieve(layers, self.store.groups.get(skip, 0))

    def _show(self, layers: int) -> None:
        if layers & self.store.base_layers:
            self._fill()
            self.store.filled_for = self
