"""Whether a unit has leave to move at all, and how far it may then go."""

from typing import Literal

from game.rules.battle import Battle
from game.rules.events import Gait
from game.rules.kinds import squads
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import are_stragglers
from game.rules.tape import engaged_with
from game.rules.units import Band, Block, Unit

SLOWING_COST = 2.0
LEAST_MOVE = 1.0


def allowance(profile: Profile, doubled: bool, slowed: bool = False) -> float:
    whole = profile.move * (2 if doubled else 1)
    return max(whole - SLOWING_COST, min(whole, LEAST_MOVE)) if slowed else whole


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
    return wanted
