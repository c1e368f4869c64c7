"""The area that a round base can walk to, from the same search as its paths."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from game.geometry.bends import Bend
from game.geometry.paths import Arrival, Course
from game.geometry.shapes import Point, shifted

_RAY_STEP = math.radians(3)
_RAYS = round(math.tau / _RAY_STEP)
# A way that reaches less than this much farther than another adds nothing that could be seen.
_NO_GAIN = 0.05


def fans(course: Course, starts: Sequence[Point], limit: float) -> Iterator[list[Point]]:
    """Outlines that together make up the reach: what lies open from the starts, and from each bend on the way.

    An outline may cross itself. It is empty where a way adds nothing, so that the caller can pause as often.
    """
    for start in starts:
        yield [tip for _, tip in _rays(course, _at_rest(start), limit)]
    # For each bend and direction, the shortest way there that has been fanned out from.
    shortest: dict[tuple[Bend, int], float] = {}
    for arrival in course.explore(starts, limit) if starts else ():
        bend, rays = arrival.bend, []
        for step, ray in enumerate(_rays(course, arrival, limit)):
            rays.append(ray)
            key = bend, (round(arrival.angle / _RAY_STEP) + (step if bend.radius > 0 else -step)) % _RAYS
            length = arrival.length + step * _RAY_STEP * abs(bend.radius)
            if length < shortest.get(key, math.inf) - _NO_GAIN:
                shortest[key] = length
            elif step:
                break
        yield [tip for _, tip in rays] + [root for root, _ in reversed(rays)] if len(rays) > 1 else []


def outposts(course: Course, start: Point, limit: float, most_bends: int) -> list[Point]:
    """Points along the rim of the reach, as seen from the start and from so many of the nearest bends."""
    outlooks = islice(_outlooks(course, start, limit), most_bends + 1)
    return [tip for arrival in outlooks for _, tip in _rays(course, arrival, limit)]


def _at_rest(start: Point) -> Arrival:
    return Arrival(Bend(*start, 0.0), 0.0, 0.0, 0.0, None)


def _outlooks(course: Course, start: Point, limit: float) -> Iterator[Arrival]:
    yield _at_rest(start)
    covered: dict[Bend, list[Arrival]] = {}
    for arrival in course.explore([start], limit):
        earlier = covered.setdefault(arrival.bend, [])
        if not any(abs(math.remainder(other.angle - arrival.angle, math.tau)) < _RAY_STEP for other in earlier):
            earlier.append(arrival)
            yield arrival


def _rays(course: Course, arrival: Arrival, limit: float) -> Iterator[tuple[Point, Point]]:
    """The root and tip of each straight run that leaves the bend."""
    bend = arrival.bend
    for step in range(_RAYS + 1):
        angle = arrival.angle + math.copysign(step * _RAY_STEP, bend.radius)
        root, left = bend.point(angle), limit - arrival.length - step * _RAY_STEP * abs(bend.radius)
        if left <= 0 or not course.is_open(root):
            break
        yield root, course.slide(root, shifted(root, (math.cos(angle), math.sin(angle)), left))
