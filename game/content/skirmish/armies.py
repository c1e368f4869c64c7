"""Armies: units chosen from factions, with no side and no place yet."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from game.content.factions import check_profiles, faction_references, gather_profiles, name_from, profile_name
from game.content.files import BadFile, read_toml
from game.content.scenario_builder import told
from game.content.schema import MAX_BASES, ArmyFile, ArmyUnit, UnitEntry
from game.content.typed_loading import convert
from game.content.units import make_unit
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
    return profiles[unit.leader or unit.profile].points + profiles[unit.profile].points * (size_of(unit) - 1)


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
    file = convert(read_toml(path), ArmyFile, path)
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


def save_army(army: Army, path: Path, overwrite: bool = False) -> None:
    """It names its factions, and so follows later changes to them. Raises `FileExists` or `BadFile`."""
    shared = gather_profiles(army.factions, {}, path)
    file = ArmyFile(
        name=army.name,
        description=army.description,
        factions=faction_references(army.factions, path, path),
        profiles={id: profile for id, profile in army.profiles.items() if shared.get(id) != profile},
        units=army.units,
    )
    write_toml(path, file, overwrite)
