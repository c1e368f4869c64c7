"""Outlines measured pixel by pixel, so that paint follows any polygon exactly."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.art.painting.raster import Bounds, Field, Mask, Window
from game.art.subjects import Outline

Corners = NDArray[np.float64]


def area_of(outline: Outline) -> BaseGeometry:
    """What the outline encloses, even if it crosses itself; possibly nothing."""
    if len(outline) < 3:
        return shapely.Polygon()
    return shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False).simplify(0.008)


class NearestEdge(NamedTuple):
    inset: Field  # distance to the nearest edge: positive inside, negative outside
    along: Field  # distance in that edge's direction, the same for edges that are parallel
    edge: NDArray[np.int32]  # which edge it is


class Footprint:
    """The edges of some rings or open lines."""

    def __init__(self, lines: Iterable[Corners]) -> None:
        self._edges = np.vstack([np.empty((0, 6)), *(self._edges_of(line) for line in lines)])
        self._low = np.minimum(self._edges[:, :2], self._edges[:, 2:4])
        self._high = np.maximum(self._edges[:, :2], self._edges[:, 2:4])

    @staticmethod
    def of(area: BaseGeometry) -> "Footprint":
        return Footprint(shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(area)))

    @staticmethod
    def _edges_of(line: Corners) -> Corners:
        """Rows of start, end and the direction in which stones are laid."""
        edges = np.hstack([line[:-1], line[1:]])[np.any(line[:-1] != line[1:], axis=1)]
        runs = edges[:, 2:] - edges[:, :2]
        lengths = np.hypot(runs[:, 0], runs[:, 1])
        grain = runs / lengths[:, None]
        grain[grain[:, 0] + 0.37 * grain[:, 1] < 0] *= -1
        # The courses of a wall run straight on through its butt end.
        butt = (lengths < 1.2) & (2 * lengths < np.roll(lengths, 1))
        grain[butt] = np.roll(grain, 1, axis=0)[butt]
        return np.hstack([edges, grain])

    def _near(self, bounds: Bounds) -> NDArray[np.intp]:
        return np.flatnonzero(np.all((self._low < bounds[2:]) & (self._high > bounds[:2]), axis=1))

    def covers(self, window: Window) -> Mask:
        """Whether each pixel's centre is inside, by counting the edges that cross its row to its left."""
        x0, y0, x1, y1 = (self._edges[:, :4] * window.ppi - (window.left + 0.5, window.top + 0.5) * 2).T
        first = np.clip(np.ceil(np.minimum(y0, y1)), 0, window.height).astype(int)
        counts = np.clip(np.ceil(np.maximum(y0, y1)), 0, window.height).astype(int) - first
        edge = np.repeat(np.arange(len(counts)), counts)
        rows = first[edge] + np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
        columns = np.ceil(x0[edge] + (rows - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge])
        crossings = np.zeros((window.height, window.width + 1), np.bool_)
        np.logical_xor.at(crossings, (rows, np.clip(columns, 0, window.width).astype(int)), True)
        inside: Mask = np.logical_xor.accumulate(crossings, axis=1)[:, :-1]
        return inside

    def _nearest(self, window: Window, reach: float) -> tuple[Field, NDArray[np.int32]]:
        squares = window.field(reach**2)
        nearest = np.zeros(squares.shape, np.int32)
        xs, ys = window.xs, window.ys
        for edge in self._near(window.bounds(reach)).tolist():
            x0, y0, x1, y1 = self._edges[edge, :4].tolist()
            part = window.part((min(x0, x1) - reach, min(y0, y1) - reach, max(x0, x1) + reach, max(y0, y1) + reach))
            rows, columns = pixels = window.slices(part)
            length = math.hypot(x1 - x0, y1 - y0)
            cos, sin, right, down = (x1 - x0) / length, (y1 - y0) / length, xs[:, columns] - x0, ys[rows] - y0
            along = right * cos + down * sin
            square = (along - np.clip(along, 0, length)) ** 2 + (down * cos - right * sin) ** 2
            nearest[pixels][square < squares[pixels]] = edge
            np.minimum(squares[pixels], square, out=squares[pixels])
        return np.sqrt(squares), nearest

    def distance(self, window: Window, reach: float) -> Field:
        """From each pixel to the nearest edge, but no more than `reach`."""
        return self._nearest(window, reach)[0]

    def inset(self, window: Window, reach: float) -> Field:
        distance = self.distance(window, reach)
        return np.where(self.covers(window), distance, -distance)

    def nearest_edge(self, window: Window, reach: float) -> NearestEdge:
        distance, edge = self._nearest(window, reach)
        cos, sin = self._edges[:, 4:].astype(np.float32).T
        along = window.xs * cos[edge] + window.ys * sin[edge]
        return NearestEdge(np.where(self.covers(window), distance, -distance), along, edge)
