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
from game.content.schema import ScenarioFile, TerrainEntry
from game.content.skirmish.layout import laid_out, usual_edges
from game.content.skirmish.playable import is_in_doubt, part_at
from game.content.skirmish.zones import BASE_RADIUS
from game.geometry.shapes import SLACK, Point, Polygon
from game.rules.options import RULE_SETS
from game.rules.table import Table, Terrain
from game.rules.wording import counted, inches

T = TypeVar("T")
MAX_MAP_BYTES = 90_000_000
MAX_LIST_BYTES = 8_000_000
MAX_WALL_POINTS = 50_000
MAX_DOORS = 2_000
# In cells. A gap in a wall that is no wider was not meant.
_SLIP = 0.15
_NOTHING = Raw(b"null")
_Cells = Annotated[float, Meta(ge=-1e6, le=1e6)]


class Imported(NamedTuple):
    """A table with no units yet. `notes` say what was made and what was skipped; `warnings`, what will spoil play.

    `guessed` is whether the zones and objectives may lie in the wrong part of the map.
    """

    draft: Draft
    notes: list[str]
    warnings: list[str]
    guessed: bool = False


class _Cell(Struct, gc=False):
    x: _Cells
    y: _Cells


class _Resolution(Struct):
    map_size: _Cell
    map_origin: _Cell | None = None


class _Portal(Struct):
    bounds: tuple[_Cell, _Cell]
    # The format has no windows: map-makers export one as a portal that lets the light through.
    closed: bool | None = True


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


def import_battlemap(path: Path, inches_per_cell: float = 1.0, inside: Point | None = None) -> Imported:
    """`inside` is a spot in the playable part, in cells from the picture's top left corner. Raises `BadFile`."""
    if not (data := read_bytes(path, MAX_MAP_BYTES).removeprefix(codecs.BOM_UTF8)):
        raise BadFile(path, "", "is empty")
    source = _decoded(data, _Map, path, "")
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
    spans = {shapely.LineString(in_inches(portal.bounds)): portal.closed is not False for portal in portals}
    openings = [span for span in spans if span.length and whole.intersects(span.centroid)]
    doors = [span for span in openings if spans[span]]
    # Never one that a base could pass.
    slips = walls.slips(on_table, openings, size, min(_SLIP * inches_per_cell, BASE_RADIUS))
    outlines = _walls([*on_table, *slips], openings, size, path)
    terrain = [TerrainEntry(kind="building", polygon=outline) for outline in outlines]
    terrain += [
        TerrainEntry(kind="door" if spans[span] else "window", polygon=outline)
        for span in openings
        if (outline := walls.opening(span, size))
    ]
    if cause := too_intricate([piece.polygon for piece in terrain]):
        raise BadFile(path, "portals", cause)

    notes = _made(len(outlines), len(doors), len(openings) - len(doors), len(slips))
    skipped = [
        (len(drawn) - len(on_table), "wall", " outside the picture"),
        (len(lines) - len(drawn), "wall", " of no length"),
        (len(spans) - len(openings), "door", " outside the picture"),
        (len(_listed(source.lights, Raw, path, "lights")), "light", ", since the game has no darkness"),
    ]
    notes += [f"Skipped {counted(number, thing)}{why}." for number, thing, why in skipped if number]
    warnings = _narrow_doors(doors, walls.clear_widths(doors, outlines))
    if picture is None:
        warnings.append("The map has no picture.")
    elif not math.isclose(shape, size[1] / size[0], rel_tol=0.02):
        warnings.append("The picture is not the shape of the map's grid, and is stretched to fit.")
    file = _table(path, size, tuple(terrain))
    table = Table(size, tuple(Terrain(piece.kind, piece.polygon) for piece in terrain))
    spots = [(inside[0] * inches_per_cell, inside[1] * inches_per_cell)] if inside else []
    if inside and not (table.holds(spots[0]) and part_at(table, spots[0])):
        where = f"the map is {cells.x:g} x {cells.y:g} cells"
        raise BadFile(path, "--inside", f"no model could stand at {inside[0]:g},{inside[1]:g}; {where}")
    if not outlines:
        return Imported(Draft(file, picture), notes, warnings)
    return Imported(Draft(laid_out(file, table, spots), picture), notes, warnings, not inside and is_in_doubt(table))


def _walls(
    lines: list[shapely.LineString], openings: list[shapely.LineString], size: Point, path: Path
) -> list[Polygon]:
    outlines = list(islice(walls.outlines(lines, openings, size), schema.MAX_TERRAIN_PIECES + 1))
    if len(outlines) + len(openings) > schema.MAX_TERRAIN_PIECES:
        limit = f"{schema.MAX_TERRAIN_PIECES:,} walls, doors and windows"
        raise BadFile(path, "line_of_sight", f"makes more than the limit of {limit}")
    if cause := too_intricate(outlines):
        raise BadFile(path, "line_of_sight", cause)
    return walls.without_doubles(outlines)


def _made(pieces: int, doors: int, windows: int, slips: int) -> list[str]:
    made = f"Made {counted(pieces, 'piece')} of wall, {counted(doors, 'door')} and {counted(windows, 'window')}."
    notes = [made if pieces else "The map has no walls: paint its terrain in the editor."]
    if windows:
        notes.append("What the map leaves open to the light is taken for a window. In the editor it can become a door.")
    if slips:
        notes.append(f"Closed {counted(slips, 'hairline gap')} in the walls.")
    return notes


def _table(path: Path, size: Point, terrain: tuple[TerrainEntry, ...] = ()) -> ScenarioFile:
    return ScenarioFile(
        name=name_from(path), size=size, edges=usual_edges(size), options=RULE_SETS["standard"], terrain=terrain
    )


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
    places = ", ".join(
        f"{inches(width, limit=2 * BASE_RADIUS)} at ({at.x:.1f}, {at.y:.1f})" for width, at in narrow[:5]
    )
    more = ", and more" if narrow[5:] else ""
    doors_are = counted(len(narrow), "door is", "doors are")
    return [f'{doors_are} narrower than a 1" base: {places}{more}. More inches per cell would let models through.']
