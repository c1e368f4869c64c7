"""Long work done in another process, so that the window stays quick and pymunk stays on one thread."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from game.ai.worker import follow_parent

News = TypeVar("News")


class Errand(Generic[News]):
    """Runs `work`, which must be picklable, and hands over what it yields. Nothing here keeps a frame waiting."""

    def __init__(self, work: Callable[[], Iterator[News]]) -> None:
        self._arrived: deque[News] = deque()
        self._cancelled = threading.Event()
        self._courier = threading.Thread(target=self._carry, args=(work,), name="errand", daemon=True)
        self._courier.start()

    @property
    def running(self) -> bool:
        """False once the work has ended, well or badly, and all its news has been taken."""
        return self._courier.is_alive() or bool(self._arrived)

    def take_news(self) -> list[News]:
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def cancel(self) -> None:
        self._cancelled.set()

    def _carry(self, work: Callable[[], Iterator[News]]) -> None:
        context = multiprocessing.get_context("spawn")
        line, far_end = context.Pipe(duplex=False)
        process = context.Process(target=_run, args=(work, far_end), name="errand", daemon=True)
        with line, suppress(EOFError, OSError):
            with far_end:
                process.start()
            while not self._cancelled.is_set():
                if line.poll(0.05):
                    self._arrived.append(line.recv())
        if process.pid:
            process.kill()
            process.join()


def _run(work: Callable[[], Iterator[News]], line: Connection) -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(BrokenPipeError):
        for news in work():
            line.send(news)
