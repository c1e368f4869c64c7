import random

import pytest
import shapely

from game.content.schema import MAX_POLYGON_POINTS, ScenarioFile
from game.geometry.polygons import flaw
from game.ui.editor import strokes


def covered(file, kind):
    return shapely.union_all([shapely.Polygon(piece.polygon) for piece in file.terrain if piece.kind == kind])


def near(points):
    return [pytest.approx(point, abs=0.11) for point in points]


RING = [(28, 22), (40, 22), (40, 32), (28, 32), (28, 22)]


def test_strokes_of_one_kind_run_together_and_a_loop_fills_in(maker):
    maker.key("T")
    maker.stroke(*RING)
    maker.stroke((40, 26), (45, 26))
    assert [piece.kind for piece in maker.file.terrain] == ["water", "wood"]
    assert covered(maker.file, "wood").covers(shapely.MultiPoint([(34, 27), (45.5, 26)]))


def test_a_loop_of_wall_stays_hollow(maker):
    maker.key("T")
    maker.click("Low wall")
    maker.stroke(*RING)
    assert covered(maker.file, "wall").area == pytest.approx(44 * 0.5, rel=0.05)
    assert not maker.editor.document.faults


def test_erasing_makes_an_island(maker):
    maker.key("T")
    maker.key("E")
    maker.tap((8, 18))
    water = covered(maker.file, "water")
    assert not water.covers(shapely.Point(8, 18))
    assert water.area == pytest.approx(64 - 3.06, abs=0.2)


def test_any_scribble_leaves_sound_terrain():
    dice, file = random.Random(4), ScenarioFile(name="", size=(48, 36))
    for _ in range(60):
        kind = dice.choice(["wood", "wall", "building", "water", None])
        path = [(dice.uniform(0, 48), dice.uniform(0, 36)) for _ in range(dice.randint(1, 7))]
        area = strokes.stroke_area(path, dice.choice([0.5, 2]), kind)
        terrain = strokes.painted(file, kind, area) if kind else strokes.erased(file, area)
        file = ScenarioFile(name="", size=file.size, terrain=terrain)
        assert not any(flaw(piece.polygon) or len(piece.polygon) > MAX_POLYGON_POINTS for piece in terrain)
    assert file.terrain


def test_drawing_by_corners_refuses_a_crossed_outline(maker):
    maker.key("T")
    maker.key("C")
    maker.key("2")
    maker.tap((30, 22), (38, 22), (30, 28), (38, 29))
    maker.key("Enter")
    assert maker.sees("crosses itself")
    maker.tap((38, 29), button=3)
    maker.tap((30, 22))
    assert maker.file.terrain[-1].kind == "ruin"
    assert list(maker.file.terrain[-1].polygon) == near([(30, 22), (38, 22), (30, 28)])


def test_the_ground_is_repainted_only_on_release(maker):
    before = maker.editor.view.scenery
    maker.stroke((8, 18), (10, 20), (12, 26), release=False)
    assert maker.editor.view.scenery == before
    assert maker.editor.document.shown.terrain[0].polygon[0] == pytest.approx((8, 22), abs=0.11)
    maker.release()
    assert maker.editor.view.scenery.terrain[0][1][0] == pytest.approx((8, 22), abs=0.11)


@pytest.mark.parametrize("key", ["Esc", "Del", "Ctrl+D", "Q", "T"])
def test_a_key_in_mid_drag_ends_the_drag(maker, key):
    maker.stroke((8, 18), (30, 26), release=False)
    maker.key(key)
    maker.move(maker.spot((32, 26)))
    maker.release()
    assert not covered(maker.file, "water").intersects(shapely.box(26, 0, 48, 36))


def test_reshaping(maker):
    maker.tap((8, 18))
    maker.stroke((12, 14), (15, 12))
    maker.stroke((8, 22), (8, 26))
    maker.tap((4, 14), button=3)
    assert list(maker.file.terrain[0].polygon) == near([(15, 12), (12, 22), (8, 26), (4, 22)])
    maker.key("7")
    assert maker.file.terrain[0].kind == "rock"


def test_a_thin_wall_is_carried_by_its_middle(maker):
    maker.key("T")
    maker.key("3")
    maker.key("X")
    maker.stroke((30, 24), (38, 24.5))
    maker.key("V")
    maker.tap((34, 24.25))
    maker.stroke((34, 24.25), (34, 27.25))
    assert list(maker.file.terrain[-1].polygon) == near([(30, 27), (38, 27), (38, 27.5), (30, 27.5)])


def test_every_change_is_undone_and_redone(maker):
    files = [maker.file]
    maker.tap((8, 18))
    for key in ("E", "]", "Ctrl+D", "Del"):
        maker.key(key)
        assert maker.file != files[-1]
        files.append(maker.file)
    maker.fill("Name", "A long name")
    maker.key("Enter")
    renamed = maker.file
    for file in reversed(files):
        maker.key("Ctrl+Z")
        assert maker.file == file
    assert not maker.sees("UNSAVED")
    for _ in files:
        maker.click("Redo")
    assert maker.file == renamed


def test_objectives_keep_their_names(maker):
    maker.key("O")
    maker.tap((16, 10))
    maker.fill("Name it", "Tower")
    maker.tap((24, 18))
    maker.click("Delete")
    assert (maker.file.objectives, maker.file.objective_names) == (((40, 18), (16, 10)), ("Gate", "Tower"))


def test_zones_and_roads(maker):
    maker.key("Z")
    maker.click("The usual zones")
    maker.key("S")
    maker.stroke((2, 2), (20, 8))
    assert maker.file.zones["red"] == ((2, 2), (20, 2), (20, 8), (2, 8))
    assert shapely.Polygon(maker.file.zones["blue"]).bounds == (0, 27, 48, 36)
    maker.key("R")
    maker.tap((1, 10), (20, 12), (47, 10), (47, 10))
    assert list(maker.file.roads[0]) == near([(1, 10), (20, 12), (47, 10)])


def test_the_tables_form(maker):
    maker.fill("Width", "72")
    assert maker.file.size == (48, 36)
    maker.click("More Rounds")
    for label in ("Snow", "Top", "Switches", "Stragglers", "Done"):
        maker.click(label)
    file = maker.file
    assert (file.size, file.rounds, file.ground) == ((72, 36), 3, "snow")
    assert (file.edges.blue, file.edges.red, file.options.stragglers) == ("north", "south", False)


@pytest.mark.parametrize(("typed", "depth"), [("9999", 240), ("-1", 2), ("wide", 36), ("nan", 36), ('30,5"', 30.5)])
def test_typed_numbers_stay_within_their_limits(maker, typed, depth):
    maker.fill("Depth", typed)
    maker.key("Enter")
    assert maker.file.size == (48, depth)
