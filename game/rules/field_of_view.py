"""All the ground that `tape.sees` would find in sight from a point."""

import math
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import SLACK, Bounds, Point
from game.geometry.visibility import Edges, edges_of, in_view
from game.rules.battle import Battle
from game.rules.movement.placing import Work
from game.rules.spatial_index import OPAQUE, SCREENING, index_of, opaque_outlines, terrain_number
from game.rules.table import Table
from game.rules.tape import Standpoint, screens, standpoint


class _Outlines(NamedTuple):
    opaque: Edges
    hills: BaseGeometry


def field_of_view(battle: Battle, at: Point) -> Work[BaseGeometry]:
    """Where the centre of a base would be seen."""
    table, index = battle.scenario.table, index_of(battle)
    if not index.is_clear(at, 1e-9, OPAQUE):
        return shapely.Polygon()
    outlines, far, eye = _outlines(table), 2 * math.hypot(*table.size), standpoint(index, at)
    yield
    seen = in_view(at, outlines.opaque, far).intersection(shapely.box(0, 0, *table.size))
    yield
    for entry in {entry.key: entry for entry in index.around(Bounds(0, 0, *table.size), SCREENING)}.values():
        outline = shapely.Polygon(table.terrain[terrain_number(entry)].polygon)
        if screens(entry, eye, Standpoint(at)) and seen.intersects(outline):
            # What is in the piece, or raised above it, may be seen all the same.
            spared = [in_view(at, edges_of(outline.buffer(-SLACK, join_style="mitre")), far), outline]
            if not screens(entry, eye, Standpoint(at, on_hill=True)):
                spared.append(outlines.hills)
            seen = seen.intersection(shapely.union_all(spared)).buffer(0)
            yield
    return seen


@lru_cache(maxsize=4)
def _outlines(table: Table) -> _Outlines:
    opaque = shapely.union_all([shapely.Polygon(outline) for outline in opaque_outlines(table)])
    hills = shapely.union_all([shapely.Polygon(piece.polygon) for piece in table.terrain if piece.kind == "hill"])
    return _Outlines(edges_of(opaque), hills)
