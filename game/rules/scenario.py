"""Everything that is fixed before the first die is rolled."""

from typing import Literal

from msgspec import Struct

from game.geometry.shapes import Point, Polygon
from game.rules.profiles import Profile
from game.rules.table import Edge, Side, Table
from game.rules.units import Unit

Ground = Literal["grass", "snow", "desert"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    coherency: Literal["chain", "pairs"] = "chain"
    mob_bonus: Literal["up", "down"] = "up"
    stragglers: bool = True


class Decor(Struct, frozen=True, omit_defaults=True):
    """How the table looks. No rule reads this."""

    ground: Ground = "grass"
    roads: tuple[tuple[Point, ...], ...] = ()
    picture: bytes | None = None
    objective_names: tuple[str, ...] = ()


class Scenario(Struct, frozen=True, kw_only=True):
    name: str
    description: str = ""
    table: Table
    rounds: int = 6
    objectives: tuple[Point, ...] = ()
    edges: dict[Side, Edge]
    options: Options = Options()
    profiles: dict[str, Profile]
    units: tuple[Unit, ...]
    # Units that their players will deploy in their zones. Where they stand until then means nothing.
    reserves: tuple[Unit, ...] = ()
    zones: dict[Side, Polygon] = {}
    decor: Decor = Decor()
