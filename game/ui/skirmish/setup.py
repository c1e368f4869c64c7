"""The skirmish screen: two sides, and between them the table and the rules."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import pygame
from pygame import Event, Rect

from game.ai.judgement.matching import opening_chance
from game.content.file_types import kind_of
from game.content.imports.importing import import_file
from game.content.library import last_saved
from game.content.skirmish.armies import points_of, read_army, unit_name
from game.content.skirmish.plan import LAST_SEED, Plan
from game.content.user_paths import Subfolder
from game.rules.battle import begin
from game.rules.missions import briefing
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards import players
from game.ui.cards.page import page
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.dialog import Dialog, confirm
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.rule_choice import draw_rule_choice
from game.ui.screen import Screen
from game.ui.screens.briefing import draw_deployment
from game.ui.skirmish import choices
from game.ui.skirmish.muster import Muster
from game.ui.skirmish.parts import draw_total, emblem, makeup
from game.ui.skirmish.picker import Picker, attempt
from game.ui.skirmish.saving import ask_before_leaving
from game.ui.table.view import TableView

_KEY_PREFIX: dict[Side, str] = {"blue": "", "red": "Shift+"}  # Both sides' panels use the same letters.


def open_skirmish(app: App, table: Path | None = None) -> None:
    screen = Skirmish(Plan(Random(), opening_chance))
    app.push(screen)
    if table:
        attempt(app, "This table cannot be used", partial(screen.plan.open_table, table))


def bring_file(app: App, path: Path) -> None:
    """Opens the skirmish screen as if the file had been dropped on it."""
    screen = Skirmish(Plan(Random(), opening_chance))
    app.push(screen)
    screen.bring(path)


def quick_battle(app: App) -> None:
    """The player against the computer, with armies and a table made for the occasion."""
    _give_battle(app, Plan(Random(), opening_chance))


def _give_battle(app: App, plan: Plan) -> None:
    app.go.start_battle(plan.scenario(), plan.players)


class Skirmish(Screen):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._seed_text = str(plan.seed)
        self._editing_since: float | None = None
        self._factions_may_change = False

    def opened(self) -> None:
        self._showing: object = None
        self._bare = begin(self.plan.field.scenario, 0)
        self._view = TableView(self.app.studio, self._bare.scenario)
        self.app.ai_worker.warm_up()

    def resumed(self) -> None:
        """A table that has just been saved in the editor is the one wanted."""
        if self._factions_may_change:
            self._factions_may_change = False
            self.plan.follow_factions()
        if self._editing_since is not None and (saved := last_saved("scenarios", self._editing_since)):
            self._editing_since = None
            attempt(self.app, "This table cannot be used", partial(self.plan.open_table, saved))

    def may_quit(self, quit_anyway: Callable[[], None]) -> bool:
        # Once the battle has begun, its save holds the armies.
        mustering = isinstance(self.app.screen, Skirmish | Muster | Picker)
        unsaved = [side for side, force in self.plan.forces.items() if mustering and force.unsaved and force.army.units]
        if unsaved:
            ask_before_leaving(self.app, self.plan, unsaved, quit_anyway)
        return not unsaved

    def draw(self, ui: Ui) -> None:
        top, body, bottom = page(ui, "Skirmish")
        self._draw_limits(ui, top)
        tip = "Bring your own battlemap, picture or stat sheet. Dropping it on the window does the same."
        if ui.button(ui.cut_right(top, 190), "Import a file", icon="folder", key="I", tip=tip):
            self._browse()
        if ui.button(
            ui.cut_right(ui.inset(top, 8, 0), 190),
            "Your factions",
            icon="edit",
            key="Y",
            tip="Make, edit, rename or delete one.",
        ):
            self._factions_may_change = True
            self.app.go.open_factions()
        width = min(420, body.width / ui.scale * 0.25)
        self._draw_side(ui, ui.cut_left(body, width, 14), "blue")
        self._draw_side(ui, ui.cut_right(body, width, 14), "red")
        self._draw_rules(ui, ui.cut_bottom(body, 62, 8))
        self._draw_table(ui, body)
        if ui.button(ui.cut_left(bottom, 140, 20), "Back", icon="left", key="Esc") and self.may_quit(self.app.pop):
            self.app.pop()
        why_not = self.plan.why_not()
        if ui.button(
            ui.cut_right(bottom, 210, 20), "To battle", icon="fight", key="Enter", primary=True, disabled=why_not
        ):
            self._editing_since = None
            attempt(self.app, "This battle cannot be played", partial(_give_battle, self.app, self.plan))
        next_step = "Next, the players take turns to deploy a unit in their zones, Red first."
        if self.plan.is_cramped:
            next_step = "The zones on this table have room only for smaller armies than the points allow."
        warning = why_not or self.plan.mismatch
        ui.text(warning or next_step, bottom, theme.BODY, theme.WARNING if warning else theme.MUTED, "right")

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self.bring(Path(event.file))

    def bring(self, path: Path) -> None:
        """A map goes to the editor. Anything else is filed in the user folder, and used at once: an army by Blue."""
        attempt(self.app, "This file cannot be used", partial(self._bring, path))

    def _bring(self, path: Path) -> None:
        if kind_of(path) in ("battlemap", "picture"):
            self._edit(path)
            return
        if kind_of(path) == "sheet":
            self._factions_may_change = True
            self.app.go.import_sheet(path, self._use_faction)
            return
        imported = import_file(path)
        self.use(imported.subfolder, imported.path)
        self.app.push(Dialog("Imported", "\n".join(imported.notes + imported.warnings)))

    def _use_faction(self, path: Path) -> None:
        """One that Blue has already was brought up to date on coming back to this screen."""
        if path.absolute().as_posix() not in self.plan.forces["blue"].army.factions:
            attempt(self.app, "This faction cannot be used", partial(self.use, "factions", path))

    def use(self, subfolder: Subfolder, path: Path) -> None:
        """A table, an army or a faction in the player's folder. Raises `BadFile`."""
        if subfolder == "scenarios":
            self.plan.open_table(path)
        elif subfolder == "armies":
            self._replacing("blue", partial(self.plan.set_army, "blue", read_army(path), saved=True))
        else:
            self._replacing("blue", partial(self.plan.set_faction, "blue", path.absolute().as_posix()))

    def _browse(self) -> None:
        self.app.push(Browser(self.bring))

    def _edit(self, path: Path) -> None:
        # A file's modification time may lag a little behind the clock.
        self._editing_since = time.time() - 0.05
        self.app.go.open_editor(path)

    def _draw_limits(self, ui: Ui, bar: Rect) -> None:
        plan, room = self.plan, ui.centred(ui.rect, 560, 36).move_to(top=bar.top)
        ui.text("Points a side", ui.cut_left(room, 130, 12), theme.HEADING, align="right")
        box, step = ui.cut_left(room, 160, 20), 50 if plan.points < 1000 else 100
        points = ui.stepper(box, "points", plan.points, 50, 3000, step, keys=("Left", "Right"))
        if points != plan.points:
            plan.set_points(points if points < 1000 else points // 100 * 100)
        ui.text("Rounds", ui.cut_left(room, 90, 12), theme.HEADING, align="right")
        plan.rounds = ui.stepper(ui.cut_left(room, 130), "rounds", plan.rounds, 2, 12, 1, keys=("Down", "Up"))

    def _draw_side(self, ui: Ui, rect: Rect, side: Side) -> None:
        plan, force, shift = self.plan, self.plan.forces[side], _KEY_PREFIX[side]
        ui.box(rect, theme.PANEL)
        head = ui.inset(ui.cut_top(rect, 42), 1)
        ui.box(head, theme.SIDE_HEADER[side])
        ui.text(side.title(), ui.inset(head, 14, 0), theme.NAME)
        body = ui.inset(rect, 12)
        place = ui.cut_top(body, players.HEIGHT, 10)
        force.player = players.draw_player_choice(ui, place, side, force.player, (f"{shift}H", f"{shift}L"))
        self._draw_faction(ui, ui.cut_top(body, 62, 10), side)

        random, saved = ui.columns(ui.cut_bottom(body, 36, 8), 2)
        tip = "Another army of this faction, within the points."
        if ui.button(random, "Muster for me", icon="dice", key=f"{shift}R", tip=tip):
            self._replacing(side, partial(plan.muster, side))
        if ui.button(saved, "Saved armies", icon="folder", key=f"{shift}A"):
            choose = partial(plan.set_army, side, saved=True)
            self.app.push(
                choices.army_picker(self.app, side, lambda army: self._replacing(side, partial(choose, army)))
            )
        tip = "Choose each unit, and save the army."
        if ui.button(ui.cut_bottom(body, 36, 10), "Muster your own", icon="edit", key=f"{shift}M", tip=tip):
            self.app.push(Muster(plan, side))
        draw_total(ui, ui.cut_bottom(body, 42, 6), force.army.points, plan.points, side)
        ui.heading("Army", ui.cut_top(body, 22, 6), force.army.name or counted(len(force.army.units), "unit"))
        self._draw_army(ui, body, side)

    def _draw_faction(self, ui: Ui, rect: Rect, side: Side) -> None:
        force, key = self.plan.forces[side], f"{_KEY_PREFIX[side]}F"
        if ui.card(rect, f"{side.title()}'s faction", key=key, tip="Choose another faction."):
            choose = partial(self.plan.set_faction, side)
            self.app.push(
                choices.faction_picker(
                    self.app, side, force.army, lambda id: self._replacing(side, partial(choose, id))
                )
            )
        inner = ui.inset(rect, 6)
        if first := next(iter(force.army.profiles.items()), None):
            draw_portrait(ui, ui.cut_left(inner, 50, 10), self.app.studio, figure(*first, side, leader=True))
        ui.icon("down", ui.cut_right(inner, 28).center, theme.GOLD)
        inner.width -= ui.key_cap(key, inner.midright, "right").width
        label, name = ui.rows(ui.inset(inner, 0, 3), 2, 0)
        ui.text("Faction", label, theme.SMALL)
        ui.text(force.faction_name, name, theme.LABEL, theme.SIDE_TEXT[side])

    def _draw_army(self, ui: Ui, rect: Rect, side: Side) -> None:
        army = self.plan.forces[side].army
        for unit, row in ui.listing(rect, f"{side} army", army.units, 50, gap=4):
            name = unit_name(unit, army.profiles)
            if ui.card(row, name):
                self.app.push(Muster(self.plan, side))
            inner = ui.inset(row, 4)
            draw_portrait(ui, ui.cut_left(inner, 42, 10), self.app.studio, emblem(unit, army.profiles, side))
            first, second = ui.rows(ui.inset(inner, 0, 1), 2, 0)
            cost = ui.cut_right(first, 54).move(-ui.px(6), 0)
            ui.text(str(points_of(unit, army.profiles)), cost, theme.STRONG, theme.GOLD, "right")
            ui.text(name, first, theme.STRONG)
            ui.text(makeup(unit, army.profiles), second, theme.DETAIL)

    def _replacing(self, side: Side, change: Callable[[], object]) -> None:
        """Asks first, if an army mustered by hand would be lost."""
        change = partial(attempt, self.app, "This file cannot be used", change)
        if self.plan.forces[side].unsaved:
            message = f"{side.title()}'s army was mustered by hand, and has not been saved."
            self.app.push(confirm("Replace this army?", message, "Replace", change))
        else:
            change()

    def _draw_table(self, ui: Ui, rect: Rect) -> None:
        plan = self.plan
        self._draw_table_choice(ui, ui.cut_top(rect, 46, 10))
        if self._showing != (showing := (plan.field, plan.mission)):
            self._showing, self._bare = showing, begin(plan.field.for_show(plan.mission, plan.seed), 0)
            self._view.show_scenario(self._bare.scenario)
        self._view.draw(ui, rect, self._bare, under=partial(draw_deployment, battle=self._bare, always=True))

    def _draw_table_choice(self, ui: Ui, rect: Rect) -> None:
        plan, buttons = self.plan, ui.inset(rect, 0, 5)
        if ui.button(ui.cut_right(buttons, 150, 8), "Choose table", icon="folder", key="T"):
            self.app.push(choices.table_picker(plan))
        if ui.button(
            ui.cut_right(buttons, 130, 8), "New table", icon="dice", key="N", tip="Generate one from a new seed."
        ):
            plan.generate_table()
        if plan.table_file is None:
            self._draw_seed(ui, ui.cut_right(buttons, 112, 8))
        elif ui.button(
            ui.cut_right(buttons, 92, 8), "Edit", icon="edit", key="E", tip="Open this table in the editor."
        ):
            self._edit(plan.table_file)
        name, detail = ui.rows(Rect(rect.topleft, (buttons.width, rect.height)), (3, 2), 0)
        file = plan.field.draft.file
        ui.text(file.name, name, theme.NAME)
        ui.text(choices.table_summary(file), detail, theme.DETAIL)

    def _draw_seed(self, ui: Ui, rect: Rect) -> None:
        if self._seed_text and int(self._seed_text) != self.plan.seed:
            self._seed_text = str(self.plan.seed)
        ui.text("Seed", ui.cut_left(rect, 40, 6), theme.DETAIL, align="right")
        typed = ui.field(rect, "Seed", self._seed_text, limit=len(str(LAST_SEED)))
        self._seed_text = "".join(filter(str.isdecimal, typed))
        if self._seed_text and int(self._seed_text) != self.plan.seed:
            self.plan.generate_table(int(self._seed_text))

    def _draw_rules(self, ui: Ui, rect: Rect) -> None:
        plan, (mission, rect) = self.plan, ui.columns(rect, (10, 13), 16)
        ui.heading("Mission", ui.cut_top(mission, 22, 6), "" if plan.mission == plan.wanted_mission else "drawn by lot")
        if ui.button(mission, briefing.KINDS[plan.mission], icon="flag", key="K", tip="Choose the kind of mission."):
            self.app.push(choices.mission_picker(plan))
        ui.heading("Rules", ui.cut_top(rect, 22, 6))
        draw_rule_choice(ui, rect, self.app, self.plan.options, partial(setattr, self.plan, "options"))
