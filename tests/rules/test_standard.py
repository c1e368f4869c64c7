"""The standard rules that bear on the order of play."""

import pytest
from msgspec.structs import asdict, replace

from game.rules import engine, events
from game.rules.command import MOST_POINTS, POINTS_A_ROUND, PRESS_DICE
from game.rules.kinds.heroes import JOINING_REACH
from game.rules.kinds.mobs import MOST_FERVOUR
from game.rules.leaders_word import FOLLOW_DN
from game.rules.movement.allowance import PACE, allowance
from game.rules.options import RULE_SETS
from game.rules.orders import (
    Brace,
    Call,
    Charge,
    EndRound,
    EndTurn,
    Fight,
    FollowMe,
    FormMob,
    Group,
    Join,
    Leave,
    Move,
    Press,
    RollInitiative,
    Rouse,
    Shoot,
    SplitMob,
    Steady,
    TakeAim,
    Wait,
)
from game.rules.rule_ids import Rule
from tests.tabletop import (
    added,
    altered,
    attack,
    carry,
    lay_out,
    lone,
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
    told,
    turn_of,
)


def order_of(battle):
    return [turn.leader or turn.unit for turn in battle.queue if "baggage" not in turn.unit]


def rolled(*dice, rules="standard", **state):
    """Dice for a squad of three, a blue friend and a red foe."""
    units = squad("rifles", "blue", row(10, 20, 3)) | state, lone("friend", "blue", 20, 20, "captain")
    battle = lay_out(*units, lone("foe", "red", 10, 10, "captain"), rules=rules)
    return play(battle, RollInitiative(dice=(*dice, 1, 1)))


EARLY, FUMBLED, SLOW = (6, 2, 2, 1, 4), (1, 4, 4, 6, 4), (2, 2, 2, 6, 5)


def test_a_file_is_classic_unless_it_says_otherwise():
    assert lay_out().scenario.options == RULE_SETS["classic"]
    assert lay_out(rules="standard").scenario.options == RULE_SETS["standard"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_one_switch_may_differ_from_the_set(rules):
    for switch, on in asdict(RULE_SETS[rules]).items():
        if isinstance(on, bool):
            options = lay_out(rules=rules, options={switch: not on}).scenario.options
            assert options == replace(RULE_SETS[rules], **{switch: not on})


@pytest.mark.parametrize(
    ("dice", "order", "rule"),
    [
        (EARLY, TakeAim("foe"), Rule.SQUAD_WORD),
        (EARLY, FollowMe(), Rule.SQUAD_WORD),
        (SLOW, Wait(), Rule.ROUND_WAIT),
        (SLOW, Brace(), Rule.ATTACK_BRACE),
        (SLOW, Press(), Rule.COMMAND_POINTS),
        (SLOW, Call("rifles"), Rule.COMMAND_POINTS),
        (FUMBLED, Rouse("rifles"), Rule.COMMAND_POINTS),
    ],
)
def test_the_standard_orders_are_refused_in_a_classic_battle(dice, order, rule):
    assert engine.check(rolled(*dice), order) is None
    assert refused(rolled(*dice, rules="classic"), order) == rule


@pytest.mark.parametrize(("rules", "run"), [("standard", 6 + PACE), ("classic", 12)])
def test_move_pace_shortens_a_run_and_a_charge(rules, run):
    foes = lone("near", "red", 12 + run, 20, "captain"), lone("far", "red", 10, 22.1 + run, "captain")
    battle = turn_of(lay_out(lone("us", "blue", 10, 20), *foes, rules=rules), "us")
    assert engine.check(battle, carry(battle, "us", 0, -run, run=True)) is None
    assert refused(battle, carry(battle, "us", 0, -run - 0.1, run=True)) == Rule.MOVE_DISTANCE
    assert engine.check(battle, Charge("near")) is None
    assert refused(battle, Charge("far")) == Rule.MOVE_CHARGE


def test_move_pace_never_more_than_doubles_a_move():
    battle = lay_out(lone("us", "blue", 10, 20, "snail"), profiles={"snail": profile("hero", move=1)}, rules="standard")
    assert allowance(battle, battle.units["us"], running=True) == 2


def test_round_wait_puts_a_unit_last_once_a_round():
    battle = play(rolled(*SLOW), Wait())
    assert (order_of(battle), battle.queue[-1].unit) == (["foe", "rifles.1", "rifles", "friend"], "friend")
    battle = turn_of(play(battle, Wait()), "friend")
    assert refused(battle, Wait()) == Rule.ROUND_WAIT


def test_round_wait_is_for_one_unit_of_a_side_in_each_round():
    battle = turn_of(play(rolled(*SLOW), Wait()), "rifles")
    assert refused(battle, Wait()) == Rule.ROUND_WAIT
    assert pass_on(round_end(battle)).waited == ()


def test_round_wait_is_not_for_one_who_has_moved_or_is_early():
    battle = rolled(*SLOW)
    assert refused(play(battle, carry(battle, "friend", 1, 0)), Wait()) == Rule.ROUND_WAIT
    assert refused(rolled(*EARLY), Wait()) == Rule.SQUAD_EARLY


def test_squad_word_take_aim_leaves_the_squad_its_turn_and_its_leader():
    shot = attack(turn_of(play(rolled(*EARLY), TakeAim("foe")), "rifles"), Shoot("foe"))
    assert (shot.leader_dice, added(shot, Rule.AIM_BONUS)) == (3, 2)


@pytest.mark.parametrize(("icons", "first"), [(FOLLOW_DN, "rifles"), (FOLLOW_DN - 1, "foe")])
def test_squad_word_follow_me_takes_a_discipline_test(icons, first):
    battle = play(rolled(*EARLY), FollowMe(dice=scoring(icons, 4)))
    assert (order_of(battle)[0], order_of(battle).count("rifles")) == (first, 1)
    assert attack(turn_of(battle, "rifles"), Shoot("foe")).leader_dice == 3


def test_squad_word_follow_me_that_fails_puts_the_squad_last():
    battle = rolled(*EARLY)
    others = [id for id in order_of(battle)[1:] if id != "rifles"]
    assert order_of(battle)[-1] != "rifles"
    assert order_of(play(battle, FollowMe(dice=scoring(FOLLOW_DN - 1, 4)))) == [*others, "rifles"]


def test_squad_word_steady_frees_a_pinned_squad():
    assert not play(rolled(*EARLY, pinned=True), Steady()).units["rifles"].pinned
    assert refused(rolled(*EARLY), Steady()) == Rule.SQUAD_WORD


def test_squad_word_is_only_for_an_early_leader_who_has_not_moved():
    battle = rolled(*EARLY)
    stepped = play(battle, Move({"rifles.1": (10, 21)}))
    assert refused(stepped, FollowMe()) == refused(turn_of(battle, "rifles"), TakeAim("foe")) == Rule.SQUAD_WORD


def test_command_points_are_refilled_up_to_a_limit_and_run_out():
    battle = rolled(*FUMBLED)
    assert battle.command == {"red": POINTS_A_ROUND, "blue": POINTS_A_ROUND}
    battle = play(battle, *[Rouse("rifles", dice=(1,))] * POINTS_A_ROUND)
    assert refused(battle, Press()) == Rule.COMMAND_POINTS
    refilled = turn_of(round_end(battle), "friend").command
    assert refilled == {"red": min(2 * POINTS_A_ROUND, MOST_POINTS), "blue": POINTS_A_ROUND}


def test_command_press_adds_dice_once_and_for_one_turn():
    battle = replace(turn_of(rolled(*SLOW), "rifles"), command={"red": 2, "blue": 2})
    pressed = play(battle, Press())
    assert attack(pressed, Shoot("foe")).dice == attack(battle, Shoot("foe")).dice + PRESS_DICE
    assert refused(pressed, Press()) == Rule.COMMAND_PRESS
    assert not added(attack(turn_of(play(pressed, EndTurn()), "rifles"), Shoot("foe")), Rule.COMMAND_PRESS)


def test_command_press_goes_to_the_first_group_only():
    units = mob("crowd", "blue", row(10, 20, 4)), lone("one", "red", 10, 12), lone("other", "red", 14, 12)
    battle = play(turn_of(lay_out(*units, rules="standard"), "crowd"), Press())
    shots = told(battle, Shoot(groups=(Group("one", 2), Group("other", 2)), dice=(1,) * 30), events.Attacked)
    assert [added(shot.attack, Rule.COMMAND_PRESS) for shot in shots] == [PRESS_DICE, 0]


def test_command_rouse_gives_a_fumbled_squad_the_last_turn_unless_it_fumbles_again():
    battle = rolled(*FUMBLED)
    roused = play(battle, Rouse("rifles", dice=(2,)))
    assert (roused.queue[-1].unit, roused.fumbled) == ("rifles", ())
    assert "rifles" not in order_of(play(battle, Rouse("rifles", dice=(1,))))
    assert refused(rolled(*SLOW), Rouse("rifles")) == Rule.COMMAND_ROUSE


def test_command_call_brings_a_whole_squad_next():
    battle = rolled(*SLOW)
    assert order_of(play(battle, Call("rifles"))) == ["friend", "rifles", "foe"]
    assert refused(battle, Call("friend")) == refused(turn_of(battle, "rifles"), Call("friend")) == Rule.COMMAND_CALL
    assert refused(battle, Call("foe")) == Rule.INPUT


def gathering(joiners, rules="standard"):
    units = mob("crowd", "blue", row(2, 20, 24, 1.2)), mob("more", "blue", row(2, 22, joiners, 1.2))
    return turn_of(lay_out(*units, lone("foe", "red", 10, 12), rules=rules), "crowd")


@pytest.mark.parametrize(
    ("joiners", "rules", "dice"), [(5, "standard", 2), (22, "standard", MOST_FERVOUR), (5, "classic", 0)]
)
def test_mob_fervour_is_a_die_for_each_pair_who_join_and_lasts_a_turn(joiners, rules, dice):
    battle = play(gathering(joiners, rules), FormMob(("more",)))
    assert added(attack(battle, Shoot("foe")), Rule.MOB_FERVOUR) == dice
    assert not added(attack(turn_of(play(battle, EndTurn()), "crowd"), Shoot("foe")), Rule.MOB_FERVOUR)


def test_mob_fervour_is_not_had_by_splitting_and_forming_again():
    battle = gathering(4)
    troops = tuple(model.id for model in battle.units["crowd"].models)
    battle = play(battle, SplitMob((troops[:12], troops[12:])), FormMob(("crowd-2",)))
    assert not added(attack(battle, Shoot("foe")), Rule.MOB_FERVOUR)


def beside(host, gap=1.0, rules="standard", **keys):
    """The host's rear is at y = 22, and a foe is at its front."""
    units = (
        lone("hero", "blue", 12, 22.5 + gap),
        host,
        lone("foe", "red", 12, 19.4 + (host["kind"] != "regiment") * 0.5),
    )
    return turn_of(lay_out(*units, rules=rules, **keys), "hero")


HOSTS = [mob("host", "blue", row(10, 21.5, 4)), regiment("host", "blue", [12, 20], 0)]


@pytest.mark.parametrize("host", HOSTS, ids=lambda host: host["kind"])
def test_hero_join_lends_dice_and_the_first_hit_until_he_leaves(host):
    joined = turn_of(play(beside(host), Join("host")), "host")
    blow = attack(joined, Fight("foe"))
    assert ("hero" in joined.units, added(blow, Rule.HERO_JOIN), len(blow.specials)) == (False, 3, 1)
    assert refused(joined, Leave()) == Rule.HERO_JOIN
    left = play(turn_of(play(joined, EndTurn()), "host"), Leave())
    assert order_of(left)[:2] == ["host", "hero"]
    assert left.units["hero"].centre[1] > 21.5
    assert not added(attack(left, Fight("foe")), Rule.HERO_JOIN)


def test_hero_join_has_its_conditions():
    host = HOSTS[1]
    assert engine.check(beside(host, JOINING_REACH), Join("host")) is None
    assert refused(beside(host, JOINING_REACH + 0.1), Join("host")) == Rule.HERO_JOIN
    assert refused(beside(host, rules="classic"), Join("host")) == Rule.HERO_JOIN
    assert refused(beside(squad("host", "blue", row(10, 21.5, 3))), Join("host")) == Rule.HERO_JOIN
    assert refused(altered(beside(host), "hero", pinned=True), Join("host")) == Rule.ATTACK_PIN
    assert refused(beside(host, terrain=[patch("building", 0, 22.4, 30, 22.6)]), Join("host")) == Rule.TABLE_SIGHT


def test_hero_join_shares_the_units_fate():
    battle = turn_of(play(beside(HOSTS[1] | {"resolve": 1}), Join("host")), "foe")
    assert [fell.hero for fell in told(battle, Fight("host", dice=(6,) * 9), events.HeroFell)] == ["hero"]


def test_hero_join_lends_a_mob_his_discipline():
    brave = {"marksman": profile("hero", initiative=9, discipline=7)}
    battle = play(beside(HOSTS[0], profiles=brave), Join("host"))
    battle = round_end(altered(battle, "host", losses=4, lost_this_round=True))
    assert len(told(battle, EndRound(), events.Tested)[0].dice) == 7
