"""The ground that cannot be crossed, once fords and bridges are allowed for."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.rules.table import EFFECTS, OVER_WATER, Table


@lru_cache(maxsize=8)
def impassable_areas(table: Table) -> dict[int, BaseGeometry]:
    """`table.terrain`, by each piece's number. Ask this, not `EFFECTS`, where a base may not go."""
    ways = shapely.union_all([shapely.Polygon(piece.polygon) for piece in table.terrain if piece.kind in OVER_WATER])
    areas: dict[int, BaseGeometry] = {}
    for number, piece in enumerate(table.terrain):
        if EFFECTS[piece.kind].impassable:
            area = shapely.Polygon(piece.polygon)
            areas[number] = area.difference(ways) if piece.kind == "water" and area.intersects(ways) else area
    return {number: area for number, area in areas.items() if not area.is_empty}
