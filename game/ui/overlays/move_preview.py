"""What a unit could do from a place, and what could be done to it there."""

import math
from contextlib import suppress
from typing import NamedTuple

from game.rules import engine
from game.rules.battle import Battle
from game.rules.combat.attacks import shot
from game.rules.combat.odds import Odds, odds_of
from game.rules.engine import Forecast
from game.rules.movement import allowance
from game.rules.movement.charges import at_next_turn, may_charge_next_turn, plan_charge
from game.rules.movement.placing import Work
from game.rules.orders import Charge, Fight, Shoot
from game.rules.refusal import Refusal
from game.rules.table import opponent
from game.rules.units import Band, Unit
from game.ui.odds_text import expectation, worth
from game.ui.overlays.tags import Tag


class MovePreview(NamedTuple):
    """By enemy: the unit's shot at it, and the odds of its shot or its charge at the unit."""

    shots: dict[str, Forecast]
    shooters: dict[str, Odds]
    chargers: dict[str, Odds]


def enemies_nearest_first(battle: Battle, unit: Unit) -> list[Unit]:
    return sorted(battle.army(opponent(unit.side)), key=lambda enemy: math.dist(enemy.centre, unit.centre))


def foresee(battle: Battle, order: Shoot | Fight | Charge) -> Forecast | Refusal:
    try:
        return engine.forecast(battle, order)
    except Refusal as refusal:
        return refusal


def preview_move(battle: Battle, unit: Unit, may_shoot: bool) -> Work[MovePreview]:
    """`battle` has the active unit where it would stand."""
    found = MovePreview({}, {}, {})
    for enemy in enemies_nearest_first(battle, unit):
        apart = math.dist(unit.centre, enemy.centre) - _extent(unit) - _extent(enemy)
        if may_shoot and apart <= _range(battle, unit):
            if isinstance(forecast := foresee(battle, Shoot(enemy.id)), Forecast):
                found.shots[enemy.id] = forecast
            yield
        if apart <= _range(battle, enemy) and not (isinstance(enemy, Band) and enemy.fleeing):
            with suppress(Refusal):
                found.shooters[enemy.id] = odds_of(battle, shot(battle, enemy, unit))
            yield
        if apart <= allowance.charge_reach(battle, enemy) and may_charge_next_turn(battle, enemy):
            theirs, charger = at_next_turn(battle, enemy)
            with suppress(Refusal):
                # Laid out over several frames here, it is remembered when the forecast asks for it.
                yield from plan_charge(theirs, charger, theirs.units[unit.id])
                yield
                found.chargers[enemy.id] = engine.forecast(theirs, Charge(unit.id)).odds
            yield
    return found


def tags_of(battle: Battle, preview: MovePreview, ghost: Unit | None) -> dict[str, list[Tag]]:
    """The expected losses on each target and, for a `ghost`, the worst that each enemy could do to it there."""
    tags = {
        id: [Tag(expectation(battle, "shoot", battle.units[id], each.odds))]
        for id, each in preview.shots.items()
        if each.odds.hit
    }
    if not ghost:
        return tags
    for id in preview.shooters | preview.chargers:
        deeds = [(verb, by[id]) for verb, by in (("charge", preview.chargers), ("shoot", preview.shooters)) if id in by]
        verb, odds = max(deeds, key=lambda deed: (deed[1].expected, deed[1].flesh_wounds))
        tags.setdefault(id, []).append(Tag(f"May {verb} you: {worth(battle, ghost, odds)}", threat=True))
    return tags


def _extent(unit: Unit) -> float:
    left, top, right, bottom = unit.bounds
    return math.hypot(right - left, bottom - top)


def _range(battle: Battle, unit: Unit) -> float:
    guns = [battle.profile(unit).shooting, battle.profile(unit.head).shooting if isinstance(unit, Band) else None]
    return max((gun.range for gun in guns if gun), default=-math.inf)
