"""The lie of the land: the way round what cannot be crossed, and where the cover is. Worked out once a table."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.caching import cached_property
from game.geometry.navigation import Ways
from game.geometry.shapes import Point, towards
from game.rules.battle import Battle
from game.rules.missions import objectives
from game.rules.movement.allowance import allowance
from game.rules.movement.clearance import LEEWAY, berth_of, longest_flight, navigator
from game.rules.spatial_index import IMPASSABLE, index_of
from game.rules.table import EFFECTS, Table
from game.rules.units import COMPANY, Block, Unit

Grid = NDArray[np.float64]
_MOST_CELLS = 5_000
_SHELTER_PITCH = 2.5
# Added to the straight distance where there is no way, so that nearer is still a little better.
_NO_WAY = 100.0
# How far inside an objective's reach a block's front must be able to get.
_WELL_INSIDE = 1.0


class Lattice:
    """Square cells over the table, numbered row by row."""

    def __init__(self, size: Point, finest: float, most_cells: int) -> None:
        self.step = max(finest, math.sqrt(size[0] * size[1] / most_cells))
        self.columns, self.rows = math.ceil(size[0] / self.step), math.ceil(size[1] / self.step)
        across, down = np.meshgrid(np.arange(self.columns) + 0.5, np.arange(self.rows) + 0.5)
        self.xs: Grid = across.ravel() * self.step
        self.ys: Grid = down.ravel() * self.step

    def cell(self, point: Point) -> int:
        column, row = int(point[0] / self.step), int(point[1] / self.step)
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            row, column = min(max(row, 0), self.rows - 1), min(max(column, 0), self.columns - 1)
        return row * self.columns + column

    def inside(self, area: BaseGeometry) -> NDArray[np.intp]:
        left, top, right, bottom = area.bounds
        (near,) = np.nonzero((self.xs >= left) & (self.xs <= right) & (self.ys >= top) & (self.ys <= bottom))
        return near[shapely.contains_xy(area, self.xs[near], self.ys[near])]

    def middle(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return (column + 0.5) * self.step, (row + 0.5) * self.step


class Ground:
    def __init__(self, table: Table) -> None:
        self.table, self.lattice = table, Lattice(table.size, 1.0, _MOST_CELLS)

    @cached_property
    def cover(self) -> list[int]:
        cover = np.zeros(len(self.lattice.xs), int)
        for piece in sorted(self.table.terrain, key=lambda piece: EFFECTS[piece.kind].cover):
            if EFFECTS[piece.kind].cover and piece.kind != "wall":
                cover[self.lattice.inside(shapely.Polygon(piece.polygon))] = EFFECTS[piece.kind].cover
        levels: list[int] = cover.tolist()
        return levels

    @cached_property
    def shelters(self) -> list[tuple[Point, int]]:
        """Places well inside woods and ruins, each with its cover."""
        found = []
        for piece in self.table.terrain:
            if EFFECTS[piece.kind].cover and piece.kind != "wall":
                outline = shapely.Polygon(piece.polygon)
                rim = shapely.get_parts(outline.buffer(-1.2).boundary)
                spots = [outline.representative_point()]
                spots += [line.interpolate(at) for line in rim for at in np.arange(0, line.length, _SHELTER_PITCH)]
                found += [((spot.x, spot.y), EFFECTS[piece.kind].cover) for spot in spots]
        return found

    @cached_property
    def walls(self) -> list[Point]:
        """The middles of the low walls."""
        spots = (
            shapely.Polygon(each.polygon).representative_point() for each in self.table.terrain if each.kind == "wall"
        )
        return [(spot.x, spot.y) for spot in spots]


ground_of = lru_cache(maxsize=4)(Ground)


def cover_at(battle: Battle, point: Point) -> int:
    """Of the wood or ruin that the point is in, to the nearest cell."""
    ground = ground_of(battle.scenario.table)
    return ground.cover[ground.lattice.cell(point)]


class Route:
    """The way to a goal, for a unit that needs `berth` inches on either hand (0 if it flies).

    If the way from `start` is straight, but for the last inches that it may stop `short_by`, it is taken to be so from
    anywhere.
    """

    def __init__(self, battle: Battle, start: Point | None, goal: Point, berth: float, short_by: float = 0.0) -> None:
        self.goal, self.berth, self._table = goal, berth, battle.scenario.table
        self.winds = bool(berth)
        if berth and start:
            end = towards(goal, start, min(short_by, math.dist(start, goal))) if short_by else goal
            self.winds = index_of(battle).first_hit(start, end, berth - 0.01, IMPASSABLE) is not None

    @cached_property
    def _ways(self) -> Ways:
        return navigator(self._table, self.berth).ways_to(self.goal)

    def leads_there(self, point: Point) -> bool:
        return not self.winds or self._ways.lead_from(point)

    def distance(self, point: Point) -> float:
        if not self.winds:
            return math.dist(point, self.goal)
        length = self._ways.length(point, self.goal)
        return length if length < math.inf else math.dist(point, self.goal) + _NO_WAY

    def ahead(self, point: Point, inches: float) -> Point:
        """Where so many inches along the way lead; no farther than the goal."""
        inches = max(inches, 0.0)
        for corner in self._ways.corners(point) if self.winds else ():
            if (leg := math.dist(point, corner)) > inches:
                return towards(point, corner, inches)
            inches, point = inches - leg, corner
        return towards(point, self.goal, min(inches, math.dist(point, self.goal)))


def line_berth(block: Block) -> float:
    """What the block needs on either hand in its widest formation."""
    return (block.companies if block.kind == "regiment" else block.files) * COMPANY / 2 + LEEWAY


def flies_to(battle: Battle, unit: Unit, start: Point, goal: Point) -> bool:
    """A flier goes round, like anyone else, what it could not clear in one run."""
    if not battle.profile(unit).moves_over_terrain:
        return False
    if index_of(battle).first_hit(start, goal, 0.01, IMPASSABLE) is None:
        return True
    landing = unit.depth + COMPANY if isinstance(unit, Block) else 2 * berth_of(unit)
    clears = longest_flight(battle.scenario.table, start, goal) + landing <= allowance(battle, unit, running=True)
    return clears or not Route(battle, None, goal, berth_of(unit)).leads_there(start)


def room_to_hold(battle: Battle, unit: Unit, goal: Point) -> float:
    """How far short of an objective a block's berth may end. It holds a bridge from the bank, and need not cross."""
    scenario = battle.scenario
    if not isinstance(unit, Block) or goal not in scenario.objectives:
        return 0.0
    number = scenario.objectives.index(goal)
    if number not in objectives.contested(scenario):
        return 0.0
    return unit.width / 2 + objectives.reach_of(scenario, number) - _WELL_INSIDE


def route_for(battle: Battle, unit: Unit, start: Point, goal: Point) -> Route:
    """A regiment keeps to ways that its line can take, unless a column saves it more than the reforming costs."""
    flies, short_by = flies_to(battle, unit, start, goal), room_to_hold(battle, unit, goal)
    if flies or unit.kind != "regiment" or not isinstance(unit, Block):
        return Route(battle, start, goal, 0.0 if flies else berth_of(unit), short_by)
    line = Route(battle, start, goal, line_berth(unit), short_by)
    if not line.winds:
        return line
    column = Route(battle, None, goal, berth_of(unit))
    reforming = allowance(battle, unit, running=True) * (unit.files > 1)
    return line if line.distance(start) < column.distance(start) + reforming else column
