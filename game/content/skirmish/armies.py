"""Armies: units chosen from factions, with no side and no place yet."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.content.factions import (
    bundled_factions,
    check_profiles,
    faction_references,
    find_faction,
    gather_profiles,
    name_from,
    profile_name,
    read_faction,
)
from game.content.files import BadFile, read_toml
from game.content.scenario_builder import told
from game.content.schema import MAX_BASES, ArmyFile, ArmyUnit, UnitEntry
from game.content.typed_loading import convert
from game.content.units import make_unit
from game.content.user_paths import own_folder
from game.content.writing import write_toml
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.table import Side
from game.rules.units import Unit

MAX_BASES_IN_ARMY = MAX_BASES // 2


class Army(Struct, frozen=True):
    """`factions` are bundled ids or full paths. `profiles` are all that it may draw on, theirs included."""

    name: str
    factions: tuple[str, ...]
    profiles: dict[str, Profile]
    units: tuple[ArmyUnit, ...] = ()
    description: str = ""

    @property
    def points(self) -> int:
        return sum(points_of(unit, self.profiles) for unit in self.units)

    @property
    def bases(self) -> int:
        return sum(map(size_of, self.units))


def size_of(unit: ArmyUnit) -> int:
    """Its models or companies."""
    return unit.companies or unit.count or 1


def points_of(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> int:
    others = [unit.leader or unit.profile, *unit.specialists]
    return sum(profiles[id].points for id in others) + profiles[unit.profile].points * (size_of(unit) - len(others))


def unit_name(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> str:
    return unit.name or profile_name(unit.profile, profiles[unit.profile])


def entry_for(unit: ArmyUnit, id: str, side: Side, name: str = "") -> UnitEntry:
    """As a scenario lists a unit that its player deploys."""
    return UnitEntry(
        id=id,
        name=name,
        side=side,
        kind=unit.kind,
        profile=unit.profile,
        leader=unit.leader,
        specialists=unit.specialists,
        count=unit.count or (1 if unit.kind == "lone" else None),
        companies=unit.companies,
        formation=unit.formation,
    )


def on_parade(unit: ArmyUnit, profiles: Mapping[str, Profile]) -> Unit:
    """The unit made, though not placed. Raises `Refusal` if it breaks a rule."""
    name = unit_name(unit, profiles) if unit.profile in profiles else ""
    return make_unit(entry_for(unit, "unit", "red", name), profiles)


def new_army(faction: str, name: str = "") -> Army:
    """With no units yet, from a bundled faction's id or a faction's full path. Raises `BadFile`."""
    return Army(name, (faction,), gather_profiles([faction], {}, Path(faction)))


def read_army(path: Path) -> Army:
    """In the player's folder, an army takes today's stats from the factions that it follows, if they are there."""
    file = convert(read_toml(path), ArmyFile, path)
    followed: list[str] = []
    if file.follows and _lies_in(path, own_folder("armies")):
        own = {each.stem: each for each in own_folder("factions").glob("*") if each.suffix.lower() == ".toml"}
        for faction in filter(os.path.isfile, (own[name] for name in file.follows if name in own)):
            with suppress(BadFile):
                file = replace(file, profiles=file.profiles | read_faction(faction).profiles)
                followed.append(Path(os.path.abspath(faction)).as_posix())
    army = army_from(file, path)
    return replace(army, factions=(*army.factions, *followed))


def army_from(file: ArmyFile, path: Path) -> Army:
    """Raises `BadFile`."""
    check_profiles(file.profiles, path)
    profiles = gather_profiles(file.factions, file.profiles, path)
    army = Army(
        file.name or name_from(path), faction_references(file.factions, path), profiles, file.units, file.description
    )
    if army.bases > MAX_BASES_IN_ARMY:
        raise BadFile(path, "units", f"has {army.bases:,} bases; the limit is {MAX_BASES_IN_ARMY:,}")
    for number, unit in enumerate(file.units, 1):
        if unit.kind in ("squad", "mob") and unit.count is None:
            raise BadFile(path, f"units[{number}]", "the key 'count' is missing")
        try:
            on_parade(unit, profiles)
        except Refusal as refusal:
            raise BadFile(path, f"units[{number}]", told(refusal)) from None
    return army


def self_contained(army: Army) -> ArmyFile:
    """It names only bundled factions, and holds every other profile itself."""
    factions = tuple(name for name in army.factions if name.lower() in bundled_factions())
    bundled = gather_profiles(factions, {}, Path())
    return ArmyFile(
        name=army.name,
        description=army.description,
        factions=factions,
        profiles={id: profile for id, profile in army.profiles.items() if bundled.get(id) != profile},
        units=army.units,
    )


def save_army(army: Army, path: Path, overwrite: bool = False) -> None:
    """The file needs no other. Raises `FileExists` or `BadFile`."""
    follows = []
    for name in army.factions:
        with suppress(BadFile):
            faction = find_faction(name, path)
            # An army that has altered a profile keeps its own copies.
            if (
                _lies_in(faction, own_folder("factions"))
                and read_faction(faction).profiles.items() <= army.profiles.items()
            ):
                follows.append(faction.stem)
    write_toml(path, replace(self_contained(army), follows=tuple(follows)), overwrite)


def _lies_in(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path.parent)) == Path(os.path.realpath(folder))
