"""The lengths that the rules judge a distance against, so that a reading is never rounded on to one."""

from collections.abc import Iterable

from game.rules import abilities
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY
from game.rules.combat import dice_pool
from game.rules.kinds.heroes import JOINING_REACH
from game.rules.missions import objectives
from game.rules.movement import allowance
from game.rules.tape import ENGAGEMENT
from game.rules.units import Unit
from game.rules.wording import inches


def of_guns(battle: Battle, unit: Unit) -> set[float]:
    """Where short range ends, and where long does."""
    return {limit for gun in dice_pool.guns(battle, unit) for limit in (dice_pool.short_range(gun), gun.range)}


def of_unit(battle: Battle, unit: Unit) -> set[float]:
    moves = {allowance.allowance(battle, unit, running) for running in (False, True)}
    auras = {ability.aura for _, ability in abilities.held_by(battle, unit) if ability.aura}
    return of_guns(battle, unit) | moves | auras | {allowance.charge_reach(battle, unit), ENGAGEMENT}


def of_battle(battle: Battle) -> set[float]:
    """For a tape that might be measuring anything."""
    scenario = battle.scenario
    reaches = {objectives.reach_of(scenario, number) for number in range(len(scenario.objectives))}
    fixed = {ENGAGEMENT, COHERENCY, JOINING_REACH, abilities.NEAR_FRIEND}
    return reaches.union(fixed, *(of_unit(battle, unit) for unit in battle.units.values()))


def reading(length: float, limits: Iterable[float]) -> str:
    """The length in words, told apart from whichever of the limits is nearest."""
    return inches(length, limit=min(limits, key=lambda limit: abs(limit - length), default=None))
