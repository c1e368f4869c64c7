"""Widgets that edit a value. Each is given the value and returns it, changed or not."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from game.ui.kit import theme
from game.ui.kit.buttons import Buttons
from game.ui.kit.editing import Caret
from game.ui.kit.text import fitting
from game.ui.kit.theme import Finish

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)


class Forms(Buttons):
    def __init__(self, surface: Surface, scale: float = 1.0) -> None:
        super().__init__(surface, scale)
        self._caret = Caret()
        self._caret_owner: Hashable = None
        self._offered_focus: set[Hashable] = set()

    def toggle(
        self, rect: Rect, label: str, value: bool, *, key: str = "", tip: str = "", disabled: str | None = None
    ) -> bool:
        """A switch, with its label to the right."""
        spot = self._spot("click", label, rect, key, tip, disabled)
        rest = rect.copy()
        track = self.centred(self.cut_left(rest, 40, 10), 40, 22)
        self.box(track, (theme.SELECTED.finish if value and not disabled else theme.WELL)._replace(radius=99))
        knob = self.inset(track, 3)
        knob.width = knob.height
        if value:
            knob.right = track.right - self.px(3)
        self.box(knob, Finish(theme.WHITE if value and not disabled else theme.FAINT, radius=99))
        if key:
            # Beside its label, or in a row of switches it would seem to belong to the next.
            right = min(rest.right, rest.left + self.text_width(label) + self._tag_width(key) + self.px(10))
            rest.width = self.key_cap(key, (right, rest.centery), "right").left - rest.left
        self.text(label, rest, colour=theme.FAINT if disabled else theme.WHITE if self._lit(spot) else None)
        return value != (self._event(spot) is not None)

    def choice(self, rect: Rect, options: Mapping[Value, str], value: Value, key: str = "") -> Value:
        """One of a few values, side by side. `options` gives each its label, and `key` steps to the next."""
        self.box(rect, theme.WELL._replace(radius=6))
        shares = [self.text_width(label, theme.STRONG) + self.px(24) for label in options.values()]
        picked = value
        for (option, label), cell in zip(options.items(), self.columns(self.inset(rect, 2), shares, 2), strict=True):
            spot = self._spot("click", label, cell, tip=key and f"Press {key} for the next choice.")
            if option == value or self._lit(spot):
                self.box(cell, (theme.SELECTED if option == value else theme.PLAIN).finish)
            self.text(label, cell, theme.STRONG, theme.WHITE if option == value else theme.MUTED, "centre")
            if self._event(spot):
                picked = option
        if key and self.shortcut(key):
            values = list(options)
            picked = values[(values.index(value) + 1) % len(values) if value in values else 0]
        return picked

    def slider(self, rect: Rect, label: str, value: Number, low: Number, high: Number, step: Number) -> Number:
        """A knob to drag, in steps up from `low`. The label is not drawn."""
        spot = self._spot("drag", label, rect)
        track = self.inset(rect, 9, 0)
        if event := self._event(spot):
            reached: float = (event.pos[0] - track.left) / max(1, track.width) * (high - low)
            value = min(high, max(low, round(low + round(reached / step) * step, 9)))
        fraction = min(1.0, max(0.0, (value - low) / (high - low))) if high > low else 0.0
        self.meter(Rect(0, 0, track.width, self.px(10)).move_to(center=track.center), fraction)
        knob = Rect(0, 0, self.px(18), self.px(18)).move_to(center=(track.left + track.width * fraction, track.centery))
        lit = self._lit(spot) or self._held(spot)
        self.box(knob, Finish("#fbe6ac" if lit else "#f0c968", "#4a370e", "#bd8c2e", 99))
        return value

    def pad(self, rect: Rect, label: str) -> tuple[tuple[int, int], int]:
        """An invisible surface to drag on. How far it was dragged, in real pixels, and the wheel's notches over it."""
        wheel = self._event(self._spot("scroll", f"{label} wheel", rect))
        drag = self._event(self._spot("drag", label, rect))
        return drag.rel if drag and drag.type == pygame.MOUSEMOTION else (0, 0), wheel.y if wheel else 0

    def stepper(
        self,
        rect: Rect,
        label: str,
        value: Number,
        low: Number,
        high: Number,
        step: Number,
        unit: str = "",
        keys: tuple[str, str] = ("", ""),
    ) -> Number:
        """A number between two buttons, labelled "Less LABEL" and "More LABEL". Only the number is drawn."""
        self.box(rect, theme.WELL)
        middle, side = rect.copy(), min(rect.height, rect.width / 3) / self.scale
        less, more = self.cut_left(middle, side), self.cut_right(middle, side)
        self.text(f"{value:g}{unit}", middle, theme.LABEL, align="centre")
        least = f"{low:g}{unit} is the least." if value <= low else None
        most = f"{high:g}{unit} is the most." if value >= high else None
        if self.button(less, f"Less {label}", icon="minus", key=keys[0], disabled=least):
            value = max(low, round(value - step, 9))
        if self.button(more, f"More {label}", icon="plus", key=keys[1], disabled=most):
            value = min(high, round(value + step, 9))
        return value

    def field(self, rect: Rect, label: str, value: str, *, limit: int = 80, focus: bool = False, icon: str = "") -> str:
        """A line to type on; the label shows while it is empty. With `focus` it takes the keys when it first appears.

        Keys typed there fire no shortcuts, but for Enter (which also leaves it), Up, Down, PgUp, PgDn, Ctrl+S and F1.
        """
        spot = self._spot("field", label, rect)
        if focus and spot.id not in self._offered_focus:
            self._offered_focus.add(spot.id)
            self.router.focus = spot.id
        focused = self.router.focus == spot.id
        self.box(rect, theme.WELL._replace(edge=theme.GOLD if focused else theme.BRASS))
        line = self.inset(rect, 9, 0)
        if icon:
            self.icon(icon, self.cut_left(line, 18, 8).center, theme.MUTED, 18)
        if focused:
            if self._caret_owner != spot.id:
                self._caret, self._caret_owner = Caret(len(value)), spot.id
            value = self._edit(value, self._event(spot), line, limit)
            self._draw_editing(value, line)
        elif value:
            self.text(value, line)
        if not value:
            self.text(label, line.move(self.px(3), 0), theme.ASIDE, theme.FAINT)
        return value

    def type_on(self, label: str, place: int) -> None:
        """Gives the keys to a field that has been drawn, with the caret at that place in its text."""
        field = next(spot for spot in self.router.spots if (spot.kind, spot.label) == ("field", label))
        self.router.focus = self._caret_owner = field.id
        self._caret = Caret(place, place)

    def _edit(self, value: str, event: pygame.Event | None, line: Rect, limit: int) -> str:
        caret = self._caret
        caret.move(caret.index, value, selecting=True)  # The screen may have changed the text.
        if event is None:
            return value
        if event.type in (pygame.KEYDOWN, pygame.TEXTINPUT):
            return caret.edit(value, event, limit)
        reach = event.pos[0] - line.left + caret.scrolled + self.px(3)
        index = fitting(value, theme.BODY.face, theme.BODY.size * self.scale, reach)
        caret.move(index, value, selecting=event.type == pygame.MOUSEMOTION)
        return value

    def _draw_editing(self, value: str, line: Rect) -> None:
        caret = self._caret
        at, anchor = self.text_width(value[: caret.index]), self.text_width(value[: caret.anchor])
        overflow = max(0, self.text_width(value) - line.width)
        caret.scrolled = min(at, overflow, max(caret.scrolled, at - line.width))
        left, top, height = line.left - caret.scrolled, line.centery - self.px(9), self.px(18)
        with self.clipped(line.inflate(self.px(4), 0)):
            self.box(Rect(left + min(at, anchor), top, abs(at - anchor), height), Finish("#1d5c9c", radius=2))
            self.text(value, (left, line.centery))
            self.rule((left + at, top), (left + at, top + height), theme.GOLD)
