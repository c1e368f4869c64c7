"""`mob.stragglers`: Troops too few to count."""

from game.rules.battle import Battle
from game.rules.units import Band, Unit

MOST_STRAGGLERS = 3


def are_stragglers(battle: Battle, unit: Unit) -> bool:
    if not isinstance(unit, Band) or len(unit.models) > MOST_STRAGGLERS:
        return False
    return battle.scenario.options.stragglers and battle.profile(unit).role == "troop"
