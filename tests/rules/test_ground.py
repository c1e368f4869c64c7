"""Hills, ways over water, doors and windows; and what a wall keeps apart."""

import pytest

from game.rules import engine, events, tape
from game.rules.combat.attacks import HILL_DICE
from game.rules.orders import Charge, Fight, Shoot
from game.rules.rule_ids import Rule
from tests.tabletop import (
    added,
    attack,
    carry,
    lay_out,
    lone,
    march,
    mob,
    patch,
    play,
    refused,
    regiment,
    row,
    told,
    turn_of,
)

HILL = patch("hill", 5, 18, 15, 25)


def across(*terrain, y=10):
    return turn_of(lay_out(lone("us", "blue", 10, 20), lone("foe", "red", 10, y), terrain=list(terrain)), "us")


def sees(battle):
    us, foe = battle.units["us"].bases, battle.units["foe"].bases
    assert tape.sees(battle, us, foe) == tape.sees(battle, foe, us)
    return tape.sees(battle, us, foe)


@pytest.mark.parametrize(("kind", "seen"), [("wood", 1), ("ruin", 1), ("building", 0), ("hill", 0), ("door", 0)])
def test_table_hill_sees_over_woods_and_ruins_only(kind, seen):
    screen = patch(kind, 5, 13, 15, 15)
    assert (sees(across(screen)), sees(across(screen, HILL))) == (False, seen)


def test_table_hill_adds_dice_only_to_a_fight_downhill():
    battle = across(patch("hill", 5, 19.5, 15, 25), y=18.5)
    assert added(attack(battle, Fight("foe")), Rule.TABLE_HILL) == HILL_DICE
    assert not added(attack(turn_of(battle, "foe"), Fight("us")), Rule.TABLE_HILL)
    assert not added(attack(across(HILL, y=18.5), Fight("foe")), Rule.TABLE_HILL)
    assert not added(attack(across(HILL), Shoot("foe")), Rule.TABLE_HILL)


@pytest.mark.parametrize(("kind", "slowed"), [("ford", True), ("bridge", False)])
def test_table_terrain_a_ford_or_a_bridge_opens_the_water(kind, slowed):
    river = patch("water", 0, 17, 60, 18.5)
    assert refused(across(river), carry(across(), "us", 0, -4)) == Rule.MOVE_BLOCKED
    battle = across(river, patch(kind, 8, 16.5, 12, 19))
    assert told(battle, carry(battle, "us", 0, -4), events.Moved)[0].slowed == slowed


@pytest.mark.parametrize(("kind", "sight", "feet"), [("door", False, True), ("window", True, False)])
def test_table_terrain_a_door_stops_sight_and_a_window_feet(kind, sight, feet):
    battle = across(patch(kind, 0, 18, 60, 18.2))
    assert (sees(battle), engine.check(battle, carry(battle, "us", 0, -4)) is None) == (sight, feet)


def at_a_wall(kind, id, side, off):
    """With its nearest edge so far south of a thin wall at y = 20, or north of it if `off` is negative."""
    way = 1 if off > 0 else -1
    y = 20 + way * 0.1 + off
    if kind == "block":
        return regiment(id, side, [10, y], 0 if off > 0 else 180)
    return lone(id, side, 10, y + way / 2) if kind == "lone" else mob(id, side, row(7, y + way / 2, 4))


@pytest.mark.parametrize("theirs", ["lone", "mob", "block"])
@pytest.mark.parametrize("ours", ["lone", "mob", "block"])
def test_move_engaged_does_not_reach_through_a_wall(ours, theirs):
    units = at_a_wall(ours, "us", "blue", 2.1), at_a_wall(theirs, "foe", "red", -0.1)
    battle = turn_of(lay_out(*units, terrain=[patch("building", 0, 19.9, 60, 20.1)]), "us")
    assert refused(battle, Charge("foe")) == Rule.TABLE_SIGHT
    battle = play(battle, march(advance=2) if ours == "block" else carry(battle, "us", 0, -2))
    assert tape.distance(battle.units["us"].footprint, battle.units["foe"].footprint) < tape.ENGAGEMENT
    assert not tape.engaged_with(battle, battle.units["us"]) and not tape.engaged_with(battle, battle.units["foe"])
    assert "solid terrain" in engine.check(battle, Fight("foe")).message


@pytest.mark.parametrize(
    "terrain", [patch("window", 0, 19.9, 60, 20.1), patch("wall", 0, 19.9, 60, 20.1), patch("rock", 0, 19.9, 12, 20.1)]
)
def test_move_engaged_reaches_through_a_window_over_a_low_wall_and_past_a_walls_end(terrain):
    units = at_a_wall("block", "us", "blue", 0.1), at_a_wall("block", "foe", "red", -0.1)
    assert attack(turn_of(lay_out(*units, terrain=[terrain]), "us"), Fight("foe")).dice


def test_attack_range_that_is_just_too_far_is_told_with_enough_decimals():
    units = lone("us", "blue", 15, 24.004, "rioter"), lone("foe", "red", 15, 5)
    refusal = engine.check(turn_of(lay_out(*units), "us"), Shoot("foe"))
    assert refusal.message == 'Foe is 18.004" away; the range is 18".'
