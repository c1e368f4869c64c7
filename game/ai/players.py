"""What a player is, and the one way in which the game asks one. Light to import."""

import hashlib
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from game.rules.battle import Battle
    from game.rules.orders import Order

LEVELS = ("recruit", "regular", "veteran", "warlord", "random")


class Decision(NamedTuple):
    """Orders to play one after another, of which only the last may roll dice, and one line on why."""

    orders: "tuple[Order, ...]"
    reason: str


class Player(Protocol):
    def decide(self, battle: "Battle") -> Decision:
        """Called whenever `battle.side_to_act` is the player's side: to deploy, to take a turn, to allocate hits.

        The battle's dice are a decoy. A player who wants chance seeds it with `battle.dice.seed`.
        """


def players_seed(battle: "Battle") -> int:
    """The seed for this battle's players, from which there is no way back to its dice."""
    return _digest("players", battle.dice.seed)


def decide(level: str | Player, battle: "Battle", seed: int | None = None) -> Decision:
    """What a player does now. The same position and seed, by default `players_seed`, give the same decision."""
    from game.ai.levels import PLAYERS

    player = PLAYERS[level] if isinstance(level, str) else level
    moment = battle.round, len(battle.played), len(battle.units), len(battle.reserves), battle.has_moved, battle.phase
    return player.decide(battle.with_dice(_digest(players_seed(battle) if seed is None else seed, moment)))


def _digest(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=7).digest())
