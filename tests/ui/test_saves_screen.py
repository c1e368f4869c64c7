import pytest

from game.content.saves.autosave import Autosaver
from game.content.saves.folder import latest_unfinished, saved_battles, saves_folder
from game.content.saves.format import read_save, write_save
from game.rules.orders import RollInitiative
from game.rules.record import Record
from game.ui.crashes import run_guarded
from game.ui.replay.screen import Replay
from game.ui.routes import open_app
from game.ui.screen import Screen
from game.ui.screens.saves import SavedBattles, ask_to_save
from tests.soak.battles import sample_battle
from tests.tabletop import lay_out


@pytest.fixture
def record():
    return Record(lay_out(), {"red": "human", "blue": "human"})


def test_a_named_save_is_listed_with_its_scenario_round_and_date(drive, record):
    player = drive(SavedBattles())
    assert player.sees("No battles yet") and player.widget("Continue").disabled
    ask_to_save(player.app, Autosaver(record))
    player.frames()
    player.type("Last stand")
    player.key("Enter")
    assert all(map(player.sees, ["Last stand", "Test: Human against Human", "Round 1 of 6", "Today"]))
    player.click("Continue")
    assert type(player.app.screen).__name__ == "BattleScreen"


def test_a_finished_battle_opens_as_a_replay_and_is_deleted_only_after_asking(drive):
    write_save(sample_battle(1), saves_folder() / "old.json")
    player = drive(SavedBattles())
    player.key("Enter")
    assert isinstance(player.app.screen, Replay)
    player.key("Esc")
    player.click("Delete")
    assert saved_battles()[0]
    player.key("Enter")
    assert saved_battles() == ([], [])


def test_a_damaged_save_is_refused_and_left_as_it_is(drive, record):
    write_save(record, path := saves_folder() / "cut.json")
    path.write_bytes(cut := path.read_bytes()[:900])
    player = drive(SavedBattles())
    player.click("Continue")
    assert player.sees("the save is damaged") and path.read_bytes() == cut


def test_an_unexpected_error_keeps_the_battle_and_writes_a_log(record, home, capsys):
    class Faulty(Screen):
        def opened(self):
            self.saver = Autosaver(record)

        def draw(self, ui):
            record.play(RollInitiative())
            raise KeyError("gremlin")

        def closed(self):
            self.saver.close()

    with pytest.raises(SystemExit) as ended:
        run_guarded(open_app((1024, 576), workers=False), Faulty())
    (log,) = (home / "logs").iterdir()
    message, path = capsys.readouterr().err, latest_unfinished().path
    assert ended.value.code == 1 and read_save(path).battle == record.battle
    assert str(log) in message and str(path) in message and "Traceback" not in message
    assert "KeyError: 'gremlin'" in log.read_text()
