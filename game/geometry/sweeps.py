"""The ground that a box covers as it moves. Polygons are convex, and a hair small, so that touching is clear."""

import math
from collections.abc import Sequence

from game.geometry.shapes import SLACK, Box, Point, Polygon, bounds_of, rotated

_WHEEL_STEP = 2.0


def slid(start: Box, end: Box) -> Box:
    """All the ground between two places of a box that moves straight ahead, back or sideways."""
    extent = bounds_of(start.local(corner) for corner in (*start.corners(), *end.corners()))
    half_width, half_depth = (extent.right - extent.left) / 2, (extent.bottom - extent.top) / 2
    return Box(start.place(*extent.middle), start.ahead, half_width, half_depth)


def wheeled(box: Box, pivot: Point, degrees: float) -> list[Polygon]:
    """A box that turns about one of its corners covers its first and last place, and a sector for each other corner."""
    hub, *others = sorted(box.corners(SLACK), key=lambda corner: math.dist(corner, pivot))
    polygons = [box.corners(SLACK), tuple(rotated(corner, pivot, degrees) for corner in box.corners(SLACK))]
    quarters = math.ceil(abs(degrees) / 90)
    for quarter in range(quarters):
        turn = degrees / quarters
        steps = math.ceil(abs(turn) / _WHEEL_STEP)
        angles = [math.radians(turn * (quarter + step / steps)) for step in range(steps + 1)]
        spokes = [(math.sin(angle), math.cos(angle)) for angle in angles]
        point = rotated(hub, pivot, turn * (quarter + 0.5))
        for corner in others:
            x, y = corner[0] - pivot[0], corner[1] - pivot[1]
            polygons.append(
                (point, *[(pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos) for sin, cos in spokes])
            )
    return polygons


def turned(boxes: Sequence[Box], pivot: Point, degrees: float) -> tuple[Box, ...]:
    """Boxes that all face one way, turned together."""
    ahead = rotated(boxes[0].ahead, (0.0, 0.0), degrees)
    return tuple([Box(rotated(box.at, pivot, degrees), ahead, box.half_width, box.half_depth) for box in boxes])
