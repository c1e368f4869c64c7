"""Lengths and counts, as messages write them."""

from collections.abc import Sequence
from itertools import count

from game.geometry.shapes import SLACK


def inches(distance: float, *, limit: float | None = None) -> str:
    """With one decimal, or as many more as it takes to tell it from the limit that it is judged against."""
    places = 1
    if limit is not None and abs(distance - limit) > SLACK:
        places = next(places for places in count(1) if abs(round(distance, places) - limit) > 10**-places * 0.99)
    return f'{round(distance, places) + 0.0:g}"'


def exact_inches(length: float) -> str:
    """A stat or a limit, which is never rounded."""
    return f'{round(length, 3) + 0.0:g}"'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
