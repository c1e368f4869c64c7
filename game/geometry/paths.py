"""Shortest paths for a round base.

A taut string round obstacles is made of tangents and arcs about their corners, so the search runs over
those and its lengths are exact. An edge is swept only when the search is about to use it.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from game.geometry.bends import Bend, Line
from game.geometry.index import Index
from game.geometry.shapes import SLACK, Disc, Point, between, bounds_of, least_distance, towards

_ARC_STEP = math.radians(10)


class Path(NamedTuple):
    points: tuple[Point, ...]
    length: float

    def point_at(self, distance: float) -> Point:
        for start, end in pairwise(self.points):
            leg = math.dist(start, end)
            if distance < leg:
                return towards(start, end, distance)
            distance -= leg
        return self.points[-1]


class Arrival(NamedTuple):
    """A path as far as its first touch of a bend, having turned by `turn` round the bend before."""

    bend: Bend
    angle: float
    length: float
    turn: float
    before: "Arrival | None"


class Course:
    """The table as a base of one size finds it, among the obstacles on some layers of an unchanging index."""

    def __init__(self, index: Index, layers: int, radius: float, size: Point) -> None:
        self._index, self._layers, self._radius = index, layers, radius
        # A sweep that starts in touch with a shape counts as a hit, so it is made with a smaller base.
        self._core = radius - SLACK
        self._size = size
        self._pinches: dict[Bend, list[float]] = {}
        # What earlier searches found: the clear lines, and from each bend the bases and goals with no line to them.
        self._clear: set[tuple[Bend, Bend]] = set()
        self._hopeless: dict[Bend, set[Bend]] = {}

    def is_open(self, point: Point) -> bool:
        core, (width, height) = self._core, self._size
        on_table = core <= point[0] <= width - core and core <= point[1] <= height - core
        return on_table and self._index.is_clear(point, core, self._layers)

    def is_clear(self, start: Point, end: Point) -> bool:
        return self._index.first_hit(start, end, self._core, self._layers) is None

    def slide(self, start: Point, end: Point) -> Point:
        """How far the base gets in a straight line."""
        share = self._index.first_hit(start, end, self._core, self._layers)
        if share is None:
            return end
        stop = between(start, end, share)
        return towards(stop, start, min(0.02, math.dist(stop, start)))

    def path(self, start: Point, end: Point, limit: float) -> Path | None:
        """The shortest way, if there is one of at most `limit`."""
        straight = math.dist(start, end)
        if straight > limit + SLACK:
            return None
        if self.is_clear(start, end):
            return Path((start, end), straight)
        if self.is_open(start) and self.is_open(end):
            for arrival in self._search([start], limit, [end]):
                if not arrival.bend.radius:
                    return Path((start, *_turning_points(arrival), end), arrival.length)
        return None

    def explore(self, starts: Sequence[Point], limit: float) -> Iterator[Arrival]:
        """Every taut path from the starts within the limit, the shortest first."""
        return self._search(starts, limit, [])

    def connections(
        self, starts: Sequence[Point], goals: Sequence[Point], limit: float
    ) -> Iterator[tuple[Point, Point] | None]:
        """Starts and goals with a path of at most `limit` between them: the closest pair first, then some others.

        None comes between them, often, so that the caller can pause.
        """
        possible = any(map(self.is_open, goals)) and any(least_distance(at, goals) <= limit + SLACK for at in starts)
        for arrival in self._search(starts, limit, goals) if possible else ():
            if arrival.bend.radius:
                yield None
            else:
                first = arrival
                while first.before:
                    first = first.before
                yield (first.bend.x, first.bend.y), (arrival.bend.x, arrival.bend.y)

    def _search(self, starts: Sequence[Point], limit: float, goals: Sequence[Point]) -> Iterator[Arrival]:
        terrain_layers = self._layers & ~self._index.store.base_layers
        terrain = self._index.store.terrain_bends(terrain_layers, self._radius)
        bare_table = Course(self._index, terrain_layers, self._radius, self._size)
        bare_table._pinches = terrain.pinches
        # No path from a bend to a goal is shorter than the way from the nearest point of its circle.
        others = self._bends_of_bases(starts, goals, limit)
        others |= {Bend(*goal, 0.0): 0.0 for goal in goals if len(goals) == 1 or self.is_open(goal)}
        to_go, most = dict(others), limit + SLACK
        # From each bend: the lines to the terrain's bends, and those to the others.
        exits: dict[Bend, tuple[dict[Bend, Line], dict[Bend, Line]]] = {}
        tried: set[tuple[Bend, Bend]] = set()
        waiting: list[tuple[float, int, Arrival, Bend, float, float, float]] = []
        tickets, judges = count(), dict[Bend, Course]()
        few = terrain.few_on_the_way(starts[0], goals[0], most + SLACK) if len(starts) == len(goals) == 1 else None

        def set_out(arrival: Arrival) -> None:
            here = arrival.bend
            if here not in exits:
                # A later arrival may be the shorter, by less than the way round the bend.
                left, centre = most - arrival.length + 2 * abs(here.radius), here[:2]
                if few is None or here in terrain:
                    lines = terrain.lines_from(here, left)
                else:
                    lines = terrain.lines_between(here, few)
                hopeless = self._hopeless.setdefault(here, set())
                left += abs(here.radius)
                wanted = [
                    bend
                    for bend, beyond in others.items()
                    if math.dist(centre, bend[:2]) - abs(bend.radius) + beyond <= left and bend not in hopeless
                ]
                exits[here] = lines, terrain.lines_between(here, wanted)
                hopeless.update(bend for bend in wanted if bend not in exits[here][1])
            for lines in exits[here]:
                for bend, (angle, straight) in lines.items():
                    if arrival.length + straight > most:
                        continue
                    if bend not in to_go:
                        to_go[bend] = max(0.0, least_distance(bend[:2], goals) - self._radius) if goals else 0.0
                    if arrival.length + straight + to_go[bend] > most or (here, bend) in tried:
                        continue
                    turn = _turn(here, arrival.angle, angle)
                    length = arrival.length + turn * here.radius + straight
                    at_least = length + (math.dist(bend.point(angle), goals[0]) if len(goals) == 1 else to_go[bend])
                    if at_least <= most:
                        heapq.heappush(waiting, (at_least, next(tickets), arrival, bend, angle, length, turn))

        def judge(bend: Bend) -> Course:
            """With no base near, what is known of the bare table will do."""
            if bend not in judges:
                bases = self._layers & ~terrain_layers
                alone = bend in terrain and self._index.is_clear(bend[:2], 2 * self._radius, bases)
                judges[bend] = bare_table if alone else self
            return judges[bend]

        for start in starts:
            if self._index.is_clear(start, self._core - SLACK, self._layers):
                set_out(Arrival(Bend(*start, 0.0), 0.0, 0.0, 0.0, None))
        while waiting:
            _, _, before, bend, angle, length, turn = heapq.heappop(waiting)
            edge = before.bend, bend
            if edge in tried:
                continue
            leaves, joins = before.bend.point(angle), bend.point(angle)
            if edge not in self._clear:
                walled_off = bend not in others and not bare_table._leads_to(leaves, joins)
                if walled_off or not self._leads_to(leaves, joins):
                    tried.add(edge)
                    if walled_off:
                        exits[before.bend][0].pop(bend, None)
                    elif bend in others:
                        self._hopeless[before.bend].add(bend)
                    continue
                self._clear.add(edge)
            if not turn or judge(before.bend)._arc_is_open(before, turn):
                tried.add(edge)
                yield (arrival := Arrival(bend, angle, length, turn, before))
                if bend.radius:
                    set_out(arrival)

    def _leads_to(self, start: Point, end: Point) -> bool:
        return self.is_clear(start, end) and self.is_open(end)

    def _arc_is_open(self, arrival: Arrival, turn: float) -> bool:
        """Both of its ends are open, so it is shut only where it passes closest to something."""
        bend = arrival.bend
        if bend not in self._pinches:
            self._pinches[bend] = [angle for angle in self._close_shaves(bend) if not self.is_open(bend.point(angle))]
        return all(abs(_turn(bend, arrival.angle, angle)) > abs(turn) for angle in self._pinches[bend])

    def _close_shaves(self, bend: Bend) -> Iterator[float]:
        """Where the bend is nearest to each neighbour and each table edge. One of the latter is in its own piece."""
        yield from (quarter * math.pi / 2 for quarter in range(4))
        for x, y in set(self._index.nearest_points(bend[:2], abs(bend.radius) + self._radius, self._layers)):
            yield math.atan2((x - bend.x) * bend.radius, (bend.y - y) * bend.radius)

    def _bends_of_bases(self, starts: Sequence[Point], goals: Sequence[Point], limit: float) -> dict[Bend, float]:
        """Those that a path within the limit might touch, each with its distance from the nearest goal."""
        bounds = bounds_of([*starts, *goals]).grown((limit / 2 if goals else limit) + self._radius)
        corners: dict[Disc, None] = {}
        for entry in self._index.around(bounds, self._layers & self._index.store.base_layers):
            shape = entry.shape
            corners |= dict.fromkeys([shape] if isinstance(shape, Disc) else [Disc(at, 0.0) for at in shape.corners])
        bends = {}
        for at, size in corners:
            radius = size + self._radius
            still_to_go = max(0.0, least_distance(at, goals) - radius) if goals else 0.0
            if least_distance(at, starts) - radius + still_to_go <= limit:
                bends[Bend(*at, radius)] = bends[Bend(*at, -radius)] = still_to_go
        return bends


def _turn(bend: Bend, arriving: float, leaving: float) -> float:
    """The angle turned on the bend, with the sign of its radius."""
    if not bend.radius:
        return 0.0
    way = 1 if bend.radius > 0 else -1
    turn = (leaving - arriving) * way % math.tau
    return 0.0 if turn > math.tau - 1e-6 else turn * way


def _turning_points(arrival: Arrival) -> list[Point]:
    """Corners just outside each arc, so that every point of the line between them is clear."""
    points: list[Point] = []
    while before := arrival.before:
        steps = math.ceil(abs(arrival.turn) / _ARC_STEP)
        for i in range(steps):
            step = arrival.turn / steps
            points.append(before.bend.point(arrival.angle - step * (i + 0.5), 1 / math.cos(step / 2)))
        arrival = before
    return points[::-1]
