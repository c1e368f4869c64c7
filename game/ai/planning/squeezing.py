"""Deploys a band model by model, where its zone has no room for it in any tidy shape."""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.content.skirmish.zones import open_ground
from game.geometry.polygons import parts
from game.geometry.shapes import Disc, Point, rounded
from game.rules import engine
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY
from game.rules.deployment import zone_of
from game.rules.orders import Deploy
from game.rules.units import Band, Block

_MARGIN = 0.02
_STARTS = 12


def squeezed_in(battle: Battle, band: Band) -> Deploy | None:
    """Packed tight from a corner of the free ground, which leaves the most room for others."""
    taken = [
        shape.buffer(0 if unit.side == band.side else 1 + _MARGIN)
        for unit in battle.units.values()
        for shape in (
            [shapely.Polygon(unit.box.corners())]
            if isinstance(unit, Block)
            else [shapely.Point(model.at).buffer(model.radius) for model in unit.models]
        )
    ]
    ground = open_ground(battle.scenario.table, zone_of(battle, band))
    ground = ground.difference(shapely.union_all(taken))
    free = {radius: ground.buffer(-radius - _MARGIN) for radius in {model.radius for model in band.models}}
    corners = shapely.get_coordinates(parts(free[max(free)]))
    for start in corners[:: max(1, len(corners) // _STARTS)]:
        order = Deploy(band.id, _packed(free, start, band))
        if order.models and engine.check(battle, order) is None:
            return order
    return None


def _packed(free: Mapping[float, BaseGeometry], start: np.ndarray, band: Band) -> tuple[Point, ...]:
    """The largest first, each takes the free place nearest the start; none, if that breaks the chain.

    `free` has the ground where the centre of each size of base may go.
    """
    bases: dict[str, Disc] = {}
    for model in sorted(band.models, key=lambda model: -model.radius):
        if free[model.radius].is_empty:
            return ()
        x, y = shapely.shortest_line(free[model.radius], shapely.Point(start)).coords[0]
        if bases and min(base.gap_to((x, y)) for base in bases.values()) > COHERENCY + model.radius:
            return ()
        bases[model.id] = Disc(rounded((x, y)), model.radius)
        free = {
            radius: ground.difference(shapely.Point(x, y).buffer(radius + model.radius + 2 * _MARGIN))
            for radius, ground in free.items()
        }
    return tuple(bases[model.id].at for model in band.models)
