"""Units as the computer sizes them up at a glance: a place, a bulk, some dice, and what they do on average."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.ai.routes import cover_at
from game.geometry.shapes import Point
from game.rules import victory
from game.rules.battle import Battle
from game.rules.combat import damage
from game.rules.combat.attacks import GUARD_DICE
from game.rules.combat.odds import icon_chances
from game.rules.kinds import hordes, mobs
from game.rules.kinds.stragglers import are_stragglers
from game.rules.profiles import Profile, Weapon
from game.rules.scenario import Scenario
from game.rules.units import Band, Block, Kind, Unit


class Build(NamedTuple):
    """What a target is made of. `size` counts models, a block's Resolve, or a lone model's Wounds."""

    kind: Kind
    size: int
    defence: int
    resilience: int
    max_shock: int


class Pools(NamedTuple):
    short: int
    long: int
    melee: int
    charge: int


class UnitEstimate:
    """A unit, summed up. `radius` is how far from its centre its edge lies, taking one way with another."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.unit, self.at = unit, unit.centre
        self.profile = profile = battle.profile(unit)
        self.straggles = are_stragglers(battle, unit)
        self.fleeing = isinstance(unit, Band) and unit.fleeing
        if isinstance(unit, Block):
            size, self.strength = unit.resolve, unit.companies * victory.COMPANY_STRENGTH
            self.radius = (2 * unit.depth + unit.width) / 6
            self.worth = profile.points * unit.companies * size / hordes.full_resolve(profile, unit.companies)
            self.pools = _block_pools(unit, profile)
        else:
            size = len(unit.models) if unit.kind != "lone" else profile.wounds - unit.head.wounds
            self.strength = 0 if self.straggles or self.fleeing else len(unit.models)
            self.radius = max([math.dist(self.at, model.at) for model in unit.models]) * 0.75 + profile.base / 2
            self.worth = float(sum([battle.profile(model).points for model in unit.models]))
            self.pools = _band_pools(battle, unit, profile)
        self.build = Build(unit.kind, size, profile.defence, profile.resilience, profile.max_shock)
        self.cover = cover_at(battle, self.at)
        self.price = self.worth / size
        # Ranges are taken this far from `mark`.
        self.mark, self.girth = self.at, self.radius
        if isinstance(unit, Band) and unit.kind == "squad":
            self.mark, self.girth = unit.head.at, unit.head.radius
        self.objective, self.objective_distance = _nearest(battle.scenario.objectives, self.at)
        self.claim = victory.claim(battle, unit) if self.objective_distance < 2 * self.radius + 4 else None

    def shot_at(self, target: "UnitEstimate", distance: float, cover: int = 0) -> float:
        """The points that a shot takes on average. An aim counts as negative cover."""
        weapon = self.profile.shooting
        if weapon is None or distance > weapon.range:
            return 0.0
        dice = self.pools.short if 2 * distance <= weapon.range else self.pools.long
        return expected_loss(dice, cover, False, weapon, target.build) * target.price

    def blow_at(self, target: "UnitEstimate", charging: bool = False) -> float:
        dice = self.pools.charge if charging else self.pools.melee
        return expected_loss(dice, 0, True, self.profile.melee, target.build) * target.price


class _Muster:
    """Remembers the last battle's pieces, since few units change from one decision to the next."""

    def __init__(self) -> None:
        self._scenario: Scenario | None = None
        self._pieces: dict[str, UnitEstimate] = {}

    def __call__(self, battle: Battle) -> dict[str, UnitEstimate]:
        known = self._pieces if battle.scenario is self._scenario else {}
        self._scenario = battle.scenario
        self._pieces = {
            id: piece if (piece := known.get(id)) and piece.unit is unit else UnitEstimate(battle, unit)
            for id, unit in battle.units.items()
        }
        return self._pieces


muster = _Muster()


@lru_cache(maxsize=1 << 16)
def expected_loss(dice: int, cover: int, close: bool, weapon: Weapon, target: Build) -> float:
    """About how much of the target's size an attack takes, on average."""
    if not dice:
        return 0.0
    guards = icon_chances(GUARD_DICE if close and target.kind in ("lone", "squad") else 0)
    dn = target.defence + cover
    losses = [_loss(weapon, target, scored - dn) for scored in range(2 * dice + 1)]
    chances = icon_chances(dice)
    return sum(
        guard_chance * sum([chance * loss for chance, loss in zip(chances[guarded:], losses, strict=False)])
        for guarded, guard_chance in enumerate(guards)
    )


def _loss(weapon: Weapon, target: Build, margin: int) -> float:
    hits = damage.hits(target.kind, target.size, margin)
    return hits and min(hits * loss_per_hit(weapon, target, margin * (target.kind == "lone")), target.size)


@lru_cache(maxsize=1 << 14)
def loss_per_hit(weapon: Weapon, target: Build, margin: int) -> float:
    """How much of the target's size one hit takes, on average."""
    is_block = target.kind in ("regiment", "horde")
    # Shock counts as that share of a casualty, and a little less, since a shaken model fights on.
    shaken = 0.0 if is_block else 0.7 / (target.max_shock + 1)
    if weapon.shock is not None:
        return 1.0 if weapon.shock > target.max_shock and not is_block else weapon.shock * shaken
    most, taken = target.size if target.kind == "lone" else 1, 0.0
    for scored, chance in enumerate(icon_chances(damage.damage_dice(weapon, target.kind, margin))):
        excess = damage.damage(weapon, scored) - target.resilience
        taken += chance * (min(excess, most) if excess > 0 else shaken if excess == 0 else 0.0)
    return taken


def _nearest(objectives: tuple[Point, ...], at: Point) -> tuple[int, float]:
    distances = [math.dist(at, objective) for objective in objectives] or [math.inf]
    return distances.index(least := min(distances)), least


def _factors(profile: Profile) -> tuple[int, int, int]:
    guns = profile.shooting
    return (guns.short, guns.long, profile.melee.dice) if guns else (0, 0, profile.melee.dice)


def _block_pools(block: Block, profile: Profile) -> Pools:
    bonus = block.kind == "horde"
    short, long, melee = ((each + bonus) * block.files if each else 0 for each in _factors(profile))
    return Pools(short, long, melee, melee + (1 + bonus) * block.files)


def _band_pools(battle: Battle, band: Band, profile: Profile) -> Pools:
    if band.kind == "mob":
        bonus = mobs.bonus_dice(battle, band).amount
        short, long, melee = (each and each + bonus for each in _factors(profile))
    else:
        goons, heads = len(band.models) - 1, _factors(battle.profile(band.head))
        short, long, melee = (each * goons + head for each, head in zip(_factors(profile), heads, strict=True))
    return Pools(short, long, melee, melee + 1)
