"""The list of factions: the player's own to edit, rename and delete, and the bundled ones to copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from game.content.factions import bundled_factions
from game.content.file_types import SHEET_SUFFIXES, kind_of
from game.content.files import BadFile
from game.content.imports.importing import import_file
from game.content.library import Listed, all_factions
from game.content.own_factions import delete_faction
from game.content.schema import FactionFile
from game.content.user_paths import own_path
from game.content.writing import free_path, write_toml
from game.rules.wording import counted
from game.ui.cards.page import page
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.dialog import Renaming, confirm
from game.ui.factions.faction_editor import FactionEditor
from game.ui.factions.profile_form import new_profile
from game.ui.factions.sheet_import import import_sheet
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.skirmish.picker import attempt

_ON_PARADE = 4


class FactionList(Screen):
    def opened(self) -> None:
        self._bundled = set(bundled_factions().values())
        self.resumed()

    def resumed(self) -> None:
        self.factions = sorted(all_factions(), key=lambda listed: listed.path in self._bundled)

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self._bring(Path(event.file))

    def _try(self, action: Callable[[], object]) -> None:
        attempt(self.app, "That could not be done", action)
        self.resumed()

    def _bring(self, path: Path) -> None:
        def bring() -> None:
            if (kind := kind_of(path)) == "sheet":
                import_sheet(self.app, path)
            elif kind == "faction":
                import_file(path)
            else:
                raise BadFile(path, "", "is neither a stat sheet nor a faction")

        self._try(bring)

    def draw(self, ui: Ui) -> None:
        _, body, bottom = page(ui, "Factions")
        for listed, row in ui.listing(ui.centred(body, 1100, 9999), "Factions", self.factions, 72):
            self._draw_faction(ui, row, listed)
        if ui.button(ui.cut_left(bottom, 140, 20), "Back", icon="left", key="Esc"):
            self.app.pop()
        tip = "An Excel, OpenDocument or CSV sheet with a unit to a row. Dropping it on the window does the same."
        if ui.button(ui.cut_right(bottom, 230, 8), "Import a stat sheet", icon="folder", primary=True, tip=tip):
            self.app.push(Browser(self._bring, (*SHEET_SUFFIXES, ".toml")))
        if ui.button(ui.cut_right(bottom, 180), "New faction", icon="plus"):
            self._try(partial(self._make, FactionFile(name="New faction", profiles=dict([new_profile({})]))))

    def _draw_faction(self, ui: Ui, row: Rect, listed: Listed[FactionFile]) -> None:
        ui.box(row, theme.CARD)
        inner, faction, is_own = ui.inset(row, 8), listed.content, listed.path not in self._bundled
        profiles = faction.profiles if faction else {}
        parade = ui.columns(ui.cut_left(inner, 59 * _ON_PARADE, 14), _ON_PARADE, 3)
        for each, tile in zip(profiles.items(), parade, strict=False):
            draw_portrait(ui, tile, self.app.studio, figure(*each, "blue"))

        def button(label: str, icon: str = "") -> bool:
            return ui.button(ui.inset(ui.cut_right(inner, ui.button_width(label, icon), 8), 0, 10), label, icon=icon)

        if is_own and button("Delete", "trash"):
            self._ask_to_delete(listed)
        if faction and is_own:
            if button("Rename"):
                self.app.push(
                    Renaming("Name the faction", "Its name", listed.name, partial(self._rename, listed.path, faction))
                )
            if button("Edit", "edit"):
                self.app.push(FactionEditor(listed.path, faction))
        elif faction and button("Edit a copy", "edit"):
            self._try(partial(self._make, replace(faction, name=f"{listed.name} (mine)")))
        name, detail = ui.rows(ui.inset(inner, 0, 4), 2, 0)
        ui.text(listed.name, name, theme.LABEL, None if is_own else theme.MUTED)
        about = f"{'Your own' if is_own else 'Bundled'}, {counted(len(profiles), 'profile')}. "
        about = listed.error or about + (faction.description if faction else "")
        ui.text(about, detail, theme.DETAIL, theme.WARNING if listed.error else None)
        if listed.error:
            ui.area(detail, "Error", tip=listed.error)

    def _make(self, faction: FactionFile) -> None:
        write_toml(path := free_path(own_path("factions", faction.name)), faction)
        self.app.push(FactionEditor(path, faction))

    def _rename(self, path: Path, faction: FactionFile, name: str) -> None:
        """The file keeps its name, by which armies and scenarios know it."""
        self._try(partial(write_toml, path, replace(faction, name=name), overwrite=True))

    def _ask_to_delete(self, listed: Listed[FactionFile]) -> None:
        message = (
            f"{listed.name} will be gone for good. Saved battles and armies keep their own copies of its profiles."
        )
        delete = partial(self._try, partial(delete_faction, listed.path))
        self.app.push(confirm("Delete this faction?", message, "Delete", delete))
