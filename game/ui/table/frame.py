"""The table's wooden frame, which carries the rulers. Zoomed in, it stays at the edge of the view."""

import math
from collections.abc import Hashable

from pygame import Color, Rect, Surface

from game.ui.kit import Painter, theme
from game.ui.table.camera import Camera

FRAME = 18
_WOOD = theme.Finish("#74492a", "#2b1a0e", "#4c2f1a", 0)
_BRASS = theme.Finish("#e2bd62", "#4a370e", "#9c7428", 1)
_FIGURES = theme.Style(10.5, "bold", "#f0dfb8")
_MARKS = Color(_FIGURES.colour)


class Frame:
    """Keeps its picture while the camera rests, since the rulers' many small marks are slow to draw."""

    def __init__(self) -> None:
        self._drawn_for: Hashable = None
        self._sides: list[tuple[Surface, Rect]] = []

    def draw(self, painter: Painter, camera: Camera) -> None:
        inner, width, surface = camera.table_rect.clip(camera.rect), painter.px(FRAME), painter.surface
        outlook, outer = (camera.origin, camera.ppi, *inner, painter.scale), inner.inflate(2 * width, 2 * width)
        if outlook == self._drawn_for and self._sides:
            surface.fblits(self._sides)
            return
        _draw_frame(painter, camera, inner, width)
        self._sides = []
        if outlook == self._drawn_for and surface.get_clip().contains(outer):
            across, down = Rect(outer.topleft, (outer.width, width)), Rect(outer.topleft, (width, outer.height))
            sides = across, down, across.move_to(top=inner.bottom), down.move_to(left=inner.right)
            self._sides = [(surface.subsurface(side).copy(), side) for side in sides]
        self._drawn_for = outlook


def _draw_frame(painter: Painter, camera: Camera, inner: Rect, width: int) -> None:
    for top in (inner.top - width, inner.bottom):
        painter.box(Rect(inner.left, top, inner.width, width), _WOOD)
    for left in (inner.left - width, inner.right):
        painter.surface.fill("#2b1a0e", (left, inner.top, width, inner.height))
        painter.surface.fill("#633e23", (left + 1, inner.top, width - 2, inner.height))
        for top in (inner.top - width, inner.bottom):
            painter.box(plate := Rect(left, top, width, width), _BRASS)
            painter.diamond(plate.center, 8, "#5d4413")
    every = next((step for step in (1, 3, 6, 12) if step * camera.ppi >= painter.px(56)), 24)
    tick, seen = painter.px(4), camera.in_view
    for inch in _inches(seen.left, seen.right, camera.size[0], 1 if camera.ppi > 6 else 6):
        x = round(camera.to_screen((inch, 0))[0])
        for mark_top, middle in (
            (inner.top - tick, inner.top - width * 0.6),
            (inner.bottom, inner.bottom + width * 0.6),
        ):
            painter.surface.fill(_MARKS, (x, mark_top, 1, tick))
            if inch % every == 0 and inner.left + tick * 2 < x < inner.right - tick * 2:
                painter.text(str(inch), (x, middle), _FIGURES, align="centre")
    for inch in _inches(seen.top, seen.bottom, camera.size[1], 1 if camera.ppi > 6 else 6):
        y = round(camera.to_screen((0, inch))[1])
        for mark_left, middle in ((inner.left - tick, inner.left - width / 2), (inner.right, inner.right + width / 2)):
            if inch % every == 0 and inner.top + tick * 2 < y < inner.bottom - tick * 2:
                painter.text(str(inch), (middle, y), _FIGURES, align="centre")
            else:
                painter.surface.fill(_MARKS, (mark_left, y, tick, 1))


def _inches(first: float, last: float, length: float, step: int) -> range:
    return range(max(1, math.ceil(first / step)) * step, math.ceil(min(last, length)), step)
