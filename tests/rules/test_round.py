import pytest
from msgspec.structs import replace

from game.rules import engine, events, losses
from game.rules.invariants import Watch
from game.rules.orders import (
    Allocate,
    Charge,
    Deploy,
    EndRound,
    EndTurn,
    RollInitiative,
    Shoot,
)
from tests.tabletop import (
    altered,
    carry,
    horde,
    lay_out,
    lone,
    mob,
    pass_on,
    patch,
    play,
    refused,
    regiment,
    round_end,
    row,
    told,
    turn_of,
    without,
)


def order_of_play(battle):
    return [turn.unit for turn in battle.queue if "baggage" not in turn.unit]


def second_round_end(*units, **keys):
    return round_end(replace(lay_out(*units, **keys), round=2))


def strengths(*units, objectives=([20, 20],)):
    scored = told(second_round_end(*units, objectives=objectives), EndRound(dice=(6,) * 9), events.ObjectiveScored)
    return [(each.strength["red"], each.strength["blue"]) for each in scored]


def two_mobs(**keys):
    return lay_out(mob("reds", "red", row(10, 10, 16)), mob("blues", "blue", row(10, 30, 16)), baggage=False, **keys)


def ending(battle):
    return [(ended.winner, ended.by) for ended in told(round_end(battle), EndRound(), events.BattleEnded)]


def test_round_initiative_ties_go_by_priority_and_then_by_listing():
    battle = lay_out(
        *(
            lone(id, side, x, 10)
            for id, side, x in [("z", "blue", 5), ("y", "red", 9), ("x", "red", 13), ("w", "blue", 17)]
        )
    )
    assert order_of_play(play(battle, RollInitiative(dice=(3, 3, 3, 4)))) == ["w", "y", "x", "z"]
    assert order_of_play(play(replace(battle, round=2), RollInitiative(dice=(3, 3, 3, 3)))) == ["z", "w", "y", "x"]


def test_round_turn_is_one_move_and_then_one_action():
    battle = turn_of(lay_out(lone("us", "blue", 10, 30), lone("them", "red", 10, 10)), "us")
    moved = play(battle, carry(battle, "us", 1, 0))
    assert refused(moved, carry(moved, "us", 1, 0)) == refused(moved, Charge("them")) == "round.turn"
    assert play(moved, Shoot("them", dice=(1,) * 8)).active.id != "us"
    assert play(battle, carry(battle, "us", 1, 0, run=True)).active.id != "us"


@pytest.mark.parametrize("order", [RollInitiative(), EndTurn(), EndRound(), Allocate(), Deploy("us")], ids=type)
def test_round_turn_refuses_an_order_at_the_wrong_moment(order):
    battle = lay_out(rounds=1)
    moments = {RollInitiative: battle, EndTurn: pass_on(battle), EndRound: round_end(battle)}
    moments["over"] = pass_on(round_end(battle))
    assert {refused(moment, order) for kind, moment in moments.items() if kind is not type(order)} == {"round.turn"}


def test_round_end_tests_nerve_before_objectives_score():
    battle = second_round_end(mob("reds", "red", row(17, 20, 4)), objectives=[[20, 20]])
    battle = altered(battle, "reds", losses=4, lost_this_round=True)
    assert play(battle, EndRound(dice=(4, 4, 4))).score["red"] == 1
    after = play(battle, EndRound(dice=(2, 2, 2)))
    assert (after.score["red"], after.round, after.phase) == (0, 3, "initiative")


def test_round_victory_scores_nothing_in_the_first_round():
    battle = pass_on(round_end(lay_out(lone("us", "blue", 20, 20), objectives=[[20, 20]])))
    assert battle.score == {"red": 0, "blue": 0}
    assert pass_on(round_end(battle)).score == {"red": 0, "blue": 1}


def test_round_victory_counts_models_and_companies_within_three_inches():
    assert strengths(mob("reds", "red", row(20, 20, 4, 1.75)), regiment("blues", "blue", [22, 23], 0)) == [(3, 3)]
    assert strengths(mob("stragglers", "red", row(19, 20, 3))) == [(0, 0)]


def test_round_victory_counts_a_unit_only_at_its_nearest_objective():
    assert strengths(mob("reds", "red", row(20, 20, 4)), objectives=[[20, 22], [26, 21]]) == [(0, 0), (2, 0)]


def test_round_victory_goes_against_an_army_that_lost_more_than_three_quarters():
    assert ending(without(two_mobs(), "reds", *range(1, 13))) == []
    assert ending(without(two_mobs(options={"stragglers": False}), "reds", *range(1, 14))) == [("blue", "army_broken")]


def test_round_victory_counts_a_block_lost_in_proportion_to_its_resolve():
    battle = altered(lay_out(horde("reds", "red", [20, 20], 0)), "reds", resolve=15)
    assert losses.points_lost(battle, "red") == 30


def test_round_victory_after_the_last_round_goes_by_score_then_by_points():
    bloodied = without(two_mobs(rounds=1), "reds", 1)
    assert ending(replace(bloodied, score={"red": 1, "blue": 0})) == [("red", "score")]
    assert ending(bloodied) == [("blue", "points_destroyed")]
    assert ending(two_mobs(rounds=1)) == [("draw", "tie")]


def test_round_victory_between_two_broken_armies_goes_by_score():
    battle = without(without(two_mobs(options={"stragglers": False}), "reds", *range(1, 15)), "blues", *range(1, 14))
    assert ending(replace(battle, score={"red": 2, "blue": 1})) == [("red", "score")]


def test_round_victory_comes_at_once_when_a_side_is_wiped_out():
    battle = turn_of(lay_out(lone("us", "blue", 10, 30), lone("them", "red", 10, 10, "rifleman"), baggage=False), "us")
    after = play(battle, Shoot("them", dice=(6,) * 30))
    assert (after.phase, after.winner, after.queue, after.round) == ("over", "blue", (), 1)


def to_deploy(**keys):
    waiting = [
        {"id": "rifles", "side": "blue", "kind": "squad", "profile": "rifleman", "count": 3},
        {"id": "crowd", "side": "red", "kind": "mob", "profile": "rioter", "count": 2},
        {"id": "levy", "side": "red", "kind": "horde", "profile": "levy", "companies": 6},
    ]
    zones = {"red": [[0, 0], [50, 0], [50, 24], [0, 24]], "blue": [[0, 24], [50, 24], [50, 48], [0, 48]]}
    return lay_out(*waiting, zones=zones, terrain=[patch("rock", 30, 30, 34, 34)], **keys)


def test_table_deploy_takes_turns_and_keeps_the_order_of_listing():
    battle = to_deploy()
    rifles = Deploy("rifles", ((10, 30), (12, 30), (14, 30)))
    assert refused(battle, rifles) == "table.deploy"
    assert refused(battle, RollInitiative()) == "round.turn"
    after = play(battle, Deploy("levy", at=(20, 10), facing=180), rifles, Deploy("crowd", ((5, 5), (7, 5))))
    assert (after.phase, after.reserves) == ("initiative", ())
    assert list(after.units)[-3:] == ["rifles", "crowd", "levy"]


@pytest.mark.parametrize(
    ("models", "rule"),
    [
        (((10, 24.4), (10, 26), (10, 28)), "table.deploy"),
        (((20, 24.9), (20, 27), (20, 29)), "table.deploy"),
        (((10, 30), (12, 30), (16, 30)), "squad.coherency"),
        (((10, 30), (10.5, 30), (12, 30)), "table.room"),
        (((28, 32), (29, 32), (30, 32)), "table.room"),
        (((10, 30), (12, 30)), "input"),
    ],
)
def test_table_deploy_wants_the_unit_whole_in_its_zone_and_clear(models, rule):
    battle = play(to_deploy(), Deploy("levy", at=(20, 24), facing=180))
    assert refused(battle, Deploy("rifles", models)) == rule


def test_table_deploy_counts_a_unit_left_out_as_lost():
    battle, order = to_deploy(), Deploy("levy", leave_out=True)
    after, happened = engine.play(battle, order)
    Watch(battle).see(battle, order, happened, after)
    assert happened == (events.UnitLost("levy", rule="table.deploy"),)
    assert (after.deploying, losses.points_lost(after, "red")) == ("blue", 60)
    assert refused(battle, Deploy("levy", at=(20, 10), leave_out=True)) == "input"


def test_table_deploy_ends_the_battle_once_a_side_has_left_all_out():
    battle = play(to_deploy(baggage=False), Deploy("levy", leave_out=True))
    assert battle.phase == "deploy"
    after = play(battle, Deploy("rifles", leave_out=True))
    assert (after.phase, after.winner, after.side_to_act) == ("over", "red", None)
