import pygame
import pytest

from game.content.scenarios import load_scenario
from game.geometry.shapes import towards
from game.rules.battle import begin
from game.rules.invariants import Watch
from game.ui.battle.result import Result
from game.ui.screens.title import Title
from tests.tabletop import lay_out, lone, mob, row, squad
from tests.ui.battle.player import Player


def take_a_turn(player):
    """As a hurried player would: at the nearest enemy if that is allowed, or else towards the middle."""
    battle, orders = player.battle, len(player.orders())
    if battle.phase == "turn" and "Run" in player.labels and not battle.early_leader:
        grip = battle.active.bases[0].at
        player.carry(grip, towards(grip, (24, 18), 5))
        for enemy in battle.army("red" if battle.active.side == "blue" else "blue"):
            if len(player.orders()) == orders:
                player.do(player.on(enemy.id))
    if len(player.orders()) == orders:
        player.hit("Enter")
    assert len(player.orders()) > orders


@pytest.mark.parametrize("red", ["human", "regular"])
def test_a_round_of_crossroads_by_mouse_and_keys(sit_down, red):
    player = sit_down(begin(load_scenario("crossroads"), 5), red=red)
    while player.battle.round == 1:
        assert player.sees(f"{player.battle.side_to_act.title()}: ")
        take_a_turn(player)
    record = player.screen.record
    watch = Watch(record.start)
    for number, entry in enumerate(record.entries):
        watch.see(record.after(number), entry.order, entry.events, entry.after)
    assert {"Move", "March", "EndRound"} <= set(player.orders())
    assert any(entry.reason for entry in record.entries) == (red != "human")


def test_from_the_title_to_a_result_and_back(drive):
    player = drive(Title())
    player.app.settings.animation_speed = "instant"
    player.click("Play a battle")
    player.click("Computer", nth=1)
    player.click("To battle")
    assert player.app.screen.record.players == {"red": "regular", "blue": "regular"}
    player.until(lambda: isinstance(player.app.screen, Result), frames=5000, pause_ms=0)
    assert player.sees("Icons rolled against Icons expected") and player.sees("Strength")
    player.click("Leave")
    player.click("Back")
    assert isinstance(player.app.screen, Title)


def test_an_unfinished_battle_is_continued_from_the_title(drive):
    player = drive(Title())
    player.app.settings.animation_speed = "instant"
    player.key("P")
    player.key("Enter")
    player.click("Begin")
    Player(player.app, screen := player.app.screen).settle()
    player.key("Esc")
    player.click("Leave the battle")
    player.click("Back")
    player.click("Continue")
    assert player.app.screen is not screen and player.app.screen.battle == screen.battle


def test_every_event_can_be_watched_and_any_skipped(sit_down):
    scenario = load_scenario("crossroads")
    player = sit_down(begin(scenario, 2), red="random")
    player.screen.record.players["blue"] = "random"
    player.app.settings.animation_speed = "normal"
    player.until(
        lambda: player.battle.round == 3 and player.screen.controller.animator.busy, dt=0.35, frames=5000, pause_ms=0
    )
    player.key("P")
    player.key("Space")
    assert player.screen.controller.animator.battle is player.battle and not player.screen.controller.animator.busy


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_thirty_units_with_long_accented_names_stay_in_the_window(sit_down, size):
    name = "Þórðr's Très Célèbres <b>Żołnierze</b> of the Endless Name, {0}th"
    units = [
        lone(f"u{n}", ("red", "blue")[n % 2], 3 + n % 15 * 3.5, 10 + n // 15 * 20) | {"name": name.format(n)}
        for n in range(30)
    ]
    player = sit_down(lay_out(*units), size=size)
    buttons = [spot for spot in player.widgets if spot.key and not spot.label.startswith("Why not")]
    chips = [spot.rect for spot in player.widgets if spot.label.startswith("Turn of")]
    rects = [spot.rect for spot in buttons] + chips + [player.widget("Menu").rect]
    assert player.sees(f": {player.battle.active.name}") and len(chips) > 10
    assert all(player.app.surface.get_rect().contains(rect) and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_an_idle_window_draws_nothing(sit_down):
    player = sit_down(lay_out(squad("rifles", "blue", row(10, 30, 4)), mob("rioters", "red", row(10, 10, 6))))
    # Art is finished in slices of time, so a slow machine takes more frames over it.
    player.frames(60, dt=0.5)
    drawn = player.app.frames_drawn
    player.frames(20)
    assert player.app.frames_drawn == drawn


def test_a_battle_opened_over_another_does_not_take_its_computers_answer(sit_down):
    player = sit_down(begin(load_scenario("crossroads"), 5), red="regular")
    while not player.screen.controller.computer:
        player.key("Enter")
    orders = len(player.orders())
    player.app.go.start_battle(load_scenario("three_fords"), {"red": "regular", "blue": "regular"}, keep=False)
    player.frames(3)
    player.app.pop()
    player.settle()
    assert len(player.orders()) > orders


def test_a_held_enter_ends_only_one_turn(sit_down):
    player = sit_down(lay_out(lone("first", "red", 10, 10), lone("second", "blue", 30, 30)))
    for _ in range(3):
        player.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
        player.settle()
    assert player.orders() == ["RollInitiative", "EndTurn"]
