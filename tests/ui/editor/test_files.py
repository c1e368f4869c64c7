import pygame
import pytest
import shapely
from typer.testing import CliRunner

from game.cli.main import app as rabble
from game.content.drafts import open_draft
from game.content.files import BadFile
from game.content.library import own_factions, own_scenarios
from game.content.scenarios import bundled_scenarios, find_scenario, load_scenario
from game.rules.battle import begin
from game.ui.battle.screen import BattleScreen
from game.ui.editor import balance, save_position
from game.ui.editor.edits import pieces_in
from game.ui.editor.screen import Editor
from game.ui.skirmish.setup import Skirmish
from tests.content.samples import battlemap, picture, put

ROOM = battlemap(walls=[[(2, 2), (10, 2)], [(10.5, 2), (18, 2)], [(50, 50), (60, 60)]], doors=[[(10, 2), (10.5, 2)]])


def test_a_new_scenario_is_made_saved_and_listed(edit):
    maker = edit()
    maker.click("An empty table")
    maker.click("Unit")
    maker.tap((24, 30))
    maker.click("Red")
    maker.tap((24, 6))
    maker.click("Save")
    maker.fill("Name", "../My: first?")
    maker.key("Enter")
    (listed,) = own_scenarios()
    assert (listed.path.name, listed.name, listed.error) == ("my-first.toml", "../My: first?", "")
    assert [unit.side for unit in load_scenario(listed.path).units] == ["blue", "red"]
    maker.key("Esc")
    maker.fill("Rounds", "9")
    maker.key("Ctrl+S")
    assert load_scenario(listed.path).rounds == 9
    assert not maker.sees("UNSAVED")


def test_a_bundled_scenario_is_saved_as_the_players_own(edit, home):
    bundled = find_scenario("crossroads")
    before, maker = bundled.read_bytes(), edit(bundled)
    maker.click("Snow")
    maker.key("Ctrl+S")
    assert not maker.sees("Overwrite")
    maker.key("Enter")
    assert load_scenario(home / "scenarios" / "crossroads.toml").decor.ground == "snow"
    assert bundled.read_bytes() == before


def test_a_file_from_elsewhere_is_overwritten_only_on_request(maker, ambush):
    maker.click("Snow")
    maker.key("Ctrl+S")
    maker.click("Overwrite ambush.toml")
    assert open_draft(ambush).file.ground == "snow"
    assert not own_scenarios()


def test_a_name_that_is_taken_asks(maker, home):
    other = put(home / "scenarios" / "ambush.toml", "precious")
    maker.key("Ctrl+S")
    maker.key("Enter")
    maker.click("Keep both")
    assert other.read_text() == "precious"
    assert open_draft(other.with_name("ambush-2.toml")).file == maker.file


def test_a_failed_save_loses_nothing(maker, home):
    put(home / "scenarios", "a file in the folder's place")
    maker.click("Snow")
    for label in ("Leave", "Save", "Save"):
        maker.click(label)
    assert maker.sees("It could not be saved")
    maker.click("OK")
    assert maker.sees("UNSAVED")


@pytest.mark.parametrize("way", ["leave", "quit", "drop"])
def test_unsaved_work_asks_first(maker, way):
    go = {
        "leave": lambda: maker.click("Leave"),
        "quit": lambda: maker.post(pygame.QUIT),
        "drop": lambda: maker.drop(find_scenario("crossroads")),
    }[way]
    editor = maker.editor
    maker.click("Snow")
    go()
    maker.click("Cancel")
    assert maker.app.running
    assert maker.app.screen is editor
    go()
    maker.click("Discard")
    assert not maker.app.running or editor not in maker.app.screens
    assert not own_scenarios()


def test_a_path_and_a_scale_can_simply_be_typed(edit, tmp_path):
    maker = edit()
    maker.click("A battlemap or a picture")
    maker.type(str(put(tmp_path / "crypt2.dd2vtt", ROOM)))
    maker.key("Enter")
    maker.click("Inches per cell")
    maker.key("Ctrl+A")
    maker.type("3")
    assert maker.sees('60" x 45"')


def test_from_a_battlemap_to_a_skirmish_with_the_mouse_alone(edit, tmp_path, monkeypatch):
    put(tmp_path / "maps" / "crypt.dd2vtt", ROOM)
    put(tmp_path / "maps" / "letter.docx", "")
    monkeypatch.chdir(tmp_path)
    maker = edit()
    for label in ("A battlemap or a picture", "Working folder", "maps"):
        maker.click(label)
    assert "letter.docx" not in maker.labels
    maker.click("crypt.dd2vtt")
    assert maker.sees('40" x 30"') and not maker.sees("narrower than")
    maker.click("More Inches per cell")
    assert maker.sees('45" x 33.8"')
    maker.click("Less Inches per cell")
    maker.click("Import")
    assert maker.sees("Skipped 1 wall outside the picture.")
    maker.click("OK")
    assert maker.file.size == (40, 30)
    maker.click("Terrain")
    maker.stroke((10, 15), (14, 16))
    maker.click("Skirmish on this table")
    maker.click("Save")
    assert isinstance(maker.app.screen, Skirmish)
    scenario = maker.app.screen.plan.scenario()
    assert [piece.kind for piece in scenario.table.terrain] == ["building", "building", "door", "wood"]
    assert scenario.decor.picture
    maker.click("Edit")
    maker.click("Skirmish on this table")
    assert [type(screen) for screen in maker.app.screens[1:]] == [Editor, Skirmish]


def test_a_dropped_picture_asks_its_width_and_is_resized_whole(edit, tmp_path):
    maker = edit()
    maker.drop(put(tmp_path / "field.png", picture((40, 30))))
    maker.fill("Width in inches", "24")
    maker.key("Enter")
    maker.click("OK")
    assert maker.file.size == (24, 18)
    maker.key("X")
    maker.stroke((2, 2), (6, 4))
    maker.fill("Depth", "36")
    maker.key("Enter")
    assert maker.file.size == (48, 36)
    assert shapely.Polygon(maker.file.terrain[0].polygon).bounds == (4, 4, 12, 8)


def test_a_map_too_large_at_an_inch_a_cell_is_offered_smaller(edit, tmp_path):
    maker = edit(put(tmp_path / "city.dd2vtt", battlemap(size=(400, 300))))
    maker.click("Import")
    assert maker.file.size == (100, 75)


def test_a_dropped_stat_sheet_is_filed(maker, tmp_path):
    sheet = "name,role,points,move,initiative,defence,resilience,melee_dice,melee_damage\nOrc,troop,6,5,2,3,4,1,4\n"
    maker.drop(put(tmp_path / "orcs.csv", sheet))
    maker.click("Import")
    assert [list(listed.content.profiles) for listed in own_factions()] == [["orc"]]


@pytest.mark.parametrize("name", ["bad.dd2vtt", "bad.png", "bad.toml", "bad.csv", "bad.xlsx"])
def test_a_bad_file_gets_a_dialog_that_names_it(edit, tmp_path, name):
    maker = edit(put(tmp_path / name, "{nonsense"))
    assert maker.sees("This file cannot be used")
    assert maker.sees(name)


@pytest.mark.parametrize("name", ["nowhere", "gone.png", "gone.toml", "units.csv"])
def test_the_command_refuses_a_bad_file_before_opening_a_window(name):
    error = CliRunner().invoke(rabble, ["edit", name]).exception
    assert isinstance(error, BadFile)
    assert name in str(error)


def test_a_position_is_saved_as_a_scenario(maker, ambush, home):
    battle = begin(load_scenario(ambush), 1)
    save_position(maker.app, battle)
    maker.frames()
    maker.fill("Name", "Last stand")
    maker.key("Enter")
    assert load_scenario(home / "scenarios" / "last-stand.toml").units == battle.scenario.units


def test_a_test_is_played_on_the_work_as_it_stands(maker):
    maker.click("Desert")
    maker.key("F5")
    maker.key("Enter")
    maker.click("Begin")
    assert isinstance(maker.app.screen, BattleScreen)
    assert maker.app.screen.controller.battle.scenario.decor.ground == "desert"
    maker.click("Menu")
    maker.click("Leave the battle")
    assert maker.sees("UNSAVED")


def test_balance_is_checked_while_editing_goes_on(maker, monkeypatch):
    monkeypatch.setattr(balance, "BATCH", 12)
    maker.click("Check balance")
    assert maker.sees("of 12 games")
    maker.click("Keep editing")
    maker.until(lambda: maker.sees("Balance, after 12 games"))
    maker.key("F6")
    result = maker.app.screen.trial.result
    blue = result.score["blue"]
    assert blue.rate == pytest.approx((result.wins["blue"] + result.draws / 2) / 12, abs=1e-4)
    assert maker.sees(f"{blue.low:.0%} to {blue.high:.0%}")
    maker.key("Esc")
    maker.click("More Rounds")
    maker.key("F6")
    assert maker.sees("Too early to say.")


@pytest.mark.parametrize("name", ["crossroads", "harvest_home"])
def test_opening_a_scenario_and_looking_at_its_pieces_changes_nothing(edit, name):
    maker = edit(bundled_scenarios()[name])
    document = maker.editor.document
    for piece in [None, *{piece.part: piece for piece in pieces_in(document.file)}.values()]:
        document.selected = piece
        maker.frames()
        assert document.file == document.saved and not maker.sees("UNSAVED")
