import pytest

from game.rules import engine, events
from game.rules.modifiers import total
from game.rules.orders import (
    Aim,
    Charge,
    EndRound,
    EndTurn,
    Fight,
    FormMob,
    Move,
    RollInitiative,
    Shoot,
    SplitMob,
    StopAiming,
)
from tests.tabletop import (
    altered,
    attack,
    carry,
    lay_out,
    lone,
    mob,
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

GAS = {"gasser": profile("hero", initiative=9) | {"shooting": {"short": 8, "long": 8, "range": 24, "shock": 2}}}
MISS = (1,) * 12


def facing(target, *others, who="marksman", **keys):
    return turn_of(lay_out(lone("us", "blue", 10, 20, who), target, *others, **keys), "us")


def shot(scored, *later):
    """The marksman's eight dice, and what follows them."""
    return Shoot("them", dice=(*scoring(scored, 8), *later))


def aiming(*others):
    battle = facing(lone("them", "red", 10, 10), *others)
    return turn_of(play(battle, Aim("them")), "us")


def test_attack_pool_is_short_up_to_half_the_range_and_long_beyond():
    assert attack(facing(lone("them", "red", 17, 20), who="captain"), Shoot("them")).dice == 3
    assert attack(facing(lone("them", "red", 17.01, 20), who="captain"), Shoot("them")).dice == 2


def test_attack_pool_of_no_dice_is_no_attack():
    pacifist = {"monk": profile("hero", 0)}
    battle = facing(lone("them", "red", 12, 20), who="monk", profiles=pacifist)
    assert refused(battle, Fight("them")) == "attack.pool"
    assert refused(facing(lone("them", "red", 15, 20), who="baggage"), Shoot("them")) == "attack.pool"


def test_attack_pool_of_a_squad_has_every_model_with_the_goons_range():
    battle = turn_of(lay_out(squad("us", "blue", row(10, 20, 3)), lone("them", "red", 10, 4)), "us")
    assert attack(battle, Shoot("them")).dice == 2 + 1 + 1
    battle = turn_of(lay_out(squad("us", "blue", row(10, 20, 3)), lone("them", "red", 16, 20)), "us")
    assert attack(battle, Fight("them")).dice == 3 + 1 + 1


def test_attack_pool_of_a_block_has_the_companies_within_an_inch():
    def pool(order, y):
        return attack(
            turn_of(lay_out(regiment("us", "blue", [20, 20], 0), lone("them", "red", 19, y)), "us"), order
        ).dice

    assert pool(Fight("them"), 19.5) == 2 * 2
    assert pool(Charge("them"), 15) == 2 * 2 + 2


@pytest.mark.parametrize(("facing_of_block", "at", "bonus"), [(270, [11, 20], 0), (0, [14, 19], 2), (90, [13, 20], 2)])
def test_attack_pool_gains_two_dice_from_a_flank_or_the_rear(facing_of_block, at, bonus):
    assert attack(facing(regiment("them", "red", at, facing_of_block)), Fight("them")).dice == 3 + bonus


def test_attack_range_is_between_the_nearest_bases():
    assert not engine.check(facing(mob("them", "red", row(35, 20, 4))), Shoot("them"))
    assert refused(facing(mob("them", "red", row(35.1, 20, 4))), Shoot("them")) == "attack.range"


def test_attack_defence_of_a_squad_is_its_goons():
    battle = facing(
        squad("them", "red", row(10, 10, 3), leader="fencer"), profiles={"fencer": profile("hero", defence=9)}
    )
    assert [told(battle, shot(scored), events.Attacked)[0].hits for scored in (2, 3)] == [0, 1]


@pytest.mark.parametrize(
    ("target", "dn"),
    [
        (lone("them", "red", 12, 20), 6),
        (squad("them", "red", row(12, 20, 2)), 6),
        (mob("them", "red", row(12, 20, 4)), 3),
        (regiment("them", "red", [11, 20], 270), 3),
    ],
)
def test_attack_guard_adds_two_dice_for_lone_models_and_squads(target, dn):
    assert told(facing(target), Fight("them", dice=(1, 1, 1, 6, 4)), events.Attacked)[0].dn == dn


@pytest.mark.parametrize(
    ("target", "hits"),
    [
        (lone("them", "red", 10, 10), 1),
        (squad("them", "red", row(10, 10, 2)), 3),
        (mob("them", "red", row(10, 10, 9)), 6),
        (regiment("them", "red", [10, 10], 0), 6),
    ],
)
def test_attack_hits_for_five_icons_over(target, hits):
    assert told(facing(target), shot(8), events.Attacked)[0].hits == hits


def test_attack_hits_on_a_lone_model_add_damage_dice():
    assert len(told(facing(lone("them", "red", 10, 10)), shot(8), events.DamageRolled)[0].dice) == 4


@pytest.mark.parametrize(("faces", "suffered"), [((1, 1), (0, 1)), ((4, 1), (1, 0)), ((4, 4), (2, 0)), ((6, 4), None)])
def test_attack_damage_over_resilience_is_wounds_and_equal_is_shock(faces, suffered):
    them = play(facing(lone("them", "red", 10, 10)), shot(3, *faces)).units.get("them")
    assert (them and (them.head.wounds, them.head.shock)) == suffered


def test_attack_damage_costs_a_block_one_resolve_a_hit_however_hard():
    after = play(facing(regiment("them", "red", [10, 10], 0)), shot(5, 6, 6, 4, 1, 4, 4))
    assert after.units["them"].resolve == 12 - 2


def test_attack_shock_stays_until_it_passes_the_maximum():
    battle = facing(lone("them", "red", 10, 10, "captain"), who="gasser", profiles=GAS)
    assert not told(battle, shot(8), events.DamageRolled)
    battle = turn_of(play(battle, shot(8)), "us")
    assert battle.units["them"].head.shock == 2
    assert "them" not in play(battle, shot(3)).units


def test_attack_shock_is_nothing_to_a_block():
    battle = facing(regiment("them", "red", [10, 10], 0), who="gasser", profiles=GAS)
    after = play(battle, shot(12))
    assert (after.units["them"].resolve, after.dice) == (12, battle.dice)


def test_attack_pin_holds_until_the_end_of_the_next_turn():
    battle = facing(lone("them", "red", 10, 10, "captain"))
    assert not play(battle, shot(3, 1, 1, 4, 4, 1, 1)).units["them"].pinned
    pinned = play(battle, shot(3, 1, 1, 4, 1, 1, 1))
    assert refused(pinned, carry(pinned, "them", 1, 0)) == refused(pinned, Charge("us")) == "attack.pin"
    assert not play(pinned, Shoot("us", dice=MISS)).units["them"].pinned
    assert not told(altered(battle, "them", pinned=True), shot(3, 1, 1), events.Tested)


def test_attack_pin_comes_of_no_blow_and_to_no_mob():
    assert not told(facing(lone("them", "red", 12, 20)), Fight("them", dice=(4, 4, 4, 1, 1, 1, 1)), events.Tested)
    assert not told(facing(mob("them", "red", row(10, 10, 2))), shot(3, 6, 6), events.Tested)


def test_attack_pin_outlasts_an_early_turn_and_ends_with_a_missed_one():
    battle = altered(lay_out(squad("us", "blue", row(10, 20, 2))), "us", pinned=True)
    early = play(battle, RollInitiative(dice=(6, 2)))
    assert refused(early, Move({"us.1": (10, 21)})) == "attack.pin"
    assert play(early, EndTurn()).units["us"].pinned
    assert not play(battle, RollInitiative(dice=(1, 2))).units["us"].pinned


def test_aim_bonus_is_two_icons_on_every_shot_at_the_target():
    battle = aiming()
    assert told(battle, Shoot("them", dice=MISS), events.Attacked)[0].icons == 2
    again = turn_of(play(turn_of(play(battle, Shoot("them", dice=MISS)), "us"), Aim("them")), "us")
    assert total(attack(again, Shoot("them")).free_icons) == 2


def test_aim_bonus_needs_a_target_that_could_be_shot():
    assert refused(facing(lone("them", "red", 50, 10)), Aim("them")) == "attack.range"


def test_aim_bonus_is_lost_by_stopping_by_another_target_or_with_the_target():
    battle = aiming(lone("other", "red", 20, 10))
    for order in (StopAiming(), Shoot("other", dice=MISS), shot(8, 6, 6, 6)):
        assert play(battle, order).units["us"].aiming_at is None


def test_aim_bonus_is_lost_by_forming_splitting_and_fleeing():
    units = mob("us", "blue", row(10, 20, 4)), lone("mate", "blue", 18, 20, "rioter"), lone("them", "red", 10, 10)
    battle = altered(turn_of(lay_out(*units), "us"), "us", aiming_at="them")
    shaken = altered(round_end(battle), "us", losses=4, lost_this_round=True)
    split = SplitMob((("us.1", "us.2"), ("us.3", "us.4")))
    for after in (play(battle, FormMob(("mate",))), play(battle, split), play(shaken, EndRound(dice=(2, 2, 2)))):
        assert not any(unit.aiming_at for unit in after.units.values())


def test_aim_still_forbids_moving_before_or_after():
    battle = aiming()
    assert refused(battle, carry(battle, "us", 1, 0)) == refused(battle, Charge("them")) == "aim.still"
    moved = play(battle, StopAiming(), carry(battle, "us", 1, 0))
    assert refused(moved, Aim("them")) == "aim.still"


def test_aim_exposed_rolls_no_guard_and_loses_the_aim():
    battle = turn_of(play(aiming(), EndTurn()), "them")
    assert told(battle, Charge("us", dice=(1, 1, 1, 1, 6, 6)), events.Attacked)[0].dn == 3
    assert play(battle, Charge("us", dice=MISS)).units["us"].aiming_at is None
