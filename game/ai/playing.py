"""Carries a player's decision out, and stands in for a computer player that fails."""

import logging
import traceback
from collections.abc import Callable
from typing import NamedTuple

from game.ai.players import Decision, decide
from game.rules.battle import Battle
from game.rules.orders import Order
from game.rules.record import Record
from game.rules.refusal import Refusal
from game.rules.routine import routine_order
from game.rules.rule_ids import Rule

# Asked in turn when a level fails. The last shares the least code with the others.
_STAND_INS = ("recruit", "random")
_log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """A legal decision, and the traceback of each level that failed to give one."""

    decision: Decision
    faults: tuple[str, ...] = ()

    def accept(self) -> Decision:
        """The decision, after logging the faults. They are logged here because an answer may cross processes."""
        for fault in self.faults:
            _log.error("%s", fault)
        return self.decision


def carry_out(record: Record, decision: Decision, prepare: Callable[[Order], Order] = lambda order: order) -> None:
    """Raises `Refusal` at the first order that a player may not give. Those before it stand."""
    side = record.battle.side_to_act
    if not decision.orders:
        raise Refusal(Rule.INPUT, "The decision holds no order.")
    for number, order in enumerate(decision.orders):
        if order.dice:
            raise Refusal(Rule.INPUT, "A player may not bring its own dice.")
        if record.battle.side_to_act != side:
            raise Refusal(Rule.ROUND_TURN, "The decision goes on after its side's turn has ended.")
        record.play(prepare(order), "" if number else decision.reason)


def carry_out_or_pass(record: Record, decision: Decision, prepare: Callable[[Order], Order]) -> None:
    """Always moves the battle on. A decision that was legal with decoy dice can still fail with the real ones."""
    before = record.battle
    try:
        carry_out(record, decision, prepare)
    except Exception:
        _log.exception("The computer's orders could not be carried out: %s", decision.orders)
        if record.battle is before:
            carry_out(record, _passing(before), prepare)


def legal_answer(level: str, battle: Battle, seed: int) -> Answer:
    """The level's decision, tried out on a copy of the battle. If it fails, a simpler level's; if all do, a pass."""
    faults = []
    for player in dict.fromkeys((level, *_STAND_INS)):
        try:
            decision = decide(player, battle, seed)
            carry_out(Record(battle.with_dice(0), {}), decision)
        except Exception:
            faults.append(f"The {player} player failed in round {battle.round}.\n{traceback.format_exc()}")
        else:
            return Answer(decision, tuple(faults))
    return Answer(_passing(battle), tuple(faults))


def _passing(battle: Battle) -> Decision:
    return Decision((routine_order(battle),), "The computer finds no legal plan, and passes.")
