"""What the computer makes of a block's front and flanks, and of its width."""

import pytest

from game.ai.levels import COMMANDERS
from game.ai.planning.evaluation import Outlook
from game.ai.players import decide
from game.ai.routes import route_for
from game.rules.missions import objectives
from tests.ai.positions import FAR_AWAY, clump, competent, position, whole_turn
from tests.tabletop import horde, mob, patch, regiment

RIVER = [patch("water", 10, 22.5, 28, 25.5), patch("water", 32, 22.5, 60, 25.5)]


def outlook_of(*units):
    battle = position(*units, active="us", rules="standard")
    return Outlook(battle, battle.units["us"], COMMANDERS["warlord"].weights)


@pytest.mark.parametrize(("facing", "feared"), [(180, True), (90, False), (0, False)])
def test_it_fears_a_charge_only_from_a_block_that_faces_it(facing, feared):
    outlook = outlook_of(
        mob("us", "blue", clump(28, 30, 8), "brawler"), regiment("foe", "red", (30, 22), facing, 3, "knight")
    )
    assert bool(outlook.chargers(outlook.me.at)) == feared
    assert (outlook.bracing(outlook.unit) > 0) == feared


@pytest.mark.parametrize(("facing", "exposed"), [(0, False), (90, True), (180, True)])
def test_an_open_flank_counts_against_a_block_and_is_not_worth_bracing(facing, exposed):
    outlook = outlook_of(regiment("us", "blue", (30, 31), facing), regiment("foe", "red", (30, 22), 180, 3, "knight"))
    assert (outlook.exposure(outlook.unit) > 0) == exposed
    assert (outlook.bracing(outlook.unit) > 0) != exposed


@competent
def test_a_horde_holds_a_narrow_bridge_from_its_own_bank(level):
    battle = position(horde("us", "blue", (30, 31), 0), FAR_AWAY, terrain=RIVER, objectives=[[30, 24]], active="us")
    us = battle.units["us"]
    assert not route_for(battle, us, us.centre, (30, 24)).winds
    assert route_for(battle, us, us.centre, (30, 15)).winds
    _, after = whole_turn(level, battle)
    assert objectives.standings(after)[0].side == "blue"


def test_a_block_that_is_shut_in_says_so():
    walls = [patch("building", 0, 29, 29.5, 30), patch("building", 31, 29, 60, 30)]
    battle = position(horde("us", "blue", (30, 40), 0), FAR_AWAY, terrain=walls, objectives=[[30, 10]], active="us")
    assert decide("regular", battle).reason == "Us: stay put, with no way through that is wide enough."
