"""The ground that is in view from a point, among outlines that hide what lies behind them."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.polygons import parts
from game.geometry.shapes import Point

# Each edge is two points.
Edges = NDArray[np.float64]
_FRAME = np.array([[(-1, -1), (1, -1)], [(1, -1), (1, 1)], [(1, 1), (-1, 1)], [(-1, 1), (-1, -1)]], float)


def edges_of(area: BaseGeometry) -> Edges:
    """Each runs so that `in_view` can tell its outer side."""
    rings = shapely.get_rings(parts(shapely.orient_polygons(area, exterior_cw=True)) or shapely.Polygon())
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges: Edges = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    return edges


def in_view(eye: Point, edges: Edges, far: float) -> BaseGeometry:
    """Up to the nearest edge in each direction, or `far`. The edges must not cross, nor the eye be inside them.

    Between the directions of two neighbouring corners one edge is the nearest throughout, so the outline is exact.
    """
    edges = np.concatenate([edges - eye, _FRAME * far])
    starts, ends = edges[:, 0], edges[:, 1]
    spans = _cross(starts, ends)
    facing = spans > 1e-12
    starts, ends, spans = starts[facing], ends[facing], spans[facing]
    runs = ends - starts
    corners = np.concatenate([starts, ends])
    angles, numbers = np.unique(np.arctan2(corners[:, 1], corners[:, 0]).round(11), return_inverse=True)
    first, last = numbers.reshape(2, -1)
    # Each edge is paired with every wedge between two corners that it spans.
    counts = (last - first) % len(angles)
    edge = np.repeat(np.arange(len(counts)), counts)
    wedge = (np.repeat(first - counts.cumsum() + counts, counts) + np.arange(len(edge))) % len(angles)
    sides = np.append(angles, angles[0] + math.tau)
    middles = _rays((sides[:-1] + sides[1:]) / 2)
    distances = spans[edge] / np.maximum(_cross(middles[wedge], runs[edge]), 1e-15)
    least, nearest = np.full(len(angles), math.inf), np.zeros(len(angles), int)
    np.minimum.at(least, wedge, distances)
    wins = distances == least[wedge]
    nearest[wedge[wins]] = edge[wins]
    (changes,) = np.nonzero(nearest != np.roll(nearest, 1))
    shown = np.stack([nearest[changes - 1], nearest[changes]], axis=1).ravel()
    rays = _rays(np.repeat(angles[changes], 2))
    reach = np.minimum(spans[shown] / np.maximum(_cross(rays, runs[shown]), 1e-15), 2 * far)
    outline = shapely.Polygon((rays * reach[:, None] + eye).round(7))
    return shapely.make_valid(outline, method="structure", keep_collapsed=False)


def _rays(angles: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _cross(ones: NDArray[np.float64], others: NDArray[np.float64]) -> NDArray[np.float64]:
    return ones[:, 0] * others[:, 1] - ones[:, 1] * others[:, 0]
