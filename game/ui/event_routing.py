"""Passing each mouse and keyboard event to a widget of the top screen, or else to the screen itself."""

from collections.abc import Callable

import pygame
from pygame import Event

from game.ui.kit.keys import is_key
from game.ui.kit.router import Spot
from game.ui.screen_stack import ScreenStack, Stackable

_OUTSIDE_WINDOW = (-1, -1)
_BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
# After one of these the widgets must be found again before the next is routed.
_LAYOUT_EVENTS = (*_BUTTON_EVENTS, pygame.KEYDOWN, pygame.TEXTINPUT)


class EventRouting:
    def __init__(self, stack: ScreenStack, explain_disabled: Callable[[str], None]) -> None:
        self._stack, self._explain_disabled = stack, explain_disabled
        self.mouse = _OUTSIDE_WINDOW
        self.mods = 0  # The pygame.KMOD_ bits that are held.
        self._pressed_on: dict[int, Stackable] = {}  # The screen that got the press of each mouse button that is down.
        self._key_down: int | None = None
        self._shortcut_down = False
        self._typing: bool | None = None  # None until the system has been told.

    @property
    def widget_under_mouse(self) -> Spot | None:
        """None in the middle of a screen's own drag."""
        return None if self._drags() else self._stack.ui.router.at(self.mouse)

    def is_duplicate(self, event: Event) -> bool:
        """Whether the event only repeats an earlier one. Call it once for each event, in order."""
        if event.type in _BUTTON_EVENTS:  # pygame reports the wheel as a button too.
            return event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
        # Keys repeat while a field has them, and a slow action on Enter would pass the repeats to the next screen.
        held = self._key_down
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._key_down = event.key if event.type == pygame.KEYDOWN else None
        repeats = event.type == pygame.KEYDOWN and event.key == held
        return repeats and (self._stack.ui.router.focus is None or is_key(event, "Enter"))

    def track(self, event: Event) -> None:
        """Keep `mouse` and `mods` as they were when the event happened."""
        if event.type == pygame.MOUSEMOTION or event.type in _BUTTON_EVENTS:
            self.mouse = event.pos
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = event.mod
        elif event.type == pygame.WINDOWLEAVE and not self._drags():
            self.mouse = _OUTSIDE_WINDOW
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.mods = 0
        elif event.type == pygame.WINDOWFOCUSGAINED:
            self._typing = None  # Windows switches an IME off only for a window that has the focus.
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._stack.invalidate()

    def deliver(self, event: Event) -> None:
        stack = self._stack
        if event.type == pygame.MOUSEBUTTONUP and event.button in self._drags():
            self._pressed_on.pop(event.button).handle(event)
            stack.widgets_stale = True
            return
        if stack.widgets_stale and event.type in (*_LAYOUT_EVENTS, pygame.MOUSEWHEEL):
            stack.run_widgets()
        if stack:
            self._deliver_to_top(event)

    def follow_focus(self) -> None:
        """Only in a text field does a held key repeat, or an IME take the keys."""
        field = self._stack.ui.router.focused()
        if field:
            pygame.key.set_text_input_rect(field.rect)  # The IME shows its candidates beside it.
        if self._typing != bool(field):
            self._typing = bool(field)
            pygame.key.set_repeat(400 if field else 0, 35)
            if field:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def _drags(self) -> dict[int, Stackable]:
        """A screen's drag ends when it closes."""
        screens = self._stack.screens
        self._pressed_on = {button: screen for button, screen in self._pressed_on.items() if screen in screens}
        return self._pressed_on

    def _deliver_to_top(self, event: Event) -> None:
        stack = self._stack
        screen, router = stack.top, stack.ui.router
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._shortcut_down = event.type == pygame.KEYDOWN and router.focus is None
        elif event.type == pygame.TEXTINPUT and self._shortcut_down:
            return  # The letter that opened a form is not typed into it.
        screen_has_mouse = screen in self._drags().values() and event.type not in (pygame.KEYDOWN, pygame.TEXTINPUT)
        if screen_has_mouse or not router.take(event, self.mouse):
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._pressed_on[event.button] = screen
            if event.type != pygame.MOUSEBUTTONUP:  # Its press went elsewhere.
                screen.handle(event)
            stack.widgets_stale |= event.type in _LAYOUT_EVENTS
        elif router.signal:
            if router.signal.spot.disabled:
                self._explain_disabled(router.signal.spot.disabled)
            try:
                stack.run_widgets()
            finally:
                router.signal = None
            stack.widgets_stale = True
