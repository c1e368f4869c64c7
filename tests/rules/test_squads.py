import pytest

from game.rules import engine, events
from game.rules.missions import objectives
from game.rules.orders import (
    Aim,
    Allocate,
    Charge,
    EndTurn,
    Fight,
    Move,
    RollInitiative,
    Shoot,
    StopAiming,
)
from tests.tabletop import (
    altered,
    attack,
    carry,
    lay_out,
    lone,
    pass_on,
    patch,
    play,
    profile,
    refused,
    row,
    scoring,
    squad,
    standing,
    told,
    turn_of,
    without,
)

KILL = (6, 6)


def rifles(*others, count=4, **keys):
    return lay_out(squad("us", "blue", row(10, 20, count)), *others, **keys)


def early(*others):
    battle = play(rifles(*others), RollInitiative(dice=(6, 2, 2, 2, 1, 1)))
    while not battle.early_leader:
        battle = pass_on(battle)
    return battle


def hit(battle, hits):
    """The sniper has shot, and the squad's owner is to allocate."""
    return play(turn_of(battle, "them"), Shoot("us", dice=scoring(1 + 2 * hits, 8)))


SNIPER = lone("them", "red", 10, 10)
SLUGGARD = lone("them", "red", 10, 10, "rioter")


def scores(battle):
    return [(turn.score, bool(turn.leader)) for turn in battle.queue if turn.unit == "us"]


@pytest.mark.parametrize("option", ["chain", "pairs"])
def test_squad_coherency_is_one_chain_or_by_option_pairs(option):
    battle = turn_of(rifles(options={"coherency": option}), "us")
    assert not engine.check(battle, Move({"us.4": (17.001, 20)}))
    assert refused(battle, Move({"us.4": (17.002, 20)})) == "squad.coherency"
    assert bool(engine.check(battle, Move({"us.3": (19, 20), "us.4": (21, 20)}))) == (option == "chain")


def test_squad_coherency_broken_by_casualties_may_stand_but_not_move():
    battle = without(turn_of(rifles(SNIPER), "us"), "us", 3)
    assert not engine.check(battle, Shoot("them"))
    assert refused(battle, carry(battle, "us", 0, 1)) == "squad.coherency"
    assert not engine.check(battle, Move({"us.4": (15, 20)}))


def test_squad_leader_lends_discipline_and_is_followed_by_the_nearest_goon():
    battle = hit(lay_out(squad("us", "blue", [[12, 20], [9, 20], [14, 20], [12, 22]]), SNIPER), 1)
    assert len(told(battle, Allocate(dice=KILL), events.Tested)[0].dice) == 4
    assert len(told(battle, Allocate(("us.1",), dice=KILL), events.Tested)[0].dice) == 3
    assert play(battle, Allocate(("us.1",), dice=KILL)).units["us"].leader == "us.3"


def test_squad_leader_left_alone_is_a_lone_model_with_its_own_profile():
    us = play(hit(rifles(SNIPER, count=2), 1), Allocate(dice=KILL)).units["us"]
    assert (us.kind, us.profile, us.leader) == ("lone", "captain", None)


def test_squad_orders_do_not_reach_a_goon_beyond_six_inches():
    battle = turn_of(
        lay_out(squad("us", "blue", [*row(10, 20, 4), [17, 20], [18.1, 20]]), SNIPER, objectives=[[19, 20]]), "us"
    )
    assert attack(battle, Shoot("them")).dice == 3 + 4 * 2
    assert objectives.claim(battle, battle.units["us"]) == (0, 2)


@pytest.mark.parametrize(
    ("leader", "dice", "turns"),
    [
        ("captain", (5, 6, 3, 4), [(8, True), (5, False)]),
        ("captain", (2, 6, 6, 6), [(5, True), (4, False)]),
        ("rifleman", (2, 6, 6, 6), [(4, False)]),
        ("dullard", (5, 4, 4, 4), [(5, False)]),
    ],
)
def test_squad_initiative_is_the_lowest_of_all_its_dice_or_a_slower_leaders(leader, dice, turns):
    battle = lay_out(
        squad("us", "blue", row(10, 20, 4), leader=leader), profiles={"dullard": profile("hero", initiative=0)}
    )
    assert scores(play(battle, RollInitiative(dice=dice))) == turns


def test_squad_fumble_is_the_leaders_one_alone():
    assert scores(play(rifles(), RollInitiative(dice=(1, 6, 6, 6)))) == []
    assert scores(play(rifles(), RollInitiative(dice=(2, 1, 1, 1))))[-1] == (3, False)


def test_squad_fumble_by_everyone_leads_straight_to_the_end_of_the_round():
    battle = rifles(squad("them", "red", row(10, 5, 2)), baggage=False)
    assert play(battle, RollInitiative(dice=(1,) * 6)).phase == "end"


def test_squad_early_leader_acts_alone_with_its_own_weapon():
    battle = early(SLUGGARD, lone("far", "red", 10, 2, "rioter"))
    assert attack(battle, Shoot("them")).dice == 2
    assert refused(battle, Shoot("far")) == "attack.range"
    for order in (Move({"us.2": (12, 21)}), Move({"us.1": (10, 21)}, run=True), Charge("them"), Aim("them")):
        assert refused(battle, order) == "squad.early"
    assert refused(battle, Move({"us.1": (8, 20)})) == "squad.coherency"


def test_squad_early_leader_fights_by_its_own_reach_and_cannot_fall_back():
    battle = early(lone("them", "red", 18, 20, "rioter"))
    assert refused(battle, Fight("them")) == refused(battle, Move({"us.1": (10, 21)})) == "squad.early"


def test_squad_early_leader_sits_out_the_squads_turn_unless_it_declined():
    battle = early(SLUGGARD)
    acted = turn_of(play(battle, Move({"us.1": (10, 19)}), EndTurn()), "us")
    assert attack(acted, Shoot("them")).dice == 6
    assert refused(acted, carry(acted, "us", 0, 1)) == "squad.early"
    assert attack(turn_of(play(battle, EndTurn()), "us"), Shoot("them")).dice == 9
    assert attack(turn_of(play(acted, EndTurn()), "us"), Shoot("them")).dice == 9


def test_squad_early_leader_neither_uses_nor_ends_the_aim():
    battle = altered(early(SLUGGARD, lone("other", "red", 14, 12, "rioter")), "us", aiming_at="them")
    assert not attack(battle, Shoot("them")).free_icons
    assert play(battle, Shoot("other", dice=(1, 1))).units["us"].aiming_at == "them"
    assert refused(battle, StopAiming()) == "squad.early"


def test_squad_early_turn_is_dropped_when_the_leader_falls():
    battle = hit(play(rifles(SNIPER), RollInitiative(dice=(6, 2, 2, 2, 6))), 1)
    assert scores(play(battle, Allocate(("us.1",), dice=KILL))) == [(4, False)]


def test_squad_early_leader_who_outlives_the_goons_has_no_second_turn():
    battle = play(
        rifles(lone("them", "red", 10, 10, "gunner"), count=2, profiles={"gunner": profile("hero", 1, (8, 8, 24))}),
        RollInitiative(dice=(6, 2, 5)),
    )
    battle = hit(play(battle, Shoot("them", dice=(1, 1))), 1)
    assert scores(play(battle, Allocate(dice=KILL))) == []


def test_squad_measure_takes_range_at_the_leader_but_sight_and_charges_at_anyone():
    battle = rifles(lone("them", "red", 36, 20))
    assert (
        refused(turn_of(battle, "us"), Shoot("them")) == refused(turn_of(battle, "them"), Shoot("us")) == "attack.range"
    )
    battle = rifles(lone("them", "red", 22, 10), terrain=[patch("rock", 10, 18, 12, 19)])
    assert not engine.check(turn_of(battle, "them"), Shoot("us"))
    assert not engine.check(turn_of(battle, "them"), Charge("us"))


def test_squad_allocate_lands_hits_on_the_first_still_standing():
    battle = hit(rifles(SNIPER), 3)
    assert (battle.phase, battle.active.id, battle.side_to_act) == ("allocate", "them", "blue")
    assert standing(play(battle, Allocate(dice=KILL * 3)), "us") == [1]
    assert standing(play(battle, Allocate(("us.2",), dice=(1, 1, *KILL, *KILL))), "us") == [1, 3]
    assert standing(play(battle, Allocate(("us.1",), dice=(4, 1, 4, 1, 1, 1))), "us") == [2, 3, 4]
    assert refused(battle, Allocate(("them.1",))) == "input"


def test_squad_allocate_rolls_no_damage_once_the_squad_is_gone():
    battle = hit(rifles(SNIPER, count=2), 5)
    after = play(battle, Allocate(dice=KILL * 2))
    assert "us" not in after.units
    assert after.dice == battle.dice
