import pytest
import shapely

from game.content import recovery
from game.content.skirmish.zones import walkable
from tests.content.samples import picture, put
from tests.content.test_layout import IN_ROCK, TOMB
from tests.ui.editor.conftest import AMBUSH


@pytest.fixture
def tomb(edit, tmp_path):
    maker = edit(put(tmp_path / "tomb.uvtt", IN_ROCK))
    maker.click("Import")
    assert "Which part" in " ".join(maker.texts)
    maker.click("OK")
    return maker


def kinds(maker):
    return [piece.kind for piece in maker.file.terrain if piece.kind != "building"]


def test_one_click_says_which_part_is_the_inside(tomb):
    tomb.tap((3, 3))
    assert not shapely.Polygon(TOMB).intersects(shapely.MultiPoint(tomb.file.objectives))
    tomb.tap((15, 11))
    assert shapely.Polygon(TOMB).covers(shapely.MultiPoint(tomb.file.objectives))


def test_walls_share_a_row_and_a_door_becomes_a_window(tomb):
    tomb.click("Select")
    assert (tomb.texts.count("Walls"), tomb.texts.count("Building")) == (1, 0)
    tomb.click("Door")
    tomb.click("Window")
    assert kinds(tomb) == ["window"]


def test_a_door_drawn_along_a_wall_opens_it(tomb):
    tomb.click("Terrain")
    tomb.click("Door")
    tomb.stroke((14, 8), (16, 8))
    assert kinds(tomb) == ["door", "door"]
    assert walkable(tomb.editor.document.scenario.table).covers(shapely.MultiPoint([(2, 2), (15, 11)]))


@pytest.mark.parametrize("kind", ["Ford", "Bridge"])
def test_a_way_is_drawn_over_water(maker, kind):
    maker.click("Terrain")
    maker.click(kind)
    maker.stroke((8, 13), (8, 23))
    assert kinds(maker) == ["water", kind.lower()]
    assert walkable(maker.editor.document.scenario.table).covers(shapely.LineString([(8, 12), (8, 24)]))


def test_a_table_whose_picture_is_gone_opens_and_can_be_given_it_again(edit, tmp_path):
    maker = edit(put(tmp_path / "ambush.toml", AMBUSH | {"picture": "gone.png"}))
    assert "gone.png" in " ".join(maker.texts)
    assert len(maker.file.units) == 2
    maker.click("Find the picture")
    maker.drop(put(tmp_path / "found.png", picture()))
    assert maker.editor.document.picture == picture()


def test_work_survives_a_crash_until_it_is_saved(maker, edit):
    maker.stroke((24, 18), (20, 18))
    work = maker.file
    # What an error does: the screens close, and nobody is asked.
    maker.app.pop()
    again = edit()
    again.click("Recover")
    assert (again.file, again.editor.document.unsaved) == (work, True)
    again.key("Ctrl+S")
    again.key("Enter")
    again.app.pop()
    assert recovery.left_behind() is None


def test_work_that_was_discarded_is_not_offered_again(maker):
    maker.stroke((24, 18), (20, 18))
    maker.click("Leave")
    maker.click("Discard")
    assert recovery.left_behind() is None
