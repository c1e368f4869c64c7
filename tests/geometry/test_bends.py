"""What is remembered and ruled out about terrain must not change any path."""

import random

import pytest

from game.geometry.index import Index
from game.geometry.paths import Course
from game.geometry.polygons import convex_pieces
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import Disc
from tests.geometry.clutter import SIZE, spot


def rough_wall(rng):
    (x, y), steps = spot(rng), range(12)
    one, other = ([(x + 0.4 * step, y + side * rng.uniform(0.05, 0.4)) for step in steps] for side in (1, -1))
    return tuple(point[:: 1 if x > y else -1] for point in one + other[::-1])


@pytest.mark.parametrize("seed, radius", [(0, 0.5), (1, 0.125), (2, 1.2)])
def test_paths_are_the_same_as_when_every_corner_is_tried(seed, radius):
    rng, quick, plain = random.Random(seed), Index(ShapeStore(2)), Index(ShapeStore(2))
    bases = [Disc(spot(rng), 0.5) for _ in range(6)]
    for number in range(10):
        pieces = convex_pieces([rough_wall(rng)])
        quick.store.put(f" wall {number}", pieces, 1)
        # On a layer with bases, nothing is taken for terrain.
        plain.store.put(f" wall {number}", pieces, 2)
    for index in (quick, plain):
        index.store.put("bases", bases, 2)
    course, bent = Course(quick, 3, radius, SIZE), 0
    for _ in range(40):
        start, end = spot(rng), spot(rng)
        path = course.path(start, end, 18)
        assert path == Course(plain, 3, radius, SIZE).path(start, end, 18)
        bent += bool(path and len(path.points) > 2)
    assert bent >= 3
