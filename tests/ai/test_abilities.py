"""For each sort of ability and weapon, a position in which one play is plainly right."""

import pytest

from game.rules import tape
from game.rules.missions import objectives
from game.rules.orders import Allocate, Charge, Move, Shoot, UseAbility
from tests.ai.positions import FAR_AWAY, PROFILES, attacked, clump, competent, given, position, turn, whole_turn
from tests.tabletop import PROFILES as PLAIN
from tests.tabletop import lone, mob, patch, play, profile, regiment, row, scoring, squad

pytestmark = competent
RESERVES = FAR_AWAY, lone("our statue", "blue", 58, 46, "statue")
either_side = pytest.mark.parametrize(("here", "there"), [(-1, 1), (1, -1)])
GUNNER = lone("us", "blue", 30, 36, "gifted")
USED = [UseAbility("Gift")]


def gifted(base, **ability):
    return {"gifted": (PLAIN | PROFILES)[base] | {"abilities": [{"name": "Gift"} | ability]}}


def gun(**weapon):
    return {
        "gifted": profile("machine", wounds=3)
        | {"shooting": {"short": 6, "long": 6, "range": 30, "damage": 4} | weapon}
    }


def table(*units, active="us", **keys):
    return position(*units, *RESERVES, active=active, rules="standard", **keys)


def orders_of(level, *units, **keys):
    return whole_turn(level, table(*units, **keys))[0]


@either_side
def test_dice_against_a_kind_of_foe_are_spent_on_that_foe(level, here, there):
    profiles = gifted("brawler", melee_dice=6, against="riders")
    profiles["horse"] = PROFILES["knight"] | {"traits": ["mounted"]}
    them = [
        regiment(id, "red", (30 + 7 * way, 25), 180, 2, make)
        for id, way, make in (("riders", here, "horse"), ("foot", there, "knight"))
    ]
    us = mob("us", "blue", clump(28.2, 29, 8), "gifted")
    assert attacked(orders_of(level, us, *them, profiles=profiles)) == {"riders"}


@either_side
def test_riders_do_not_charge_pikes_when_there_is_another_foe(level, here, there):
    profiles = gifted("brawler", defence=3, when="charged", against="riders")
    profiles["horse"] = PROFILES["ogre"] | {"traits": ["mounted"], "wounds": 6}
    them = [
        mob(id, "red", clump(28.8 + 6 * way, 24, 5, 3), make)
        for id, way, make in (("pikes", here, "gifted"), ("others", there, "brawler"))
    ]
    assert attacked(orders_of(level, lone("us", "blue", 30, 30, "horse"), *them, profiles=profiles)) == {"others"}


@either_side
def test_it_does_not_shoot_at_shields_when_there_is_another_foe(level, here, there):
    them = [
        mob(id, "red", clump(28.2 + 8 * way, 20, 8), make)
        for id, way, make in (("shields", here, "gifted"), ("others", there, "brawler"))
    ]
    us, profiles = squad("us", "blue", clump(28.8, 34, 5, 3)), gifted("brawler", defence=3, when="shot_at")
    assert attacked(orders_of(level, us, *them, profiles=profiles)) == {"others"}


def test_guns_that_are_better_still_stand_and_shoot(level):
    us, them = squad("us", "blue", clump(28.8, 34, 5, 3), "gifted"), mob("them", "red", clump(28, 16, 8), "brawler")
    orders = orders_of(level, us, them, profiles=gifted("sniper", shooting_dice=6, when="still"))
    assert attacked(orders) == {"them"}
    assert not given(orders, Move)


def test_one_who_is_better_charging_charges_rather_than_shoots(level):
    them = squad("them", "red", clump(28.8, 28, 4, 3), "pistolier", "pistolier")
    orders = orders_of(level, GUNNER, them, profiles=gifted("ace", melee_dice=12, damage=2, when="charging"))
    assert given(orders, Charge)


def test_one_who_is_safer_in_cover_goes_into_it(level):
    us, them = squad("us", "blue", clump(24, 33, 4, 2), "gifted"), squad("them", "red", clump(28, 14, 8))
    keys = {"profiles": gifted("sniper", defence=2, when="in_cover"), "terrain": [patch("wood", 27, 31, 33, 37)]}
    after = whole_turn(level, table(us, them, **keys))[1]
    assert tape.stands_in_cover(after, after.units["us"].bases)


def test_one_who_is_better_near_a_friend_goes_to_the_friend_to_shoot(level):
    units = GUNNER, lone("friend", "blue", 37, 36, "statue"), mob("them", "red", clump(28, 16, 8), "brawler")
    profiles = gifted("marksman", shooting_dice=8, when="near_friend")
    orders, after = whole_turn(level, table(*units, profiles=profiles))
    assert attacked(orders) == {"them"}
    assert tape.distance(after.units["us"].footprint, after.units["friend"].footprint) <= 3


def test_one_who_is_better_bloodied_attacks_once_he_is(level):
    profiles = gifted("lord", melee_dice=14, when="bloodied")
    units = lone("us", "blue", 30, 30, "gifted") | {"wounds": [1]}, lone("them", "red", 30, 24, "ogre")
    assert given(orders_of(level, *units, profiles=profiles), Charge)


@either_side
def test_a_gun_that_ignores_cover_shoots_the_dearer_foe_in_it(level, here, there):
    them = lone("hidden", "red", 30 + 6 * here, 20, "ogre"), lone("open", "red", 30 + 6 * there, 20, "lord")
    keys = {
        "profiles": gifted("marksman", ignores_cover=True),
        "terrain": [patch("ruin", 27 + 6 * here, 17, 33 + 6 * here, 23)],
    }
    assert attacked(orders_of(level, GUNNER, *them, **keys)) == {"hidden"}


def test_a_banner_goes_to_the_friends_whom_it_would_help(level):
    units = lone("us", "blue", 18, 40, "gifted"), mob("friends", "blue", clump(28, 36, 8), "archer")
    them = mob("them", "red", clump(28, 14, 12), "brawler")
    after = whole_turn(level, table(*units, them, profiles=gifted("pistolier", shooting_dice=4, aura=4)))[1]
    assert tape.distance(after.units["us"].footprint, after.units["friends"].footprint) <= 4


@pytest.mark.parametrize("effect", [{"shooting_dice": 8}, {"damage": 4}, {"ignores_cover": True}], ids=str)
def test_once_a_battle_it_is_used_for_a_shot_that_matters(level, effect):
    profiles = gifted("ace", once=True, **effect) | {"giant": profile("monster", points=150, resilience=5)}
    keys = {"profiles": profiles, "terrain": [patch("ruin", 27, 22, 33, 28)] * ("damage" not in effect), "round": 5}
    orders = orders_of(level, GUNNER, lone("them", "red", 30, 26, "giant"), **keys)
    assert (given(orders, UseAbility), attacked(orders)) == (USED, {"them"})


def test_once_a_battle_it_is_used_for_a_charge_that_matters(level):
    units = lone("us", "blue", 30, 30, "gifted"), lone("them", "red", 30, 24, "ogre")
    orders = orders_of(level, *units, profiles=gifted("lord", melee_dice=8, once=True), round=4)
    assert (given(orders, UseAbility), attacked(orders)) == (USED, {"them"})


def test_once_a_battle_it_is_used_to_reach_an_objective_in_the_last_round(level):
    battle = table(GUNNER, profiles=gifted("lord", move=4, once=True), objectives=[[30, 21]], round=6)
    after = whole_turn(level, battle)[1]
    assert objectives.claim(after, after.units["us"])


@pytest.mark.parametrize("effect", [{"shooting_dice": 6}, {"defence": 3}, {"nerve": 6}], ids=str)
def test_once_a_battle_an_aura_is_used_when_friends_have_yet_to_trade_shots(level, effect):
    friends = [mob(f"friends {x}", "blue", clump(x, 32, 8), "archer") for x in (22, 34)]
    them = [mob(f"them {x}", "red", clump(x, 14, 8), "archer") for x in (22, 34)]
    profiles = gifted("statue", aura=9, once=True, **effect)
    profiles["gifted"] |= {"initiative": 20}
    assert given(orders_of(level, GUNNER, *friends, *them, profiles=profiles, round=4), UseAbility) == USED


@pytest.mark.parametrize("effect", ["melee_dice", "shooting_dice", "damage", "defence", "nerve"])
def test_once_a_battle_it_is_kept_while_the_enemy_is_far_off(level, effect):
    units = GUNNER, mob("friends", "blue", clump(22, 40, 8), "brawler"), mob("them", "red", clump(8, 2, 8), "brawler")
    profiles = gifted("ace", aura=9, once=True, **{effect: 3})
    assert not given(orders_of(level, *units, profiles=profiles, round=1), UseAbility)


@either_side
def test_a_piercing_gun_shoots_the_armour_that_others_cannot_hurt(level, here, there):
    profiles = gun(pierce=6) | {
        "plated": profile("vehicle", resilience=10, armour=6, wounds=2, points=80),
        "tough": profile("vehicle", resilience=10, wounds=2, points=80),
    }
    them = lone("plated", "red", 30 + 6 * here, 16, "plated"), lone("tough", "red", 30 + 6 * there, 16, "tough")
    assert attacked(orders_of(level, GUNNER, *them, profiles=profiles)) == {"plated"}


@either_side
def test_a_gun_with_an_area_shoots_the_crowd(level, here, there):
    them = mob("crowd", "red", clump(28.2 + 8 * here, 16, 8), "brawler"), lone("one", "red", 30 + 8 * there, 17, "ace")
    assert attacked(orders_of(level, GUNNER, *them, profiles=gun(area=5))) == {"crowd"}


def test_a_gun_that_needs_no_sight_shoots_from_behind_a_house(level):
    keys = {"profiles": gun(indirect=True), "terrain": [patch("building", 26, 30, 34, 33)], "round": 6}
    orders, after = whole_turn(level, table(GUNNER, mob("them", "red", clump(28, 14, 8), "archer"), **keys))
    assert attacked(orders) == {"them"}
    assert not tape.sees(after, after.units["them"].bases, after.units["us"].bases)


def test_a_second_gun_is_used_where_the_first_does_not_reach(level):
    profiles = gun(range=6)
    profiles["gifted"] |= {"second_shooting": {"short": 6, "long": 6, "range": 36, "damage": 4}}
    them = mob("them", "red", clump(28, 10, 8), "brawler")
    assert attacked(orders_of(level, GUNNER, them, profiles=profiles)) == {"them"}


def test_a_specialist_takes_no_hit_while_a_goon_can(level):
    us = squad("band", "blue", row(28, 30, 5, 1.2)) | {"specialists": ["gunner"]}
    profiles = {"gunner": profile("goon", 1, (6, 6, 24), points=25)}
    battle = table(lone("us", "red", 28, 20), us, profiles=profiles)
    battle = play(battle, Shoot("band", dice=scoring(4, 8)))
    (order,) = turn(level, battle)[0].orders
    assert isinstance(order, Allocate)
    after = play(battle, Allocate(order.models, dice=(6,) * 20))
    left = {model.id for model in after.units["band"].models}
    assert {"band.1", "band.5"} <= left
    assert len(left) < 5
