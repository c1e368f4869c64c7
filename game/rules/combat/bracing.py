"""`attack.brace`: spending an action to stand ready for a charge."""

from msgspec.structs import replace

from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import Braced
from game.rules.kinds import squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.refusal import Refusal, check_switch
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Unit


def check_brace(battle: Battle, unit: Unit) -> None:
    check_switch(battle.scenario.options.brace, Rule.ATTACK_BRACE)
    squads.forbid_early(battle, "brace")
    if unit.aiming_at is not None:
        raise Refusal(Rule.AIM_EXPOSED, f"{unit.name} is aiming, and must stop before it braces.")
    if are_stragglers(battle, unit):
        raise Refusal(Rule.MOB_STRAGGLERS, "Stragglers cannot brace.")
    if tape.engaged_with(battle, unit):
        raise Refusal(Rule.ATTACK_BRACE, f"{unit.name} is engaged, and cannot brace.")


def brace(now: Resolution, unit: Unit) -> None:
    now.put(replace(unit, braced=True))
    now.tell(Braced(unit.id, rule=Rule.ATTACK_BRACE))
    now.ends_turn = True
