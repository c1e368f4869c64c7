"""What Icons and damage do to each kind of target. The roll and the exact odds both use these."""

from typing import NamedTuple

from game.rules.profiles import Profile, Weapon
from game.rules.units import Kind


class Health(NamedTuple):
    """What a living model has suffered, and what it can stand."""

    wounds: int
    shock: int
    most_wounds: int
    max_shock: int
    resilience: int

    @classmethod
    def of(cls, profile: Profile, wounds: int, shock: int) -> "Health":
        return cls(wounds, shock, profile.wounds, profile.max_shock, profile.resilience)

    def after_hit(self, weapon: Weapon, icons: int) -> "Health | None":
        """None if the hit, whose damage dice scored these Icons, removes the model."""
        wounds, shock = self.wounds, self.shock
        if weapon.shock is not None:
            shock += weapon.shock
        elif (excess := damage(weapon, icons) - self.resilience) > 0:
            wounds += excess
        elif excess == 0:
            shock += 1
        if wounds >= self.most_wounds or shock > self.max_shock:
            return None
        return Health(wounds, shock, *self[2:])


def hits(kind: Kind, models: int, margin: int) -> int:
    """The hits scored by a test that beat its DN by `margin`, which is negative for a miss."""
    if margin < 0:
        return 0
    if kind == "lone":
        return 1
    if kind == "squad":
        return 1 + margin // 2
    return min(1 + margin, models) if kind == "mob" else 1 + margin


def damage_dice(weapon: Weapon, kind: Kind, margin: int) -> int:
    if weapon.shock is not None:
        return 0
    return weapon.damage_dice + (margin // 2 if kind == "lone" else 0)


def damage(weapon: Weapon, icons: int) -> int:
    return (weapon.damage or 0) + icons


def costs_resolve(weapon: Weapon, icons: int, resilience: int) -> bool:
    """Blocks ignore Shock."""
    return weapon.shock is None and damage(weapon, icons) > resilience
