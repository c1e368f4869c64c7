"""The country that a campaign crosses, laid out as a very large table so that the table's painter can paint it."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.art.subjects import Outline, Scenery
from game.content.campaigns.schema import CampaignFile
from game.geometry.polygons import parts, ring_points
from game.geometry.shapes import Point

SIZE = WIDTH, DEPTH = 100.0, 60.0
_MARGIN = 10.0
# How far north or south of the high road each of a chapter's battles lies.
_ASIDE = (-12.0, 11.0, -22.0, 21.5)
_CLEARING = 3.4
# For each sort of country: the kinds of terrain, with how many pieces to try and their usual radius.
_SCATTER = {
    "farmland": (("hill", 5, 6.0), ("wood", 16, 4.2), ("rough", 8, 3.4), ("water", 2, 2.6)),
    "forest": (("wood", 60, 5.2), ("hill", 3, 5.0), ("water", 3, 2.8), ("rough", 5, 3.0)),
    "fen": (("water", 26, 4.4), ("rough", 26, 3.8), ("wood", 10, 2.8)),
    "hills": (("hill", 22, 6.5), ("rock", 12, 1.9), ("wood", 12, 3.6), ("rough", 8, 3.2)),
}


class Country(NamedTuple):
    """`forks` has the start, and then where each chapter's lanes leave the high road.

    `lanes` go by chapter, and each runs from the fork to one battle's place.
    """

    scenery: Scenery
    high_road: Outline
    forks: list[Point]
    lanes: list[list[Outline]]

    def road_between(self, start: float, end: float) -> list[Point]:
        """The high road, from one easting to another."""
        stretch = shapely.clip_by_rect(shapely.LineString(self.high_road), start, 0, end, DEPTH)
        return [(x, y) for x, y in shapely.get_coordinates(stretch).tolist()]


@lru_cache(maxsize=8)
def country_of(file: CampaignFile) -> Country:
    """It depends only on the file, so a campaign's map is the same in every game of it."""
    random, count = Random(file.name), len(file.chapters)
    phase, step = random.uniform(0, math.tau), (WIDTH - 2 * _MARGIN - 6) / max(1, count - 1)

    def road(x: float) -> Point:
        return x, DEPTH / 2 - 1 + 3.5 * math.sin(phase + x / 11)

    forks = [road(4.0), *(road(_MARGIN + 3 + step * number) for number in range(count))]
    places = [
        [(x + random.uniform(1, 4), y + aside + random.uniform(-1, 1)) for aside in _ASIDE[: len(chapter.battles)]]
        for (x, y), chapter in zip(forks[1:], file.chapters, strict=True)
    ]
    high_road = tuple(road(x) for x in range(-4, int(WIDTH) + 8, 4))
    lanes, by_chapter = [], []
    for fork, some in zip(forks[1:], places, strict=True):
        near = [_lane(fork, place, random) for place in some[:2]]
        far = [_lane(start, place, random) for start, place in zip(some, some[2:], strict=False)]
        lanes += near + far
        by_chapter.append(near + [(*first, *second[1:]) for first, second in zip(near, far, strict=False)])
    terrain = _river(random, forks[1 + count // 2][0] - step * 0.38 if count > 1 else WIDTH * 0.6, high_road)
    clearings = [shapely.Point(place).buffer(_CLEARING) for some in places for place in some]
    taken = shapely.union_all([*clearings, shapely.MultiLineString([high_road, *lanes]).buffer(1.6)])
    taken = shapely.union_all([taken, *(shape.buffer(0.8) for _, shape in terrain)])
    for place in (place for some in places for place in some):
        for _ in range(4):
            house = _house(place, random)
            if not house.intersects(taken):
                terrain.append((random.choice(("building", "building", "ruin")), house))
                taken = taken.union(house.buffer(0.7))
    for kind, tries, radius in _SCATTER[file.country]:
        for _ in range(tries):
            # Trimmed to the room that there is, and rounded again.
            for piece in parts(_blob(radius, random).difference(taken).buffer(-1.1).buffer(1.0, quad_segs=4)):
                terrain.append((kind, piece))
                taken = taken.union(piece.buffer(0.2))
    outlines = tuple((kind, ring_points(shape.exterior)) for kind, shape in terrain)
    return Country(Scenery(SIZE, outlines, file.ground, (high_road, *lanes)), high_road, forks, by_chapter)


def _lane(fork: Point, place: Point, random: Random) -> Outline:
    return fork, ((fork[0] + place[0]) / 2 + random.uniform(-2, 2), (fork[1] + place[1]) / 2), place


def _river(random: Random, x: float, high_road: Outline) -> list[tuple[str, shapely.Polygon]]:
    """From north to south, with a bridge for the high road."""
    phase = random.uniform(0, math.tau)
    course = shapely.LineString([(x + 1.7 * math.sin(phase + y / 5), y) for y in range(-3, int(DEPTH) + 5, 2)])
    at = course.intersection(shapely.LineString(high_road)).centroid
    return [("water", course.buffer(1.4)), ("bridge", shapely.box(at.x - 2.9, at.y - 1.4, at.x + 2.9, at.y + 1.4))]


def _house(near: Point, random: Random) -> shapely.Polygon:
    way = random.choice((0, math.pi)) + random.uniform(-0.7, 0.7)
    x, y = near[0] + 5.4 * math.cos(way), near[1] + 5.4 * math.sin(way)
    return affinity.rotate(shapely.box(x - 1.3, y - 0.9, x + 1.3, y + 0.9), random.uniform(0, 180))


def _blob(radius: float, random: Random) -> BaseGeometry:
    x, y = random.uniform(0, WIDTH), random.uniform(0, DEPTH)
    spots = [(x + random.uniform(-radius, radius), y + random.uniform(-radius, radius) * 0.7) for _ in range(4)]
    return shapely.MultiPoint(spots).buffer(radius * 0.7).buffer(2).buffer(-2)
