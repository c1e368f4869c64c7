"""Sight, cover and hard going between any two cells of a coarse lattice. Near enough for a rehearsal."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from game.ai.routes import Grid, Lattice, ground_of
from game.geometry.shapes import Point
from game.rules.movement.allowance import SLOWING_COST
from game.rules.table import EFFECTS, Table

# Kept in single precision, which is twice as quick.
Reals = NDArray[np.floating]
Numbers = NDArray[np.intp]
_MOST_CELLS, _MOST_PIXELS = 640, 20_000
_LOOKS = 24
_OPAQUE = -1
# A unit sees from any of its bases, so that what it looks past is in effect this much smaller.
_PEEK = 0.6
_SIGNPOST, _LONGEST_DETOUR = 8.0, 30.0


class Chart:
    """Tables for pairs of cells are flat: the pair's place in them is `one * cells + other`."""

    def __init__(self, table: Table) -> None:
        self._lattice = lattice = Lattice(table.size, 2.0, _MOST_CELLS)
        self.cells, self._table = len(lattice.xs), table
        self.signposts = lru_cache(maxsize=128)(self._signposts)
        fine = Lattice(table.size, 0.5, _MOST_PIXELS)
        screens, going = np.zeros(len(fine.xs), np.int16), np.zeros((2, len(fine.xs)), np.bool_)
        self.cover = np.zeros(self.cells, np.intp)
        for number, piece in enumerate(table.terrain, 1):
            outline, effects = shapely.Polygon(piece.polygon), EFFECTS[piece.kind]
            going[int(effects.impassable)][fine.inside(outline.buffer(0.5))] = True
            if effects.sight != "clear":
                core = fine.inside(outline.buffer(-min(_PEEK, outline.area / outline.length)))
                screens[core] = _OPAQUE if effects.impassable else number
            if effects.cover and piece.kind != "wall":
                self.cover[lattice.inside(outline)] = effects.cover
        xs, ys = lattice.xs.astype(np.float32), lattice.ys.astype(np.float32)
        across, down = xs[None, :] - xs[:, None], ys[None, :] - ys[:, None]
        own = screens[_cells(fine, xs, ys)]
        hidden, slowed = np.zeros((2, *across.shape), np.bool_)
        solid = np.zeros(across.shape, np.float32)
        # Each line is looked at from both its ends, as far as its middle.
        for look in range(_LOOKS // 2):
            share = (look + 0.5) / _LOOKS
            pixels = _cells(fine, xs[:, None] + share * across, ys[:, None] + share * down)
            met = screens[pixels]
            hidden |= (met != 0) & (met != own[:, None]) & (met != own[None, :])
            slowed |= going[0][pixels]
            solid += going[1][pixels]
        self.sight = ~(hidden | hidden.T).ravel()
        self.slowing: Reals = (slowed | slowed.T).ravel() * np.float32(SLOWING_COST)
        # The way round an obstacle is longer by about its thickness.
        self.detour: Reals = ((solid + solid.T) * np.hypot(across, down) / _LOOKS).ravel()

    def cell(self, xs: Reals, ys: Reals) -> Numbers:
        return _cells(self._lattice, xs, ys)

    def _signposts(self, goal: Point, berth: float) -> Reals:
        """For each cell: how much longer than a straight line its way to the goal is, and the x and y to head for."""
        posts = np.zeros((3, self.cells), np.float32)
        posts[1], posts[2] = goal
        if berth:
            ground, lattice = ground_of(self._table), self._lattice
            detour, onward = (np.array(each) for each in ground.field(ground.landmark(goal), berth))
            # A unit is taken to stand in the best corner of its cell.
            nudges = [(x * lattice.step / 4, y * lattice.step / 4) for x in (-1, 1) for y in (-1, 1)]
            corners = np.array([_cells(ground.lattice, lattice.xs + x, lattice.ys + y) for x, y in nudges])
            here = corners[detour[corners].argmin(0), np.arange(self.cells)]
            posts[0] = np.minimum(detour[here], _LONGEST_DETOUR)
            for _ in range(round(_SIGNPOST / ground.lattice.step)):
                here = onward[here]
            posts[1:] = np.where(posts[0] > 1, [ground.lattice.xs[here], ground.lattice.ys[here]], posts[1:])
        return posts


chart_of = lru_cache(maxsize=4)(Chart)


def _cells(lattice: Lattice, xs: Reals | Grid, ys: Reals | Grid) -> Numbers:
    columns = np.minimum(np.abs(xs / lattice.step).astype(np.intp), lattice.columns - 1)
    rows = np.minimum(np.abs(ys / lattice.step).astype(np.intp), lattice.rows - 1)
    cells: Numbers = rows * lattice.columns + columns
    return cells
