"""Round and square bases, and the gaps between them. Inches; y runs down; facing is clockwise from y = 0."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

TOLERANCE = 0.001
# The tolerance itself is allowed, whatever floating point makes of it.
SLACK = TOLERANCE + 1e-9

Point = tuple[float, float]
Polygon = tuple[Point, ...]


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by: float) -> "Bounds":
        return Bounds(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Disc(NamedTuple):
    at: Point
    radius: float

    def gap_to(self, point: Point) -> float:
        return math.dist(self.at, point) - self.radius

    def nearest(self, point: Point) -> Point:
        """The point of the rim that is nearest to `point`."""
        return towards(self.at, point, self.radius)


class Box(NamedTuple):
    at: Point
    ahead: Point
    half_width: float
    half_depth: float

    def local(self, point: Point) -> Point:
        """A table point as (inches to the right, inches ahead) of the centre."""
        x, y = point[0] - self.at[0], point[1] - self.at[1]
        ahead_x, ahead_y = self.ahead
        return y * ahead_x - x * ahead_y, x * ahead_x + y * ahead_y

    def place(self, right: float, ahead: float) -> Point:
        """The inverse of `local`."""
        ahead_x, ahead_y = self.ahead
        return self.at[0] + ahead * ahead_x - right * ahead_y, self.at[1] + ahead * ahead_y + right * ahead_x

    def corners(self, inset: float = 0.0) -> Polygon:
        """Clockwise from the front left."""
        (x, y), (ahead_x, ahead_y) = self.at, self.ahead
        width, depth = self.half_width - inset, self.half_depth - inset
        front_x, front_y = x + depth * ahead_x, y + depth * ahead_y
        rear_x, rear_y = x - depth * ahead_x, y - depth * ahead_y
        left_x, right_y = width * ahead_y, width * ahead_x
        return (
            (front_x + left_x, front_y - right_y),
            (front_x - left_x, front_y + right_y),
            (rear_x - left_x, rear_y + right_y),
            (rear_x + left_x, rear_y - right_y),
        )

    def gap_to(self, point: Point) -> float:
        """Negative inside."""
        right, ahead = self.local(point)
        beside, beyond = abs(right) - self.half_width, abs(ahead) - self.half_depth
        return math.hypot(beside, beyond) if beside > 0 and beyond > 0 else max(beside, beyond)

    def nearest(self, point: Point) -> Point:
        right, ahead = self.local(point)
        return self.place(
            clamp(right, -self.half_width, self.half_width), clamp(ahead, -self.half_depth, self.half_depth)
        )


Shape = Disc | Box


def clamp(value: float, low: float, high: float) -> float:
    value = value if value < high else high
    return value if value > low else low


def within(distance: float, limit: float) -> bool:
    return distance <= limit + SLACK


def heading(facing: float) -> Point:
    angle = math.radians(facing)
    return math.sin(angle), -math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from `start` to `end`."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def shortest_turn(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def towards(start: Point, end: Point, distance: float) -> Point:
    whole = math.dist(start, end)
    return between(start, end, distance / whole) if whole else start


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def shifted(point: Point, by: Point, times: float = 1.0) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def rotated(point: Point, about: Point, degrees: float) -> Point:
    """Clockwise, as seen on the table."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos


def rounded(point: Point) -> Point:
    """To the tape's finest mark."""
    return round(point[0], 3), round(point[1], 3)


def least_distance(point: Point, others: Iterable[Point]) -> float:
    return min(map(math.dist, repeat(point), others))


def centroid(points: Sequence[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) / len(points), sum(ys) / len(points)


def bounds_of(points: Iterable[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return Bounds(min(xs), min(ys), max(xs), max(ys))


def gap(one: Shape, other: Shape) -> float:
    """From edge to edge; negative by the depth of an overlap."""
    if isinstance(other, Disc):
        if isinstance(one, Disc):
            return math.dist(one.at, other.at) - one.radius - other.radius
        return one.gap_to(other.at) - other.radius
    if isinstance(one, Disc):
        return other.gap_to(one.at) - one.radius
    apart = max(_separation(one, other), _separation(other, one))
    return apart if apart <= 0 else math.dist(*span(one, other))


def overlap(one: Box, other: Box) -> bool:
    """By more than the tolerance. Far quicker than `gap` for boxes that are apart."""
    if one.gap_to(other.at) >= math.hypot(other.half_width, other.half_depth):
        return False
    return _separation(one, other) < -SLACK and _separation(other, one) < -SLACK


def span(one: Shape, other: Shape) -> tuple[Point, Point]:
    """Where a tape between the two would touch each."""
    if isinstance(other, Disc):
        start = one.nearest(other.at)
        return start, other.nearest(start)
    if isinstance(one, Disc):
        end = other.nearest(one.at)
        return one.nearest(end), end
    tapes = [(corner, other.nearest(corner)) for corner in one.corners()]
    tapes += [(one.nearest(corner), corner) for corner in other.corners()]
    return min(tapes, key=lambda tape: math.dist(*tape))


def _separation(one: Box, other: Box) -> float:
    """How far `other` lies beyond the sides of `one`: the separating-axis test."""
    extent = bounds_of(map(one.local, other.corners()))
    return max(
        extent.left - one.half_width,
        -extent.right - one.half_width,
        extent.top - one.half_depth,
        -extent.bottom - one.half_depth,
    )


def room_ahead(mover: Box, obstacle: Shape, margin: float = 0.0) -> float:
    """How far the box can advance before it comes within the margin of the obstacle; infinite if it never does."""
    width = mover.half_width
    if isinstance(obstacle, Disc):
        right, ahead = mover.local(obstacle.at)
        beside, radius = max(abs(right) - width, 0.0), obstacle.radius + margin
        if beside > radius or ahead < 0:
            return math.inf
        return ahead - math.sqrt(radius**2 - beside**2) - mover.half_depth
    if margin:
        # A box with a margin is two longer boxes, and a disc at each corner.
        wider = obstacle._replace(half_width=obstacle.half_width + margin)
        deeper = obstacle._replace(half_depth=obstacle.half_depth + margin)
        parts: list[Shape] = [wider, deeper, *(Disc(corner, margin) for corner in obstacle.corners())]
        return min(room_ahead(mover, part) for part in parts)
    corners = [mover.local(corner) for corner in obstacle.corners()]
    in_lane = [ahead for right, ahead in corners if abs(right) <= width]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        for side in (-width, width):
            if (start[0] - side) * (end[0] - side) < 0:
                in_lane.append(between(start, end, (side - start[0]) / (end[0] - start[0]))[1])
    return min(in_lane) - mover.half_depth if in_lane and max(in_lane) > 0 else math.inf
