"""The editor's screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from game.content.drafts import Draft
from game.content.files import printable
from game.content.recovery import Backup
from game.content.sharing.exporting import export_scenario
from game.geometry.shapes import Point
from game.rules.record import HUMAN
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Side
from game.rules.wording import inches
from game.ui import skirmish
from game.ui.cards import players
from game.ui.dialog import Dialog
from game.ui.editor import marks, saving
from game.ui.editor.balance import Balance, Trial
from game.ui.editor.document import Document
from game.ui.editor.inspector import Inspector
from game.ui.editor.open_file import ask_for_picture, bring
from game.ui.editor.problem_list import draw_breaks
from game.ui.editor.profiles import ProfileEditor
from game.ui.editor.starting import Starting
from game.ui.editor.tools.drawing import Landscaping, Paving, Zoning
from game.ui.editor.tools.mission import SettingGoals
from game.ui.editor.tools.placing import Marking, Recruiting
from game.ui.editor.tools.selecting import Selecting
from game.ui.editor.tools.tool import Tool
from game.ui.editor.widgets import BACKING, NEUTRAL
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.share_dialog import SHARE_TIP, share
from game.ui.skirmish.picker import attempt
from game.ui.skirmish.setup import Skirmish
from game.ui.table.view import TableView

_WHICH_PART = (
    "Which part is the battle fought in? The zones are in what looks like the inside. "
    "If that is wrong, click once in the right part."
)


class Editor(Screen):
    """One for each scenario: opening another replaces it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.players: dict[Side, str] = {"blue": HUMAN, "red": "regular"}
        self._trial: Trial | None = None
        self._tool_has_mouse = False

    @property
    def animating(self) -> bool:
        return self.view.camera.gliding

    def opened(self) -> None:
        app, document = self.app, self.document
        self.view = TableView(app.studio, document.scenario)
        self._repainting, self._inspector = marks.Repainting(self.view), Inspector(app, document)
        self.tools = [
            kind(app, document, self.view)
            for kind in (Selecting, Landscaping, Recruiting, Marking, Zoning, Paving, SettingGoals)
        ]
        self.tool: Tool = self.tools[0 if document.file.terrain or document.file.units else 1]
        if document.inside_guessed:
            self.tool = next(tool for tool in self.tools if isinstance(tool, Zoning))
        self._backup, self._backup_failing = Backup(document.recovered), False
        document.on_change = self._back_up
        if document.picture_lost:
            ask_for_picture(app, document, printable(document.picture_lost.cause))
        if document.notes:
            self._back_up()
            question = [_WHICH_PART] * document.inside_guessed
            warnings = [f"Warning: {warning}" for warning in document.warnings]
            app.push(Dialog("The map is on the table", "\n".join([*document.notes, *warnings, *question])))

    def _back_up(self) -> None:
        self._backup.keep(self.document.draft if self.document.unsaved else None)

    def closed(self) -> None:
        self._stop_trial()
        # Unsaved work that the player did not discard is closed only by an error, and its backup stays.
        if self.document.discarded:
            self._backup.keep(None)
        self._backup.close()

    def _stop_trial(self) -> None:
        if self._trial:
            self._trial.stop()

    def may_quit(self, quit_anyway: Callable[[], None]) -> bool:
        if self.document.unsaved:
            saving.ask_first(self.app, self.document, quit_anyway)
        return not self.document.unsaved

    def take(self, document: Document) -> None:
        """Work on another scenario."""
        saving.ask_first(self.app, self.document, partial(self.app.replace, Editor(document)))

    def update(self, dt: float) -> None:
        self.view.camera.update(dt)
        trial = self._trial
        if trial and trial.scenario != self.document.scenario:
            trial.stop()
        elif trial and trial.poll():
            self.app.redraw()
            if not trial.running:
                self.app.toast(f"Balance, after {len(trial.games)} games: {trial.verdict}")
        trouble = self._backup.trouble
        if trouble and not self._backup_failing:
            self.app.toast(f"No spare copy is being kept, so save often. {trouble}", warning=True)
        self._backup_failing = trouble is not None
        if self._repainting.waiting and not self.app.studio.busy:
            self.app.redraw()

    def handle(self, event: Event) -> None:
        tool, at = self.tool, self.view.camera.to_table(self.app.mouse)
        if event.type == pygame.DROPFILE:
            self._drop_work()
            bring(self.app, Path(event.file), self.take)
        elif event.type == pygame.MOUSEMOTION and self._tool_has_mouse:
            tool.drag(at)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._tool_has_mouse:
            self._tool_has_mouse = False
            tool.release(at)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and tool.press(at):
            self._tool_has_mouse = True
        elif not (
            event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and tool.right_click(at)
        ):
            self.view.handle(event, self.app.mouse)

    def _drop_work(self) -> bool:
        self._tool_has_mouse = False
        return self.tool.cancel()

    @property
    def _pointer(self) -> Point | None:
        camera = self.view.camera
        over = camera.table_rect.clip(camera.rect).collidepoint(self.app.mouse) and not self.app.over_widget
        return camera.to_table(self.app.mouse) if over else None

    def draw(self, ui: Ui) -> None:
        signal = ui.router.signal
        # A key pressed in mid-drag acts on the file as it was, so the drag must not be finished afterwards.
        if signal and self._tool_has_mouse and signal.spot.key != "Esc":
            self._drop_work()
        if signal and signal.spot.kind == "click":
            ui.router.focus = None  # So that Ctrl+S saves a number that is still being typed.
        rest, document = ui.rect, self.document
        top, bottom = ui.cut_top(rest, 46), ui.cut_bottom(rest, 46)
        left, right = ui.cut_left(rest, 296), ui.cut_right(rest, 360)
        prompt = ui.inset(ui.cut_bottom(rest, 44), 0, 3)
        if self.view.scenario is not document.scenario:
            self.view.show_scenario(document.scenario)
        with self.view.drawing(ui, rest) as pen:
            self._repainting.draw(pen)
            marks.draw_pieces(pen, document, self.view)
            self.tool.draw(pen, self._pointer)
        self._draw_prompt(ui, prompt)
        self._draw_tools(ui, ui.panel(left, BACKING, 10))
        # Before the form, so that P opens the selected unit's profile.
        self._draw_bottom(ui, bottom)
        body = ui.panel(right, BACKING)
        self._inspector.draw(ui, body)
        draw_breaks(ui, body, self.app, document, self.view.camera)
        self._draw_top(ui, top)
        if signal:
            self.app.redraw()

    def _draw_tools(self, ui: Ui, body: Rect) -> None:
        cells = [cell for row in ui.rows(ui.cut_top(body, 112, 5), 3, 5) for cell in ui.columns(row, (122, 149), 5)]
        cells.append(ui.cut_top(body, 34, 10))
        self.tool.draw_panel(ui, body)
        for tool, cell in zip(self.tools, cells, strict=True):
            if ui.button(
                cell, tool.name, icon=tool.icon, key=tool.key, selected=tool is self.tool, disabled=tool.why_not
            ):
                self._drop_work()
                self.tool, self.document.selection = tool, self.document.selection if tool is self.tools[0] else ()

    def _draw_prompt(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.CARD)
        tab = ui.cut_left(rect, ui.text_width(self.tool.name, theme.LABEL) / ui.scale + 50, 10)
        ui.box(tab, NEUTRAL)
        ui.icon(self.tool.icon, ui.cut_left(tab, 36).center)
        ui.text(self.tool.name, tab, theme.LABEL, theme.WHITE)
        ui.text(self.tool.prompt, rect)

    def _draw_top(self, ui: Ui, bar: Rect) -> None:
        app, document = self.app, self.document
        ui.panel(bar, theme.BAR)
        ui.rule((bar.left, bar.bottom - 1), (bar.right, bar.bottom - 1), theme.BRASS)
        ui.text("Editor", ui.cut_left(bar, 130), theme.TITLE, align="centre")
        bar = ui.inset(bar, 10, 6)

        def button(label: str, icon: str, key: str, gap: float = 6, tip: str = "", disabled: str | None = None) -> bool:
            place = ui.cut_right(bar, ui.button_width(label, icon, key), gap)
            return ui.button(place, label, icon=icon, key=key, tip=tip, disabled=disabled)

        if button("Redo", "redo", "Ctrl+Y", disabled=None if document.redos else "There is nothing to redo.") | (
            ui.shortcut("Ctrl+Shift+Z") and bool(document.redos)
        ):
            document.redo()
        if button("Undo", "undo", "Ctrl+Z", 24, disabled=None if document.undos else "There is nothing to undo."):
            document.undo()
        if ui.button(ui.cut_right(bar, 36, 6), "Share", icon="share", tip=SHARE_TIP):
            share(app, partial(export_scenario, Draft(document.file, document.picture)))
        if button("Save as", "", "F12", tip="Save under another name."):
            saving.save(app, document, ask_name=True)
        if button("Save", "save", "Ctrl+S"):
            saving.save(app, document)
        if button("Import a map", "plus", "Ctrl+I", tip="A battlemap, a picture, a stat sheet or any other file."):
            app.push(Browser(lambda path: bring(app, path, self.take)))
        if button("New or open", "folder", "Ctrl+O", 16):
            app.push(Starting(self.take))
        state = ui.cut_right(bar.copy(), 90)
        name = ui.text(document.file.name, bar.move_to(width=bar.width - state.width), theme.LABEL)
        if document.unsaved:
            ui.pill("UNSAVED", (name.right + ui.px(10), bar.centery), align="left")

    def _draw_bottom(self, ui: Ui, bar: Rect) -> None:
        app, document = self.app, self.document
        ui.panel(bar, theme.BAR)
        row, bar = ui.centred(bar, 820, 34), ui.inset(bar, 10, 6)
        if ui.button(ui.cut_left(bar, 156), "Leave", icon="left", key="Ctrl+W"):
            self._leave()
        if ui.shortcut("Esc", "Step back"):
            self._step_back()
        if ui.shortcut("F1"):
            app.go.open_rulebook()
        if at := self._pointer:
            ui.text(f"{inches(at[0])} across, {inches(at[1])} down", bar, theme.DETAIL, align="right")
        profiles, balance, test, muster = ui.columns(row, (150, 200, 170, 270), 6)
        why_not = document.why_not_play()
        if ui.button(profiles, "Profiles", icon="book", key="P", tip="Edit stats and weapons."):
            app.push(ProfileEditor(document))
        tip = "The computer plays both sides, many times over."
        if ui.button(balance, "Check balance", icon="dice", key="F6", tip=tip, disabled=why_not):
            self._check_balance()
        if (trial := self._trial) and trial.running:
            ui.meter(ui.cut_bottom(ui.inset(balance, 6, 1), 5), len(trial.games) / trial.match.games, theme.GOLD)
        if ui.button(test, "Test play", icon="play", key="F5", disabled=why_not, primary=True):
            app.push(_Seating(document.scenario, self.players))
        tip = "Save it, and muster armies to fight on it. Its own units and goals stay out."
        broken = any(fault.part not in ("unit", "goal") for fault in document.faults)
        if ui.button(
            muster,
            "Skirmish on this table",
            icon="fight",
            key="K",
            tip=tip,
            disabled=why_not if broken else None,
            primary=why_not is not None,
        ):
            if document.unsaved or document.source is None:
                saving.save(app, document, self._skirmish)
            else:
                self._skirmish()

    def _step_back(self) -> None:
        """Out of a drag, then the selection, then the tool, and only then the editor."""
        if self._drop_work():
            return
        if self.document.selection:
            self.document.selected = None
        elif self.tool is not self.tools[0]:
            self.tool = self.tools[0]
        else:
            self._leave()

    def _leave(self) -> None:
        saving.ask_first(self.app, self.document, self.app.go.leave_battle)

    def _check_balance(self) -> None:
        if self._trial is None or self._trial.scenario != self.document.scenario:
            self._stop_trial()
            self._trial = Trial(self.document.scenario, self.app.workers)
        self.app.push(Balance(self._trial))

    def _skirmish(self) -> None:
        app, table = self.app, self.document.source
        below = app.screens[-2] if len(app.screens) > 1 else None
        if isinstance(below, Skirmish) and table:
            app.pop()
            attempt(app, "This table cannot be used", partial(below.plan.open_table, table))
        else:
            skirmish.open_skirmish(app, table)


class _Seating(Screen):
    """Asks who plays each side in a test."""

    overlay = True

    def __init__(self, scenario: Scenario, seats: dict[Side, str]) -> None:
        self.scenario, self.seats = scenario, seats

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Test play", 520, 372)
        for side in reversed(SIDES):
            self.seats[side] = players.draw_player_choice(
                ui, ui.cut_top(body, players.HEIGHT, 14), side, self.seats[side]
            )
        foot = ui.cut_bottom(body, 36, 8)
        ui.text("The test is not saved. Leave the battle to come back here.", body, theme.ASIDE)
        if ui.button(ui.cut_right(foot, 130, 8), "Begin", key="Enter", primary=True):
            self.app.pop()
            self.app.go.start_battle(self.scenario, dict(self.seats), keep=False)
        elif ui.button(ui.cut_right(foot, 120), "Cancel", key="Esc"):
            self.app.pop()
