"""`aim.bonus` and `aim.still`: spending an action to pick a target."""

from msgspec.structs import replace

from game.rules.battle import Battle
from game.rules.combat.attacks import shot
from game.rules.events import Aimed
from game.rules.kinds import squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Unit


def check_aim(battle: Battle, unit: Unit, target: Unit) -> None:
    squads.forbid_early(battle, "aim")
    if battle.has_moved:
        raise Refusal(Rule.AIM_STILL, f"{unit.name} has moved this turn, and cannot aim.")
    if are_stragglers(battle, unit):
        raise Refusal(Rule.MOB_STRAGGLERS, "Stragglers cannot aim.")
    shot(battle, unit, target)


def aim(now: Resolution, unit: Unit, target: Unit) -> None:
    now.put(replace(unit, aiming_at=target.id, braced=False))
    now.tell(Aimed(unit.id, target.id, rule=Rule.AIM_BONUS))
    now.ends_turn = True


def check_stop(battle: Battle, unit: Unit) -> None:
    if unit.aiming_at is None:
        raise Refusal(Rule.AIM_BONUS, f"{unit.name} is not aiming.")
    squads.forbid_early(battle, "end the squad's aim")
