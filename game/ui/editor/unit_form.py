"""The form for a unit."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.factions import profile_name, title
from game.content.library import all_factions
from game.content.schema import ScenarioFile, UnitEntry
from game.content.skirmish.mustering import SIZES, kinds_for, specialists_for
from game.content.units import LEADER_ROLES, LONGEST_NAME, is_placed
from game.geometry.shapes import centroid, rounded
from game.rules.movement.formations import Preset
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.table import Edge
from game.rules.units import Formation, Kind
from game.rules.wording import counted, exact_inches
from game.ui.app import App
from game.ui.editor import marks, unit_edits
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection
from game.ui.editor.profiles import ProfileEditor
from game.ui.editor.widgets import EDGES, draw_header, labelled, note, side_choice
from game.ui.fields import ROW
from game.ui.kit import Ui, theme
from game.ui.skirmish.choices import portrait_of
from game.ui.skirmish.parts import specialists_in_words
from game.ui.skirmish.picker import Choice, Picker
from game.ui.skirmish.specialists import Specialists, why_no_specialists
from game.ui.table.figures import facing_the_enemy

_FORMATIONS: dict[Formation, str] = {"line": "Line", "column": "Column"}
_ENTRIES: dict[Edge | None, str] = EDGES | {None: "A zone"}
_USUAL_ARRIVAL = 2
_PRESETS: tuple[Preset, ...] = ("line", "two ranks", "clump")


def draw_unit_form(ui: Ui, body: Rect, app: App, document: Document, number: int) -> None:
    """Cuts the room that it needs from the top."""
    form, entry = _Form(app, document, number), document.file.units[number]
    cost = unit_edits.cost_of(entry, document.scenario.profiles)
    draw_header(ui, body, entry.name or title(entry.id), entry.side, counted(cost, "point"))
    name = ui.field(labelled(ui, body, "Name", 64), "Unit's name", entry.name, limit=LONGEST_NAME)
    if name != entry.name:
        document.change(unit_edits.with_entry(document.file, number, replace(entry, name=name)), ("name", number))
    # While the unit tool is chosen, the key belongs to it.
    if (side := side_choice(ui, labelled(ui, body, "Side", 64), entry.side, "Tab")) != entry.side:
        form.keep(replace(entry, side=side))
    if profile := document.scenario.profiles.get(entry.profile):
        form.draw_makeup(ui, body, profile)
    else:
        note(ui, body, f"Its profile, {entry.profile}, is unknown.", theme.WARNING)


class _Form:
    def __init__(self, app: App, document: Document, number: int) -> None:
        self.app, self.document, self.number = app, document, number
        self.entry = document.file.units[number]

    def keep(self, entry: UnitEntry, file: ScenarioFile | None = None) -> None:
        file = unit_edits.with_entry(file or self.document.file, self.number, entry)
        needs_zone = not (is_placed(entry) or entry.arrives)
        self.document.change(unit_edits.with_zone(file, self.document.scenario, entry.side) if needs_zone else file)

    def remake(self, entry: UnitEntry, preset: Preset | None = None, file: ScenarioFile | None = None) -> None:
        """Keeps it, drawn up afresh where the unit now stands."""
        if is_placed(self.entry):
            self._stand(entry, preset, file or self.document.file)
        else:
            self.keep(entry, file)

    def _stand(self, entry: UnitEntry, preset: Preset | None, file: ScenarioFile) -> None:
        scenario = self.document.scenario
        facing = facing_the_enemy(scenario, entry.side) if self.entry.facing is None else self.entry.facing
        if is_placed(self.entry):
            middle = marks.middle_of(self.document, Selection("unit", self.number))
        else:
            middle = centroid(file.zones.get(entry.side) or ((0, 0), file.size))
        try:
            self.keep(unit_edits.stood(entry, scenario.profiles | file.profiles, middle, facing, preset), file)
        except Refusal as refusal:
            self.app.toast(refusal.message, warning=True)

    def draw_makeup(self, ui: Ui, body: Rect, profile: Profile) -> None:
        entry, profiles = self.entry, self.document.scenario.profiles
        row = labelled(ui, body, "Profile", 64)
        if ui.button(row, profile_name(entry.profile, profile), icon="edit", key="P", tip="Edit its stats."):
            self.app.push(ProfileEditor(self.document, entry.profile))
        reach = f", shoots {exact_inches(profile.shooting.range)}" if profile.shooting else ""
        stats = f"Move {exact_inches(profile.move)}, Defence {profile.defence}, Resilience {profile.resilience}{reach}"
        ui.text(stats, ui.cut_top(body, 18, 8), theme.DETAIL, align="right")
        kinds: dict[Kind, str] = {kind: kind.title() for kind in kinds_for(profile)}
        if (
            list(kinds) != [entry.kind]
            and (kind := ui.choice(labelled(ui, body, "Kind", 64), kinds, entry.kind)) != entry.kind
        ):
            self.remake(unit_edits.reformed(entry, kind))
        if entry.kind != "lone":
            self._draw_size(ui, labelled(ui, body, "Size", 64))
        if entry.kind == "squad":
            leader = entry.leader or entry.profile
            name = profile_name(leader, profiles[leader]) if entry.leader in profiles else "One of the squad"
            if ui.button(labelled(ui, body, "Leader", 64), name, icon="flag", key="L", tip="Choose its leader."):
                self.app.push(Picker("Choose a leader", self._leaders, "A hero or a goon may lead a squad."))
            self._draw_specialists(ui, labelled(ui, body, "With", 64))
        if entry.kind == "regiment":
            if (
                formation := ui.choice(labelled(ui, body, "Stands", 64), _FORMATIONS, entry.formation)
            ) != entry.formation:
                self.remake(replace(entry, formation=formation))
        elif len(entry.models) > 1:
            cells = ui.columns(ui.cut_top(body, ROW, 6), (2.4, 3.4, 2.8), 6)
            for key, (preset, cell) in enumerate(zip(_PRESETS, cells, strict=True), 1):
                if ui.button(cell, preset.capitalize(), key=str(key), tip="Draw its models up in this shape."):
                    self.remake(entry, preset)
        tip = "It has wounds, Shock, losses or a status from a battle."
        if unit_edits.rested(entry) != entry and ui.button(ui.cut_top(body, ROW, 6), "Make it fresh", key="H", tip=tip):
            self.keep(unit_edits.rested(entry))
        self._draw_arrival(ui, body)
        if entry.arrives:
            return
        tip = "On: it starts off the table, and its player sets it down in their zone."
        waits = ui.toggle(ui.cut_top(body, ROW, 6), "Its player deploys it", not is_placed(entry), key="D", tip=tip)
        if waits and is_placed(entry):
            self.keep(unit_edits.withdrawn(entry))
        elif not waits and not is_placed(entry):
            self._stand(entry, None, self.document.file)

    def _draw_arrival(self, ui: Ui, body: Rect) -> None:
        entry, file = self.entry, self.document.file
        tip = "On: it comes later, at an edge or in a zone of its own."
        later = ui.toggle(ui.cut_top(body, ROW, 6), "It is a reinforcement", bool(entry.arrives), key="A", tip=tip)
        if later != bool(entry.arrives):
            self.keep(unit_edits.arriving(entry, min(_USUAL_ARRIVAL, file.rounds) if later else None))
        if not entry.arrives:
            return
        round = ui.stepper(labelled(ui, body, "In round", 64), "round", entry.arrives, 1, file.rounds, 1)
        if round != entry.arrives:
            self.keep(replace(entry, arrives=min(round, file.rounds)))
        own: Edge = getattr(file.edges, entry.side)
        where = None if entry.zone else entry.edge or own
        edge = ui.choice(ui.cut_top(body, ROW, 6), _ENTRIES, where)
        if edge and edge != where:
            self.keep(replace(entry, edge=None if edge == own else edge, zone=None))
        elif edge != where:
            corners = ((0.35, 0.35), (0.65, 0.35), (0.65, 0.65), (0.35, 0.65))
            zone = tuple(rounded((x * file.size[0], y * file.size[1])) for x, y in corners)
            self.keep(replace(entry, edge=None, zone=zone))
            self.document.selected = Selection("arrival", self.number)
            self.app.toast("With Select, drag the zone or its corners to where the unit is to come on.")

    def _draw_specialists(self, ui: Ui, row: Rect) -> None:
        entry, known = self.entry, self.document.scenario.profiles
        label = specialists_in_words(entry.specialists, known)
        if ui.button(row, label, icon="aim", key="I", tip="Goons with weapons of their own."):
            offered = specialists_for(entry.profile, self._kin())
            keep = partial(self._specialise, offered)
            if cause := why_no_specialists(offered):
                self.app.toast(cause, warning=True)
            else:
                self.app.push(Specialists(offered, entry.specialists, entry.side, unit_edits.size_of(entry), keep))

    def _specialise(self, offered: Mapping[str, Profile], chosen: tuple[str, ...]) -> None:
        file, known = self.document.file, self.document.scenario.profiles
        # The scenario's own profiles are offered in place of a faction's, so no id is taken by other stats.
        file = replace(file, profiles=file.profiles | {id: offered[id] for id in chosen if id not in known})
        entry = replace(self.entry, specialists=chosen)
        if all(offered[id].base <= known[entry.profile].base for id in chosen):
            self.keep(entry, file)
        else:
            self.remake(entry, file=file)

    def _kin(self) -> Mapping[str, Profile]:
        """The profiles of the unit's own faction, and those of the scenario."""
        factions = [each.content.profiles for each in all_factions() if each.content]
        kin: Mapping[str, Profile] = next((each for each in factions if self.entry.profile in each), {})
        return {**kin, **self.document.scenario.profiles}

    def _draw_size(self, ui: Ui, row: Rect) -> None:
        size, sizes = unit_edits.size_of(self.entry), SIZES[self.entry.kind]
        for label, key, cell, wanted in (
            ("Fewer", "[", ui.cut_left(row, 96), max((each for each in sizes if each < size), default=None)),
            ("More", "]", ui.cut_right(row, 96), min((each for each in sizes if each > size), default=None)),
        ):
            limit = None if wanted else f"A {self.entry.kind} can have no {label.lower()}."
            if ui.button(cell, label, key=key, disabled=limit):
                self.remake(unit_edits.withdrawn(self.entry, wanted))
        ui.text(str(size), row, theme.STAT, align="centre")

    def _leaders(self) -> list[Choice]:
        """Those that the scenario has, and then the heroes of the squad's own faction."""
        entry = self.entry
        offered = {id: each for id, each in self._kin().items() if each.role in LEADER_ROLES or id == entry.profile}
        return [
            Choice(
                "One of the squad" if id == entry.profile else profile_name(id, profile),
                f"{profile.role.title()}, {counted(profile.points, 'point')}",
                partial(self._lead, id, profile),
                portrait_of(self.app, entry.side, offered, id),
                id == (entry.leader or entry.profile),
            )
            for id, profile in sorted(
                offered.items(), key=lambda each: (each[0] != entry.profile, each[1].role != "hero")
            )
        ]

    def _lead(self, id: str, profile: Profile) -> None:
        known = self.document.scenario.profiles
        file, id = unit_edits.adopted(self.document.file, known, id, profile)
        entry = replace(self.entry, leader=None if id == self.entry.profile else id)
        old = known.get(self.entry.leader or self.entry.profile)
        if old and profile.base <= old.base:
            self.keep(entry, file)
        else:
            self.remake(entry, file=file)
