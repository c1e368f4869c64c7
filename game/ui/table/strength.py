"""How much of a unit is left, in the terms that its bar and its card use."""

from game.rules.battle import Battle
from game.rules.kinds.hordes import full_resolve
from game.rules.units import Band, Block, Unit


def strength_of(battle: Battle, unit: Unit) -> tuple[int, int]:
    """What it has left, and had: Resolve, a hero's Wounds, or models."""
    if isinstance(unit, Block):
        return unit.resolve, full_resolve(battle.profile(unit), unit.companies)
    if unit.kind == "lone" and (wounds := battle.profile(unit).wounds) > 1:
        return wounds - unit.head.wounds, wounds
    return _models(battle, unit)


def bar_of(battle: Battle, unit: Unit) -> tuple[int, int]:
    """The same, except that a squad's last model is still one of so many: its Wounds would fill the bar again."""
    if isinstance(unit, Band) and (models := _models(battle, unit))[1] > 1:
        return models
    return strength_of(battle, unit)


def _models(battle: Battle, unit: Band) -> tuple[int, int]:
    if battle.profile(unit).role == "troop":
        return len(unit.models), len(unit.models) + unit.losses
    mustered = next((each for each in battle.scenario.units + battle.scenario.reserves if each.id == unit.id), unit)
    return len(unit.models), max(len(unit.models), len(mustered.bases))
