import pytest

from game.ui.editor.edits import Selection

GUARDS, WATER, WELL = Selection("unit", 0), Selection("terrain", 0), Selection("objective", 0)


def test_shift_adds_and_takes_out_and_a_plain_click_keeps_one(maker):
    maker.tap((8, 18))
    with maker.holding("Shift"):
        maker.tap((24, 30), (24, 18), (8, 18))
    assert maker.editor.document.selection == (GUARDS, WELL)
    assert "2 things" in maker.texts
    maker.tap((24, 18))
    assert maker.editor.document.selection == (WELL,)
    assert not maker.editor.document.unsaved


def test_a_box_takes_what_is_wholly_in_it_and_all_move_in_one_step(maker):
    before = maker.file
    maker.stroke((2, 12), (30, 33))
    assert set(maker.editor.document.selection) == {GUARDS, WATER, WELL}
    maker.stroke((8, 18), (10, 16))
    assert maker.file.objectives == (pytest.approx((26, 16), abs=0.1), (40, 18))
    assert maker.file.units[0].models[0] == pytest.approx((24, 28), abs=0.1)
    assert maker.file.terrain[0].polygon[0] == pytest.approx((6, 12), abs=0.1)
    maker.key("Ctrl+Z")
    assert maker.file == before


def test_several_are_copied_and_deleted_together(maker):
    before = maker.file
    maker.stroke((20, 15), (44, 21))
    maker.click("Copy")
    assert len(maker.file.objectives) == 4
    maker.click("Delete")
    assert maker.file.objectives == before.objectives
