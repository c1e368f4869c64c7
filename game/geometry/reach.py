"""The area that a round base can walk to, from the same search as its paths."""

import math
from collections.abc import Iterator
from itertools import islice

import shapely

from game.geometry.bends import Bend
from game.geometry.paths import Arrival, Course
from game.geometry.shapes import Point, shifted

_RAY_STEP = math.radians(3)


def fans(course: Course, start: Point, limit: float) -> Iterator[shapely.Geometry]:
    """Areas that together make up the reach: what lies open from the start, and from each bend on the way."""
    for arrival in _outlooks(course, start, limit):
        rays = list(_rays(course, arrival, limit))
        if len(rays) > 1:
            outline = [tip for _, tip in rays] + [root for root, _ in reversed(rays) if arrival.bend.radius]
            yield shapely.make_valid(shapely.Polygon(outline), method="structure")


def outposts(course: Course, start: Point, limit: float, most_bends: int) -> list[Point]:
    """Points along the rim of the reach, as seen from the start and from so many of the nearest bends."""
    outlooks = islice(_outlooks(course, start, limit), most_bends + 1)
    return [tip for arrival in outlooks for _, tip in _rays(course, arrival, limit)]


def _outlooks(course: Course, start: Point, limit: float) -> Iterator[Arrival]:
    yield Arrival(Bend(*start, 0.0), 0.0, 0.0, 0.0, None)
    covered: dict[Bend, list[Arrival]] = {}
    for arrival in course.explore([start], limit):
        earlier = covered.setdefault(arrival.bend, [])
        if not any(abs(math.remainder(other.angle - arrival.angle, math.tau)) < _RAY_STEP for other in earlier):
            earlier.append(arrival)
            yield arrival


def _rays(course: Course, arrival: Arrival, limit: float) -> Iterator[tuple[Point, Point]]:
    """The root and tip of each straight run that leaves the bend."""
    bend = arrival.bend
    for step in range(round(math.tau / _RAY_STEP) + 1):
        angle = arrival.angle + math.copysign(step * _RAY_STEP, bend.radius)
        root, left = bend.point(angle), limit - arrival.length - step * _RAY_STEP * abs(bend.radius)
        if left <= 0 or not course.is_open(root):
            break
        yield root, course.slide(root, shifted(root, (math.cos(angle), math.sin(angle)), left))
