"""Plays one battle to its end between two computer players."""

from collections.abc import Callable

from game.ai.players import Decision, Player, decide
from game.rules.battle import Battle, begin
from game.rules.orders import EndRound, RollInitiative
from game.rules.record import Record
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario
from game.rules.table import Side


def play_battle(
    scenario: Scenario,
    red: str | Player,
    blue: str | Player,
    seed: int,
    ask: Callable[[str | Player, Battle], Decision] = decide,
) -> Record:
    """Each side is a level or a player of your own. A player's illegal order raises `Refusal`."""
    players: dict[Side, str | Player] = {"red": red, "blue": blue}
    # A saved battle can only be carried on by a level that the game has.
    names = {side: player if isinstance(player, str) else "regular" for side, player in players.items()}
    record = Record(begin(scenario, seed), names)
    while (battle := record.battle).phase != "over":
        if side := battle.side_to_act:
            _carry_out(record, ask(players[side], battle))
        else:
            record.play(RollInitiative() if battle.phase == "initiative" else EndRound())
    return record


def _carry_out(record: Record, decision: Decision) -> None:
    before = record.battle
    if not decision.orders:
        raise Refusal(Rule.INPUT, "The decision holds no order.")
    for number, order in enumerate(decision.orders):
        if order.dice:
            raise Refusal(Rule.INPUT, "A player may not bring its own dice.")
        if record.battle.side_to_act != before.side_to_act:
            raise Refusal(Rule.ROUND_TURN, "The decision goes on after its side's turn has ended.")
        record.play(order, "" if number else decision.reason)
