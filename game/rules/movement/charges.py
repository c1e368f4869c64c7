"""Whether a unit may charge. The game lays the move out: see `band_charge` and `block_charge`."""

from collections import deque
from operator import is_

from msgspec.structs import replace

from game.geometry.shapes import within
from game.rules import tape
from game.rules.battle import Battle, Turn
from game.rules.movement import allowance, band_moves
from game.rules.movement.band_charge import close_in
from game.rules.movement.block_charge import drive_home
from game.rules.movement.block_moves import Manoeuvre
from game.rules.movement.placing import Work, finish
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit
from game.rules.wording import exact_inches, inches

_recent: deque[tuple[tuple[object, ...], band_moves.Walk | Manoeuvre | Refusal]] = deque(maxlen=16)


def check_charge(battle: Battle, unit: Unit, target: Unit) -> band_moves.Walk | Manoeuvre:
    return finish(plan_charge(battle, unit, target))


def plan_charge(battle: Battle, unit: Unit, target: Unit) -> Work[band_moves.Walk | Manoeuvre]:
    """`check_charge` with pauses. The search is slow, and a hover, a check and the order all ask for the same one."""
    _check_declaration(battle, unit, target)
    question = battle.scenario, battle.units, unit, target
    answer = next((answer for asked, answer in _recent if all(map(is_, asked, question))), None)
    if answer is None:
        try:
            answer = yield from _laid_out(battle, unit, target)
        except Refusal as refusal:
            answer = Refusal(refusal.rule, refusal.message)
        _recent.appendleft((question, answer))
    if isinstance(answer, Refusal):
        raise Refusal(answer.rule, answer.message)
    return answer


def may_declare(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether the charge passes all that can be checked without laying it out."""
    try:
        _check_declaration(battle, unit, target)
    except Refusal:
        return False
    return True


def may_charge_next_turn(battle: Battle, unit: Unit) -> bool:
    """Whatever the target."""
    try:
        allowance.gait(*at_next_turn(battle, unit), "charge")
    except Refusal:
        return False
    return not (isinstance(unit, Band) and unit.fleeing)


def at_next_turn(battle: Battle, unit: Unit) -> tuple[Battle, Unit]:
    """As its next turn would begin, if nobody moved before then.

    A unit may give up its aim, and a leader who acted early is free again once the round is over.
    """
    ready = replace(unit, aiming_at=None) if unit.aiming_at else unit
    if isinstance(ready, Band) and ready.acted_early and not battle.has_turn_left(unit):
        ready = replace(ready, acted_early=None)
    battle = battle if ready is unit else battle.with_unit(ready)
    return replace(battle, queue=(Turn(unit.id, 0),), has_moved=False), ready


def _check_declaration(battle: Battle, unit: Unit, target: Unit) -> None:
    allowance.gait(battle, unit, "charge")
    if tape.in_reach(battle, unit.footprint, target.footprint):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is already engaged with {target.name}.")
    away, reach = tape.distance(unit.footprint, target.footprint), allowance.charge_reach(battle, unit)
    if not within(away, reach):
        message = f"{target.name} is {inches(away, limit=reach)} away; a charge reaches {exact_inches(reach)}."
        raise Refusal(Rule.MOVE_CHARGE, message)
    if not tape.sees(battle, unit.bases, target.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")


def _laid_out(battle: Battle, unit: Unit, target: Unit) -> Work[band_moves.Walk | Manoeuvre]:
    return drive_home(battle, unit, target) if isinstance(unit, Block) else close_in(battle, unit, target)
