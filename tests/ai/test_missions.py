"""For each kind of goal, positions in which one play is plainly right."""

import math

import pytest
from msgspec.structs import replace

from game.ai.levels import COMMANDERS
from game.ai.planning import turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import is_pointless
from game.rules import tape
from game.rules.missions import carrying, objectives
from game.rules.orders import Charge, Join, Leave
from tests.ai.positions import FAR_AWAY, attacked, clump, competent, given, position, turn, whole_turn
from tests.tabletop import altered, lone, mob, pass_on, play, regiment, round_end, squad, turn_of

pytestmark = competent
# Each army has enough elsewhere that no loss in these positions breaks it.
RESERVES = FAR_AWAY, lone("our statue", "blue", 58, 46, "statue")
every_make = pytest.mark.parametrize(
    "us",
    [
        lone("us", "blue", 30, 30, "lord"),
        squad("us", "blue", clump(29, 29.4, 5, 3)),
        mob("us", "blue", clump(28.2, 29.4, 8), "brawler"),
        regiment("us", "blue", (30, 29), 0, 2, "knight"),
    ],
    ids=lambda unit: unit["kind"],
)


def mission(*units, goal, more=(), active="us", **keys):
    return position(*units, *RESERVES, goals=[goal, *more], active=active, rules="standard", **keys)


def rounds(level, battle, count):
    """Only "us" does anything."""
    for _ in range(count):
        if not battle.winner and "us" in battle.units:
            battle = pass_on(round_end(whole_turn(level, turn_of(battle, "us"))[1]))
    return battle


def gap(battle, one, other):
    return tape.distance(battle.units[one].footprint, battle.units[other].footprint)


@pytest.mark.parametrize("dearer", [1, 2])
def test_hold_it_takes_the_objective_that_is_worth_more(level, dearer):
    goals = [{"kind": "hold", "objective": number, "worth": 3 if number == dearer else 1} for number in (1, 2)]
    us = squad("us", "blue", clump(28.8, 30, 5, 3))
    battle = mission(us, goal=goals[0], more=goals[1:], objectives=[[21, 30], [39, 30]])
    after = whole_turn(level, battle)[1]
    assert objectives.claim(after, after.units["us"])[0] == dearer - 1


def test_hold_it_denies_the_enemy_an_objective_that_only_they_score(level):
    us, them = mob("us", "blue", clump(28, 30, 8), "brawler"), lone("them", "red", 30, 20, "statue")
    battle = mission(us, them, goal={"kind": "hold", "side": "red"}, objectives=[[30, 22]])
    assert rounds(level, battle, 1).score["red"] == 0


@every_make
def test_break_through_it_runs_for_the_edge(level, us):
    battle = mission(us, goal={"kind": "break_through", "side": "blue", "percent": 10})
    assert rounds(level, battle, 4).winner == "blue"


def test_break_through_it_leaves_an_easy_kill_for_the_edge(level):
    us, bait = mob("us", "blue", clump(28, 6, 8), "brawler"), lone("bait", "red", 30, 13, "pistolier")
    battle = mission(us, bait, goal={"kind": "break_through", "side": "blue", "percent": 10})
    assert rounds(level, battle, 1).winner == "blue"


@pytest.mark.parametrize(("runner", "idler"), [(22, 38), (38, 22)])
def test_break_through_it_stops_the_enemy_who_is_about_to_get_away(level, runner, idler):
    them = (
        mob("runner", "red", clump(runner - 2, 40, 6), "brawler"),
        mob("idler", "red", clump(idler - 2, 27, 6), "brawler"),
    )
    us = mob("us", "blue", clump(28.2, 33.5, 8), "brawler")
    battle = mission(us, *them, goal={"kind": "break_through", "side": "red", "percent": 15})
    assert attacked(whole_turn(level, battle)[0]) == {"runner"}


@pytest.mark.parametrize("marked", ["west", "east"])
@pytest.mark.parametrize("us", [squad("us", "blue", clump(28.8, 30, 5, 3)), lone("us", "blue", 30, 29, "ogre")])
def test_slay_it_goes_for_the_marked_enemy(level, us, marked):
    them = lone("west", "red", 24, 24, "lord"), lone("east", "red", 36, 24, "lord")
    battle = mission(us, *them, goal={"kind": "slay", "side": "blue", "unit": marked})
    assert attacked(whole_turn(level, battle)[0]) == {marked}


def test_slay_it_hunts_a_lord_who_is_far_off(level):
    us, lord = mob("us", "blue", clump(28, 40, 8), "brawler"), lone("lord", "red", 8, 14, "lord")
    battle = mission(us, lord, goal={"kind": "slay", "side": "blue", "unit": "lord"})
    assert gap(whole_turn(level, battle)[1], "us", "lord") < gap(battle, "us", "lord") - 7


KEEPING_THE_LORD = pytest.mark.parametrize(
    "goal",
    [{"kind": "protect", "side": "blue", "unit": "lord"}, {"kind": "slay", "side": "red", "unit": "lord"}],
    ids=lambda goal: goal["kind"],
)


@KEEPING_THE_LORD
def test_protect_the_lord_keeps_out_of_reach(level, goal):
    units = lone("lord", "blue", 30, 30, "lord"), mob("them", "red", clump(28, 21, 10), "brawler")
    after = whole_turn(level, mission(*units, goal=goal, active="lord"))[1]
    assert gap(after, "lord", "them") > 6 + 3 + tape.ENGAGEMENT


@KEEPING_THE_LORD
def test_protect_the_lord_does_not_go_looking_for_a_fight(level, goal):
    units = lone("lord", "blue", 30, 40, "lord"), mob("them", "red", clump(28, 10, 10), "brawler")
    battle = mission(*units, goal=goal, active="lord")
    assert gap(whole_turn(level, battle)[1], "lord", "them") >= gap(battle, "lord", "them")


@KEEPING_THE_LORD
@pytest.mark.parametrize(("near", "far"), [(22, 38), (38, 22)])
def test_protect_it_attacks_the_enemy_who_can_reach_its_lord(level, goal, near, far):
    them = lone("threat", "red", near, 24, "ogre"), lone("other", "red", far, 24, "ogre")
    units = squad("us", "blue", clump(28.8, 34, 5, 3)), lone("lord", "blue", near, 31, "lord")
    assert attacked(whole_turn(level, mission(*units, *them, goal=goal))[0]) == {"threat"}


@KEEPING_THE_LORD
def test_protect_a_guard_stands_between_its_lord_and_the_enemy(level, goal):
    units = mob("us", "blue", clump(34, 42, 8), "brawler"), lone("lord", "blue", 30, 42, "lord")
    after = whole_turn(level, mission(*units, mob("them", "red", clump(28, 8, 10), "brawler"), goal=goal))[1]
    assert gap(after, "us", "them") < gap(after, "lord", "them")
    assert gap(after, "us", "lord") < 9


@every_make
def test_escort_it_makes_for_the_edge(level, us):
    battle = mission(us, goal={"kind": "escort", "side": "blue", "unit": "us"})
    assert rounds(level, battle, 4).winner == "blue"


@pytest.mark.parametrize("marked", ["west", "east"])
def test_escort_it_shoots_the_one_whom_the_enemy_escorts(level, marked):
    them = lone("west", "red", 22, 24, "lord"), lone("east", "red", 38, 24, "lord")
    us = squad("us", "blue", clump(28.8, 34, 5, 3))
    battle = mission(us, *them, goal={"kind": "escort", "side": "red", "unit": marked})
    assert attacked(whole_turn(level, battle)[0]) == {marked}


@every_make
def test_carry_it_fetches_the_load_and_brings_it_home(level, us):
    battle = mission(us, goal={"kind": "carry", "objective": 1}, objectives=[[30, 23]], rounds=9)
    battle = rounds(level, battle, 1)
    assert carrying.is_carrier(battle, battle.units["us"])
    assert rounds(level, battle, 6).winner == "blue"


def test_carry_it_takes_its_load_home_and_leaves_others_to_guard_the_next(level):
    loads = [{"kind": "carry", "objective": number} for number in (1, 2)]
    us, them = mob("us", "blue", clump(28.2, 24.4, 8), "brawler"), lone("them", "red", 8, 6, "lord")
    battle = mission(us, them, goal=loads[0], more=loads[1:], objectives=[[30, 23], [20, 20]], rounds=9)
    battle = rounds(level, battle, 1)
    assert carrying.is_carrier(battle, battle.units["us"])
    assert rounds(level, battle, 1).units["us"].centre[1] > battle.units["us"].centre[1] + 3


def test_carry_it_says_that_it_gives_up_an_aim_to_take_its_load_home(level):
    us, them = squad("us", "blue", clump(28.8, 24.4, 5, 3)), lone("them", "red", 30, 2, "statue")
    battle = mission(us, them, goal={"kind": "carry", "objective": 1}, objectives=[[30, 24.4]], rounds=9)
    battle = pass_on(round_end(battle))
    battle = altered(turn_of(battle, "us"), "us", aiming_at="them")
    assert "give up the aim to make for the south edge" in turn(level, battle)[0].reason


def test_carry_it_gives_up_a_load_that_cannot_get_home_and_takes_an_objective(level):
    goals = {"kind": "carry", "objective": 1}, {"kind": "hold", "objective": 2}
    us = mob("us", "blue", clump(28.2, 24.4, 8), "brawler")
    battle = rounds(level, mission(us, goal=goals[0], more=goals[1:], objectives=[[30, 23], [30, 11]], rounds=9), 1)
    assert carrying.is_carrier(battle, battle.units["us"])
    _, after = whole_turn(level, turn_of(replace(battle, round=8), "us"))
    assert after.units["us"].centre[1] < battle.units["us"].centre[1] - 3


def test_carry_it_leaves_a_load_that_nobody_could_get_home_for_an_objective(level):
    goals = {"kind": "carry", "objective": 1}, {"kind": "hold", "objective": 2}
    us = mob("us", "blue", clump(28.2, 18.4, 8), "brawler")
    battle = mission(us, goal=goals[0], more=goals[1:], objectives=[[30, 25], [30, 10]], rounds=6, round=5)
    _, after = whole_turn(level, battle)
    assert objectives.claim(after, after.units["us"]) and not carrying.is_carrier(after, after.units["us"])


@pytest.mark.parametrize(("y", "is_worth_it"), [(8, True), (24, False)])
def test_in_the_last_round_a_run_is_pointless_unless_it_reaches_the_edge(level, y, is_worth_it):
    us = mob("us", "blue", clump(28.2, y, 8), "brawler")
    battle = mission(us, goal={"kind": "break_through", "side": "blue", "percent": 10}, rounds=6, round=6)
    outlook = Outlook(battle, battle.units["us"], COMMANDERS[level].weights)
    run = next(idea.work_out() for idea in turns.ideas(outlook) if idea.motive == "run for the north edge")
    assert is_pointless(outlook, run) != is_worth_it


@pytest.mark.parametrize(("carrier", "x"), [("west", 22), ("east", 38)])
def test_carry_it_shoots_the_carrier(level, carrier, x):
    them = lone("west", "red", 22, 24, "lord"), lone("east", "red", 38, 24, "lord")
    us = squad("us", "blue", clump(28.8, 34, 5, 3))
    battle = mission(us, *them, goal={"kind": "carry", "objective": 1}, objectives=[[x, 24]])
    battle = turn_of(pass_on(round_end(battle)), "us")
    assert carrying.is_carrier(battle, battle.units[carrier])
    assert attacked(whole_turn(level, battle)[0]) == {carrier}


HOLD_OUT = {"kind": "hold_out", "rounds": 2, "objective": 1}


def test_hold_out_it_stays_at_its_post_though_a_kill_is_near(level):
    us, bait = mob("us", "blue", clump(28, 30, 8), "brawler"), lone("bait", "red", 30, 39.5, "pistolier")
    them = lone("them", "red", 30, 25.5, "statue")
    battle = mission(us, bait, them, goal=HOLD_OUT | {"side": "blue"}, objectives=[[30, 28]])
    assert rounds(level, battle, 1).winner == "blue"


def test_hold_out_it_takes_the_enemys_post_before_their_time_is_up(level):
    us, bait = mob("us", "blue", clump(28, 30, 8), "brawler"), lone("bait", "red", 30, 37, "pistolier")
    battle = mission(us, bait, goal=HOLD_OUT | {"side": "red"}, objectives=[[30, 22]])
    assert rounds(level, battle, 1).winner != "red"


@every_make
def test_destroy_it_goes_and_batters_the_thing(level, us):
    goal = {"kind": "destroy", "side": "blue", "objective": 1, "toughness": 2}
    assert rounds(level, mission(us, goal=goal, objectives=[[30, 16]]), 4).winner == "blue"


@pytest.mark.parametrize(("wrecker", "x"), [("west", 22), ("east", 38)])
def test_destroy_it_attacks_the_enemy_who_is_at_the_thing(level, wrecker, x):
    them = lone("west", "red", 22, 24, "ogre"), lone("east", "red", 38, 24, "ogre")
    us = squad("us", "blue", clump(28.8, 34, 5, 3))
    battle = mission(us, *them, goal={"kind": "destroy", "side": "red", "objective": 1}, objectives=[[x, 23]])
    assert attacked(whole_turn(level, battle)[0]) == {wrecker}


def test_reinforcements_come_on_near_the_objective(level):
    late = {"id": "us", "side": "blue", "kind": "mob", "profile": "brawler", "count": 8, "arrives": 3}
    battle = mission(late, goal={"kind": "hold"}, objectives=[[10, 34]], active="statue")
    battle = pass_on(round_end(battle))
    while battle.phase != "deploy":
        battle = pass_on(battle)
    assert math.dist(turn(level, battle)[1].units["us"].centre, (10, 34)) < 13


def test_a_hero_with_no_gun_joins_a_mob_when_the_enemy_is_near(level):
    units = lone("us", "blue", 30, 34, "lord"), mob("host", "blue", clump(28, 29, 10), "brawler")
    battle = mission(*units, mob("them", "red", clump(28, 14, 10), "archer"), goal={"kind": "hold"})
    assert given(whole_turn(level, battle)[0], Join) == [Join("host")]


def with_a_hero(*others):
    units = lone("lord", "blue", 30, 33, "lord"), mob("us", "blue", clump(28, 29, 10), "brawler")
    battle = mission(*units, *others, goal={"kind": "hold"}, active="lord")
    return turn_of(pass_on(round_end(play(battle, Join("us")))), "us")


def test_a_hero_stays_with_a_mob_that_is_sound(level):
    battle = with_a_hero(mob("them", "red", clump(28, 14, 6), "archer"))
    assert not given(whole_turn(level, battle)[0], Leave)


def test_a_hero_leaves_a_mob_that_is_about_to_fall(level):
    battle = with_a_hero(mob("them", "red", clump(28, 10, 10), "archer"))
    battle = altered(battle, "us", models=battle.units["us"].models[-2:], losses=8)
    assert given(whole_turn(level, battle)[0], Leave)


@pytest.mark.parametrize(
    "them",
    [mob("them", "red", clump(28, 20, 16), "brawler"), regiment("them", "red", (30, 24), 180, 4, "knight")],
    ids=lambda unit: unit["kind"],
)
def test_a_hero_is_not_thrown_at_an_enemy_who_would_crush_him(level, them):
    battle = mission(lone("us", "blue", 30, 30, "lord"), them, goal={"kind": "hold"})
    assert not given(whole_turn(level, battle)[0], Charge)


def test_a_hero_does_charge_an_enemy_whom_he_would_beat(level):
    battle = mission(lone("us", "blue", 30, 30, "ogre"), lone("them", "red", 30, 24, "ace"), goal={"kind": "hold"})
    assert attacked(whole_turn(level, battle)[0]) == {"them"}
