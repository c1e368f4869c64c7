"""Positions in which one play is plainly right."""

import math
import re

import pytest
from msgspec.structs import replace

from game.ai.players import decide
from game.rules import tape
from game.rules.events import Attacked, Crossed
from game.rules.missions import objectives
from game.rules.orders import Aim, Allocate, Charge, Conform, EndTurn, FormMob, RollInitiative, Shoot, SplitMob
from tests.ai.positions import FAR_AWAY, PROFILES, attacked, clump, competent, position, turn, whole_turn
from tests.tabletop import horde, lay_out, lone, mob, patch, play, profile, regiment, row, squad, turn_of

sharp = pytest.mark.parametrize("level", ["veteran", "warlord"])


@competent
def test_it_aims_when_a_plain_shot_would_be_wasted(level):
    battle = position(
        squad("snipers", "blue", row(28, 38, 4, 1.2), "sniper", "sniper"),
        squad("garrison", "red", row(28, 10, 5, 1.2), "pistolier", "pistolier"),
        terrain=[patch("ruin", 25, 7, 36, 13)],
        objectives=[[30, 10], [30, 38]],
        active="snipers",
    )
    decision, _, _ = turn(level, battle)
    assert decision.orders == (Aim("garrison"),)
    assert decision.reason.startswith("Snipers: aim at Garrison")


@competent
def test_it_takes_cover_under_fire(level):
    battle = position(
        squad("rifles", "blue", clump(26, 34, 5, 3), "sniper", "sniper"),
        squad("enemy", "red", clump(28, 10, 8), "sniper", "sniper"),
        terrain=[patch("ruin", 28.5, 29, 34, 36)],
        objectives=[[28.5, 33], [30, 10]],
        active="rifles",
    )
    _, after, _ = turn(level, battle)
    assert tape.cover(after, after.units["rifles"].bases, after.units["enemy"].bases) == 2


@competent
def test_stragglers_form_a_mob(level):
    troops = [lone(f"troop {number}", "blue", 20 + 2 * number, 30, "brawler") for number in range(5)]
    decision, after, _ = turn(level, position(*troops, FAR_AWAY, active="troop 0"))
    assert isinstance(decision.orders[0], FormMob)
    assert len(after.units["troop 0"].models) == 5


@sharp
def test_a_mob_splits_to_take_two_objectives(level):
    battle = position(
        mob("crowd", "blue", clump(27, 30, 12, 6), "brawler"), FAR_AWAY, objectives=[[20, 30], [40, 30]], active="crowd"
    )
    decision, battle, _ = turn(level, battle)
    assert isinstance(decision.orders[0], SplitMob)
    for _ in range(2):
        _, battle, _ = turn(level, battle)
    assert [scored.side for scored in objectives.standings(battle)] == ["blue", "blue"]


@sharp
def test_a_mob_stays_whole_with_nothing_to_gain(level):
    battle = position(
        mob("crowd", "blue", clump(27, 30, 10, 5), "brawler"), FAR_AWAY, objectives=[[30, 30]], active="crowd"
    )
    assert not isinstance(decide(level, battle).orders[0], SplitMob)


@competent
def test_a_mob_divides_its_fire_rather_than_overkill(level):
    battle = position(
        mob("archers", "blue", clump(28, 30, 7), "archer"),
        lone("left", "red", 22, 12, "rifleman"),
        lone("right", "red", 38, 12, "rifleman"),
        objectives=[[30, 30]],
        active="archers",
    )
    order = decide(level, battle).orders[-1]
    assert isinstance(order, Shoot)
    assert {group.target for group in order.groups} == {"left", "right"}


@competent
@pytest.mark.parametrize("bloodied", ["west", "east"])
def test_it_pushes_a_mob_to_its_resolve_test(level, bloodied):
    battle = position(
        squad("rifles", "blue", clump(28.8, 34, 6, 3), "sniper", "sniper"),
        mob("west", "red", clump(19, 11, 8), "brawler"),
        mob("east", "red", clump(37.4, 11, 8), "brawler"),
        objectives=[[30, 34]],
        active="rifles",
    )
    battle = battle.with_unit(replace(battle.units[bloodied], losses=6))
    decision = decide(level, battle)
    assert decision.orders[-1] == Shoot(bloodied)
    assert "Resolve test" in decision.reason


@competent
@pytest.mark.parametrize(("west", "east", "flanked"), [(90, 0, "east"), (0, 270, "west")])
def test_it_takes_a_flank_before_a_front(level, west, east, flanked):
    battle = position(
        mob("crowd", "blue", clump(28.2, 24, 8), "brawler"),
        regiment("west", "red", (22, 24.6) if west else (20, 23.6), west, 2, "levy"),
        regiment("east", "red", (38, 24.6) if east else (40, 23.6), east, 2, "levy"),
        active="crowd",
    )
    decision = decide(level, battle)
    assert decision.orders == (Charge(flanked),)
    assert re.search("in the (flank|rear)", decision.reason)


@competent
def test_a_horde_conforms_to_an_enemy_on_its_flank_and_fights(level):
    battle = position(
        horde("levy", "blue", (30, 24), 0), regiment("pikes", "red", (34, 26), 270, 3, "levy"), active="levy"
    )
    decision, _, events = turn(level, battle)
    assert decision.orders[0] == Conform()
    assert any(isinstance(event, Attacked) for event in events)


def behind_a_horde(objectives, round):
    """A defile that the horde fills from wall to wall."""
    return position(
        regiment("knights", "blue", (30, 31), 0, 2, "knight"),
        horde("levy", "blue", (30, 26), 0),
        FAR_AWAY,
        terrain=[patch("rock", 0, 22, 25.9, 40), patch("rock", 34.1, 22, 60, 40)],
        objectives=objectives,
        active="knights",
        round=round,
    )


@competent
def test_it_passes_through_a_horde_for_an_objective_that_only_it_can_reach(level):
    decision, after, events = turn(level, behind_a_horde([[30, 12.6]], round=6))
    assert any(isinstance(event, Crossed) for event in events)
    assert objectives.standings(after)[0].side == "blue"
    assert "pass through Levy" in decision.reason


@competent
def test_it_does_not_pass_through_a_horde_for_an_objective_that_the_horde_has(level):
    _, _, events = turn(level, behind_a_horde([[30, 24]], round=4))
    assert not any(isinstance(event, Crossed) for event in events)


def early_turn(leader, *enemies):
    battle = lay_out(
        squad("band", "blue", row(28, 30, 4, 1.2), "rifleman", leader), *enemies, profiles=PROFILES, baggage=False
    )
    battle = play(battle, RollInitiative(dice=(6, 1, 1, 1, 4)))
    assert battle.early_leader
    return battle


@competent
def test_a_leader_acts_early_to_drop_an_enemy_before_it_charges(level):
    decision = decide(level, early_turn("ace", lone("ogre", "red", 28, 22, "ogre")))
    assert decision.orders == (Shoot("ogre"),)
    assert "before they can act" in decision.reason


@competent
def test_a_leader_with_little_to_gain_waits_for_the_squad(level):
    battle = early_turn("captain", mob("crowd", "red", clump(28, 18, 8), "brawler"))
    assert decide(level, battle).orders == (EndTurn(),)


@competent
def test_it_shields_its_leader(level):
    battle = position(lone("gun", "red", 28, 20), squad("band", "blue", row(28, 30, 4, 1.2)), active="gun")
    battle = play(battle, Shoot("band", dice=(6, 6, 6, 4, 2, 2, 2, 2)))
    (order,) = decide(level, battle).orders
    assert isinstance(order, Allocate)
    after = play(battle, replace(order, dice=(6,) * 20))
    assert [(model.id, model.wounds) for model in after.units["band"].models] == [("band.1", 0)]


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran", "warlord"])
@pytest.mark.parametrize(
    "unit",
    [
        squad("it", "blue", clump(29, 29, 5, 3)),
        mob("it", "blue", clump(28, 29, 9), "brawler"),
        regiment("it", "blue", (30, 29), 0, 2, "knight"),
        horde("it", "blue", (30, 30), 0, 6),
    ],
    ids=lambda unit: unit["kind"],
)
def test_nobody_dithers_behind_a_building(level, unit):
    yard = {
        "kind": "building",
        "polygon": [[24, 22], [36, 22], [36, 28], [35, 28], [35, 26], [25, 26], [25, 28], [24, 28]],
    }
    battle = position(unit, FAR_AWAY, terrain=[yard], objectives=[[30, 14]], rounds=9, active="it", round=1)
    while not objectives.claim(battle, battle.units["it"]):
        assert battle.round <= (6 if unit["kind"] == "horde" else 4)
        battle = turn(level, turn_of(battle, "it"))[1]
    assert math.dist(battle.units["it"].centre, (30, 14)) < 8


def test_a_move_that_falls_short_does_not_claim_to_take_the_objective():
    knights = regiment("knights", "blue", (30, 30), 0, 2, "knight")
    wall = regiment("wall", "red", (30, 18), 180, 4, "stone")
    stone = profile("company", 0, move=0, defence=30)
    battle = lay_out(knights, wall, profiles=PROFILES | {"stone": stone}, objectives=[[30, 13]], baggage=False)
    decision, after, _ = turn("regular", turn_of(battle, "knights"))
    assert objectives.claim(after, after.units["knights"]) is None
    assert "take" not in decision.reason


@competent
def test_it_fires_a_squads_only_gun_though_that_has_no_dice_at_short_range(level):
    us = squad("us", "blue", row(28, 40, 4, 1.2), "pistolier", "pistolier") | {"specialists": ["lobber"]}
    profiles = {"lobber": profile("goon", 1, (0, 8, 24))}
    battle = position(us, mob("them", "red", clump(28, 20, 8), "brawler"), FAR_AWAY, active="us", profiles=profiles)
    assert attacked(whole_turn(level, battle)[0]) == {"them"}
