"""Everything in the kit that only draws. It needs no window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from pygame import Rect, Surface

from game.ui.kit import shapes, theme
from game.ui.kit.layout import Layout
from game.ui.kit.text import PlacedRun, Run, measure, render, set_line, wrap
from game.ui.kit.theme import Finish, Style

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Words = str | Sequence[Run]
_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.45


def _runs(words: Words) -> tuple[Run, ...]:
    return (Run(words),) if isinstance(words, str) else tuple(words)


class Painter(Layout):
    """Draws on `surface`. Rects and points are in real pixels; every bare size is in design units."""

    def __init__(self, surface: Surface, scale: float = 1.0) -> None:
        super().__init__(scale)
        self.surface = surface
        self.texts: list[str] = []  # What has been written, in full, for tests.
        self._visible = surface.get_rect()

    @property
    def rect(self) -> Rect:
        """The whole surface, as a fresh rect to cut up."""
        return self.surface.get_rect()

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Within the block, nothing outside the rect is drawn or can be clicked."""
        clip, visible = self.surface.get_clip(), self._visible
        self.surface.set_clip(clip.clip(rect))
        self._visible = visible.clip(rect)
        try:
            yield
        finally:
            self.surface.set_clip(clip)
            self._visible = visible

    def text(
        self,
        words: Words,
        at: Rect | Point,
        style: Style = theme.BODY,
        colour: str | None = None,
        align: Align = "left",
    ) -> Rect:
        """One line, and the rect that it took. In a rect it is centred in height and cut short with an ellipsis.

        At a point, y is the middle of the capitals and x is the line's left, centre or right.
        """
        if isinstance(at, Rect):
            room, x, y = at.width, at.left + at.width * _SHIFT[align], at.centery
        else:
            room, x, y = 1 << 16, at[0], round(at[1])
        line = set_line(words if isinstance(words, str) else tuple(words), style, colour, self.scale, room)
        left = round(x - line.width * _SHIFT[align])
        for offset, setting in line.parts:
            picture = render(*setting)
            self.surface.blit(picture, (left + offset, y - picture.height // 2))
        self.texts.append(line.in_full)
        height = self.line_height(style)
        return Rect(left, y - height // 2, line.width, height)

    def cuts_short(self, words: Words, rect: Rect, style: Style = theme.BODY) -> bool:
        """Whether `text` leaves any of the words out in this rect."""
        return set_line(_runs(words), style, None, self.scale, rect.width).is_cut_short

    def text_width(self, text: str, style: Style = theme.BODY) -> int:
        """In real pixels."""
        return measure(text, style.face, style.size * self.scale)

    def line_height(self, style: Style = theme.BODY) -> int:
        """In real pixels."""
        return round(style.size * _LEADING * self.scale)

    def paragraph(self, words: Words, rect: Rect, style: Style = theme.BODY, colour: str | None = None) -> Rect:
        """Wrapped text from the rect's top left, and the rect that it took, which may be taller."""
        for run, place in self._flow(words, rect, style):
            setting = run.style or style
            picture = render(run.text, setting.face, setting.size * self.scale, run.colour or colour or setting.colour)
            self.surface.blit(picture, (place.left, place.centery - picture.height // 2))
        self.texts.append("".join(run.text for run in _runs(words)))
        return Rect(rect.topleft, (rect.width, self.paragraph_height(words, rect.width, style)))

    def paragraph_height(self, words: Words, width: int, style: Style = theme.BODY) -> int:
        """In real pixels, as is the width."""
        pieces = self._wrap(words, width, style)
        return (pieces[-1].line + 1) * self.line_height(style) if pieces else 0

    def _wrap(self, words: Words, width: int, style: Style) -> tuple[PlacedRun, ...]:
        return wrap(_runs(words), style, self.scale, width)

    def _flow(self, words: Words, rect: Rect, style: Style) -> Iterator[tuple[Run, Rect]]:
        height = self.line_height(style)
        for run, line, left in self._wrap(words, rect.width, style):
            place = Rect(
                rect.left + left, rect.top + line * height, self.text_width(run.text, run.style or style), height
            )
            if place.colliderect(self._visible):
                yield run, place

    def heading(self, title: str, rect: Rect, note: str = "") -> None:
        """A ruled heading, with an optional note at the right."""
        start = self.text(title, rect, theme.HEADING).right + self.px(10)
        rest = Rect(start, rect.top, max(0, rect.right - start), rect.height)
        end = self.text(note, rest, theme.SMALL, align="right").left - self.px(10) if note else rect.right
        if end - start > self.px(8):
            self.rule((start, rect.centery), (end, rect.centery))
            self.diamond((start + self.px(1), rect.centery), 7, "#8a7444")

    def rule(self, start: Point, end: Point, colour: str = theme.LINE) -> None:
        """A hairline, across or down."""
        thickness = max(1, self.px(1))
        line = Rect(start, (max(thickness, end[0] - start[0]), max(thickness, end[1] - start[1])))
        self.surface.fill(colour, line.clip(self._visible))

    def box(self, rect: Rect, finish: Finish = theme.CARD) -> None:
        if (finish.fill or finish.edge) and rect.width > 0 and rect.height > 0 and rect.colliderect(self._visible):
            self.surface.blit(shapes.box(rect.width, rect.height, finish, self.scale), rect)

    def glow(self, rect: Rect, colour: str = "#000000c0", reach: float = 16) -> None:
        """A soft shadow, or a halo, to go under a box."""
        self.stamp(shapes.glow(max(1, rect.width), max(1, rect.height), self.px(reach), colour), rect.center)

    def stamp(self, picture: Surface, centre: Point) -> Rect:
        """Blit a picture by its centre."""
        place = picture.get_rect(center=(round(centre[0]), round(centre[1])))
        self.surface.blit(picture, place)
        return place

    def icon(self, name: str, centre: Point, colour: str = theme.INK, size: float = 20) -> None:
        """One of `icons.ICONS`."""
        self.stamp(shapes.icon(name, self.px(size), colour), centre)

    def star(self, centre: Point, size: float = 14, colour: str = theme.GOLD) -> None:
        """The mark of an Icon, a success on the dice."""
        self.stamp(shapes.star(self.px(size), colour, 0.5), centre)

    def diamond(self, centre: Point, size: float = 10, colour: str = theme.GOLD) -> None:
        self.stamp(shapes.star(self.px(size), colour, 0.71), centre)

    def badge(self, side: str, centre: Point, number: int | str = "", size: float = 26, dim: bool = False) -> None:
        """The badge of "blue" or "red"."""
        self.stamp(shapes.badge(side, self.px(size), dim), centre)
        if label := str(number):
            style = Style(size * (0.54 if len(label) == 1 else 0.47 if len(label) == 2 else 0.35), "bold")
            self.text(label, centre, style, "#c9c4b8" if dim else theme.WHITE, "centre")

    def die(
        self, value: int, centre: Point, look: shapes.DieLook = "plain", size: float = 36, angle: float = 0
    ) -> None:
        """A die showing 1 to 6, turned clockwise by `angle` degrees."""
        self.stamp(shapes.die(value, self.px(size), look, round(angle / 3) * 3 % 360), centre)

    def strength(self, rect: Rect, left: int, full: int, colour: str) -> None:
        """A bar of `full` segments, of which `left` are lit."""
        if full > 0 and rect.width > 0 and rect.height > 0:
            self.surface.blit(shapes.strength(*rect.size, max(0, left), full, colour, max(1, self.px(2))), rect)

    def meter(self, rect: Rect, fraction: float, colour: str = theme.SIDE_FILL["blue"]) -> None:
        """A smooth bar, filled from 0 to 1."""
        self.box(rect, theme.WELL._replace(radius=99))
        filled = self.inset(rect, 1)
        filled.width = round(filled.width * min(1, max(0, fraction)))
        self.box(filled, Finish(colour, radius=99))
        self.box(filled, Finish("#ffffff70", None, "#ffffff00", 99))

    def pill(
        self, text: str, at: Point, fill: str = theme.GOLD, colour: str = theme.ON_GOLD, align: Align = "centre"
    ) -> Rect:
        """A word on a lozenge, such as ACTIVE."""
        return self._tag(text, at, Finish(fill, radius=99), colour, align, 20)

    def key_cap(self, key: str, at: Point, align: Align = "left", look: theme.ButtonLook = theme.PLAIN) -> Rect:
        return self._tag(key, at, look.cap, look.cap_ink, align, 12)

    def _tag(self, text: str, at: Point, finish: Finish, colour: str, align: Align, padding: float) -> Rect:
        width, height = self._tag_width(text, padding), self.px(20)
        rect = Rect(round(at[0] - width * _SHIFT[align]), round(at[1]) - height // 2, width, height)
        self.box(rect, finish)
        self.text(text, rect, theme.KEY, colour, "centre")
        return rect

    def _tag_width(self, text: str, padding: float = 12) -> int:
        return max(self.px(20), self.text_width(text, theme.KEY) + self.px(padding))
