"""Try it's list of units, where they are resized, given other stats, added and removed."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Event, Rect

from game.content.factions import profile_name, read_faction
from game.content.library import all_factions
from game.content.rulebook.lessons import cast
from game.content.skirmish.mustering import SIZES, kinds_for
from game.rules.battle import Battle
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.table import Side
from game.rules.units import Unit, profiles_in
from game.rules.wording import counted
from game.ui import event_text
from game.ui.app import App
from game.ui.factions.profile_form import ProfileForm
from game.ui.kit import Ui, theme
from game.ui.rulebook import unit_changes
from game.ui.screen import Screen
from game.ui.skirmish.choices import portrait_of
from game.ui.skirmish.picker import Choice, Picker, attempt

_SIDES: tuple[Side, Side] = ("blue", "red")


class Changeable(Protocol):
    @property
    def battle(self) -> Battle: ...

    def change(self, battle: Battle) -> None: ...


def _try(app: App, table: Changeable, change: Callable[[Battle], Battle]) -> None:
    try:
        table.change(change(table.battle))
    except Refusal as refusal:
        app.toast(event_text.plainly(table.battle, refusal.message), warning=True)


class UnitList(Screen):
    overlay = True

    def __init__(self, table: Changeable) -> None:
        self.table = table
        # The side that a dropped file's unit goes to.
        self._side: Side = "blue"

    def handle(self, event: Event) -> None:
        if event.type != pygame.DROPFILE:
            return
        if (path := Path(event.file)).suffix.lower() == ".toml":
            self._offer_file(path)
        else:
            self.app.go.import_sheet(path, self._offer_file)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Change the units", 1180, 520)
        foot = ui.cut_bottom(body, 36, 12)
        for side, column in zip(_SIDES, ui.columns(body, 2, 24), strict=True):
            ui.heading(side.title(), ui.cut_top(column, 26, 4))
            if ui.button(ui.cut_bottom(column, 34, 8), f"Add a {side} unit", icon="plus", key=side[0].upper()):
                self._side = side
                hint = "For your own, drop a stat sheet or a faction on the window."
                self.app.push(Picker("Add a unit from", self._sources, hint))
            for unit, row in ui.listing(column, f"{side.title()} units", self.table.battle.army(side), 52):
                self._draw_unit(ui, row, unit)
        if ui.button(ui.cut_right(foot, 130, 16), "Done", key="Esc", primary=True):
            self.app.pop()
        ui.text("Changes hold until Reset. Move freely puts a unit where you want it.", foot, theme.ASIDE)

    def _draw_unit(self, ui: Ui, row: Rect, unit: Unit) -> None:
        ui.box(row, theme.CARD)
        row, change = ui.inset(row, 10, 8), partial(_try, self.app, self.table)
        if ui.button(ui.cut_right(row, 36, 6), f"Remove {unit.name}", icon="trash"):
            change(partial(unit_changes.without, unit=unit))
        if ui.button(ui.cut_right(row, 96, 6), "Stats", icon="edit"):
            self.app.push(Stats(self.table, unit.profile))
        sizes, size = SIZES[unit.kind], len(unit.bases)
        if len(sizes) > 1:
            place, step = ui.cut_right(row, 124, 6), sizes[1] - sizes[0]
            if (wanted := ui.stepper(place, f"in {unit.name}", size, sizes[0], sizes[-1], step)) != size:
                change(partial(unit_changes.with_size, unit=unit, size=wanted))
        name, detail = ui.rows(row, 2, 0)
        ui.text(unit.name, name, theme.LABEL)
        ui.text(event_text.describe(unit), detail, theme.SMALL)

    def _sources(self) -> list[Choice]:
        sources = [("The lessons' cast", cast(), "")]
        sources += [(each.name, each.content.profiles if each.content else {}, each.error) for each in all_factions()]
        return [
            Choice(
                name,
                counted(len(profiles), "profile"),
                partial(self._offer, name, profiles),
                portrait_of(self.app, self._side, profiles, next(iter(profiles))) if profiles else None,
                error=error,
            )
            for name, profiles, error in sources
        ]

    def _offer_file(self, path: Path) -> None:
        attempt(self.app, "This file cannot be used", lambda: self._offer(path.stem, read_faction(path).profiles))

    def _offer(self, title: str, profiles: Mapping[str, Profile]) -> None:
        app, side = self.app, self._side
        choices = [
            Choice(
                profile_name(id, profile),
                f"{kinds_for(profile)[0].title()}, {counted(profile.points, 'point')} each",
                partial(_try, app, self.table, partial(unit_changes.with_new_unit, side=side, id=id, profile=profile)),
                portrait_of(app, side, profiles, id),
            )
            for id, profile in profiles.items()
        ]
        app.push(Picker(title, lambda: choices, f"It joins {side}."))


class Stats(Screen):
    overlay = True

    def __init__(self, table: Changeable, id: str) -> None:
        self.table, self.form = table, ProfileForm(self._keep, id)

    def draw(self, ui: Ui) -> None:
        body, battle = ui.dialog("Stats", 1400, 790), self.table.battle
        foot = ui.cut_bottom(body, 36, 12)
        used = {id for unit in battle.units.values() for id in profiles_in(unit)}
        self.form.draw(ui, self.app, body, {id: each for id, each in battle.scenario.profiles.items() if id in used})
        if ui.button(ui.cut_right(foot, 130, 16), "Done", key="Esc", primary=True):
            self.app.pop()
        ui.text("Changes hold for every unit with this profile, until Reset.", foot, theme.ASIDE)

    def _keep(self, id: str, profile: Profile, typed: bool) -> None:
        _try(self.app, self.table, partial(unit_changes.with_profile, id=id, profile=profile))
