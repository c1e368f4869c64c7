"""The area that a round base can walk to, from the same search as its paths."""

import math
from collections.abc import Iterator

import shapely

from game.geometry.paths import Arrival, Bend, Course
from game.geometry.shapes import Point, shifted

_RAY_STEP = math.radians(3)


def fans(course: Course, start: Point, limit: float) -> Iterator[shapely.Geometry]:
    """Areas that together make up the reach: what lies open from the start, and from each bend on the way."""
    yield _fan(course, Arrival(Bend(*start, 0.0), 0.0, 0.0, 0.0, None), limit)
    covered: dict[Bend, list[Arrival]] = {}
    for arrival in course.explore(start, limit):
        earlier = covered.setdefault(arrival.bend, [])
        if not any(abs(math.remainder(other.angle - arrival.angle, math.tau)) < _RAY_STEP for other in earlier):
            earlier.append(arrival)
            yield _fan(course, arrival, limit)


def _fan(course: Course, arrival: Arrival, limit: float) -> shapely.Geometry:
    bend = arrival.bend
    roots, tips = [], []
    for step in range(round(math.tau / _RAY_STEP) + 1):
        angle = arrival.angle + math.copysign(step * _RAY_STEP, bend.radius)
        root, left = bend.point(angle), limit - arrival.length - step * _RAY_STEP * abs(bend.radius)
        if left <= 0 or not course.is_open(root):
            break
        roots.append(root)
        tips.append(course.slide(root, shifted(root, (math.cos(angle), math.sin(angle)), left)))
    if len(tips) < 2:
        return shapely.Polygon()
    return shapely.make_valid(shapely.Polygon(tips + roots[::-1] if bend.radius else tips), method="structure")
