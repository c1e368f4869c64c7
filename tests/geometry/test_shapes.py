import math
import random

import pytest
import shapely
from shapely import affinity

from game.geometry import sweeps
from game.geometry.chains import DiscSet, Link, linked_groups, shortest_links
from game.geometry.settle import Obstacle, TetheredBase, settle
from game.geometry.shapes import Box, Disc, bearing, gap, heading, overlap, room_ahead, rotated, shifted, span, within
from game.rules.movement.placing import finish
from tests.geometry.clutter import outline, spot


def any_box(rng):
    return Box(spot(rng), heading(rng.uniform(0, 360)), rng.uniform(1, 4), rng.uniform(1, 4))


def test_facing_is_clockwise_from_the_top_edge():
    assert heading(90) == pytest.approx((1, 0))
    assert bearing((5, 5), (5, 0)) == 0
    assert bearing((5, 5), (0, 5)) == 270
    assert rotated((0, -1), (0, 0), 90) == pytest.approx((1, 0))


def test_within_has_a_thousandth_of_tolerance():
    assert within(2.001, 2)
    assert not within(2.0011, 2)


def test_gaps_agree_with_shapely():
    rng = random.Random(1)
    for _ in range(500):
        one, other, disc = any_box(rng), any_box(rng), Disc(spot(rng), 0.7)
        apart = outline(one).distance(outline(other))
        assert max(0, gap(one, other)) == pytest.approx(apart)
        assert overlap(one, other) == (gap(one, other) < -0.001)
        if apart:
            assert math.dist(*span(one, other)) == pytest.approx(apart)
        if away := outline(one).distance(shapely.Point(disc.at)):
            assert gap(one, disc) == gap(disc, one) == pytest.approx(away - 0.7)


@pytest.mark.parametrize("margin", [0.0, 1.0])
def test_a_box_that_takes_the_room_ahead_ends_at_the_margin(margin):
    rng = random.Random(2)
    met = 0
    for _ in range(400):
        mover, obstacle = any_box(rng), rng.choice((any_box(rng), Disc(spot(rng), 0.5)))
        if gap(mover, obstacle) > margin:
            room = room_ahead(mover, obstacle, margin)
            end = mover._replace(at=shifted(mover.at, mover.ahead, min(room, 50)))
            nearest = gap(sweeps.slid(mover, end), obstacle)
            assert nearest > margin if room == math.inf else nearest == pytest.approx(margin, abs=1e-6)
            met += room < math.inf
    assert met > 30


@pytest.mark.parametrize("degrees", [0.5, 20, -75, 90, 135, -360])
@pytest.mark.parametrize("size", [(4, 2), (1, 4), (1, 1)])
def test_a_wheel_covers_the_ground_of_all_its_places(degrees, size):
    box = Box((10, 10), heading(33), *size)
    pivot = box.corners()[1 if degrees > 0 else 0]
    places = shapely.union_all([affinity.rotate(outline(box), degrees * step / 200, pivot) for step in range(201)])
    polygons = [shapely.Polygon(polygon) for polygon in sweeps.wheeled(box, pivot, degrees)]
    ground = shapely.union_all([polygon.convex_hull for polygon in polygons])
    assert ground.buffer(0.005).covers(places)
    assert places.buffer(0.005 + abs(degrees) / 2000).covers(ground)


@pytest.mark.parametrize("count", [2, 12, 90])
def test_the_shortest_links_part_into_the_groups_that_shapely_finds(count):
    rng = random.Random(count)
    discs = [Disc(spot(rng), rng.choice((0.25, 0.5))) for _ in range(count)]
    links = shortest_links(discs, first=1)
    assert all(link.gap == pytest.approx(gap(discs[link.one], discs[link.other])) for link in links)
    blots = shapely.get_parts(shapely.union_all([shapely.Point(at).buffer(size + 0.6, 64) for at, size in discs]))
    groups = [[number for number, disc in enumerate(discs) if blot.contains(shapely.Point(disc.at))] for blot in blots]
    assert sorted(map(list, linked_groups(tuple(discs), 1.2))) == sorted(groups)
    assert DiscSet(discs).gap_to((3, 3)) == pytest.approx(min(disc.gap_to((3, 3)) for disc in discs))


def test_settling_keeps_bases_apart_out_of_obstacles_and_on_their_leashes():
    rock = Disc((10, 10), 1.5)
    starts = [(8.5, 12.2), (10, 12.4), (11.5, 12.2)]
    bases = [TetheredBase(Disc(at, 0.5), (10, 10), (at[0], 15), 4) for at in starts]
    rests = finish(settle(bases, [Link(0, 1, 2), Link(1, 2, 2)], [Obstacle(rock, 0)], (24, 24)))
    assert all(0 <= rock.gap_to(at) - 0.5 < 0.3 for at in rests)
    assert all(math.dist(at, base.home) <= 4 for at, base in zip(rests, bases, strict=True))
    assert all(0 <= link.gap <= 2 for link in shortest_links([Disc(at, 0.5) for at in rests]))
