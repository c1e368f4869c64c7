"""Queues requests for pictures, so that no frame waits for painting.

Each frame requests the pictures it lacks. A thread sends the most urgent request to the worker process, one at a time,
and leaves the picture for a later frame to collect. Newer requests replace older ones of the same kind.
"""

import contextlib
import logging
import threading
from collections import deque
from functools import partial

import pygame
from pygame import Surface

from game.art.serving.cache import PictureCache
from game.art.serving.requests import Figure, Request, Tile, Urgency
from game.art.subjects import Scenery
from game.processes import WorkerDied, Workers

Requests = dict[type, dict[Request, Urgency]]
CLOSE_UP_PPI = 48
ARRIVALS_A_FRAME = 6


def _paint_in_worker(request: Request, scenery: Scenery | None) -> tuple[tuple[int, int], bytes]:
    from game.art.serving.render_worker import paint_pixels  # slow to import, and the window has no use for it

    return paint_pixels(request, scenery)


class RenderQueue:
    """Caches finished pictures. This base class paints nothing, so the placeholders stay."""

    may_block = False  # whether a frame may take as long as it likes

    def __init__(self) -> None:
        self.sceneries: dict[int, Scenery] = {}
        self.tiles: PictureCache[Surface] = PictureCache(megabytes=32)
        self._sprites: PictureCache[Surface] = PictureCache(megabytes=24)
        # A cache of their own, or zooming in on a few models would evict all the others' sprites.
        self._close_ups: PictureCache[Surface] = PictureCache(megabytes=28)
        self._table_in_hand: int | None = None

    @property
    def busy(self) -> bool:
        return False

    def find(self, request: Request) -> Surface | None:
        return self._cache_for(request).get(request)

    def fetch(self, request: Request, urgency: Urgency) -> Surface | None:
        """The picture if it is ready; otherwise it is requested."""
        return self.find(request) or self._request(request, urgency)

    def collect(self) -> list[Request]:
        """Once a frame: send the frame's requests, and return what has been painted since the last."""
        return []

    def close(self) -> None:
        pass

    def _request(self, request: Request, urgency: Urgency) -> Surface | None:
        return None

    def _cache_for(self, request: Request) -> PictureCache[Surface]:
        if isinstance(request, Tile):
            return self.tiles
        return self._close_ups if isinstance(request, Figure) and request.ppi > CLOSE_UP_PPI else self._sprites

    def _keep(self, request: Request, picture: Surface) -> Surface:
        if isinstance(request, Tile):
            # Without an alpha channel, the ground is blitted as a plain copy.
            picture.set_alpha(None)
            opaque = Surface(picture.size, depth=32)
            opaque.blit(picture)
            picture = opaque
        return self._cache_for(request).put(request, picture, picture)

    def _scenery_to_send(self, request: Request) -> Scenery | None:
        if not isinstance(request, Tile) or request.table == self._table_in_hand:
            return None
        scenery = self.sceneries[request.table]
        self._table_in_hand = request.table
        return scenery


class InstantQueue(RenderQueue):
    """Paints in this process, while the caller waits."""

    may_block = True

    def __init__(self) -> None:
        from game.art.serving.render_worker import Renderer

        super().__init__()
        self._renderer = Renderer()

    def _request(self, request: Request, urgency: Urgency) -> Surface:
        return self._keep(request, self._renderer.paint(request, self._scenery_to_send(request)))


class BackgroundQueue(RenderQueue):
    """Paints in one process of low priority, started by the first request. If that dies, the placeholders stay."""

    def __init__(self) -> None:
        super().__init__()
        self._requests: Requests = {}
        self._sender = threading.Thread(target=self._carry, name="art requests", daemon=True)
        self._arrivals: deque[tuple[Request, Surface | None]] = deque()
        self._failed: set[Request] = set()
        self._lock = threading.Condition()  # guards all that follows
        self._queue: Requests = {}
        self._taken: set[Request] = set()
        self._workers: Workers | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        with self._lock:
            return not self._closed and bool(self._requests or self._taken or any(self._queue.values()))

    def _request(self, request: Request, urgency: Urgency) -> None:
        if request not in self._failed:
            self._requests.setdefault(type(request), {}).setdefault(request, urgency)

    def collect(self) -> list[Request]:
        requests, self._requests = self._requests, {}
        if not (requests or self._arrivals):
            return []
        with self._lock:
            for request in self._taken:
                requests.get(type(request), {}).pop(request, None)
            self._queue.update(requests)
            arrivals = [self._arrivals.popleft() for _ in range(min(len(self._arrivals), ARRIVALS_A_FRAME))]
            self._taken.difference_update(request for request, _ in arrivals)
            self._lock.notify()
        if self._sender.ident is None and not self._closed:
            self._sender.start()
        self._failed.update(request for request, picture in arrivals if picture is None)
        return [request for request, picture in arrivals if picture and self._keep(request, picture)]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._lock.notify()
            if self._workers:
                self._workers.close()
        if self._sender.is_alive():
            self._sender.join()

    def _next(self) -> tuple[Request, Scenery | None] | None:
        """Wait for the most urgent request, and among equals the first made. None means that the queue has closed."""
        with self._lock:
            while self._lock.wait_for(lambda: self._closed or any(self._queue.values())) and not self._closed:
                requests = min(filter(None, self._queue.values()), key=lambda requests: min(requests.values()))
                request = min(requests, key=requests.__getitem__)
                del requests[request]
                with contextlib.suppress(KeyError):  # its table is no longer shown
                    scenery = self._scenery_to_send(request)
                    self._taken.add(request)
                    return request, scenery
        return None

    def _carry(self) -> None:
        with self._lock:
            self._workers = workers = Workers()
        try:
            while order := self._next():
                self._arrivals.append((order[0], _painted(workers, *order)))
        except WorkerDied:
            # Python stops the worker as it exits, which is not an error.
            if not self._closed and threading.main_thread().is_alive():
                logging.getLogger(__name__).warning("The painter has stopped, so new art will be plain.")
        finally:
            with self._lock:
                self._closed = True
            workers.close()


def _painted(workers: Workers, request: Request, scenery: Scenery | None) -> Surface | None:
    """Waits for the picture. None if it cannot be painted."""
    try:
        size, pixels = workers.submit(partial(_paint_in_worker, request, scenery)).result()
    except WorkerDied:
        raise
    except Exception:
        logging.getLogger(__name__).exception("Could not paint %s", request)
        return None
    return pygame.image.frombytes(pixels, size, "BGRA")
