"""The overlay in which one picks a table, a faction, an army or a leader."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.content.files import BadFile
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.share_dialog import SHARE_TIP, share_file

_ROW = 68


class Choice(NamedTuple):
    """One with an `error` is shown, and says why it cannot be chosen."""

    name: str
    detail: str
    choose: Callable[[], object]
    picture: Callable[[Ui, Rect], object] | None = None
    chosen: bool = False
    error: str = ""
    # The question that its Delete button asks.
    delete: Dialog | None = None
    # The file that its Share button sends.
    share: Path | None = None


def attempt(app: App, title: str, action: Callable[[], object]) -> bool:
    """Whether it worked. If not, the player is told what was wrong with the file."""
    try:
        action()
    except BadFile as error:
        app.push(Dialog(title, str(error)))
        return False
    return True


class Picker(Screen):
    overlay = True

    def __init__(self, title: str, choices: Callable[[], Sequence[Choice]], hint: str = "") -> None:
        self.title, self._fetch, self.hint = title, choices, hint
        self.choices = choices()
        self._cursor = next((number for number, choice in enumerate(self.choices) if choice.chosen), 0)

    def resumed(self) -> None:
        self.choices = self._fetch()

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self.app.pop()
            self.app.screen.handle(event)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog(
            self.title, 760, min(ui.rect.height / ui.scale - 90, 160 + (_ROW + 5) * max(1, len(self.choices)))
        )
        foot = ui.cut_bottom(body, 40, 14)
        if ui.button(ui.inset(ui.cut_right(foot, 130, 16), 0, 2), "Cancel", key="Esc"):
            self.app.pop()
        ui.text(self.hint, foot, theme.ASIDE)
        if not self.choices:
            ui.text("There are none yet.", body, theme.ASIDE, align="centre")
        self._cursor = ui.cursor(self._cursor, len(self.choices))
        for (number, choice), row in ui.listing(
            body, self.title, list(enumerate(self.choices)), _ROW, reveal=self._cursor
        ):
            self._draw_choice(ui, row, choice, at_cursor=number == self._cursor)

    def _draw_choice(self, ui: Ui, row: Rect, choice: Choice, at_cursor: bool) -> None:
        clicked = ui.card(row, choice.name, selected=choice.chosen, key="Enter" * at_cursor)
        if at_cursor:
            ui.box(row, theme.CURSOR)
        inner = ui.inset(row, 6)
        tile = ui.cut_left(inner, 76, 12)
        if choice.error:
            ui.icon("threat", tile.center, theme.WARNING, 28)
        elif choice.picture:
            choice.picture(ui, tile)
        if choice.delete and ui.button(
            ui.centred(ui.cut_right(inner, 44, 6), 34, 34), "Delete", icon="trash", key="Del" * at_cursor
        ):
            self.app.push(choice.delete)
        if choice.share and not choice.error:
            place = ui.centred(ui.cut_right(inner, 106, 6), 100, 34)
            if ui.button(place, "Share", icon="share", key="S" * at_cursor, tip=SHARE_TIP):
                share_file(self.app, choice.share)
        name, detail = ui.rows(ui.inset(inner, 0, 5), 2, 0)
        ui.text(choice.name, name, theme.LABEL, theme.MUTED if choice.error else None)
        ui.text(choice.error or choice.detail, detail, theme.DETAIL, theme.WARNING if choice.error else None)
        if clicked and choice.error:
            self.app.push(Dialog("This file cannot be used", choice.error))
        elif clicked:
            self.app.pop()
            attempt(self.app, "This file cannot be used", choice.choose)
