import pytest

from game.ai.players import decide
from game.rules import engine, events, losses
from game.rules.orders import EndRound, Join, RollInitiative, Withdraw
from game.rules.rule_ids import Rule
from tests.tabletop import (
    altered,
    carry,
    horde,
    lay_out,
    lone,
    mob,
    play,
    refused,
    round_end,
    row,
    squad,
    told,
    turn_of,
    without,
)

RIFLES = squad("us", "blue", row(10, 30, 6))


def our_turn(*units, withdrawal="blue", **keys):
    return turn_of(lay_out(*units, options={"withdrawal": withdrawal, "heroes_join": True}, **keys), "us")


@pytest.mark.parametrize("unit", [RIFLES, mob("us", "blue", row(10, 30, 6)), horde("us", "blue", [20, 30], 0)])
def test_move_withdraw_takes_a_unit_off_alive_and_counts_it_as_lost(unit):
    battle = our_turn(unit)
    after = play(battle, Withdraw())
    assert told(battle, Withdraw(), events.Withdrew) == [events.Withdrew("us", rule=Rule.MOVE_WITHDRAW)]
    assert "us" not in after.units and after.withdrawn == (battle.active,)
    assert losses.points_lost(after, "blue") == losses.worth(battle, battle.active)


def test_move_withdraw_is_only_for_the_side_that_its_switch_names():
    assert engine.check(our_turn(RIFLES, withdrawal="both"), Withdraw()) is None
    assert refused(our_turn(RIFLES, withdrawal="red"), Withdraw()) == Rule.MOVE_WITHDRAW
    assert refused(turn_of(lay_out(RIFLES, rules="standard"), "us"), Withdraw()) == Rule.MOVE_WITHDRAW


def test_move_withdraw_needs_a_whole_free_turn():
    battle = our_turn(RIFLES)
    assert refused(play(battle, carry(battle, "us", 1, 0)), Withdraw()) == Rule.MOVE_WITHDRAW
    assert refused(our_turn(RIFLES, lone("foe", "red", 10, 28.5)), Withdraw()) == Rule.MOVE_WITHDRAW
    assert refused(altered(battle, "us", pinned=True), Withdraw()) == Rule.ATTACK_PIN
    early = play(lay_out(RIFLES, options={"withdrawal": "blue"}), RollInitiative(dice=(6, 2, 2, 2, 2, 2)))
    assert early.early_leader and refused(early, Withdraw()) == Rule.SQUAD_EARLY


def test_a_hero_withdraws_with_the_unit_that_he_joined():
    battle = our_turn(mob("us", "blue", row(10, 30, 6)), lone("lord", "blue", 10, 32))
    battle = play(turn_of(play(turn_of(battle, "lord"), Join("us")), "us"), Withdraw())
    assert battle.withdrawn[0].hero.id == "lord"


def test_a_quarry_that_withdraws_counts_as_slain():
    battle = our_turn(RIFLES, goals=[{"kind": "slay", "side": "red", "unit": "us"}])
    assert play(round_end(play(battle, Withdraw())), EndRound()).winner == "red"


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran", "warlord"])
def test_the_computer_withdraws_only_what_is_spent_and_doomed(level):
    def withdraws(battle):
        return decide(level, battle).orders == (Withdraw(),)

    foe = mob("foe", "red", row(6, 24, 10))
    assert withdraws(without(our_turn(RIFLES, foe), "us", 3, 4, 5, 6))
    assert not withdraws(our_turn(RIFLES, foe))
    assert not withdraws(without(our_turn(RIFLES), "us", 3, 4, 5, 6))
    assert not withdraws(without(our_turn(RIFLES, foe, objectives=[[11, 30]]), "us", 3, 4, 5, 6))
