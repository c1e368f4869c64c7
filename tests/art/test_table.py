import io
from typing import get_args

import numpy as np
import pygame
import pytest
import shapely
from PIL import Image

from game.art.painting.footprints import Footprint
from game.art.painting.raster import Window
from game.art.painting.table_painter import TablePainter
from game.art.studio import Studio
from game.art.subjects import KINDS, Scenery
from game.rules.scenario import Ground
from tests.art.samples import VILLAGE, box, difference, ell, pixels


def drawn(scenery, ppi, painted=True):
    target = pygame.Surface([round(length * ppi) for length in scenery.size])
    Studio(background=False, painted=painted).draw_ground(target, scenery, (0, 0), ppi)
    return target


def test_insets_agree_with_shapely():
    area = shapely.Polygon([(1, 1), (7, 2), (3.3, 3.1), (6, 7), (0.5, 5)], [[(1.5, 2), (2.5, 2.2), (2, 4)]])
    window = Window(9, 3, 50, 70, 11)
    places = shapely.points(*np.broadcast_arrays(window.xs, window.ys))
    expected = np.minimum(shapely.distance(area.boundary, places), 0.9) * np.where(area.contains(places), 1, -1)
    assert Footprint.of(area).inset(window, 0.9) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("ground", get_args(Ground))
def test_tiles_meet_without_seams(ground):
    table_painter = TablePainter(VILLAGE._replace(ground=ground))
    whole = table_painter.paint(Window(0, 0, 384, 288, 8))
    # The cuts pass through a wood, a roof, the ruin and the rock.
    for left, top, width, height in ((60, 40, 100, 170), (160, 40, 160, 90), (210, 130, 110, 130)):
        tile = table_painter.paint(Window(left, top, width, height, 8))
        assert np.abs(pixels(tile) - pixels(whole.subsurface(left, top, width, height))).max() <= 3


def test_every_scale_shows_the_same_table():
    near, far = drawn(VILLAGE, 14), drawn(VILLAGE, 8)
    assert difference(*(pygame.transform.smoothscale(view, (96, 72)) for view in (near, far))) < 3


@pytest.mark.parametrize("painted", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_terrain_fills_a_concave_footprint_and_leaves_its_notch(kind, painted):
    bare = Scenery((9, 9), ())
    change = np.abs(
        pixels(drawn(bare._replace(terrain=((kind, ell(1, 1)),)), 8, painted)) - pixels(drawn(bare, 8, painted))
    )
    assert change[9:55, 9:31].mean() > 8
    assert change[9:31, 31:55].mean() > 8
    assert np.median(change[44:56, 44:56]) < 2


@pytest.mark.parametrize("kind", KINDS)
def test_awkward_outlines_are_painted(kind):
    crossed, flat, off_the_edge = ((1, 1), (4, 4), (4, 1), (1, 4)), ((1, 1), (2, 2), (3, 3)), box(-5, 5, 20, 5.2)
    bare = Scenery((6, 6), (), roads=(((0, 0), (0, 0)),))
    table = drawn(bare._replace(terrain=tuple((kind, outline) for outline in (crossed, flat, off_the_edge))), 11)
    change = np.abs(pixels(table) - pixels(drawn(bare, 11)))
    assert change[:, 55:57].mean() > 5
    assert change[12:18, 24:30].mean() > 5


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_stretched_over_the_table_and_shows_through_the_terrain(form):
    image, file = Image.new("RGB", (100, 30), (200, 0, 0)), io.BytesIO()
    image.paste((0, 0, 200), (50, 0, 100, 30))
    image.save(file, form)
    table = pixels(drawn(Scenery((20, 20), (("wood", box(2, 2, 8, 8)),), picture=file.getvalue()), 11))
    assert table[20, 200] == pytest.approx((200, 0, 0), abs=8)
    assert table[200, 20] == pytest.approx((0, 0, 200), abs=8)
    inside = table[35:75, 35:75].reshape(-1, 3)
    assert np.median(inside, axis=0) == pytest.approx((190, 45, 25), abs=25)
    assert inside[:, 1].max() > 120
    assert table[22, 55][1] > 100


def test_an_unreadable_picture_gives_way_to_painted_ground():
    plain = Scenery((6, 6), (("wall", box(1, 1, 5, 2)),))
    assert difference(drawn(plain._replace(picture=b"not a picture"), 8), drawn(plain, 8)) == 0


@pytest.mark.parametrize("background", [True, False])
@pytest.mark.parametrize("ppi", [4.3, 26.5, 219.7])
def test_the_ground_fills_just_the_table_within_the_clip(background, ppi):
    studio, scenery = Studio(background, painted=not background), Scenery((30, 20), ())
    target = pygame.Surface((400, 300))
    target.set_clip(10, 20, 330, 250)
    left, top = round(200 - 13.3 * ppi), round(150 - 19.5 * ppi)
    expected = pygame.Rect(left, top, round(30 * ppi), round(20 * ppi)).clip(target.get_clip())
    for _ in ("zooming", "settled"):
        target.fill("black")
        studio.draw_ground(target, scenery, (left, top), ppi)
        covered = pixels(target).any(axis=2)
        assert covered[expected.left : expected.right, expected.top : expected.bottom].all()
        assert covered.sum() == expected.width * expected.height


def test_each_kind_has_its_own_swatch():
    studio = Studio(background=False)
    swatches = [studio.swatch(kind, "snow", 24) for kind in (*KINDS, "road")]
    assert {swatch.size for swatch in swatches} == {(24, 24)}
    assert len({pygame.image.tobytes(swatch, "RGB") for swatch in swatches}) == len(swatches)


def test_a_hill_is_lit_towards_the_lamp_and_shades_the_ground_behind_it():
    bare = Scenery((12, 12), ())
    light = pixels(drawn(bare._replace(terrain=(("hill", box(3, 3, 9, 9)),)), 11)).mean(axis=2)
    light /= pixels(drawn(bare, 11)).mean(axis=2)
    near_side, top, far_side, behind = (light[x : x + 3, 55:77].mean() for x in (36, 64, 93, 100))
    assert near_side > top > 1.05
    assert max(far_side, behind) < 0.9


@pytest.mark.parametrize("painted", [True, False])
@pytest.mark.parametrize("kind", ["ford", "bridge"])
def test_a_crossing_shows_over_water_whichever_is_listed_first(kind, painted):
    river, crossing = ("water", box(2, 0, 6, 8)), (kind, box(1, 3, 7, 5))
    tables = [drawn(Scenery((8, 8), terrain), 11, painted) for terrain in ((river, crossing), (crossing, river))]
    assert difference(*tables) == 0
    reds = pixels(tables[0])[40:48, :, 0]
    assert reds[:, 40:48].mean() > reds[:, 8:16].mean() + 40


@pytest.mark.parametrize("battlemap", [True, False])
def test_a_thin_door_is_brown_and_a_thin_window_blue(battlemap):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "grey").save(file, "PNG")
    terrain = ("door", box(1, 2, 3, 2.05)), ("window", box(5, 2, 7, 2.05))
    table = pixels(drawn(Scenery((8, 4), terrain, "snow", picture=file.getvalue() if battlemap else None), 20))
    door, window = (table[left : left + 28, 38:43].mean(axis=(0, 1)) for left in (26, 106))
    assert door[0] > door[2] + 50
    assert window[2] > window[0] + 50
