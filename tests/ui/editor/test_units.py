import random

import pytest

from game.content.drafts import open_draft, save_draft
from game.ui.editor.screen import Editor
from tests.content.samples import put
from tests.ui.editor.conftest import AMBUSH, PROFILE


def test_a_rule_break_is_marked_listed_and_stops_play(maker):
    maker.stroke((24, 30), (16, 24), (8, 18))
    assert maker.sees("Model 1 overlaps the water.")
    assert maker.editor.document.at_fault == {("unit", 0)}
    assert "1 rule break" in maker.widget("Test play").disabled
    maker.key("Esc")
    maker.click("Rule break")
    assert maker.editor.document.selected == ("unit", 0)
    maker.key("Ctrl+Z")
    assert maker.sees("Ready to play.")


def test_one_model_moves_with_shift(maker):
    with maker.holding("Shift"):
        maker.stroke((26, 30), (34, 30))
    assert maker.file.units[0].models[:2] == ((22, 30), (24, 30))
    assert maker.file.units[0].models[2] == pytest.approx((34, 30), abs=0.11)
    assert maker.editor.document.faults


def test_a_block_turns_about_its_middle(maker):
    maker.tap((24, 5))
    knob = next(handle.at for handle in maker.editor.tool._handles())
    maker.stroke(knob, (28, 8), (30, 5))
    assert (maker.file.units[1].at, maker.file.units[1].facing) == ((25, 5), 90)
    maker.key("E")
    assert maker.file.units[1].facing == 105


def test_a_horde_has_only_the_sizes_that_the_rules_allow(maker):
    maker.tap((24, 5))
    maker.click("Horde")
    assert maker.widget("Fewer").disabled
    maker.key("]")
    assert maker.file.units[1].companies == 8
    assert maker.widget("More").disabled
    assert not maker.editor.document.faults


def test_a_squad_is_resized_renamed_and_given_a_large_leader(maker):
    maker.tap((24, 30))
    maker.click("More")
    maker.fill("Unit's name", "The Watch")
    maker.click("One of the squad")
    maker.click("Captain")
    entry = maker.file.units[0]
    assert (len(entry.models), entry.name, entry.leader) == (4, "The Watch", "captain")
    assert maker.sees("60 points")
    assert not maker.editor.document.faults


def test_a_unit_left_to_its_player_gets_a_zone_and_can_come_back(maker):
    maker.tap((24, 30))
    maker.key("D")
    assert (maker.file.units[0].count, list(maker.file.zones)) == (3, ["blue"])
    assert maker.sees("Blue deploys 1 unit here")
    assert maker.sees("Ready to play.")
    maker.key("D")
    assert len(maker.file.units[0].models) == 3
    assert maker.sees("Ready to play.")


def test_deleting_a_target_clears_the_aim_at_it(edit, tmp_path):
    guards, levy = AMBUSH["units"]
    maker = edit(put(tmp_path / "aim.toml", AMBUSH | {"units": [guards | {"aiming_at": "levy"}, levy]}))
    maker.tap((24, 5))
    maker.key("Del")
    assert [entry.aiming_at for entry in maker.file.units] == [None]


def test_a_battered_unit_is_made_fresh(edit, tmp_path):
    guards, levy = AMBUSH["units"]
    maker = edit(put(tmp_path / "worn.toml", AMBUSH | {"units": [guards | {"shock": [1], "pinned": True}, levy]}))
    maker.tap((24, 30))
    maker.click("Make it fresh")
    assert (maker.file.units[0].shock, maker.file.units[0].pinned) == ((), False)


def test_a_factions_profile_never_displaces_one_of_the_same_id(maker, home):
    put(home / "factions" / "mine.toml", {"name": "Mine", "profiles": {"guard": PROFILE | {"role": "troop"}}})
    maker.key("U")
    maker.key("F")
    maker.click("Mine")
    maker.tap((36, 28), (36, 8))
    assert [(entry.kind, entry.profile) for entry in maker.file.units[2:]] == [("mob", "guard_2")] * 2
    assert maker.file.profiles["guard"].role == "goon"
    assert not maker.editor.document.faults


def test_editing_a_profile(maker):
    maker.tap((24, 30))
    maker.key("P")
    maker.click("More Defence")
    maker.click("It shoots")
    maker.click("Shock", nth=1)
    maker.click("Flying")
    maker.fill("Points", "125")
    maker.click("Captain")
    guard = maker.file.profiles["guard"]
    assert (guard.defence, guard.points, guard.traits) == (4, 125, ("flying",))
    assert (guard.shooting.damage, guard.shooting.shock) == (None, 1)
    assert maker.file.profiles["captain"].points == 30
    maker.key("Del")
    assert list(maker.file.profiles) == ["guard", "levy"]
    assert maker.widget("Delete").disabled
    assert not maker.editor.document.faults


def test_a_scenario_full_of_faults_can_be_mended(edit, tmp_path):
    guards, levy = AMBUSH["units"]
    broken = {
        "units": [guards, guards, levy | {"profile": "lost"}, levy | {"id": "big", "companies": 9}],
        "terrain": [{"kind": "wood", "polygon": [[1, 1], [5, 5], [5, 1], [1, 6]]}],
        "zones": {"red": [[1, 1], [1, 1], [1, 1]]},
    }
    maker = edit(put(tmp_path / "broken.toml", AMBUSH | broken))
    assert len(maker.editor.document.faults) == 5
    for _ in range(5):
        maker.click("Rule break")
        maker.key("Del")
    assert not maker.editor.document.faults


def monkey(maker, seed, steps):
    """Works at random, but never leaves the editor."""
    dice = random.Random(seed)
    away = {"Leave", "New or open", "Import a map", "Save", "Save as", "Skirmish on this table", "Test play"}
    for _ in range(steps):
        size = maker.file.size
        spots = [(dice.uniform(0, size[0]), dice.uniform(0, size[1])) for _ in range(3)]
        if (roll := dice.random()) < 0.65 or not isinstance(maker.app.screen, Editor):
            widgets = [each for each in maker.widgets if each.label not in away | {"Check balance"}]
            maker.click(dice.choice([each for each in widgets if "." not in each.label]).rect.center)
            if dice.random() < 0.2 and not isinstance(maker.app.screen, Editor):
                maker.key("Esc")
        elif roll < 0.85:
            maker.stroke(*spots)
        else:
            maker.tap(spots[0], button=dice.choice([1, 1, 3]))


def test_whatever_is_made_can_be_saved_and_opened_again(maker, tmp_path):
    monkey(maker, seed=1, steps=120)
    assert len(maker.editor.document.undos) > 5
    save_draft(maker.editor.document.draft, tmp_path / "made.toml")
    assert open_draft(tmp_path / "made.toml").file == maker.file
