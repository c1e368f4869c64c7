"""What a unit can see, by `table.sight`."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Point, Polygon, between, towards
from game.rules.battle import Battle
from game.rules.movement.placing import Work
from game.rules.spatial_index import index_of
from game.rules.table import EFFECTS
from game.rules.tape import shelters_at

_EDGES_A_SLICE = 24


def unseen(battle: Battle, eyes: Sequence[Point]) -> Work[BaseGeometry]:
    """Where the centre of a base is hidden from every one of the eyes."""
    table = battle.scenario.table
    hidden: BaseGeometry = shapely.box(0, 0, *table.size)
    for eye in eyes:
        inside = shelters_at(index_of(battle), eye)
        seen = hidden
        for number, piece in enumerate(table.terrain):
            sight = EFFECTS[piece.kind].sight
            if sight == "blocked" or (sight == "not through" and number not in inside):
                shadow = yield from _shadow(eye, piece.polygon, 2 * math.hypot(*table.size))
                outline = shapely.Polygon(piece.polygon)
                seen = seen.difference(shadow.union(outline) if sight == "blocked" else shadow.difference(outline))
                yield
        hidden = hidden.difference(seen).buffer(-0.002, join_style="mitre").buffer(0.002, join_style="mitre")
        yield
    return hidden


def _shadow(eye: Point, polygon: Polygon, far: float) -> Work[BaseGeometry]:
    """What lies behind any of the polygon's edges."""
    shadow: BaseGeometry = shapely.Polygon()
    edges = list(zip(polygon, polygon[1:] + polygon[:1], strict=True))
    for first in range(0, len(edges), _EDGES_A_SLICE):
        wedges = []
        for start, end in edges[first : first + _EDGES_A_SLICE]:
            left, right = towards(eye, start, far), towards(eye, end, far)
            wedges.append(shapely.MultiPoint([start, end, left, right, towards(eye, between(left, right, 0.5), far)]))
        shadow = shapely.union_all([shadow, *(hull for hull in shapely.convex_hull(wedges) if hull.area)])
        yield
    return shadow
