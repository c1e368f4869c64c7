from random import Random

import pytest

from game.content.factions import bundled_factions
from game.content.library import own_armies
from game.content.skirmish.plan import Plan
from game.ui.kit import painter
from game.ui.screens.title import Title
from game.ui.skirmish.muster import Muster
from game.ui.skirmish.setup import Skirmish


@pytest.fixture
def plan():
    plan = Plan(Random(1))
    plan.set_faction("blue", "sedge")
    return plan


def press(player, keys):
    for key in keys.split():
        player.key(key)


def test_a_skirmish_is_set_up_without_the_mouse(drive, plan):
    player = drive(Skirmish(plan))
    keys = [spot.key for spot in player.app.ui.router.spots if spot.key]
    assert len(keys) == len(set(keys))
    press(player, "Left Up W Space Esc H Shift+L")
    assert (plan.points, plan.rounds, plan.options.pace) == (450, 7, False)
    assert plan.players == {"blue": "regular", "red": "veteran"}
    press(player, "Shift+F Up Up Up Up Up Up Enter")
    first = plan.forces["red"].faction_name
    press(player, "Shift+F Down Enter")
    assert plan.forces["red"].faction_name != first


def test_an_army_is_mustered_without_the_mouse(drive, plan):
    player = drive(Skirmish(plan))
    press(player, "M C 1 Down 1 Down 1")
    first, second, third = plan.forces["blue"].army.units
    assert [unit.profile for unit in (first, second, third)] == list(plan.forces["blue"].army.profiles)[:3]
    press(player, "PgUp Del N")
    player.type("Last")
    player.key("Enter")
    assert [(unit.profile, unit.name) for unit in plan.forces["blue"].army.units] == [
        (first.profile, first.name),
        (third.profile, "Last"),
    ]


@pytest.mark.parametrize(("answer", "saved", "leaves"), [("Save", 2, True), ("Discard", 0, True), ("Cancel", 0, False)])
def test_leaving_offers_to_save_both_armies(drive, plan, answer, saved, leaves):
    player = drive(Title())
    player.app.push(Skirmish(plan))
    press(player, "M C 1 Esc Shift+M C 1 1 Esc Esc")
    player.click(answer)
    assert (len(own_armies()), isinstance(player.app.screen, Title)) == (saved, leaves)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768)])
def test_no_muster_card_is_cut_short(drive, plan, monkeypatch, size):
    drawn, render = set(), painter.render
    monkeypatch.setattr(painter, "render", lambda text, *style: drawn.add(text) or render(text, *style))
    player = drive(Muster(plan, "blue"), size)
    for faction in bundled_factions():
        plan.set_faction("blue", faction)
        for _ in plan.forces["blue"].army.profiles:
            with player.one_frame():
                press(player, "1 2 Down")
        with player.one_frame():
            press(player, "Up " * len(plan.forces["blue"].army.profiles))
    assert len(drawn) > 50 and not [text for text in drawn if "…" in text]
