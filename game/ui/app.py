"""What every screen shares: the window, the settings, the art, and the ways to open and close screens."""

import gc
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Surface

from game.art.sounds import Sounds
from game.art.studio import Studio
from game.content.files import BadFile
from game.ui.event_routing import EventRouting
from game.ui.frame_loop import FrameLoop
from game.ui.kit import Painter, Ui
from game.ui.kit.keys import is_key
from game.ui.kit.layout import scale_for
from game.ui.kit.notices import Toast, draw_toasts, draw_tooltip
from game.ui.navigation import Navigation
from game.ui.screen_stack import ScreenStack, Stackable
from game.ui.settings import load_settings, save_settings
from game.ui.window import open_window

if TYPE_CHECKING:
    from game.ai.worker import AiWorker

_TIP_DELAY = 0.4
_ART_DELAY = 0.4
_MOST_TOASTS = 3


class App:
    """Opens the window; `routes.open_app` makes one. Push a screen, then `run()`, which ends with the last screen."""

    def __init__(self, navigation: Callable[["App"], Navigation], size: tuple[int, int] | None, workers: bool) -> None:
        warnings: list[str] = []
        self.settings = load_settings(warnings.append)
        self.window = open_window(size, self.settings.window_size)
        self.go = navigation(self)
        self.running = True
        self.time = 0.0  # Seconds, as the frames have counted them.
        self.pollers: list[Callable[[], bool]] = []  # Each is called every frame, and returns True for a redraw.
        self.studio = Studio(painted=workers)
        self.art_version = 0  # Changes while portraits are being painted, for the keys of cached panels.
        self.pollers.append(self._poll_art)
        self._art_due: float | None = None
        self.workers = workers
        self.ai_request: object = None  # The request that is waiting for the computer's answer.
        self._sounds = Sounds(muted=self.settings.muted)
        self.toasts: list[Toast] = []
        self.frames_drawn = 0
        self.notices: list[str] = []  # The toasts and tooltip on the last frame.
        self._stack = ScreenStack(self.window, lambda: self.scale)
        self._input = EventRouting(self._stack, partial(self.toast, warning=True))
        self._loop = FrameLoop()
        self._tip_due: float | None = None
        self._quit_dialog: Stackable | None = None
        if self.settings.full_screen and size is None:
            self.window.set_fullscreen(desktop=True)
        if warnings:
            self.toast(warnings[0], warning=True)

    @property
    def screens(self) -> list[Stackable]:
        """From the bottom up."""
        return self._stack.screens

    @property
    def screen(self) -> Stackable:
        return self._stack.top

    @property
    def ui(self) -> Ui:
        """The top screen's."""
        return self._stack.ui

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def scale(self) -> float:
        return scale_for(self.surface.size, self.settings.ui_scale)

    @property
    def mouse(self) -> tuple[int, int]:
        """(-1, -1) when it is outside the window."""
        return self._input.mouse

    @property
    def mods(self) -> int:
        """The pygame.KMOD_ bits that are held."""
        return self._input.mods

    @property
    def over_widget(self) -> bool:
        """Whether the mouse is on a widget or a panel, and not in the middle of a screen's own drag."""
        return self._input.widget_under_mouse is not None

    def push(self, screen: Stackable) -> None:
        screen.app = self
        self._stack.open(screen)

    def pop(self) -> None:
        self._stack.close_top()
        if self._stack:
            self.screen.resumed()

    def replace(self, screen: Stackable) -> None:
        """Swap the top screen for another."""
        self._stack.close_top()
        self.push(screen)

    def reset(self, screen: Stackable) -> None:
        """Close every screen, and start again from this one."""
        self._stack.close_all()
        self.push(screen)

    def redraw(self) -> None:
        """Something changed without input: draw on this frame or the next."""
        self._stack.invalidate()

    def toast(self, text: str, warning: bool = False) -> None:
        """A notice that goes away by itself, after time enough to read it."""
        text = text[:500]
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others, Toast(text, warning, self.time + min(12, 2.5 + len(text) / 18))][-_MOST_TOASTS:]
        self._stack.needs_painting = True

    @cached_property
    def ai_worker(self) -> "AiWorker":
        from game.ai.worker import AiWorker

        return AiWorker(background=self.workers)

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
        except BadFile as fault:
            self.toast(f"Your options hold for now, but could not be saved: the file {fault.cause}.", warning=True)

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
        if self._quit_dialog in self.screens:
            return
        asked = self.screens
        if all(screen.may_quit(self._stop) for screen in reversed(asked)):
            self._stop()
        elif self.screen not in asked:
            self._quit_dialog = self.screen

    def _stop(self) -> None:
        self.running = False

    def close(self) -> None:
        """Close every screen and the window. `run` does this as it ends."""
        try:
            self._stack.close_all()
            if not self.settings.full_screen and self.settings.window_size != self.surface.size:
                self.settings.window_size = self.surface.size
                self.save_settings()
        finally:
            self.studio.close()
            if "ai_worker" in vars(self):
                self.ai_worker.close()
            self.window.destroy()

    def run(self) -> None:
        try:
            self._loop.run(self.frame, lambda: self.running and bool(self._stack), self._is_idle)
        finally:
            self.close()

    def _is_idle(self) -> bool:
        return bool(self._stack) and not self._stack.needs_painting and not self.screen.animating

    def frame(self, dt: float) -> None:
        """One whole frame: the waiting events in order, `update`, and then, if anything changed, draw and flip."""
        self.time += dt
        for event in self._loop.take_events():
            if self._stack and self.running and not self._input.is_duplicate(event):
                self._handle(event)
        if not self._stack:
            self.running = False
            return
        was_animating = self.screen.animating
        self.screen.update(dt)
        for poller in list(self.pollers):
            if poller():
                self.redraw()
        self._time_notices()
        if self._stack and (was_animating or not self._is_idle()):
            self._paint()

    def _handle(self, event: Event) -> None:
        self._stack.needs_painting = True
        self._input.track(event)
        if event.type == pygame.QUIT:
            self.quit()
        elif is_key(event, "F11"):
            self.set_full_screen(not self.settings.full_screen)
        elif not (event.type == pygame.DROPFILE and self.go.open_shared(Path(event.file))):
            self._input.deliver(event)

    def _time_notices(self) -> None:
        if any(toast.until <= self.time for toast in self.toasts):
            self.toasts = [toast for toast in self.toasts if toast.until > self.time]
            self._stack.needs_painting = True
        if self._tip_due is not None and self._tip_due <= self.time:
            self._tip_due, self._stack.needs_painting = None, True

    def _paint(self) -> None:
        self._update_hover()
        self._stack.paint()
        if not self._stack:
            return
        self._stack.needs_painting |= self._update_hover()  # The widgets may have moved under the mouse.
        painter, router = Painter(self.surface, self.scale), self.ui.router
        spot = router.hovered
        if spot and (spot.disabled or spot.tip) and self._tip_due is None and not router.pressed:
            draw_tooltip(painter, f"{spot.tip}\n{spot.disabled}".strip(), spot.rect)
        draw_toasts(painter, self.toasts)
        self.notices = painter.texts
        self._input.follow_focus()
        self.window.flip()
        self.frames_drawn += 1

    def _update_hover(self) -> bool:
        """Note what the mouse is on, and return whether that has changed."""
        router = self.ui.router
        before, router.hovered = router.hovered, self._input.widget_under_mouse
        if (before and before.id) == (router.hovered and router.hovered.id):
            return False
        self._tip_due = self.time + _TIP_DELAY if router.hovered else None
        return True
