"""The ground that a box covers as it moves. Polygons are convex, and a hair small, so that touching is clear."""

import math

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
        angles = [turn * (quarter + step / steps) for step in range(steps + 1)]
        point = rotated(hub, pivot, turn * (quarter + 0.5))
        polygons += [(point, *(rotated(corner, pivot, angle) for angle in angles)) for corner in others]
    return polygons
