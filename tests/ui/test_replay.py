import pytest

from game.ai.judgement.positions import reds_chance
from game.rules import engine
from game.ui.replay.screen import Replay
from tests.soak.battles import sample_battle


@pytest.fixture
def record():
    return next(each for each in map(sample_battle, range(1, 20)) if each.battle.round >= 3)


def test_playing_shows_the_whole_battle_and_runs_no_order(drive, record, monkeypatch):
    monkeypatch.delattr(engine, "play")
    player = drive(replay := Replay(record))
    player.key("Space")
    player.until(lambda: not replay.animating, dt=5, pause_ms=0)
    watched = list(replay.animator.log)
    assert replay.animator.battle == record.battle
    player.key("Home")
    assert (replay.animator.battle, replay.animator.log) == (record.start, [])
    player.key("End")
    assert replay.animator.log == watched and player.widget("Take over").disabled


def test_stepping_scrubbing_and_jumping(drive, record):
    player = drive(replay := Replay(record))
    places = []
    for key in ["Right"] * 3 + ["Left"] * 3:
        player.key(key)
        places.append(replay.playhead.at)
    assert places[0] < places[1] < places[2] and places[3:] == [places[1], places[0], 0]
    player.click("Round 3")
    assert (replay.animator.battle.round, replay.animator.battle.phase) == (3, "initiative")
    player.key("PgUp")
    assert (replay.animator.battle.round, replay.animator.battle.phase) == (2, "initiative")
    track = player.widget("Timeline").rect
    player.drag((track.right - 1, track.bottom - 5), (track.centerx, track.bottom - 5))
    assert abs(replay.playhead.at - len(record.entries) / 2) <= 1
    assert replay.animator.battle == record.after(replay.playhead.at)


def test_taking_over_starts_a_new_battle_from_that_moment(drive, record):
    orders = len(record.entries)
    player = drive(Replay(record, at=2))
    player.click("Take over")
    player.click("Human", nth=0)
    player.click("Human", nth=1)
    player.click("Play on")
    taken = player.app.screen.record
    assert taken.players == {"red": "human", "blue": "human"} and taken.entries[:2] == record.entries[:2]
    assert len(taken.entries) < orders
    assert len(record.entries) == orders


def test_who_was_winning_is_worked_out_in_the_background_for_the_whole_battle(drive, record):
    player = drive(replay := Replay(record, at=len(record.entries)))
    player.until(lambda: not replay.estimate.working, pause_ms=30)
    moments = [moment for moment, _ in replay.estimate.line]
    assert (moments[0], moments[-1]) == (0, len(record.entries))
    assert player.sees(f"Red {reds_chance(record.battle):.0%}")
    assert replay.estimate.turning_points
