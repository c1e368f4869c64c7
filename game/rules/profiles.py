"""A model's or a company's stats. The bounds here are checked when a file is read."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

Role = Literal["hero", "goon", "troop", "company", "monster", "vehicle", "machine"]
# Units in their own right: always alone, and never a squad's leader.
LARGE_ROLES: tuple[Role, ...] = ("monster", "vehicle", "machine")
Trait = Literal["flying", "ephemeral", "skirmishers", "irregular", "mounted"]
Condition = Literal[
    "always", "charging", "charged", "in_melee", "shot_at", "still", "in_cover", "near_friend", "bloodied"
]
Foe = Literal["anyone", "riders", "blocks", "mobs", "squads", "lone", "large"]
Effect = Literal["melee_dice", "shooting_dice", "damage", "defence", "move", "nerve", "ignores_cover"]

MAX_STAT = 200
MAX_ABILITIES = 8
MAX_NOTES = 500
Stat = Annotated[int, Meta(ge=0, le=MAX_STAT)]
PositiveStat = Annotated[int, Meta(ge=1, le=MAX_STAT)]
Bonus = Annotated[int, Meta(ge=-20, le=20)]
Name = Annotated[str, Meta(max_length=80)]


class Weapon(Struct, frozen=True, cache_hash=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Has either `damage` or `shock`."""

    name: Name = ""
    damage: Stat | None = None
    damage_dice: Stat = 2
    shock: PositiveStat | None = None
    # The points of armour that it ignores.
    pierce: Stat = 0
    # The further hits that a passed test scores on anything but a lone model.
    area: Annotated[int, Meta(ge=0, le=20)] = 0

    @property
    def plain(self) -> "Weapon":
        """Only what a hit does, which is all that an attack keeps and a save reads back."""
        return Weapon(
            name=self.name,
            damage=self.damage,
            damage_dice=self.damage_dice,
            shock=self.shock,
            pierce=self.pierce,
            area=self.area,
        )


class Melee(Weapon, frozen=True, kw_only=True):
    dice: Stat


class Shooting(Weapon, frozen=True, kw_only=True):
    short: Stat
    long: Stat
    range: Annotated[float, Meta(gt=0, le=400)]
    # It needs no sight of its target.
    indirect: bool = False


class Ability(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What it adds to its whole unit, and when. `abilities.py` applies it."""

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    melee_dice: Bonus = 0
    shooting_dice: Bonus = 0
    damage: Bonus = 0
    defence: Bonus = 0
    move: Bonus = 0
    # Dice for Resolve and Discipline tests.
    nerve: Bonus = 0
    ignores_cover: bool = False
    when: Condition = "always"
    against: Foe = "anyone"
    # Friends within so many inches have it too.
    aura: Annotated[float, Meta(ge=0, le=400)] = 0.0
    # It is used by an order, once a battle, and lasts for the rest of that round.
    once: bool = False

    @property
    def effects(self) -> list[Effect]:
        return [effect for effect in get_args(Effect) if getattr(self, effect)]


class Profile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name = ""
    role: Role
    points: Annotated[int, Meta(ge=1, le=100_000)]
    move: Annotated[float, Meta(ge=0, le=120)]
    initiative: Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
    defence: Stat
    resilience: Stat
    # The part of its Resilience that a piercing weapon can ignore.
    armour: Stat = 0
    wounds: PositiveStat = 1
    max_shock: Stat = 2
    discipline: Stat = 3
    resolve: PositiveStat = 3
    base: Annotated[float, Meta(ge=0.25, le=12)] = 1.0
    traits: tuple[Trait, ...] = ()
    melee: Melee
    shooting: Shooting | None = None
    second_melee: Melee | None = None
    second_shooting: Shooting | None = None
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES)] = ()
    # Shown on the card. No rule reads it.
    notes: Annotated[str, Meta(max_length=MAX_NOTES)] = ""
    # Which bundled miniature stands for it; by default the one of its own id, or one that suits its stats.
    figure: Name = ""
    # The user's own picture, small and square, which stands for it in place of a miniature.
    picture: bytes | None = None

    @property
    def moves_over_terrain(self) -> bool:
        return "flying" in self.traits or "ephemeral" in self.traits

    @property
    def is_nebulous(self) -> bool:
        """`horde.nebulous`: it crosses blocks for nothing. Nor is it ever slowed (`unit.traits`)."""
        return self.moves_over_terrain or "skirmishers" in self.traits
