"""The standard rules of charges and close combat."""

import math

import pytest

from game.rules import engine, events, tape
from game.rules.combat.attacks import BRACE_DEFENCE, FLANK_DICE, WAVERING_DEFENCE
from game.rules.kinds.hordes import MOST_SURGE_DICE, SHAKE, SHAKE_REACH, SURGE_DICE, WAVERING
from game.rules.modifiers import total
from game.rules.movement import giving_ground
from game.rules.movement.giving_ground import CORNERED, DRIVEN, LEAST_LOSS, ONE_IN
from game.rules.orders import Allocate, Brace, Charge, EndTurn, Fight, March, Rally, Shoot, Step
from game.rules.rule_ids import Rule
from game.rules.status import statuses
from tests.tabletop import (
    added,
    altered,
    attack,
    horde,
    lay_out,
    lone,
    mob,
    patch,
    play,
    profile,
    refused,
    regiment,
    row,
    scoring,
    squad,
    told,
    turn_of,
)

PROFILES = {
    "ogre": profile("hero", initiative=20, move=12) | {"melee": {"dice": 30, "damage": 9, "damage_dice": 0}},
    "bomber": profile("goon") | {"shooting": {"short": 5, "long": 5, "range": 24, "damage": 4, "indirect": True}},
}


def only(switch, *units, on=True, **keys):
    """The turn of the unit "us", with no other standard rule in play."""
    options = dict.fromkeys(switch.split(), on)
    return turn_of(lay_out(*units, options=options, profiles=PROFILES | keys.pop("profiles", {}), **keys), "us")


def charging_guns(guns=None, on=True, aiming_at="us"):
    guns = (guns or squad("guns", "red", row(10, 12, 3))) | {"aiming_at": aiming_at}
    return only("watch", mob("us", "blue", row(10, 20, 8, 1.2)), lone("other", "blue", 30, 20), guns, on=on)


def test_aim_watch_shoots_first_and_the_survivors_fight():
    dice = (*scoring(3, 7), 6, 6, *(1,) * 9)
    after, happened = engine.play(charging_guns(), Charge("guns", dice=dice))
    shot, charge = (event for event in happened if isinstance(event, events.Attacked))
    assert (shot.attack.unit, shot.attack.dice, shot.hits) == ("guns", 3 + 2 + 2, 3)
    assert (len(after.units["us"].models), charge.attack.dice, charge.guard) == (5, 2 + 3 + 1, ())
    assert after.units["guns"].aiming_at is None


def test_aim_watch_has_the_bonus_only_against_the_unit_aimed_at():
    shot, _ = engine.forecast(charging_guns(aiming_at="other"), Charge("guns")).watch
    assert (shot.target, shot.free_icons) == ("us", ())


def test_aim_watch_may_stop_a_charge_dead():
    battle = only("watch", lone("us", "blue", 10, 20, "captain"), lone("guns", "red", 10, 12) | {"aiming_at": "us"})
    after, happened = engine.play(battle, Charge("guns", dice=(6,) * 30))
    assert [event.attack.unit for event in happened if isinstance(event, events.Attacked)] == ["guns"]
    assert "us" not in after.units and after.active


@pytest.mark.parametrize(
    "battle",
    [
        lambda: charging_guns(on=False),
        lambda: altered(charging_guns(), "guns", aiming_at=None),
        lambda: charging_guns(regiment("guns", "red", [12, 10], 0, profile="levy")),
        lambda: charging_guns(lone("guns", "red", 12, 12, "bomber")),
    ],
    ids=["classic", "not aiming", "facing away", "indirect"],
)
def test_aim_watch_has_no_shot(battle):
    assert not told(battle(), Charge("guns"), events.Watched)


def test_aim_watch_leaves_out_a_specialists_indirect_weapon():
    battle = charging_guns(squad("guns", "red", row(10, 12, 3)) | {"specialists": ["bomber"]})
    shot, _ = engine.forecast(battle, Charge("guns")).watch
    assert (shot.dice, shot.specials) == (3 + 2, ())


def test_attack_brace_is_against_charges_from_ahead_until_the_next_turn():
    foes = lone("ahead", "red", 20, 14), lone("behind", "red", 20, 28)
    battle = play(only("brace", regiment("us", "blue", [20, 20], 0), *foes), Brace())
    assert added(attack(turn_of(battle, "ahead"), Charge("us")), Rule.ATTACK_BRACE) == BRACE_DEFENCE
    assert not added(attack(turn_of(battle, "ahead"), Shoot("us")), Rule.ATTACK_BRACE)
    assert not added(attack(turn_of(battle, "behind"), Charge("us")), Rule.ATTACK_BRACE)
    assert not turn_of(battle, "us").units["us"].braced


@pytest.mark.parametrize(
    ("us", "rule"),
    [
        (lone("us", "blue", 10, 11.5), Rule.ATTACK_BRACE),
        (lone("us", "blue", 10, 20) | {"aiming_at": "foe"}, Rule.AIM_EXPOSED),
        (mob("us", "blue", row(10, 20, 3)), Rule.MOB_STRAGGLERS),
    ],
)
def test_attack_brace_is_not_for_the_engaged_the_aiming_or_stragglers(us, rule):
    assert refused(only("brace", us, lone("foe", "red", 10, 10)), Brace()) == rule


PIKES = regiment("them", "red", [20, 20], 180)
BEATING = max(LEAST_LOSS, math.ceil(12 / ONE_IN))


def smitten(*others, them=PIKES, hits=BEATING, at=(20, 20.5), switch="giving_ground", **keys):
    """The battle and the events after so many hits, each of which costs a point of Resolve or a Troop."""
    battle = only(switch, lone("us", "blue", *at, "ogre"), them, *others, **keys)
    return engine.play(battle, Fight("them", dice=scoring(3 + hits - 1, 30) + (1,) * 20))


def test_attack_drive_sends_a_beaten_block_back_reeling():
    battle = smitten().battle
    assert battle.units["them"].at == (20, 20 - DRIVEN)
    battle = turn_of(battle, "them")
    assert refused(battle, Charge("us")) == Rule.ATTACK_DRIVE
    assert not play(battle, EndTurn()).units["them"].reeling


@pytest.mark.parametrize("keys", [{"hits": BEATING - 1}, {"on": False}], ids=["too few", "classic"])
def test_attack_drive_needs_a_beating_and_its_switch(keys):
    assert smitten(**keys).battle.units["them"].at == (20, 20)


@pytest.mark.parametrize(("at", "way"), [((23.5, 19), (-1, 0)), ((16.5, 19), (1, 0)), ((20, 17.5), (0, 1))])
def test_attack_drive_is_away_from_the_face_attacked(at, way):
    assert smitten(at=at).battle.units["them"].at == (20 + way[0] * DRIVEN, 20 + way[1] * DRIVEN)


def test_attack_drive_stops_short_at_a_wall_and_costs_resolve_with_no_room():
    short = smitten(terrain=[patch("rock", 10, 10, 30, 16.5)]).battle.units["them"]
    assert (short.at, short.resolve) == ((20, 18.5), 12 - BEATING)
    cornered = smitten(terrain=[patch("rock", 10, 10, 30, 17.5)]).battle.units["them"]
    assert (cornered.at, cornered.resolve) == ((20, 20), 12 - BEATING - CORNERED)


def test_attack_drive_through_a_friendly_horde_pays_for_the_crossing():
    units = smitten(horde("friends", "red", [20, 17.5], 180, 6)).battle.units
    assert (units["them"].at, units["them"].resolve, units["friends"].resolve) == ((20, 13.5), 6 - BEATING, 18 - 3)


def test_attack_drive_takes_a_mob_out_of_reach():
    battle = smitten(them=mob("them", "red", row(17, 19, 6, 1.2) + row(17, 17.8, 6, 1.2))).battle
    assert statuses(battle, battle.units["them"]) == ["reeling"]
    assert tape.distance(battle.units["us"].bases, battle.units["them"].bases) > DRIVEN - 1


def test_attack_drive_of_a_squad_waits_for_its_allocation():
    battle = smitten(them=squad("them", "red", row(17, 19, 6, 1.2)), hits=7).battle
    assert not battle.units["them"].reeling
    assert told(battle, Allocate(), events.DrivenBack)[0].room


def test_attack_drive_has_the_chance_of_a_beating_that_is_survived():
    battle = only("giving_ground", lone("us", "blue", 20, 20.5, "ogre"), PIKES)
    blow, odds, *_ = engine.forecast(battle, Fight("them"))
    assert giving_ground.chance(battle, blow, odds) == pytest.approx(odds.at_least(BEATING) - odds.at_least(12))


@pytest.mark.parametrize(("on", "rule", "dice"), [(True, Rule.BLOCK_FLANKS, 5), (False, Rule.BLOCK_ARCS, FLANK_DICE)])
def test_block_flanks_count_in_proportion(on, rule, dice):
    charge = attack(only("flanks", regiment("us", "blue", [12, 19], 90), PIKES, on=on), Charge("them"))
    assert (charge.dice, added(charge, rule)) == (9 + dice, dice)


def test_block_flanks_are_worth_the_plain_bonus_at_least():
    battle = only("flanks", lone("us", "blue", 16.5, 19, "rifleman"), PIKES)
    assert added(attack(battle, Fight("them")), Rule.BLOCK_FLANKS) == FLANK_DICE


@pytest.mark.parametrize(
    "us",
    [regiment("us", "blue", [24.5, 25], 0, 1, "rider"), mob("us", "blue", row(22, 24, 6, 1.1))],
    ids=["block", "mob"],
)
def test_block_flanks_are_not_had_by_a_charge_from_the_front(us):
    battle = only("flanks", us, PIKES)
    assert not added(attack(battle, Charge("them")), Rule.BLOCK_FLANKS)
    after = play(battle, Charge("them", dice=(1,) * 30))
    assert tape.arc_of(after.units["them"], after.units["us"].bases) == "front"


@pytest.mark.parametrize("on", [True, False])
def test_block_flanks_allow_no_long_slide_past_friends(on):
    friends = (lone(f"friend {x}", "blue", x, 19.6) for x in (13, 17.5, 21))
    us, them = regiment("us", "blue", [13, 24], 45, 2, "rider"), horde("them", "red", [20, 19], 180)
    after = play(only("flanks", us, them, *friends, on=on), Charge("them", dice=(1,) * 30))
    assert (after.units["us"].centre[0] > 21) == (not on)


@pytest.mark.parametrize(
    ("them", "on", "more"),
    [
        (regiment("them", "red", [25.9, 19.5], 180), True, 4),
        (regiment("them", "red", [25.9, 19.5], 180), False, 0),
        (regiment("them", "red", [20, 19.5], 180), True, 0),
        (regiment("them", "red", [23.5, 21], 270, 1), True, 0),
        (lone("them", "red", 22.8, 19), True, 0),
    ],
    ids=["a corner", "switched off", "all in reach", "on its flank", "a model"],
)
def test_block_close_brings_the_whole_front_rank_against_a_block(them, on, more):
    fight = attack(only("closing_ranks", regiment("us", "blue", [20, 20], 0), them, on=on), Fight("them"))
    assert added(fight, Rule.BLOCK_CLOSE) == more
    assert not more or fight.dice == 6


def test_block_close_keeps_a_hordes_bonus_and_the_dice_for_charging():
    def charge(x):
        return attack(
            only("closing_ranks", horde("us", "blue", [20, 24], 0), regiment("them", "red", [x, 19], 180, 4)),
            Charge("them"),
        )

    assert added(charge(27.5), Rule.BLOCK_CLOSE) > 0
    assert charge(27.5).dice == charge(20).dice


WAVERS_AT = math.floor(12 * WAVERING)


@pytest.mark.parametrize(("resolve", "on", "wavers"), [(WAVERS_AT, True, 1), (WAVERS_AT + 1, True, 0), (1, False, 0)])
def test_block_waver_lowers_defence_and_forbids_a_charge(resolve, on, wavers):
    battle = only("wavering", lone("us", "blue", 20, 25), PIKES | {"resolve": resolve}, on=on)
    assert added(attack(battle, Shoot("them")), Rule.BLOCK_WAVER) == WAVERING_DEFENCE * wavers
    refusal = engine.check(turn_of(battle, "them"), Charge("us"))
    assert (refusal and refusal.rule) == (Rule.BLOCK_WAVER if wavers else None)


def test_block_waver_never_takes_defence_below_zero():
    naked = {"pikeman": profile("company", defence=0)}
    battle = only("wavering", lone("us", "blue", 20, 25), PIKES | {"resolve": 1}, profiles=naked)
    assert total(attack(battle, Shoot("them")).defence) == 0


@pytest.mark.parametrize(("on", "left"), [(True, {"next": 12 - SHAKE, "far": 12}), (False, {"next": 12, "far": 12})])
def test_block_waver_spreads_from_a_block_that_scatters(on, left):
    step = 6 + SHAKE_REACH
    friends = [
        regiment("near", "red", [20 + step, 20], 180) | {"resolve": SHAKE},
        regiment("next", "red", [20 + 2 * step, 20], 180),
        regiment("far", "red", [20 - step - 0.1, 20], 180),
    ]
    units = smitten(*friends, them=PIKES | {"resolve": 1}, switch="wavering", on=on).battle.units
    assert ({id: units[id].resolve for id in left}, "near" in units) == (left, not on)


def through_a_horde(companies=2, switch="surge watch", kind="rider", **keys):
    us = regiment("us", "blue", [21, 30], 0, companies, kind, "column" if companies == 2 else "line")
    them = regiment("them", "red", [21, 19], 180, profile="levy") | {"aiming_at": "us"}
    battle = only(switch, us, horde("friends", "blue", [20, 25], 0), them, **keys)
    return engine.forecast(altered(battle, "them", braced=True), Charge("them"))


def test_horde_surge_pays_back_the_crossing_in_dice_and_surprise():
    surge = through_a_horde()
    assert added(surge.attack, Rule.HORDE_SURGE) == min(SURGE_DICE * (2 + 2), MOST_SURGE_DICE)
    assert (added(surge.attack, Rule.ATTACK_BRACE), surge.watch) == (0, None)
    assert added(through_a_horde(4).attack, Rule.HORDE_SURGE) == min(SURGE_DICE * (8 + 4), MOST_SURGE_DICE)


@pytest.mark.parametrize(
    "keys",
    [{"switch": "watch"}, {"kind": "scout", "profiles": {"scout": profile("company", traits=["skirmishers"])}}],
    ids=["classic", "free crossing"],
)
def test_horde_surge_needs_its_switch_and_a_price(keys):
    charge = through_a_horde(**keys)
    assert (added(charge.attack, Rule.HORDE_SURGE), added(charge.attack, Rule.ATTACK_BRACE)) == (0, BRACE_DEFENCE)
    assert charge.watch


def battered(resolve, *foes):
    return altered(
        only("rally", horde("us", "blue", [20, 20], 0), lone("far", "red", 50, 40), *foes), "us", resolve=resolve
    )


@pytest.mark.parametrize(("lost", "regained"), [(1, 1), (4, 1), (5, 2), (13, 4)])
def test_block_rally_wins_back_a_quarter_of_what_was_lost_and_ends_the_turn(lost, regained):
    full = only("rally", horde("us", "blue", [20, 20], 0), lone("far", "red", 50, 40)).units["us"].resolve
    after = play(battered(full - lost), Rally())
    assert after.units["us"].resolve == full - lost + regained
    assert after.active.id != "us" and not after.units["us"].braced


def test_block_rally_is_not_for_a_block_that_is_whole_or_engaged_or_has_moved_nor_for_a_band():
    whole = only("rally", horde("us", "blue", [20, 20], 0), lone("far", "red", 50, 40))
    moved = play(battered(5), March((Step(advance=1.0),)))
    for battle in (whole, moved, battered(5, lone("foe", "red", 20, 19)), turn_of(whole, "far")):
        assert refused(battle, Rally()) == Rule.BLOCK_RALLY


def test_block_rally_ends_an_aim():
    assert play(altered(battered(5), "us", aiming_at="far"), Rally()).units["us"].aiming_at is None
