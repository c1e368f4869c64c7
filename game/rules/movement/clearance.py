"""Where a unit could get to in any number of turns, were there nothing on the table but its terrain."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.navigation import Navigator
from game.geometry.shapes import Point
from game.rules.table import Table
from game.rules.terrain import impassable_areas
from game.rules.units import COMPANY, Block, Unit

# A block cannot be steered through a gap of exactly its own width.
LEEWAY = 0.03


def berth_of(unit: Unit) -> float:
    """Half the width of the narrowest gap that it can go forwards through. A regiment does so in column."""
    if isinstance(unit, Block):
        return (COMPANY if unit.kind == "regiment" else unit.width) / 2 + LEEWAY
    return max([model.radius for model in unit.models])


def has_way(table: Table, berth: float, zone: BaseGeometry, goal: Point) -> bool:
    """Whether a unit could walk to the goal from somewhere in the zone."""
    return navigator(table, berth).region_of(goal).intersects(zone)


def longest_flight(table: Table, start: Point, goal: Point) -> float:
    """The longest stretch of the straight way on which nobody can stand."""
    return float(max(shapely.length(shapely.get_parts(shapely.LineString([start, goal]) - _passable(table)))))


@lru_cache(maxsize=32)
def navigator(table: Table, berth: float) -> Navigator:
    return Navigator(_passable(table), berth)


@lru_cache(maxsize=4)
def _passable(table: Table) -> BaseGeometry:
    return shapely.box(0, 0, *table.size).difference(shapely.union_all(list(impassable_areas(table).values())))
