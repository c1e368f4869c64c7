"""The odds of special weapons, and of a charge that is shot at, against every way that the engine can roll them."""

from collections import defaultdict

import pytest

from game.rules import engine
from game.rules.orders import Allocate, Charge, Fight, Join, Shoot
from game.rules.resolution import Resolution
from tests.rules.test_odds import D6, strength
from tests.tabletop import lay_out, lone, mob, play, profile, regiment, row, scoring, squad, turn_of


class OutOfRolls(Exception):
    pass


def by_enumeration(battle, order, monkeypatch):
    """Plays the order once for each count of Icons that each of its rolls can show."""
    rolls, losses = [], defaultdict(float)

    def roll(now, dice):
        if dice and not rolls:
            raise OutOfRolls(dice)
        return scoring(rolls.pop(0), dice) if dice else ()

    monkeypatch.setattr(Resolution, "roll", roll)
    branches = [((), 1.0)]
    while branches:
        so_far, chance = branches.pop()
        rolls[:] = so_far
        try:
            after = play(battle, order)
            losses[strength(battle) - strength(play(after, Allocate()) if after.pending else after)] += chance
        except OutOfRolls as stopped:
            icons = stopped.args[0] @ D6
            branches += [((*so_far, count), chance * float(icons.probability(count))) for count in icons]
    return [losses[lost] for lost in range(max(losses) + 1)]


def fighter(role, dice, **weapon):
    """One damage die and no Discipline, so that there are few ways to roll."""
    weapon = {"damage_dice": 1} | weapon
    stats = profile(role, defence=1, armour=2, discipline=0, max_shock=1, resolve=1 + 2 * (role == "company"))
    return stats | {"melee": {"dice": dice} | weapon, "shooting": {"short": dice, "long": dice, "range": 24} | weapon}


PROFILES = {
    "goon": fighter("goon", 0, damage=4),
    "sergeant": fighter("hero", 1, damage=3) | {"wounds": 2},
    "troop": fighter("troop", 1, damage=4),
    "company": fighter("company", 1, damage=4),
    "bomber": fighter("goon", 1, damage=3, area=1),
    "lancer": fighter("goon", 1, damage=1, pierce=3),
    "stunner": fighter("goon", 1, shock=1, area=1),
    "two guns": fighter("hero", 2, damage=2)
    | {"second_shooting": {"short": 2, "long": 2, "range": 24, "damage": 3, "damage_dice": 1, "pierce": 1, "area": 1}},
}
TARGETS = {
    "lone": lone("them", "red", 10, 10, "sergeant"),
    "squad": squad("them", "red", row(10, 10, 3), "goon", "sergeant"),
    "mob": mob("them", "red", row(10, 10, 5), "troop") | {"shock": [1, 0, 1]},
    "block": regiment("them", "red", [10, 10.5], 180, 1, "company"),
}


def team(*specialists):
    return squad("us", "blue", row(10, 16, 1 + len(specialists)), "goon", "sergeant") | {"specialists": specialists}


SHOOTERS = {
    "area": lone("us", "blue", 10, 16, "bomber"),
    "pierce": lone("us", "blue", 10, 16, "lancer"),
    "second weapon": lone("us", "blue", 10, 16, "two guns"),
    "specialists": team("lancer", "bomber") | {"leader": "goon"},
    "stunning specialist": team("stunner"),
}


def position(*units, first="us", **options):
    return turn_of(lay_out(*units, profiles=PROFILES, options={"stragglers": False} | options), first)


def agree(battle, order, monkeypatch):
    foreseen = engine.forecast(battle, order).odds.losses
    assert foreseen == pytest.approx(by_enumeration(battle, order, monkeypatch), abs=1e-12)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("shooter", SHOOTERS)
def test_the_odds_of_special_weapons(shooter, target, monkeypatch):
    agree(position(SHOOTERS[shooter], TARGETS[target]), Shoot("them"), monkeypatch)


def test_the_odds_of_a_block_with_a_hero(monkeypatch):
    units = regiment("us", "blue", [10, 10.5], 0, 1, "company"), lone("hero", "blue", 10, 14, "two guns")
    battle = play(position(*units, TARGETS["mob"], first="hero", heroes_join=True), Join("us"))
    agree(turn_of(battle, "us"), Fight("them"), monkeypatch)


@pytest.mark.parametrize(
    "charger",
    [
        lone("us", "blue", 10, 14, "two guns") | {"shock": [1]},
        team("lancer"),
        mob("us", "blue", row(10, 14, 4, 1.2), "troop"),
        regiment("us", "blue", [10, 14], 0, 1, "company"),
    ],
    ids=lambda unit: unit["kind"],
)
def test_the_odds_of_a_charge_allow_for_the_shot_that_meets_it(charger, monkeypatch):
    guns = lone("them", "red", 10, 10, "bomber") | {"aiming_at": "other"}
    battle = position(charger, guns, lone("other", "blue", 30, 10), watch=True)
    assert engine.forecast(battle, Charge("them")).watch[1].expected > 0
    agree(battle, Charge("them"), monkeypatch)
