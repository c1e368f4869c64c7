"""Runs work in other processes: the window never waits for it, and pymunk stays on one thread.

`ProcessPoolExecutor` would not do: it cannot end work that has begun, and it can hang if a worker dies while answering.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, Generic, Literal, NamedTuple, TypeVar

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

T = TypeVar("T")
_NICENESS = 5


class WorkerDied(Exception):
    """The process could not start, or ended before it answered."""


class _Task(NamedTuple):
    work: Callable[[], Any]
    on_item: Callable[[Any], object] | None
    future: Future[Any]


class _Reply(NamedTuple):
    kind: Literal["item", "result", "error"]
    value: Any


class Workers:
    """Processes that take work in the order given. They ignore Ctrl-C, and end when this process does.

    Work must be picklable: a module's function, or a `partial` of one. Each process first calls `set_up`.
    A thread here talks to each, so no method waits for the work. Once one has died, all that it takes fails.
    """

    def __init__(self, count: int = 1, set_up: Callable[[], object] | None = None, low_priority: bool = True) -> None:
        self._set_up, self._low_priority = set_up, low_priority
        self._tasks: SimpleQueue[_Task | None] = SimpleQueue()
        self._lock = threading.Lock()  # Guards the next two.
        self._processes: list[BaseProcess] = []
        self._closed = False
        self._threads = [threading.Thread(target=self._attend, name="worker", daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """The future holds what `work` returned or raised, or `WorkerDied`. Waiting work can be cancelled."""
        return self._queue(work, None)

    def stream(self, work: Callable[[], Iterable[T]], on_item: Callable[[T], object]) -> Future[None]:
        """Calls `on_item`, on another thread, with each thing that `work` yields."""
        return self._queue(work, on_item)

    def close(self) -> None:
        """Kills the processes. Work that is unfinished, or given later, fails with `WorkerDied`."""
        with self._lock:
            self._closed = True
            for process in self._processes:
                process.kill()
            for _ in self._threads:
                self._tasks.put(None)

    def _queue(self, work: Callable[[], Any], on_item: Callable[[Any], object] | None) -> Future[Any]:
        future: Future[Any] = Future()
        with self._lock:
            if self._closed:
                future.set_exception(WorkerDied())
            else:
                self._tasks.put(_Task(work, on_item, future))
        return future

    def _attend(self) -> None:
        """Starts one process, and hands it tasks until `close`."""
        if sys.platform != "win32":
            # The process inherits the mask, so Ctrl-C cannot catch it starting. Starting the tracker would clear it.
            with suppress(OSError):
                resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        context = multiprocessing.get_context("spawn")
        line, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end, self._low_priority), daemon=True)
        with line:
            # If it does not start, the line is dead, and each task finds that out.
            with far_end, suppress(OSError):
                process.start()
                with self._lock:
                    self._processes.append(process)
                    if self._closed:
                        process.kill()
            # On Windows a process that dies while starting leaves the line open, so wait for its greeting or its end.
            if process.pid and line not in wait([line, process.sentinel]):
                line.close()
            with suppress(EOFError, OSError):
                line.recv()
            if self._set_up:
                with suppress(WorkerDied):
                    _ask(line, self._set_up, None)
            while task := self._tasks.get():
                if task.future.set_running_or_notify_cancel():
                    try:
                        task.future.set_result(_ask(line, task.work, task.on_item))
                    except Exception as error:
                        task.future.set_exception(error)
        if process.pid:
            process.join()


class BackgroundJob(Generic[T]):
    """Long work in a process of its own, for a screen to poll. An exception in the work ends it, and is logged."""

    def __init__(self, work: Callable[[], Iterable[T]]) -> None:
        self._arrived: deque[T] = deque()
        self._workers = Workers()
        self._future = self._workers.stream(work, self._arrived.append)
        self._future.add_done_callback(self._finish)

    @property
    def running(self) -> bool:
        """False once the work has ended, well or badly, and all that it yielded has been taken."""
        return not self._future.done() or bool(self._arrived)

    def take_news(self) -> list[T]:
        """What the work has yielded since the last call."""
        return [self._arrived.popleft() for _ in range(len(self._arrived))]

    def cancel(self) -> None:
        self._workers.close()

    def _finish(self, future: Future[None]) -> None:
        self._workers.close()
        if (error := future.exception()) and not isinstance(error, WorkerDied):
            logging.getLogger(__name__).error("Work in the background failed.", exc_info=error)


def _ask(line: Connection, work: Callable[[], Any], on_item: Callable[[Any], object] | None) -> Any:
    last = None
    with suppress(EOFError, OSError):
        line.send((work, on_item is not None))
        while (reply := line.recv()).kind == "item" and on_item:
            on_item(reply.value)
        last = reply
    # Not raised from the pipe's error, which would keep its buffer until a garbage collection that 3.14 complains of.
    if last is None:
        raise WorkerDied
    if last.kind == "error":
        raise last.value
    return last.value


def _serve(line: Connection, low_priority: bool) -> None:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if low_priority and sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        line.send(None)
        while True:
            for reply in _replies(*line.recv()):
                line.send(reply)


def _replies(work: Callable[[], Any], streams: bool) -> Iterable[_Reply]:
    try:
        result = work()
        if streams:
            yield from (_Reply("item", item) for item in result)
    except Exception as error:
        # A traceback does not survive pickling, but a note does.
        error.add_note(traceback.format_exc())
        yield _Reply("error", error)
    else:
        yield _Reply("result", None if streams else result)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
