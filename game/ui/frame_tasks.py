"""Long work, done a slice at a time between frames. A thread would not do: pymunk's index is not for two."""

import time
from collections.abc import Callable
from typing import TypeVar

from game.rules.movement.placing import Work

T = TypeVar("T")
_NOTICEABLE = 0.15


class FrameTasks:
    """Named jobs, done in the order of `priorities`. Starting a job drops an unfinished one of that name."""

    def __init__(self, *priorities: str) -> None:
        self._priorities = priorities
        self._running: dict[str, Work[None]] = {}
        self._began: dict[str, float] = {}

    def __bool__(self) -> bool:
        return bool(self._running)

    def __contains__(self, name: str) -> bool:
        return name in self._running

    def start(self, name: str, work: Work[T], then: Callable[[T], object] = bool) -> None:
        def job() -> Work[None]:
            then((yield from work))

        self._running[name], self._began[name] = job(), time.perf_counter()

    def is_slow(self, name: str) -> bool:
        """Whether it has been running for long enough that a player would wonder."""
        return name in self._running and time.perf_counter() - self._began[name] > _NOTICEABLE

    def drop(self, *names: str) -> None:
        """With no names, all of them."""
        for name in names or self._priorities:
            self._running.pop(name, None)

    def finish(self, name: str) -> None:
        """At once, along with any job of that name which it starts."""
        while name in self._running:
            self._step(name)

    def run(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._running and time.perf_counter() < deadline:
            self._step(min(self._running, key=self._priorities.index))

    def _step(self, name: str) -> None:
        job = self._running[name]
        try:
            next(job)
        except StopIteration:
            if self._running.get(name) is job:
                del self._running[name]
