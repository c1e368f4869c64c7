"""The typefaces: Noto Sans for text and Cinzel for titles. Sizes are whole pixels, and text is one printable line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
import pygame.freetype
from pygame import Rect, Surface

from game.ui.kit.theme import Face

_FILES = {
    "regular": ("fontpkg_noto_sans", "NotoSans[wdth,wght].ttf"),
    "italic": ("fontpkg_noto_sans", "NotoSans-Italic[wdth,wght].ttf"),
    "display": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_BOLD_INSTANCE = 7 << 16  # FreeType's index for the seventh named weight of a variable font.
_EM = 1000  # The size at which bold letters are measured.
_MISSING_LETTER = 600  # The width, at that size, of the box that stands for a letter that the font lacks.
_BEYOND_CINZEL = re.compile("[^\x20-\u017f\u2013-\u2026]")


def face_for(text: str, face: Face) -> Face:
    """Cinzel has only Latin letters."""
    return "bold" if face == "display" and _BEYOND_CINZEL.search(text) else face


def width_of(text: str, face: Face, size: int) -> float:
    if face == "bold":
        return sum(advance for _, advance in _bold_letters(text)) * size / _EM
    return _font(face, size).size(text)[0]


def draw(text: str, face: Face, size: int, colour: str, onto: Surface, origins: Sequence[tuple[int, int]]) -> None:
    """Draw the text once at each origin, which is the left end of its baseline."""
    if face != "bold":
        font = _font(face, size)
        letters = font.render(text, True, colour)
        onto.fblits([(letters, (x, y - font.get_ascent())) for x, y in origins])
        return
    left = 0.0
    for letter, advance in _bold_letters(text):
        picture, offset = _bold_picture(letter, size, colour)
        for x, y in origins:
            place = (x + round(left) + offset.x, y - offset.y)
            onto.blit(picture, place, special_flags=pygame.BLEND_RGBA_MAX)  # Quicker than blending.
        left += advance * size / _EM


@lru_cache(maxsize=512)
def _bold_picture(letter: str, size: int, colour: str) -> tuple[Surface, Rect]:
    """The rect's x and y are how far right of the origin, and above it, the picture starts."""
    picture, offset = _bold().render(letter, colour, size=size)
    return picture.convert(Surface((1, 1), pygame.SRCALPHA)), offset  # The format that it is copied onto.


def _bold_letters(text: str) -> Iterator[tuple[str, float]]:
    """Each letter, and how far to the right the next one starts."""
    text = unicodedata.normalize("NFC", text)
    return ((letter, _bold_advance(text[index : index + 2])) for index, letter in enumerate(text))


@lru_cache(maxsize=8192)
def _bold_advance(pair: str) -> float:
    """Only `pygame.freetype` can choose a weight, and only `pygame.font` kerns, so bold is kerned as regular is."""

    def regular(text: str) -> int:
        return _font("regular", _EM).size(f"|{text}|")[0]  # The bars keep overhangs out of the sum.

    (metrics,) = _bold().get_metrics(pair[0], size=_EM)
    kerning = regular(pair) + regular("") - regular(pair[0]) - regular(pair[1:])
    return metrics[4] + kerning if metrics else _MISSING_LETTER


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)
    return pygame.font.Font(_path(face), size)


@cache
def _bold() -> pygame.freetype.Font:
    pygame.freetype.init()
    pygame.register_quit(_bold.cache_clear)
    return pygame.freetype.Font(_path("regular"), font_index=_BOLD_INSTANCE, ucs4=True)


@cache
def _path(face: Face) -> Path:
    """Found without importing the package, which takes time."""
    package, name = _FILES[face]
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is not installed"
    return Path(spec.origin).parent / "files" / name
