"""An army on campaign: named units with their losses, their deeds and what they have learnt."""

import math
from collections.abc import Mapping
from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.campaigns.names import band_name, person_name
from game.content.campaigns.schema import NamedUnit
from game.content.factions import profile_name
from game.content.skirmish.armies import points_of, size_of
from game.content.units import free_id
from game.rules.kinds import hordes
from game.rules.profiles import Ability, Name, Profile

Count = Annotated[int, Meta(ge=0, le=10**9)]
Profiles = Mapping[str, Profile]


class Veteran(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A unit of the army, however new. `unit` is how it stands when nothing is `missing`."""

    # It is never given to another unit of this army.
    number: Count
    unit: NamedUnit
    # Models or, for a block, Resolve.
    missing: Count = 0
    experience: Count = 0
    abilities: tuple[Ability, ...] = ()
    battles: Count = 0
    # The enemy's points.
    destroyed: Count = 0
    deeds: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.unit.name

    def full_strength(self, profiles: Profiles) -> int:
        unit = self.unit
        return hordes.full_resolve(profiles[unit.profile], unit.companies) if unit.companies else size_of(unit)

    def strength(self, profiles: Profiles) -> int:
        return self.full_strength(profiles) - self.missing

    def price_of(self, strength: int, profiles: Profiles) -> int:
        """Of so many of its models, or so much Resolve."""
        profile = profiles[self.unit.profile]
        return math.ceil(strength * profile.points / (profile.resolve if self.unit.companies else 1))

    def points(self, profiles: Profiles) -> int:
        return points_of(self.unit, profiles) - self.price_of(self.missing, profiles)


class Fallen(Struct, frozen=True):
    """A unit that was destroyed or, with a `leader`, one whose leader fell. `veteran` is how it went into battle."""

    veteran: Veteran
    battle: str
    leader: str = ""


class CampaignArmy(Struct, frozen=True, kw_only=True):
    # A key of the campaign's factions.
    faction: str
    player: Name = ""
    coin: Count = 0
    units: tuple[Veteran, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    enlisted: Count = 0

    def points(self, profiles: Profiles) -> int:
        return sum(each.points(profiles) for each in self.units)

    def with_veteran(self, veteran: Veteran) -> "CampaignArmy":
        return replace(self, units=tuple(veteran if each.number == veteran.number else each for each in self.units))

    def names(self) -> set[str]:
        """Every name that its units and leaders have had."""
        units = [each.unit for each in (*self.units, *(fallen.veteran for fallen in self.fallen))]
        return {name for unit in units for name in (unit.name, unit.leader_name)}


def enlist(army: CampaignArmy, unit: NamedUnit, profiles: Profiles, seed: int) -> CampaignArmy:
    """With one more unit, which gets whatever names it lacks."""
    random, taken = Random(f"names {seed} {army.faction} {army.player} {army.enlisted}"), army.names()
    profile = profiles[unit.profile]
    if unit.name or (unit.kind == "lone" and profile.role != "hero"):
        name = free_id(unit.name or profile_name(unit.profile, profile), taken, " ")
    else:
        name = person_name(random, taken) if unit.kind == "lone" else band_name(random, taken)
    leader = (unit.leader_name or person_name(random, taken)) if unit.kind == "squad" else ""
    veteran = Veteran(number=army.enlisted + 1, unit=replace(unit, name=name, leader_name=leader))
    return replace(army, units=(*army.units, veteran), enlisted=veteran.number)
