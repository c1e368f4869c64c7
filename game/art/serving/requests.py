"""The pictures that a window may request."""

from enum import IntEnum

from msgspec import Struct

from game.art.painting.poses import Pose
from game.art.painting.raster import Window


class Tile(Struct, frozen=True):
    """Part of a table. The table goes by number, since its scenery may be megabytes."""

    table: int
    window: Window


class Figure(Struct, frozen=True, cache_hash=True):
    pose: Pose
    ppi: float


class Portrait(Struct, frozen=True):
    pose: Pose
    size: int


class Marker(Struct, frozen=True):
    owner: str | None
    look: str
    ppi: float


class Swatch(Struct, frozen=True):
    kind: str
    ground: str
    size: int


Request = Tile | Figure | Portrait | Marker | Swatch


class Urgency(IntEnum):
    """The order of painting: first whatever replaces a flat stand-in, then whatever only looks better."""

    OVERVIEW = 0
    UNPAINTED = 1
    GROUND = 2
    CARD = 3
    REFINEMENT = 4
