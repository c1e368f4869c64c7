"""A suggested price for any profile: a log-linear formula over what the rules' odds say that it can do.

`python -m tests.benchmarks.prices fit` fits the weights to the results of games.
"""

import math
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from game.content.factions import profile_name
from game.rules.combat import damage
from game.rules.combat.odds import icon_chances
from game.rules.profiles import LARGE_ROLES, Ability, Melee, Profile, Role, Shooting, Weapon
from game.rules.units import Kind

# The log of the price is the sum of each measure times its weight.
WEIGHTS = {
    "constant": 3.159,
    "harm": 0.335,
    "share_at_range": 0.132,
    "toughness": 0.556,
    "pace": 0.128,
    "initiative": 0.021,
    "nerve": 0.097,
    "unhindered": 0.042,
    "abilities": 0.022,
    "troop": -0.419,
    "company": -0.258,
    "alone": 0.304,
}
MOST_POINTS = 100_000
# A price is far off when it is this many times the suggested one, or that share of it.
_FAR_OFF = 2.0
# The unit that each role usually makes, and its size.
_FIELDED: dict[Role, tuple[Kind, int]] = {"goon": ("squad", 6), "troop": ("mob", 10), "company": ("regiment", 3)}
# What it is tried against: kind, Defence, Resilience, armour, and the Wounds that one hit can take.
_TARGETS: tuple[tuple[Kind, int, int, int, int], ...] = (
    ("mob", 3, 4, 0, 1),
    ("squad", 3, 4, 0, 1),
    ("regiment", 4, 5, 1, 1),
    ("lone", 3, 7, 2, 5),
)
_ATTACKS = (Melee(dice=7, damage=4), Melee(dice=9, damage=5), Melee(dice=6, damage=8, damage_dice=3, pierce=2))
_USUAL_RANGE = 18
# The share of a model that a point of Shock takes.
_SHOCK = 0.25


def suggested_points(profile: Profile) -> int:
    """For one model or company."""
    exponent = sum(WEIGHTS[name] * value for name, value in measures(profile).items())
    return max(1, round(math.exp(min(exponent, math.log(MOST_POINTS)))))


def repriced(profiles: Mapping[str, Profile]) -> dict[str, Profile]:
    return {id: replace(profile, points=suggested_points(profile)) for id, profile in profiles.items()}


def is_mispriced(profile: Profile) -> bool:
    return not 1 / _FAR_OFF < profile.points / suggested_points(profile) < _FAR_OFF


def price_warnings(profiles: Mapping[str, Profile]) -> list[str]:
    off = [(profile_name(id, each), each) for id, each in profiles.items() if is_mispriced(each)]
    named = ", ".join(f"{name} ({each.points}, suggested {suggested_points(each)})" for name, each in off[:3])
    more = f" and {len(off) - 3} more" * (len(off) > 3)
    return [f"Points: far from what the stats are worth, so battles will be uneven. {named}{more}."] * bool(off)


def measures(profile: Profile) -> dict[str, float]:
    """One for each weight. Harm and toughness are for one model or company, in a unit of the usual size."""
    kind, size = _FIELDED.get(profile.role, ("lone", 1))
    blades, guns = (profile.melee, profile.second_melee), (profile.shooting, profile.second_shooting)
    melee = max(_dealt(kind, size, each.dice, each) for each in blades if each)
    shots = max((_shot(kind, size, each) for each in guns if each), default=0.0)
    harm = 0.02 + melee + shots
    lives = profile.resolve if kind == "regiment" else profile.wounds
    target = kind, profile.defence, profile.resilience, profile.armour, 1 if kind != "lone" else lives
    suffered = sum(_harm(attack.dice, attack, *target) for attack in _ATTACKS) / len(_ATTACKS)
    return {
        "constant": 1.0,
        "harm": math.log(harm),
        "share_at_range": shots / harm,
        "toughness": math.log(lives / (0.02 + suffered)),
        "pace": math.log((profile.move + 2) / 8),
        "initiative": max(-10, min(10, profile.initiative)) - 2,
        "nerve": 0.0
        if kind == "regiment"
        else math.log((1 + (profile.resolve if kind == "mob" else profile.discipline)) / 4),
        "unhindered": profile.is_nebulous + profile.moves_over_terrain,
        "abilities": math.asinh(sum(map(_worth, profile.abilities)) / 4) * 4,
        "troop": kind == "mob",
        "company": kind == "regiment",
        "alone": profile.role in ("hero", *LARGE_ROLES),
    }


def _shot(kind: Kind, size: int, gun: Shooting) -> float:
    harm = (_dealt(kind, size, gun.short, gun) + _dealt(kind, size, gun.long, gun)) / 2
    return harm * math.sqrt(min(gun.range, 48) / _USUAL_RANGE) * (1.2 if gun.indirect else 1)


def _dealt(kind: Kind, size: int, dice: int, weapon: Weapon) -> float:
    if not dice:
        return 0.0
    pool = dice + size // 2 if kind == "mob" else dice * size
    return sum(_harm(pool, weapon.plain, *target) for target in _TARGETS) / len(_TARGETS) / size


@lru_cache(maxsize=4096)
def _harm(dice: int, weapon: Weapon, kind: Kind, defence: int, resilience: int, armour: int, most: int) -> float:
    """The Wounds or Resolve that an attack can be expected to take, at `most` so many a hit."""
    margins = [(scored - defence, chance) for scored, chance in enumerate(icon_chances(dice)) if scored >= defence]
    hits = sum(chance * min(12, damage.hits(kind, 12, margin, (weapon,))) for margin, chance in margins)
    if weapon.shock is not None:
        return hits * min(1, weapon.shock * _SHOCK) * (kind != "regiment")
    needed = damage.resilience_against(weapon, resilience, armour)
    rolls = enumerate(icon_chances(weapon.damage_dice))
    return hits * sum(chance * min(most, max(0, damage.damage(weapon, icons) - needed)) for icons, chance in rolls)


def _worth(ability: Ability) -> float:
    """In dice that always count."""
    amount = ability.melee_dice + ability.shooting_dice + 2 * (ability.damage + ability.defence)
    amount += ability.ignores_cover
    often = (1 if ability.when == "always" else 0.5) * (1 if ability.against == "anyone" else 0.5)
    return (
        (amount + (ability.move + ability.nerve) / 2)
        * often
        * (0.4 if ability.once else 1)
        * (2 if ability.aura else 1)
    )
