"""Exact odds, by summing over every way the dice can fall."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from game.rules.battle import Battle
from game.rules.combat import damage
from game.rules.combat.damage import Health
from game.rules.dice import icons
from game.rules.events import Attack
from game.rules.kinds import mobs
from game.rules.modifiers import total
from game.rules.profiles import Weapon
from game.rules.units import Band, Block, Kind

Chances = tuple[float, ...]
Weapons = tuple[Weapon, ...]


class Odds(Struct, frozen=True):
    """`losses[k]` is the chance that k models are removed, or k Resolve is lost."""

    losses: Chances
    hit: float
    # The expected Wounds that leave a model standing, as a hero's may.
    flesh_wounds: float = 0.0

    @property
    def expected(self) -> float:
        return sum([lost * chance for lost, chance in enumerate(self.losses)])

    def at_least(self, lost: int) -> float:
        return sum(self.losses[lost:])


@lru_cache(maxsize=1024)
def icon_chances(dice: int) -> Chances:
    """The chance of each number of Icons, from none up."""
    if dice <= 1:
        scores = [icons([face] * dice) for face in range(1, 7)]
        return tuple(scores.count(score) / 6 for score in range(2 * dice + 1))
    return tuple(np.convolve(icon_chances(dice // 2), icon_chances(dice - dice // 2)).tolist())


def pass_chance(dice: int, dn: int) -> float:
    return sum(icon_chances(dice)[max(dn, 0) :])


def odds_of(battle: Battle, attack: Attack) -> Odds:
    """Under the default allocation."""
    target = battle.units[attack.target]
    test = attack.dice, total(attack.defence) - total(attack.free_icons), attack.guard_dice
    if isinstance(target, Block):
        profile = battle.profile(target)
        return _against_block(*test, attack.weapons, profile.resilience, profile.armour, target.resolve)
    models = {model.id: model for model in target.models}
    line_up = (models[id] for id in attack.line_up)
    healths = tuple([Health.of(battle.profile(model), model.wounds, model.shock) for model in line_up])
    return _against_band(*test, attack.weapons, target.kind, healths)


def blended(shares: Sequence[tuple[float, Odds]]) -> Odds:
    """The odds of an attack that is one of these, each with its chance."""
    losses = np.zeros(max(len(odds.losses) for _, odds in shares))
    for share, odds in shares:
        losses[: len(odds.losses)] += share * np.array(odds.losses)
    hit, flesh_wounds = (sum(share * getattr(odds, name) for share, odds in shares) for name in ("hit", "flesh_wounds"))
    return Odds(tuple(losses.tolist()), hit, flesh_wounds)


def chance_of_test(mob: Band, odds: Odds) -> float:
    """That the mob is left owing a Resolve test."""
    return sum(chance for lost, chance in enumerate(odds.losses) if mobs.owes_test(mob, lost))


def chance_to_break(battle: Battle, mob: Band, odds: Odds) -> float:
    """That the attack destroys the mob, or leaves it owing a test that it then fails."""
    fails = 1 - pass_chance(mobs.resolve_dice(battle, mob), mobs.RESOLVE_DN)
    return chance_of_test(mob, odds) * fails + odds.at_least(len(mob.models))


def _margins(dice: int, dn: int, guard_dice: int) -> dict[int, float]:
    """The chance of beating the DN by each margin, from 0 up."""
    margins: dict[int, float] = defaultdict(float)
    for guarded, guard_chance in enumerate(icon_chances(guard_dice)):
        for scored, chance in enumerate(icon_chances(dice)):
            if chance and scored >= dn + guarded:
                margins[scored - dn - guarded] += chance * guard_chance
    return margins


def _hit_chances(kind: Kind, models: int, margins: dict[int, float], weapons: Weapons) -> list[float]:
    chances = [0.0] * (damage.hits(kind, models, max(margins, default=-1), weapons) + 1)
    for margin, chance in margins.items():
        chances[damage.hits(kind, models, margin, weapons)] += chance
    return chances


@lru_cache(maxsize=8192)
def _against_block(
    dice: int, dn: int, guard_dice: int, weapons: Weapons, resilience: int, armour: int, resolve: int
) -> Odds:
    margins = _margins(dice, dn, guard_dice)
    costly = {
        weapon: sum(
            chance
            for scored, chance in enumerate(icon_chances(damage.damage_dice(weapon, "regiment", 0)))
            if damage.costs_resolve(weapon, scored, resilience, armour)
        )
        for weapon in weapons
    }
    losses, so_far = np.zeros(resolve + 1), np.zeros(resolve + 1)
    so_far[0] = 1.0
    chances = _hit_chances("regiment", 0, margins, weapons)[1:]
    for weapon, chance in zip(damage.hit_by_hit(weapons, len(chances)), chances, strict=True):
        lost = so_far[:-1] * costly[weapon]
        so_far[:-1] -= lost
        so_far[1:] += lost
        losses += chance * so_far
    return _odds(losses.tolist(), margins)


@lru_cache(maxsize=8192)
def _against_band(dice: int, dn: int, guard_dice: int, weapons: Weapons, kind: Kind, line_up: Sequence[Health]) -> Odds:
    margins = _margins(dice, dn, guard_dice)
    losses = [0.0] * (len(line_up) + 1)
    flesh_wounds = 0.0
    if kind == "lone":
        for margin, chance in margins.items():
            for after, share in _hit_once(line_up[0], weapons[0], damage.damage_dice(weapons[0], kind, margin)):
                losses[after is None] += chance * share
                flesh_wounds += chance * share * (after.wounds - line_up[0].wounds) if after else 0.0
    elif kind == "mob":
        _through_mob(line_up, weapons, _hit_chances(kind, len(line_up), margins, weapons), losses)
    else:
        flesh_wounds = _through_squad(line_up, weapons, _hit_chances(kind, len(line_up), margins, weapons), losses)
    return _odds(losses, margins, flesh_wounds)


def _through_mob(
    line_up: Sequence[Health], weapons: Weapons, hit_chances: Sequence[float], losses: list[float]
) -> None:
    """One damage roll for each weapon stands for all whom it hits. Adds to `losses`."""
    first, by_earlier = 0, {0: 1.0}
    for weapon, hits in damage.hits_by_weapon(weapons, len(hit_chances) - 1):
        by_these: dict[int, float] = defaultdict(float)
        for scored, share in enumerate(icon_chances(damage.damage_dice(weapon, "mob", 0))):
            for removed, chance in by_earlier.items():
                for number in range(first, first + hits):
                    removed += line_up[number].after_hit(weapon, scored) is None
                    losses[removed] += hit_chances[number + 1] * share * chance
                by_these[removed] += share * chance
        first, by_earlier = first + hits, by_these


def _through_squad(
    line_up: Sequence[Health], weapons: Weapons, hit_chances: Sequence[float], losses: list[float]
) -> float:
    """Follows a squad through each hit, as (models removed, the health of the one in front). Adds to `losses`."""
    behind: list[Health | None] = [*(after for _, after in pairwise(line_up)), None]
    states: dict[tuple[int, Health | None], float] = {(0, line_up[0]): 1.0}
    flesh_wounds = 0.0
    for weapon, hit_chance in zip(damage.hit_by_hit(weapons, len(hit_chances) - 1), hit_chances[1:], strict=True):
        dice = damage.damage_dice(weapon, "squad", 0)
        before, states = states, defaultdict(float)
        for (removed, front), chance in before.items():
            if front is None:
                states[removed, None] += chance
                continue
            for after, share in _hit_once(front, weapon, dice):
                states[(removed, after) if after else (removed + 1, behind[removed])] += chance * share
        for (removed, front), chance in states.items():
            losses[removed] += hit_chance * chance
            flesh_wounds += hit_chance * chance * (front.wounds - line_up[removed].wounds) if front else 0.0
    return flesh_wounds


@lru_cache(maxsize=4096)
def _hit_once(health: Health, weapon: Weapon, dice: int) -> tuple[tuple[Health | None, float], ...]:
    outcomes: dict[Health | None, float] = defaultdict(float)
    for scored, chance in enumerate(icon_chances(dice)):
        outcomes[health.after_hit(weapon, scored)] += chance
    return tuple(outcomes.items())


def _odds(losses: list[float], margins: dict[int, float], flesh_wounds: float = 0.0) -> Odds:
    """`losses` so far counts only the rolls that hit."""
    losses[0] = max(0.0, 1.0 - sum(losses[1:]))
    while len(losses) > 1 and not losses[-1]:
        losses.pop()
    return Odds(tuple(losses), sum(margins.values()), flesh_wounds)
