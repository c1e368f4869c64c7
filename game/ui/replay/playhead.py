"""The place in a recorded battle, and the ways to move it."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from game.rules.battle import Battle
from game.rules.record import Record
from game.ui import event_text
from game.ui.table.animator import Animator
from game.ui.table.fallen import remains_after
from game.ui.table.rolls import last_roll


class Playhead:
    """`at` is the number of orders shown or being shown. No order is played again: the record has what came of it."""

    def __init__(self, record: Record, animator: Animator) -> None:
        self.record, self.animator = record, animator
        self.at, self.end, self.playing = 0, len(record.entries), False
        told = [self._lines(count) for count in range(self.end)]
        self._log = [line for lines in told for line in lines]
        self._lines_by = [0, *accumulate(map(len, told))]
        # A step goes to the next order that has something to show: not to one that only ends a turn.
        self._stops = sorted({0, self.end, *(count for count, lines in enumerate(told, 1) if lines)})
        # After how many orders each round is about to begin.
        self.rounds = {record.after(count).round: count for count in reversed(range(self.end + 1))}
        self.rounds = dict(sorted(self.rounds.items()))

    @property
    def battle(self) -> Battle:
        return self.record.after(self.at)

    def go_to(self, orders: int) -> None:
        self.at, self.playing = max(0, min(self.end, orders)), False
        self.animator.jump(self.battle, self._log[: self._lines_by[self.at]])
        self.animator.view.facings.clear()
        self.animator.view.remains = remains_after(self.record, self.at)
        self.animator.roll = last_roll(self.record.entries[: self.at])

    def toggle(self) -> None:
        if self.playing:
            self.playing = False
            self.animator.skip()
        else:
            if self.at == self.end:
                self.go_to(0)
            self.playing = True

    def step(self) -> None:
        self.playing = False
        self.animator.skip()
        self._advance()

    def step_back(self) -> None:
        self.go_to(self._stops[max(0, bisect_left(self._stops, self.at) - 1)])

    def next_round(self) -> None:
        self.go_to(next((start for start in self.rounds.values() if start > self.at), self.end))

    def previous_round(self) -> None:
        self.go_to(max((start for start in self.rounds.values() if start < self.at), default=0))

    def watch(self, orders: int) -> None:
        """Shows the order of that number, and stops. Hits that were allocated are shown from the attack on."""
        self.go_to(orders - 1 - bool(self.record.after(orders - 1).pending))
        while self.at < orders:
            self._advance()

    def update(self, dt: float) -> None:
        self.animator.update(dt)
        if self.playing and not self.animator.busy:
            self.playing = self.at < self.end
            self._advance()

    def _advance(self) -> None:
        stop = self._stops[min(len(self._stops) - 1, bisect_right(self._stops, self.at))]
        for entry in self.record.entries[self.at : stop]:
            self.animator.add(self.battle, entry.events, entry.after, self._reason(self.at))
            self.at += 1

    def _reason(self, count: int) -> str:
        entry = self.record.entries[count]
        routine = self.record.after(count).pending or not event_text.lines(entry.after, entry.events)
        return "" if routine else entry.reason

    def _lines(self, count: int) -> list[event_text.Line]:
        entry, side = self.record.entries[count], self.record.after(count).side_to_act
        lines = event_text.lines(entry.after, entry.events)
        if side and (reason := self._reason(count)):
            lines.insert(0, event_text.reason_line(side, reason))
        return lines
