"""Finds scenario files, and builds checked scenarios from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.content import schema
from game.content.factions import check_profiles, find_faction, read_faction
from game.content.files import BadFile, convert, read_bytes, read_toml, suggestion
from game.content.schema import ScenarioFile
from game.content.units import is_placed, make_unit
from game.folders import MAPS
from game.geometry.polygons import flaw
from game.rules.battle import begin
from game.rules.coherency import chain_of
from game.rules.deployment import check_room
from game.rules.profiles import Profile
from game.rules.rule import Refusal, Rule
from game.rules.scenario import Decor, Scenario
from game.rules.table import SIDES, Table, Terrain
from game.rules.units import Band, Unit


def bundled_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


def find_scenario(name: str) -> Path:
    """A bundled id, or a path."""
    bundled, path = bundled_scenarios(), Path(name)
    if name.lower() in bundled:
        return bundled[name.lower()]
    if not path.suffix and len(path.parts) <= 1 and len(name) < 200 and not path.is_file():
        hint = suggestion(name, list(bundled), "bundled scenarios")
        raise BadFile(name, "", f"is neither a file nor a bundled scenario; {hint}")
    return path


def load_scenario(name: str | Path) -> Scenario:
    """A scenario that is ready to play. Raises `BadFile`."""
    path = find_scenario(name) if isinstance(name, str) else name
    scenario = build_scenario(read_scenario_file(path), path)
    for side in SIDES:
        if all(unit.side != side for unit in scenario.units + scenario.reserves):
            raise BadFile(path, "units", f"{side} has no units, so there is no battle to play")
    return scenario


def read_scenario_file(path: Path) -> ScenarioFile:
    return convert(read_toml(path), ScenarioFile, path)


def build_scenario(file: ScenarioFile, path: Path) -> Scenario:
    """Checks every rule of setting up. A table with no units yet is good. Raises `BadFile`."""
    table = _table(file, path)
    profiles = profiles_of(file, path)
    units = _units(file, profiles, path)
    picture = read_bytes(path.parent / file.picture, schema.MAX_PICTURE_BYTES) if file.picture else None
    scenario = Scenario(
        name=file.name,
        description=file.description,
        table=table,
        rounds=file.rounds,
        objectives=file.objectives,
        edges={"red": file.edges.red, "blue": file.edges.blue},
        options=file.options,
        profiles=profiles,
        units=tuple(unit for unit, entry in zip(units, file.units, strict=True) if is_placed(entry)),
        reserves=tuple(unit for unit, entry in zip(units, file.units, strict=True) if not is_placed(entry)),
        zones=file.zones,
        decor=Decor(file.ground, file.roads, picture, file.objective_names),
    )
    battle = begin(scenario, seed=0)
    for number, unit in enumerate(units, 1):
        with _blaming(path, number, unit.id):
            if unit.id in battle.units:
                check_room(battle, unit)
                if isinstance(unit, Band):
                    chain_of(battle, unit).insist()
            elif unit.side not in file.zones:
                raise Refusal(Rule.TABLE_DEPLOY, f"It has no place (models, or at), and {unit.side} has no zone.")
    return scenario


def profiles_of(file: ScenarioFile, path: Path) -> dict[str, Profile]:
    """Those of its factions, and its own, which prevail."""
    check_profiles(file.profiles, path)
    profiles: dict[str, Profile] = {}
    for name in file.factions:
        profiles |= read_faction(find_faction(name, path)).profiles
    return profiles | file.profiles


def _table(file: ScenarioFile, path: Path) -> Table:
    outlines = {f"terrain[{number}].polygon": piece.polygon for number, piece in enumerate(file.terrain, 1)}
    if (points := sum(map(len, outlines.values()))) > schema.MAX_TERRAIN_POINTS:
        raise BadFile(path, "terrain", f"has {points:,} points; the limit is {schema.MAX_TERRAIN_POINTS:,}")
    for place, polygon in (outlines | {f"zones.{side}": zone for side, zone in file.zones.items()}).items():
        if cause := flaw(polygon):
            raise BadFile(path, place, f"the polygon {cause} [{Rule.TABLE_TERRAIN}]")
    table = Table(file.size, tuple(Terrain(piece.kind, piece.polygon) for piece in file.terrain))
    for number, objective in enumerate(file.objectives, 1):
        if not table.holds(objective):
            raise BadFile(path, f"objectives[{number}]", "is off the table")
    return table


def _units(file: ScenarioFile, profiles: dict[str, Profile], path: Path) -> list[Unit]:
    bases = sum(len(entry.models) or entry.count or max(entry.companies or 0, 0) for entry in file.units)
    if bases > schema.MAX_BASES:
        raise BadFile(path, "units", f"has {bases:,} bases; the limit is {schema.MAX_BASES:,}")
    units: dict[str, Unit] = {}
    models = 0
    for number, entry in enumerate(file.units, 1):
        with _blaming(path, number, entry.id):
            if entry.id in units:
                raise Refusal(Rule.INPUT, "Another unit has this id.")
            unit = units[entry.id] = make_unit(entry, profiles, models)
            models += len(unit.models) if isinstance(unit, Band) else 0
    return list(units.values())


@contextmanager
def _blaming(path: Path, number: int, id: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        cause = refusal.message if refusal.rule == Rule.INPUT else str(refusal)
        raise BadFile(path, f"units[{number}] ({id})", cause) from None
