"""The overlay that edits the player's settings."""

import copy
from typing import get_args

from pygame import Rect

from game.ui.kit import Ui, theme
from game.ui.kit.layout import scale_for
from game.ui.screen import Screen
from game.ui.settings import Speed

_SPEEDS: dict[Speed, str] = {speed: speed.title() for speed in get_args(Speed)}
_ROW = 34


class Options(Screen):
    """Every change takes effect, and is saved, at once."""

    overlay = True

    def draw(self, ui: Ui) -> None:
        before = copy.deepcopy(self.app.settings)
        body = ui.dialog("Options", 660, 510)
        foot = ui.cut_bottom(body, 36)
        self._window(ui, body)
        self._battle(ui, body)
        for side, column in zip(("blue", "red"), ui.columns(body, 2, 28), strict=True):
            self._side(ui, column, side)
        if self.app.settings != before:
            self.app.save_settings()
        if ui.button(ui.cut_right(foot, 140), "Done", key="Esc", primary=True) | ui.shortcut("Enter"):
            self.app.pop()

    def _window(self, ui: Ui, body: Rect) -> None:
        settings = self.app.settings
        ui.heading("Window", ui.cut_top(body, 24, 6))
        row = ui.cut_top(body, _ROW, 8)
        ui.text("Size of text and panels", ui.cut_left(row, 200))
        percent = round(settings.ui_scale * 100)
        chosen = ui.stepper(ui.cut_left(row, 160, 14), "size", percent, 70, 130, 10, "%")
        if chosen != percent:
            settings.ui_scale = chosen / 100
        if ui.scale == scale_for(ui.rect.size, 2):
            ui.text("As large as this window allows", row, theme.ASIDE)
        full_screen = ui.toggle(ui.cut_top(body, _ROW), "Full screen (F11)", settings.full_screen)
        if full_screen != settings.full_screen:
            self.app.set_full_screen(full_screen)
        settings.muted = not ui.toggle(ui.cut_top(body, _ROW, 16), "Sound", not settings.muted)

    def _battle(self, ui: Ui, body: Rect) -> None:
        settings = self.app.settings
        ui.heading("Battle", ui.cut_top(body, 24, 6))
        row = ui.cut_top(body, _ROW, 8)
        ui.text("Animation speed", ui.cut_left(row, 200))
        settings.animation_speed = ui.choice(row, _SPEEDS, settings.animation_speed)
        ui.cut_top(body, 8)

    def _side(self, ui: Ui, column: Rect, side: str) -> None:
        own = self.app.settings.side(side)
        head = ui.cut_top(column, 24, 6)
        ui.badge(side, ui.cut_left(head, 18, 8).center, size=18)
        ui.heading(f"{side.title()} player", head)
        tip = "Never ask whether a leader takes an early turn alone."
        own.leaders_stay = ui.toggle(
            ui.cut_top(column, _ROW), "Leaders stay with their squads", own.leaders_stay, tip=tip
        )
        tip = "Never ask which models take the hits."
        own.allocate_for_me = ui.toggle(ui.cut_top(column, _ROW), "Allocate for me", own.allocate_for_me, tip=tip)
