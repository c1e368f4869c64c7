"""What the tests of plainly right plays share."""

import pytest
from msgspec.structs import replace

from game.ai.players import decide
from game.rules import engine
from game.rules.orders import Charge, Fight, Shoot
from tests.tabletop import lay_out, lone, profile, turn_of

PROFILES = {
    "sniper": profile("goon", 1, (1, 1, 30)),
    "archer": profile("troop", 1, (5, 5, 24)),
    "brawler": profile("troop", 2, resolve=3),
    "knight": profile("company", 3, move=8, resolve=4, points=25),
    "ace": profile("hero", 1, (6, 6, 12), initiative=6, wounds=2, points=30),
    "lord": profile("hero", 4, wounds=2, points=40),
    "pistolier": profile("goon", 1),
    "ogre": profile("hero", 9, initiative=1, points=60),
    "statue": profile("hero", 0, move=0, initiative=-9, wounds=9, points=200, resilience=20),
}
FAR_AWAY = lone("statue", "red", 58, 2, "statue")
competent = pytest.mark.parametrize("level", ["regular", "veteran", "warlord"])


def clump(x, y, count, files=4):
    return [[x + 1.2 * (number % files), y + 1.2 * (number // files)] for number in range(count)]


def position(*units, active, round=2, profiles=None, **keys):
    battle = lay_out(*units, profiles=PROFILES | (profiles or {}), baggage=False, **keys)
    return turn_of(replace(battle, round=round), active)


def turn(level, battle):
    """The decision, the battle after it, and all that happened."""
    decision, events = decide(level, battle), []
    for order in decision.orders:
        battle, happened = engine.play(battle, order)
        events += happened
    return decision, battle, events


def whole_turn(level, battle):
    """The orders, free actions and all, until the active unit's turn is over, and the battle after them."""
    orders, began = [], battle.queue[0].unit
    while battle.phase == "turn" and not battle.pending and battle.queue[0].unit == began:
        decision, battle, _ = turn(level, battle)
        orders += decision.orders
    return orders, battle


def given(orders, *kinds):
    return [order for order in orders if isinstance(order, kinds)]


def attacked(orders):
    """The units that the orders attack."""
    groups = [group for order in given(orders, Shoot) for group in order.groups or ()]
    return {each.target for each in (*given(orders, Shoot, Charge, Fight), *groups)} - {None}
