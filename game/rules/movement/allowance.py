"""Whether a unit may move at all, and how far it may then go."""

from typing import Literal

from game.rules import abilities
from game.rules.battle import Battle
from game.rules.events import Gait
from game.rules.kinds import hordes, squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.missions import carrying
from game.rules.modifiers import total
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.tape import ENGAGEMENT, engaged_with
from game.rules.units import Band, Block, Model, Unit

SLOWING_COST = 2.0
LEAST_MOVE = 1.0
# `move.pace`: what a run adds to Move.
PACE = 3.0


def allowance(battle: Battle, unit: Unit, running: bool, slowed: bool = False, model: Model | None = None) -> float:
    """`move.distance`: the inches that the unit, or that model of it, has. A charge and a flight are runs."""
    move = battle.profile(model or unit).move
    if move and (bonuses := abilities.bonuses(battle, unit, "move")):
        move = max(0.0, move + total(bonuses))
    running = running and not carrying.is_carrier(battle, unit)
    whole = move + (min(move, PACE) if battle.scenario.options.pace else move) * running
    return max(whole - SLOWING_COST, min(whole, LEAST_MOVE)) if slowed else whole


def charge_reach(battle: Battle, unit: Unit) -> float:
    """No enemy farther off than this can be charged."""
    movers = {model.profile: model for model in unit.models}.values() if isinstance(unit, Band) else [None]
    return max(allowance(battle, unit, True, model=mover) for mover in movers) + ENGAGEMENT


def holding(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies that hold the unit in close combat. A block moves as if stragglers were absent."""
    enemies = engaged_with(battle, unit)
    return [enemy for enemy in enemies if not are_stragglers(battle, enemy)] if isinstance(unit, Block) else enemies


def check_free_to_move(battle: Battle, unit: Unit) -> None:
    if battle.has_moved:
        raise Refusal(Rule.ROUND_TURN, f"{unit.name} has already moved this turn.")
    if unit.aiming_at is not None:
        raise Refusal(Rule.AIM_STILL, f"{unit.name} is aiming, and must stop before it moves.")
    if isinstance(unit, Band) and unit.pinned:
        raise Refusal(Rule.ATTACK_PIN, f"{unit.name} is pinned, and cannot move this turn.")


def may_charge(battle: Battle, unit: Unit) -> bool:
    """Whether nothing about the unit itself, engagement aside, forbids it."""
    return not (are_stragglers(battle, unit) or unit.reeling or hordes.is_wavering(battle, unit))


def gait(battle: Battle, unit: Unit, wanted: Literal["move", "run", "charge"]) -> Gait:
    """What a move of this kind counts as: an engaged unit's is a fall back."""
    check_free_to_move(battle, unit)
    enemies = holding(battle, unit)
    if wanted == "move" and not enemies:
        return "move"
    squads.forbid_early(battle, "fall back" if wanted == "move" else wanted)
    if wanted == "move":
        return "fall_back"
    if enemies:
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is engaged with {enemies[0].name}, and cannot {wanted}.")
    if wanted == "charge" and are_stragglers(battle, unit):
        raise Refusal(Rule.MOB_STRAGGLERS, "Stragglers cannot charge.")
    if wanted == "charge" and unit.reeling:
        raise Refusal(Rule.ATTACK_DRIVE, f"{unit.name} is reeling, and cannot charge this turn.")
    if wanted == "charge" and hordes.is_wavering(battle, unit):
        raise Refusal(Rule.BLOCK_WAVER, f"{unit.name} is wavering, and will not charge.")
    return wanted
