import pygame
import pytest

from game.ui.dialog import confirm
from game.ui.kit.layout import ALWAYS_FITS, scale_for
from game.ui.screen import Screen
from game.ui.window import has_display

TABLE = (600, 400)
RAW = {
    pygame.MOUSEBUTTONDOWN: "press",
    pygame.MOUSEBUTTONUP: "release",
    pygame.KEYDOWN: "key",
    pygame.MOUSEWHEEL: "wheel",
}


class Counter(Screen):
    def __init__(self):
        self.count, self.heard, self.unsaved, self.moving = 0, [], False, False

    @property
    def animating(self):
        return self.moving

    def draw(self, ui):
        bar = ui.panel(ui.cut_top(ui.rect, 60))
        ui.text(f"Count {self.count}", ui.cut_left(bar, 100))
        if ui.button(ui.cut_left(bar, 140), "Add", key="A"):
            self.count += 1
            self.heard.append("add")
        if ui.button(ui.cut_left(bar, 140), "Undo", key="Ctrl+Z", disabled=None if self.count else "Nothing to undo."):
            self.count -= 1
        if ui.button(ui.cut_left(bar, 140), "Clear", key="C"):
            self.app.push(confirm("Clear?", "The count is lost.", "Clear it", lambda: setattr(self, "count", 0)))

    def handle(self, event):
        if event.type in RAW:
            self.heard.append(RAW[event.type])

    def closed(self):
        self.heard.append("closed")

    def may_quit(self, quit_anyway):
        if self.unsaved:
            self.app.push(confirm("Leave?", "There is unsaved work.", "Leave", quit_anyway))
        return not self.unsaved


@pytest.fixture
def counter():
    return Counter()


@pytest.fixture
def player(drive, counter):
    return drive(counter)


def test_a_click_shows_on_the_same_frame(player):
    player.click("Add")
    assert "Count 1" in player.texts


def test_events_in_one_frame_keep_their_order(player, counter):
    with player.one_frame():
        player.click("Add")
        player.drag(TABLE, "Add")
        player.key("A")
        player.key("X")
        player.click("Add")
        player.wheel(1, TABLE)
    assert counter.heard == ["add", "press", "release", "add", "key", "add", "wheel"]


def test_keys_in_one_frame_reach_the_screen_that_earlier_ones_opened(player, counter):
    with player.one_frame():
        for key in ("A", "A", "C", "A", "Enter", "A", "A", "Ctrl+Z"):
            player.key(key)
    assert counter.count == 1


def test_a_press_dragged_off_a_button_does_nothing(player, counter):
    player.drag("Add", TABLE)
    assert counter.heard == []


def test_a_panel_keeps_the_mouse_from_the_table(player, counter):
    player.click((1200, 20))
    player.wheel(1)
    assert player.app.over_widget and counter.heard == []
    player.move(TABLE)
    assert not player.app.over_widget


def test_a_shortcut_needs_exactly_its_modifiers(player, counter):
    for key in ("A", "Z", "Ctrl+Shift+Z", "Ctrl+A"):
        player.key(key)
    assert counter.count == 1


def test_a_disabled_button_says_why(player, counter):
    player.hover("Undo")
    assert player.sees("Nothing to undo.")
    player.move(TABLE)
    assert not player.sees("Nothing to undo.")
    player.key("Ctrl+Z")
    assert player.sees("Nothing to undo.") and counter.count == 0
    player.frames(dt=20)
    assert not player.sees("Nothing to undo.")


def test_the_screen_under_an_overlay_is_dim_and_inert(player, counter):
    add = player.widget("Add").rect
    spot = (add.left + 4, add.centery)
    bright = player.app.surface.get_at(spot)
    player.key("C")
    player.click(spot)
    assert counter.heard == [] and 0 < player.app.surface.get_at(spot).r < bright.r / 2
    player.click("Cancel")
    assert player.app.screens == [counter]


def test_an_idle_window_draws_only_when_asked(player, counter):
    app = player.app
    player.frames(3)
    drawn, answers = app.frames_drawn, [False, True, False]
    player.frames(20)
    assert app.frames_drawn == drawn
    app.pollers.append(lambda: bool(answers and answers.pop()))
    player.frames(5)
    assert app.frames_drawn == drawn + 1
    counter.moving = True
    player.frames(5)
    assert app.frames_drawn == drawn + 6


def test_a_screen_can_question_quitting(player, counter):
    counter.unsaved = True
    player.post(pygame.QUIT)
    player.post(pygame.QUIT)
    assert player.app.running and len(player.app.screens) == 2
    player.click("Leave")
    assert not player.app.running


def test_replace_and_reset_close_screens(player, counter):
    second, third, fourth = Counter(), Counter(), Counter()
    player.app.push(second)
    player.app.replace(third)
    assert (counter.heard, second.heard) == ([], ["closed"])
    player.app.reset(fourth)
    assert counter.heard == third.heard == ["closed"] and player.app.screens == [fourth]


def test_resizing_rescales(player):
    player.resize(3840, 2160)
    assert player.widget("Add").rect.width == 280


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 0.825), ((1920, 1080), 1), ((3840, 2160), 2)])
def test_the_scale_suits_the_window_and_is_capped(size, scale):
    assert scale_for(size) == scale
    largest = scale_for(size, 2)
    assert largest > scale and size[0] / largest >= ALWAYS_FITS[0] and size[1] / largest >= ALWAYS_FITS[1]


def test_an_invisible_driver_counts_only_when_asked_for(monkeypatch):
    assert has_display()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    assert not has_display()
