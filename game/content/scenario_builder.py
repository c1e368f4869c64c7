"""The rules of setting up: makes a scenario of whatever can be made, and says what is wrong with the rest."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import shapely

from game.content import schema
from game.content.goal_checks import arrival_of, why_wrong
from game.content.schema import ScenarioFile, UnitEntry
from game.content.skirmish.zones import open_ground, why_no_room
from game.content.units import is_placed, make_unit
from game.geometry.polygons import flaw
from game.geometry.shapes import Polygon
from game.rules.battle import Battle, begin
from game.rules.coherency import chain_of
from game.rules.deployment import check_room
from game.rules.missions.goals import Goal, Hold, Mission, kind_of
from game.rules.profiles import Profile
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.scenario import Arrival, Decor, Scenario
from game.rules.table import SIDES, Side, Table, Terrain
from game.rules.units import Band, Unit


class Fault(NamedTuple):
    """`key` is the index in the file's units, terrain, objectives or goals; a zone's side; or a profile's id.

    `cause` is for someone who reads the file, and cites `rule`. `on_table`, if any, says it to someone in the editor.
    """

    part: Literal["unit", "terrain", "objective", "goal", "zone", "profile", "file"]
    key: int | str
    place: str
    cause: str
    on_table: str = ""
    rule: Rule | None = None


def assemble(
    file: ScenarioFile, profiles: Mapping[str, Profile], picture: bytes | None
) -> tuple[Scenario, Iterator[Fault]]:
    """The scenario lacks any polygon or unit that cannot be made at all. The slower checks run only when reached."""
    faults: list[Fault] = []
    table, zones = Table(file.size, _terrain(file, faults)), _zones(file, faults)
    for index, objective in enumerate(file.objectives):
        if not table.holds(objective):
            place = f"objectives[{index + 1}]"
            faults.append(Fault("objective", index, place, "is off the table", "It is off the table."))
    if len(file.objective_names) > len(file.objectives):
        faults.append(Fault("file", "", "objective_names", "has more names than there are objectives"))
    if len(file.objective_looks) > len(file.objectives):
        faults.append(Fault("file", "", "objective_looks", "has more looks than there are objectives"))
    units, arrivals = _units(file, profiles, faults)
    scenario = Scenario(
        name=file.name,
        description=file.description,
        table=table,
        rounds=file.rounds,
        objectives=file.objectives,
        mission=Mission(_goals(file, units, faults) or (Hold(),), file.breaking_point),
        edges={"red": file.edges.red, "blue": file.edges.blue},
        options=file.options,
        profiles=dict(profiles),
        units=tuple(unit for index, unit in units.items() if is_placed(file.units[index])),
        reserves=tuple(unit for index, unit in units.items() if not is_placed(file.units[index])),
        zones=zones,
        arrivals=arrivals,
        decor=Decor(file.ground, file.roads, picture, file.objective_names, file.objective_looks, file.story),
    )
    return scenario, chain(faults, _misplaced(file, scenario, units), _crowded(scenario))


def why_not_playable(scenario: Scenario) -> str | None:
    sides = {unit.side for unit in scenario.units + scenario.reserves}
    return next((f"{side} has no units, so there is no battle to play" for side in SIDES if side not in sides), None)


def too_intricate(polygons: Sequence[Polygon]) -> str | None:
    """Why this terrain is past a limit, if it is. Edges that lie across one another cost the square of their number."""
    if (points := sum(map(len, polygons))) > schema.MAX_TERRAIN_POINTS:
        return f"has {points:,} points; the limit is {schema.MAX_TERRAIN_POINTS:,}"
    if points**2 <= schema.MAX_EDGE_PAIRS:
        return None
    edges = shapely.linestrings([edge for each in polygons for edge in pairwise((*each, *each[:1]))])
    tree, pairs = shapely.STRtree(edges), 0
    for start in range(0, points, 100):
        if (pairs := pairs + tree.query(tree.geometries[start : start + 100]).shape[1]) > schema.MAX_EDGE_PAIRS:
            return f"is too tangled: more than {schema.MAX_EDGE_PAIRS:,} pairs of its edges cross or lie together"
    return None


def _terrain(file: ScenarioFile, faults: list[Fault]) -> tuple[Terrain, ...]:
    if cause := too_intricate([piece.polygon for piece in file.terrain]):
        faults.append(Fault("file", "", "terrain", cause))
        return ()
    terrain = []
    for index, piece in enumerate(file.terrain):
        if cause := flaw(piece.polygon):
            place = f"terrain[{index + 1}].polygon"
            in_file, on_table = f"the polygon {cause} [{Rule.TABLE_TERRAIN}]", f"Its outline {cause}."
            faults.append(Fault("terrain", index, place, in_file, on_table, Rule.TABLE_TERRAIN))
        else:
            terrain.append(Terrain(piece.kind, piece.polygon))
    return tuple(terrain)


def _zones(file: ScenarioFile, faults: list[Fault]) -> dict[Side, Polygon]:
    zones = {}
    for side, zone in file.zones.items():
        if cause := flaw(zone):
            faults.append(_zone_fault(side, f"the polygon {cause}", f"Its outline {cause}."))
            continue
        zones[side] = zone
        if not shapely.Polygon(zone).intersects(shapely.box(0, 0, *file.size)):
            faults.append(_zone_fault(side, "is off the table"))
    return zones


def _goals(file: ScenarioFile, units: Mapping[int, Unit], faults: list[Fault]) -> tuple[Goal, ...]:
    made, goals = {None, *(unit.id for unit in units.values())}, []
    for index, goal in enumerate(file.goals):
        if cause := why_wrong(goal, file):
            faults.append(Fault("goal", index, f"goals[{index + 1}] ({kind_of(goal)})", cause))
        elif getattr(goal, "unit", None) in made:
            goals.append(goal)
    return tuple(goals)


def _units(
    file: ScenarioFile, profiles: Mapping[str, Profile], faults: list[Fault]
) -> tuple[dict[int, Unit], dict[str, Arrival]]:
    bases = sum(len(entry.models) or entry.count or max(entry.companies or 0, 0) for entry in file.units)
    if bases > schema.MAX_BASES:
        faults.append(Fault("file", "", "units", f"has {bases:,} bases; the limit is {schema.MAX_BASES:,}"))
        return {}, {}
    units: dict[int, Unit] = {}
    arrivals = {}
    ids, models = set(), 0
    for index, entry in enumerate(file.units):
        try:
            if entry.id in ids:
                raise Refusal(Rule.INPUT, "Another unit has this id.")
            ids.add(entry.id)
            if arrival := arrival_of(entry, file):
                arrivals[entry.id] = arrival
            unit = units[index] = make_unit(entry, profiles, models)
            models += len(unit.models) if isinstance(unit, Band) else 0
        except Refusal as refusal:
            faults.append(_unit_fault(index, entry, refusal))
    return units, arrivals


def _misplaced(file: ScenarioFile, scenario: Scenario, units: Mapping[int, Unit]) -> Iterator[Fault]:
    battle = begin(scenario, seed=0)
    for index, unit in units.items():
        entry = file.units[index]
        if not is_placed(entry) and unit.side not in scenario.zones and unit.id not in scenario.arrivals:
            no_zone = Refusal(Rule.TABLE_DEPLOY, f"It has no place (models, or at), and {unit.side} has no zone.")
            yield _unit_fault(index, entry, no_zone)._replace(on_table=f"It has no place, and {unit.side} has no zone.")
            continue
        try:
            _check_standing(battle, unit, entry)
        except Refusal as refusal:
            yield _unit_fault(index, entry, refusal)


def _check_standing(battle: Battle, unit: Unit, entry: UnitEntry) -> None:
    if is_placed(entry):
        check_room(battle, unit)
        if isinstance(unit, Band) and not entry.broken_chain:
            chain_of(battle, unit).check()
    elif (arrival := battle.scenario.arrivals.get(unit.id)) and (
        cause := why_no_room(open_ground(battle.scenario.table, arrival.zone), [unit])
    ):
        raise Refusal(Rule.TABLE_ARRIVE, f"The place where it arrives {cause}.")
    if unit.aiming_at is not None:
        target = battle.units.get(unit.aiming_at)
        if target is None or target.side == unit.side:
            raise Refusal(Rule.AIM_BONUS, f"It aims at {unit.aiming_at!r}, which is no enemy on the table.")
        if entry.fleeing or not is_placed(entry):
            raise Refusal(Rule.AIM_BONUS, "A unit that is fleeing, or not yet on the table, cannot aim.")


def _crowded(scenario: Scenario) -> Iterator[Fault]:
    for side, zone in scenario.zones.items():
        waiting = [unit for unit in scenario.reserves if unit.side == side and unit.id not in scenario.arrivals]
        if waiting and (cause := why_no_room(open_ground(scenario.table, zone), waiting)):
            yield _zone_fault(side, cause)


def _zone_fault(side: Side, cause: str, on_table: str = "") -> Fault:
    in_file = f"{cause} [{Rule.TABLE_DEPLOY}]"
    return Fault("zone", side, f"zones.{side}", in_file, on_table or f"It {cause}.", Rule.TABLE_DEPLOY)


def _unit_fault(index: int, entry: UnitEntry, refusal: Refusal) -> Fault:
    rule = None if refusal.rule == Rule.INPUT else refusal.rule
    return Fault("unit", index, f"units[{index + 1}] ({entry.id})", told(refusal), refusal.message, rule)


def told(refusal: Refusal) -> str:
    """Its message, which cites the rule unless the fault is only in how the file is written."""
    return refusal.message if refusal.rule == Rule.INPUT else str(refusal)
