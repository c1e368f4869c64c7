"""The pymunk Space behind an index. It is asked questions, and never stepped."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from game.geometry.bends import TerrainBends
from game.geometry.polygons import Piece
from game.geometry.shapes import Box, Disc, Point, Polygon, Shape

_REMEMBERED = 4096


class Entry(NamedTuple):
    """One convex shape in the index: the `number`th of those filed under `key`."""

    key: str
    number: int
    layer: int
    shape: Disc | Piece


@lru_cache(maxsize=4096)
def sieve(layers: int, skip: int = 0) -> pymunk.ShapeFilter:
    return pymunk.ShapeFilter(group=skip, mask=layers)


@lru_cache(maxsize=4096)
def _c_sieve(layers: int, skip: int) -> object:
    return ffi.new("cpShapeFilter *", sieve(layers, skip))[0]


class ShapeStore:
    """Shapes filed by key on layers (bits). Not for two threads.

    Only what is on the `base_layers` ever moves. The others hold terrain, and what is learnt of that is kept.
    """

    def __init__(self, base_layers: int = -1) -> None:
        self.space, self.base_layers = pymunk.Space(), base_layers
        # A body keeps every shape ever made on it, so there is one probe, reshaped for each question.
        self._hand = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self.probe = pymunk.Poly.create_box(self._hand)
        self.entries: dict[pymunk.Shape, Entry] = {}
        self.groups: dict[str, int] = {"": 0}
        # The index whose bases it holds at present.
        self.filled_for: object = None
        self.terrain_bends = lru_cache(maxsize=16)(self._terrain_bends)
        # Units stand still for most of a round, so the same places and lines are asked about again and again.
        self.terrain_near = lru_cache(maxsize=_REMEMBERED)(self._terrain_near)
        self.terrain_hit = lru_cache(maxsize=_REMEMBERED)(self.first_hit)
        self._c_space, self._c_hit = self.space._space, ffi.new("cpSegmentQueryInfo *")
        self._filed: dict[str, list[pymunk.Circle | pymunk.Poly]] = {}
        # A Space keeps removed shapes until it is stepped, so they are hidden and used again instead.
        self._spare_circles: list[pymunk.Circle] = []
        self._spare_polys: list[pymunk.Poly] = []

    def put(self, key: str, shapes: Sequence[Shape | Piece], layer: int) -> None:
        """Files the shapes, in place of any that the key had."""
        if self._moved(key, shapes, layer):
            return
        self.drop(key)
        sieve = pymunk.ShapeFilter(group=self.groups.setdefault(key, len(self.groups)), categories=layer)
        filed = self._filed[key] = []
        if not layer & self.base_layers:
            for known in (self.terrain_bends, self.terrain_near, self.terrain_hit):
                known.cache_clear()
        for number, shape in enumerate(shapes):
            convex = Piece(shape.corners(), shape.corners()) if isinstance(shape, Box) else shape
            made = self._circle(convex) if isinstance(convex, Disc) else self._poly(convex.points)
            made.filter = sieve
            self.entries[made] = Entry(key, number, layer, convex)
            filed.append(made)

    def drop(self, key: str) -> None:
        self._hide(self._filed.pop(key, []))

    def _moved(self, key: str, shapes: Sequence[Shape | Piece], layer: int) -> bool:
        """Most changes only move round bases or take some away, so their circles are moved where they are filed."""
        filed, discs = self._filed.get(key, []), [shape for shape in shapes if isinstance(shape, Disc)]
        if not (layer & self.base_layers and len(filed) >= len(discs) == len(shapes) > 0):
            return False
        for number, (circle, disc) in enumerate(zip(filed, discs, strict=False)):
            *_, its_layer, before = self.entries[circle]
            if not (isinstance(circle, pymunk.Circle) and circle.radius == disc.radius and its_layer == layer):
                return False
            if before != disc:
                circle.unsafe_set_offset(disc.at)
                self.space.reindex_shape(circle)
                self.entries[circle] = Entry(key, number, layer, disc)
        self._hide(filed[len(discs) :])
        del filed[len(discs) :]
        return True

    def _hide(self, shapes: Sequence[pymunk.Circle | pymunk.Poly]) -> None:
        for shape in reversed(shapes):
            shape.filter = sieve(0)
            if isinstance(shape, pymunk.Circle):
                self._spare_circles.append(shape)
            else:
                self._spare_polys.append(shape)

    # The two commonest questions go straight to pymunk's C functions, which take a third as long as their wrappers.
    def is_clear(self, point: Point, radius: float, layers: int, skip: str = "") -> bool:
        seeing = _c_sieve(layers, self.groups.get(skip, 0))
        return not lib.cpSpacePointQueryNearest(self._c_space, point, radius, seeing, ffi.NULL)

    def first_hit(self, start: Point, end: Point, radius: float, layers: int) -> float | None:
        hit = lib.cpSpaceSegmentQueryFirst(self._c_space, start, end, radius, _c_sieve(layers, 0), self._c_hit)
        return self._c_hit.alpha if hit else None

    def sorted(self, shapes: Iterable[pymunk.Shape | None]) -> list[Entry]:
        return sorted([self.entries[shape] for shape in shapes if shape is not None])

    def _terrain_near(self, point: Point, radius: float, layers: int) -> list[Entry]:
        if self.is_clear(point, radius, layers):
            return []
        return self.sorted(hit.shape for hit in self.space.point_query(point, radius, sieve(layers)))

    def _terrain_bends(self, layers: int, radius: float) -> TerrainBends:
        entries = sorted(self.entries[shape] for filed in self._filed.values() for shape in filed)
        return TerrainBends(
            [shape for *_, layer, shape in entries if layer & layers and isinstance(shape, Piece)], radius
        )

    def _circle(self, disc: Disc) -> pymunk.Circle:
        if not self._spare_circles:
            circle = pymunk.Circle(self.space.static_body, disc.radius, disc.at)
            self.space.add(circle)
            return circle
        circle = self._spare_circles.pop()
        circle.unsafe_set_offset(disc.at)
        circle.unsafe_set_radius(disc.radius)
        self.space.reindex_shape(circle)
        return circle

    def _poly(self, points: Polygon) -> pymunk.Poly:
        if not self._spare_polys:
            poly = pymunk.Poly(self.space.static_body, points)
            self.space.add(poly)
            return poly
        poly = self._spare_polys.pop()
        poly.unsafe_set_vertices(points)
        self.space.reindex_shape(poly)
        return poly
