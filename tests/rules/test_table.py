import pytest

from game.rules import engine, events, tape
from game.rules.dice import Dice, icons
from game.rules.modifiers import total
from game.rules.orders import Fight, Move, Shoot
from tests.tabletop import (
    attack,
    horde,
    lay_out,
    lone,
    march,
    mob,
    patch,
    play,
    profile,
    refused,
    regiment,
    row,
    told,
    turn_of,
    without,
)


def walker(*others, who="marksman", **keys):
    return turn_of(lay_out(lone("us", "blue", 10, 20, who), *others, **keys), "us")


def step_to(x, y=20, run=False):
    return Move({"us.1": (x, y)}, run)


def sight(start, end, *terrain):
    battle = lay_out(lone("us", "blue", *start), lone("them", "red", *end), terrain=terrain)
    us, them = battle.units["us"].bases, battle.units["them"].bases
    assert tape.sees(battle, us, them) == tape.sees(battle, them, us)
    return tape.sees(battle, us, them)


def cover(target, *terrain):
    battle = turn_of(lay_out(lone("us", "blue", 11, 30), target, terrain=terrain), "us")
    return total(attack(battle, Shoot("them")).defence) - battle.profile(battle.units["them"]).defence


def test_table_measure_runs_from_edge_to_edge_with_a_thousandth_to_spare():
    giants = {"giant": profile("hero", base=3)}
    for x, rule in ((36.001, None), (36.002, "attack.range")):
        refusal = engine.check(walker(lone("them", "red", x, 20, "giant"), profiles=giants), Shoot("them"))
        assert (refusal and refusal.rule) == rule


def test_table_measure_lets_bases_touch():
    battle = walker(lone("friend", "blue", 14, 20))
    assert not engine.check(battle, step_to(13.0009))
    assert refused(battle, step_to(13.002)) == "table.room"


def test_table_room_is_on_the_table_and_outside_impassable_terrain():
    battle = walker(terrain=[patch("water", 12, 18, 14, 22)])
    assert play(battle, step_to(0.5, run=True)).units["us"].head.at == (0.5, 20)
    assert refused(battle, step_to(0.49, run=True)) == "table.room"
    assert refused(battle, step_to(11.6)) == "table.room"


def test_table_room_holds_within_a_unit_too():
    battle = turn_of(lay_out(mob("us", "blue", row(10, 20, 4))), "us")
    assert refused(battle, step_to(11.5)) == "table.room"
    assert not engine.check(battle, Move({"us.1": (12, 20), "us.2": (10, 20)}))


@pytest.mark.parametrize("kind", ["rough", "wood", "wall", "ruin"])
def test_table_terrain_slows_once_a_move(kind):
    battle = walker(terrain=[patch(kind, 11, 0, 11.5, 48), patch(kind, 12, 0, 13, 48)])
    assert told(battle, step_to(14), events.Moved)[0].slowed
    assert refused(battle, step_to(14.01)) == "move.distance"
    assert not engine.check(battle, step_to(20, run=True))
    assert refused(battle, step_to(20.01, run=True)) == "move.distance"


def test_table_terrain_always_leaves_an_inch():
    battle = walker(who="snail", profiles={"snail": profile("hero", move=2)}, terrain=[patch("wood", 5, 15, 15, 25)])
    assert not engine.check(battle, step_to(11))
    assert refused(battle, step_to(11.01)) == "move.distance"


def test_table_terrain_that_is_touched_or_skirted_does_not_slow():
    assert not engine.check(walker(terrain=[patch("wood", 5, 20.5, 25, 25)]), step_to(16))
    assert not told(walker(terrain=[patch("wood", 12, 19.8, 13, 25)]), step_to(15.5), events.Moved)[0].slowed


def test_table_terrain_slows_a_block_by_any_corner():
    battle = turn_of(lay_out(regiment("us", "blue", [20, 20], 0), terrain=[patch("rough", 22.9, 17, 25, 19)]), "us")
    assert not engine.check(battle, march(advance=2))
    assert refused(battle, march(advance=2.1)) == "move.distance"


@pytest.mark.parametrize(
    ("kind", "clear"),
    {
        "rough": True,
        "wall": True,
        "water": True,
        "wood": False,
        "ruin": False,
        "building": False,
        "rock": False,
    }.items(),
)
def test_table_sight_across_each_kind_of_terrain(kind, clear):
    assert sight((10, 10), (20, 20), patch(kind, 14, 14, 16, 16)) == clear


def test_table_sight_leaves_one_wood_and_enters_another_but_crosses_no_third():
    woods = patch("wood", 8, 8, 12, 12), patch("ruin", 18, 8, 22, 12)
    assert sight((10, 10), (20, 10), *woods)
    assert not sight((10, 10), (20, 10), *woods, patch("wood", 14, 8, 15, 12))


def test_table_sight_grazes_a_building_but_finds_no_seam_between_two():
    assert sight((10, 10), (20, 10), patch("building", 14, 10, 16, 14))
    assert not sight((10, 10), (20, 10), patch("building", 14, 10, 16, 14), patch("rock", 14, 6, 16, 10))


def test_table_sight_is_from_any_base_to_any_and_units_never_block_it():
    units = mob("us", "blue", row(10, 30, 4)), horde("crowd", "blue", [16, 22], 0), lone("them", "red", 10, 14)
    battle = turn_of(lay_out(*units, terrain=[patch("building", 5, 18, 11.5, 19)]), "us")
    assert not engine.check(battle, Shoot("them"))
    assert refused(without(battle, "us", 4), Shoot("them")) == "table.sight"


def test_table_cover_is_the_best_that_half_the_bases_have():
    them = mob("them", "red", row(10, 10, 5))
    assert cover(them, patch("ruin", 9, 9, 13, 11)) == 0
    assert cover(them, patch("ruin", 9, 9, 13, 11), patch("wood", 13.5, 9, 15, 11)) == 1
    assert cover(them, patch("ruin", 9, 9, 15, 11)) == 2
    assert cover(mob("them", "red", row(10, 10, 4)), patch("ruin", 9, 9, 13, 11)) == 2
    assert cover(horde("them", "red", [12, 12], 180), patch("wood", 5, 10, 20, 13)) == 1


def test_table_cover_of_a_wall_needs_it_close_and_between():
    them = lone("them", "red", 11, 10)
    assert cover(them, patch("wall", 5, 11.5, 15, 12)) == 1
    assert cover(them, patch("wall", 5, 11.6, 15, 12)) == 0
    assert cover(them, patch("wall", 5, 8.5, 15, 9)) == 0
    assert cover(them, patch("wall", 5, 11, 11, 12)) == 0


def test_table_cover_is_no_help_in_close_combat():
    battle = walker(lone("them", "red", 11.5, 20), terrain=[patch("ruin", 5, 15, 15, 25)])
    assert total(attack(battle, Fight("them")).defence) == 3


@pytest.mark.parametrize(
    ("trait", "past_wood", "past_water"),
    [("flying", True, True), ("ephemeral", True, True), ("skirmishers", True, False), ("irregular", False, False)],
)
def test_unit_traits_free_models_and_blocks_from_terrain(trait, past_wood, past_water):
    profiles = {"odd": profile("hero", traits=[trait]), "odd block": profile("company", traits=[trait])}
    for kind, passes in (("wood", past_wood), ("water", past_water)):
        keys = {"profiles": profiles, "terrain": [patch(kind, 12, 0, 13, 48)]}
        block = turn_of(lay_out(regiment("us", "blue", [10, 20], 90, profile="odd block"), **keys), "us")
        assert (not engine.check(walker(who="odd", **keys), step_to(16))) == passes
        assert (not engine.check(block, march(advance=6))) == passes
    assert refused(walker(who="odd", **keys), step_to(12.5)) == "table.room"


def test_dice_icons_are_one_for_a_four_or_five_and_two_for_a_six():
    assert [icons([face]) for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]


def test_the_dice_are_fair_and_the_same_however_they_are_grouped():
    faces, _ = Dice(7).roll(6000)
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))
    first, later = Dice(7).roll(4)
    assert first + later.roll(6)[0] == faces[:10]
