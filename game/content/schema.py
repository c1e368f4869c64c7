"""Scenario, faction and army files, key by key, with their limits. `docs/formats.md` describes them for players."""

from typing import Annotated

from msgspec import Meta, Struct

from game.rules.missions.goals import Goal, Mission, Percent, Round
from game.rules.options import Options, RuleSet
from game.rules.profiles import Name, Profile, Stat
from game.rules.scenario import Ground, Look
from game.rules.table import Edge, Side, TerrainKind
from game.rules.units import Formation, Kind

MIN_TABLE = 2
MAX_TABLE = 240
MAX_BASES = 5_000
MAX_MODELS_IN_UNIT = 200
MAX_UNITS = 2_000
MAX_PROFILES = 500
MAX_TERRAIN_POINTS = 20_000
MAX_TERRAIN_PIECES = 2_000
MAX_POLYGON_POINTS = 1_000
MAX_EDGE_PAIRS = 200_000
MAX_PICTURE_BYTES = 64_000_000
MAX_UNITS_IN_ARMY = 200
MAX_SPECIALISTS = 8
MAX_GOALS = 40

Coordinate = Annotated[float, Meta(ge=-1_000, le=1_000)]
Spot = tuple[Coordinate, Coordinate]
Length = Annotated[float, Meta(ge=MIN_TABLE, le=MAX_TABLE)]
Outline = Annotated[tuple[Spot, ...], Meta(min_length=3, max_length=MAX_POLYGON_POINTS)]
Road = Annotated[tuple[Spot, ...], Meta(min_length=2, max_length=200)]
Id = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=2_000)]
Factions = Annotated[tuple[Text, ...], Meta(max_length=20)]
Count = Annotated[int, Meta(ge=1, le=MAX_MODELS_IN_UNIT)]
# Wider than any block, so that it is the rule that refuses a wrong number.
Companies = Annotated[int, Meta(ge=-1_000, le=1_000)]
# The profiles of a squad's last models.
Specialists = Annotated[tuple[Id, ...], Meta(max_length=MAX_SPECIALISTS)]
ForEachModel = Annotated[tuple[Stat, ...], Meta(max_length=MAX_MODELS_IN_UNIT)]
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
    specialists: Specialists = ()
    count: Count | None = None
    companies: Companies | None = None
    formation: Formation = "line"
    at: Spot | None = None
    facing: Annotated[float, Meta(ge=-100_000, le=100_000)] | None = None
    # A reinforcement's round, and its edge (by default its own) or else its zone.
    arrives: Round | None = None
    edge: Edge | None = None
    zone: Outline | None = None
    # The rest is for a unit that has already been in a fight.
    wounds: ForEachModel = ()
    shock: ForEachModel = ()
    resolve: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    losses: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    aiming_at: Id | None = None
    pinned: bool = False
    fleeing: bool = False
    braced: bool = False
    reeling: bool = False
    broken_chain: bool = False


class Edges(_Table, frozen=True, kw_only=True, omit_defaults=False):
    red: Edge = "north"
    blue: Edge = "south"


class ScenarioFile(_Table, frozen=True, kw_only=True):
    name: Name
    description: Text = ""
    story: Text = ""
    size: tuple[Length, Length]
    rounds: Annotated[int, Meta(ge=1, le=100)] = 6
    objectives: Annotated[tuple[Spot, ...], Meta(max_length=26)] = ()
    objective_names: Annotated[tuple[Name, ...], Meta(max_length=26)] = ()
    objective_looks: Annotated[tuple[Look, ...], Meta(max_length=26)] = ()
    # With none, the mission is to hold the objectives.
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)] = ()
    breaking_point: Percent = Mission().breaking_point
    edges: Edges = Edges()
    # In full. A file may write them as `rules` and what differs from those.
    options: Options = Options()
    ground: Ground = "grass"
    roads: Annotated[tuple[Road, ...], Meta(max_length=50)] = ()
    # A picture of the table, and faction files, are named from this file's own folder.
    picture: Text | None = None
    factions: Factions = ()
    zones: dict[Side, Outline] = {}
    profiles: Profiles = {}
    terrain: Annotated[tuple[TerrainEntry, ...], Meta(max_length=MAX_TERRAIN_PIECES)] = ()
    units: Annotated[tuple[UnitEntry, ...], Meta(max_length=MAX_UNITS)] = ()


class WrittenScenario(ScenarioFile, frozen=True, kw_only=True):
    """As the file has it, where `options` are only those that differ from its `rules`."""

    rules: RuleSet = "classic"


class FactionFile(_Table, frozen=True, kw_only=True):
    name: Name = ""
    description: Text = ""
    profiles: Profiles


class ArmyUnit(_Table, frozen=True, kw_only=True):
    """`count` includes a squad's leader and specialists, and a lone model needs none."""

    name: Name = ""
    kind: Kind
    profile: Id
    leader: Id | None = None
    specialists: Specialists = ()
    count: Count | None = None
    companies: Companies | None = None
    formation: Formation = "line"


class ArmyFile(_Table, frozen=True, kw_only=True):
    name: Name = ""
    description: Text = ""
    factions: Factions = ()
    # The player's own factions that `profiles` are copies from, by the names of their files without the ending.
    follows: Factions = ()
    profiles: Profiles = {}
    units: Annotated[tuple[ArmyUnit, ...], Meta(min_length=1, max_length=MAX_UNITS_IN_ARMY)]
