"""Factions: named sets of profiles, bundled or the user's own."""

from collections.abc import Mapping
from pathlib import Path

from game.content.files import BadFile, convert, read_toml, suggestion
from game.content.schema import FactionFile
from game.folders import ASSETS
from game.rules.profiles import Profile


def bundled_factions() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / "factions").glob("*.toml"))}


def read_faction(path: Path) -> FactionFile:
    faction = convert(read_toml(path), FactionFile, path)
    check_profiles(faction.profiles, path)
    return faction


def find_faction(name: str, named_in: Path) -> Path:
    """A bundled faction's id, or a path from the folder of the file that names it."""
    bundled = bundled_factions()
    if name.lower() in bundled:
        return bundled[name.lower()]
    if not name.lower().endswith(".toml"):
        raise BadFile(named_in, "factions", f"unknown faction {name!r}; {suggestion(name, list(bundled), 'factions')}")
    return named_in.parent / name


def check_profiles(profiles: Mapping[str, Profile], file: Path | str) -> None:
    for id, profile in profiles.items():
        if profile.wounds > 1 and profile.role != "hero":
            raise BadFile(file, f"profiles.{id}.wounds", "only a hero may have more than 1 Wound")
        for key, weapon in (("melee", profile.melee), ("shooting", profile.shooting)):
            if weapon and (weapon.damage is None) == (weapon.shock is None):
                raise BadFile(file, f"profiles.{id}.{key}", "a weapon has either damage or shock, and not both")


def title(id: str) -> str:
    """A name for something that has only an id."""
    words = id.replace("_", " ")
    return words[:1].upper() + words[1:]


def profile_name(id: str, profile: Profile) -> str:
    return profile.name or title(id)
