"""Edits one of the player's factions. Every change is written to its file at once, and can be undone."""

from collections.abc import Callable
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Event, Rect

from game.content.factions import name_from, profile_faults, profile_name
from game.content.files import BadFile
from game.content.pricing import repriced
from game.content.scale import rescaled, scale_warnings
from game.content.schema import MAX_PROFILES, FactionFile
from game.content.writing import write_toml
from game.rules.profiles import Profile
from game.ui.cards.page import page
from game.ui.dialog import confirm
from game.ui.factions.profile_form import ProfileForm, copy_of, new_profile
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

# Typing is written once the keys have rested so many seconds.
_PAUSE = 0.6


class FactionEditor(Screen):
    def __init__(self, path: Path, faction: FactionFile) -> None:
        self.path, self.faction, self._written = path, faction, faction
        self.form = ProfileForm(self._keep)
        self._before: list[FactionFile] = []
        self._typing, self._rested, self._fault = False, 0.0, ""
        self._warnings = scale_warnings(faction.profiles)

    def update(self, dt: float) -> None:
        self._rested += dt
        if self._typing and self._rested > _PAUSE:
            self._write()

    def may_quit(self, quit_anyway: Callable[[], None]) -> bool:
        if self._fault:
            self.app.push(confirm("Leave without the last changes?", self._fault, "Leave", quit_anyway))
        return not self._fault

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE and (profile := self.faction.profiles.get(self.form.id)):
            self.form.choose_look(self.app, profile)
            self.app.screen.handle(event)

    def closed(self) -> None:
        self._write()

    def _write(self) -> None:
        """A profile that breaks a rule waits to be mended. A change that the file cannot hold is taken back."""
        self._typing = False
        profiles = self.faction.profiles.items()
        faults = (f"{profile_name(id, each)}: {cause}" for id, each in profiles for _, cause in profile_faults(each))
        self._fault = next(faults, "")
        try:
            if self.faction != self._written and not self._fault:
                write_toml(self.path, self.faction, overwrite=True)
        except BadFile as error:
            self.faction = self._written
            self.app.toast(f"That change was not kept: the faction {error.cause}.", warning=True)
        self._written = self._written if self._fault else self.faction
        self._warnings = scale_warnings(self.faction.profiles)
        self.app.redraw()

    def _change(self, faction: FactionFile, typed: bool = False) -> None:
        if faction == self.faction:
            return
        if not (typed and self._typing):
            self._before.append(self.faction)
        self.faction, self._typing, self._rested = faction, typed, 0.0
        if not typed:
            self._write()

    def _set(self, profiles: dict[str, Profile], typed: bool = False) -> None:
        self._change(replace(self.faction, profiles=profiles), typed)

    def _keep(self, id: str, profile: Profile, typed: bool = False) -> None:
        self.form.id = id
        self._set(self.faction.profiles | {id: profile}, typed)

    def draw(self, ui: Ui) -> None:
        top, body, bottom = page(ui, "Faction")
        name = ui.field(ui.cut_left(top, 340, 12), name_from(self.path), self.faction.name, icon="edit")
        description = ui.field(top, "A line about it, for the picker", self.faction.description, limit=2_000)
        self._change(replace(self.faction, name=name, description=description), typed=True)
        body = ui.centred(body, 1400, 900)
        self._draw_scale(ui, ui.cut_bottom(body, 40, 6))
        self.form.draw(ui, self.app, body, self.faction.profiles)
        self._draw_buttons(ui, bottom)

    def _draw_scale(self, ui: Ui, rect: Rect) -> None:
        if self._fault:
            ui.paragraph(self._fault, rect, theme.BODY, theme.WARNING)
        if self._fault or not self._warnings:
            return
        tip = "Brings each stat that is far off onto the game's scale, and keeps their order."
        if ui.button(ui.inset(ui.cut_right(rect, 130, 12), 0, 3), "Rescale", tip=tip):
            self._set(rescaled(self.faction.profiles))
            return
        ui.icon("threat", ui.cut_left(rect, 24, 8).center, theme.WARNING)
        more = f" And {len(self._warnings) - 1} more such." * (len(self._warnings) > 1)
        ui.paragraph(self._warnings[0] + more, rect, theme.DETAIL, theme.WARNING)
        ui.area(rect, "Warnings", tip="\n".join(self._warnings))

    def _draw_buttons(self, ui: Ui, bar: Rect) -> None:
        profiles, id = self.faction.profiles, self.form.id
        full = f"A faction has at most {MAX_PROFILES} profiles." if len(profiles) >= MAX_PROFILES else None
        if ui.button(ui.cut_left(bar, 170, 8), "New profile", icon="plus", disabled=full):
            self._keep(*new_profile(profiles))
        none = None if id in profiles else "There is no profile."
        if ui.button(ui.cut_left(bar, 120, 8), "Copy", icon="form", disabled=full or none):
            self._keep(*copy_of(id, profiles))
        last = "A faction needs a profile." if len(profiles) <= 1 else None
        if ui.button(ui.cut_left(bar, 180, 8), "Delete profile", icon="trash", disabled=last):
            self._set({other: each for other, each in profiles.items() if other != id})
        if ui.button(ui.cut_left(bar, 230, 8), "Suggested prices for all"):
            self._set(repriced(profiles))
        nothing = None if self._before else "There is nothing to undo."
        if ui.button(ui.cut_left(bar, 170, 20), "Undo", icon="undo", key="Ctrl+Z", disabled=nothing):
            self.faction = self._before.pop()
            self._write()
        if ui.button(ui.cut_right(bar, 210, 20), "Done", icon="check", key="Esc", primary=True):
            self._write()
            if self.may_quit(self.app.pop):
                self.app.pop()
        ui.text("Not saved yet." if self._fault else "Changes are saved as you go.", bar, theme.ASIDE, align="right")
