"""What Icons and damage do to each kind of target. The roll and the exact odds both use these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.rules.kinds import mobs
from game.rules.profiles import Profile, Weapon
from game.rules.units import Kind


class Health(NamedTuple):
    """What a living model has suffered, and what it can stand."""

    wounds: int
    shock: int
    most_wounds: int
    max_shock: int
    resilience: int
    armour: int = 0

    @classmethod
    def of(cls, profile: Profile, wounds: int, shock: int) -> "Health":
        return cls(wounds, shock, profile.wounds, profile.max_shock, profile.resilience, profile.armour)

    def after_hit(self, weapon: Weapon, icons: int) -> "Health | None":
        """None if the hit, whose damage dice scored these Icons, removes the model.

        `attack.damage` and `attack.shock`; for a Troop, who has 1 Wound, `mob.wounds` and `mob.shock`.
        """
        wounds, shock = self.wounds, self.shock
        if weapon.shock is not None:
            shock += weapon.shock
        elif (excess := damage(weapon, icons) - resilience_against(weapon, self.resilience, self.armour)) > 0:
            wounds += excess
        elif excess == 0:
            shock += 1
        if wounds >= self.most_wounds or shock > self.max_shock:
            return None
        return Health(wounds, shock, *self[2:])


def resilience_against(weapon: Weapon, resilience: int, armour: int) -> int:
    """`attack.weapons`: a piercing weapon ignores armour."""
    return resilience - min(weapon.pierce, armour)


def hits(kind: Kind, models: int, margin: int, weapons: Sequence[Weapon] = ()) -> int:
    """`attack.hits`: those of a test that beat its DN by `margin`, which is negative for a miss.

    `weapons` are the attack's, in the order that they hit. Each that hits at all adds its area.
    """
    if margin < 0:
        return 0
    if kind == "lone":
        return 1
    if kind == "mob":
        scored = mobs.hits(models, margin)
        return min(scored + _area(weapons, scored), models)
    scored = 1 + margin // 2 if kind == "squad" else 1 + margin
    return scored + _area(weapons, scored)


def _area(weapons: Sequence[Weapon], hits: int) -> int:
    return sum([weapon.area for weapon in weapons[:hits]])


def hits_by_weapon(weapons: Sequence[Weapon], hits: int) -> Iterator[tuple[Weapon, int]]:
    """Each weapon makes one hit and its area's, and the last all that are left."""
    for number, weapon in enumerate(weapons, 1):
        made = hits if number == len(weapons) else min(hits, 1 + weapon.area)
        if made:
            yield weapon, made
        hits -= made


def hit_by_hit(weapons: Sequence[Weapon], hits: int) -> list[Weapon]:
    return [weapon for weapon, made in hits_by_weapon(weapons, hits) for _ in range(made)]


def damage_dice(weapon: Weapon, kind: Kind, margin: int) -> int:
    if weapon.shock is not None:
        return 0
    return weapon.damage_dice + (margin // 2 if kind == "lone" else 0)


def damage(weapon: Weapon, icons: int) -> int:
    return (weapon.damage or 0) + icons


def costs_resolve(weapon: Weapon, icons: int, resilience: int, armour: int = 0) -> bool:
    """Blocks ignore Shock."""
    return weapon.shock is None and damage(weapon, icons) > resilience_against(weapon, resilience, armour)
