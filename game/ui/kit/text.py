"""Measuring, shortening, wrapping and rendering text, in real pixels. Any string at all is safe here."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.ui.kit import fonts
from game.ui.kit.cache import keep_pictures
from game.ui.kit.theme import Face, Style

LONGEST_LINE = 600
LONGEST_PARAGRAPH = 20_000
_FINE = 4  # Text is rendered this much too large and shrunk, which spaces small letters evenly.
_CAP_HEIGHT = 0.714
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Run(NamedTuple):
    """A stretch of a line or paragraph in its own colour or style. With `link`, `Ui.prose` makes it clickable."""

    text: str
    colour: str | None = None
    style: Style | None = None
    link: str | None = None


class PlacedRun(NamedTuple):
    """The part of a run that fell on one line of a paragraph."""

    run: Run
    line: int
    left: int


class Lettering(NamedTuple):
    """What `render` needs."""

    text: str
    face: Face
    size: float
    colour: str


class Line(NamedTuple):
    parts: tuple[tuple[int, Lettering], ...]  # Each with its distance from the left.
    width: int
    in_full: str

    @property
    def is_cut_short(self) -> bool:
        return "".join(lettering.text for _, lettering in self.parts) != self.in_full


def printable(text: str) -> str:
    """One line of bounded length, with spaces for control characters."""
    return _UNPRINTABLE.sub(" ", text[:LONGEST_LINE])


def _fine(size: float) -> int:
    return max(4, round(size * _FINE))


@lru_cache(maxsize=8192)
def measure(text: str, face: Face, size: float) -> int:
    text = printable(text)
    return round(fonts.width_of(text, fonts.face_for(text, face), _fine(size)) / _FINE)


def fitting(text: str, face: Face, size: float, width: int) -> int:
    """How many of the first characters fit in the width."""
    lengths = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(lengths, width, key=lambda length: measure(text[:length], face, size))


def shorten(text: str, face: Face, size: float, width: int) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    if measure(text, face, size) <= width:
        return text
    room = width - measure("…", face, size)
    return text[: fitting(text, face, size, room)].rstrip() + "…" if room >= 0 else ""


@lru_cache(maxsize=2048)
def set_line(words: str | tuple[Run, ...], style: Style, colour: str | None, scale: float, room: int) -> Line:
    """Place runs side by side, for as far as there is room."""
    runs = (Run(words),) if isinstance(words, str) else words
    parts: list[tuple[int, Lettering]] = []
    width = 0
    for run in runs:
        setting = run.style or style
        size = setting.size * scale
        shown = shorten(run.text, setting.face, size, room - width)
        parts.append((width, Lettering(shown, setting.face, size, run.colour or colour or setting.colour)))
        width += measure(shown, setting.face, size)
        if shown != run.text:
            break
    return Line(tuple(parts), width, "".join(run.text for run in runs))


@keep_pictures(megabytes=24)
def render(text: str, face: Face, size: float, colour: str) -> pygame.Surface:
    """A line of text, with the middle of its capitals half way down the picture."""
    text = printable(text)
    face, half = fonts.face_for(text, face), round(size * 0.8) + 1
    if not (fine_width := fonts.width_of(text, face, _fine(size))):
        return pygame.Surface((0, 2 * half), pygame.SRCALPHA)
    # The lighter faces come out thin when shrunk, so they are drawn again, slightly shifted.
    spread = max(1, round(size * 0.13)) if face == "display" else int(face == "regular")
    width = (round(fine_width) + spread) // _FINE + 1
    fine = pygame.Surface((width * _FINE, 2 * half * _FINE), pygame.SRCALPHA)
    fine.fill((*pygame.Color(colour)[:3], 0))
    baseline = (half + round(size * _CAP_HEIGHT / 2)) * _FINE
    lifts = range(2 if face == "display" else 1)
    origins = [(across, baseline - lift) for across in range(spread + 1) for lift in lifts]
    fonts.draw(text, face, _fine(size), colour, fine, origins)
    return pygame.transform.smoothscale(fine, (width, 2 * half))


@lru_cache(maxsize=512)
def wrap(runs: tuple[Run, ...], style: Style, scale: float, width: int) -> tuple[PlacedRun, ...]:
    """Break runs into lines at spaces and newlines, and inside any word that is wider than a line."""
    pieces: list[PlacedRun] = []
    line = left = 0
    for run in runs:
        face, size = (run.style or style).face, (run.style or style).size * scale
        for index, rest in enumerate(run.text[:LONGEST_PARAGRAPH].split("\n")):
            if index:
                line, left = line + 1, 0
            while rest:
                count = _line_break(rest, face, size, width - left, must_take=left == 0)
                if count:
                    pieces.append(PlacedRun(run._replace(text=rest[:count]), line, left))
                if count == len(rest):
                    left += measure(rest, face, size)
                    break
                rest, line, left = rest[count:].lstrip(" "), line + 1, 0
    return tuple(pieces)


def _line_break(text: str, face: Face, size: float, room: int, must_take: bool) -> int:
    if len(text) <= LONGEST_LINE and measure(text, face, size) <= room:
        return len(text)
    count = fitting(text[: max(1, round(room * 5 / size))], face, size, room)  # No letter is under a fifth as wide.
    space = text.rfind(" ", 0, count + 1)
    return space if space > 0 else max(1, count) * must_take
