import gc
import random

import pymunk
import pytest
import shapely

from game.geometry.index import Index
from game.geometry.polygons import convex_pieces, flaw
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import SLACK, Box, Disc, heading
from tests.geometry.clutter import clutter, outline, spot

HAIR = 1e-5


@pytest.mark.parametrize("seed", range(5))
def test_sweeps_with_a_radius_agree_with_shapely(seed):
    rng = random.Random(seed)
    index, things = clutter(rng)
    hits = 0
    for _ in range(300):
        start, end, radius = spot(rng), spot(rng), rng.uniform(0.1, 1.5)
        line = shapely.LineString([start, end])
        room = things.distance(line) - radius
        share = index.first_hit(start, end, radius, 1)
        if abs(room) > HAIR:
            assert (share is not None) == (room < 0)
        if share:
            hits += 1
            assert things.distance(line.interpolate(share, normalized=True)) == pytest.approx(radius, abs=HAIR)
    assert hits > 50


def test_a_sweep_hits_what_only_its_radius_reaches():
    """Before 7.4, pymunk looked only at shapes whose bounding box met the centre line."""
    index = Index(ShapeStore())
    for number in range(40):
        index.store.put(f"post {number}", [Disc((number * 3.0, 0.0), 0.5)], 1)
    for number in range(40):
        x = number * 3.0 + 0.9
        assert index.first_hit((x, -5), (x, 5), 0.5, 1) == pytest.approx((5 - 0.19**0.5) / 10)


def test_a_line_through_a_corner_cannot_slip_in():
    rng = random.Random(1)
    for _ in range(400):
        x, y, side = rng.randint(1, 40), rng.randint(1, 40), rng.randint(1, 6)
        index = Index(ShapeStore())
        index.store.put(
            "house", convex_pieces([((x, y), (x + side, y), (x + side, y + side), (x, y + side))], SLACK), 1
        )
        before, beyond = rng.randint(1, 9), side + rng.randint(1, 9)
        diagonal = (x - before, y - before), (x + beyond, y + beyond)
        assert index.first_hit(*diagonal, 0, 1) is not None
        assert index.along(*diagonal, 1)


@pytest.mark.parametrize("seed", range(3))
def test_under_and_near_agree_with_shapely(seed):
    rng = random.Random(seed)
    index, things = clutter(rng)
    for _ in range(300):
        box = Box(spot(rng), heading(rng.uniform(0, 360)), rng.uniform(0.2, 4), rng.uniform(0.2, 2))
        margin = rng.choice((0.0, 1.0))
        room = things.distance(outline(box)) - margin
        assert bool(index.under(box.corners(), 1, margin=margin)) == (room <= 0)
        clear = things.distance(shapely.Point(box.at)) > 0.7
        assert index.is_clear(box.at, 0.7, 1) == (not index.near(box.at, 0.7, 1)) == clear


def test_a_query_sees_only_its_layers_and_skips_a_key():
    index = Index(ShapeStore())
    for key, layer in (("b", 1), ("a", 1), ("c", 2)):
        index.store.put(key, [Disc((0, 0), 1)], layer)
    assert [entry.key for entry in index.near((0, 0), 1, 1)] == ["a", "b"]
    assert [entry.key for entry in index.near((0, 0), 1, 3, skip="a")] == ["b", "c"]


def test_a_shape_filed_again_or_dropped_leaves_no_ghost():
    index = Index(ShapeStore())
    index.store.put("unit", [Disc((0, 0), 1), Box((5, 0), (0, 1), 1, 1)], 1)
    index.store.put("unit", [Disc((20, 0), 2), Box((30, 0), (0, 1), 3, 1)], 1)
    assert [index.is_clear((x, 0), 0.1, 1) for x in (0, 5, 21.9, 32.9)] == [True, True, False, False]
    index.store.drop("unit")
    assert index.first_hit((-5, 0), (40, 0), 1, 1) is None


def test_a_concave_outline_is_cut_into_convex_pieces_with_nothing_added():
    yard = ((0, 0), (6, 0), (6, 6), (4, 6), (4, 6), (4, 2), (2, 2), (2, 6), (0, 6))
    pieces = convex_pieces([yard])
    areas = [shapely.Polygon(piece.points) for piece in pieces]
    assert all(area.area == pytest.approx(area.convex_hull.area) for area in areas)
    assert shapely.union_all(areas).equals(shapely.Polygon(yard))
    assert {corner for piece in pieces for corner in piece.corners} == set(yard) - {(4, 2), (2, 2)}


@pytest.mark.parametrize(
    ("polygon", "cause"),
    [
        (((0, 0), (1, 1), (0, 0)), "needs at least three different points"),
        (((0, 0), (1, 1), (2, 2)), "encloses no area"),
        (((0, 0), (2, 2), (2, 0), (0, 2)), "crosses itself near (1, 1)"),
        (((0, 0), (2, 0), (0, 2)), None),
    ],
)
def test_a_bad_polygon_says_what_is_wrong(polygon, cause):
    assert flaw(polygon) == cause


def test_asking_what_lies_under_a_polygon_leaves_no_shape_behind():
    def polygons():
        gc.collect()
        return sum(isinstance(each, pymunk.Poly) for each in gc.get_objects())

    index = Index(ShapeStore())
    before = polygons()
    for step in range(20):
        index.under(((0, 0), (1, 0), (1, 1 + step)), 1)
    assert polygons() <= before
