"""Which part of a table the battle is fought in. A dungeon's walls also enclose rock or sea, which looks like floor."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.content.skirmish.zones import BASE_RADIUS, open_ground
from game.geometry.polygons import parts
from game.geometry.shapes import SLACK, Point
from game.rules.table import Table

# An opening narrower than twice this is a way in, and a wider one is more of the outdoors.
_HALF_GATE = 2.1
# The outdoors runs along at least this share of the table's rim.
_RIM_OUTDOORS = 0.3
# Shares of the table. Rooms that are smaller than the first are a house in a field. Those larger than the second are
# taken for the place to fight in, as are any larger than the third that have no way out.
_HOUSE, _HALLS, _SEALED = 0.08, 0.25, 0.05
# Another part, at least this large beside the one that is guessed, leaves the matter in doubt.
_RIVAL = 0.3


class Part(NamedTuple):
    """Where a base's centre can stand in it; and in `reach`, wherever one can walk to from there."""

    area: shapely.Polygon
    reach: shapely.Polygon
    outdoors: bool

    @property
    def floor(self) -> BaseGeometry:
        """Out to its walls."""
        return self.area.buffer(BASE_RADIUS - 2 * SLACK, join_style="mitre", mitre_limit=1.5)


@lru_cache(maxsize=4)
def parts_of(table: Table) -> tuple[Part, ...]:
    """The largest first. Rooms that open on the outdoors are a part by themselves, and also belong to the outdoors."""
    ground = open_ground(table)
    outdoors, found = _outdoors(table, ground), []
    for reach in parts(ground.buffer(SLACK - BASE_RADIUS, quad_segs=4)):
        found.append(Part(reach, reach, reach.intersection(outdoors).area > 0.1 * reach.area))
        if found[-1].outdoors:
            rooms = parts(reach.difference(outdoors))
            found += [Part(each, reach, False) for each in rooms if each.area > _HOUSE * table.size[0] * table.size[1]]
    return tuple(sorted(found, key=lambda part: -part.area.area))


def _outdoors(table: Table, ground: BaseGeometry) -> BaseGeometry:
    """Open ground that runs along the table's rim, up to its walls, doors and narrow gates."""
    whole = shapely.box(0, 0, *table.size)
    doors = [shapely.Polygon(piece.polygon).buffer(0.01) for piece in table.terrain if piece.kind == "door"]
    ground = ground.difference(shapely.union_all(doors))
    # It may be only a thin margin round the walls, so it is thought of as going on beyond the table.
    beyond = whole.buffer(3 * _HALF_GATE, join_style="mitre").difference(whole)
    margins = [
        part for part in parts(ground) if part.intersection(whole.exterior).length > _RIM_OUTDOORS * whole.length
    ]
    wide = parts(shapely.union_all([beyond, *margins]).buffer(-_HALF_GATE, quad_segs=2))
    outer = max(wide, key=lambda part: part.envelope.area).buffer(_HALF_GATE + BASE_RADIUS, join_style="mitre")
    # With the doorways, so that the rooms end at their walls.
    return outer.intersection(shapely.union_all(margins)).buffer(BASE_RADIUS + 0.1, quad_segs=2)


def playable_part(table: Table, inside: Sequence[Point] = ()) -> Part | None:
    """The smallest part that holds most of these spots or, failing that, the likeliest. None if no base can stand."""
    found = parts_of(table)
    if holding := _holding(found, inside):
        return holding
    whole = table.size[0] * table.size[1]
    indoors = (part for part in found if not part.outdoors)
    likely = (part for part in indoors if part.area.area > whole * (_SEALED if part.area is part.reach else _HALLS))
    return next(likely, found[0] if found else None)


def part_at(table: Table, spot: Point) -> Part | None:
    return _holding(parts_of(table), [spot])


def _holding(found: Sequence[Part], spots: Sequence[Point]) -> Part | None:
    dots = [shapely.Point(spot) for spot in spots]
    held = [(sum(part.area.dwithin(dot, BASE_RADIUS) for dot in dots), part) for part in reversed(found)]
    most, part = max(held, key=lambda each: each[0], default=(0, None))
    return part if most else None


def is_in_doubt(table: Table) -> bool:
    """Whether the player should be asked which part is meant."""
    guess = playable_part(table)
    return guess is not None and any(
        part is not guess and (part.area.area > _RIVAL * guess.area.area or part.reach is guess.reach)
        for part in parts_of(table)
    )
