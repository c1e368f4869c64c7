"""Ways across a whole table for something round: whether there is one, about how long it is, and where it leads.

`paths.py` is exact, for the inches of one move. This is for planning: which gaps can be passed is exact on any size of
table, but lengths are only close.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.polygons import parts
from game.geometry.shapes import SLACK, Point

# A place is joined to at most so many of the nearest corners, and to fewer where the corners are very many.
_MOST_NEIGHBOURS, _FEWEST_NEIGHBOURS, _MOST_LINES = 48, 6, 40_000
_HAIR = 1e-4
# Cells are sorted into regions in squares of so many a side.
_TILE = 8
# In place of a corner's number: the goal itself is next, or there is no way.
_GOAL, _NO_WAY = -1, -2
Cell = tuple[int, int]


class _Anchor(NamedTuple):
    """The free place that stands for a cell, and its region."""

    at: Point
    region: int


class Navigator:
    """The free ground is where the centre may be. Ways run between the corners of that."""

    def __init__(self, ground: BaseGeometry, radius: float) -> None:
        self._ground = ground
        shapely.prepare(ground)
        # Simplifying keeps the topology, so it neither opens a gap nor shuts one.
        free = ground.buffer(2 * SLACK - radius).simplify(min(0.2 * radius, 0.25))
        self._regions = parts(shapely.orient_polygons(free))
        shapely.prepare(self._regions)
        self._region_tree = shapely.STRtree(self._regions)
        # A cell this small has no wall between its middle and a base in it.
        self._pitch = min(1.0, 1.4 * radius)
        self._anchor = lru_cache(maxsize=20_000)(self._find_anchor)
        self._tile = lru_cache(maxsize=2_000)(self._regions_of_tile)
        self._corners = lru_cache(maxsize=20_000)(self._find_corners)
        self._ways = lru_cache(maxsize=256)(lambda goal: Ways(self, self._anchor(goal)))
        self._spread = lru_cache(maxsize=512)(self._spread_from)

    def ways_to(self, goal: Point) -> "Ways":
        return self._ways(self._cell(goal))

    def region_of(self, point: Point) -> BaseGeometry:
        """The free ground from which there is a way to the point."""
        region = self._anchor(self._cell(point)).region
        return shapely.Polygon() if region == _NO_WAY else self._regions[region]

    def joins(self, one: BaseGeometry, other: BaseGeometry) -> bool:
        """Whether there is a way from somewhere in one area to somewhere in the other."""
        return any(region.intersects(one) and region.intersects(other) for region in self._regions)

    def _cell(self, point: Point) -> Cell:
        return round(point[0] / self._pitch), round(point[1] / self._pitch)

    def _nearest_free(self, point: Point) -> tuple[Point, int]:
        """For a point that is not free."""
        spot = shapely.points(point)
        region = int(self._region_tree.nearest(spot)) if len(self._regions) > 1 else 0
        x, y = shapely.get_coordinates(shapely.shortest_line(self._regions[region], spot))[0].tolist()
        return (x, y), region

    def _regions_of_tile(self, column: int, row: int) -> list[list[int]]:
        """That in which each cell's middle lies, if any. Many cells cost little more to ask about than one."""
        xs, ys = ((first * _TILE + np.arange(_TILE)) * self._pitch for first in (column, row))
        regions = np.full((_TILE, _TILE), _NO_WAY)
        for region in self._region_tree.query(shapely.box(xs[0], ys[0], xs[-1], ys[-1])).tolist():
            regions[shapely.intersects_xy(self._regions[region], xs[:, None], ys[None, :])] = region
        found: list[list[int]] = regions.tolist()
        return found

    def _find_anchor(self, cell: Cell) -> _Anchor:
        middle = cell[0] * self._pitch, cell[1] * self._pitch
        if not self._regions:
            return _Anchor(middle, _NO_WAY)
        (column, across), (row, down) = divmod(cell[0], _TILE), divmod(cell[1], _TILE)
        if (region := self._tile(column, row)[across][down]) != _NO_WAY:
            return _Anchor(middle, region)
        at, region = self._nearest_free(middle)
        if self._is_behind_a_wall(middle, at):
            return _Anchor(middle, _NO_WAY)
        return _Anchor(at, region)

    def _find_corners(self, at: Point) -> list[tuple[int, float]]:
        """Those in view, with the distance to each."""
        corners = self._in_view(at, self._nearest_tangent(at)).tolist()
        if not corners or self._is_crowded:
            corners += self._triangles[int(self._triangle_tree.nearest(shapely.points(at)))].tolist()
        return [(corner, math.dist(at, self._points[corner])) for corner in corners]

    def _is_behind_a_wall(self, place: Point, free: Point) -> bool:
        """From a room that is too narrow, the nearest free place may be in another."""
        line = shapely.linestrings((place, free))
        return bool(shapely.contains_xy(self._ground, *place) and not shapely.contains_properly(self._ground, line))

    @cached_property
    def _solid(self) -> BaseGeometry:
        """A hair small, so that a line along its edge is clear."""
        free = shapely.MultiPolygon(self._regions)
        solid = free.envelope.difference(free.buffer(_HAIR, join_style="mitre"))
        shapely.prepare(solid)
        return solid

    @cached_property
    def _outline(self) -> NDArray[np.float64]:
        """Every corner, the step to the one before, and the step to the next."""
        rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(self._regions)]
        stacks = [[ring, np.roll(ring, 1, axis=0) - ring, np.roll(ring, -1, axis=0) - ring] for ring in rings]
        return np.concatenate(stacks, axis=1)

    @cached_property
    def _points(self) -> list[Point]:
        return [(x, y) for x, y in self._outline[0].tolist()]

    @cached_property
    def _jutting(self) -> NDArray[np.intp]:
        """The corners that a way may bend round."""
        _, back, on = self._outline
        return np.nonzero(back[:, 0] * on[:, 1] > back[:, 1] * on[:, 0])[0]

    @cached_property
    def _neighbours(self) -> int:
        return max(_FEWEST_NEIGHBOURS, min(_MOST_NEIGHBOURS, _MOST_LINES // max(len(self._jutting), 1)))

    @property
    def _is_crowded(self) -> bool:
        """Whether the nearest corners may leave out one that matters."""
        return len(self._jutting) > self._neighbours

    @cached_property
    def _triangle_tree(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.get_parts(shapely.constrained_delaunay_triangles(self._regions)))

    @cached_property
    def _triangles(self) -> NDArray[np.intp]:
        numbers = {point: number for number, point in enumerate(self._points)}
        corners = shapely.get_coordinates(self._triangle_tree.geometries).tolist()
        return np.array([numbers[x, y] for x, y in corners]).reshape(-1, 4)[:, :3]

    @cached_property
    def _jutting_outline(self) -> NDArray[np.float64]:
        return np.ascontiguousarray(self._outline[:, self._jutting].transpose(0, 2, 1))

    def _nearest_tangent(self, point: Point) -> NDArray[np.intp]:
        """The nearest corners that a line from the point would graze, and not run into."""
        (xs, ys), (back_x, back_y), (on_x, on_y) = self._jutting_outline
        x, y = xs - point[0], ys - point[1]
        (grazed,) = np.nonzero((x * back_y - y * back_x) * (x * on_y - y * on_x) >= -1e-9)
        if len(grazed) > self._neighbours:
            grazed = grazed[np.argsort(x[grazed] ** 2 + y[grazed] ** 2, kind="stable")[: self._neighbours]]
        return self._jutting[grazed]

    def _in_view(self, point: Point, corners: NDArray[np.intp]) -> NDArray[np.intp]:
        lines = np.empty((len(corners), 2, 2))
        lines[:, 0], lines[:, 1] = point, self._outline[0, corners]
        return corners[~shapely.intersects(self._solid, shapely.linestrings(lines))]

    def _is_clear(self, start: Point, end: Point) -> bool:
        return not shapely.intersects(self._solid, shapely.linestrings((start, end)))

    @cached_property
    def _links(self) -> list[dict[int, float]]:
        """The sides of the triangles join all that can be joined, and the lines in view make the ways short."""
        points = self._points
        pairs = [(corners[side - 1], corners[side]) for corners in self._triangles.tolist() for side in range(3)]
        for corner in self._jutting.tolist():
            seen = self._in_view(points[corner], self._nearest_tangent(points[corner]))
            pairs += [(corner, other) for other in seen.tolist() if other != corner]
        links: list[dict[int, float]] = [{} for _ in points]
        for one, other in pairs:
            links[one][other] = links[other][one] = math.dist(points[one], points[other])
        return links

    def _spread_from(self, first: int) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """For each corner: how far it is from the first, and the next corner on the way there."""
        far, onward = [math.inf] * len(self._points), [_GOAL] * len(self._points)
        far[first], waiting = 0.0, [(0.0, first)]
        while waiting:
            length, corner = heapq.heappop(waiting)
            for other, step in self._links[corner].items() if length == far[corner] else ():
                if length + step < far[other]:
                    far[other], onward[other] = length + step, corner
                    heapq.heappush(waiting, (length + step, other))
        return np.array(far), np.array(onward)


class Ways:
    """From anywhere to one goal. A place that is not free counts as the nearest that is, if no wall parts them."""

    def __init__(self, navigator: Navigator, goal: _Anchor) -> None:
        self._navigator, self._goal = navigator, goal
        self._firsts: dict[Cell, int] = {}

    def length(self, start: Point, goal: Point) -> float:
        """Infinite if there is no way. `goal` is the exact place, since close ones share their ways."""
        first = self._first_corner(start)
        if first < 0:
            return math.dist(start, goal) if first == _GOAL else math.inf
        beyond = self._tree[0][first] + math.dist(self._goal.at, goal)
        return math.dist(start, self._navigator._points[first]) + beyond

    def lead_from(self, start: Point) -> bool:
        return self._navigator._anchor(self._navigator._cell(start)).region == self._goal.region != _NO_WAY

    def corners(self, start: Point) -> Iterator[Point]:
        """Where the way turns."""
        corner = self._first_corner(start)
        while corner >= 0:
            yield self._navigator._points[corner]
            corner = self._tree[1][corner]

    def _first_corner(self, start: Point) -> int:
        navigator = self._navigator
        if (cell := navigator._cell(start)) not in self._firsts:
            at, region = navigator._anchor(cell)
            if region != self._goal.region or region == _NO_WAY:
                self._firsts[cell] = _NO_WAY
            elif navigator._is_clear(at, self._goal.at):
                self._firsts[cell] = _GOAL
            else:
                far, corners = self._tree[0], navigator._corners(at)
                self._firsts[cell] = min([(far[corner] + step, corner) for corner, step in corners])[1]
        return self._firsts[cell]

    @cached_property
    def _tree(self) -> tuple[list[float], list[int]]:
        """For each corner: how far it is from the goal, and the next corner on the way."""
        corners = self._navigator._corners(self._goal.at)
        spreads = [self._navigator._spread(corner) for corner, _ in corners]
        far = np.array([far + step for (far, _), (_, step) in zip(spreads, corners, strict=True)])
        best = far.argmin(axis=0), np.arange(far.shape[1])
        return far[best].tolist(), np.array([onward for _, onward in spreads])[best].tolist()
