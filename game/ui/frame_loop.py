"""Running frames: 60 a second while anything moves, and 20 otherwise."""

import time
from collections.abc import Callable

import pygame
from pygame import Event

_FRAME = 1 / 60
_IDLE_FRAME = 1 / 20
_LONGEST_STEP = 0.1  # After a stall, animations slow down rather than jump.


class FrameLoop:
    def __init__(self) -> None:
        self._arrived: list[Event] = []

    def take_events(self) -> list[Event]:
        events, self._arrived = self._arrived + pygame.event.get(), []
        return events

    def run(self, frame: Callable[[float], None], running: Callable[[], bool], idle: Callable[[], bool]) -> None:
        """Call `frame` with the seconds since the last one, for as long as `running`."""
        began = time.perf_counter()
        while running():
            previous, began = began, time.perf_counter()
            frame(min(began - previous, _LONGEST_STEP))
            time.sleep(max(0.0, began + _FRAME - time.perf_counter()))
            if idle():
                self._wait_for_input(began + _IDLE_FRAME)

    def _wait_for_input(self, until: float) -> None:
        # pygame.event.wait would wake a thousand times a second.
        while not self._arrived and time.perf_counter() < until:
            self._arrived = pygame.event.get()
            if not self._arrived:
                time.sleep(_FRAME)
