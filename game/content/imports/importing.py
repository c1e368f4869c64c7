"""Takes any file that a player brings, and works out what it is."""

from pathlib import Path
from typing import Literal, NamedTuple

from game.content.converting import our_key
from game.content.drafts import open_draft, review, save_draft
from game.content.factions import read_faction
from game.content.faults import why_not_playable
from game.content.files import BadFile, read_toml
from game.content.imports.battlemaps import MAP_SUFFIXES, PICTURE_SUFFIXES, Imported, import_battlemap, import_picture
from game.content.imports.sheets import SHEET_SUFFIXES, read_sheet
from game.content.library import Shelf, own_path
from game.content.pictures import table_ready
from game.content.schema import ArmyFile, ScenarioFile
from game.content.skirmish.armies import read_army, save_army
from game.content.writing import free_path, write_toml
from game.rules.rule import counted
from game.rules.table import SIDES

MOST_FAULTS = 20
FileKind = Literal["battlemap", "picture", "sheet", "scenario", "faction", "army"]
_SHELVES: dict[FileKind, Shelf] = {"sheet": "factions", "faction": "factions", "army": "armies"}
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_OTHER_PICTURES = (".gif", ".bmp", ".tif", ".tiff", ".svg", ".heic", ".avif", ".pdf")


class Brought(NamedTuple):
    """What an import wrote, and what the player should know of it."""

    shelf: Shelf
    path: Path
    notes: list[str]
    warnings: list[str]


class Verdict(NamedTuple):
    """What a file is, in a line; or all that is wrong with it."""

    summary: str
    faults: list[BadFile]


def kind_of(path: Path) -> FileKind:
    """By its ending and, among our own files, by its keys. Raises `BadFile`."""
    suffix = path.suffix.lower()
    if suffix in (*MAP_SUFFIXES, ".json"):
        return "battlemap"
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    # Notepad adds .txt to whatever name it is given.
    if suffix in SHEET_SUFFIXES and not path.name.lower().endswith(".toml.txt"):
        return "sheet"
    if suffix in _SPREADSHEETS:
        raise BadFile(path, "", "is a workbook; save the sheet as CSV, and bring that")
    if suffix in _OTHER_PICTURES:
        raise BadFile(path, "", "is not a PNG, JPEG or WebP picture; save it as one of those")
    data = {our_key(key): value for key, value in read_toml(path).items()}
    units = data.get("units")
    sided = isinstance(units, list) and any(isinstance(unit, dict) and "side" in map(our_key, unit) for unit in units)
    if sided or data.keys() & (set(ScenarioFile.__struct_fields__) - set(ArmyFile.__struct_fields__)):
        return "scenario"
    return "army" if "units" in data or "factions" in data else "faction" if "profiles" in data else "scenario"


def import_file(
    source: Path,
    out: Path | None = None,
    *,
    inches_per_cell: float = 1.0,
    width: float | None = None,
    overwrite: bool = False,
) -> Brought:
    """With no `out`, it goes to a free name in the user folder. Raises `FileExists` or `BadFile`."""
    kind = kind_of(source)
    shelf = _SHELVES.get(kind, "scenarios")
    out = out or free_path(own_path(shelf, source.stem))
    if shelf == "scenarios":
        draft, notes, warnings = _table(source, kind, inches_per_cell, width)
        beside = save_draft(draft, out, overwrite)
        made = f'Wrote {out}: a table of {draft.file.size[0]:g}" x {draft.file.size[1]:g}"'
        return Brought(
            shelf, out, [made + (f", with its picture in {beside.name}." if beside else "."), *notes], warnings
        )
    if kind == "army":
        army = read_army(source)
        save_army(army, out, overwrite)
        return Brought(shelf, out, [f"Wrote {out}: an army of {army.points} points."], [])
    faction, notes = read_sheet(source) if kind == "sheet" else (read_faction(source), [])
    write_toml(out, faction, overwrite)
    return Brought(shelf, out, [f"Wrote {out}: a faction of {counted(len(faction.profiles), 'profile')}.", *notes], [])


def _table(source: Path, kind: FileKind, inches_per_cell: float, width: float | None) -> Imported:
    if kind == "battlemap":
        return import_battlemap(source, inches_per_cell)
    if kind == "picture":
        if width is None:
            raise BadFile(source, "", "a picture needs the table's width in inches: give --width")
        return import_picture(source, width)
    if faults := check_file(source).faults:
        raise faults[0]
    return Imported(open_draft(source), [], [])


def check_file(path: Path) -> Verdict:
    """Raises `BadFile` if it cannot even be read."""
    match kind_of(path):
        case "scenario":
            return _check_scenario(path)
        case "army":
            army = read_army(path)
            return Verdict(f"an army of {counted(len(army.units), 'unit')}, worth {army.points} points", [])
        case "faction":
            return Verdict(f"a faction of {counted(len(read_faction(path).profiles), 'profile')}", [])
        case "sheet":
            return Verdict(f"a stat sheet of {counted(len(read_sheet(path).faction.profiles), 'profile')}", [])
        case "battlemap":
            return Verdict("a battlemap of {:g} x {:g} cells".format(*import_battlemap(path).draft.file.size), [])
        case "picture":
            import_picture(path, 24)
            return Verdict("a picture that can be imported", [])


def _check_scenario(path: Path) -> Verdict:
    draft = open_draft(path)
    if draft.picture:
        table_ready(draft.picture, path, "picture")
    scenario, faults = review(draft, most=MOST_FAULTS)
    errors = [BadFile(path, fault.place, fault.cause) for fault in faults]
    size = '{:g}" x {:g}"'.format(*scenario.table.size)
    if not draft.file.units:
        return Verdict(f"a table of {size}, with {counted(len(draft.file.terrain), 'piece')} of terrain", errors)
    if not errors and (cause := why_not_playable(scenario)):
        errors.append(BadFile(path, "units", cause))
    red, blue = (sum(unit.side == side for unit in draft.file.units) for side in SIDES)
    return Verdict(f"a scenario on {size}, with {counted(red, 'red unit')} and {blue} blue", errors)
