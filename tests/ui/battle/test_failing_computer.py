from types import SimpleNamespace

import pytest

from game.ai import levels
from game.ai.players import Decision, decide
from game.ai.playing import Answer
from game.rules.orders import EndTurn, Shoot
from tests.tabletop import lay_out, lone, row, squad, turn_of

FAULTS = {
    "an exception": lambda battle: 1 / 0,
    "an illegal order": lambda battle: Decision((Shoot("nobody"),), ""),
    "no order": lambda battle: Decision((), ""),
    "its own dice": lambda battle: Decision((EndTurn(dice=(6,)),), ""),
}


@pytest.fixture
def battle():
    return turn_of(lay_out(squad("band", "blue", row(20, 30, 4)), lone("gun", "red", 20, 10)), "gun")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_simpler_level_stands_in_and_the_fault_is_logged(sit_down, battle, monkeypatch, logged_errors, fault):
    monkeypatch.setitem(levels.PLAYERS, "regular", SimpleNamespace(decide=FAULTS[fault]))
    player = sit_down(battle, red="regular")
    assert player.screen.record.entries[0].order == decide("recruit", battle).orders[0]
    assert player.battle.side_to_act == "blue"
    assert "regular player failed" in logged_errors[0].getMessage()
    logged_errors.clear()


def test_if_every_level_fails_the_unit_passes(sit_down, battle, monkeypatch, logged_errors):
    for level in levels.PLAYERS:
        monkeypatch.setitem(levels.PLAYERS, level, object())
    player = sit_down(battle, red="regular")
    assert player.orders()[0] == "EndTurn" and player.battle.side_to_act == "blue"
    assert logged_errors
    logged_errors.clear()


def test_an_order_that_fails_only_in_the_real_battle_becomes_a_pass(sit_down, battle, monkeypatch, logged_errors):
    monkeypatch.setattr("game.ai.worker.legal_answer", lambda *_: Answer(Decision((Shoot("nobody"),), "")))
    player = sit_down(battle, red="regular")
    assert player.orders()[0] == "EndTurn" and player.battle.side_to_act == "blue"
    assert "could not be carried out" in logged_errors[0].getMessage()
    logged_errors.clear()
