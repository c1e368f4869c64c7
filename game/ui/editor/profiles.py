"""Edits the profiles of a scenario. A faction's file is never changed: the scenario keeps its own version."""

from pygame import Rect

from game.rules.profiles import Profile
from game.rules.wording import counted
from game.ui.editor.document import Document
from game.ui.factions.profile_form import ProfileForm, copy_of, new_profile
from game.ui.kit import Ui, theme
from game.ui.screen import Screen


class ProfileEditor(Screen):
    overlay = True

    def __init__(self, document: Document, id: str = "") -> None:
        self.document, self.form = document, ProfileForm(self._keep, id)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Profiles", 1400, 790)
        foot = ui.cut_bottom(body, 36, 12)
        self.form.draw(
            ui, self.app, body, self.document.scenario.profiles, lambda id: ", in use" * bool(self._users(id))
        )
        self._draw_foot(ui, foot)

    def _keep(self, id: str, profile: Profile, typed: bool = False) -> None:
        self.form.id = id
        self.document.edit(("profile", id) if typed else None, profiles=self.document.file.profiles | {id: profile})

    def _users(self, id: str) -> int:
        return sum(id in (entry.profile, entry.leader, *entry.specialists) for entry in self.document.file.units)

    def _draw_foot(self, ui: Ui, foot: Rect) -> None:
        document, id = self.document, self.form.id
        profiles, none = document.scenario.profiles, None if id else "There is no profile."
        if ui.button(ui.cut_left(foot, 132, 6), "New", icon="plus", key="N"):
            self._keep(*new_profile(profiles))
        if ui.button(ui.cut_left(foot, 132, 6), "Copy", icon="form", key="C", disabled=none):
            self._keep(*copy_of(id, profiles))
        kept = "A unit has this profile." if self._users(id) else None
        kept = none or kept or (None if id in document.file.profiles else "It belongs to a faction.")
        if ui.button(ui.cut_left(foot, 150, 6), "Delete", icon="trash", key="Del", disabled=kept):
            document.edit(profiles={other: each for other, each in document.file.profiles.items() if other != id})
        cannot = None if document.undos else "There is nothing to undo."
        if ui.button(ui.cut_left(foot, 150, 16), "Undo", icon="undo", key="Ctrl+Z", disabled=cannot):
            document.undo()
        if ui.button(ui.cut_right(foot, 130, 16), "Done", key="Esc", primary=True):
            self.app.pop()
        if document.faults:
            ui.text(
                f"The scenario has {counted(len(document.faults), 'rule break')}.", foot, theme.DETAIL, theme.WARNING
            )
        else:
            ui.text("Changes hold for this scenario only.", foot, theme.ASIDE)
