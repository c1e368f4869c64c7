"""Drives an App as a player would, with real events on pygame's queue.

Each action runs a frame afterwards, unless it is inside `with driver.one_frame():`. A target is a point, or the label
of a widget on the last frame.
"""

from contextlib import contextmanager

import pygame

from game.ui.kit.keys import parse


class Driver:
    def __init__(self, app):
        self.app = app
        self._mouse = (0, 0)
        self._buttons = set()
        self._mods = 0
        self._batching = False

    @property
    def texts(self):
        """All that the top screen, the toasts and the tooltip last wrote, before any ellipsis."""
        return self.app.ui.texts + self.app.notices

    @property
    def widgets(self):
        """The top screen's visible, labelled widgets: each has `label`, `rect`, `key`, `tip` and `disabled`."""
        return [spot for spot in self.app.ui.router.spots if spot.label and spot.rect]

    @property
    def labels(self):
        return [spot.label for spot in self.widgets]

    def sees(self, words):
        return any(words in text for text in self.texts)

    def widget(self, label, nth=0):
        found = [spot for spot in self.widgets if spot.label == label]
        assert found, f"no widget {label!r} among {self.labels}"
        return found[nth]

    def frames(self, count=1, dt=1 / 60):
        for _ in range(count):
            self.app.frame(dt)

    def until(self, condition, frames=2000, dt=1 / 20, pause_ms=1):
        """Run frames until `condition()` holds. The pause lets background work get on."""
        for _ in range(frames):
            if condition():
                return
            self.app.frame(dt)
            pygame.time.wait(pause_ms)
        raise AssertionError(f"still waiting after {frames} frames; the screen says {self.texts}")

    @contextmanager
    def one_frame(self):
        outer, self._batching = self._batching, True
        yield
        self._batching = outer
        self._settle()

    def _settle(self):
        if not self._batching:
            self.frames()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self._settle()

    def _point(self, target, nth=0):
        return self.widget(target, nth).rect.center if isinstance(target, str) else (round(target[0]), round(target[1]))

    def move(self, target, nth=0):
        old, self._mouse = self._mouse, self._point(target, nth)
        shift = (self._mouse[0] - old[0], self._mouse[1] - old[1])
        buttons = tuple(int(button in self._buttons) for button in (1, 2, 3))
        self.post(pygame.MOUSEMOTION, pos=self._mouse, rel=shift, buttons=buttons)

    def hover(self, target, nth=0):
        """Rest there long enough for a tooltip."""
        self.move(target, nth)
        self.frames(2, dt=0.3)

    def press(self, button=1):
        self._buttons.add(button)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._mouse, button=button, clicks=1)

    def release(self, button=1):
        self._buttons.discard(button)
        self.post(pygame.MOUSEBUTTONUP, pos=self._mouse, button=button, clicks=1)

    def click(self, target, nth=0, button=1):
        self.move(target, nth)
        with self.one_frame():
            self.press(button)
            self.release(button)

    def drag(self, start, end, steps=4, button=1):
        start, end = pygame.Vector2(self._point(start)), self._point(end)
        self.move(start)
        self.press(button)
        for step in range(1, steps + 1):
            self.move(start.lerp(end, step / steps))
        self.release(button)

    def wheel(self, notches, at=None):
        """Positive is away from the player, which scrolls up."""
        if at is not None:
            self.move(at)
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False)

    def key(self, name):
        """Press and release a key, named as on a button: "M", "Enter", "Ctrl+Z"."""
        code, mods = parse(name)
        self._stroke(code, mods, name.lower() if len(name) == 1 else " " if name == "Space" else "")

    def type(self, text):
        with self.one_frame():
            for letter in text:
                self._stroke(ord(letter.lower()[0]), pygame.KMOD_LSHIFT * letter.isupper(), letter)

    def _stroke(self, code, mods, letter):
        with self.one_frame():
            self.post(pygame.KEYDOWN, key=code, mod=mods | self._mods, unicode=letter)
            if letter:
                self.post(pygame.TEXTINPUT, text=letter)
            self.post(pygame.KEYUP, key=code, mod=self._mods, unicode=letter)

    @contextmanager
    def holding(self, modifier):
        """Hold "Shift", "Ctrl" or "Alt"."""
        code, self._mods = getattr(pygame, f"K_L{modifier.upper()}"), getattr(pygame, f"KMOD_L{modifier.upper()}")
        self.post(pygame.KEYDOWN, key=code, mod=self._mods, unicode="")
        yield
        self._mods = 0
        self.post(pygame.KEYUP, key=code, mod=0, unicode="")

    def resize(self, width, height):
        self.app.window.size = (width, height)
        self._settle()

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)
