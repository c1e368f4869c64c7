"""The ground that is hidden from a unit."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.field_of_view import field_of_view
from game.rules.movement.placing import Work

_SLIVER = 0.002


def unseen(battle: Battle, eyes: Sequence[Point]) -> Work[BaseGeometry]:
    """Where the centre of a base is hidden from every one of the eyes."""
    hidden: BaseGeometry = shapely.box(0, 0, *battle.scenario.table.size)
    for eye in eyes:
        hidden = hidden.difference((yield from field_of_view(battle, eye)))
        yield
    hidden = hidden.buffer(-_SLIVER, join_style="mitre")
    yield
    return hidden.buffer(_SLIVER, join_style="mitre")
