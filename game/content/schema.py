"""Scenario and faction files, key by key, with their limits. `docs/formats.md` describes them for players."""

from typing import Annotated

from msgspec import Meta, Struct

from game.rules.profiles import Name, Profile
from game.rules.scenario import Ground, Options
from game.rules.table import Edge, Side, TerrainKind
from game.rules.units import Formation, Kind

MAX_TABLE = 240
MAX_BASES = 5_000
MAX_MODELS_IN_UNIT = 200
MAX_UNITS = 2_000
MAX_PROFILES = 500
MAX_TERRAIN_POINTS = 20_000
MAX_PICTURE_BYTES = 64_000_000

Coordinate = Annotated[float, Meta(ge=-1_000, le=1_000)]
Spot = tuple[Coordinate, Coordinate]
Length = Annotated[float, Meta(ge=2, le=MAX_TABLE)]
Outline = Annotated[tuple[Spot, ...], Meta(min_length=3, max_length=MAX_TERRAIN_POINTS)]
Road = Annotated[tuple[Spot, ...], Meta(min_length=2, max_length=200)]
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=2_000)]
Profiles = Annotated[dict[Id, Profile], Meta(max_length=MAX_PROFILES)]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class TerrainEntry(_Table, frozen=True, kw_only=True):
    kind: TerrainKind
    polygon: Outline


class UnitEntry(_Table, frozen=True, kw_only=True):
    """A band with a `count` in place of `models`, or a block with no `at`, is deployed by its player."""

    id: Id
    name: Name = ""
    side: Side
    kind: Kind
    profile: Id
    leader: Id | None = None
    models: Annotated[tuple[Spot, ...], Meta(max_length=MAX_MODELS_IN_UNIT)] = ()
    count: Annotated[int, Meta(ge=1, le=MAX_MODELS_IN_UNIT)] | None = None
    companies: Annotated[int, Meta(ge=-1_000, le=1_000)] | None = None
    formation: Formation = "line"
    at: Spot | None = None
    facing: Annotated[float, Meta(ge=-100_000, le=100_000)] | None = None


class Edges(_Table, frozen=True, kw_only=True):
    red: Edge = "north"
    blue: Edge = "south"


class ScenarioFile(_Table, frozen=True, kw_only=True):
    name: Name
    description: Text = ""
    size: tuple[Length, Length]
    rounds: Annotated[int, Meta(ge=1, le=100)] = 6
    objectives: Annotated[tuple[Spot, ...], Meta(max_length=26)] = ()
    objective_names: Annotated[tuple[Name, ...], Meta(max_length=26)] = ()
    edges: Edges = Edges()
    options: Options = Options()
    ground: Ground = "grass"
    roads: Annotated[tuple[Road, ...], Meta(max_length=50)] = ()
    # A picture of the table, and faction files, are named from this file's own folder.
    picture: Text | None = None
    factions: Annotated[tuple[Text, ...], Meta(max_length=20)] = ()
    zones: dict[Side, Outline] = {}
    profiles: Profiles = {}
    terrain: Annotated[tuple[TerrainEntry, ...], Meta(max_length=MAX_TERRAIN_POINTS // 3)] = ()
    units: Annotated[tuple[UnitEntry, ...], Meta(max_length=MAX_UNITS)] = ()


class FactionFile(_Table, frozen=True, kw_only=True):
    name: Name = ""
    description: Text = ""
    profiles: Profiles
