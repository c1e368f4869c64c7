"""The open screens, one over another, and how they are drawn."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import pygame
from pygame import Event, Rect, Surface

from game.ui.kit import Ui, theme


class Stackable(Protocol):
    """What the stack asks of a screen. `Screen` provides and explains each; it imports the app, so this cannot."""

    app: Any
    overlay: bool
    covers_window: bool

    @property
    def animating(self) -> bool: ...
    def opened(self) -> None: ...
    def resumed(self) -> None: ...
    def closed(self) -> None: ...
    def may_quit(self, quit_anyway: Callable[[], None]) -> bool: ...
    def update(self, dt: float) -> None: ...
    def draw(self, ui: Ui) -> None: ...
    def handle(self, event: Event) -> None: ...


class _Layer(NamedTuple):
    screen: Stackable
    ui: Ui


class ScreenStack:
    """Each screen keeps its own `Ui`, so that its scrolling and focus are still there when it is uncovered."""

    def __init__(self, window: pygame.Window, scale: Callable[[], float]) -> None:
        self._window, self._scale = window, scale
        self._layers: list[_Layer] = []
        self._backdrop: tuple[float, Surface] | None = None  # The dimmed screens under an overlay, and their scale.
        self.needs_painting = True
        self.widgets_stale = True  # Whether the widgets may have moved since the top screen was last drawn.

    def __len__(self) -> int:
        return len(self._layers)

    @property
    def screens(self) -> list[Stackable]:
        """From the bottom up."""
        return [layer.screen for layer in self._layers]

    @property
    def top(self) -> Stackable:
        return self._layers[-1].screen

    @property
    def ui(self) -> Ui:
        """The top screen's."""
        return self._layers[-1].ui

    def open(self, screen: Stackable) -> None:
        if self._layers:
            self.ui.router.hovered = self.ui.router.pressed = None
        self._layers.append(_Layer(screen, Ui(self._window.get_surface(), self._scale())))
        self.invalidate()
        screen.opened()

    def close_top(self) -> None:
        screen = self._layers.pop().screen
        self.invalidate()
        screen.closed()

    def close_all(self) -> None:
        while self._layers:
            self.close_top()

    def invalidate(self) -> None:
        self.needs_painting = self.widgets_stale = True
        self._backdrop = None

    def paint(self) -> None:
        self.needs_painting = self.widgets_stale = False
        self._paint(self._layers[:])

    def run_widgets(self) -> None:
        """Run the top screen's `draw` for its widgets alone, with every pixel clipped away."""
        self.widgets_stale = False
        surface = self._window.get_surface()
        surface.set_clip(Rect())
        try:
            self._draw(self._layers[-1])
        finally:
            surface.set_clip(None)

    def _paint(self, layers: list[_Layer]) -> None:
        surface, top = self._window.get_surface(), layers[-1]
        if top.screen.overlay and len(layers) > 1:
            scale, picture = self._backdrop or (None, None)
            if picture and scale == self._scale() and picture.size == surface.size:
                surface.blit(picture)
            else:
                self._backdrop = None
                self._paint(layers[:-1])
                surface.fill((96, 96, 96), special_flags=pygame.BLEND_RGB_MULT)
                self._backdrop = (self._scale(), surface.copy())
        elif not top.screen.covers_window:
            surface.fill(theme.SURROUND)
        self._draw(top)

    def _draw(self, layer: _Layer) -> None:
        layer.ui.begin(self._window.get_surface(), self._scale())
        layer.screen.draw(layer.ui)
        if layer.ui.router.focused() is None:  # A field that is no longer drawn gives up the keys.
            layer.ui.router.focus = None
