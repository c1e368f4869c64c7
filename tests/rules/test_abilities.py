"""Abilities, special weapons and specialists."""

import pytest

from game.ai.unit_estimates import UnitEstimate
from game.rules import abilities, engine, events
from game.rules.abilities import NEAR_FRIEND
from game.rules.kinds import squads
from game.rules.orders import Charge, EndTurn, Fight, FormMob, Shoot, UseAbility
from game.rules.rule_ids import Rule
from tests.tabletop import (
    PROFILES,
    added,
    altered,
    attack,
    carry,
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
    without,
)

US, FOE = lone("us", "blue", 10, 20, "gifted"), lone("foe", "red", 10, 12)
MORE_PROFILES = {
    "knight": profile("company", traits=["mounted"]),
    "troll": profile("monster", wounds=4),
    "plated": profile("hero", resilience=7, armour=2, wounds=9),
    "sniper": profile("goon", 2) | {"shooting": {"name": "Long gun", "short": 4, "long": 3, "range": 36, "damage": 8}},
}


def gifted(*units, base="marksman", terrain=(), **ability):
    """The turn of "us", on a table where the profile "gifted" has this ability."""
    profiles = MORE_PROFILES | {"gifted": PROFILES[base] | {"abilities": [{"name": "Gift"} | ability]}}
    return turn_of(lay_out(*(units or (US, FOE)), profiles=profiles, terrain=list(terrain)), "us")


def gift(battle, order=None):
    return added(attack(battle, order or Shoot("foe")), Rule.UNIT_ABILITIES)


def test_unit_abilities_add_dice_damage_move_and_nerve():
    battle = gifted(shooting_dice=2, melee_dice=1, damage=3, move=2, nerve=-9)
    assert (gift(battle), gift(battle, Charge("foe")), attack(battle, Shoot("foe")).weapon.damage) == (2, 1, 4 + 3)
    assert engine.check(battle, carry(battle, "us", 8, 0)) is None
    assert refused(battle, carry(battle, "us", 8.1, 0)) == Rule.MOVE_DISTANCE
    assert squads.discipline_dice(battle, battle.units["us"]) == 1


def test_unit_abilities_may_ignore_cover():
    shot = attack(gifted(ignores_cover=True, terrain=[patch("ruin", 5, 10, 15, 14)]), Shoot("foe"))
    assert (added(shot, Rule.TABLE_COVER), added(shot, Rule.UNIT_ABILITIES)) == (2, -2)


def test_unit_abilities_give_no_attack_to_a_unit_without_dice():
    battle = gifted(regiment("us", "blue", [10, 20], 0, profile="gifted"), FOE, base="levy", shooting_dice=5)
    assert refused(battle, Shoot("foe")) == Rule.ATTACK_POOL


@pytest.mark.parametrize(
    ("when", "shot", "charged"), [("always", 2, 2), ("shot_at", 2, 0), ("charged", 0, 2), ("in_melee", 0, 2)]
)
def test_unit_abilities_add_defence_when_they_say(when, shot, charged):
    battle = turn_of(gifted(defence=2, when=when), "foe")
    assert (gift(battle, Shoot("us")), gift(battle, Charge("us"))) == (shot, charged)


def test_unit_abilities_hold_only_in_their_condition():
    still = gifted(shooting_dice=1, when="still")
    assert (gift(still), gift(play(still, carry(still, "us", 1, 0)))) == (1, 0)
    for kind, dice in (("wood", 1), ("hill", 0)):
        assert gift(gifted(shooting_dice=1, when="in_cover", terrain=[patch(kind, 8, 18, 12, 22)])) == dice
    for gap, dice in ((NEAR_FRIEND, 1), (NEAR_FRIEND + 0.1, 0)):
        assert gift(gifted(US, FOE, lone("friend", "blue", 11 + gap, 20), shooting_dice=1, when="near_friend")) == dice
    for wounds, dice in ((2, 1), (1, 0)):
        assert gift(gifted(US | {"wounds": [wounds]}, FOE, shooting_dice=1, when="bloodied")) == dice
    charging = gifted(US, lone("foe", "red", 10, 18.5), melee_dice=1, when="charging")
    assert (gift(charging, Fight("foe")), gift(gifted(melee_dice=1, when="charging"), Charge("foe"))) == (0, 1)


@pytest.mark.parametrize(
    ("foe", "kinds"),
    [
        (regiment("foe", "red", [10, 12], 180, profile="knight"), {"riders", "blocks"}),
        (mob("foe", "red", row(10, 12, 4)), {"mobs"}),
        (squad("foe", "red", row(10, 12, 3)), {"squads"}),
        (lone("foe", "red", 10, 12, "troll"), {"lone", "large"}),
    ],
)
def test_unit_abilities_hold_only_against_their_foe(foe, kinds):
    every = ("riders", "blocks", "mobs", "squads", "lone", "large")
    assert {kind for kind in every if gift(gifted(US, foe, shooting_dice=1, against=kind))} == kinds


@pytest.mark.parametrize(("gap", "dice"), [(4, 2), (4.1, 0)])
def test_unit_abilities_with_an_aura_reach_friends_and_do_not_add_up(gap, dice):
    banners = [lone(f"banner {way}", "blue", 10 + way * (gap + 1), 20, "gifted") for way in (-1, 1)]
    assert gift(gifted(lone("us", "blue", 10, 20), FOE, *banners, shooting_dice=2, aura=4)) == dice


def test_unit_abilities_for_once_a_battle_last_a_round():
    battle = gifted(shooting_dice=2, once=True)
    used = play(battle, UseAbility("Gift"))
    later = turn_of(play(used, EndTurn()), "us")
    assert (gift(battle), gift(used), gift(later)) == (0, 2, 0)
    assert refused(later, UseAbility("Gift")) == refused(battle, UseAbility("Other")) == Rule.UNIT_ABILITIES


def test_unit_abilities_are_neither_lost_nor_renewed_by_gathering_a_mob():
    mobs = mob("us", "blue", row(10, 20, 4), "gifted"), mob("more", "blue", row(10, 22, 4), "gifted")
    battle = gifted(*mobs, FOE, base="rioter", shooting_dice=2, once=True)
    assert gift(play(battle, UseAbility("Gift"), FormMob(("more",)))) == 2
    thinned = play(battle, FormMob(("more",)), UseAbility("Gift"))
    thinned = altered(thinned, "us", models=thinned.units["us"].models[:4])
    assert (gift(thinned), abilities.unspent(thinned, thinned.units["us"])) == (2, {})


def armed(foe, terrain=(), second=None, **gun):
    arms = {"shooting": {"short": 4, "long": 4, "range": 24, "damage": 6} | gun}
    profiles = MORE_PROFILES | {"gifted": profile("hero") | arms | ({"second_shooting": second} if second else {})}
    return turn_of(lay_out(US, foe, profiles=profiles, terrain=list(terrain)), "us")


@pytest.mark.parametrize(("pierce", "resilience"), [(0, 7), (1, 6), (5, 5)])
def test_attack_weapons_pierce_only_armour(pierce, resilience):
    battle = armed(lone("foe", "red", 10, 12, "plated"), pierce=pierce)
    assert told(battle, Shoot("foe", dice=(6,) * 9), events.DamageRolled)[0].resilience == resilience


@pytest.mark.parametrize(
    ("foe", "icons", "hits"),
    [
        (FOE, 3, 1),
        (squad("foe", "red", row(10, 12, 5)), 3, 4),
        (regiment("foe", "red", [10, 12], 180), 4, 5),
        (mob("foe", "red", row(10, 12, 4)), 5, 4),
        (mob("foe", "red", row(10, 12, 4)), 2, 0),
    ],
)
def test_attack_weapons_with_an_area_hit_more_of_any_but_a_lone_model(foe, icons, hits):
    assert told(armed(foe, area=3), Shoot("foe", dice=scoring(icons, 4)), events.Attacked)[0].hits == hits


def test_attack_weapons_that_are_indirect_need_no_sight():
    house = [patch("building", 5, 15, 15, 17)]
    assert refused(armed(FOE, house), Shoot("foe")) == Rule.TABLE_SIGHT
    assert attack(armed(FOE, house, indirect=True), Shoot("foe")).dice == 4


@pytest.mark.parametrize(
    ("foe", "chosen"),
    [
        (mob("foe", "red", row(10, 12, 6)), "Grapeshot"),
        (lone("foe", "red", 10, 12, "plated"), "Ball"),
        (mob("foe", "red", row(10, 2, 6)), "Ball"),
    ],
)
def test_attack_weapons_the_better_of_two_that_reach_is_used(foe, chosen):
    grapeshot = {"name": "Grapeshot", "short": 4, "long": 4, "range": 12, "damage": 4, "area": 3}
    assert attack(armed(foe, second=grapeshot, name="Ball"), Shoot("foe")).weapon.name == chosen


def with_a_sniper(foe, models=4):
    us = squad("us", "blue", row(10, 40, models)) | {"specialists": ["sniper"]}
    return turn_of(lay_out(us, foe, profiles=MORE_PROFILES), "us")


def test_squad_specialists_add_their_own_dice_and_make_the_first_hit():
    battle = with_a_sniper(regiment("foe", "red", [10, 32], 180))
    assert attack(battle, Shoot("foe")).dice == 3 + 2 + 2 + 4
    rolls = told(battle, Shoot("foe", dice=scoring(5, 11) + (1,) * 6), events.DamageRolled)
    assert [roll.damage for roll in rolls] == [8, 4, 4]


def test_squad_specialists_shoot_alone_beyond_the_goons_range_and_take_that_range_with_them():
    battle = with_a_sniper(lone("foe", "red", 10, 10))
    assert [(each.dice, each.weapon.name) for each in [attack(battle, Shoot("foe"))]] == [(3, "Long gun")]
    assert refused(without(battle, "us", 4), Shoot("foe")) == Rule.ATTACK_RANGE


def test_squad_specialists_must_be_in_earshot():
    battle = with_a_sniper(lone("foe", "red", 10, 10), models=6)
    assert refused(battle, Shoot("foe")) == Rule.SQUAD_ORDERS
    assert UnitEstimate(battle, battle.units["us"]).range == 24


def test_squad_specialists_are_hit_after_the_goons_and_before_the_leader():
    battle = turn_of(with_a_sniper(lone("foe", "red", 10, 30)), "foe")
    assert attack(battle, Shoot("us")).line_up == ("us.3", "us.2", "us.4", "us.1")
