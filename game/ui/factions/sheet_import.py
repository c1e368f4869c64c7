"""The screen that turns a stat sheet into a faction."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import get_args

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from game.content.imports.sheet_columns import COLUMNS, SHOT_DICE, caption
from game.content.imports.sheet_to_faction import brought_up_to_date
from game.content.own_factions import changes
from game.content.schema import FactionFile
from game.content.tokens import names_a_picture
from game.content.user_paths import own_path
from game.content.writing import free_path, write_toml
from game.rules.profiles import Role
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards.page import page
from game.ui.dialog import CANCEL, Answer, Dialog, confirm
from game.ui.factions.looks import LookPicker
from game.ui.factions.profile_card import CARD_HEIGHT, draw_profile_card
from game.ui.factions.sheet_session import SheetSession
from game.ui.factions.sheet_table import SheetTable
from game.ui.factions.sheet_tasks import SheetTasks, draw_fill_all
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.skirmish.picker import Choice, Picker, attempt

Done = Callable[[Path], object]
_VIEWS = {False: "Sheet", True: "Cards"}
_FIELD = "The cell's text"
_LOWER_HEIGHT = 336


def import_sheet(app: App, path: Path, done: Done | None = None) -> None:
    """`done` gets the faction's file, once it is written."""
    attempt(app, "This file cannot be used", lambda: app.push(SheetImport(SheetSession(path), done)))


class SheetImport(Screen):
    def __init__(self, session: SheetSession, done: Done | None) -> None:
        self.session, self._done = session, done
        self._table, self._tasks = SheetTable(self._match, self._type_next), SheetTasks()
        self._cards = self._wants_keys = False

    def may_quit(self, quit_anyway: Callable[[], None]) -> bool:
        if self.session.before:
            self.app.push(
                confirm("Leave without importing?", "What you have mended here will be lost.", "Leave", quit_anyway)
            )
        return not self.session.before

    def handle(self, event: Event) -> None:
        if event.type != pygame.DROPFILE:
            return
        if names_a_picture(event.file):
            self._choose_look(self.session.selected.row)
            self.app.screen.handle(event)
        else:
            self.app.toast("Import this sheet, or cancel, before you bring another file.", warning=True)

    def draw(self, ui: Ui) -> None:
        top, body, bottom = page(ui, "Import a sheet")
        self._draw_top(ui, top)
        if self._cards:
            self._draw_cards(ui, body)
        else:
            self._draw_sheet(ui, body)
        self._draw_buttons(ui, bottom)

    def _draw_sheet(self, ui: Ui, body: Rect) -> None:
        room = body.height / ui.scale - _LOWER_HEIGHT - 10
        upper = ui.cut_top(body, min(room, self._table.height(self.session)), 10)
        cell, tasks = ui.cut_right(body, 620, 14), ui.panel(body, theme.PANEL, 10)
        self._table.draw(ui, upper, self.session)
        self._draw_cell(ui, ui.panel(cell, theme.PANEL, 10))
        head = ui.cut_top(tasks, 30, 8)
        if not self.session.reading.is_good:
            draw_fill_all(ui, ui.cut_right(head, 250, 12), self.session)
        ui.heading("Ready to import" if self.session.reading.is_good else "To settle", head)
        self._tasks.draw(ui, tasks, self.session)

    def _draw_top(self, ui: Ui, bar: Rect) -> None:
        session, sheet = self.session, self.session.sheet
        self._cards = ui.choice(ui.cut_right(bar, 180, 16), _VIEWS, self._cards)
        session.name = ui.field(ui.cut_right(bar, 320, 10), "The faction's name", session.name, icon="edit")
        ui.text("Faction", ui.cut_right(bar, 60, 16), theme.DETAIL, align="right")
        if len(sheet.tabs) > 1 and ui.button(ui.cut_right(bar, 220, 12), f"Tab: {sheet.tab}", icon="down"):
            choices = [Choice(tab, "", partial(self._open_tab, tab), chosen=tab == sheet.tab) for tab in sheet.tabs]
            self.app.push(Picker("Which tab?", lambda: choices, "Another tab starts the import afresh."))
        ui.text(sheet.path.name, bar, theme.LABEL, theme.MUTED)

    def _open_tab(self, tab: str) -> None:
        if tab != self.session.sheet.tab:
            self.session = SheetSession(self.session.sheet.path, tab)

    def _match(self, index: int) -> None:
        self.app.push(_ColumnPicker(self.session, index))

    def _type_next(self) -> None:
        self._wants_keys = True

    def _choose_look(self, row: int) -> None:
        session = self.session
        self.app.push(LookPicker(*session.profile(row), partial(session.set_look, row), session.sheet.path.parent))

    def _draw_card(self, ui: Ui, rect: Rect, row: int) -> None:
        if ui.button(draw_profile_card(ui, rect, self.app.studio, *self.session.profile(row)), "Look", icon="eye"):
            self._choose_look(row)

    def _draw_cards(self, ui: Ui, rect: Rect) -> None:
        rows, across = list(self.session.sheet.rows), max(1, rect.width // ui.px(580))
        lines = [rows[start : start + across] for start in range(0, len(rows), across)]
        for line, place in ui.listing(rect, "Cards", lines, CARD_HEIGHT):
            for row, card in zip(line, ui.columns(place, across, 6), strict=False):
                self._draw_card(ui, card, row)

    def _draw_cell(self, ui: Ui, body: Rect) -> None:
        session = self.session
        cell, problem = session.selected, session.problem(session.selected)
        self._draw_card(ui, ui.cut_bottom(body, CARD_HEIGHT, 6), cell.row)
        head, text = ui.cut_top(body, 28, 6), session.text(cell)
        only = "It is the only row." if len(session.sheet.rows) == 1 else None
        if ui.button(ui.cut_right(head, 190, 8), "Leave the row out", icon="trash", disabled=only):
            session.change(session.sheet.without_row(cell.row))
            return
        ui.text(f"Row {cell.row}, {caption(cell.column) or 'not used'}", head, theme.LABEL)
        line = ui.cut_top(body, 32, 6)
        if ui.button(ui.cut_right(line, 150, 6), "For every row", tip="Puts this in the whole column."):
            session.write(text, list(session.sheet.rows))
        if ui.button(ui.cut_right(line, 80, 6), "Empty", disabled=None if text else "It is empty."):
            session.write("")
        if cell.column not in ("", "name", "role", "traits", "notes", "figure", "picture", "id", "abilities"):
            less, more = ui.cut_left(line, 32, 4), ui.cut_right(line, 32, 4)
            if step := ui.button(more, "More", icon="plus") - ui.button(less, "Less", icon="minus"):
                session.write(_stepped(text, step))
        if (typed := ui.field(line, _FIELD, text, limit=max(500, len(text)))) != text:
            session.write(typed, typed=True)
        if self._wants_keys:
            self._wants_keys = False
            ui.type_on(_FIELD, len(text))
        offers = (
            [role.title() for role in get_args(Role)] if cell.column == "role" else problem.mends if problem else ()
        )
        line = ui.cut_top(body, 30, 4) if offers else body
        for offer in offers:
            if ui.button(ui.cut_left(line, ui.button_width(offer) - 6, 4), offer):
                session.write(offer)
        if problem:
            cause = problem.cause if problem.question else f"It {problem.cause}." if problem.missing else problem.cause
            ui.text(cause[:1].upper() + cause[1:], ui.cut_top(body, 22), theme.DETAIL, theme.WARNING)

    def _draw_buttons(self, ui: Ui, bar: Rect) -> None:
        session, reading = self.session, self.session.reading
        if ui.button(ui.cut_left(bar, 140, 8), "Cancel", key="Esc") and self.may_quit(self.app.pop):
            self.app.pop()
        nothing = None if session.before else "There is nothing to undo."
        if ui.button(ui.cut_left(bar, 160, 24), "Undo", icon="undo", key="Ctrl+Z", disabled=nothing):
            session.undo()
        fits = None if session.off_scale or session.rescale else "The stats are on the game's scale."
        tip = "Brings each stat that is far off onto the game's scale, and keeps their order."
        rescale = ui.toggle(
            ui.cut_left(bar, 250, 8), "Rescale to the game's stats", session.rescale, tip=tip, disabled=fits
        )
        tip = "Prices each profile by what it can do, so that armies of equal points are a match."
        reprice = ui.toggle(ui.cut_left(bar, 230, 8), "Use the suggested prices", session.reprice, tip=tip)
        session.change(rescale=rescale, reprice=reprice)
        # All that is missing from one column is settled in one go.
        cells = {(each.column, 0 if each.missing else each.row) for each in reading.problems if not each.question}
        left = len(reading.unanswered) + len(cells)
        why_not = None if reading.is_good else f"{counted(left, 'thing')} to settle first."
        if ui.button(ui.cut_right(bar, 190, 16), "Import", icon="check", primary=True, disabled=why_not):
            self._finish()
        ready = counted(len(session.profiles), "profile") + ", far off the game's scale" * (not fits and not rescale)
        ui.text(
            why_not or ready,
            bar,
            theme.BODY,
            theme.MUTED if reading.is_good and (fits or rescale) else theme.WARNING,
            "right",
        )

    def _finish(self) -> None:
        session, earlier = self.session, self.session.earlier
        faction = FactionFile(name=session.name.strip(), profiles=session.profiles)
        path = free_path(own_path("factions", session.sheet.path.stem))
        if not earlier or not earlier.content:
            self._write(path, faction)
            return
        newer = replace(brought_up_to_date(earlier.content, session.sheet, session.profiles), name=faction.name)
        twin = replace(faction, name=f"{faction.name[:70]} (new)") if faction.name == earlier.name else faction
        message = f"You have imported {earlier.name} before. {changes(earlier.content.profiles, newer.profiles)} "
        message += "An update keeps the looks and abilities that you gave it here, and your saved armies follow it."
        both = Answer("Keep both", partial(self._write, path, twin))
        update = Answer("Update", partial(self._write, earlier.path, newer, True), "Enter", primary=True)
        self.app.push(Dialog("Update the faction?", message, CANCEL, both, update))

    def _write(self, path: Path, faction: FactionFile, overwrite: bool = False) -> None:
        if attempt(self.app, "The faction could not be saved", partial(write_toml, path, faction, overwrite)):
            self.app.pop()
            self.app.toast(f"{'Updated' if overwrite else 'Imported'} {faction.name or path.stem}.")
            if self._done:
                self._done(path)


def _stepped(text: str, step: int) -> str:
    """With its first number changed, as in 7+1ED."""
    number = re.match(r"-?\d{1,9}", text)
    return f"{int(number[0]) + step}{text[number.end() :]}" if number else "1"


class _ColumnPicker(Screen):
    overlay = True

    def __init__(self, session: SheetSession, index: int) -> None:
        self.session, self.index = session, index

    def draw(self, ui: Ui) -> None:
        sheet, columns, across = self.session.sheet, [*COLUMNS], 5
        columns.insert(columns.index("short"), SHOT_DICE)
        body = ui.dialog("What does this column hold?", 1160, 196 + 38 * -(-len(columns) // across))
        sample = ", ".join(list(filter(None, (cells[self.index][:30] for cells in sheet.rows.values())))[:6])
        ui.text(f"{sheet.headings[self.index]}: {sample}", ui.cut_top(body, 24, 12), theme.PROSE)
        foot = ui.cut_bottom(body, 36, 8)
        places = [each for _ in columns[::across] for each in ui.columns(ui.cut_top(body, 33, 5), across, 5)]
        for column, place in zip(["", *columns], [ui.cut_left(foot, 200), *places], strict=False):
            now = f"Now it is {heading}." if column and (heading := sheet.heading(column)) else ""
            if ui.button(
                place, caption(column) or "Leave it out", selected=column == sheet.columns[self.index], tip=now
            ):
                self.session.change(sheet.matched(self.index, column))
                self.app.pop()
        if ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()
