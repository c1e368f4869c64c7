"""The window's source of art, which never keeps a frame waiting."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from pygame import Surface

from game.art.painting.poses import pose_of
from game.art.serving import placeholders
from game.art.serving.cache import PictureCache
from game.art.serving.figure_view import LEVELS, FigureView, rung, scaled
from game.art.serving.frame_budget import FrameBudget
from game.art.serving.ground_view import GroundView
from game.art.serving.render_queue import BackgroundQueue, InstantQueue, RenderQueue
from game.art.serving.requests import Figure, Marker, Portrait, Request, Swatch, Urgency
from game.art.subjects import Miniature, Scenery

GROUND_SECONDS = 0.001
FIGURE_SECONDS = 0.002


class Studio:
    """Serves the best art it has, and gets better art painted meanwhile.

    Ask again for everything on each redraw, call `poll` once a frame, and copy a surface before altering it.
    Without `background`, art is painted while the caller waits. Without `painted`, there are only flat stand-ins.
    """

    def __init__(self, background: bool = True, painted: bool = True) -> None:
        self._queue = RenderQueue() if not painted else BackgroundQueue() if background else InstantQueue()
        self._budgets = [FrameBudget(limit if background else math.inf) for limit in (GROUND_SECONDS, FIGURE_SECONDS)]
        self._ground = GroundView(self._queue, self._budgets[0])
        self._figures = FigureView(self._queue, self._budgets[1])
        self._odds_and_ends: PictureCache[Surface] = PictureCache(megabytes=6)
        # For portraits, swatches and objectives: a cached panel is drawn again only while this goes up.
        self.stand_ins_served = 0

    def draw_ground(self, target: Surface, scenery: Scenery, origin: tuple[float, float], ppi: float) -> None:
        """Draw as much of the table as falls in the target's clip, with its top left corner at `origin`."""
        self._figures.make_room(target.get_clip().width * target.get_clip().height)
        self._ground.draw(target, scenery, origin, ppi)

    def miniature(self, miniature: Miniature, ppi: float, ghost: bool = False) -> Surface:
        """A sprite centred on the centre of the base. A ghost is paled and has no shadow."""
        return self._figures.sprite(miniature, ppi, ghost)

    def objective(self, owner: str | None, ppi: float, look: str = "marker") -> Surface:
        """A brass hexagon, centred. The plain marker has room for a letter; any other look stands on a larger one."""
        wanted = Marker(owner, look, LEVELS[rung(ppi)])
        self._queue.fetch(wanted, Urgency.UNPAINTED)
        for level in (wanted.ppi, *reversed(LEVELS)):
            if picture := self._queue.find(Marker(owner, look, level)):
                return self._kept((owner, look, level, ppi), partial(scaled, picture, ppi / level))
        self.stand_ins_served += 1
        return self._kept((owner, ppi), lambda: placeholders.objective(owner, ppi))

    def portrait(self, miniature: Miniature, size_px: int) -> Surface:
        """The miniature facing up, filling a square with a clear background."""
        pose = pose_of(miniature)._replace(facing=0)
        return self._card(Portrait(pose, size_px), lambda: placeholders.portrait(pose, size_px))

    def swatch(self, kind: str, ground: str, size_px: int) -> Surface:
        """A square sample of a kind of terrain, or of "road"."""
        return self._card(Swatch(kind, ground, size_px), lambda: placeholders.swatch(kind, ground, size_px))

    def poll(self) -> bool:
        """Take in finished art, and say whether a redraw would look better."""
        arrivals = self._queue.collect()
        for request in arrivals:
            if isinstance(request, Figure):
                self._figures.note(request)
        self._figures.next_frame()
        owed = [budget.renew() for budget in self._budgets]
        return bool(arrivals) or any(owed)

    @property
    def busy(self) -> bool:
        """Whether better art is on its way, so that `poll` should still be called."""
        return self._queue.busy or any(budget.owed for budget in self._budgets)

    def close(self) -> None:
        """End the painter's process. What has been painted can still be drawn."""
        self._queue.close()

    def _card(self, request: Request, stand_in: Callable[[], Surface]) -> Surface:
        if picture := self._queue.fetch(request, Urgency.CARD):
            return picture
        self.stand_ins_served += 1
        return self._kept(request, stand_in)

    def _kept(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        if not (picture := self._odds_and_ends.get(key)):
            picture = make()
            self._odds_and_ends.put(key, picture, picture)
        return picture
