"""The one way in which the game asks a player what to do. Light to import."""

import hashlib
from typing import TYPE_CHECKING

from game.ai.decision import Decision, Player

if TYPE_CHECKING:
    from game.rules.battle import Battle

__all__ = ["LEVELS", "Decision", "Player", "decide", "players_seed"]

LEVELS = ("recruit", "regular", "veteran", "warlord", "random")


def players_seed(battle: "Battle") -> int:
    """The seed for this battle's players, from which there is no way back to its dice."""
    return _digest("players", battle.dice.seed)


def decide(level: str | Player, battle: "Battle", seed: int | None = None) -> Decision:
    """What a player does now. The same position and seed, by default `players_seed`, give the same decision."""
    # The levels are slow to load, and `--help` and the menus need only their names.
    from game.ai.levels import PLAYERS

    player = PLAYERS[level] if isinstance(level, str) else level
    moment = battle.round, len(battle.played), len(battle.units), len(battle.reserves), battle.has_moved, battle.phase
    return player.decide(battle.with_dice(_digest(players_seed(battle) if seed is None else seed, moment)))


def _digest(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=7).digest())
