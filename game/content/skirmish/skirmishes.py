"""Puts two armies on a table."""

from collections.abc import Mapping
from string import ascii_uppercase

from msgspec.structs import replace

from game.content.drafts import Draft, review
from game.content.factions import profile_name
from game.content.files import BadFile
from game.content.schema import MAX_UNITS_IN_ARMY, ArmyUnit, Edges, UnitEntry
from game.content.skirmish.armies import MAX_BASES_IN_ARMY, Army, entry_for, on_parade, unit_name
from game.content.skirmish.layout import default_objectives, default_zones, spots_in
from game.content.skirmish.missions import with_mission
from game.content.skirmish.mustering import area_taken, muster
from game.content.skirmish.zones import has_room, open_ground
from game.content.units import free_id
from game.content.writing import slug
from game.rules.missions.goals import Mission
from game.rules.movement.clearance import berth_of, has_way, navigator
from game.rules.options import Options
from game.rules.profiles import Profile
from game.rules.scenario import Scenario
from game.rules.table import OUTWARDS, SIDES, Side, opponent

# Fuller than this, a zone leaves its player no choice of where to deploy, and the last unit perhaps no place.
_FULLEST = 0.4
# An army that the game musters leaves more room still.
_ROOMY = 0.28


class Battlefield:
    """Any scenario's table, cleared of its units and mission, with zones and objectives made up where it has none."""

    def __init__(self, table: Draft) -> None:
        """Raises `BadFile` if the table itself breaks a rule."""
        file = replace(
            table.file, units=(), profiles={}, factions=(), goals=(), breaking_point=Mission().breaking_point
        )
        if table.file.units:
            # Its words are about armies that are no longer there.
            file = replace(file, description="", story="")
        bare = _checked(replace(table, file=file))
        (red_x, red_y), blue_outwards = OUTWARDS[file.edges.red], OUTWARDS[file.edges.blue]
        edges = file.edges if file.zones or blue_outwards == (-red_x, -red_y) else Edges()
        zones = file.zones
        if len(zones) < len(SIDES):
            zones = default_zones(bare.table, {"red": edges.red, "blue": edges.blue}, spots_in(zones)) | zones
        objectives = file.objectives or default_objectives(bare.table, zones)
        self.draft = replace(table, file=replace(file, edges=edges, zones=zones, objectives=objectives))
        # With no units, to be drawn.
        self.scenario = _checked(self.draft)
        self._ground = {side: open_ground(bare.table, zones[side]) for side in SIDES}
        self._rooms: dict[tuple[Side, ArmyUnit, float], bool] = {}
        self._ways: dict[tuple[Side, float], bool] = {}

    def room(self, side: Side) -> float:
        """The square inches that the side's bases may cover."""
        return _FULLEST * self._ground[side].area

    def holds(self, side: Side, unit: ArmyUnit, profiles: Mapping[str, Profile]) -> bool:
        area = area_taken(unit, profiles)
        key = (side, replace(unit, profile="", leader=None, specialists=(), name=""), area)
        if key not in self._rooms:
            self._rooms[key] = area <= self.room(side) and has_room(self._ground[side], on_parade(unit, profiles))
        return self._rooms[key]

    def lets_out(self, side: Side, unit: ArmyUnit, profiles: Mapping[str, Profile]) -> bool:
        """Whether the unit has a way from its zone to an objective or to the enemy's zone."""
        if profiles[unit.profile].moves_over_terrain:
            return True
        table, zone, berth = self.scenario.table, self._ground[side], berth_of(on_parade(unit, profiles))
        if (side, berth) not in self._ways:
            to_objective = any(has_way(table, berth, zone, at) for at in self.scenario.objectives)
            self._ways[side, berth] = to_objective or navigator(table, berth).joins(zone, self._ground[opponent(side)])
        return self._ways[side, berth]

    def muster(self, side: Side, army: Army, points: int, seed: int) -> Army:
        """The army with new units, which are within the points, can deploy here, and have a way out.

        Where nothing has a way out, as across a river with no bridge, the armies can still shoot.
        """

        def holds(unit: ArmyUnit) -> bool:
            return self.holds(side, unit, army.profiles)

        area = _ROOMY * self._ground[side].area
        free = muster(army, points, seed, area, lambda unit: holds(unit) and self.lets_out(side, unit, army.profiles))
        return free if free.units else muster(army, points, seed, area, holds)

    def why_not(self, side: Side, army: Army, points: int) -> str | None:
        """What keeps the army from the field, as a sentence."""
        who = side.title()
        if not army.units:
            return f"{who} has no units yet."
        if army.points > points:
            return f"{who}'s army is {army.points - points} over the limit of {points} points."
        if len(army.units) > MAX_UNITS_IN_ARMY or army.bases > MAX_BASES_IN_ARMY:
            return f"{who}'s army is past the limit of {MAX_UNITS_IN_ARMY} units or {MAX_BASES_IN_ARMY:,} bases."
        if sum(area_taken(unit, army.profiles) for unit in army.units) > self.room(side) + 1e-6:
            return f"{who}'s army is too big for its zone on this table."
        for unit in army.units:
            if not self.holds(side, unit, army.profiles):
                return f"{who}'s zone on this table has no room for the {unit_name(unit, army.profiles)} {unit.kind}."
        return None

    def for_show(self, mission: str, seed: int) -> Scenario:
        """With no units, and the objectives as that kind of mission has them."""
        if mission in ("slay", "escort"):
            return self.scenario
        return review(replace(self.draft, file=with_mission(self.draft.file, mission, seed))).scenario

    def with_armies(
        self, armies: Mapping[Side, Army], options: Options, rounds: int, mission: str = "hold", seed: int = 0
    ) -> Draft:
        """Every unit waits to be deployed. The draft holds the profiles that it uses, and names no faction."""
        profiles: dict[str, Profile] = {}
        units: list[UnitEntry] = []
        for side in SIDES:
            army = armies[side]
            used = dict.fromkeys(
                id for unit in army.units for id in (unit.profile, unit.leader, *unit.specialists) if id
            )
            ids = {id: _enrol(id, army.profiles[id], profiles) for id in used}
            names: list[str] = []
            for unit in army.units:
                names.append(name := free_id(wanted := unit_name(unit, army.profiles), names, " "))
                id = free_id(f"{side}_{slug(name)}", [each.id for each in units])
                if unit.kind == "mob" and wanted in names[:-1]:
                    name = _lettered(name)
                renamed = replace(unit, profile=ids[unit.profile], leader=ids.get(unit.leader or ""))
                renamed = replace(renamed, specialists=tuple(ids[each] for each in unit.specialists))
                units.append(entry_for(renamed, id, side, name))
        file = replace(self.draft.file, options=options, rounds=rounds, profiles=profiles, units=tuple(units))
        return replace(self.draft, file=with_mission(file, mission, seed))

    def skirmish(
        self, armies: Mapping[Side, Army], options: Options, rounds: int, mission: str = "hold", seed: int = 0
    ) -> Scenario:
        """Ready to deploy. Raises `BadFile`."""
        return _checked(self.with_armies(armies, options, rounds, mission, seed))


def _lettered(numbered: str) -> str:
    """A mob's parts are numbered when it splits, so a second mob of the same name is B, and not 2."""
    name, _, number = numbered.rpartition(" ")
    return f"{name} {ascii_uppercase[int(number) - 1]}" if int(number) <= len(ascii_uppercase) else numbered


def _enrol(id: str, profile: Profile, profiles: dict[str, Profile]) -> str:
    """Its id in the battle: a new one, if the other army means something else by its own."""
    if profiles.get(id, profile) != profile:
        id, profile = (
            free_id(id, profiles),
            replace(profile, name=profile_name(id, profile), figure=profile.figure or id),
        )
    profiles[id] = profile
    return id


def _checked(draft: Draft) -> Scenario:
    scenario, faults = review(draft, most=1)
    if faults:
        raise BadFile(draft.file.name, faults[0].place, faults[0].cause)
    return scenario
