"""Each unit's own colour and initials, which it wears on the table, in its army's list and in the initiative track."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pygame import Rect

from game.rules.battle import Battle, Listing
from game.rules.table import Side
from game.ui.kit import Painter, theme

# Cool for blue and warm for red. None is gold, which marks whose turn it is.
COLOURS: dict[Side, tuple[str, ...]] = {
    "blue": ("#58b8ff", "#f0f6ff", "#2fe3cf", "#b79bff", "#5f86ff", "#b4f7cf", "#a9bdd3", "#19a9b8"),
    "red": ("#ff8a30", "#ff9fd2", "#ff4545", "#ffd9b0", "#e860e0", "#c98d52", "#ff6f8e", "#d9b2a8"),
}
# Blue's labels are rounded and red's are square, so that the sides differ without colour.
CORNER: dict[Side, float] = {"blue": 8, "red": 1}
INITIALS_WIDTH = 26
_DARK = "#14110e"
_WORD = re.compile(r"[^\W_][\w'\u2019]*")


class Identity(NamedTuple):
    name: str
    side: Side
    colour: str
    initials: str


def identities(battle: Battle) -> dict[str, Identity]:
    """By unit id. The roster only grows, so a unit keeps its identity for the whole battle."""
    return _identities(tuple(battle.roster.items()))


@lru_cache(maxsize=8)
def _identities(roster: tuple[tuple[str, Listing], ...]) -> dict[str, Identity]:
    found: dict[str, Identity] = {}
    taken: set[str] = set()
    numbers = {side: count() for side in COLOURS}
    for id, listing in roster:
        initials = next(each for each in _possible_initials(listing.name) if each.upper() not in taken)
        taken.add(initials.upper())
        colours = COLOURS[listing.side]
        found[id] = Identity(listing.name, listing.side, colours[next(numbers[listing.side]) % len(colours)], initials)
    return found


def _possible_initials(name: str) -> Iterator[str]:
    """The likeliest first: HF for Hedge Fowlers, Ra for Rangers, M12 for Mob 12."""
    words = _WORD.findall(name) or ["?"]
    if len(words) > 1 and words[0].lower() == "the":
        del words[0]
    first = words[0][0].upper()
    if len(words) > 1:
        yield first + (words[-1][-2:] if words[-1].isdigit() else words[-1][0].upper())
    yield from (first + letter.lower() for letter in "".join(words)[1:] if letter.isalpha())
    yield first
    yield from (f"{first}{number}" for number in count(2))


def draw_initials(painter: Painter, rect: Rect, identity: Identity, dim: bool = False) -> None:
    colour = identity.colour
    finish = theme.Finish(_DARK, colour + "90") if dim else theme.Finish(colour, _DARK)
    painter.box(rect, finish._replace(radius=CORNER[identity.side] + 1))
    style = theme.Style(12.5, "bold", colour if dim else _DARK)
    if painter.text_width(identity.initials, style) > rect.width - painter.px(4):
        style = style._replace(size=10.5)
    painter.text(identity.initials, rect.center, style, align="centre")
