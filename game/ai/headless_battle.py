"""Plays a battle to its end between computer players, with no window."""

from collections.abc import Callable, Mapping

from game.ai.players import Decision, Player, decide
from game.ai.playing import carry_out
from game.rules.battle import Battle, begin
from game.rules.record import Record
from game.rules.routine import routine_order
from game.rules.scenario import Scenario
from game.rules.table import Side

Ask = Callable[[str | Player, Battle], Decision]


def play_battle(scenario: Scenario, red: str | Player, blue: str | Player, seed: int, ask: Ask = decide) -> Record:
    return play_on(begin(scenario, seed), {"red": red, "blue": blue}, ask)


def play_on(battle: Battle, players: Mapping[Side, str | Player], ask: Ask = decide) -> Record:
    """Each side is a level or a player of your own. A player's illegal order raises `Refusal`."""
    # A saved battle can only be carried on by a level that the game has.
    record = Record(
        battle, {side: player if isinstance(player, str) else "regular" for side, player in players.items()}
    )
    while (battle := record.battle).phase != "over":
        if side := battle.side_to_act:
            carry_out(record, ask(players[side], battle))
        else:
            record.play(routine_order(battle))
    return record
