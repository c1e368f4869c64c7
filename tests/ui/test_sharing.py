import pygame
import pytest

from game.content.saves.folder import saves_folder
from game.content.saves.format import write_save
from game.content.scenarios import find_scenario
from game.content.sharing.exporting import export_army, export_file, write_export
from game.content.sharing.opening import open_shared
from game.content.skirmish.armies import new_army
from game.content.skirmish.mustering import muster
from game.rules.record import Record
from game.ui.battle.screen import BattleScreen
from game.ui.screens.options import Options
from game.ui.screens.saves import SavedBattles
from game.ui.screens.scenario_picker import ScenarioPicker
from game.ui.screens.title import Title
from game.ui.skirmish.setup import Skirmish
from tests.content.samples import put
from tests.soak.battles import sample_battle


@pytest.fixture
def army(tmp_path):
    return write_export(export_army(muster(new_army("sedge", "Raiders"), 300, 1)), tmp_path / "raiders.rabble")


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))


@pytest.mark.parametrize("screen", [Title, ScenarioPicker, SavedBattles, Options])
def test_an_army_dropped_on_a_menu_goes_to_a_skirmish(screen, army, drive):
    player = drive(screen())
    drop(player, army)
    player.click("Use it in a skirmish")
    assert player.app.screen.plan.forces["blue"].army.name == "Raiders"


def test_an_army_dropped_while_mustering_joins_that_skirmish(army, drive):
    player = drive(Title())
    player.click("Skirmish")
    player.click("Muster your own")
    drop(player, army)
    player.click("Use it in a skirmish")
    assert list(map(type, player.app.screens)) == [Title, Skirmish] and player.sees("Raiders")


def test_a_scenario_is_shared_from_its_list_and_played(drive, home, tmp_path):
    player = drive(ScenarioPicker())
    player.click("Share")
    (shared,) = (home / "shared").iterdir()
    assert player.sees(shared.name)
    player.click("Close")
    drop(player, write_export(export_file(find_scenario("crossroads")), tmp_path / "x.rabble"))
    player.click("Play it")
    picker = player.app.screen
    assert picker.entries[picker.picked].path.parent == home / "scenarios"


def test_a_save_is_shared_and_played_on_and_a_battle_is_not_left_for_a_drop(army, drive, home):
    record = sample_battle(1)
    write_save(Record(record.start, {"red": "human", "blue": "human"}, record.entries[:9]), saves_folder() / "a.json")
    player = drive(SavedBattles())
    player.click("Share")
    player.click("Close")
    drop(player, next((home / "shared").iterdir()))
    player.click("Play on")
    assert isinstance(player.app.screen, BattleScreen)
    drop(player, army)
    assert player.labels.count("OK") == 1 and "Use it in a skirmish" not in player.labels


@pytest.mark.parametrize("button", ["Muster your own", "Blue's faction", "Choose table"])
def test_the_skirmish_screens_share(button, drive, home):
    player = drive(Title())
    player.click("Skirmish")
    player.click(button)
    player.click("Share")
    assert player.sees("Ready to send") and open_shared(next((home / "shared").iterdir())).is_new


def test_a_bad_file_is_explained(drive, tmp_path):
    player = drive(Title())
    drop(player, put(tmp_path / "orcs.rabble", "hello"))
    assert player.sees("orcs.rabble: is not a file shared from Rank & Rabble")
