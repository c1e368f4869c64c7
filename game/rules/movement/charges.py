"""Whether a unit may charge. The game lays the move out: see `band_charge` and `block_charge`."""

from collections import deque
from operator import is_

from game.geometry.shapes import within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.movement import allowance, band_moves
from game.rules.movement.band_charge import close_in
from game.rules.movement.block_charge import drive_home
from game.rules.movement.block_moves import Manoeuvre
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Block, Unit
from game.rules.wording import exact_inches, inches

_recent: deque[tuple[tuple[object, ...], band_moves.Walk | Manoeuvre | Refusal]] = deque(maxlen=16)


def check_charge(battle: Battle, unit: Unit, target: Unit) -> band_moves.Walk | Manoeuvre:
    allowance.gait(battle, unit, "charge")
    if tape.in_reach(battle, unit.footprint, target.footprint):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is already engaged with {target.name}.")
    away, reach = tape.distance(unit.footprint, target.footprint), allowance.charge_reach(battle, unit)
    if not within(away, reach):
        message = f"{target.name} is {inches(away, limit=reach)} away; a charge reaches {exact_inches(reach)}."
        raise Refusal(Rule.MOVE_CHARGE, message)
    if not tape.sees(battle, unit.bases, target.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")
    return _laid_out(battle, unit, target)


def _laid_out(battle: Battle, unit: Unit, target: Unit) -> band_moves.Walk | Manoeuvre:
    """The search is dear, and a hover, a check and the order itself all ask for the same one."""
    question = battle.scenario, battle.units, unit, target
    answer = next((answer for asked, answer in _recent if all(map(is_, asked, question))), None)
    if answer is None:
        try:
            answer = drive_home(battle, unit, target) if isinstance(unit, Block) else close_in(battle, unit, target)
        except Refusal as refusal:
            answer = Refusal(refusal.rule, refusal.message)
        _recent.appendleft((question, answer))
    if isinstance(answer, Refusal):
        raise Refusal(answer.rule, answer.message)
    return answer
