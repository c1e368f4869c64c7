"""Finds scenario files, and builds checked scenarios from them."""

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import cast

from msgspec.structs import asdict, replace

from game.content.factions import check_profiles, gather_profiles
from game.content.file_types import kind_by_ending, kind_by_keys
from game.content.files import MAX_TOML_BYTES, BadFile, named_file, parse_toml, read_text, suggestion
from game.content.pictures import read_picture
from game.content.scenario_builder import assemble, why_not_playable
from game.content.schema import Edges, ScenarioFile, WrittenScenario
from game.content.typed_loading import convert, our_key
from game.content.user_paths import own_path
from game.folders import MAPS
from game.rules.options import RULE_SETS
from game.rules.profiles import Profile
from game.rules.scenario import Scenario


def bundled_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


def find_scenario(name: str) -> Path:
    """A bundled id, a path, or the name of a file in the user folder."""
    bundled, path = bundled_scenarios(), Path(name)
    if name.lower() in bundled:
        return bundled[name.lower()]
    if not path.suffix and len(path.parts) <= 1 and not os.path.isfile(path):
        if os.path.isfile(own := own_path("scenarios", name)):
            return own
        hint = suggestion(name, list(bundled), "bundled scenarios")
        raise BadFile(name, "", f"is neither a file nor a bundled scenario; {hint}")
    return path


def load_scenario(name: str | Path) -> Scenario:
    """A scenario that is ready to play. Raises `BadFile`."""
    path = find_scenario(name) if isinstance(name, str) else name
    scenario = build_scenario(read_scenario_file(path), path)
    if cause := why_not_playable(scenario):
        raise BadFile(path, "units", cause)
    return scenario


def read_scenario_file(path: Path) -> ScenarioFile:
    try:
        return _scenario_in(read_text(path, MAX_TOML_BYTES), path)
    except BadFile:
        if os.path.isfile(path) and path.suffix.lower() != ".txt" and (kind := kind_by_ending(path)):
            raise BadFile(path, "", f"is a {kind}, not a scenario; `rabble import` reads it") from None
        raise


@lru_cache(maxsize=32)
def _scenario_in(text: str, path: Path) -> ScenarioFile:
    """Remembered, since every list reads them all again."""
    return scenario_file_from(parse_toml(text, path), path)


def scenario_file_from(data: dict[str, object], path: Path) -> ScenarioFile:
    if not data:
        raise BadFile(path, "", "is empty")
    if (kind := kind_by_keys(data)) != "scenario":
        other = "an army" if kind == "army" else f"a {kind}"
        raise BadFile(path, "", f"the key 'size' is missing; this looks like {other}, not a scenario")
    return scenario_file_of(data, path)


def scenario_file_of(data: Mapping[str, object], path: Path | str) -> ScenarioFile:
    """With the options and the edges that it leaves out filled in. Raises `BadFile`."""
    keys = asdict(written := convert(data, WrittenScenario, path))
    tables = {our_key(key): cast("Iterable[str]", value) for key, value in data.items()}
    given = {key: getattr(written.options, key) for key in map(our_key, tables.get("options", ()))}
    keys["options"] = replace(RULE_SETS[keys.pop("rules")], **given)
    if len(list(tables.get("edges", ()))) == 1 and written.edges.red == written.edges.blue:
        # One side has taken the other's usual edge, so they change places.
        keys["edges"] = Edges(red="south", blue="north")
    return ScenarioFile(**keys)


def build_scenario(file: ScenarioFile, path: Path) -> Scenario:
    """Checks every rule of setting up. A table with no units yet is good. Raises `BadFile`."""
    scenario, faults = assemble(file, profiles_of(file, path), picture_of(file, path))
    if fault := next(faults, None):
        raise BadFile(path, fault.place, fault.cause)
    return scenario


def profiles_of(file: ScenarioFile, path: Path) -> dict[str, Profile]:
    """The profiles of its factions, overridden by its own."""
    check_profiles(file.profiles, path)
    return gather_profiles(file.factions, file.profiles, path)


def picture_of(file: ScenarioFile, path: Path) -> bytes | None:
    return read_picture(named_file(file.picture, path, "picture")) if file.picture else None
