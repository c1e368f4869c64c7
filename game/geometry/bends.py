"""The circles that a path follows round obstacles, and the straight lines between them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.polygons import Piece
from game.geometry.shapes import SLACK, Point

# The circle about a corner is judged in so many sectors.
_SECTORS = 120
_SECTOR = math.tau / _SECTORS
# Of the points on a corner's own edge, one about this far along shuts the most sectors.
_ALONG = 0.04
_LEAST_REACH = 8.0
_MANY = 24
_FEW_CORNERS = 12


class Bend(NamedTuple):
    """A circle that a path may follow: clockwise if the radius is positive. A path's ends have radius 0."""

    x: float
    y: float
    radius: float

    def point(self, angle: float, stretch: float = 1.0) -> Point:
        """Where the path is while it runs at this angle."""
        return self.x + self.radius * stretch * math.sin(angle), self.y - self.radius * stretch * math.cos(angle)


# The angle and length of a straight line.
Line = tuple[float, float]


def tangent(start: Bend, end: Bend) -> Line | None:
    """The straight line that leaves one bend and joins the other."""
    x, y, offset = end.x - start.x, end.y - start.y, end.radius - start.radius
    square = x * x + y * y - offset * offset
    # A base that touches an obstacle may be inside its bend by the tolerance.
    if square < -4 * SLACK * abs(offset) or not (x or y):
        return None
    length = math.sqrt(square) if square > 0 else 0.0
    return math.atan2(length * y - offset * x, length * x + offset * y), length


class TerrainBends:
    """The bends about the corners of some terrain, for a base of one size.

    Most of a bend lies inside the terrain next to it, and on a rough wall all of it may. Lines that would touch it
    there are never offered, and lines found to be blocked are struck off, so that later searches do not try them.
    """

    def __init__(self, pieces: Sequence[Piece], radius: float) -> None:
        self._radius = radius
        corners = list(dict.fromkeys(corner for piece in pieces for corner in piece.corners))
        self._rows = {corner: row for row, corner in enumerate(corners)}
        self._corners = np.array(corners, float).reshape(-1, 2)
        self._places = self._corners[:, 0] + 1j * self._corners[:, 1]
        self._bends = [Bend(x, y, way * radius) for x, y in corners for way in (1, -1)]
        sides = {(piece.points[end - 1], point) for piece in pieces for end, point in enumerate(piece.points)}
        # A side that two pieces share is inside the terrain.
        edges = [side for side in sides if side[::-1] not in sides]
        self._edges = np.array(edges, float).reshape(-1, 2, 2)
        self._edge_tree = shapely.STRtree(np.asarray(shapely.linestrings(self._edges)))
        self._outline = shapely.multilinestrings(self._edge_tree.geometries) if edges else None
        shapely.prepare(self._outline)
        # For each corner, the sectors where a base might stand; worked out when a search first comes near.
        self._open = np.ones((len(corners), _SECTORS), bool)
        self._judged, self._usable = np.zeros(len(corners), bool), np.ones(len(corners), bool)
        # For the searches to fill in: the angles at which a bend is shut by the terrain or the table's edge.
        self.pinches: dict[Bend, list[float]] = {}
        self._lines = lru_cache(maxsize=len(self._bends) + 256)(self._find_lines)

    def lines_from(self, here: Bend, reach: float) -> dict[Bend, Line]:
        """To the bends within the reach, and some beyond. The caller deletes those that it finds terrain to block."""
        if not self._bends:
            return {}
        return self._lines(here, _LEAST_REACH * 2 ** math.ceil(math.log2(max(reach / _LEAST_REACH, 1.0))))

    def few_on_the_way(self, start: Point, goal: Point, limit: float) -> list[Bend] | None:
        """The bends that a path within the limit might touch; None if they are too many to take one at a time."""
        by_way_of = abs(self._places - complex(*start)) + abs(self._places - complex(*goal))
        rows = (by_way_of <= limit + 2 * self._radius).nonzero()[0].tolist()
        return [self._bends[2 * row + way] for row in rows for way in (0, 1)] if len(rows) <= _FEW_CORNERS else None

    def lines_between(self, here: Bend, others: Iterable[Bend]) -> dict[Bend, Line]:
        """To those bends, but for lines that would leave from inside it."""
        lines = {bend: line for bend in others if (line := tangent(here, bend))}
        if (own := self._row_of(here)) is None:
            return lines
        sectors, turn = self._open[own].tobytes(), math.copysign(math.pi / 2, here.radius)
        return {bend: line for bend, line in lines.items() if sectors[int((line[0] - turn) // _SECTOR) % _SECTORS]}

    def __contains__(self, bend: Bend) -> bool:
        return self._row_of(bend) is not None

    def _row_of(self, bend: Bend) -> int | None:
        return self._rows.get(bend[:2]) if abs(bend.radius) == self._radius else None

    def _find_lines(self, here: Bend, reach: float) -> dict[Bend, Line]:
        offsets = self._corners - (here.x, here.y)
        squares = np.einsum("ij,ij->i", offsets, offsets)
        (rows,) = np.nonzero((squares <= (reach + abs(here.radius) + self._radius) ** 2) & self._usable)
        if not self._judged[rows].all():
            self._judge(rows[~self._judged[rows]])
        (x, y), ways = offsets[rows].T[:, :, None], np.array([1, -1])
        offset = ways * self._radius - here.radius
        length = np.sqrt(np.maximum(squares[rows, None] - offset * offset, 0.0))
        angles = np.arctan2(length * y - offset * x, length * x + offset * y)
        sectors = np.floor(angles / _SECTOR).astype(int)
        # A path runs a quarter turn from the direction in which it lies from the corner.
        possible = self._open[rows[:, None], (sectors - ways * (_SECTORS // 4)) % _SECTORS]
        if (own := self._row_of(here)) is not None:
            possible &= self._open[own, (sectors - (1 if here.radius > 0 else -1) * (_SECTORS // 4)) % _SECTORS]
        bends = [self._bends[number] for number in (2 * rows[:, None] + (0, 1))[possible].tolist()]
        if len(bends) > _MANY:
            bends = list(compress(bends, self._miss_the_outline(here, np.array(bends), angles[possible])))
        return {bend: line for bend in bends if (line := tangent(here, bend))}

    def _miss_the_outline(self, here: Bend, bends: NDArray[np.float64], angles: NDArray[np.float64]) -> list[bool]:
        """Whether even a point could follow each line. Asking for all at once is far quicker than sweeping each."""
        outwards = np.stack([np.sin(angles), -np.cos(angles)], axis=1)
        ends = np.stack([here[:2] + outwards * here.radius, bends[:, :2] + outwards * bends[:, 2:]], axis=1)
        return [not crosses for crosses in np.ravel(shapely.intersects(self._outline, shapely.linestrings(ends)))]

    def _judge(self, rows: NDArray[np.intp]) -> None:
        """Shuts each sector in which a base would cover some point of a nearby edge."""
        radius, corners = self._radius, self._corners[rows]
        owners, near = self._edge_tree.query(shapely.box(*(corners - radius).T, *(corners + radius).T))
        start, run = self._edges[near, 0] - corners[owners], self._edges[near, 1] - self._edges[near, 0]
        length = np.maximum(np.hypot(*run.T), 1e-9)
        nearest = -np.einsum("ij,ij->i", start, run) / length
        shares = [np.clip((nearest + aside) / length, 0, 1)[:, None] for aside in (-_ALONG, _ALONG)]
        (x, y), owners = np.concatenate([start + run * share for share in shares]).T, np.tile(owners, 2)
        away, core = np.maximum(np.hypot(x, y), 1e-9), radius - 1.1 * SLACK
        half = np.arccos(np.minimum((radius**2 + away**2 - core**2) / (2 * radius * away), 1.0))
        middle = np.arctan2(y, x)
        first = np.ceil((middle - half) / _SECTOR).astype(int)
        count = np.maximum(np.floor((middle + half) / _SECTOR).astype(int) - first, 0)
        # Marked on two turns of the circle, so that no run of sectors has to wrap round.
        begins, size = owners * 2 * _SECTORS + first % _SECTORS, len(rows) * 2 * _SECTORS
        marks = np.bincount(begins, minlength=size) - np.bincount(begins + count, minlength=size)
        self._open[rows] = ~marks.cumsum().reshape(-1, 2, _SECTORS).any(axis=1)
        self._judged[rows], self._usable[rows] = True, self._open[rows].any(axis=1)
