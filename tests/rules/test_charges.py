import pytest

from game.geometry.shapes import gap, shifted
from game.rules import engine, tape
from game.rules.invariants import Watch
from game.rules.kinds import squads
from game.rules.movement import block_moves
from game.rules.movement.charges import plan_charge
from game.rules.movement.model_paths import Walker
from game.rules.orders import (
    Charge,
    Step,
)
from game.rules.refusal import Refusal
from tests.rules.positions import places_in_reach, skirmish
from tests.tabletop import altered, horde, lay_out, lone, mob, patch, refused, regiment, row, squad, turn_of, without


def turn(*units, **keys):
    return turn_of(lay_out(*units, **keys), "us")


def charged(battle):
    """The unit where its charge ends, which is seen to be legal."""
    order = Charge("them", dice=(1,) * 250)
    after, happened = engine.play(battle, order)
    Watch(battle).see(battle, order, happened, after)
    assert tape.in_reach(after, after.units["us"].footprint, after.units["them"].footprint)
    return after.units["us"]


def some_wheel_and_advance_does(battle):
    us, them = battle.units["us"], battle.units["them"]
    for degrees in range(-90, 91):
        wheel = Step(wheel=degrees)
        box, advance = block_moves.stepped(us, wheel).box, 12 - block_moves.cost(us, wheel)
        while advance >= 0:
            away = tape.distance([box._replace(at=shifted(box.at, box.ahead, advance))], them.footprint)
            try:
                if 0 <= away <= 1:
                    return block_moves.trace(battle, us, [wheel, Step(advance=advance)], "charge", them)
            except Refusal:
                pass
            advance -= max(0.25, away - 1, -away)
    return None


@pytest.mark.parametrize("seed", [*range(40), 572, 1004, 1026, 1189])
def test_a_lone_model_is_refused_no_charge_that_brute_force_finds(seed):
    battle = skirmish(seed, "lone")
    us, refusal = battle.units["us"], engine.check(battle, Charge("them"))
    if not refusal:
        charged(battle)
    elif refusal.rule != "table.sight":
        assert not any(places_in_reach(Walker(battle, us, True, True), us.head, battle.units["them"], 0.25))


@pytest.mark.parametrize("seed", range(30))
def test_a_block_is_refused_no_charge_that_brute_force_finds(seed):
    battle = skirmish(seed, "regiment" if seed % 3 or seed == 21 else "horde")
    if not (refusal := engine.check(battle, Charge("them"))):
        charged(battle)
    elif refusal.rule == "move.charge":
        assert not some_wheel_and_advance_does(battle)


@pytest.mark.parametrize(("kind", "seed"), [("squad", 197), ("squad", 213), ("squad", 187), ("mob", 157), ("mob", 49)])
def test_a_band_finds_a_charge_that_only_one_model_can_lead(kind, seed):
    charged(skirmish(seed, kind))


@pytest.mark.parametrize(
    "us",
    [
        lone("us", "blue", 20, 30),
        mob("us", "blue", [[20, 30 + 3 * rank] for rank in range(5)]),
        regiment("us", "blue", [20, 29.5], 0, 3, "levy"),
    ],
    ids=lambda us: us["kind"],
)
@pytest.mark.parametrize(
    ("reach", "terrain"), [(13, []), (11, [patch("rough", 0, 25, 58, 46)])], ids=["open", "slowed"]
)
def test_a_charge_reaches_its_very_limit_and_no_farther(us, reach, terrain):
    charged(turn(us, lone("them", "red", 20, 29 - reach), terrain=terrain))
    assert refused(turn(us, lone("them", "red", 20, 28.99 - reach), terrain=terrain), Charge("them")) == "move.charge"


def test_a_charge_goes_round_a_wall_of_other_enemies():
    wall = mob("wall", "red", row(17, 24, 5, 1.5))
    assert charged(turn(lone("us", "blue", 20, 28), wall, lone("them", "red", 20, 20))).head.at[1] < 23


def test_a_charge_is_led_by_whoever_has_a_way():
    moat = patch("water", 0, 24, 29, 25)
    charged(turn(squad("us", "blue", row(16, 27, 6, 3)), lone("them", "red", 20, 20), terrain=[moat]))


def test_goons_string_out_from_a_leader_who_acted_early():
    def battle(y):
        units = squad("us", "blue", [[20, 30], [21, 30], [22, 30], [23, 30]]), lone("them", "red", 20, y)
        return altered(turn(*units), "us", acted_early="us.1")

    assert charged(battle(19.05)).head.at == (20, 30)
    assert refused(battle(18.9), Charge("them")) == "move.charge"


def test_one_pair_charges_without_the_other_where_pairs_will_do():
    battle = turn(
        squad("us", "blue", [[5, 20], [7, 20], [40, 20], [42, 20]]),
        lone("them", "red", 40, 8),
        options={"coherency": "pairs"},
    )
    assert charged(battle).head.at[0] < 20


def test_a_mob_too_scattered_to_mend_may_charge_if_that_draws_it_together():
    charged(without(turn(mob("us", "blue", row(2, 20, 18, 3)), lone("them", "red", 45, 12)), "us", *range(3, 17)))


def test_a_big_mob_closes_in_all_round():
    units = (
        mob("us", "blue", [at for rank in range(4) for at in row(15, 24 + 1.2 * rank, 10, 1.2)]),
        horde("them", "red", [20, 21], 180),
    )
    battle = turn(*units)
    gaps = [gap(base, battle.units["them"].box) for base in charged(battle).bases]
    assert sum(each < 0.01 for each in gaps) >= 12
    assert max(gaps) < 3.5


def test_a_squad_keeps_its_goons_in_earshot():
    us = charged(turn(squad("us", "blue", [[14, 28], *row(16, 28, 7, 1.5)]), mob("them", "red", row(12, 22, 9))))
    assert len(squads.in_earshot(us, us.models)) == 8


def test_a_block_threads_a_gap_between_two_round_wheels():
    ahead = block_moves.stepped(lay_out(regiment("us", "blue", [20, 30], 0, 2)).units["us"], Step(wheel=13.5)).box
    posts = [lone(f"post {side}", "red", *ahead.place(2.53 * side, 6)) for side in (-1, 1)]
    us = charged(turn(regiment("us", "blue", [20, 30], 0, 2, "levy"), *posts, lone("them", "red", *ahead.place(0, 9))))
    assert us.facing == pytest.approx(13.5, abs=0.4)


def test_a_blocks_search_pauses_between_the_wheels_that_it_tries():
    battle = turn(regiment("us", "blue", [20, 30], 0, 2, "levy"), lone("them", "red", 25, 23))
    wheel = charged(battle).facing
    battle = altered(battle, "them")
    assert len(list(plan_charge(battle, battle.units["us"], battle.units["them"]))) >= wheel / 3 > 1


def test_a_block_goes_round_a_friend_if_it_can_and_through_if_it_must():
    def cost(x):
        battle = turn(
            horde("us", "blue", [20, 30], 0),
            regiment("pikes", "blue", [x, 24.5], 0, 1),
            regiment("them", "red", [20, 20], 180, 4),
        )
        return 24 - charged(battle).resolve

    assert (cost(24.5), cost(20)) == (0, 1)


def test_a_block_stops_short_of_its_target_at_another_enemy():
    us = charged(
        turn(
            regiment("us", "blue", [20, 30], 0),
            lone("them", "red", 20, 24),
            mob("other", "red", [[17.5, 24.8], [18.6, 24.8], [21.4, 24.8], [22.5, 24.8]]),
        )
    )
    assert us.at[1] >= 25.3


def test_a_mob_that_charges_a_flank_does_not_lap_round_to_the_front():
    crowd = mob("crowd", "blue", row(28.2, 24, 4, 1.2) + row(28.2, 25.2, 4, 1.2))
    battle = turn_of(lay_out(crowd, regiment("pikes", "red", (40, 23.6), 0, 2)), "crowd")
    assert "block.arcs" in {modifier.rule for modifier in engine.forecast(battle, Charge("pikes")).attack.pool}
