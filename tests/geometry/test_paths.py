import math
import random

import numpy as np
import pytest
import shapely

from game.geometry.index import Index
from game.geometry.paths import Course
from game.geometry.polygons import convex_pieces
from game.geometry.reach import fans, outposts
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import Disc
from tests.geometry.clutter import SIZE, clutter, spot


def course_round(*shapes):
    index = Index(ShapeStore())
    index.store.put("things", shapes, 1)
    return Course(index, 1, 0.5, SIZE)


def open_spots(rng, course, count):
    return [at for at in (spot(rng) for _ in range(3 * count)) if course.is_open(at)][:count]


def lengths_by_visibility_graph(things, start, ends):
    """The shortest ways among the corners of the obstacles as shapely grows them."""
    free = shapely.box(0.5, 0.5, SIZE[0] - 0.5, SIZE[1] - 0.5).difference(things.grown(0.499))
    nodes = np.vstack([[start], ends, shapely.get_coordinates(free)])
    free = free.buffer(1e-7, join_style="mitre")
    shapely.prepare(free)
    lengths, done = np.full(len(nodes), np.inf), np.zeros(len(nodes), dtype=bool)
    lengths[0] = 0.0
    while np.isfinite(waiting := np.where(done, np.inf, lengths)).any():
        done[here := waiting.argmin()] = True
        via = lengths[here] + np.hypot(*(nodes - nodes[here]).T)
        better = np.flatnonzero(via < lengths - 1e-9)
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(nodes[here], nodes[better]), axis=1))
        seen = better[shapely.covers(free, lines)]
        lengths[seen] = via[seen]
    return lengths[1 : len(ends) + 1]


@pytest.mark.parametrize("seed", range(3))
def test_paths_are_clear_and_as_short_as_a_visibility_graphs(seed):
    rng = random.Random(seed)
    index, things = clutter(rng, each=3)
    course = Course(index, 1, 0.5, SIZE)
    start, *ends = open_spots(rng, course, 20)
    for end, shortest in zip(ends, lengths_by_visibility_graph(things, start, ends), strict=True):
        path = course.path(start, end, 100)
        assert (path.length if path else math.inf) == pytest.approx(shortest, abs=0.02)
        if path:
            line = shapely.LineString(path.points)
            assert things.distance(line) > 0.495
            assert line.length == pytest.approx(path.length, abs=0.02)
            assert course.path(start, end, path.length)
            assert not course.path(start, end, path.length - 0.002)


def test_the_way_round_a_disc_is_two_tangents_and_an_arc():
    path = course_round(Disc((10, 10), 1.5)).path((6, 10), (14, 10), 20)
    assert path.length == pytest.approx(2 * math.sqrt(12) + 2 * math.pi / 3)


@pytest.mark.parametrize("turn", range(0, 10, 2))
@pytest.mark.parametrize(("gap", "passes"), [(1.0, True), (0.996, False)])
def test_a_base_rounds_a_post_only_through_a_gap_of_its_own_width(gap, passes, turn):
    angle = math.radians(turn)
    other = (10 + (1 + gap) * math.sin(angle), 10 - (1 + gap) * math.cos(angle))
    wall = convex_pieces([((9.9, 10), (10.1, 10), (10.1, 24), (9.9, 24))])
    course = course_round(Disc((10, 10), 0.5), Disc(other, 0.5), *wall)
    assert bool(course.path((8.9, 11), (11.1, 11), 5.5)) == passes


def test_no_path_leaves_the_table():
    wall = convex_pieces([((10, 0.9), (11, 0.9), (11, 24), (10, 24))])
    assert course_round(*wall).path((8, 2), (13, 2), 50) is None


def test_a_base_in_touch_with_an_obstacle_moves_away_or_round_it():
    course = course_round(Disc((10, 10), 0.5))
    assert course.path((9, 10), (5, 10), 4).length == 4
    assert course.path((9, 10), (11, 10), 4).length == pytest.approx(math.pi)


def test_connections_begin_with_the_closest_pair_by_path():
    course = course_round(*convex_pieces([((0, 9), (12, 9), (12, 10), (0, 10))]))
    starts, goals = [(3, 8), (14, 5)], [(3, 11), (14, 12)]
    assert next(filter(None, course.connections(starts, goals, 20))) == ((14, 5), (14, 12))
    assert not any(course.connections(starts, goals, 6.9))


@pytest.mark.parametrize("seed", range(4))
def test_the_reach_is_where_the_paths_go(seed):
    rng = random.Random(seed)
    course = Course(clutter(rng)[0], 1, 0.5, SIZE)
    start, *ends = open_spots(rng, course, 120)
    area = shapely.union_all(
        [shapely.make_valid(shapely.Polygon(fan), method="structure") for fan in fans(course, [start], 10)]
    )
    for end in ends:
        if area.boundary.distance(shapely.Point(end)) > 0.3:
            assert area.contains(shapely.Point(end)) == bool(course.path(start, end, 10))
    rim = [at for at in outposts(course, start, 10, 5)[::10] if course.is_open(at)]
    assert rim
    assert all(course.path(start, at, 10) for at in rim)
