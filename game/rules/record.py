"""The story of one battle: who plays it, and every order so far with what came of it."""

from msgspec import Struct

from game.rules import engine
from game.rules.battle import Battle
from game.rules.events import Event
from game.rules.orders import Order
from game.rules.table import Side

HUMAN = "human"


class Entry(Struct, frozen=True):
    order: Order
    events: tuple[Event, ...]
    after: Battle
    # A computer player's word on why.
    reason: str = ""


class Record:
    """Undo keeps the old battle. `players` has `HUMAN` or a computer level for each side."""

    def __init__(self, start: Battle, players: dict[Side, str], entries: tuple[Entry, ...] = ()) -> None:
        self.start, self.players = start, players
        self.entries = list(entries)
        self._undone: list[Entry] = []

    @property
    def battle(self) -> Battle:
        return self.after(len(self.entries))

    def after(self, orders: int) -> Battle:
        """The battle as it stood after so many orders."""
        return self.entries[orders - 1].after if orders else self.start

    def play(self, order: Order, reason: str = "") -> Entry:
        """Raises `Refusal`, and then nothing has changed."""
        after, events = engine.play(self.battle, order)
        self.entries.append(Entry(order, events, after, reason))
        self._undone.clear()
        return self.entries[-1]

    @property
    def undo_point(self) -> int | None:
        """How many orders would be left by taking back a human's last. None if a die has been rolled since."""
        for count in reversed(range(len(self.entries))):
            before, entry = self.after(count), self.entries[count]
            if entry.after.dice != before.dice or entry.order.dice:
                return None
            if before.side_to_act and self.players[before.side_to_act] == HUMAN:
                return count
        return None

    def undo(self) -> None:
        """Takes back a human's last order, and whatever followed from it."""
        if (count := self.undo_point) is not None:
            self._undone += reversed(self.entries[count:])
            del self.entries[count:]

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        """Puts back what one `undo` took."""
        while self._undone:
            self.entries.append(self._undone.pop())
            side = self.battle.side_to_act
            if side and self.players[side] == HUMAN:
                break
