"""The muster screen: a faction's profiles on the left, and the army made of them on the right."""

from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import accumulate, pairwise

from msgspec.structs import replace
from pygame import Rect

from game.content.factions import profile_name
from game.content.profile_text import ability_text
from game.content.schema import MAX_UNITS_IN_ARMY, ArmyUnit
from game.content.sharing.exporting import export_army
from game.content.skirmish.armies import Army, points_of, size_of, unit_name
from game.content.skirmish.mustering import SIZES, kinds_for, leaders_for, recruit, resized, specialists_for
from game.content.skirmish.plan import Force, Plan
from game.rules.kinds.stragglers import MOST_STRAGGLERS
from game.rules.profiles import LARGE_ROLES, Profile
from game.rules.table import Side
from game.rules.units import Formation, Kind
from game.rules.wording import counted, exact_inches, listed
from game.ui.cards.page import page
from game.ui.cards.portraits import TURF, draw_portrait, figure
from game.ui.dialog import Renaming
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen
from game.ui.share_dialog import SHARE_TIP, share
from game.ui.skirmish.choices import army_picker, portrait_of
from game.ui.skirmish.parts import draw_total, makeup, weapons
from game.ui.skirmish.picker import Choice, Picker
from game.ui.skirmish.saving import save_armies
from game.ui.skirmish.specialists import Specialists, why_no_specialists

_KINDS: dict[Kind, str] = {
    "lone": "One model on its own.",
    "squad": "A leader and goons, who pool their dice.",
    "mob": "Troops who attack as one, with a bonus die for every two.",
    "regiment": "1 to 4 companies, in line or column.",
    "horde": "6 or 8 irregular companies, two deep, with extra dice to the front.",
}
_FORMATIONS: dict[Formation, str] = {"line": "Line", "column": "Column"}
_ON_PARADE = 12
# A card's padding, and the list's scroll bar.
_CARD_MARGINS = 32


class Muster(Screen):
    """Every change goes straight into the plan, and can be undone."""

    def __init__(self, plan: Plan, side: Side) -> None:
        self.plan, self.side = plan, side
        self._before: list[Force] = []
        self._profile_row = self._unit_row = 0  # The rows that the keys act on.
        # Where each profile's card begins, and what that was worked out for.
        self._tops = [0]
        self._measured: object = None

    @property
    def army(self) -> Army:
        return self.plan.forces[self.side].army

    def draw(self, ui: Ui) -> None:
        top, body, bottom = page(ui, "Muster")
        ui.badge(self.side, ui.cut_left(top, 24, 10).center, size=24)
        ui.text(self.plan.forces[self.side].faction_name, top, theme.NAME, theme.SIDE_TEXT[self.side])
        profiles, army = ui.columns(ui.centred(body, 1760, 9999), (9, 11), 16)
        note = "points for one model or company. Up and Down choose"
        ui.heading("Profiles", ui.cut_top(profiles, 22, 8), note)
        self._draw_profiles(ui, profiles)
        self._draw_army(ui, army)
        self._draw_buttons(ui, bottom)

    def _draw_profiles(self, ui: Ui, rect: Rect) -> None:
        """Each card is as tall as its weapons and abilities need."""
        profiles, width, gap = self.army.profiles, rect.width - ui.px(_CARD_MARGINS), ui.px(5)
        if self._measured != (measured := (profiles, width, ui.scale)):
            words = (
                sum(ui.paragraph_height(line, width, theme.DETAIL) for line in _lines(each))
                for each in profiles.values()
            )
            self._measured, self._tops = measured, [0, *accumulate(ui.px(90) + height + gap for height in words)]
        if (cursor := ui.cursor(self._profile_row, len(profiles))) != self._profile_row:
            self._profile_row = cursor
            ui.scroll_to("Profiles", max(0, self._tops[cursor] - rect.height // 3))
        with ui.scroll(rect, "Profiles", self._tops[-1] - gap) as sheet:
            for index, (id, (top, bottom)) in enumerate(zip(profiles, pairwise(self._tops), strict=True)):
                row = Rect(sheet.left, sheet.top + top, sheet.width, bottom - top - gap)
                if row.colliderect(rect) or index == cursor:
                    if ui.card(row, "Profile"):
                        self._profile_row = index
                    self._draw_profile(ui, row, id, profiles[id], at_cursor=index == self._profile_row)

    def _change(self, change: Callable[[], object]) -> None:
        self._before.append(copy(self.plan.forces[self.side]))
        change()

    def _set_units(self, units: tuple[ArmyUnit, ...]) -> None:
        self._change(partial(self.plan.set_army, self.side, replace(self.army, units=units)))

    def _put(self, index: int, *units: ArmyUnit) -> None:
        """These in place of that one."""
        self._set_units((*self.army.units[:index], *units, *self.army.units[index + 1 :]))

    def _draw_profile(self, ui: Ui, row: Rect, id: str, profile: Profile, at_cursor: bool) -> None:
        if at_cursor:
            ui.box(row, theme.CURSOR)
        inner, name = ui.inset(row, 8), profile_name(id, profile)
        words, inner = inner, ui.cut_top(inner, 68, 6)
        for line in _lines(profile):
            words.top += ui.paragraph(line, words, theme.DETAIL).height
        draw_portrait(ui, ui.cut_left(inner, 68, 12), self.app.studio, figure(id, profile, self.side))
        full = f"An army has at most {MAX_UNITS_IN_ARMY} units." if len(self.army.units) >= MAX_UNITS_IN_ARMY else None
        for kind, place, key in zip(
            kinds_for(profile), ui.rows(ui.cut_right(inner, 138, 12), 2, 6), "12", strict=False
        ):
            unit = recruit(id, kind)
            tip = f"{_KINDS[kind]}\nAdds {size_of(unit)} for {points_of(unit, self.army.profiles)} points."
            called = profile.role if profile.role in LARGE_ROLES else kind
            if ui.button(place, called.title(), icon="plus", key=key * at_cursor, tip=tip, disabled=full):
                self._unit_row = len(self.army.units)
                self._set_units((*self.army.units, unit))
        title = ui.cut_top(inner, 22, 2)
        ui.text(str(profile.points), ui.cut_right(title, 56), theme.STAT, theme.GOLD, "right")
        about = "   " + ", ".join((profile.role, *profile.traits)).capitalize()
        about += f". {profile.notes}" * bool(profile.notes)
        ui.text([Run(name, style=theme.LABEL), Run(about, colour=theme.MUTED)], title, theme.DETAIL)
        for (label, value), cell in zip(_stats(profile), ui.columns(inner, 6, 4), strict=False):
            ui.box(cell, theme.WELL)
            number, caption = ui.rows(ui.inset(cell, 1, 3), (5, 4), 0)
            ui.text(value, number, theme.LABEL, align="centre")
            ui.text(label, caption, theme.Style(11, colour=theme.MUTED), align="centre")

    def _draw_army(self, ui: Ui, rect: Rect) -> None:
        ui.heading("Army", ui.cut_top(rect, 22, 8), f"{counted(len(self.army.units), 'unit')}. PgUp and PgDn choose")
        body = ui.panel(rect, theme.PANEL, 12)
        naming, total = ui.columns(ui.cut_top(body, 42, 12), 2, 24)
        naming = ui.inset(naming, 0, 3)
        empty = None if self.army.units else "There is nothing to save yet."
        if ui.button(ui.cut_right(naming, 130, 8), "Save", icon="save", key="Ctrl+S", disabled=empty):
            save_armies(self.app, self.plan, [self.side])
        name = ui.field(naming, "Name this army", self.army.name)
        if name != self.army.name:
            self.plan.set_army(self.side, replace(self.army, name=name))
        draw_total(ui, total, self.army.points, self.plan.points, self.side)
        if not self.army.units:
            ui.text("Add units from the profiles on the left.", body, theme.ASIDE, align="centre")
        units = list(enumerate(self.army.units))
        self._unit_row = ui.cursor(self._unit_row, len(units), ("PgUp", "PgDn"))
        for (index, unit), row in ui.listing(body, "Army", units, 84, reveal=self._unit_row):
            self._draw_unit(ui, row, index, unit)

    def _draw_unit(self, ui: Ui, row: Rect, index: int, unit: ArmyUnit) -> None:
        if ui.card(row, "Unit"):
            self._unit_row = index
        profiles, at_cursor = self.army.profiles, index == self._unit_row
        if at_cursor:
            ui.box(row, theme.CURSOR)
        inner = ui.inset(row, 8)
        if ui.button(ui.centred(ui.cut_right(inner, 34, 8), 34, 34), "Remove", icon="trash", key="Del" * at_cursor):
            self._put(index)
        ui.text(str(points_of(unit, profiles)), ui.cut_right(inner, 52, 12), theme.STAT, theme.GOLD, "right")
        self._draw_parade(ui, ui.cut_left(inner, inner.width / ui.scale - 520, 12), unit)
        title, controls = ui.cut_top(inner, 30, 6), inner
        self._draw_name(ui, title, index, unit)
        if len(sizes := SIZES[unit.kind]) > 1:
            box = ui.cut_left(controls, 116, 10)
            size = ui.stepper(
                box,
                "companies" if unit.companies else "models",
                size_of(unit),
                sizes[0],
                sizes[-1],
                sizes[1] - sizes[0],
                keys=("Left" * at_cursor, "Right" * at_cursor),
            )
            if size != size_of(unit):
                self._put(index, resized(unit, size))
        if unit.kind == "squad":
            self._draw_specialists(ui, ui.cut_right(controls, 150, 6), index, unit)
            leader = profile_name(unit.leader, profiles[unit.leader]) if unit.leader else "one of their own"
            tip = "The squad uses its leader's Discipline."
            if ui.button(controls, f"Leader: {leader}", key="L" * at_cursor, tip=tip):
                self.app.push(Picker("Who leads?", partial(self._leaders, index, unit)))
        elif unit.kind == "regiment":
            formation = ui.choice(ui.cut_left(controls, 170), _FORMATIONS, unit.formation, "F" * at_cursor)
            if formation != unit.formation:
                self._put(index, replace(unit, formation=formation))

    def _draw_specialists(self, ui: Ui, rect: Rect, index: int, unit: ArmyUnit) -> None:
        offered, key = specialists_for(unit.profile, self.army.profiles), "I" * (index == self._unit_row)
        label = counted(len(unit.specialists), "specialist") if unit.specialists else "Specialists"
        names = [profile_name(id, self.army.profiles[id]) for id in unit.specialists]
        tip = f"{listed(names)}." if names else "Give the squad goons with weapons of their own."
        if ui.button(rect, label, key=key, tip=tip, selected=bool(names), disabled=why_no_specialists(offered)):

            def keep(specialists: tuple[str, ...]) -> None:
                self._put(index, replace(unit, specialists=specialists))

            self.app.push(Specialists(offered, unit.specialists, self.side, size_of(unit), keep))

    def _draw_name(self, ui: Ui, rect: Rect, index: int, unit: ArmyUnit) -> None:
        warning, profiles = self._warning(unit), self.army.profiles
        kind = makeup(unit, profiles) if unit.kind == "lone" else unit.kind.title()
        if unit.name:
            kind += f", {profile_name(unit.profile, profiles[unit.profile])}"
        about = Run(f"   {warning or kind}", colour=theme.WARNING if warning else theme.MUTED)
        pencil = ui.cut_right(rect, 26)
        ui.text([Run(unit_name(unit, profiles), style=theme.LABEL), about], rect, theme.DETAIL)
        ui.icon("edit", pencil.center, theme.GOLD if ui.hovering(pencil) else theme.FAINT, 16)
        if ui.area(pencil, "Rename", key="N" * (index == self._unit_row), tip="Give this unit a name (N)."):

            def rename(name: str) -> None:
                self._put(index, replace(unit, name=name))

            self.app.push(Renaming("Name the unit", "Such as Vane's Fusiliers", unit.name, rename))

    def _draw_parade(self, ui: Ui, rect: Rect, unit: ArmyUnit) -> None:
        ui.box(rect, TURF)
        count, profiles = min(size_of(unit), _ON_PARADE), self.army.profiles
        ranks = 2 if unit.kind == "horde" or count > 7 else 1
        files = -(-count // ranks)
        size = ui.px(28 if ranks == 2 else 56 if count == 1 else 42)
        pitch = min(size, (rect.width - ui.px(8) - size) / max(1, files - 1))
        ids = [unit.leader or unit.profile, *[unit.profile] * (count - 1 - len(unit.specialists)), *unit.specialists]
        for number, id in reversed(list(enumerate(ids))):
            leads = number == 0 and unit.kind == "squad"
            rank, file = divmod(number, files)
            at = rect.centerx + (file - (files - 1) / 2) * pitch, rect.centery + (rank - (ranks - 1) / 2) * size
            ui.stamp(self.app.studio.portrait(figure(id, profiles[id], self.side, leads), size), at)

    def _warning(self, unit: ArmyUnit) -> str:
        if not self.plan.field.holds(self.side, unit, self.army.profiles):
            return "Too big for the zone"
        if not self.plan.field.lets_out(self.side, unit, self.army.profiles):
            return "No way out of the zone"
        few = self.army.profiles[unit.profile].role == "troop" and size_of(unit) <= MOST_STRAGGLERS
        return "So few are stragglers" if few and self.plan.options.stragglers else ""

    def _leaders(self, index: int, unit: ArmyUnit) -> list[Choice]:
        profiles, found = self.army.profiles, []
        for leader in leaders_for(unit.profile, profiles):
            id = leader or unit.profile
            profile = profiles[id]
            detail = f"{profile.points} points. Discipline {profile.discipline}, Initiative {profile.initiative}, "
            found.append(
                Choice(
                    profile_name(id, profile) if leader else "One of their own",
                    f"{detail}{counted(profile.wounds, 'Wound')}.",
                    partial(self._put, index, replace(unit, leader=leader)),
                    portrait_of(self.app, self.side, profiles, id),
                    leader == unit.leader,
                )
            )
        return found

    def _draw_buttons(self, ui: Ui, bar: Rect) -> None:
        if ui.button(ui.cut_left(bar, 200, 8), "Muster for me", icon="dice", key="R"):
            self._change(partial(self.plan.muster, self.side))
        if ui.button(ui.cut_left(bar, 190, 8), "Saved armies", icon="folder", key="A"):
            load = partial(self.plan.set_army, self.side, saved=True)
            self.app.push(army_picker(self.app, self.side, lambda army: self._change(partial(load, army))))
        empty = None if self.army.units else "It is empty."
        if ui.button(ui.cut_left(bar, 130, 8), "Clear", icon="trash", key="C", disabled=empty):
            self._set_units(())
        nothing = None if self._before else "There is nothing to undo."
        if ui.button(ui.cut_left(bar, 170, 8), "Undo", icon="undo", key="Ctrl+Z", disabled=nothing):
            self.plan.forces[self.side] = self._before.pop()
        empty = None if self.army.units else "There is nothing to share yet."
        if ui.button(ui.cut_left(bar, 130, 20), "Share", icon="share", key="S", tip=SHARE_TIP, disabled=empty):
            share(self.app, partial(export_army, self.army))
        if ui.button(ui.cut_right(bar, 210, 20), "Done", icon="check", key="Esc", primary=True):
            self.app.pop()
        if self.army.units:
            ui.text(self.plan.why_not_army(self.side) or "", bar, colour=theme.WARNING, align="right")


def _stats(profile: Profile) -> list[tuple[str, str]]:
    own = {
        "hero": [("Discipline", profile.discipline), ("Wounds", profile.wounds)],
        "goon": [("Discipline", profile.discipline), ("Max Shock", profile.max_shock)],
        "troop": [("Resolve", profile.resolve), ("Max Shock", profile.max_shock)],
        "company": [("Resolve", profile.resolve)],
    }
    stats = [("Initiative", profile.initiative), ("Defence", profile.defence), ("Resilience", profile.resilience)]
    stats += own["hero" if profile.role in LARGE_ROLES else profile.role]
    return [("Move", exact_inches(profile.move)), *((label, str(value)) for label, value in stats)]


def _lines(profile: Profile) -> list[list[Run]]:
    abilities = ([Run(f"{each.name} ", colour=theme.GOLD), Run(ability_text(each))] for each in profile.abilities)
    return [weapons(profile), *abilities]
