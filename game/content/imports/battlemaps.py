"""Makes a table of a Universal VTT battlemap, or of a plain picture."""

import base64
import codecs
import math
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import msgspec
import shapely
from msgspec import Meta, Raw, Struct

from game.content import schema
from game.content.drafts import Draft
from game.content.factions import name_from
from game.content.files import BadFile, read_bytes
from game.content.imports import walls
from game.content.pictures import read_picture, table_ready
from game.content.scenario_builder import too_intricate
from game.content.schema import Edges, ScenarioFile, TerrainEntry
from game.content.skirmish.zones import BASE_RADIUS
from game.geometry.shapes import SLACK, Point
from game.rules.wording import counted, inches

T = TypeVar("T")
MAX_MAP_BYTES = 90_000_000
MAX_LIST_BYTES = 8_000_000
MAX_WALL_POINTS = 50_000
MAX_DOORS = 2_000
_NOTHING = Raw(b"null")
_Cells = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Imported(NamedTuple):
    """A table with no units yet. `notes` say what was made and what was skipped; `warnings`, what will spoil play."""

    draft: Draft
    notes: list[str]
    warnings: list[str]


class _Cell(Struct, gc=False):
    x: _Cells
    y: _Cells


class _Resolution(Struct):
    map_size: _Cell
    map_origin: _Cell | None = None


class _Portal(Struct):
    bounds: tuple[_Cell, _Cell]


class _Map(Struct):
    """The long parts stay raw until their size has been judged."""

    resolution: _Resolution
    image: Raw = _NOTHING
    line_of_sight: Raw = _NOTHING
    objects_line_of_sight: Raw = _NOTHING
    portals: Raw = _NOTHING
    lights: Raw = _NOTHING


def import_picture(path: Path, width: float) -> Imported:
    """A table so many inches wide, and as deep as the picture's shape makes it. Raises `BadFile`."""
    picture, shape = table_ready(read_picture(path), path)
    size = _table_size(width, width * shape, path, "choose another width")
    return Imported(Draft(_table(path, size), picture), ["A picture has no terrain: paint it in the editor."], [])


def import_battlemap(path: Path, inches_per_cell: float = 1.0) -> Imported:
    """Raises `BadFile`."""
    source = _decoded(read_bytes(path, MAX_MAP_BYTES).removeprefix(codecs.BOM_UTF8), _Map, path, "")
    cells, origin = source.resolution.map_size, source.resolution.map_origin or _Cell(0, 0)
    if min(cells.x, cells.y) <= 0:
        raise BadFile(path, "resolution.map_size", f"should be above 0, not {cells.x:g} x {cells.y:g}")
    size = _table_size(cells.x * inches_per_cell, cells.y * inches_per_cell, path, "choose other inches per cell")

    def in_inches(line: list[_Cell] | tuple[_Cell, _Cell]) -> list[Point]:
        return [((cell.x - origin.x) * inches_per_cell, (cell.y - origin.y) * inches_per_cell) for cell in line]

    lines = _listed(source.line_of_sight, list[_Cell], path, "line_of_sight")
    lines += _listed(source.objects_line_of_sight, list[_Cell], path, "objects_line_of_sight")
    portals = _listed(source.portals, _Portal, path, "portals")
    _within(sum(len(line) or 1 for line in lines), MAX_WALL_POINTS, path, "line_of_sight", "points of wall")
    _within(len(portals), MAX_DOORS, path, "portals", "doors")
    picture, shape = _picture(source.image, path)

    whole = shapely.box(0, 0, *size)
    drawn = [shapely.LineString(points) for points in map(in_inches, lines) if len(set(points)) > 1]
    on_table = [line for line in drawn if whole.intersects(line)]
    doors = [shapely.LineString(in_inches(portal.bounds)) for portal in portals]
    doors = [door for door in doors if door.length and whole.intersects(door.centroid)]
    outlines = list(islice(walls.outlines(on_table, doors, size), schema.MAX_TERRAIN_PIECES + 1))
    if len(outlines) > schema.MAX_TERRAIN_PIECES:
        raise BadFile(path, "line_of_sight", f"makes more than the limit of {schema.MAX_TERRAIN_PIECES:,} walls")
    if cause := too_intricate(outlines):
        raise BadFile(path, "line_of_sight", cause)
    outlines = walls.without_doubles(outlines)

    made = f"Made {counted(len(outlines), 'piece')} of wall, and left {counted(len(doors), 'door')} open."
    notes = [made if outlines else "The map has no walls: paint its terrain in the editor."]
    skipped = [
        (len(drawn) - len(on_table), "wall", " outside the picture"),
        (len(lines) - len(drawn), "wall", " of no length"),
        (len(portals) - len(doors), "door", " outside the picture"),
        (len(_listed(source.lights, Raw, path, "lights")), "light", ", since the game has no darkness"),
    ]
    notes += [f"Skipped {counted(number, thing)}{why}." for number, thing, why in skipped if number]
    warnings = _narrow_doors(doors, walls.clear_widths(doors, outlines))
    if picture is None:
        warnings.append("The map has no picture.")
    elif not math.isclose(shape, size[1] / size[0], rel_tol=0.02):
        warnings.append("The picture is not the shape of the map's grid, and is stretched to fit.")
    terrain = tuple(TerrainEntry(kind="building", polygon=outline) for outline in outlines)
    return Imported(Draft(_table(path, size, terrain), picture), notes, warnings)


def _table(path: Path, size: Point, terrain: tuple[TerrainEntry, ...] = ()) -> ScenarioFile:
    # Armies face each other across the width of a long, shallow map, where they would otherwise start in reach.
    edges = Edges(red="east", blue="west") if size[1] < min(size[0], 24) else Edges()
    return ScenarioFile(name=name_from(path), size=size, edges=edges, terrain=terrain)


def _table_size(width: float, depth: float, path: Path, remedy: str) -> Point:
    if not all(schema.MIN_TABLE <= length <= schema.MAX_TABLE for length in (width, depth)):
        limits = f'a side is from {schema.MIN_TABLE}" to {schema.MAX_TABLE}"'
        raise BadFile(path, "", f'would make a table of {width:g}" x {depth:g}", but {limits}: {remedy}')
    return round(float(width), 3), round(float(depth), 3)


def _decoded(data: bytes | Raw, kind: type[T], path: Path, place: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, inside = str(error).partition(" - at `$")
        raise BadFile(
            path, (place + inside.rstrip("`")).lstrip("."), f"not as in a Universal VTT map: {cause}"
        ) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadFile(path, place, f"is not a Universal VTT map, or is cut short ({error})") from None


def _listed(raw: Raw, kind: type[T], path: Path, place: str) -> list[T]:
    if len(raw) > MAX_LIST_BYTES:
        raise BadFile(path, place, f"is larger than the limit of {MAX_LIST_BYTES / 1e6:g} MB")
    return [] if raw == _NOTHING else _decoded(raw, list[kind], path, place)  # type: ignore[valid-type]


def _within(count: int, limit: int, path: Path, place: str, things: str) -> None:
    if count > limit:
        raise BadFile(path, place, f"has {count:,} {things}; the limit is {limit:,}")


def _picture(raw: Raw, path: Path) -> tuple[bytes | None, float]:
    if raw == _NOTHING or not (text := _decoded(raw, str, path, "image")):
        return None, 0.0
    try:
        # Some programs write it as a data: address.
        picture = base64.b64decode(text[text.find(",", 0, 100) + 1 :])
    except ValueError:
        raise BadFile(path, "image", "is not a picture in base64") from None
    del text
    return table_ready(picture, path, "image")


def _narrow_doors(doors: list[shapely.LineString], widths: list[float]) -> list[str]:
    narrow = [
        (width, door.centroid) for door, width in zip(doors, widths, strict=True) if width < 2 * BASE_RADIUS - SLACK
    ]
    if not narrow:
        return []
    places = ", ".join(f"{inches(width)} at ({at.x:.1f}, {at.y:.1f})" for width, at in narrow[:5])
    more = ", and more" if narrow[5:] else ""
    doors_are = counted(len(narrow), "door is", "doors are")
    return [f'{doors_are} narrower than a 1" base: {places}{more}. More inches per cell would let models through.']
