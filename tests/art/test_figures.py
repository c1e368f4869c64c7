import math

import pytest
from msgspec.structs import replace

from game.rules.units import Hero
from game.ui.table.figures import emblem_of, miniatures_of
from tests.tabletop import lay_out, lone, mob, regiment, row


@pytest.fixture(scope="module")
def battle():
    ring = [*row(10, 10, 3), [10, 12], [14, 12], *row(10, 14, 3)]
    return lay_out(lone("hero", "red", 30, 5), mob("mob", "red", ring), regiment("pikes", "red", [30, 20], 90))


@pytest.mark.parametrize(("host", "place"), [("mob", (12, 12)), ("pikes", (29.3, 20))])
def test_a_hero_is_drawn_last_in_the_midst_or_the_front_rank(battle, host, place):
    hero = battle.units["hero"]
    joined = replace(battle.units[host], hero=Hero(hero.id, hero.name, hero.head))
    *others, (miniature, at) = miniatures_of(battle.scenario, joined)
    assert others == miniatures_of(battle.scenario, battle.units[host])
    assert (miniature.look.figure, miniature.leader) == ("marksman", True)
    assert math.dist(at, place) < 0.01


def test_a_profiles_picture_reaches_the_table_and_the_cards(battle):
    profiles = {id: replace(profile, picture=b"mine") for id, profile in battle.scenario.profiles.items()}
    scenario = replace(battle.scenario, profiles=profiles)
    for unit in battle.units.values():
        shown = [emblem_of(scenario, unit), *(miniature for miniature, _ in miniatures_of(scenario, unit))]
        assert {miniature.look.picture for miniature in shown} == {b"mine"}
