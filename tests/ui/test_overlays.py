"""The overlays must agree with the rules that they picture."""

import random

import pytest
import shapely
from msgspec.structs import replace

from game.geometry.shapes import Disc
from game.rules import engine, tape
from game.rules.battle import Turn
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import finish
from game.rules.orders import Charge, Shoot
from game.rules.spatial_index import ALL_BASES, index_of
from game.ui.overlays.move_preview import preview_move
from game.ui.overlays.reach import block_reach, model_reach
from game.ui.overlays.sight import unseen
from game.ui.overlays.threats import threat_of
from tests.rules.positions import skirmish
from tests.tabletop import altered, lay_out, lone, mob, patch, regiment, row, squad, turn_of

YARD = {"kind": "building", "polygon": [[16, 22], [24, 22], [24, 28], [22, 28], [22, 24], [18, 24], [18, 28], [16, 28]]}
TERRAIN = [YARD, patch("wood", 26, 26, 31, 33), patch("ruin", 10, 30, 15, 35), patch("water", 20, 33, 24, 35)]


def spots(count, left=5, top=15, size=30):
    luck = random.Random(1)
    return [(left + luck.uniform(0, size), top + luck.uniform(0, size)) for _ in range(count)]


@pytest.mark.parametrize("eyes", [[(20, 30)], [(28, 30)], [(20, 30), (25, 30), (12, 32)], [(33, 38)], [(8, 40)]])
def test_the_shade_is_where_the_rules_see_nothing(eyes):
    battle = lay_out(terrain=[*TERRAIN, patch("hill", 30, 35, 36, 41), patch("hill", 9, 16, 15, 24)])
    hidden = finish(unseen(battle, eyes))
    for spot in spots(600):
        if hidden.boundary.distance(shapely.Point(spot)) > 0.05:
            assert hidden.contains(shapely.Point(spot)) != tape.sees(
                battle, [Disc(eye, 0.5) for eye in eyes], [Disc(spot, 0.5)]
            )


@pytest.mark.parametrize("running", [False, True])
def test_the_reach_is_where_a_move_can_end(running):
    battle = lay_out(lone("scout", "blue", 20, 30), lone("foe", "red", 17, 33), terrain=TERRAIN)
    scout = battle.units["scout"]
    walker = Walker(battle, scout, running)
    reach = finish(model_reach(walker, scout.head))
    legal = [spot for spot in spots(1500) if walker.fits(scout.head, spot) and walker.way(scout.head, spot)]
    assert len(legal) > 50 and all(reach.buffer(0.1).contains(shapely.Point(spot).buffer(0.5)) for spot in legal)
    # The outline is of bases, not centres, so it closes over notches narrower than a base.
    core = [spot for spot in spots(1500) if reach.buffer(-0.55).contains(shapely.Point(spot))]
    assert sum(spot in legal for spot in core) >= 0.97 * len(core)


def test_a_blocks_reach_stops_at_a_building():
    battle = lay_out(regiment("riders", "blue", [20, 32], 0, 2, "rider"), terrain=[patch("building", 10, 24, 30, 26)])
    reach = finish(block_reach(battle, battle.units["riders"], "move"))
    assert reach.contains(shapely.Point(20, 27)) and not reach.contains(shapely.Point(20, 23))


def test_threats_are_where_the_enemy_really_shoots_and_charges():
    rifles = squad("rifles", "red", row(18, 30, 3))
    battle = lay_out(rifles, terrain=TERRAIN)
    threat = finish(threat_of(battle, battle.units["rifles"]))
    for spot in [(20, 40), (20, 18), (45, 36), (35, 29), (28, 29), (8, 38), (5, 25)]:
        marked = turn_of(lay_out(rifles, lone("mark", "blue", *spot), terrain=TERRAIN), "rifles")
        assert threat.shots.contains(shapely.Point(spot)) == (engine.check(marked, Shoot("mark")) is None)
        assert threat.charges.intersects(shapely.Point(spot).buffer(0.5)) == (
            engine.check(marked, Charge("mark")) is None
        )


def test_prospects_name_the_targets_and_who_could_strike_back():
    enemies = [mob("near", "red", row(20, 20, 4)), lone("far", "red", 20, 8), lone("beyond", "red", 55, 5)]
    battle = turn_of(lay_out(squad("rifles", "blue", row(20, 30, 3)), *enemies), "rifles")
    shots, shooters, chargers = finish(preview_move(battle, battle.active, may_shoot=True))
    assert (set(shots), set(shooters), set(chargers)) == ({"near", "far"}, {"near", "far"}, {"near"})
    assert chargers["near"] == engine.forecast(turn_of(battle, "near"), Charge("rifles")).odds


@pytest.mark.parametrize("kind", ["lone", "squad", "mob", "regiment", "horde"])
def test_the_warning_is_of_every_legal_charge_and_no_other(kind):
    legal = []
    for seed in range(12):
        theirs = skirmish(seed, kind)
        legal.append(engine.check(theirs, Charge("them")) is None)
        ours = replace(theirs, queue=(Turn("them", 0),), has_moved=True)
        # An aim can be given up.
        ours = altered(ours, "us", aiming_at="them") if seed % 2 else ours
        assert ("us" in finish(preview_move(ours, ours.active, may_shoot=False)).chargers) == legal[-1]
    assert any(legal)


def test_an_index_stays_true_while_another_battle_is_asked_about():
    battle = lay_out(lone("scout", "blue", 20, 30))
    index = index_of(battle)
    moved = battle.with_unit(battle.units["scout"].moved_to({"scout.1": (5, 5)}))
    assert index_of(moved).is_clear((20, 30), 1, ALL_BASES)
    assert not index.is_clear((20, 30), 1, ALL_BASES)
