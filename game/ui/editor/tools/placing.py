"""Sets down objectives and units."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.content.factions import bundled_factions, profile_name
from game.content.library import all_factions
from game.content.schema import ScenarioFile
from game.content.skirmish.layout import default_objectives, default_zones, spots_in
from game.content.skirmish.mustering import kinds_for
from game.content.units import make_unit
from game.geometry.shapes import Point
from game.rules.deployment import check_room
from game.rules.missions.goals import OBJECTIVE_REACH
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.editor import edits, goal_edits, unit_edits
from game.ui.editor.document import Document
from game.ui.editor.edits import MOST_OBJECTIVES, Selection
from game.ui.editor.tools.selecting import Selecting
from game.ui.editor.widgets import note, side_choice
from game.ui.fields import ROW, row_card
from game.ui.kit import Ui, theme
from game.ui.skirmish.choices import portrait_of
from game.ui.skirmish.picker import Choice, Picker
from game.ui.table.figures import facing_the_enemy
from game.ui.table.pen import DANGER, Pen
from game.ui.table.view import TableView

_OWN = "This scenario's profiles"


class _Placing(Selecting):
    """A click on one of its own kind takes hold of that, and any other sets down a new one."""

    part: str

    def piece_at(self, at: Point) -> Selection | None:
        piece = super().piece_at(at)
        return piece if piece and piece.part == self.part else None

    def press(self, at: Point) -> bool:
        if self.take_hold(at):
            return True
        self._click = None
        if on_table := self.document.scenario.table.holds(at):
            self.place(self.on_table(at, 0.25))
        return on_table

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        super().draw(pen, pointer)
        if pointer and not self._held and not self._handle_at(pointer) and not self.piece_at(pointer):
            self.draw_next(pen, self.on_table(pointer, 0.25))

    def place(self, at: Point) -> None:
        """Put a new one in the file, and select it."""

    def draw_next(self, pen: Pen, at: Point) -> None:
        """What a click would set down."""


class Marking(_Placing):
    name, icon, key = "Objective", "flag", "O"
    part = "objective"

    @property
    def prompt(self) -> str:
        return "Click to place an objective, or drag one that is there."

    def place(self, at: Point) -> None:
        objectives = self.document.file.objectives
        if len(objectives) < MOST_OBJECTIVES:
            self.document.change(goal_edits.with_objective(self.document.file, at))
            self.document.selected = Selection("objective", len(objectives))
        else:
            self.app.toast(f"A table has {MOST_OBJECTIVES} objectives at most.", warning=True)

    def draw_next(self, pen: Pen, at: Point) -> None:
        pen.ring(at, OBJECTIVE_REACH, theme.GOLD, 1)
        pen.painter.stamp(self.app.studio.objective(None, pen.camera.ppi), pen.camera.to_screen(at))

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        ui.heading("Objectives", ui.cut_top(body, 24, 6), str(len(self.document.file.objectives)))
        note(
            ui,
            body,
            "An objective is to be held, unless the mission says otherwise. The ring shows how near a unit must be.",
        )
        tip = "Up to three, midway between the sides, in place of those that are there."
        if ui.button(ui.cut_top(body, ROW), "The usual three", icon="hint", key="A", tip=tip):
            scenario = self.document.scenario
            zones = default_zones(scenario.table, scenario.edges, spots_in(scenario.zones)) | scenario.zones
            old = [Selection("objective", number) for number in range(len(scenario.objectives))]
            file = edits.for_each(self.document.file, old, edits.removed)
            self.document.change(reduce(goal_edits.with_objective, default_objectives(scenario.table, zones), file))


class Recruiting(_Placing):
    name, icon, key = "Unit", "person", "U"
    part = "unit"

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        super().__init__(app, document, view)
        self.side: Side = "blue"
        self._chosen = ""
        # The chosen faction's name and file. The scenario's own profiles have no file.
        self._title, self._bundled = _OWN, False
        self._file: Path | None = None
        self._faction: Mapping[str, Profile] = {}
        first = next(iter(all_factions()), None)
        if not document.scenario.profiles and first and first.content:
            self._choose_faction(first.name, first.content.profiles, first.path)

    @property
    def on_offer(self) -> Mapping[str, Profile]:
        """A bundled profile is offered as this scenario has altered it."""
        known = self.document.scenario.profiles
        if self._bundled:
            return {id: known.get(id, profile) for id, profile in self._faction.items()}
        return self._faction or known

    @property
    def chosen(self) -> str | None:
        return self._chosen if self._chosen in self.on_offer else next(iter(self.on_offer), None)

    @property
    def prompt(self) -> str:
        if self.chosen is None:
            return "Choose a faction on the left."
        name = profile_name(self.chosen, self.on_offer[self.chosen])
        return f"Click to place a {self.side} unit: {name}. Then set its size and name on the right."

    def _with_next(self, at: Point) -> ScenarioFile:
        scenario, wanted = self.document.scenario, self.chosen
        if wanted is None:
            return self.document.file
        file, id = unit_edits.adopted(self.document.file, scenario.profiles, wanted, self.on_offer[wanted])
        profiles = scenario.profiles | file.profiles
        entry = unit_edits.enlisted(file, id, profiles[id], kinds_for(profiles[id])[0], self.side)
        entry = unit_edits.stood(entry, profiles, at, facing_the_enemy(scenario, self.side))
        return replace(file, units=(*file.units, entry))

    def place(self, at: Point) -> None:
        if self.chosen:
            self.document.change(self._with_next(at))
            self.document.selected = Selection("unit", len(self.document.file.units) - 1)

    def draw_next(self, pen: Pen, at: Point) -> None:
        if not self.chosen:
            return
        file, scenario = self._with_next(at), self.document.scenario
        scenario = replace(scenario, profiles=scenario.profiles | file.profiles)
        unit, colour = make_unit(file.units[-1], scenario.profiles), DANGER
        with suppress(Refusal):
            check_room(self.document.battle, unit)
            colour = theme.WHITE
        ghosts = TableView(self.app.studio, scenario)
        ghosts.camera = pen.camera
        ghosts.draw_units(pen, [unit], ghost=True)
        for shape in unit.footprint:
            pen.outline(shape, colour, 1.5, 0)

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        profiles = self.document.scenario.profiles
        blue, red = (
            sum(unit_edits.cost_of(entry, profiles) for entry in self.document.file.units if entry.side == side)
            for side in ("blue", "red")
        )
        ui.heading("Side", ui.cut_top(body, 24, 6), f"{blue} points to {red}")
        self.side = side_choice(ui, ui.cut_top(body, ROW, 8), self.side)
        if ui.button(ui.cut_top(body, ROW, 8), "Choose a faction", icon="flag", key="F"):
            hint = "To bring your own, import a CSV stat sheet."
            self.app.push(Picker("Choose a faction", self._factions, hint))
        ui.text(self._title, ui.cut_top(body, 22, 4), theme.HEADING)
        for (id, profile), row in ui.listing(body, "Profiles", list(self.on_offer.items()), 52, gap=4):
            detail = f"{profile.role.title()}, {counted(profile.points, 'point')}"
            clicked, tile = row_card(ui, row, profile_name(id, profile), detail, id == self.chosen)
            draw_portrait(ui, tile, self.app.studio, figure(id, profile, self.side))
            if clicked:
                self._chosen = id

    def _choose_faction(self, title: str, profiles: Mapping[str, Profile], file: Path | None) -> None:
        self._title, self._faction, self._file = title, profiles, file
        self._bundled = file in bundled_factions().values()

    def _factions(self) -> list[Choice]:
        own, choices = self.document.scenario.profiles, []
        if own:
            picture = portrait_of(self.app, self.side, own, next(iter(own)))
            choose = partial(self._choose_faction, _OWN, {}, None)
            choices.append(Choice(_OWN, counted(len(own), "profile"), choose, picture, self._file is None))
        for listed in all_factions():
            profiles = listed.content.profiles if listed.content else {}
            choose = partial(self._choose_faction, listed.name, profiles, listed.path)
            detail = (listed.content and listed.content.description) or counted(len(profiles), "profile")
            picture = portrait_of(self.app, self.side, profiles, next(iter(profiles), ""))
            error = listed.error or ("" if profiles else "It has no profiles.")
            choices.append(Choice(listed.name, detail, choose, picture, listed.path == self._file, error))
        return choices
