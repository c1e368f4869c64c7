import math

import icepool
import pytest
from msgspec.structs import replace

from game.rules import engine, events
from game.rules.combat import odds
from game.rules.orders import (
    Allocate,
    Charge,
    Fight,
    Shoot,
)
from tests.tabletop import (
    altered,
    attack,
    lay_out,
    lone,
    mob,
    patch,
    play,
    profile,
    regiment,
    row,
    squad,
    told,
    turn_of,
)

D6 = icepool.Die([0, 0, 0, 1, 1, 2])
WEAPONS = {"blade": {"damage": 3}, "maul": {"damage": 2, "damage_dice": 3}, "gas": {"shock": 2}}
TARGETS = {
    "lone": lambda x: lone("them", "red", x, 20),
    "squad": lambda x: squad("them", "red", row(x, 20, 3), leader="veteran"),
    "mob": lambda x: mob("them", "red", row(x, 20, 5)),
    "block": lambda x: regiment("them", "red", [x, 20], 270, 1, "levy"),
}
CASES = [(kind, weapon, how) for kind in TARGETS for weapon in WEAPONS for how in (Shoot, Fight)]


def position(kind, weapon, how):
    """Seven dice against a target that has been shaken before, and is in a wood."""
    arms = {"melee": {"dice": 7} | WEAPONS[weapon], "shooting": {"short": 7, "long": 7, "range": 24} | WEAPONS[weapon]}
    profiles = {"champion": profile("hero", initiative=20) | arms, "veteran": profile("hero", wounds=2, resilience=3)}
    them = TARGETS[kind](16 if how is Shoot else 11.5)
    battle = lay_out(
        lone("us", "blue", 10, 20, "champion"), them, profiles=profiles, terrain=[patch("wood", 11, 10, 30, 30)]
    )
    if kind != "block":
        models = battle.units["them"].models
        battle = altered(
            battle, "them", models=tuple(replace(model, shock=(2 + number) % 3) for number, model in enumerate(models))
        )
    return turn_of(battle, "us")


def struck(model, weapon, icons):
    """A model is (Wounds left, Shock that it can still bear, Resilience), or () once it is removed."""
    wounds, nerve, resilience = model
    if "shock" in weapon:
        nerve -= weapon["shock"]
    else:
        excess = weapon["damage"] + icons - resilience
        wounds, nerve = wounds - max(excess, 0), nerve - (excess == 0)
    return (wounds, nerve, resilience) if wounds > 0 and nerve >= 0 else ()


def by_icepool(battle, kind, weapon, how):
    """The rulebook again, with none of the engine's sums."""
    them, damage = battle.units["them"], weapon.get("damage_dice", 2) @ D6
    margin = 7 @ D6 - battle.profile(them).defence - (how is Shoot)
    if how is Fight and kind in ("lone", "squad"):
        margin -= 2 @ D6
    if kind == "block":
        bites = (damage + weapon.get("damage", -99) > 4).if_else(1, 0)
        return ((margin + 1).clip(0) @ bites).clip(0, them.resolve)
    models = [
        (stats.wounds, stats.max_shock - model.shock, stats.resilience)
        for model in them.models
        for stats in [battle.profile(model)]
    ]

    def front_struck(line, icons):
        return tuple(filter(None, (struck(line[0], weapon, icons), *line[1:]))) if line else line

    def lost(over):
        if over < 0:
            return 0
        if kind == "lone":
            return (damage + (over // 2) @ D6).map(lambda icons: int(not struck(models[0], weapon, icons)))
        if kind == "mob":
            return damage.map(lambda icons: sum(not struck(model, weapon, icons) for model in models[: over + 1]))
        line = icepool.Die([tuple(models[::-1])])
        for _ in range(1 + over // 2):
            line = icepool.map(front_struck, line, damage, star=False)
        return line.map(lambda left: len(models) - len(left), star=False)

    return margin.map(lost)


def strength(battle):
    them = battle.units.get("them")
    return 0 if them is None else getattr(them, "resolve", None) or len(them.models)


@pytest.mark.parametrize(("kind", "weapon", "how"), CASES)
def test_the_odds_agree_with_icepool(kind, weapon, how):
    battle = position(kind, weapon, how)
    exact = by_icepool(battle, kind, WEAPONS[weapon], how)
    expected = [float(exact.probability(lost)) for lost in range(exact.max_outcome() + 1)]
    assert engine.forecast(battle, how("them")).odds.losses == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("kind", "weapon", "how"), CASES)
def test_the_odds_agree_with_the_engines_own_rolls(kind, weapon, how):
    battle, rolls = position(kind, weapon, how), 400
    lost = []
    for seed in range(rolls):
        after = play(battle.with_dice(seed), how("them"))
        lost.append(strength(battle) - strength(play(after, Allocate()) if after.pending else after))
    losses = engine.forecast(battle, how("them")).odds.losses
    assert max(lost) < len(losses)
    for count, chance in enumerate(losses):
        assert lost.count(count) == pytest.approx(rolls * chance, abs=1 + 4 * math.sqrt(rolls * chance * (1 - chance)))


def test_an_aim_shifts_the_odds_by_two_icons():
    battle = altered(position("lone", "blade", Shoot), "us", aiming_at="them")
    assert engine.forecast(battle, Shoot("them")).odds.hit == pytest.approx(float((7 @ D6 + 2 >= 4).probability(True)))


def test_a_charges_odds_are_from_where_it_ends():
    battle = turn_of(lay_out(lone("us", "blue", 10, 20), regiment("them", "red", [18, 19], 0)), "us")
    assert attack(battle, Charge("them")).dice == 3 + 1 + 2
    assert told(battle, Charge("them"), events.Attacked)[0].attack == attack(battle, Charge("them"))


def test_a_huge_pool_does_not_overflow():
    chances = odds.icon_chances(400)
    assert sum(chances) == pytest.approx(1)
    assert sum(icons * chance for icons, chance in enumerate(chances)) == pytest.approx(400 * 4 / 6)


def test_the_chance_to_break_a_mob_counts_its_test_and_its_end():
    battle = position("mob", "gas", Shoot)
    them, foreseen = battle.units["them"], odds.Odds((0.1, 0.1, 0.1, 0.4, 0.1, 0.2), 0.9)
    fails = float((3 @ D6 < 3).probability(True))
    assert odds.chance_to_break(battle, them, foreseen) == pytest.approx(0.4 * fails + 0.2)
