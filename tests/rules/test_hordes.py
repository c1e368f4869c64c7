import pytest

from game.content.files import BadFile
from game.rules import engine, events
from game.rules.orders import (
    AboutFace,
    Charge,
    Conform,
    Fight,
    Reform,
    Shoot,
)
from tests.tabletop import (
    altered,
    attack,
    horde,
    lay_out,
    lone,
    march,
    mob,
    play,
    profile,
    refused,
    regiment,
    row,
    told,
    turn_of,
)

BOWS = {"bowman": profile("company", 1, (2, 1, 20), traits=["irregular"])}


def host(*others, profile="levy", **keys):
    """Eight companies, from x = 16 to 24 and y = 20 to 24, facing north."""
    return turn_of(lay_out(horde("us", "blue", [20, 20], 0, profile=profile), *others, **keys), "us")


def riders(*others, profile="rider", **keys):
    """A column of four, from x = 19 to 21 and y = 26 to 34, facing north."""
    return turn_of(lay_out(regiment("us", "blue", [20, 26], 0, 4, profile, "column"), *others, **keys), "us")


def losses(battle, order):
    return {lost.unit: lost.lost for lost in told(battle, order, events.ResolveLost)}


@pytest.mark.parametrize(
    "change", [{"companies": 7}, {"companies": 4}, {"profile": "pikeman"}, {"formation": "column"}]
)
def test_horde_formation_is_six_or_eight_irregulars_two_deep(change):
    with pytest.raises(BadFile, match=r"horde\.formation"):
        lay_out(horde("us", "blue", [20, 20], 0) | change)


def test_horde_rigid_never_reforms_and_faces_about_only_to_enemies_behind():
    assert refused(host(), Reform("line", 90)) == "horde.rigid"
    behind = lone("them", "red", 20, 25)
    assert refused(host(behind, lone("other", "red", 25, 22)), AboutFace()) == "horde.rigid"
    assert not engine.check(play(host(behind), AboutFace()), Fight("them"))


@pytest.mark.parametrize(("x", "at", "facing"), [(25, (24, 22), 90), (15, (16, 22), 270)])
def test_horde_conform_centres_its_front_on_the_flank_and_may_then_fight(x, at, facing):
    after = play(host(lone("them", "red", x, 22)), Conform())
    us = after.units["us"]
    assert (us.at, us.facing, us.files, us.ranks) == (at, facing, 4, 2)
    assert attack(after, Fight("them")).dice == 4


@pytest.mark.parametrize("other", [lone("other", "red", 20, 25), lone("other", "blue", 22, 25.5)], ids=["rear", "room"])
def test_horde_conform_needs_one_flank_only_and_room(other):
    assert refused(host(lone("them", "red", 25, 22), other), Conform()) == "horde.conform"
    assert refused(host(other), Conform()) == "horde.conform"


def test_horde_resolve_is_stacked_and_the_last_point_fights_like_the_first():
    battle = host(regiment("them", "red", [20, 20], 180))
    spent = altered(battle, "us", resolve=1)
    assert battle.units["us"].resolve == 24
    assert attack(spent, Fight("them")) == attack(battle, Fight("them"))
    blow = Fight("us", dice=(6,) * 8)
    assert len(told(turn_of(spent, "them"), blow, events.DamageRolled)) == 1
    assert "us" not in play(turn_of(spent, "them"), blow).units


def test_horde_melee_adds_a_die_and_a_charge_die_to_the_front_only():
    assert attack(host(regiment("them", "red", [20, 20], 180, 4)), Fight("them")).dice == 4 * 2
    assert attack(host(regiment("them", "red", [20, 15], 180, 4)), Charge("them")).dice == 4 * 4
    assert attack(host(regiment("them", "red", [24, 22], 270, 2)), Fight("them")).dice == 2 * 1


def test_horde_shooting_adds_one_to_each_factor_that_the_front_rank_has():
    near, far = lone("near", "red", 20, 15), lone("far", "red", 20, 8)
    battle = host(near, far, profile="bowman", profiles=BOWS)
    assert [attack(battle, Shoot(id)).dice for id in ("near", "far")] == [4 * 3, 4 * 2]
    assert refused(host(far), Shoot("far")) == "attack.pool"


def test_horde_interpenetrate_needs_an_unengaged_friend_and_a_clear_end():
    crowd = horde("crowd", "blue", [21, 20], 0)
    assert not engine.check(riders(crowd), march(advance=14))
    assert refused(riders(crowd), march(advance=13.9)) == "table.room"
    assert refused(riders(crowd, lone("them", "red", 26, 22)), march(advance=14)) == "horde.interpenetrate"
    assert refused(riders(regiment("pikes", "blue", [20, 22], 0)), march(advance=14)) == "horde.interpenetrate"


def test_horde_disorder_costs_each_a_point_for_each_company_of_the_other():
    assert losses(riders(horde("crowd", "blue", [21, 20], 0)), march(advance=14)) == {"us": 2, "crowd": 4}
    assert losses(riders(horde("crowd", "blue", [20, 20], 0)), march(advance=14)) == {"us": 4, "crowd": 4}
    assert losses(riders(horde("crowd", "blue", [25, 20], 0)), march(advance=14)) == {}


def test_horde_disorder_counts_the_corner_that_swings_out_in_a_wheel():
    battle = host(regiment("pikes", "blue", [15, 20], 0, 1))
    assert losses(battle, march(wheel=40, advance=6, run=True)) == {"us": 1, "pikes": 2}


def test_horde_disorder_is_not_caused_by_models_and_may_scatter_a_block():
    assert losses(riders(mob("crowd", "blue", row(17, 22, 4))), march(advance=14)) == {}
    battle = altered(riders(horde("crowd", "blue", [21, 20], 0)), "crowd", resolve=4)
    assert "crowd" not in play(battle, march(advance=14)).units


@pytest.mark.parametrize("trait", ["ephemeral", "flying", "skirmishers"])
def test_horde_nebulous_spares_both_and_lets_regiments_cross(trait):
    profiles = {"mist": profile("company", move=14, traits=[trait])}
    for mover, friend in (("mist", "pikeman"), ("rider", "mist")):
        battle = riders(regiment("friend", "blue", [20, 22], 0, profile=friend), profile=mover, profiles=profiles)
        assert [each.rule for each in told(battle, march(advance=14), events.Crossed)] == ["horde.nebulous"]
        assert losses(battle, march(advance=14)) == {}
