import math

import pytest

from game.rules import engine, events, tape
from game.rules.orders import (
    AboutFace,
    Aim,
    Charge,
    Move,
    Reform,
    Shoot,
)
from tests.tabletop import (
    altered,
    carry,
    horde,
    lay_out,
    lone,
    march,
    mob,
    patch,
    play,
    refused,
    regiment,
    row,
    squad,
    told,
    turn_of,
    without,
)


def turn(*units, **keys):
    return turn_of(lay_out(*units, **keys), "us")


def hero(*others, **keys):
    return turn(lone("us", "blue", 10, 20), *others, **keys)


def pikes(*others, **keys):
    """Three companies, from x = 17 to 23 and y = 20 to 22, facing north."""
    return turn(regiment("us", "blue", [20, 20], 0), *others, **keys)


def pose(battle):
    return *battle.units["us"].at, battle.units["us"].facing


def test_move_distance_is_the_move_and_twice_that_at_a_run():
    battle = hero()
    for inches, run in ((6, False), (12, True)):
        assert not engine.check(battle, carry(battle, "us", inches + 0.001, 0, run))
        assert refused(battle, carry(battle, "us", inches + 0.002, 0, run)) == "move.distance"


def test_move_blocked_by_enemies_but_not_by_friends():
    lane = [patch("rock", 12, 0, 14, 19), patch("rock", 12, 21, 14, 48)]
    dash = Move({"us.1": (18, 20)}, run=True)
    assert not engine.check(hero(regiment("plug", "blue", [13, 19], 0, 1), terrain=lane), dash)
    assert refused(hero(lone("plug", "red", 13, 20), terrain=lane), dash) == "move.blocked"


def test_move_blocked_for_a_block_by_all_that_it_sweeps():
    assert not engine.check(pikes(lone("friend", "blue", 20, 19)), march(advance=4))
    assert refused(pikes(lone("them", "red", 20, 18)), march(advance=8, run=True)) == "move.blocked"
    assert refused(pikes(terrain=[patch("rock", 15, 20.5, 16.9, 22)]), march(wheel=30)) == "move.blocked"
    assert refused(turn(regiment("us", "blue", [3, 20], 0)), march(wheel=30)) == "move.blocked"
    assert not engine.check(turn(regiment("us", "blue", [3, 20], 0)), march(advance=4))


def test_move_engaged_keeps_all_but_a_charge_an_inch_away():
    battle = hero(lone("them", "red", 16, 20))
    assert refused(battle, carry(battle, "us", 4, 0)) == "move.engaged"
    assert not engine.check(battle, carry(battle, "us", 3.998, 0))
    assert refused(pikes(lone("them", "red", 20, 15)), march(advance=3.5)) == "move.engaged"


def test_move_engaged_leaves_only_a_fight_or_a_fall_back():
    battle = hero(lone("them", "red", 12, 20), lone("far", "red", 10, 12), lone("friend", "blue", 30, 20))
    for order in (
        carry(battle, "us", -3, 0, run=True),
        Charge("far"),
        Shoot("far"),
        Aim("far"),
        carry(battle, "us", 0, 0),
    ):
        assert refused(battle, order) == "move.engaged"
    assert refused(turn_of(battle, "friend"), Shoot("them")) == "move.engaged"
    assert told(battle, carry(battle, "us", -3, 0), events.Moved)[0].how == "fall_back"
    assert play(battle, carry(battle, "us", -3, 0)).active.id != "us"


def test_move_charge_closes_to_contact_and_fights_at_once():
    battle = hero(lone("them", "red", 20, 20))
    after, happened = engine.play(battle, Charge("them", dice=(1,) * 6))
    assert after.units["us"].head.at == pytest.approx((19, 20), abs=0.005)
    assert [type(event) for event in happened] == [events.Moved, events.Attacked, events.TurnBegan]


def test_move_charge_needs_sight():
    assert (
        refused(hero(lone("them", "red", 16, 20), terrain=[patch("wood", 12, 18, 13, 22)]), Charge("them"))
        == "table.sight"
    )


def test_move_charge_by_a_block_needs_the_front_arc_and_squares_up():
    assert refused(pikes(lone("them", "red", 27, 19)), Charge("them")) == "block.arcs"
    after = play(pikes(regiment("them", "red", [20, 15], 200)), Charge("them", dice=(1,) * 9))
    us, them = after.units["us"], after.units["them"]
    assert us.facing == 20
    assert them.box.local(us.at)[1] == pytest.approx(1, abs=1e-5)


def test_move_charge_stays_askew_with_no_room_to_square_up():
    lane = [patch("rock", 5, 5, 17, 30), patch("rock", 23, 5, 35, 30)]
    after = play(pikes(regiment("them", "red", [20, 15], 200, 1), terrain=lane), Charge("them", dice=(1,) * 9))
    assert after.units["us"].facing == 0
    assert tape.engaged_with(after, after.units["us"])


def test_move_charge_ends_without_a_fight_if_the_block_scatters_on_the_way():
    battle = pikes(horde("crowd", "blue", [20, 15.5], 0), lone("them", "red", 20, 12))
    after, happened = engine.play(altered(battle, "us", resolve=2), Charge("them"))
    assert "us" not in after.units
    assert not any(isinstance(event, events.Attacked) for event in happened)


def test_move_regroup_lets_a_scattered_mob_only_draw_closer():
    battle = without(turn(mob("us", "blue", row(5, 20, 12, 3))), "us", *range(3, 11))
    closer = Move({"us.1": (6, 20), "us.2": (9, 20)})
    assert told(battle, closer, events.Moved)[0].rule == "move.regroup"
    assert refused(battle, carry(battle, "us", 0, 3)) == "move.regroup"


def test_move_regroup_is_not_for_a_chain_that_can_be_mended():
    battle = without(turn(mob("us", "blue", row(5, 20, 8, 3))), "us", 3, 4, 5, 6)
    assert refused(battle, Move({"us.1": (6, 20), "us.2": (9, 20)})) == "mob.coherency"


def test_move_regroup_is_not_for_a_long_chain_with_a_break_near_one_end():
    battle = without(turn(mob("us", "blue", row(4, 20, 17, 3))), "us", 2, 3, 4)
    assert refused(battle, Move({"us.1": (5, 20)})) == "mob.coherency"


def test_block_move_wheels_forwards_about_a_front_corner():
    assert pose(play(pikes(), march(wheel=30))) == pytest.approx((23 - 3 * math.sqrt(3) / 2, 18.5, 30))
    assert pose(play(pikes(), march(wheel=-30))) == pytest.approx((17 + 3 * math.sqrt(3) / 2, 18.5, 330))
    assert not engine.check(pikes(), march(wheel=30, advance=4 - math.pi))
    assert refused(pikes(), march(wheel=30, advance=0.87)) == "move.distance"


def test_block_move_sideways_or_back_costs_double():
    assert pose(play(pikes(), march(sidestep=1, advance=-1))) == (21, 21, 0)
    assert refused(pikes(), march(sidestep=-2.01)) == refused(pikes(), march(advance=-2.01)) == "move.distance"


def test_block_move_about_face_keeps_the_footprint_and_takes_the_whole_move():
    after = play(pikes(), AboutFace())
    assert pose(after) == (20, 22, 180)
    assert refused(after, march(advance=1)) == refused(play(pikes(), march(advance=1)), AboutFace()) == "round.turn"


def test_block_reform_turns_about_the_centre_and_needs_room_only_there():
    after = play(pikes(terrain=[patch("rock", 21.1, 18, 22, 19.9)]), Reform("column", 0))
    assert (*pose(after), after.units["us"].files, after.units["us"].ranks) == (20, 18, 0, 1, 3)
    assert refused(pikes(lone("friend", "blue", 20, 19)), Reform("column", 0)) == "table.room"
    assert refused(pikes(lone("them", "red", 20, 17)), Reform("column", 0)) == "move.engaged"
    assert refused(pikes(lone("them", "red", 24, 21)), Reform("column", 0)) == "block.reform"


@pytest.mark.parametrize(
    ("x", "y", "arc"),
    [(20, 10, "front"), (26, 17, "front"), (26.01, 17, "right"), (14, 25, "rear"), (13.99, 25, "left")],
)
def test_block_arcs_run_at_forty_five_degrees_from_the_corners(x, y, arc):
    battle = pikes(lone("them", "red", x, y))
    assert tape.arc_of(battle.units["us"], battle.units["them"].bases) == arc


def test_block_arcs_of_equally_near_bases_take_the_one_nearest_the_centre():
    battle = pikes(mob("them", "red", [[24, 21], [22.5, 19], [20, 19], [26, 21]]))
    assert tape.arc_of(battle.units["us"], battle.units["them"].bases) == "front"
    assert tape.arc_of(battle.units["us"], without(battle, "them", 2, 3).units["them"].bases) == "right"


def test_block_arcs_judge_a_block_by_its_nearest_company_and_a_squad_by_its_leader():
    def may_shoot(target):
        return not engine.check(turn(regiment("us", "blue", [20, 20], 0, profile="levy"), target), Shoot("them"))

    assert may_shoot(regiment("them", "red", [29, 16.5], 180, 4))
    assert not may_shoot(regiment("them", "red", [26, 16], 270, 4))
    assert may_shoot(squad("them", "red", [[25, 16], [26, 18.5]]))
    assert not may_shoot(squad("them", "red", [[26, 18.5], [24, 17]]))
