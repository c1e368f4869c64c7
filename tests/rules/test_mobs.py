import pytest

from game.rules import engine, events
from game.rules.orders import (
    Aim,
    Allocate,
    Charge,
    EndRound,
    EndTurn,
    Fight,
    FormMob,
    Group,
    Move,
    RollInitiative,
    Shoot,
    SplitMob,
)
from tests.tabletop import (
    altered,
    attack,
    carry,
    lay_out,
    lone,
    march,
    mob,
    pass_on,
    patch,
    play,
    profile,
    refused,
    regiment,
    round_end,
    row,
    scoring,
    squad,
    standing,
    told,
    turn_of,
    without,
)

SNIPER = lone("them", "red", 10, 8)
FAIL, PASS = (2, 2, 2), (4, 4, 4)


def crowd(*others, count=8, **keys):
    return turn_of(lay_out(mob("us", "blue", row(10, 20, count)), *others, **keys), "us")


def troop(id, x, profile="rioter"):
    return lone(id, "blue", x, 20, profile)


def parts(*groups):
    return SplitMob(tuple(tuple(f"us.{number}" for number in group) for group in groups))


def losing(battle, troops):
    """The sniper kills so many."""
    return play(turn_of(battle, "them"), Shoot("us", dice=(*scoring(2 + troops, 8), 6, 6)))


def nerve_tests(battle, *dice):
    return [tested.rule for tested in told(round_end(battle), EndRound(dice=dice), events.Tested)]


def test_mob_form_joins_troops_and_mobs_under_the_active_id():
    battle = crowd(troop("one", 18), mob("two", "blue", row(20, 20, 2)), count=4)
    after = play(battle, FormMob(("two", "one")))
    assert [model.id for model in after.active.models] == ["us.1", "us.2", "us.3", "us.4", "one.1", "two.1", "two.2"]
    assert {"one", "two"}.isdisjoint([*after.units, *(turn.unit for turn in after.queue)])
    assert not engine.check(after, carry(after, "us", 0, 6))


def test_mob_form_needs_one_chain_of_fresh_and_like_troops():
    battle = crowd(
        troop("near", 19), troop("far", 22), troop("odd", 8, "yokel"), count=4, profiles={"yokel": profile("troop")}
    )
    join = FormMob(("near",))
    assert refused(battle, FormMob(("far",))) == refused(battle, FormMob(("odd",))) == "mob.form"
    assert refused(altered(battle, "near", pinned=True), join) == "mob.form"
    assert refused(play(battle, carry(battle, "us", 1, 0)), join) == "mob.form"
    assert refused(play(battle, EndTurn()), FormMob(("us",))) == "mob.form"


def test_mob_split_parts_go_straight_after_and_roll_last_from_then_on():
    after = play(crowd(troop("next", 40)), parts([1, 8], [2], [3, 4, 5, 6, 7]))
    assert [turn.unit for turn in after.queue][:4] == ["us", "us-2", "us-3", "next"]
    assert [after.units[id].kind for id in ("us", "us-2", "us-3")] == ["mob", "lone", "mob"]
    rolled = told(pass_on(round_end(after)), RollInitiative(), events.InitiativeRolled)
    assert [each.unit for each in rolled][-2:] == ["us-2", "us-3"]


def test_mob_split_is_barred_in_the_round_that_made_it():
    halves = play(crowd(), parts([1, 2, 3, 4], [5, 6, 7, 8]))
    assert refused(halves, parts([1, 2], [3, 4])) == "mob.split"
    assert not engine.check(turn_of(play(halves, EndTurn()), "us"), parts([1, 2], [3, 4]))
    assert refused(play(halves, FormMob(("us-2",))), parts([1, 2, 3, 4], [5, 6, 7, 8])) == "mob.split"


@pytest.mark.parametrize("groups", [[[1, 2, 3, 4]], [[1, 2], [3]], [[1, 2], [2, 3, 4]], [[1, 2, 3, 4], []]])
def test_mob_split_puts_every_troop_in_one_part(groups):
    assert refused(crowd(count=4), parts(*groups)) == "mob.split"


def test_mob_coherency_is_one_chain_whatever_the_option_for_squads():
    battle = crowd(count=4, options={"coherency": "pairs"})
    assert refused(battle, Move({"us.3": (19, 20), "us.4": (21, 20)})) == "mob.coherency"


@pytest.mark.parametrize("stragglers", [True, False])
def test_mob_stragglers_cannot_charge_aim_or_flank_and_may_slink_off(stragglers):
    options = {"stragglers": stragglers}
    battle = crowd(SNIPER, count=3, options=options)
    assert [bool(engine.check(battle, order)) for order in (Charge("them"), Aim("them"))] == [stragglers] * 2
    assert ("us" in play(round_end(battle), EndRound(dice=FAIL)).units) != stragglers
    flanking = crowd(regiment("them", "red", [18, 19], 0), count=3, options=options)
    assert attack(flanking, Fight("them")).dice == (4 if stragglers else 6)


def test_mob_stragglers_die_under_or_beside_a_block_unless_it_charges_them():
    units = regiment("them", "red", [9, 17], 180), mob("us", "blue", [[11, 19], [13.5, 20], [15, 20]])
    battle = turn_of(lay_out(*units), "them")
    assert standing(play(battle, march(advance=4)), "us") == [3]
    assert standing(play(battle, Charge("us", dice=(1,) * 9)), "us") == [1, 2, 3]
    assert refused(turn_of(lay_out(*units, options={"stragglers": False}), "them"), march(advance=4)) == "move.blocked"


@pytest.mark.parametrize(("count", "option", "dice"), [(7, "up", 6), (7, "down", 5), (8, "down", 6), (2, "up", 3)])
def test_mob_attack_is_one_troops_dice_and_half_their_number(count, option, dice):
    assert attack(crowd(SNIPER, count=count, options={"mob_bonus": option}), Shoot("them")).dice == dice


def test_mob_divide_checks_every_target_and_rounds_each_group_up():
    battle = crowd(SNIPER, lone("other", "red", 40, 20), lone("far", "red", 50, 2), options={"mob_bonus": "down"})
    divided = Shoot(groups=(Group("them", 3), Group("other", 1)), dice=(1,) * 7)
    assert [len(each.dice) for each in told(battle, divided, events.Attacked)] == [4, 3]
    assert refused(battle, Shoot(groups=(Group("them", 3), Group("far", 1)))) == "attack.range"
    assert refused(battle, Shoot(groups=(Group("them", 3), Group("them", 1)))) == "mob.divide"
    assert refused(battle, Shoot(groups=(Group("them", 5), Group("other", 4)))) == "mob.divide"


def test_mob_divide_waits_for_a_squad_to_allocate_and_then_goes_on():
    battle = crowd(squad("them", "red", row(10, 8, 3)), lone("other", "red", 40, 20))
    waiting = play(battle, Shoot(groups=(Group("them", 4), Group("other", 4)), dice=(4, 4, 4, 1)))
    after, happened = engine.play(waiting, Allocate(dice=(6, 6, 4, 4, 4, 4, 1, 2, 3, 1)))
    assert [each.dice for each in happened if isinstance(each, events.Attacked)] == [(1, 2, 3, 1)]
    assert after.active.id != "us"


def test_mob_hits_fall_on_the_nearest_and_count_from_defence_with_cover():
    battle = crowd(lone("them", "red", 17, 8), terrain=[patch("wood", 5, 19, 30, 21)])
    assert standing(losing(battle, 4), "us") == [1, 2, 6, 7, 8]


def test_mob_wounds_come_of_one_damage_roll_for_all():
    battle = turn_of(crowd(SNIPER), "them")
    (rolled,) = told(battle, Shoot("us", dice=(*scoring(5, 8), 4, 1)), events.DamageRolled)
    assert rolled.models == ("us.1", "us.2", "us.3")
    assert standing(play(battle, Shoot("us", dice=(*scoring(5, 8), 4, 1))), "us") == [4, 5, 6, 7, 8]


def test_mob_shock_is_kept_by_each_troop():
    battle = crowd(SNIPER, count=5)
    for hits in (3, 2, 1):
        battle = play(turn_of(battle, "them"), Shoot("us", dice=(*scoring(2 + hits, 8), 1, 1)))
    assert [model.shock for model in battle.units["us"].models] == [2, 1, 0, 0]


def test_mob_resolve_is_tested_in_each_round_of_losses_once_half_are_dead():
    battle = losing(crowd(SNIPER, count=10), 4)
    assert nerve_tests(battle) == []
    battle = losing(battle, 1)
    assert nerve_tests(battle, *PASS) == ["mob.resolve"]
    battle = pass_on(round_end(battle))
    assert nerve_tests(battle) == []
    assert nerve_tests(losing(battle, 1), *PASS) == ["mob.resolve"]


def test_mob_resolve_losses_are_shared_by_parts_and_summed_by_joining():
    halves = play(altered(crowd(), "us", losses=3), parts([1, 2, 3], [4, 5, 6, 7, 8]))
    assert [halves.units[id].losses for id in ("us", "us-2")] == [2, 2]
    assert play(halves, FormMob(("us-2",))).units["us"].losses == 4


def test_mob_resolve_owed_bars_joining_and_splitting():
    battle = turn_of(losing(crowd(SNIPER, troop("mate", 26)), 4), "us")
    assert refused(battle, parts([5, 6], [7, 8])) == refused(battle, FormMob(("mate",))) == "mob.resolve"


def test_mob_resolve_and_flight_end_for_a_lone_survivor():
    battle = losing(altered(crowd(SNIPER, count=4, options={"stragglers": False}), "us", fleeing=True), 3)
    assert (battle.units["us"].kind, battle.units["us"].fleeing, nerve_tests(battle)) == ("lone", False, [])


def test_mob_flee_runs_for_its_edge_stops_there_and_is_then_lost():
    battle = play(round_end(losing(crowd(SNIPER), 4)), EndRound(dice=FAIL))
    depths = []
    while "us" in battle.units:
        battle = turn_of(battle, "us")
        assert refused(battle, EndTurn()) == "mob.flee"
        depths.append({model.at[1] for model in battle.active.models})
        battle = play(round_end(battle), EndRound(dice=(1, 1, 1)))
    assert depths == [{20}, {32}, {44}, {47.5}]


def test_mob_flee_ends_with_a_passed_rally():
    battle = round_end(altered(crowd(), "us", fleeing=True))
    assert not play(battle, EndRound(dice=PASS)).units["us"].fleeing


@pytest.mark.parametrize(("die", "left"), [(1, [5, 6, 7, 9]), (4, [5, 6, 9]), (5, [6, 9])])
def test_mob_trample_kills_a_d3_nearest_its_own_edge_pass_or_fail(die, left):
    models = [*row(10, 20, 6), [22, 20.5], [24, 21], [26, 20]]
    battle = altered(
        without(round_end(lay_out(mob("us", "blue", models))), "us", 1, 2, 3, 4), "us", losses=5, lost_this_round=True
    )
    after = play(battle, EndRound(dice=(1, 6, 6, die, *PASS)))
    assert (standing(after, "us"), after.units["us"].fleeing) == (left, False)
    assert "mob.resolve" not in nerve_tests(after)
