"""The window's shell: a stack of screens, and the loop that feeds and draws them."""

import gc
import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Event, Rect, Surface

from game.art.sounds import Sounds
from game.art.studio import Studio
from game.ui.kit import Painter, Ui, theme
from game.ui.kit.keys import is_key
from game.ui.kit.layout import scale_for
from game.ui.kit.notices import Toast, draw_toasts, draw_tooltip
from game.ui.screen import Screen
from game.ui.settings import load_settings, save_settings
from game.ui.window import open_window

if TYPE_CHECKING:
    from game.ai.worker import Thinker

_FRAME = 1 / 60
_IDLE_FRAME = 1 / 20
_LONGEST_STEP = 0.1
_TIP_DELAY = 0.4
_ART_DELAY = 0.4
_MOST_TOASTS = 3
_NOWHERE = (-1, -1)
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# These may change the layout, so the next one must find the widgets afresh.
_DECISIVE_EVENTS = (*_BUTTON_EVENTS, pygame.KEYDOWN, pygame.TEXTINPUT)


class _Layer(NamedTuple):
    screen: Screen
    ui: Ui


class App:
    """Opens the window. Push a screen, then `run()`; the game ends when the last screen goes."""

    def __init__(self, size: tuple[int, int] | None = None, workers: bool = True) -> None:
        """Without `workers` no other process is started: the art stays flat, and the computer thinks in this one."""
        warnings: list[str] = []
        self.settings = load_settings(warnings.append)
        self.window = open_window(size, self.settings.window_size)
        self.running = True
        self.time = 0.0  # Seconds, as the frames have counted them.
        self.mouse = _NOWHERE
        self.mods = 0  # The pygame.KMOD_ bits that are held.
        self.pollers: list[Callable[[], bool]] = []  # Each is called every frame, and returns True for a redraw.
        self.studio = Studio(painted=workers)
        self.art_version = 0  # Changes while portraits are being painted, for the keys of cached panels.
        self.pollers.append(self._poll_art)
        self._art_due: float | None = None
        self.workers = workers
        self.question: object = None  # Whose the thinker's work is.
        self._sounds = Sounds(muted=self.settings.muted)
        self.toasts: list[Toast] = []
        self.frames_drawn = 0
        self.notices: list[str] = []  # The toasts and tooltip on the last frame.
        self._layers: list[_Layer] = []
        self._dirty = True
        self._spots_stale = True
        self._backdrop: tuple[float, Surface] | None = None
        self._dragging: dict[int, Screen] = {}  # Who got the press of each mouse button that is down.
        self._tip_due: float | None = None
        self._arrived: list[Event] = []
        self._typing = False
        self._shortcut_down = False
        self._key_down: int | None = None
        self._quit_question: Screen | None = None
        if self.settings.full_screen and size is None:
            self.window.set_fullscreen(desktop=True)
        if warnings:
            self.toast(warnings[0], warning=True)

    @property
    def screens(self) -> list[Screen]:
        """From the bottom up."""
        return [layer.screen for layer in self._layers]

    @property
    def screen(self) -> Screen:
        return self._layers[-1].screen

    @property
    def ui(self) -> Ui:
        """The top screen's."""
        return self._layers[-1].ui

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        return scale_for(self.surface.size, self.settings.ui_scale)

    @property
    def over_widget(self) -> bool:
        """Whether the mouse is on a widget or a panel, and not in the middle of a screen's own drag."""
        return not self._dragging and self.ui.router.at(self.mouse) is not None

    def push(self, screen: Screen) -> None:
        if self._layers:
            self.ui.router.hovered = self.ui.router.pressed = None
        self._layers.append(_Layer(screen, Ui(self.surface, self.scale)))
        screen.app = self
        self.redraw()
        screen.opened()

    def pop(self) -> None:
        self._close_top()
        if self._layers:
            self.screen.resumed()

    def replace(self, screen: Screen) -> None:
        """Swap the top screen for another."""
        self._close_top()
        self.push(screen)

    def reset(self, screen: Screen) -> None:
        """Close every screen, and start again from this one."""
        while self._layers:
            self._close_top()
        self.push(screen)

    def _close_top(self) -> None:
        screen = self._layers.pop().screen
        self._dragging = {button: owner for button, owner in self._dragging.items() if owner is not screen}
        self.redraw()
        screen.closed()

    def redraw(self) -> None:
        """Something changed without input: draw on this frame or the next."""
        self._dirty = self._spots_stale = True
        self._backdrop = None

    def toast(self, text: str, warning: bool = False) -> None:
        """A notice that goes away by itself, after time enough to read it."""
        text = text[:500]
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, warning, self.time + min(12, 2.5 + len(text) / 18))][-_MOST_TOASTS:]
        self._dirty = True

    @cached_property
    def thinker(self) -> "Thinker":
        from game.ai.worker import Thinker

        return Thinker(background=self.workers)

    def _poll_art(self) -> bool:
        """Panels catch up a few times a second, not at every sprite."""
        if (fresh := self.studio.poll()) and self._art_due is None:
            self._art_due = self.time + _ART_DELAY
        if self._art_due is not None and self._art_due <= self.time:
            self.art_version, self._art_due, fresh = self.studio.stand_ins_served, None, True
        return fresh

    def sweep(self) -> None:
        """Collects garbage now, and spares later collections from walking all that is left, which costs frames."""
        if self.workers:
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def play_sound(self, name: str) -> None:
        self._sounds.muted = self.settings.muted
        self._sounds.play(name)

    def save_settings(self) -> None:
        """Keep `settings` as they now are, or warn that they could not be kept."""
        try:
            save_settings(self.settings)
        except OSError as error:
            self.toast(f"Your options hold for now, but could not be saved: {error.strerror}.", warning=True)

    def set_full_screen(self, full_screen: bool) -> None:
        if full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
        self.settings.full_screen = full_screen
        self.save_settings()
        self.redraw()

    def quit(self) -> None:
        """End the game, unless a screen objects."""
        if self._quit_question in self.screens:
            return
        asked = self.screens
        if all(screen.may_quit(self._stop) for screen in reversed(asked)):
            self._stop()
        elif self.screen not in asked:
            self._quit_question = self.screen

    def _stop(self) -> None:
        self.running = False

    def close(self) -> None:
        """Close every screen and the window. `run` does this as it ends."""
        try:
            while self._layers:
                self._close_top()
            if not self.settings.full_screen and self.settings.window_size != self.surface.size:
                self.settings.window_size = self.surface.size
                self.save_settings()
        finally:
            self.studio.close()
            if "thinker" in vars(self):
                self.thinker.close()
            self.window.destroy()

    def run(self) -> None:
        try:
            began = time.perf_counter()
            while self.running and self._layers:
                previous, began = began, time.perf_counter()
                self.frame(min(began - previous, _LONGEST_STEP))
                self._rest(began)
        finally:
            self.close()

    def _rest(self, began: float) -> None:
        time.sleep(max(0.0, began + _FRAME - time.perf_counter()))
        if self._dirty or not self._layers or self.screen.animating:
            return
        # pygame.event.wait would wake a thousand times a second.
        while not self._arrived and time.perf_counter() < began + _IDLE_FRAME:
            self._arrived = pygame.event.get()
            if not self._arrived:
                time.sleep(_FRAME)

    def frame(self, dt: float) -> None:
        """One whole frame: the waiting events in order, `update`, and then, if anything changed, draw and flip."""
        self.time += dt
        events, self._arrived = self._arrived + pygame.event.get(), []
        for event in events:
            if self._layers and self.running:
                self._dispatch(event)
        if not self._layers:
            self.running = False
            return
        was_animating = self.screen.animating
        self.screen.update(dt)
        for poller in list(self.pollers):
            if poller():
                self.redraw()
        if any(toast.until <= self.time for toast in self.toasts):
            self.toasts = [toast for toast in self.toasts if toast.until > self.time]
            self._dirty = True
        if self._tip_due is not None and self._tip_due <= self.time:
            self._tip_due, self._dirty = None, True
        if self._layers and (self._dirty or was_animating or self.screen.animating):
            self._show()

    def _dispatch(self, event: Event) -> None:
        if event.type in _BUTTON_EVENTS and event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            return  # pygame reports the wheel twice.
        if self._is_stray_repeat(event):
            return
        self._dirty = True
        self._track(event)
        if event.type == pygame.QUIT:
            self.quit()
        elif is_key(event, "F11"):
            self.set_full_screen(not self.settings.full_screen)
        elif event.type == pygame.MOUSEBUTTONUP and event.button in self._dragging:
            self._dragging.pop(event.button).handle(event)
            self._spots_stale = True
        else:
            if self._spots_stale and event.type in (*_DECISIVE_EVENTS, pygame.MOUSEWHEEL):
                self._draw_unseen()
            if self._layers:
                self._route(event)

    def _is_stray_repeat(self, event: Event) -> bool:
        """Keys repeat while a field has them, and a slow action on Enter would pass the repeats to the next screen."""
        held = self._key_down
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._key_down = event.key if event.type == pygame.KEYDOWN else None
        repeats = event.type == pygame.KEYDOWN and event.key == held
        return repeats and (self.ui.router.focus is None or is_key(event, "Enter"))

    def _track(self, event: Event) -> None:
        if event.type == pygame.MOUSEMOTION or event.type in _BUTTON_EVENTS:
            self.mouse = event.pos
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = event.mod
        elif event.type == pygame.WINDOWLEAVE and not self._dragging:
            self.mouse = _NOWHERE
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.mods = 0
        elif event.type == pygame.WINDOWSIZECHANGED:
            self.redraw()

    def _route(self, event: Event) -> None:
        screen, router = self.screen, self.ui.router
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._shortcut_down = event.type == pygame.KEYDOWN and router.focus is None
        elif event.type == pygame.TEXTINPUT and self._shortcut_down:
            return  # The letter that opened a form is not typed into it.
        screen_has_mouse = screen in self._dragging.values() and event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT)
        if screen_has_mouse or not router.take(event, self.mouse):
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._dragging[event.button] = screen
            if event.type != pygame.MOUSEBUTTONUP:  # Its press went elsewhere.
                screen.handle(event)
            self._spots_stale |= event.type in _DECISIVE_EVENTS
        elif router.signal:
            if router.signal.spot.disabled:
                self.toast(router.signal.spot.disabled, warning=True)
            try:
                self._draw_unseen()
            finally:
                router.signal = None
            self._spots_stale = True

    def _draw_unseen(self) -> None:
        """Run the top screen's `draw` for its widgets alone, with every pixel clipped away."""
        self._spots_stale = False
        surface = self.surface
        surface.set_clip(Rect())
        try:
            self._draw_layer(self._layers[-1])
        finally:
            surface.set_clip(None)

    def _draw_layer(self, layer: _Layer) -> None:
        layer.ui.begin(self.surface, self.scale)
        layer.screen.draw(layer.ui)
        if layer.ui.router.focused() is None:  # A field that is no longer drawn gives up the keys.
            layer.ui.router.focus = None

    def _show(self) -> None:
        self._hover()
        self._dirty = self._spots_stale = False
        self._paint(self._layers[:])
        if not self._layers:
            return
        self._dirty |= self._hover()  # The widgets may have moved under the mouse.
        painter, router = Painter(self.surface, self.scale), self.ui.router
        spot = router.hovered
        if spot and (spot.disabled or spot.tip) and self._tip_due is None and not router.pressed:
            draw_tooltip(painter, f"{spot.tip}\n{spot.disabled}".strip(), spot.rect)
        draw_toasts(painter, self.toasts)
        self.notices = painter.texts
        if self._typing != (router.focus is not None):  # A held key repeats in a field, but never fires two orders.
            self._typing = not self._typing
            pygame.key.set_repeat(400 if self._typing else 0, 35)
        self.window.flip()
        self.frames_drawn += 1

    def _paint(self, layers: list[_Layer]) -> None:
        surface, top = self.surface, layers[-1]
        if top.screen.overlay and len(layers) > 1:
            scale, picture = self._backdrop or (None, None)
            if picture and scale == self.scale and picture.size == surface.size:
                surface.blit(picture)
            else:
                self._backdrop = None
                self._paint(layers[:-1])
                surface.fill((96, 96, 96), special_flags=pygame.BLEND_RGB_MULT)
                self._backdrop = (self.scale, surface.copy())
        elif not top.screen.covers_window:
            surface.fill(theme.SURROUND)
        self._draw_layer(top)

    def _hover(self) -> bool:
        """Note what the mouse is on, and return whether that has changed."""
        router = self.ui.router
        before, router.hovered = router.hovered, None if self._dragging else router.at(self.mouse)
        if (before and before.id) == (router.hovered and router.hovered.id):
            return False
        self._tip_due = self.time + _TIP_DELAY if router.hovered else None
        return True
