"""Puts miniatures on the screen: the right sprite if it is painted, and meanwhile the nearest thing to it."""

from bisect import bisect_left
from dataclasses import dataclass
from time import perf_counter

import numpy as np
from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, Surface, surfarray, transform

from game.art.painting.palette import DEEPEST_SHADOW
from game.art.painting.poses import Pose, pose_of
from game.art.serving import placeholders
from game.art.serving.cache import PictureCache
from game.art.serving.frame_budget import FrameBudget
from game.art.serving.render_queue import RenderQueue
from game.art.serving.requests import Figure, Urgency
from game.art.subjects import Miniature

# Small sprites are painted well above the screen's scale, since scaling down by only a little blurs them.
LEVELS = (24, 48, 80, 124, 160, 224)
LEVEL_SERVES_UP_TO = (16, 34, 60, 110, 160)
# Keeps the sprite of a huge round base within bounds.
WIDEST_BASE_PX = 360
STAND_IN_PPI = 40
# Once the frame's budget is spent, a sprite this near to the right scale is shown unscaled. It grows with the overrun.
NEAR_ENOUGH = 0.04
LENIENCE = 0.2
MOST_REMEMBERED = 20_000
GHOST_ALPHA = np.interp(np.arange(256), (DEEPEST_SHADOW * 255, 245), (0, 220)).astype(np.uint8)

Painted = dict[int, Figure]


def rung(ppi: float) -> int:
    return bisect_left(LEVEL_SERVES_UP_TO, ppi)


@dataclass(slots=True)
class Fit:
    """A sprite at the screen's scale."""

    picture: Surface
    ppi: float
    source: Figure | None
    smooth: bool
    final: bool
    frame: int  # when it was last found to be the best there is


class PoseSprites:
    """All that is known of one pose. Miniatures share it, and it hashes by identity, which is quick."""

    __slots__ = ("figures", "latest", "painted_at", "pose")

    def __init__(self, pose: Pose, painted_at: tuple[Painted, ...]) -> None:
        self.pose = pose
        # The sprites painted at each scale: of this pose, of its other facings, and of its other variants.
        self.painted_at = painted_at
        self.figures: Painted = {}
        self.latest = [0.0, 0.0]  # the last scale fitted, as a model and as a ghost

    def figure(self, rung: int) -> Figure:
        if rung not in self.figures:
            ceiling = LEVELS[-1] if self.pose.square else WIDEST_BASE_PX / self.pose.base
            self.figures[rung] = Figure(self.pose, min(LEVELS[rung], ceiling))
        return self.figures[rung]


def _paled(sprite: Surface) -> Surface:
    ghost = sprite.copy()
    ghost.fill((190, 190, 190), special_flags=BLEND_RGB_MULT)
    ghost.fill((62, 65, 65), special_flags=BLEND_RGB_ADD)
    alpha = surfarray.pixels_alpha(ghost).T
    alpha[:] = GHOST_ALPHA.take(alpha)
    return ghost


def scaled(sprite: Surface, zoom: float, smooth: bool = True) -> Surface:
    """To even sides, so that the centre stays on a pixel's corner."""
    size = 2 * max(1, round(sprite.width * zoom / 2)), 2 * max(1, round(sprite.height * zoom / 2))
    return transform.smoothscale(sprite, size) if smooth else transform.scale(sprite, size)


class FigureView:
    def __init__(self, queue: RenderQueue, budget: FrameBudget) -> None:
        self._queue, self._budget = queue, budget
        self._by_miniature: dict[Miniature, PoseSprites] = {}
        self._by_pose: dict[Pose, PoseSprites] = {}
        self._families: dict[Pose, Painted] = {}
        self._fits: PictureCache[Fit] = PictureCache(megabytes=16)
        self._stand_ins: PictureCache[Surface] = PictureCache(megabytes=6)
        self._frame = 0

    def make_room(self, screen_pixels: int) -> None:
        """Sprites overlap, so a crowded screen holds several times its own area of them."""
        self._fits.widen(4 * screen_pixels)

    def next_frame(self) -> None:
        self._frame += 1

    def note(self, figure: Figure) -> None:
        """Record that a sprite has been painted."""
        for painted in self._sprites_of(figure.pose).painted_at:
            painted[bisect_left(LEVELS, figure.ppi)] = figure

    def sprite(self, miniature: Miniature, ppi: float, ghost: bool) -> Surface:
        sprites = self._by_miniature.get(miniature) or self._cast(miniature)
        fit = self._fits.get((sprites, ppi, ghost))
        if fit and (fit.final or fit.frame == self._frame):
            return fit.picture
        start = perf_counter()
        picture = self._refit(sprites, ppi, ghost, fit)
        self._budget.charge(start)
        return picture

    def _cast(self, miniature: Miniature) -> PoseSprites:
        if len(self._by_miniature) > MOST_REMEMBERED:
            self._by_miniature.clear()
        sprites = self._by_miniature[miniature] = self._sprites_of(pose_of(miniature))
        return sprites

    def _sprites_of(self, pose: Pose) -> PoseSprites:
        if pose not in self._by_pose:
            if len(self._by_pose) > MOST_REMEMBERED / 2:
                self._by_pose.clear()
                self._by_miniature.clear()
            any_facing = self._families.setdefault(pose._replace(facing=0), {})
            any_variant = self._families.setdefault(pose._replace(facing=0, variant=-1, thinned=0), {})
            self._by_pose[pose] = PoseSprites(pose, ({}, any_facing, any_variant))
        return self._by_pose[pose]

    def _best(self, sprites: PoseSprites, rung: int) -> tuple[Figure | None, Surface]:
        wanted = sprites.figure(rung)
        if picture := self._queue.fetch(wanted, Urgency.REFINEMENT if sprites.painted_at[-1] else Urgency.UNPAINTED):
            return wanted, picture
        for painted in sprites.painted_at:
            while painted:
                nearest = rung if rung in painted else min(painted, key=lambda other: abs(other - rung - 0.3))
                if picture := self._queue.find(painted[nearest]):
                    return painted[nearest], picture
                del painted[nearest]
        if not (picture := self._stand_ins.get(sprites)):
            picture = placeholders.miniature(sprites.pose, STAND_IN_PPI)
            self._stand_ins.put(sprites, picture, picture)
        return None, picture

    def _refit(self, sprites: PoseSprites, ppi: float, ghost: bool, fit: Fit | None) -> Surface:
        hurried = self._budget.spent
        if hurried:
            self._budget.owed = True
            old = fit or self._fits.get((sprites, sprites.latest[ghost], ghost))
            if old and abs(old.ppi - ppi) < ppi * (NEAR_ENOUGH + LENIENCE * self._budget.overdraft):
                return old.picture
        source, picture = self._best(sprites, rung(ppi))
        if fit and fit.smooth and fit.source == source:
            fit.frame = self._frame
            return fit.picture
        zoom = ppi / (source.ppi if source else STAND_IN_PPI)
        turn = source.pose.facing - sprites.pose.facing if source else 0
        if turn and not hurried:
            picture = transform.rotozoom(picture, turn, zoom)
        else:
            picture = scaled(picture, zoom, smooth=not hurried)
            picture = transform.rotate(picture, turn) if turn else picture
        picture = _paled(picture) if ghost else picture
        final = not hurried and source is sprites.figure(rung(ppi))
        self._fits.put((sprites, ppi, ghost), Fit(picture, ppi, source, not hurried, final, self._frame), picture)
        sprites.latest[ghost] = ppi
        return picture
