"""Edits the profiles of a scenario. A faction's file is never changed: the scenario keeps its own version."""

from typing import TypeVar, get_args

from msgspec.structs import replace
from pygame import Rect

from game.art.subjects import FIGURES
from game.content.factions import profile_name, title
from game.content.units import LONGEST_NAME, free_id
from game.rules.profiles import MAX_STAT, Melee, Profile, Role, Shooting, Trait
from game.rules.wording import counted
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.editor.document import Bench
from game.ui.editor.widgets import ROW, Numbers, captioned, row_card
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

Arm = TypeVar("Arm", Melee, Shooting)
_ROLES: dict[Role, str] = {role: role.title() for role in get_args(Role)}
_NEW = Profile(role="goon", points=10, move=6, initiative=3, defence=3, resilience=4, melee=Melee(dice=1, damage=4))
_GUN = Shooting(short=1, long=1, range=18, damage=4)
_COLUMNS = 5
# Each whole-number stat's key, caption, least and most.
_STATS = (
    ("points", "Points", 1, 100_000),
    ("initiative", "Initiative", -MAX_STAT, MAX_STAT),
    ("defence", "Defence", 0, MAX_STAT),
    ("resilience", "Resilience", 0, MAX_STAT),
    ("wounds", "Wounds", 1, MAX_STAT),
    ("max_shock", "Max Shock", 0, MAX_STAT),
    ("discipline", "Discipline", 0, MAX_STAT),
    ("resolve", "Resolve", 1, MAX_STAT),
)


class ProfileEditor(Screen):
    overlay = True

    def __init__(self, bench: Bench, id: str = "") -> None:
        self.bench, self.id = bench, id
        self._numbers = Numbers()

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Profiles", 1120, 680)
        foot, shelf = ui.cut_bottom(body, 36, 12), ui.cut_left(body, 270, 24)
        profiles = self.bench.scenario.profiles
        self.id = self.id if self.id in profiles else next(iter(profiles), "")
        # First, so that a number still being typed goes to the profile that it was typed for.
        if self.id:
            if (profile := self._draw_form(ui, body, profiles[self.id])) != profiles[self.id]:
                named = profile.name != profiles[self.id].name
                self._keep(self.id, profile, ("profile", self.id) if named else None)
        else:
            ui.text("There are none yet. Make one, or place a unit from a faction.", body, theme.ASIDE, align="centre")
        reveal = list(profiles).index(self.id) if self.id else None
        for (id, each), row in ui.listing(shelf, "Profiles", list(profiles.items()), 50, gap=4, reveal=reveal):
            detail = f"{each.role.title()}, {counted(each.points, 'point')}" + (", in use" if self._users(id) else "")
            clicked, tile = row_card(ui, row, profile_name(id, each), detail, id == self.id)
            draw_portrait(ui, tile, self.app.studio, figure(id, each, "blue"))
            self.id = id if clicked else self.id
        self._draw_foot(ui, foot)

    def _keep(self, id: str, profile: Profile, run: tuple[str, str] | None = None) -> None:
        self.id = id
        self.bench.edit(run, profiles=self.bench.file.profiles | {id: profile})

    def _users(self, id: str) -> int:
        return sum(id in (entry.profile, entry.leader) for entry in self.bench.file.units)

    def _draw_foot(self, ui: Ui, foot: Rect) -> None:
        bench, id = self.bench, self.id
        profiles, none = bench.scenario.profiles, None if id else "There is no profile."
        if ui.button(ui.cut_left(foot, 132, 6), "New", icon="plus", key="N"):
            self._keep(free_id("new_profile", profiles, "_"), _NEW)
        if ui.button(ui.cut_left(foot, 132, 6), "Copy", icon="form", key="C", disabled=none):
            name = free_id(profile_name(id, profiles[id]), [profile_name(*each) for each in profiles.items()], " ")
            self._keep(free_id(id, profiles, "_"), replace(profiles[id], name=name, figure=profiles[id].figure or id))
        kept = "A unit has this profile." if self._users(id) else None
        kept = none or kept or (None if id in bench.file.profiles else "It belongs to a faction.")
        if ui.button(ui.cut_left(foot, 150, 6), "Delete", icon="trash", key="Del", disabled=kept):
            bench.edit(profiles={other: each for other, each in bench.file.profiles.items() if other != id})
        cannot = None if bench.undos else "There is nothing to undo."
        if ui.button(ui.cut_left(foot, 150, 16), "Undo", icon="undo", key="Ctrl+Z", disabled=cannot):
            bench.undo()
        if ui.button(ui.cut_right(foot, 130, 16), "Done", key="Esc", primary=True):
            self.app.pop()
        if bench.faults:
            ui.text(f"The scenario has {counted(len(bench.faults), 'rule break')}.", foot, theme.DETAIL, theme.WARNING)
        else:
            ui.text("Changes hold for this scenario only.", foot, theme.ASIDE)

    def _draw_form(self, ui: Ui, body: Rect, profile: Profile) -> Profile:
        profile = self._draw_identity(ui, ui.cut_top(body, 112, 10), profile)
        cells = [cell for _ in range(2) for cell in ui.columns(ui.cut_top(body, 52, 6), _COLUMNS, 12)]
        for (key, caption, least, most), cell in zip(_STATS, cells, strict=False):
            most = 1 if key == "wounds" and profile.role != "hero" and profile.wounds == 1 else most
            value = self._numbers.whole(ui, captioned(ui, cell, caption), caption, getattr(profile, key), least, most)
            profile = replace(profile, **{key: value})
        move = self._numbers.edit(ui, captioned(ui, cells[-2], "Move, inches"), "Move", profile.move, 0, 120)
        base = self._numbers.edit(ui, captioned(ui, cells[-1], "Base, inches"), "Base", profile.base, 0.25, 12, 0.25)
        every: tuple[Trait, ...] = get_args(Trait)
        switches = zip(every, ui.columns(ui.cut_top(body, 36, 6), len(every), 12), strict=True)
        traits = tuple(trait for trait, cell in switches if ui.toggle(cell, trait.title(), trait in profile.traits))
        ui.heading("Melee", ui.cut_top(body, 24))
        dice, *harm = ui.columns(ui.cut_top(body, 52, 12), _COLUMNS, 12)
        melee = self._draw_harm(ui, harm, "Melee", profile.melee)
        melee = replace(
            melee, dice=self._numbers.whole(ui, captioned(ui, dice, "Dice"), "Dice", melee.dice, 0, MAX_STAT)
        )
        return replace(
            profile,
            move=move,
            base=base,
            traits=profile.traits if set(traits) == set(profile.traits) else traits,
            melee=melee,
            shooting=self._draw_shooting(ui, body, profile.shooting),
        )

    def _draw_identity(self, ui: Ui, rect: Rect, profile: Profile) -> Profile:
        draw_portrait(ui, ui.cut_left(rect, 112, 16), self.app.studio, figure(self.id, profile, "blue"))
        top, bottom = ui.rows(rect, 2, 6)
        name = ui.field(captioned(ui, top, "Name"), title(self.id), profile.name, limit=LONGEST_NAME)
        roles, looks = ui.columns(bottom, (3, 2), 12)
        if (role := ui.choice(captioned(ui, roles, "Role"), _ROLES, profile.role)) != profile.role:
            profile = replace(profile, role=role, wounds=profile.wounds if role == "hero" else 1)
        back, on = ui.columns(captioned(ui, looks, "Miniature"), 2, 6)
        if step := ui.button(on, "Next", icon="right", key=".") - ui.button(back, "Back", icon="left", key=","):
            now = profile.figure or self.id
            profile = replace(
                profile, figure=FIGURES[(FIGURES.index(now) + step) % len(FIGURES) if now in FIGURES else 0]
            )
        return replace(profile, name=name)

    def _draw_shooting(self, ui: Ui, body: Rect, gun: Shooting | None) -> Shooting | None:
        ui.heading("Shooting", ui.cut_top(body, 24))
        switch, *cells = ui.columns(ui.cut_top(body, 52, 6), _COLUMNS, 12)
        if not ui.toggle(ui.cut_bottom(switch, ROW), "It shoots", gun is not None):
            return None
        gun, numbers = gun or _GUN, self._numbers
        gun = replace(
            gun,
            range=numbers.edit(
                ui, captioned(ui, cells[0], "Range, inches"), "Range", gun.range, min(1, gun.range), 400
            ),
            short=numbers.whole(ui, captioned(ui, cells[1], "Dice, short range"), "Short", gun.short, 0, MAX_STAT),
            long=numbers.whole(ui, captioned(ui, cells[2], "Dice, long range"), "Long", gun.long, 0, MAX_STAT),
        )
        return self._draw_harm(ui, ui.columns(ui.cut_top(body, 52), _COLUMNS, 12)[1:], "Shot", gun)

    def _draw_harm(self, ui: Ui, cells: list[Rect], name: str, arm: Arm) -> Arm:
        shocks = arm.damage is None
        if ui.choice(captioned(ui, cells[0], "A hit does"), {False: "Damage", True: "Shock"}, shocks) != shocks:
            return replace(arm, damage=4, shock=None) if shocks else replace(arm, damage=None, shock=1)
        whole = self._numbers.whole
        if arm.damage is None:
            shock = whole(ui, captioned(ui, cells[1], "Shock"), f"{name} shock", arm.shock or 1, 1, MAX_STAT)
            return arm if shock == (arm.shock or 1) else replace(arm, shock=shock)
        damage = whole(ui, captioned(ui, cells[1], "Damage"), f"{name} damage", arm.damage, 0, MAX_STAT)
        dice = whole(ui, captioned(ui, cells[2], "Damage dice"), f"{name} damage dice", arm.damage_dice, 0, MAX_STAT)
        return replace(arm, damage=damage, damage_dice=dice)
