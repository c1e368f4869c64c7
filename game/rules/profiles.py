"""A model's or a company's stats. The bounds here are checked when a file is read."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Role = Literal["hero", "goon", "troop", "company"]
Trait = Literal["flying", "ephemeral", "skirmishers", "irregular"]

MAX_STAT = 200
Stat = Annotated[int, Meta(ge=0, le=MAX_STAT)]
PositiveStat = Annotated[int, Meta(ge=1, le=MAX_STAT)]
Name = Annotated[str, Meta(max_length=80)]


class Weapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Has either `damage` or `shock`."""

    damage: Stat | None = None
    damage_dice: Stat = 2
    shock: PositiveStat | None = None

    @property
    def plain(self) -> "Weapon":
        """Only what a hit does, which is all that an attack keeps and a save reads back."""
        return Weapon(damage=self.damage, damage_dice=self.damage_dice, shock=self.shock)


class Melee(Weapon, frozen=True, kw_only=True):
    dice: Stat


class Shooting(Weapon, frozen=True, kw_only=True):
    short: Stat
    long: Stat
    range: Annotated[float, Meta(gt=0, le=400)]


class Profile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name = ""
    role: Role
    points: Annotated[int, Meta(ge=1, le=100_000)]
    move: Annotated[float, Meta(ge=0, le=120)]
    initiative: Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
    defence: Stat
    resilience: Stat
    wounds: PositiveStat = 1
    max_shock: Stat = 2
    discipline: Stat = 3
    resolve: PositiveStat = 3
    base: Annotated[float, Meta(ge=0.25, le=12)] = 1.0
    traits: tuple[Trait, ...] = ()
    melee: Melee
    shooting: Shooting | None = None
    # Which bundled miniature stands for it; by default the one of its own id, or one that suits its stats.
    figure: Name = ""

    @property
    def moves_over_terrain(self) -> bool:
        return "flying" in self.traits or "ephemeral" in self.traits

    @property
    def is_nebulous(self) -> bool:
        """Never slowed (`unit.traits`), and crosses blocks for nothing (`horde.nebulous`)."""
        return self.moves_over_terrain or "skirmishers" in self.traits
