"""A lesson as a picture to share: an animated GIF, or a PNG strip of its steps. No display is needed."""

from collections.abc import Iterator
from io import BytesIO

import pygame
from PIL import Image
from pygame import Surface

from game.art.studio import Studio
from game.content.rulebook.lessons import Lesson
from game.ui.kit import Painter, theme
from game.ui.rulebook.captions import FOOTNOTE, caption_height, draw_caption
from game.ui.rulebook.lesson_player import LessonPlayer

_SIZE = (760, 560)
_SCALE = 0.85
_FRAME_MS = 80


def strip_of(lesson: Lesson, studio: Studio) -> bytes:
    """A PNG of how each step ends, one below another."""
    stills = list(_stills(LessonPlayer(studio, lesson)))
    strip = Image.new("RGB", (_SIZE[0], _SIZE[1] * len(stills)))
    for number, still in enumerate(stills):
        strip.paste(still, (0, _SIZE[1] * number))
    strip.save(file := BytesIO(), "PNG")
    return file.getvalue()


def film_of(lesson: Lesson, studio: Studio) -> bytes:
    """A GIF that loops."""
    player = LessonPlayer(studio, lesson)
    # One palette and no dithering, so that only what moves is stored again.
    palette = Image.open(BytesIO(strip_of(lesson, studio))).quantize(255, Image.Quantize.FASTOCTREE)
    frames, durations = [], []
    for picture, milliseconds in _frames(player):
        frames.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(milliseconds)
    frames[0].save(file := BytesIO(), "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _stills(player: LessonPlayer) -> Iterator[Image.Image]:
    for number in range(len(player.moments)):
        player.go_to(number)
        player.settle()
        yield _picture(player)


def _frames(player: LessonPlayer) -> Iterator[tuple[Image.Image, int]]:
    for number in range(len(player.moments)):
        player.go_to(number)
        while not player.settled:
            yield _picture(player), _FRAME_MS
            player.update(_FRAME_MS / 1000)
        yield _picture(player), round(player.reading_time * 1000)


def _picture(player: LessonPlayer) -> Image.Image:
    surface = Surface(_SIZE)
    surface.fill(theme.SURROUND)
    painter = Painter(surface, _SCALE)
    room = painter.inset(painter.rect, 8)
    foot = painter.cut_bottom(room, 16, 4)
    painter.text("Rank & Rabble", foot, theme.HEADING._replace(size=13))
    painter.text(f"rabble learn {player.lesson.id}", foot, theme.SMALL, align="right")
    strip = painter.cut_bottom(room, caption_height(painter, room.width, player), 8)
    player.draw(painter, room)
    for runs, place in draw_caption(painter, strip, player, links=False):
        painter.paragraph(runs, place, FOOTNOTE)
    return Image.frombytes("RGB", _SIZE, pygame.image.tobytes(surface, "RGB"))
