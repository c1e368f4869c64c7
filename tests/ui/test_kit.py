import random

import pygame
import pytest

from game.ui.kit import Painter, Run, Ui, theme
from game.ui.kit.cache import keep_pictures
from game.ui.kit.icons import ICONS
from game.ui.kit.text import measure, render, wrap
from game.ui.screen import Screen


class Form(Screen):
    def __init__(self):
        self.name, self.note, self.dice, self.volume = "", "", 1, 0
        self.items, self.picked, self.panel_draws, self.reveal = list(range(1000)), [], 0, None

    def draw(self, ui):
        left, middle, right = ui.columns(ui.inset(ui.rect, 100), 3)
        self.name = ui.field(ui.cut_top(left, 34), "Name", self.name, limit=12, focus=True)
        self.note = ui.field(ui.cut_top(left, 34), "Note", self.note)
        self.dice = ui.stepper(ui.cut_top(left, 34), "dice", self.dice, 1, 3, 1)
        self.volume = ui.slider(ui.cut_top(left, 34), "Volume", self.volume, 0, 10, 1)
        if link := ui.prose([Run("See "), Run("the rule", link="mob.hits")], left):
            self.picked.append(link)
        if ui.shortcut("M"):
            self.picked.append("M")
        for item, row in ui.listing(middle, "Items", self.items, 40, reveal=self.reveal):
            if ui.card(row, f"Item {item}"):
                self.picked.append(item)
        ui.cached(right, "Side", self.dice, lambda rect: self.side(ui, rect))

    def side(self, ui, rect):
        self.panel_draws += 1
        if ui.button(ui.cut_top(rect, 34), "Cached", key="K"):
            self.picked.append("cached")
        for item, row in ui.listing(rect, "Log", self.items, 20, follow=True):
            ui.text(f"Line {item}", row)


@pytest.fixture
def form():
    return Form()


@pytest.fixture
def player(drive, form):
    return drive(form)


def test_typing_edits_and_fires_no_shortcuts(player, form):
    with player.one_frame():
        player.type("Mob\tém")
        for key in ("Left", "Backspace", "Home", "Del", "Tab", "Home", "Del", "End"):
            player.key(key)
        player.type(" m")
    assert (form.name, form.note, form.picked) == ("ob m", "m", [])
    player.key("Ctrl+A")
    player.type("x" * 20)
    player.key("Esc")
    player.key("M")
    assert (form.name, form.picked) == ("x" * 12, ["M"])


def test_the_key_that_opens_a_form_is_not_typed_into_it(drive, form):
    class Opener(Screen):
        def draw(self, ui):
            if ui.shortcut("N"):
                self.app.push(form)

    drive(Opener()).type("new")
    assert form.name == "ew"


def test_numbers_stay_within_their_bounds(player, form):
    for _ in range(4):
        player.click("More dice")
    player.click("Volume")
    assert (form.dice, form.volume) == (3, 5)
    player.drag("Volume", (1279, 700))
    assert form.volume == 10 and isinstance(form.volume, int)


def test_a_link_in_prose_is_clickable(player, form):
    player.click("the rule")
    assert form.picked == ["mob.hits"]


def test_a_list_scrolls_and_hidden_parts_take_no_clicks(player, form):
    area = player.widget("Items").rect
    assert len(player.labels) < 40
    player.wheel(-1, "Items")
    player.click((area.centerx, area.top - 3))
    player.click((area.centerx, area.top + 3))
    assert form.picked == [1]
    player.drag("Items bar", (area.right, 719))
    assert "Item 999" in player.labels
    form.reveal = 300
    player.app.redraw()
    player.frames()
    assert "Item 300" in player.labels


def test_a_log_follows_its_end_until_scrolled_back(player, form):
    form.items.append(1000)
    player.wheel(-1, "Log")
    assert "Line 1000" in player.texts
    player.wheel(2)
    lines = [text for text in player.texts if text.startswith("Line")]
    form.items.append(1001)
    player.click("More dice")
    assert lines == [text for text in player.texts if text.startswith("Line")]


def test_a_cached_panel_is_not_redrawn_but_still_works(player, form):
    draws, picture = form.panel_draws, pygame.image.tobytes(player.app.surface, "RGB")
    player.move((5, 5))
    assert form.panel_draws == draws and pygame.image.tobytes(player.app.surface, "RGB") == picture
    with player.one_frame():
        player.click("Cached")
        player.key("K")
    assert form.picked == ["cached", "cached"]


def test_random_input_keeps_every_value_legal(player, form):
    dice = random.Random(1)
    keys = ["Tab", "Esc", "Enter", "Backspace", "Ctrl+Left", "Shift+Right", "Ctrl+Del", "Ctrl+A", "Ctrl+X", "Ctrl+V"]

    def point():
        return dice.choice(player.widgets).rect.center

    actions = [
        lambda: player.click(point(), button=dice.choice((1, 1, 3))),
        lambda: player.drag(point(), point(), steps=1),
        lambda: player.key(dice.choice(keys)),
        lambda: player.type("a é"),
        lambda: player.wheel(dice.randint(-9, 9), point()),
    ]
    for _ in range(60):
        with player.one_frame():
            for action in dice.choices(actions, k=4):
                action()
        assert len(form.name) <= 12 and 1 <= form.dice <= 3 and 0 <= form.volume <= 10


@pytest.mark.parametrize("text", ["", "\0", "\u200b", "a\r\nb\x1b", "\ud800", "<b>&", "😀中", "W" * 100_000], ids=len)
@pytest.mark.parametrize("width", [0, 3, 200])
def test_any_text_stays_within_its_rect(text, width):
    ui = Ui(pygame.Surface((300, 100)))
    rect = pygame.Rect(10, 10, width, 30)
    for style in (theme.BODY, theme.TITLE):
        assert ui.text(text, rect, style).width <= width
    ui.paragraph(text[:3000], rect)
    ui.heading(text, rect, text)
    ui.button(rect, text, icon="move", key="M")
    assert ui.field(rect, "Name", text, focus=True) == text


def test_wrapping_keeps_every_word_within_the_width():
    runs = (Run("A squad keeps within two inches "), Run("of its leader", theme.GOLD), Run(".\nAlways " + "so" * 30))
    pieces = wrap(runs, theme.BODY, 1.0, 120)
    assert all(piece.left + measure(piece.run.text, "regular", 14) <= 120 for piece in pieces)
    assert "".join("".join(piece.run.text for piece in pieces).split()) == "".join(
        "".join(run.text for run in runs).split()
    )


def test_every_icon_draws_on_a_plain_surface():
    pictures = set()
    for name in ICONS:
        painter = Painter(pygame.Surface((24, 24)))
        painter.icon(name, (12, 12))
        pictures.add(pygame.image.tobytes(painter.surface, "RGB"))
    assert len(pictures - {bytes(24 * 24 * 3)}) == len(ICONS)


def test_cuts_and_columns_tile_a_rect():
    painter, rect = Painter(pygame.Surface((1, 1)), 2), pygame.Rect(0, 0, 101, 100)
    assert painter.cut_top(rect, 10, 5) == (0, 0, 101, 20)
    assert painter.cut_bottom(rect, 10) == (0, 80, 101, 20)
    assert painter.columns(rect, [1, 2], 1) == [(0, 30, 33, 50), (35, 30, 66, 50)]
    assert painter.cut_right(rect, 999) == (0, 30, 101, 50) and rect.width == 0


def test_the_picture_cache_drops_the_least_recently_used():
    picture = keep_pictures(megabytes=1)(lambda name: pygame.Surface((340, 340)))
    first, second = picture("first"), picture("second")
    picture("first")
    picture("third")
    assert picture("first") is first and picture("second") is not second


def test_bold_is_heavier_than_regular_and_is_kerned():
    bold, regular = (pygame.surfarray.array_alpha(render("Horde", face, 20, "#ffffff")) for face in ("bold", "regular"))
    assert bold.sum() > 1.2 * regular.sum()
    assert measure("To", "bold", 100) < measure("T", "bold", 100) + measure("o", "bold", 100) - 3
