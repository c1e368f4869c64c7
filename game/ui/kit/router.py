"""Deciding which widget an event belongs to.

Drawing a widget leaves a `Spot`. Each event is matched against the spots of the last drawing; one that a widget must
act on becomes the `signal`, and the app draws again to deliver it before it looks at the next event.
"""

from collections.abc import Hashable
from typing import Literal, NamedTuple

import pygame
from pygame import Event, Rect

from game.ui.kit.keys import is_key

Kind = Literal["click", "drag", "field", "scroll", "solid"]
_LEAVE_A_FIELD = ("Enter", "Up", "Down", "PgUp", "PgDn", "Ctrl+S", "F1")


class Spot(NamedTuple):
    id: Hashable
    kind: Kind
    label: str
    rect: Rect  # Only the part that can be seen.
    key: str = ""
    tip: str = ""
    disabled: str = ""


class Signal(NamedTuple):
    spot: Spot
    event: Event


class Router:
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        self.hovered: Spot | None = None
        self.pressed: Spot | None = None
        self.focus: Hashable | None = None
        self.signal: Signal | None = None

    def at(self, point: tuple[int, int]) -> Spot | None:
        """The topmost widget at a point."""
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(point)), None)

    def take(self, event: Event, mouse: tuple[int, int]) -> bool:
        """Whether a widget takes the event."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN:
                return self._press(event)
            case pygame.MOUSEMOTION if self.pressed:
                if self.pressed.kind in ("drag", "field"):
                    self.signal = Signal(self.pressed, event)
                return True
            case pygame.MOUSEBUTTONUP if self.pressed and event.button == pygame.BUTTON_LEFT:
                spot, under, self.pressed = self.pressed, self.at(event.pos), None
                if spot.kind == "click" and under and under.id == spot.id:
                    self.signal = Signal(under, event)
                return True
            case pygame.MOUSEWHEEL:
                areas = [spot for spot in self.spots if spot.kind == "scroll" and spot.rect.collidepoint(mouse)]
                if areas:
                    self.signal = Signal(areas[-1], event)
                return self.at(mouse) is not None
            case pygame.KEYDOWN:
                return self._key(event)
            case pygame.TEXTINPUT if field := self.focused():
                self.signal = Signal(field, event)
                return True
        return False

    def focused(self) -> Spot | None:
        if self.focus is None:
            return None
        return next((spot for spot in self.spots if spot.id == self.focus), None)

    def _press(self, event: Event) -> bool:
        spot = self.at(event.pos)
        if event.button == pygame.BUTTON_LEFT:
            self.pressed = spot
            self.focus = spot.id if spot and spot.kind == "field" else None
            if spot and spot.kind in ("drag", "field"):
                self.signal = Signal(spot, event)
        return spot is not None

    def _key(self, event: Event) -> bool:
        field = self.focused()
        if field and not any(is_key(event, name) for name in _LEAVE_A_FIELD):
            if is_key(event, "Esc"):
                self.focus = None
            elif event.key == pygame.K_TAB:
                fields = [spot.id for spot in self.spots if spot.kind == "field"]
                step = -1 if event.mod & pygame.KMOD_SHIFT else 1
                self.focus = fields[(fields.index(field.id) + step) % len(fields)]
            else:
                self.signal = Signal(field, event)
            return True
        if is_key(event, "Enter"):
            self.focus = None
        keyed = [spot for spot in reversed(self.spots) if spot.key and is_key(event, spot.key)]
        if keyed:
            self.signal = Signal(min(keyed, key=lambda spot: bool(spot.disabled)), event)
        return bool(keyed)
