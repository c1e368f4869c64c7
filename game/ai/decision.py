"""What a player is, and what it answers. Light to import."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from game.rules.battle import Battle
    from game.rules.orders import Order


class Decision(NamedTuple):
    """Orders to play one after another, of which only the last may roll dice, and one line on why."""

    orders: "tuple[Order, ...]"
    reason: str


class Player(Protocol):
    """A computer level, or a user's bot."""

    def decide(self, battle: "Battle") -> Decision:
        """Called whenever `battle.side_to_act` is the player's side: to deploy, to take a turn, to allocate hits.

        The battle's dice are a decoy. A player who wants chance seeds it with `battle.dice.seed`.
        """
