"""How far it is on foot to everywhere at once, to within a few percent: for laying tables out, not for moves."""

import heapq
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Point

_GRID_POINTS = 1_200
# In steps of the grid: as far as a knight's move, so that slanting ways are not much overstated.
_LINK = 2.3


class Walks:
    """A web of straight steps over an area in which a base's centre can stand. `spots` in it are among its `points`."""

    def __init__(self, area: shapely.Polygon, spots: Sequence[Point] = ()) -> None:
        step = max(0.5, math.sqrt(area.area / _GRID_POINTS))
        # A little wider, so that a step along its very edge counts as inside.
        roomy = area.buffer(0.08, quad_segs=1)
        shapely.prepare(roomy)
        left, top, right, bottom = area.bounds
        across, down = np.meshgrid(np.arange(left + step / 2, right, step), np.arange(top + step / 2, bottom, step))
        inner = np.concatenate([np.column_stack([across.ravel(), down.ravel()]), np.reshape(spots, (-1, 2))])
        inner = inner[shapely.contains_xy(roomy, inner[:, 0], inner[:, 1])]
        # Its outline finds the way through doors that are narrower than the grid.
        outline = shapely.get_rings(area.simplify(0.04).segmentize(step))
        rings = [shapely.get_coordinates(ring).tolist() for ring in outline]
        points = dict.fromkeys((x, y) for each in (inner.tolist(), *rings) for x, y in each)
        number = {point: index for index, point in enumerate(points)}
        self.points = np.array(list(points))

        dots = np.asarray(shapely.points(self.points[: len(np.unique(inner, axis=0))]))
        near = shapely.STRtree(dots).query(dots, "dwithin", _LINK * step).T
        mesh = shapely.get_coordinates(shapely.delaunay_triangles(shapely.multipoints(self.points), only_edges=True))
        meshed = np.array([number[x, y] for x, y in mesh.tolist()], dtype=int).reshape(-1, 2)
        links = np.concatenate([near[near[:, 0] < near[:, 1]], meshed])
        links = links[shapely.covers(roomy, shapely.linestrings(self.points[links]))]
        along = [pair for ring in rings for pair in pairwise(number[x, y] for x, y in ring)]
        self.links = np.concatenate([links, along])
        lengths = np.hypot(*(self.points[self.links[:, 0]] - self.points[self.links[:, 1]]).T)
        self._steps: list[list[tuple[int, float]]] = [[] for _ in points]
        for (one, other), length in zip(self.links.tolist(), lengths.tolist(), strict=True):
            self._steps[one].append((other, length))
            self._steps[other].append((one, length))

    def distances(self, start: BaseGeometry) -> np.ndarray:
        """To each of `points` from the nearest part of `start`; infinite if none of them is in it."""
        inside = np.flatnonzero(shapely.intersects_xy(start.buffer(0.01), self.points[:, 0], self.points[:, 1]))
        best = [math.inf] * len(self.points)
        queue = [(0.0, int(index)) for index in inside]
        while queue:
            so_far, index = heapq.heappop(queue)
            if so_far < best[index]:
                best[index] = so_far
                for other, length in self._steps[index]:
                    if best[other] == math.inf:
                        heapq.heappush(queue, (so_far + length, other))
        return np.array(best)
