"""The parts that a pool of dice or a Defence is added up from."""

from collections.abc import Iterable

from msgspec import Struct

from game.rules.rule_ids import Rule


class Modifier(Struct, frozen=True):
    """Some dice, Icons or Defence, and where they come from."""

    amount: int
    rule: Rule
    reason: str


def total(modifiers: Iterable[Modifier]) -> int:
    amount = 0
    for modifier in modifiers:
        amount += modifier.amount
    return amount
