"""Deploys a band model by model, where its zone has no room for it in any tidy shape."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.content.skirmish.zones import open_ground
from game.geometry.polygons import parts
from game.geometry.shapes import Point, rounded
from game.rules import engine
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY
from game.rules.orders import Deploy
from game.rules.units import Band, Block

_MARGIN = 0.02
_STARTS = 12


def squeezed_in(battle: Battle, band: Band) -> Deploy | None:
    """Packed tight from a corner of the free ground, which leaves the most room for others."""
    radius = max(model.radius for model in band.models) + _MARGIN
    taken = [
        shape.buffer(0 if unit.side == band.side else 1 + _MARGIN)
        for unit in battle.units.values()
        for shape in (
            [shapely.Polygon(unit.box.corners())]
            if isinstance(unit, Block)
            else [shapely.Point(model.at).buffer(model.radius) for model in unit.models]
        )
    ]
    ground = open_ground(battle.scenario.table, battle.scenario.zones[band.side])
    free = ground.difference(shapely.union_all(taken)).buffer(-radius)
    corners = shapely.get_coordinates(parts(free))
    for start in corners[:: max(1, len(corners) // _STARTS)]:
        order = Deploy(band.id, _packed(free, start, radius, len(band.models)))
        if len(order.models) == len(band.models) and engine.check(battle, order) is None:
            return order
    return None


def _packed(free: BaseGeometry, start: np.ndarray, radius: float, count: int) -> tuple[Point, ...]:
    """Each takes the free place nearest the start, for as long as that keeps the chain."""
    places: list[Point] = []
    while len(places) < count and not free.is_empty:
        x, y = shapely.shortest_line(free, shapely.Point(start)).coords[0]
        if places and min(math.dist((x, y), place) for place in places) > COHERENCY + 2 * radius:
            break
        places.append(rounded((x, y)))
        free = free.difference(shapely.Point(x, y).buffer(2 * radius))
    return tuple(places)
