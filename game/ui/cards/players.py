"""The choice of who plays a side."""

from pygame import Rect

from game.ai.players import LEVELS
from game.rules.record import HUMAN
from game.rules.table import Side
from game.ui.kit import Ui, theme

HEIGHT = 72
LEVEL_NAMES = {level: level.title() for level in LEVELS if level != "random"}


def draw_player_choice(ui: Ui, rect: Rect, side: Side, player: str, keys: tuple[str, str] = ("", "")) -> str:
    """`HUMAN` or a level, in two rows that are `HEIGHT` tall together and each have one of `keys`."""
    rect = rect.copy()
    row = ui.cut_top(rect, 34, 6)
    ui.badge(side, ui.cut_left(row, 26, 8).center)
    human = ui.choice(row, {True: "Human", False: "Computer"}, player == HUMAN, keys[0])
    if human:
        ui.text("Played with this mouse and keyboard.", ui.cut_top(rect, 32), theme.ASIDE, align="centre")
        return HUMAN
    return ui.choice(ui.cut_top(rect, 32), LEVEL_NAMES, "regular" if player == HUMAN else player, keys[1])
