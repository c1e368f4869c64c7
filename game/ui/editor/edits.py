"""The things on a table, and the changes that apply to them all. Each takes a file and returns another."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase
from typing import Literal, NamedTuple, TypeVar

import shapely
from msgspec.structs import replace

from game.content.factions import title
from game.content.imports import walls
from game.content.scenario_builder import Fault
from game.content.schema import MAX_TERRAIN_PIECES, ScenarioFile, TerrainEntry
from game.content.units import free_id
from game.geometry.shapes import Point, Polygon, between, bounds_of, centroid, clamp, rotated, rounded, shifted
from game.rules.missions import briefing
from game.rules.missions.goals import kind_of
from game.rules.scenario import Look
from game.rules.table import SIDES, Side, TerrainKind
from game.ui.editor import goal_edits
from game.ui.terrain_text import TERRAIN

Item = TypeVar("Item")
# An "arrival" is the zone in which a reinforcement comes. A goal can be selected, though it is not on the table.
Part = Literal["unit", "terrain", "objective", "zone", "road", "arrival", "goal"]
MOST_OBJECTIVES = len(ascii_uppercase)
MOST_ROADS = 50
MOST_ROAD_POINTS = 200
# The fewest points of those pieces that can be reshaped.
FEWEST_POINTS: dict[Part, int] = {"terrain": 3, "zone": 3, "arrival": 3, "road": 2}
_FURTHEST = 999.0


class Selection(NamedTuple):
    """`number` is its place in the file's list: for a zone, its side's place in `SIDES`; for an arrival, its unit's."""

    part: Part
    number: int


Change = Callable[[ScenarioFile, Selection], ScenarioFile]


def zone_of(side: Side) -> Selection:
    return Selection("zone", SIDES.index(side))


def piece_at_fault(fault: Fault) -> Selection | None:
    if fault.part == "zone":
        return zone_of("red" if fault.key == "red" else "blue")
    return None if fault.part == "file" or fault.part == "profile" else Selection(fault.part, int(fault.key))


def swapped(items: tuple[Item, ...], number: int, *instead: Item) -> tuple[Item, ...]:
    return (*items[:number], *instead, *items[number + 1 :])


def pieces_in(file: ScenarioFile) -> list[Selection]:
    """Whatever lies on top comes first."""
    return [
        *(Selection("unit", number) for number in range(len(file.units))),
        *(Selection("objective", number) for number in range(len(file.objectives))),
        *(Selection("terrain", number) for number in range(len(file.terrain))),
        *(Selection("road", number) for number in range(len(file.roads))),
        *(Selection("arrival", number) for number, entry in enumerate(file.units) if entry.zone),
        *map(zone_of, file.zones),
    ]


def name_of(file: ScenarioFile, piece: Selection) -> str:
    match piece.part:
        case "unit":
            return file.units[piece.number].name or title(file.units[piece.number].id)
        case "terrain":
            entry = file.terrain[piece.number]
            return "Wall" if is_map_wall(entry) else TERRAIN[entry.kind][0]
        case "objective":
            return objective_names(file)[piece.number] or f"Objective {ascii_uppercase[piece.number]}"
        case "zone":
            return f"{SIDES[piece.number].title()}'s zone"
        case "road":
            return "Road"
        case "arrival":
            return f"Arrival of {name_of(file, Selection('unit', piece.number))}"
        case "goal":
            return f"Goal: {briefing.KINDS[kind_of(goal_edits.mission_of(file).goals[piece.number])].lower()}"


def is_map_wall(entry: TerrainEntry) -> bool:
    """Whether it is a building as thin as a battlemap's walls, which is thinner than any brush."""
    outline = shapely.Polygon(entry.polygon)
    return entry.kind == "building" and outline.area < outline.length * walls.THICKNESS * 0.55


def objective_names(file: ScenarioFile) -> tuple[str, ...]:
    """One for each objective."""
    return (file.objective_names + ("",) * len(file.objectives))[: len(file.objectives)]


def with_objective_names(file: ScenarioFile, names: tuple[str, ...]) -> ScenarioFile:
    return replace(file, objective_names=names if any(names) else ())


def objective_looks(file: ScenarioFile) -> tuple[Look, ...]:
    """One for each objective."""
    plain: tuple[Look, ...] = ("marker",)
    return (file.objective_looks + plain * len(file.objectives))[: len(file.objectives)]


def with_objective_looks(file: ScenarioFile, looks: tuple[Look, ...]) -> ScenarioFile:
    return replace(file, objective_looks=() if set(looks) <= {"marker"} else looks)


def points_of(file: ScenarioFile, piece: Selection) -> Polygon:
    """Its corners, or its models' places. A unit that is left to its player has none."""
    match piece.part:
        case "unit":
            entry = file.units[piece.number]
            return (entry.at,) if entry.at else entry.models
        case "terrain":
            return file.terrain[piece.number].polygon
        case "objective":
            return (file.objectives[piece.number],)
        case "zone":
            return file.zones[SIDES[piece.number]]
        case "road":
            return file.roads[piece.number]
        case "arrival":
            return file.units[piece.number].zone or ()
        case "goal":
            return ()


def with_points(file: ScenarioFile, piece: Selection, points: Polygon) -> ScenarioFile:
    number = piece.number
    points = tuple((_kept(x), _kept(y)) for x, y in points)
    match piece.part:
        case "unit":
            entry = file.units[number]
            entry = replace(entry, at=points[0]) if entry.at else replace(entry, models=points)
            return replace(file, units=swapped(file.units, number, entry))
        case "terrain":
            return replace(file, terrain=swapped(file.terrain, number, replace(file.terrain[number], polygon=points)))
        case "objective":
            return replace(file, objectives=swapped(file.objectives, number, points[0]))
        case "zone":
            return replace(file, zones=file.zones | {SIDES[number]: points})
        case "road":
            return replace(file, roads=swapped(file.roads, number, points))
        case "arrival":
            return replace(file, units=swapped(file.units, number, replace(file.units[number], zone=points or None)))
        case "goal":
            return file


def _kept(coordinate: float) -> float:
    """Within what a file may hold, and fine enough that bases in contact stay so."""
    return round(clamp(coordinate, -_FURTHEST, _FURTHEST), 6) + 0.0


def _mapped(file: ScenarioFile, piece: Selection, change: Callable[[Point], Point]) -> ScenarioFile:
    return with_points(file, piece, tuple(map(change, points_of(file, piece))))


def moved(file: ScenarioFile, piece: Selection, by: Point) -> ScenarioFile:
    return _mapped(file, piece, lambda point: shifted(point, by))


def for_each(file: ScenarioFile, pieces: Iterable[Selection], change: Change) -> ScenarioFile:
    """Goals and arrivals first, and the last in each list, so that removing one does not renumber the others."""
    for piece in sorted(pieces, key=lambda piece: (piece.part in ("goal", "arrival"), piece), reverse=True):
        file = change(file, piece)
    return file


def with_kind(file: ScenarioFile, piece: Selection, kind: TerrainKind) -> ScenarioFile:
    return replace(file, terrain=swapped(file.terrain, piece.number, replace(file.terrain[piece.number], kind=kind)))


def turned(file: ScenarioFile, piece: Selection, about: Point, degrees: float) -> ScenarioFile:
    file = _mapped(file, piece, lambda point: rounded(rotated(point, about, degrees)))
    if piece.part == "unit" and (facing := (entry := file.units[piece.number]).facing) is not None:
        entry = replace(entry, facing=round(facing + degrees, 6) % 360)
        return replace(file, units=swapped(file.units, piece.number, entry))
    return file


def scaled(file: ScenarioFile, piece: Selection, factor: float) -> ScenarioFile:
    middle = bounds_of(points_of(file, piece)).middle
    return _mapped(file, piece, lambda point: rounded(between(middle, point, factor)))


def rescaled(file: ScenarioFile, factor: float) -> ScenarioFile:
    """The whole table, so that what lies on a picture stays where it is on it. Units keep their spacing."""
    for piece in pieces_in(file):
        if piece.part != "unit":
            file = _mapped(file, piece, lambda point: rounded((point[0] * factor, point[1] * factor)))
        elif points := points_of(file, piece):
            x, y = centroid(points)
            file = moved(file, piece, rounded((x * (factor - 1), y * (factor - 1))))
    return replace(file, size=rounded((file.size[0] * factor, file.size[1] * factor)))


def removed(file: ScenarioFile, piece: Selection) -> ScenarioFile:
    number = piece.number
    match piece.part:
        case "unit":
            rest = replace(file, units=swapped(file.units, number))
            return goal_edits.without_unit(without_stale_aims(rest), file.units[number].id)
        case "terrain":
            return replace(file, terrain=swapped(file.terrain, number))
        case "objective":
            file = with_objective_names(file, swapped(objective_names(file), number))
            file = with_objective_looks(file, swapped(objective_looks(file), number))
            return goal_edits.without_objective(replace(file, objectives=swapped(file.objectives, number)), number)
        case "arrival":
            return with_points(file, piece, ())
        case "goal":
            return goal_edits.with_goals(file, swapped(file.goals, number))
        case "zone":
            return replace(file, zones={side: zone for side, zone in file.zones.items() if side != SIDES[number]})
        case "road":
            return replace(file, roads=swapped(file.roads, number))


def without_stale_aims(file: ScenarioFile) -> ScenarioFile:
    """Nobody aims from off the table, or at what is no longer an enemy on it."""
    standing = {entry.id: entry.side for entry in file.units if entry.at or entry.models}
    units = (
        entry
        if entry.id in standing and standing.get(entry.aiming_at or "", entry.side) != entry.side
        else replace(entry, aiming_at=None)
        for entry in file.units
    )
    return replace(file, units=tuple(units))


def why_no_copy(file: ScenarioFile, pieces: Sequence[Selection]) -> str | None:
    parts = [piece.part for piece in pieces]
    if "zone" in parts:
        return "A side has one zone."
    if "arrival" in parts or "goal" in parts:
        return "A unit has one place to arrive." if "arrival" in parts else "A goal cannot be copied."
    for part, there, most, things in (
        ("objective", file.objectives, MOST_OBJECTIVES, "objectives"),
        ("road", file.roads, MOST_ROADS, "roads"),
        ("terrain", file.terrain, MAX_TERRAIN_PIECES, "pieces of terrain"),
    ):
        if len(there) + sum(each == part for each in parts) > most:
            return f"A table has {most:,} {things} at most."
    return None


def copied(file: ScenarioFile, piece: Selection, by: Point) -> tuple[ScenarioFile, Selection]:
    """The file, and the copy in it. Ask `why_no_copy` first."""
    copy = Selection(piece.part, sum(each.part == piece.part for each in pieces_in(file)))
    match piece.part:
        case "unit":
            entry, names = file.units[piece.number], [each.name or title(each.id) for each in file.units]
            id = free_id(entry.id, [each.id for each in file.units])
            name = free_id(name_of(file, piece).rstrip("0123456789 ") or "Unit", names, " ")
            file = replace(file, units=(*file.units, replace(entry, id=id, name=name)))
        case "terrain":
            file = replace(file, terrain=(*file.terrain, file.terrain[piece.number]))
        case "objective":
            looks = objective_looks(file)
            file = goal_edits.with_objective(file, file.objectives[piece.number])
            file = with_objective_looks(file, (*looks, looks[piece.number]))
        case "road":
            file = replace(file, roads=(*file.roads, file.roads[piece.number]))
    return moved(file, copy, by), copy
