"""Whether a unit may charge. The game lays the move out: see `closing` for bands and `driving` for blocks."""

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
from game.rules.wording import inches

_recent: deque[tuple[tuple[object, ...], band_moves.Walk | Manoeuvre | Refusal]] = deque(maxlen=16)


def check_charge(battle: Battle, unit: Unit, target: Unit) -> band_moves.Walk | Manoeuvre:
    allowance.gait(battle, unit, "charge")
    away = tape.distance(unit.footprint, target.footprint)
    if within(away, tape.ENGAGEMENT):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is already engaged with {target.name}.")
    movers = [unit] if isinstance(unit, Block) else unit.models
    reach = max(allowance.allowance(battle.profile(mover), doubled=True) for mover in movers) + tape.ENGAGEMENT
    if not within(away, reach):
        raise Refusal(Rule.MOVE_CHARGE, f"{target.name} is {inches(away)} away; a charge reaches {inches(reach)}.")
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
