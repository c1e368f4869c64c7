"""Plays a saved battle's orders again under today's rules, to see whether they come to the same."""

from typing import NamedTuple

import msgspec

from game.content.saves import changes
from game.rules import engine
from game.rules.record import Record
from game.rules.refusal import Refusal


class Disagreement(NamedTuple):
    """`number` counts the orders from 1."""

    number: int
    order: str
    cause: str

    def __str__(self) -> str:
        return f"order {self.number} ({self.order}) {self.cause}"


def first_disagreement(record: Record) -> Disagreement | None:
    for count, entry in enumerate(record.entries):
        before = record.after(count)
        try:
            after, events = engine.play(before, entry.order)
        except Refusal as refusal:
            cause = f"is refused: {refusal}"
        else:
            if events != entry.events:
                pairs = zip((*entry.events, None), (*events, None), strict=False)
                saved, played = next(pair for pair in pairs if pair[0] != pair[1])
                cause = f"turns out otherwise.\n  saved:  {_shown(saved)}\n  played: {_shown(played)}"
            elif after != entry.after:
                cause = f"leaves another state.\n  saved:  {_shown(changes.between(after, entry.after))}"
                cause += f"\n  played: {_shown(changes.between(entry.after, after))}"
            else:
                continue
        actor = f"{before.active.name}, " if before.active else ""
        return Disagreement(count + 1, f"round {before.round}, {actor}{_shown(entry.order, 120)}", cause)
    return None


def _shown(value: object, most: int = 1_000) -> str:
    text = "nothing more" if value is None else msgspec.json.encode(value).decode()
    return text if len(text) <= most else text[: most - 3] + "..."
