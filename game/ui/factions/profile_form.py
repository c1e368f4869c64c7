"""The form that edits a profile, and the list to pick one from: for a faction and for a scenario alike."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, get_args

from msgspec.structs import replace
from pygame import Rect

from game.art.subjects import FIGURES
from game.content.factions import MANY_WOUNDS, profile_name, title
from game.content.pricing import MOST_POINTS, is_mispriced, suggested_points
from game.content.scale import keys_off_scale, usual_gun, usual_profile
from game.content.units import LONGEST_NAME, free_id
from game.rules.profiles import MAX_NOTES, MAX_STAT, Melee, Profile, Role, Shooting, Trait
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.factions.ability_form import AbilityForm
from game.ui.factions.looks import LookPicker
from game.ui.fields import ROW, Numbers, captioned, row_card
from game.ui.kit import Ui, theme

Arm = TypeVar("Arm", Melee, Shooting)
# Gets a profile's id, its new value, and whether the change is only a key typed in its text.
Keep = Callable[[str, Profile, bool], object]
_ROLES: dict[Role, str] = {role: role.title() for role in get_args(Role)}
_PAGES = {"stats": "Stats and weapons", "second": "Second weapons", "abilities": "Abilities"}
_COLUMNS = 7
# Each number's key, caption, least, most and step.
_STATS = (
    ("move", "Move", 0, 120, 1),
    ("initiative", "Initiative", -MAX_STAT, MAX_STAT, 1),
    ("defence", "Defence", 0, MAX_STAT, 1),
    ("resilience", "Resilience", 0, MAX_STAT, 1),
    ("armour", "Armour", 0, MAX_STAT, 1),
    ("wounds", "Wounds", 1, MAX_STAT, 1),
    ("base", "Base", 0.25, 12, 0.25),
    ("max_shock", "Max Shock", 0, MAX_STAT, 1),
    ("discipline", "Discipline", 0, MAX_STAT, 1),
    ("resolve", "Resolve", 1, MAX_STAT, 1),
    ("points", "Points", 1, MOST_POINTS, 1),
)
_LENGTHS = ("move", "base")


def new_profile(profiles: Mapping[str, Profile]) -> tuple[str, Profile]:
    profile = usual_profile("goon")
    return free_id("new_profile", profiles, "_"), replace(profile, points=suggested_points(profile))


def copy_of(id: str, profiles: Mapping[str, Profile]) -> tuple[str, Profile]:
    name = free_id(profile_name(id, profiles[id]), [profile_name(*each) for each in profiles.items()], " ")
    look = profiles[id].figure or (id if id in FIGURES else "")
    return free_id(id, profiles, "_"), replace(profiles[id], name=name, figure=look)


class ProfileForm:
    """`id` is the profile on show. It needs 1,240 by 620 units."""

    def __init__(self, keep: Keep, id: str = "") -> None:
        self.keep, self.id = keep, id
        self._numbers, self._page = Numbers(), "stats"
        self._abilities = AbilityForm(self._numbers)
        self._off: set[str] = set()

    def draw(
        self,
        ui: Ui,
        app: App,
        body: Rect,
        profiles: Mapping[str, Profile],
        remark: Callable[[str], str] = lambda id: "",
    ) -> None:
        """`remark` gives a few more words for a profile's row in the list."""
        side = ui.cut_left(body, 260, 24)
        id = self.id = self.id if self.id in profiles else next(iter(profiles), "")
        if not id:
            ui.text("There are no profiles yet.", body, theme.ASIDE, align="centre")
            return
        # First, so that a number still being typed goes to the profile that it was typed for.
        if (profile := self._draw_form(ui, app, body, profiles[id])) != profiles[id]:
            self.keep(id, profile, ui.router.focused() is not None)
        listed = list(profiles.items())
        for (other, each), row in ui.listing(side, "Profiles", listed, 50, gap=4, reveal=list(profiles).index(id)):
            detail = f"{each.role.title()}, {counted(each.points, 'point')}{remark(other)}"
            clicked, tile = row_card(ui, row, profile_name(other, each), detail, other == id)
            draw_portrait(ui, tile, app.studio, figure(other, each, "blue"))
            self.id = other if clicked else self.id

    def choose_look(self, app: App, profile: Profile) -> None:
        id = self.id
        app.push(LookPicker(id, profile, lambda chosen: self.keep(id, chosen, False)))

    def _draw_form(self, ui: Ui, app: App, body: Rect, profile: Profile) -> Profile:
        profile = self._draw_identity(ui, app, ui.cut_top(body, 112, 12), profile)
        page, self._off = self._page, keys_off_scale(profile)
        self._page = ui.choice(ui.cut_top(body, 34, 10), _PAGES, page)
        if page == "abilities":
            return replace(profile, abilities=self._abilities.draw(ui, body, profile.abilities))
        if page == "second":
            ui.heading("Second melee weapon", ui.cut_top(body, 24))
            has = ui.toggle(ui.cut_left(ui.cut_top(body, ROW, 6), 260), "It has one", profile.second_melee is not None)
            blade = self._draw_melee(ui, body, "second_melee", profile.second_melee or profile.melee) if has else None
            ui.heading("Second gun", ui.cut_top(body, 24))
            return replace(
                profile, second_melee=blade, second_shooting=self._draw_gun(ui, body, "second_shooting", profile)
            )
        profile = self._draw_stats(ui, body, profile)
        ui.heading("Melee", ui.cut_top(body, 24))
        melee = self._draw_melee(ui, body, "melee", profile.melee)
        ui.heading("Shooting", ui.cut_top(body, 24))
        gun = self._draw_gun(ui, body, "shooting", profile)
        notes = ui.field(ui.cut_top(body, ROW), "Notes for its card", profile.notes, limit=MAX_NOTES)
        return replace(profile, melee=melee, shooting=gun, notes=notes)

    def _draw_identity(self, ui: Ui, app: App, rect: Rect, profile: Profile) -> Profile:
        portrait, id = ui.cut_left(rect, 112, 16), self.id
        draw_portrait(ui, portrait, app.studio, figure(id, profile, "blue"))
        top, bottom = ui.rows(rect, 2, 6)
        look = captioned(ui, ui.cut_right(top, 220, 12), "Miniature or picture")
        if ui.button(look, "Choose a look", icon="eye") | ui.area(portrait, "Portrait", tip="Choose a look."):
            self.choose_look(app, profile)
        name = ui.field(captioned(ui, top, "Name"), title(id), profile.name, limit=LONGEST_NAME)
        if (role := ui.choice(captioned(ui, bottom, "Role"), _ROLES, profile.role)) != profile.role:
            profile = replace(profile, role=role, wounds=profile.wounds if role in MANY_WOUNDS else 1)
        return replace(profile, name=name)

    def _number(self, ui: Ui, cell: Rect, caption: str, key: str) -> Rect:
        """Writes the caption, marks a stat that is far off the scale, and returns the room for the number."""
        if key in self._off:
            mark = ui.cut_right(ui.cut_top(cell.copy(), 20), 18)
            ui.icon("threat", mark.center, theme.WARNING, 14)
            ui.area(mark, "Off the scale", tip="This is far off the game's scale.")
        return captioned(ui, cell, caption)

    def _draw_stats(self, ui: Ui, body: Rect, profile: Profile) -> Profile:
        cells = [cell for _ in range(2) for cell in ui.columns(ui.cut_top(body, 52, 6), _COLUMNS, 10)]
        for (key, caption, least, most, step), cell in zip(_STATS, cells, strict=False):
            if key == "armour" or (key == "wounds" and profile.role not in MANY_WOUNDS):
                most = profile.resilience if key == "armour" else 1
            place = self._number(ui, cell, caption + ", inches" * (key in _LENGTHS), key)
            value = self._numbers.edit(ui, place, caption, min(most, getattr(profile, key)), least, most, step)
            profile = replace(profile, **{key: float(value) if key in _LENGTHS else round(value)})
        price, suggested = (
            ui.cut_bottom(cells[len(_STATS)].unionall(cells[len(_STATS) :]), ROW),
            suggested_points(profile),
        )
        same = "That is its price." if suggested == profile.points else None
        if ui.button(ui.cut_right(price, 120, 8), "Use that", disabled=same):
            profile = replace(profile, points=suggested)
        colour = theme.WARNING if is_mispriced(profile) else None
        ui.text(f"Suggested: {counted(suggested, 'point')}", price, theme.BODY, colour, "right")
        every: tuple[Trait, ...] = get_args(Trait)
        switches = zip(every, ui.columns(ui.cut_top(body, 36, 6), len(every), 12), strict=True)
        traits = tuple(trait for trait, cell in switches if ui.toggle(cell, trait.title(), trait in profile.traits))
        return profile if set(traits) == set(profile.traits) else replace(profile, traits=traits)

    def _draw_melee(self, ui: Ui, body: Rect, key: str, melee: Melee) -> Melee:
        dice, *cells = ui.columns(ui.cut_top(body, 52, 10), _COLUMNS, 10)
        count = self._numbers.whole(ui, self._number(ui, dice, "Dice", f"{key}.dice"), "Dice", melee.dice, 0, MAX_STAT)
        return self._draw_harm(ui, cells, key, "Melee", replace(melee, dice=count))

    def _draw_gun(self, ui: Ui, body: Rect, key: str, profile: Profile) -> Shooting | None:
        first, second = (ui.columns(ui.cut_top(body, 52, gap), _COLUMNS, 10) for gap in (6, 14))
        gun: Shooting | None = getattr(profile, key)
        if not ui.toggle(ui.cut_bottom(first[0], ROW), "It shoots", gun is not None):
            return None
        gun, numbers, place = gun or usual_gun(profile.role), self._numbers, partial(self._number, ui)
        gun = replace(
            gun,
            range=numbers.edit(
                ui, place(first[1], "Range, inches", f"{key}.range"), "Range", gun.range, min(1, gun.range), 400
            ),
            short=numbers.whole(ui, place(first[2], "Dice, short", f"{key}.short"), "Short", gun.short, 0, MAX_STAT),
            long=numbers.whole(ui, place(first[3], "Dice, long", f"{key}.long"), "Long", gun.long, 0, MAX_STAT),
            indirect=ui.toggle(ui.cut_bottom(first[4].union(first[5]), ROW), "Needs no sight", gun.indirect),
        )
        return self._draw_harm(ui, second[1:], key, "Shot", gun)

    def _draw_harm(self, ui: Ui, cells: list[Rect], key: str, label: str, arm: Arm) -> Arm:
        def number(cell: Rect, field: str, least: int = 0, most: int = MAX_STAT) -> int:
            place = self._number(ui, cell, title(field), f"{key}.{field}")
            return self._numbers.whole(ui, place, f"{label} {title(field).lower()}", getattr(arm, field), least, most)

        shocks = arm.damage is None
        kind = ui.choice(captioned(ui, cells[0], "A hit does"), {False: "Damage", True: "Shock"}, shocks)
        if shocks:
            edited = replace(arm, shock=number(cells[1], "shock", 1))
        else:
            damage, dice, pierce = map(number, cells[1:4], ("damage", "damage_dice", "pierce"))
            edited = replace(arm, damage=damage, damage_dice=dice, pierce=pierce)
        name = ui.field(captioned(ui, cells[5], "Name"), f"{label} weapon", arm.name, limit=LONGEST_NAME)
        edited = replace(edited, area=number(cells[4], "area", most=20), name=name)
        if kind != shocks:
            return replace(edited, damage=4, shock=None) if shocks else replace(edited, damage=None, shock=1)
        return edited
