"""Factions: named sets of profiles, bundled or the user's own."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from game.content.files import MAX_TOML_BYTES, BadFile, named_file, parse_toml, printable, read_text, suggestion
from game.content.schema import FactionFile
from game.content.tokens import names_a_picture, read_token, token_fault
from game.content.typed_loading import convert
from game.content.user_paths import own_path
from game.folders import ASSETS
from game.rules.abilities import why_useless
from game.rules.profiles import LARGE_ROLES, Profile
from game.rules.rule_ids import Rule

MANY_WOUNDS = ("hero", *LARGE_ROLES)


def bundled_factions() -> dict[str, Path]:
    return {path.stem: path for path in sorted((ASSETS / "factions").glob("*.toml"))}


def read_faction(path: Path) -> FactionFile:
    faction = _faction_in(read_text(path, MAX_TOML_BYTES), path)
    return replace(faction, profiles=with_pictures(faction.profiles, path))


@lru_cache(maxsize=32)
def _faction_in(text: str, path: Path) -> FactionFile:
    """Remembered, since every list and scenario reads the same few again."""
    faction = convert(parse_toml(text, path), FactionFile, path)
    check_profiles(faction.profiles, path)
    return faction


def find_faction(name: str, named_in: Path) -> Path:
    """A bundled faction's id, the name of one in the user folder, or a path from the file that names it."""
    bundled = bundled_factions()
    if name.lower() in bundled:
        return bundled[name.lower()]
    if not name.lower().endswith(".toml"):
        if os.path.isfile(own := own_path("factions", name)):
            return own
        raise BadFile(named_in, "factions", f"unknown faction {name!r}; {suggestion(name, list(bundled), 'factions')}")
    return named_file(name, named_in, "factions")


def gather_profiles(factions: Iterable[str], own: Mapping[str, Profile], named_in: Path) -> dict[str, Profile]:
    """The profiles of the factions and a file's own. Of two with one id, the later prevails."""
    profiles: dict[str, Profile] = {}
    for name in dict.fromkeys(factions):
        profiles |= read_faction(find_faction(name, named_in)).profiles
    return profiles | with_pictures(own, named_in)


def faction_references(factions: Iterable[str], named_in: Path, to_be_named_in: Path | None = None) -> tuple[str, ...]:
    """The same factions, as a file in another folder must name them; or, with no such file, from anywhere."""
    return tuple(
        _reference(named_in.parent / name.replace("\\", "/"), to_be_named_in)
        if name.lower().endswith(".toml")
        else name
        for name in factions
    )


def _reference(path: Path, to_be_named_in: Path | None) -> str:
    path = Path(os.path.abspath(path))
    if to_be_named_in and path.drive == to_be_named_in.absolute().drive:
        path = Path(os.path.relpath(path, to_be_named_in.parent))
    return path.as_posix()


def check_profiles(profiles: Mapping[str, Profile], file: Path | str) -> None:
    for id, profile in profiles.items():
        for key, cause in profile_faults(profile):
            raise BadFile(file, f"profiles.{id}.{key}", cause)


def profile_faults(profile: Profile) -> Iterator[tuple[str, str]]:
    """What the bounds of single keys cannot say: each key at fault, and why."""
    if profile.wounds > 1 and profile.role not in MANY_WOUNDS:
        yield "wounds", "only a hero or a monster, vehicle or machine has more than 1 Wound"
    if profile.armour > profile.resilience:
        yield "armour", "is a part of Resilience, and cannot be more than it"
    for number, ability in enumerate(profile.abilities, 1):
        if cause := why_useless(ability):
            yield f"abilities[{number}]", f"{cause} [{Rule.UNIT_ABILITIES}]"
    if profile.second_shooting and not profile.shooting:
        yield "second_shooting", "needs a first weapon, under the key 'shooting'"
    for key in ("melee", "shooting", "second_melee", "second_shooting"):
        if (weapon := getattr(profile, key)) and (weapon.damage is None) == (weapon.shock is None):
            yield key, "a weapon has either damage or shock, and not both"
    if profile.picture is not None and (cause := token_fault(profile.picture)):
        yield "picture", cause


def with_pictures(profiles: Mapping[str, Profile], named_in: Path) -> dict[str, Profile]:
    """With the picture that a `figure` names in place of that name. One that cannot be used is left, and warned of."""
    found = dict(profiles)
    for id, profile in profiles.items():
        # A friend's file must not reach for pictures elsewhere on the disk.
        path = PureWindowsPath(profile.figure)
        if names_a_picture(profile.figure) and not path.anchor and ".." not in path.parts:
            with suppress(BadFile):
                found[id] = replace(profile, figure="", picture=read_token(profile.figure, named_in))
    return found


def title(id: str) -> str:
    """A name for something that has only an id."""
    words = id.replace("_", " ")
    return words[:1].upper() + words[1:]


def profile_name(id: str, profile: Profile) -> str:
    return profile.name or title(id)


def name_from(path: Path) -> str:
    """A name for something that has only a file."""
    return title(printable(path.stem.replace("-", " ")).strip()[:80]) or "Untitled"


def faction_title(faction: str) -> str:
    """The name of a faction, from its bundled id or its full path. Raises `BadFile`."""
    path = find_faction(faction, Path(faction))
    return read_faction(path).name or name_from(path)
