"""Plays a saved battle's orders again under today's rules, to see whether they come to the same."""

from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.content.saves import changes
from game.content.saves.version_1 import OPTIONAL_FIELDS
from game.geometry.shapes import SLACK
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
            if differing := [pair for pair in zip_longest(entry.events, events) if not _agree(*pair)]:
                saved, played = differing[0]
                cause = f"turns out otherwise.\n  saved:  {_shown(saved)}\n  played: {_shown(played)}"
            elif not _agree(entry.after, after):
                cause = f"leaves another state.\n  saved:  {_shown(changes.between(after, entry.after))}"
                cause += f"\n  played: {_shown(changes.between(entry.after, after))}"
            else:
                continue
        actor = f"{before.active.name}, " if before.active else ""
        return Disagreement(count + 1, f"round {before.round}, {actor}{_shown(entry.order, 120)}", cause)
    return None


def _agree(saved: object, played: object) -> bool:
    """Lengths and angles agree within the tape's tolerance, since systems round sines and roots differently."""
    if saved is played or saved == played:
        return True
    match saved, played:
        case (float(), int() | float()) | (int(), float()):
            return abs(saved - played) <= SLACK  # type: ignore[operator, no-any-return]
        case tuple() as mine, tuple() as theirs:
            return len(mine) == len(theirs) and all(map(_agree, mine, theirs))
        case dict() as mine_by_key, dict() as theirs_by_key:
            same_keys = mine_by_key.keys() == theirs_by_key.keys()
            return same_keys and all(_agree(value, theirs_by_key[key]) for key, value in mine_by_key.items())
        case Struct() as struct, _ if type(struct) is type(played):
            return all(_field_agrees(struct, played, name) for name in struct.__struct_fields__)
    return False


def _field_agrees(saved: Struct, played: object, name: str) -> bool:
    mine, theirs = getattr(saved, name), getattr(played, name)
    if name == "facing" and isinstance(mine, float) and isinstance(theirs, float):
        return abs((mine - theirs + 180) % 360 - 180) <= SLACK
    later = _later_defaults(type(saved))
    # An order played by an earlier release recorded nothing for a field that came later.
    return (name in later and mine == later[name]) or _agree(mine, theirs)


@cache
def _later_defaults(kind: type[Struct]) -> dict[str, object]:
    """The defaults of the struct's fields that version 1 did not have."""
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
        if not field.required and field.encode_name not in OPTIONAL_FIELDS
    }


def _shown(value: object, most: int = 1_000) -> str:
    text = "nothing more" if value is None else msgspec.json.encode(value).decode()
    return text if len(text) <= most else text[: most - 3] + "..."
