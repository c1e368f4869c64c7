"""Puts the table on the screen, from tiles painted at a few fixed scales."""

import math
from collections.abc import Iterator
from itertools import count
from time import perf_counter
from typing import NamedTuple

from pygame import Rect, Surface, transform

from game.art.painting.raster import Bounds, Window
from game.art.serving import placeholders
from game.art.serving.cache import PictureCache
from game.art.serving.frame_budget import FrameBudget
from game.art.serving.render_queue import RenderQueue
from game.art.serving.requests import Tile, Urgency
from game.art.subjects import Scenery

LEVELS = (2, 3, 4, 6, 8, 11, 14, 18, 22, 27, 33, 42, 54, 70, 92, 120, 160, 220)
# The whole table is painted first at about this size, to have something to show everywhere.
OVERVIEW_PX = 600
MOST_TABLES = 32


class Source(NamedTuple):
    window: Window
    picture: Surface


class Fitted(NamedTuple):
    """A tile at the screen's scale, and the scale of what it was made from."""

    picture: Surface
    level: float


class Table:
    def __init__(self, number: int, scenery: Scenery) -> None:
        self.number, self.scenery = number, scenery
        self.overview = max((level for level in LEVELS if level * max(scenery.size) <= OVERVIEW_PX), default=LEVELS[0])
        self.levels = {self.overview}
        self.recent_ppis = [0.0, 0.0, 0.0]

    def tiles(self, level: int, bounds: Bounds) -> Iterator[Tile]:
        # Close up, shadows reach far in from outside a tile, and larger tiles repeat less of that work.
        side = 256 if level < 125 else 384
        width, height = math.ceil(self.scenery.size[0] * level), math.ceil(self.scenery.size[1] * level)
        lefts = range(int(bounds[0] * level / side) * side, min(width, math.ceil(bounds[2] * level)), side)
        for top in range(int(bounds[1] * level / side) * side, min(height, math.ceil(bounds[3] * level)), side):
            for left in lefts:
                yield Tile(self.number, Window(left, top, min(side, width - left), min(side, height - top), level))


def _placed(window: Window, ppi: float) -> Rect:
    """Where the window falls at another scale. Edges are rounded, not sizes, so that neighbours meet."""
    zoom = ppi / window.ppi
    left, top = round(window.left * zoom), round(window.top * zoom)
    right, bottom = round((window.left + window.width) * zoom), round((window.top + window.height) * zoom)
    return Rect(left, top, right - left, bottom - top)


def _stretch(canvas: Surface, corner: tuple[int, int], ppi: float, sources: list[Source], smooth: bool) -> None:
    """Fill the canvas, on which the table's corner falls at `corner`, scaling only what shows."""
    wanted, whole = Window(-corner[0], -corner[1], *canvas.size, ppi).bounds(), canvas.get_rect()
    for window, picture in sources:
        part = window.part(wanted)
        place = _placed(part, ppi).move(corner)
        if not place.colliderect(whole):
            continue
        crop = picture.subsurface(part.left - window.left, part.top - window.top, part.width, part.height)
        if smooth:
            canvas.blit(transform.smoothscale(crop, place.size), place)
        elif whole.inflate(4, 4).contains(place) and canvas.get_masks() == crop.get_masks():
            # Squeezing by a pixel or two goes unseen in motion, and saves a copy.
            place = place.clip(whole)
            transform.scale(crop, place.size, canvas.subsurface(place))
        else:
            canvas.blit(transform.scale(crop, place.size), place)


class GroundView:
    def __init__(self, queue: RenderQueue, budget: FrameBudget) -> None:
        self._queue, self._budget = queue, budget
        self._tables: list[Table] = []
        self._numbers = count()
        self._fitted: PictureCache[Fitted] = PictureCache(megabytes=16)

    def draw(self, target: Surface, scenery: Scenery, origin: tuple[float, float], ppi: float) -> None:
        table, clip = self._table(scenery), target.get_clip()
        left, top = round(origin[0]), round(origin[1])
        seen = clip.clip(left, top, round(scenery.size[0] * ppi), round(scenery.size[1] * ppi))
        if not seen:
            return
        self._queue.tiles.widen(4 * seen.width * seen.height)
        self._fitted.widen(2 * seen.width * seen.height)
        level = next((level for level in LEVELS if level >= ppi * 0.98), LEVELS[-1])
        table.levels.add(level)
        others = sorted(table.levels - {level}, key=lambda other: abs(math.log(other / level)))
        if level > table.overview * 1.3 and not self._queue.may_block:
            for tile in table.tiles(table.overview, (0, 0, *scenery.size)):
                self._queue.fetch(tile, Urgency.OVERVIEW)
        # While the zoom is changing, no tile would be shown twice, so none is worth scaling nicely.
        settled = self._queue.may_block or ppi in table.recent_ppis
        table.recent_ppis = [ppi, *table.recent_ppis[:-1]]
        view = Window(seen.x - left, seen.y - top, *seen.size, ppi)
        places = {tile: _placed(tile.window, ppi).move(left, top) for tile in table.tiles(level, view.bounds())}
        for tile, place in sorted(places.items(), key=lambda item: math.dist(item[1].center, seen.center)):
            shown = place.clip(seen)
            if not shown:
                continue
            sources = self._sources(table, tile, others)
            if fitted := self._fit(tile, sources, ppi, settled):
                target.blit(fitted, shown, shown.move(-place.x, -place.y))
            else:
                self._budget.owed = True
                _stretch(target.subsurface(shown), (left - shown.x, top - shown.y), ppi, sources, smooth=False)

    def _table(self, scenery: Scenery) -> Table:
        # Hashing a scenery costs as much as its points; comparing is quick, whether it is the same one or not.
        for table in reversed(self._tables):
            if table.scenery == scenery:
                table.scenery = scenery
                return table
        self._tables.append(table := Table(next(self._numbers), scenery))
        self._queue.sceneries[table.number] = scenery
        if len(self._tables) > MOST_TABLES:
            del self._queue.sceneries[self._tables.pop(0).number]
        return table

    def _sources(self, table: Table, tile: Tile, others: list[int]) -> list[Source]:
        """The tile itself, or else its place at the first of the other scales that has it, or else the stand-in."""
        if picture := self._queue.fetch(tile, Urgency.GROUND):
            return [Source(tile.window, picture)]
        ppi, bounds = tile.window.ppi, tile.window.bounds(-1e-6)
        for level in others:
            sources = []
            for other in table.tiles(level, bounds):
                if not (picture := self._queue.find(other)):
                    break
                sources.append(Source(other.window, picture))
            else:
                return sources
        size = max(table.scenery.size)
        flat_ppi = (400.5 if size * ppi < 500 else 1300.5) / size
        key = (table.number, flat_ppi)
        if not (picture := self._queue.tiles.get(key)):
            picture = placeholders.ground(table.scenery, flat_ppi)
            self._queue.tiles.put(key, picture, picture)
        return [Source(Window(0, 0, *picture.size, flat_ppi), picture)]

    def _fit(self, tile: Tile, sources: list[Source], ppi: float, settled: bool) -> Surface | None:
        """The tile smoothly scaled, if it is cached or there is time to do it."""
        fitted, level = self._fitted.get((tile, ppi)), sources[0].window.ppi
        if fitted and fitted.level in (level, tile.window.ppi):
            return fitted.picture
        if self._budget.spent or not settled:
            self._budget.owed = True
            return fitted.picture if fitted else None
        start, place = perf_counter(), _placed(tile.window, ppi)
        if sources[0].window == tile.window:
            picture = transform.smoothscale(sources[0].picture, place.size)
        else:
            picture = Surface(place.size, depth=32)
            _stretch(picture, (-place.x, -place.y), ppi, sources, smooth=True)
        self._fitted.put((tile, ppi), Fitted(picture, level), picture)
        self._budget.charge(start)
        return picture
