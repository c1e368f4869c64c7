"""`move.withdraw`: a unit gives up the battle, to fight another day."""

from msgspec.structs import replace

from game.rules import losses, tape
from game.rules.battle import Battle
from game.rules.events import Withdrew
from game.rules.kinds import squads
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Band, Unit


def is_open_to(battle: Battle, side: Side) -> bool:
    return battle.scenario.options.withdrawal in (side, "both")


def check(battle: Battle, unit: Unit) -> None:
    check_switch(is_open_to(battle, unit.side), Rule.MOVE_WITHDRAW)
    squads.forbid_early(battle, "withdraw the squad")
    if battle.has_moved:
        raise Refusal(Rule.MOVE_WITHDRAW, f"{unit.name} has moved, and withdrawing takes a whole turn.")
    if enemies := tape.engaged_with(battle, unit):
        raise Refusal(Rule.MOVE_WITHDRAW, f"{unit.name} is engaged with {enemies[0].name}, and must fall back first.")
    if isinstance(unit, Band) and unit.pinned:
        raise Refusal(Rule.ATTACK_PIN, f"{unit.name} is pinned, and cannot withdraw this turn.")


def would_break(battle: Battle, unit: Unit) -> bool:
    """Whether its army could not spare it."""
    return losses.worth(battle, unit) > losses.points_to_spare(battle, unit.side)


def withdraw(now: Resolution, unit: Unit) -> None:
    now.take_off(unit.id)
    now.battle = replace(now.battle, withdrawn=(*now.battle.withdrawn, replace(unit, aiming_at=None)))
    now.tell(Withdrew(unit.id, rule=Rule.MOVE_WITHDRAW))
