"""What a unit could do from a place, and what could be done to it there."""

import math
from contextlib import suppress
from typing import NamedTuple

from game.rules import engine
from game.rules.battle import Battle
from game.rules.combat.attacks import shot
from game.rules.engine import Forecast
from game.rules.movement import allowance
from game.rules.movement.charges import could_charge_next_turn
from game.rules.movement.placing import Work
from game.rules.orders import Charge, Fight, Shoot
from game.rules.refusal import Refusal
from game.rules.table import opponent
from game.rules.units import Band, Unit
from game.ui.odds_text import expectation
from game.ui.overlays.tags import Tag


class MovePreview(NamedTuple):
    shots: dict[str, Forecast]
    shooters: list[str]
    chargers: list[str]


def enemies_nearest_first(battle: Battle, unit: Unit) -> list[Unit]:
    return sorted(battle.army(opponent(unit.side)), key=lambda enemy: math.dist(enemy.centre, unit.centre))


def foresee(battle: Battle, order: Shoot | Fight | Charge) -> Forecast | Refusal:
    try:
        return engine.forecast(battle, order)
    except Refusal as refusal:
        return refusal


def preview_move(battle: Battle, unit: Unit, may_shoot: bool) -> Work[MovePreview]:
    """`battle` has the active unit where it would stand."""
    found = MovePreview({}, [], [])
    for enemy in enemies_nearest_first(battle, unit):
        apart = math.dist(unit.centre, enemy.centre) - _extent(unit) - _extent(enemy)
        if may_shoot and apart <= _range(battle, unit):
            if isinstance(forecast := foresee(battle, Shoot(enemy.id)), Forecast):
                found.shots[enemy.id] = forecast
            yield
        if apart <= _range(battle, enemy) and not (isinstance(enemy, Band) and enemy.fleeing):
            with suppress(Refusal):
                shot(battle, enemy, unit)
                found.shooters.append(enemy.id)
            yield
        if apart <= allowance.charge_reach(battle, enemy):
            if (yield from could_charge_next_turn(battle, enemy, unit)):
                found.chargers.append(enemy.id)
            yield
    return found


def tags_of(battle: Battle, preview: MovePreview, threats: bool) -> dict[str, list[Tag]]:
    """The expected losses on each target and, with `threats`, a warning on whoever could strike back."""
    tags = {id: [Tag(expectation("shoot", battle.units[id], each.odds))] for id, each in preview.shots.items()}
    for id in dict.fromkeys(preview.shooters + preview.chargers) if threats else ():
        deeds = ["shoot"] * (id in preview.shooters) + ["charge"] * (id in preview.chargers)
        tags.setdefault(id, []).append(Tag(f"May {' or '.join(deeds)} you", threat=True))
    return tags


def _extent(unit: Unit) -> float:
    left, top, right, bottom = unit.bounds
    return math.hypot(right - left, bottom - top)


def _range(battle: Battle, unit: Unit) -> float:
    guns = [battle.profile(unit).shooting, battle.profile(unit.head).shooting if isinstance(unit, Band) else None]
    return max((gun.range for gun in guns if gun), default=-math.inf)
