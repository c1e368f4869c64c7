import pytest

from game.rules import engine, events, losses
from game.rules.deployment import ARRIVAL_DEPTH
from game.rules.missions import briefing, objectives
from game.rules.missions.carrying import PICKING_REACH
from game.rules.missions.tasks import EDGE_REACH
from game.rules.orders import (
    Allocate,
    Charge,
    Deploy,
    EndRound,
    EndTurn,
    FormMob,
    Join,
    RollInitiative,
    Shoot,
    SplitMob,
)
from game.rules.rule_ids import Rule
from tests.tabletop import (
    carry,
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
    scoring,
    squad,
    told,
    turn_of,
)

FOE = lone("foe", "red", 40, 24)
SIXES = (6,) * 40


def mission(kind, *units, more=(), goal=None, **keys):
    return lay_out(*units, goals=[{"kind": kind, "side": "blue"} | (goal or {}), *more], **keys)


def after_rounds(battle, rounds=1):
    for _ in range(rounds):
        battle = pass_on(round_end(battle))
    return battle


def test_round_victory_an_objective_has_its_own_worth_reach_round_and_owner():
    hold = {"objective": 1, "worth": 3, "reach": 6, "from_round": 1}
    keys = {"objectives": [[10, 20], [40, 24]], "more": [{"kind": "hold", "side": "blue"}]}
    battle = mission("hold", lone("us", "blue", 16.5, 20), FOE, goal=hold, **keys)
    assert after_rounds(battle, 2).score == {"red": 0, "blue": 6}


def test_round_victory_an_objectives_worth_may_rise_and_the_briefing_says_so_once():
    early = [{"kind": "hold", "objective": number, "from_round": 1} for number in (1, 2, 3)]
    late = [goal | {"from_round": 3, "worth": 3} for goal in early[:2]]
    places = [[10, 20], [20, 10], [30, 10]]
    battle = lay_out(lone("us", "blue", 10, 20), FOE, goals=early + late, objectives=places)
    assert [objectives.worth_now(after_rounds(battle, rounds), 0, "blue") for rounds in range(3)] == [1, 1, 3]
    assert [objectives.next_rise(after_rounds(battle, rounds), 0) for rounds in range(3)] == [(3, 3), (3, 3), None]
    assert after_rounds(battle, 3).score == {"red": 0, "blue": 5}
    first, second, _ = briefing.how_to_win(battle, "blue")
    assert first.words.startswith("Hold objective A, objective B and objective C. From round 1, each scores 1 a round")
    assert second.words == "From round 3, objective A and objective B each score 3 a round instead."


def test_round_victory_has_the_scenarios_breaking_point():
    units = lone("us", "blue", 40, 34), FOE, lone("other", "red", 5, 5)
    for percent, winner in ((49, "blue"), (50, None)):
        battle = turn_of(lay_out(*units, baggage=False, breaking_point=percent), "us")
        assert after_rounds(play(battle, Shoot("foe", dice=SIXES))).winner == winner


def near_the_edge(gap, *others, kind="break_through", **goal):
    units = lone("us", "blue", 10, gap + 0.5), lone("rest", "blue", 30, 30), FOE
    return after_rounds(mission(kind, *units, *others, goal=goal, baggage=False))


def test_mission_break_through_takes_a_share_of_the_army_off_the_edge():
    assert near_the_edge(EDGE_REACH, percent=50).winner == "blue"
    battle = near_the_edge(EDGE_REACH, percent=51)
    assert (battle.winner, [unit.id for unit in battle.departed]) == (None, ["us"])
    assert losses.points_lost(battle, "blue") == 0
    assert briefing.reports(battle)[0].standing == "10 of 11 points are through"


def test_mission_break_through_is_not_for_the_far_or_the_engaged():
    assert not near_the_edge(EDGE_REACH + 0.1).departed
    assert not near_the_edge(0, edge="east").departed
    assert not near_the_edge(0, lone("guard", "red", 11.5, 0.5)).departed


def test_mission_break_through_as_an_escort_takes_only_its_unit():
    assert near_the_edge(0, kind="escort", unit="us").winner == "blue"
    assert not near_the_edge(0, kind="escort", unit="rest").departed


def test_mission_break_through_with_the_last_unit_leaves_it_to_the_score():
    battle = mission("break_through", lone("us", "blue", 10, 1), FOE, goal={"worth": 2}, baggage=False)
    assert [(end.winner, end.by) for end in told(round_end(battle), EndRound(), events.BattleEnded)] == [
        ("blue", "score")
    ]


def test_mission_slay_of_a_squad_needs_only_its_leader_and_counts_as_the_round_ends():
    battle = mission("slay", lone("us", "blue", 10, 30), squad("foe", "red", row(10, 20, 4)), goal={"unit": "foe"})
    hit = play(turn_of(battle, "us"), Shoot("foe", dice=scoring(3, 8)))
    assert after_rounds(play(hit, Allocate(dice=SIXES))).winner is None
    slain = play(hit, Allocate(("foe.1",), dice=SIXES))
    assert (slain.winner, after_rounds(slain).winner) == (None, "blue")


def test_mission_slay_follows_a_mob_that_splits_and_a_hero_who_joins():
    units = lone("us", "blue", 10, 30), mob("foe", "red", row(10, 20, 8)), lone("lord", "red", 10, 18)
    keys = {"goal": {"unit": "foe"}, "more": [{"kind": "slay", "side": "blue", "unit": "lord"}], "rules": "standard"}
    battle = turn_of(play(turn_of(mission("slay", *units, **keys), "lord"), Join("foe")), "foe")
    troops = tuple(model.id for model in battle.units["foe"].models)
    battle = after_rounds(play(battle, SplitMob((troops[4:], troops[:4]))))
    assert [each.standing for each in briefing.reports(battle)] == ["8 models left", "with Foe"]


def test_mission_slay_has_protecting_as_its_reverse_and_a_worth_scores_once():
    units = lone("us", "blue", 40, 34), FOE
    protect = [{"kind": "protect", "side": "red", "unit": "foe"}]
    battle = mission("slay", *units, goal={"unit": "foe", "worth": 4}, more=protect, rounds=3)
    assert [after_rounds(battle, rounds).winner for rounds in (2, 3)] == [None, "red"]
    over = after_rounds(play(turn_of(battle, "us"), Shoot("foe", dice=SIXES)), 3)
    assert (over.winner, over.score) == ("blue", {"red": 0, "blue": 4})


def test_a_wipe_out_shows_its_slaying_as_achieved_and_what_it_cut_short_as_undone():
    protect = [{"kind": "protect", "side": "blue", "unit": "us"}]
    battle = mission("slay", lone("us", "blue", 40, 34), FOE, goal={"unit": "foe"}, more=protect, baggage=False)
    over = play(turn_of(battle, "us"), Shoot("foe", dice=SIXES))
    assert [each.standing for each in briefing.reports(over)] == ["achieved", "left undone"]


def by_the_chest(us, *others, **keys):
    """After the turn of "us" has ended."""
    battle = mission("carry", us, *others, goal={"objective": 1}, objectives=[[10, 40]], **keys)
    return play(turn_of(battle, "us"), EndTurn())


def test_mission_carry_is_picked_up_and_taken_home_at_a_walk():
    battle = turn_of(by_the_chest(lone("us", "blue", 10.5 + PICKING_REACH, 40)), "us")
    assert refused(battle, carry(battle, "us", 0, 6.5, run=True)) == Rule.MOVE_DISTANCE
    battle = play(battle, carry(battle, "us", 0, 6))
    assert objectives.places(battle) == [(10.5 + PICKING_REACH, 46)]
    assert (after_rounds(battle).winner, objectives.places(after_rounds(battle))) == ("blue", [None])


def test_mission_carry_is_picked_up_from_under_a_block():
    assert by_the_chest(regiment("us", "blue", [10, 39], 0)).progress[0].carrier == "us"


@pytest.mark.parametrize(
    ("units", "terrain"),
    [
        ([lone("us", "blue", 10.6 + PICKING_REACH, 40)], []),
        ([lone("us", "red", 11, 40)], []),
        ([mob("us", "blue", row(11, 40, 3))], []),
        ([lone("us", "blue", 11, 40), lone("guard", "red", 12.5, 40)], []),
        ([lone("us", "blue", 11.3, 40)], [patch("building", 10.3, 30, 10.5, 46)]),
    ],
    ids=["too far", "the other side", "stragglers", "engaged", "through a wall"],
)
def test_mission_carry_is_not_picked_up(units, terrain):
    assert not by_the_chest(*units, terrain=terrain).progress


def test_mission_carry_is_dropped_where_its_carrier_falls_or_is_driven_from():
    battle = turn_of(by_the_chest(lone("us", "blue", 11, 40), lone("foe", "red", 11, 30)), "foe")
    assert [(each.unit, each.at) for each in told(battle, Shoot("us", dice=SIXES), events.Carried)] == [
        (None, (11, 40))
    ]
    battle = by_the_chest(
        regiment("us", "blue", [10, 39], 0), lone("foe", "red", 10, 36), options={"giving_ground": True}
    )
    battle = play(turn_of(battle, "foe"), Charge("us", dice=SIXES))
    assert (battle.units["us"].reeling, battle.progress[0].carrier, battle.progress[0].at) == (True, None, (10, 40))


def test_mission_carry_passes_to_the_mob_that_its_carrier_joins():
    battle = by_the_chest(mob("us", "blue", row(11, 40, 4)), mob("more", "blue", row(11, 38, 4)))
    battle = play(after_rounds(battle), RollInitiative(dice=(2, 6, 1, 1)), FormMob(("us",)))
    assert battle.progress[0].carrier == "more"


@pytest.mark.parametrize(("objective", "winner"), [([10, 20], "blue"), ([20, 20], "blue"), ([40, 24], None)])
def test_mission_hold_out_is_judged_in_its_round_only(objective, winner):
    goal = {"rounds": 2, "objective": 1}
    battle = mission("hold_out", lone("us", "blue", 10, 20), FOE, goal=goal, objectives=[objective])
    assert [after_rounds(battle, rounds).winner for rounds in (1, 2)] == [None, winner]
    assert briefing.reports(after_rounds(battle, 2))[0].state == ("achieved" if winner else "failed")


def test_mission_hold_out_is_not_for_a_broken_army():
    units = lone("us", "blue", 40, 34, "baggage"), lone("rest", "blue", 5, 5), FOE
    battle = turn_of(mission("hold_out", *units, goal={"rounds": 1}, baggage=False), "foe")
    assert after_rounds(play(battle, Shoot("us", dice=SIXES))).winner == "red"


def at_the_gate(x, *others):
    goal = {"objective": 1, "toughness": 7}
    return round_end(mission("destroy", lone("us", "blue", x, 20), *others, goal=goal, objectives=[[10, 20]]))


def test_mission_destroy_adds_icons_up_from_round_to_round():
    battle, happened = engine.play(at_the_gate(13.5), EndRound(dice=SIXES))
    assert [(each.dice, each.left) for each in happened if isinstance(each, events.Battered)] == [((6, 6, 6), 1)]
    assert play(round_end(battle), EndRound(dice=(1, 1, 1))).winner is None
    assert play(round_end(battle), EndRound(dice=(1, 1, 4))).winner == "blue"


def test_mission_destroy_is_not_for_the_far_or_the_engaged():
    assert not told(at_the_gate(13.6), EndRound(), events.Battered)
    assert not told(at_the_gate(12, lone("foe", "red", 10, 20)), EndRound(), events.Battered)


def test_both_sides_winning_at_once_leaves_it_to_the_score():
    more = [{"kind": "hold_out", "side": "red", "rounds": 1}]
    assert after_rounds(mission("hold_out", FOE, goal={"rounds": 1}, more=more)).winner == "draw"


def reinforced(**where):
    late = {"id": "late", "side": "blue", "kind": "lone", "profile": "captain", "count": 1, "arrives": 3} | where
    return lay_out(late, FOE, baggage=False)


@pytest.mark.parametrize(
    ("where", "inside", "outside"),
    [
        ({}, (10, 48.5 - ARRIVAL_DEPTH), (10, 48.4 - ARRIVAL_DEPTH)),
        ({"edge": "west"}, (1, 5), (10, 47)),
        ({"zone": [[20, 20], [25, 20], [25, 25], [20, 25]]}, (22, 22), (10, 47)),
    ],
)
def test_table_arrive_is_in_its_round_and_its_place(where, inside, outside):
    assert after_rounds(reinforced(**where)).phase == "initiative"
    battle = after_rounds(reinforced(**where), 2)
    assert (battle.round, battle.phase, battle.side_to_act) == (3, "deploy", "blue")
    assert refused(battle, Deploy("late", (outside,))) == Rule.TABLE_DEPLOY
    assert turn_of(play(battle, Deploy("late", (inside,))), "late").round == 3


def test_table_arrive_keeps_a_side_in_the_battle_until_it_is_left_out():
    assert play(after_rounds(reinforced(), 2), Deploy("late", leave_out=True)).winner == "red"
