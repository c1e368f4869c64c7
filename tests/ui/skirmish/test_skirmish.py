from random import Random

import pygame
import pytest

from game.content.library import own_armies
from game.content.skirmish.plan import Plan
from game.content.user_paths import own_path
from game.rules.missions.briefing import KINDS
from game.rules.options import RULE_SETS, Options
from game.ui.screens.scenario_picker import ScenarioPicker
from game.ui.skirmish import quick_battle
from game.ui.skirmish.setup import Skirmish
from tests.content.samples import SHEET, battlemap, put


@pytest.fixture
def plan():
    plan = Plan(Random(1))
    plan.set_faction("blue", "sedge")
    return plan


@pytest.fixture
def player(drive, plan):
    return drive(Skirmish(plan))


def muster(player, *kinds):
    player.click("Muster your own")
    player.click("Clear")
    for kind in kinds:
        player.click(kind)


def choose_last(player, label):
    player.wheel(-100, at=(640, 360))
    player.click(label)


def test_the_choices_reach_the_battle(player, plan):
    player.click("Less points")
    player.click("More rounds")
    assert plan.options == RULE_SETS["standard"]
    for label in ("Classic", "Switches", "Stragglers", "Mob bonus rounds up", "Bracing", "Done"):
        player.click(label)
    player.click("Veteran")
    player.click("New table")
    player.click("To battle")
    player.click("Begin")
    record = player.app.screen.record
    assert record.players == {"red": "veteran", "blue": "human"}
    scenario = record.start.scenario
    assert (scenario.rounds, scenario.options) == (7, Options(mob_bonus="down", stragglers=False, brace=True))
    assert (scenario.table, record.start.phase) == (plan.field.scenario.table, "deploy")
    assert all(400 < force.army.points <= 450 for force in plan.forces.values())


def test_a_quick_battle_is_one_call(player):
    quick_battle(player.app)
    player.key("Enter")
    assert {unit.side for unit in player.app.screen.record.start.reserves} == {"red", "blue"}


def test_a_typed_seed_brings_its_table_back(player, plan):
    first, seed = plan.field.draft, plan.seed
    player.click("New table")
    assert plan.field.draft != first
    player.click("Seed")
    player.key("Ctrl+A")
    player.type(f"x{seed}")
    assert plan.field.draft == first


def test_mustering_keeps_a_running_total_and_can_be_undone(player, plan):
    muster(player, "Horde", "Squad")
    army = plan.forces["blue"].army
    levy, gunner = (army.profiles[unit.profile].points for unit in army.units)
    assert player.sees(f"{6 * levy + 6 * gunner} of 500 points")
    player.click("More companies")
    player.click("Less models")
    assert player.sees(f"{8 * levy + 5 * gunner} of 500 points")
    assert player.widget("More companies").disabled
    player.click("Remove")
    player.click("Undo")
    assert [unit.companies or unit.count for unit in plan.forces["blue"].army.units] == [8, 5]


def test_a_squad_gets_a_leader_and_a_name(player, plan):
    plan.set_faction("blue", "charter")
    muster(player, "Squad")
    player.click("Leader: one of their own")
    player.click("Lantern ensign")
    player.click("Rename")
    player.type("Vane's Own")
    player.key("Enter")
    squad = plan.scenario().reserves[-1]
    assert (squad.name, squad.head.profile, len(squad.models)) == ("Vane's Own", "lantern_ensign", 6)


def test_an_empty_or_dear_army_cannot_go_to_battle_and_is_never_mustered_over(player, plan):
    muster(player)
    player.click("Done")
    assert "no units" in player.widget("To battle").disabled
    player.click("Muster your own")
    player.click("Horde")
    player.click("Done")
    plan.set_points(50)
    player.move("To battle")
    assert "over the limit of 50 points" in player.widget("To battle").disabled


def test_an_army_is_saved_reused_and_deleted_and_none_is_lost_unasked(player, plan):
    muster(player, "Horde")
    player.click("Name this army")
    player.type("../Eels")
    player.click("Done")
    for risky in ("Muster for me", "Back"):
        player.click(risky)
        assert player.sees("has not been saved")
        player.click("Cancel")
    player.click("Muster your own")
    player.click("Save")
    player.click("Save")
    player.click("Keep both")
    player.click("Done")
    assert [listed.path.name for listed in own_armies()] == ["eels-2.toml", "eels.toml"]
    player.click("Saved armies", nth=1)
    player.click("Delete")
    player.key("Enter")
    assert player.labels.count("../Eels") == len(own_armies()) == 1
    player.click("../Eels")
    assert plan.forces["red"].army == plan.forces["blue"].army


def test_a_dropped_stat_sheet_becomes_a_faction_for_either_side(player, plan, tmp_path):
    player.click("Blue's faction")
    player.post(pygame.DROPFILE, file=str(put(tmp_path / "my_lads.csv", SHEET)))
    player.click("Import")
    player.click("Red's faction")
    player.click("My lads")
    assert set(plan.scenario().profiles) <= {"musketeer", "jäger_captain", "goblin"}


def test_a_bad_file_is_explained(player, plan, tmp_path):
    player.post(pygame.DROPFILE, file=str(put(tmp_path / "lads.csv", "Our lads")))
    assert player.sees("has no header row")
    player.click("OK")
    put(own_path("scenarios", "Broken"), "name = 3")
    player.click("Choose table")
    choose_last(player, "Broken")
    assert player.sees("broken.toml: name: should be text")
    assert plan.table_file is None


def test_a_small_table_gets_small_and_equal_armies(player, plan):
    put(own_path("scenarios", "Cellar"), {"name": "Cellar", "size": [14, 14]})
    player.click("Choose table")
    choose_last(player, "Cellar")
    red, blue = (force.army.points for force in plan.forces.values())
    assert 0 < red < 0.9 * plan.points
    assert red == pytest.approx(blue, rel=0.05)
    assert player.sees("room only for smaller armies")
    assert not player.widget("To battle").disabled


def test_another_faction_on_a_small_table_is_matched_and_is_not_all_heroes(plan):
    put(own_path("scenarios", "Cellar"), {"name": "Cellar", "size": [18, 18]})
    plan.open_table(own_path("scenarios", "Cellar"))
    plan.set_faction("blue", "meridian")
    plan.set_faction("red", "grubmoot")
    assert plan.mismatch is None
    assert all(sum(unit.kind == "lone" for unit in army.units) <= 3 for army in plan.armies.values())


def test_a_dropped_map_goes_to_the_editor_and_comes_back_as_the_table(player, plan, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(player.app.go, "open_editor", opened.append)
    path = put(tmp_path / "mill.dd2vtt", battlemap())
    player.post(pygame.DROPFILE, file=str(path))
    assert opened == [path]
    player.app.screen.resumed()  # From the question of its scale, before the editor itself opens.
    saved = put(own_path("scenarios", "Mill"), {"name": "Mill", "size": [40, 30]})
    player.app.screen.resumed()
    assert plan.table_file == saved


def test_the_chosen_mission_and_a_specialist_reach_the_battle(player, plan):
    plan.set_faction("blue", "charter")
    muster(player, "Squad")
    for label in ("Specialists", "More Charter grenadier", "Done", "Done", KINDS[plan.mission], "Slay", "To battle"):
        player.click(label)
    assert player.sees("Slay the leader of Charter fusilier")
    player.click("Begin")
    (squad,) = (unit for unit in player.app.screen.record.start.reserves if unit.side == "blue")
    assert [model.profile for model in squad.models if model.specialist] == ["charter_grenadier"]


def test_a_shrinking_squad_keeps_room_for_its_leader(player, plan):
    plan.set_faction("blue", "charter")
    muster(player, "Squad")
    for label in ("Specialists", *["More Charter grenadier"] * 6, "Done", "Less models"):
        player.click(label)
    (squad,) = plan.forces["blue"].army.units
    assert (squad.count, len(squad.specialists)) == (5, 4)


def test_the_picker_names_the_mission_and_sets_the_rules(drive):
    player = drive(ScenarioPicker())
    assert {kind for kind in KINDS.values() if player.sees(kind)} > {"Hold the ground", "Slay"}
    for label in ("Classic", "To battle", "Begin"):
        player.click(label)
    assert player.app.screen.record.start.scenario.options == Options()
