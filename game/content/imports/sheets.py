"""Stat sheets: a faction as CSV, a profile to a row."""

import csv
import difflib
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.content.factions import check_profiles, profile_name, title
from game.content.files import BadFile, printable, read_text, shown
from game.content.schema import MAX_PROFILES, FactionFile
from game.content.typed_loading import convert, our_key
from game.content.units import LONGEST_NAME, free_id
from game.content.writing import slug, write_file
from game.rules.profiles import Profile

MAX_SHEET_BYTES = 1_000_000
MAX_COLUMNS = 200
# The header is looked for in so many rows.
MAX_TITLE_ROWS = 50

_PLAIN = ("name", "role", "points", "move", "initiative", "defence", "resilience", "wounds", "max_shock", "discipline")
# Each column, in the order of export, and the profile's key that it fills.
COLUMNS = {column: column for column in (*_PLAIN, "resolve", "traits")} | {
    "melee_dice": "melee.dice",
    "melee_damage": "melee.damage",
    "short": "shooting.short",
    "long": "shooting.long",
    "range": "shooting.range",
    "shot_damage": "shooting.damage",
    "melee_damage_dice": "melee.damage_dice",
    "melee_shock": "melee.shock",
    "shot_damage_dice": "shooting.damage_dice",
    "shot_shock": "shooting.shock",
    "base": "base",
    "figure": "figure",
    "id": "id",
}
_REQUIRED = ("name", "role", "points", "move", "initiative", "defence", "resilience", "melee_dice")
_TEXT = ("name", "figure", "id")
_LENGTHS = ("move", "range", "base")
_BY_LETTERS = {column.replace("_", ""): column for column in COLUMNS} | {
    "defense": "defence",
    "maximumshock": "max_shock",
    "pts": "points",
    "shootingdamage": "shot_damage",
    **{f"{range}{words}": range for range in ("short", "long") for words in ("dice", "rangedice")},
}
_PLURALS = {"heroes": "hero", "goons": "goon", "troops": "troop", "companies": "company"}
_NOTHING = ("", "-", "\u2013", "\u2014", "n/a", "none")
_INCHES = re.compile("(?:[\"\u201c\u201d\u2033]|''|in\\.?|inch|inches)$")
_OTHER_UNITS = re.compile(r"\([^)]*\b(cm|mm|m|ft|feet|(?:centi|milli)?met(?:re|er)s?)\b")
# What a spreadsheet would run. An apostrophe before it makes it text.
_FORMULA = re.compile("['\\s]*[-=+@\uff1d\uff0b\uff0d\uff20]|'*[\t\r\n]")


class Sheet(NamedTuple):
    faction: FactionFile
    notes: list[str]


def read_sheet(path: Path) -> Sheet:
    """Raises `BadFile`, which names the row and the column."""
    text = read_text(path, MAX_SHEET_BYTES)
    separator, header_row, header = _find_header(text, path)
    columns, notes = _columns(header, path, header_row)
    profiles: dict[str, Profile] = {}
    names, headings = set(), []
    for number, row in _rows(text, separator, path):
        if any(cell.partition("\n")[2].count(separator) >= len(_REQUIRED) - 1 for cell in row):
            raise BadFile(path, f"row {number}", 'a cell begins with " and swallows the rows below; close the quote')
        if number <= header_row or not any(row) or row == header:
            continue
        cells = {
            columns[index]: " ".join(printable(cell).split()) for index, cell in enumerate(row) if index in columns
        }
        is_heading = sum(map(bool, row)) == 1 and separator not in "".join(row)
        if is_heading or (slug(next(filter(None, row))[:20]) in ("total", "totals") and not cells.get("role")):
            headings.append(number)
            continue
        if any(row[len(header) :]):
            raise BadFile(path, f"row {number}", f"has more cells than the header; quote any that holds {separator!r}")
        id, profile = _profile(cells, path, number)
        if id in profiles and not cells.get("id") and cells["name"].casefold() not in names:
            id, profile = free_id(id, profiles, "_"), replace(profile, name=profile_name(id, profile))
        names.add(cells["name"].casefold())
        if id in profiles:
            column = "id" if cells.get("id") else "name"
            raise BadFile(path, _place(number, column), f"an earlier row has this {column}, {shown(cells[column])}")
        if len(profiles) == MAX_PROFILES:
            raise BadFile(path, f"row {number}", f"is past the limit of {MAX_PROFILES} profiles")
        profiles[id] = profile
    if not profiles:
        raise BadFile(path, f"row {header_row}", "has no profiles under its header")
    if headings:
        notes.append(f"Skipped rows that hold only a heading or a total: {', '.join(map(str, headings[:20]))}.")
    return Sheet(FactionFile(profiles=profiles), notes)


def _rows(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, row in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
            yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise BadFile(path, f"row {number + 1}", f"is not CSV ({error})") from None


def _column(heading: str) -> str | None:
    """A heading may be in any case and spacing, with a unit in brackets: "Move (in)"."""
    return _BY_LETTERS.get(re.sub(r"\(.*?\)|[\W_]", "", heading[:80].lower()))


def _find_header(text: str, path: Path) -> tuple[str, int, list[str]]:
    """The first row with the most of our columns, under whichever separator gives the most."""
    rows = [
        (separator, number, row)
        for separator in ",;\t|"
        for _, (number, row) in zip(range(MAX_TITLE_ROWS), _rows(text[:100_000], separator, path), strict=False)
    ]
    known = [len({_column(cell) for cell in row[:MAX_COLUMNS]} - {None}) for _, _, row in rows]
    if max(known, default=0) < 2:
        raise BadFile(path, "", f"has no header row naming the columns {', '.join(_REQUIRED)}")
    return rows[known.index(max(known))]


def _columns(header: list[str], path: Path, row: int) -> tuple[dict[int, str], list[str]]:
    if any(header[MAX_COLUMNS:]):
        raise BadFile(path, f"row {row}", f"has more than the limit of {MAX_COLUMNS} columns")
    columns: dict[int, str] = {}
    for index, heading in enumerate(header[:MAX_COLUMNS]):
        if column := _column(heading):
            if column in columns.values():
                raise BadFile(path, _place(row, column), "is given twice")
            if column in _LENGTHS and (unit := _OTHER_UNITS.search(heading[:80].lower())):
                raise BadFile(path, _place(row, column), f"is in {unit[1]}, but the game measures in inches")
            columns[index] = column
    absent = [column for column in COLUMNS if column not in columns.values()]
    strangers = [heading for index, heading in enumerate(header) if heading and index not in columns]
    for heading in strangers:
        # A slip of the pen would otherwise give every row the default, unnoticed.
        if close := difflib.get_close_matches(our_key(heading[:80]), absent, 1, 0.8):
            raise BadFile(path, _place(row, shown(heading)), f"unknown column; did you mean {close[0]!r}?")
    if missing := [column for column in _REQUIRED if column in absent]:
        raise BadFile(path, f"row {row}", f"the header has no column {missing[0]!r}")
    skipped = ", ".join(map(shown, strangers[:20]))
    return columns, [f"Skipped columns that the game does not use: {skipped}."] if strangers else []


def _profile(cells: dict[str, str], path: Path, row: int) -> tuple[str, Profile]:
    values = {
        column: _value(column, cell, path, row)
        for column, cell in cells.items()
        if cell and (column in _TEXT or cell.lower() not in _NOTHING)
    }
    guns = [column for column, key in COLUMNS.items() if key.startswith("shooting.")]
    if not any(values.get(column) for column in guns if column != "shot_damage_dice"):
        values = {column: value for column, value in values.items() if column not in guns}
    armed = any(column in values for column in guns)
    for column in (*_REQUIRED, *(("short", "long", "range") if armed else ())):
        if column not in values:
            raise BadFile(path, _place(row, column), "is empty, and has no default")
    for damage, shock in (("melee_damage", "melee_shock"), ("shot_damage", "shot_shock"))[: 1 + armed]:
        # A 0 beside a number stands for an empty cell.
        if values.get(shock) == 0 or (values.get(shock) and values.get(damage) == 0):
            del values[shock if values[shock] == 0 else damage]
        if (damage in values) == (shock in values):
            raise BadFile(path, _place(row, damage), f"give either {damage} or {shock}, and not both")

    name = str(values["name"])
    id = str(values.pop("id", "")) or slug(name)[:LONGEST_NAME] or f"row_{row}"
    if len(id) > LONGEST_NAME:
        raise BadFile(path, _place(row, "id"), f"is longer than the limit of {LONGEST_NAME} characters")
    if name in (id, title(id)):
        del values["name"]
    return id, _checked(values, path, row)


def _checked(values: dict[str, object], path: Path, row: int) -> Profile:
    tables: dict[str, dict[str, object]] = {"": {}}
    for column, value in values.items():
        table, _, key = COLUMNS[column].rpartition(".")
        tables.setdefault(table, {})[key] = value
    try:
        profile = convert(tables.pop("") | tables, Profile, path, "profiles.row")
        check_profiles({"row": profile}, path)
    except BadFile as error:
        key = error.place.removeprefix("profiles.row.").partition("[")[0]
        column = next((column for column in COLUMNS if COLUMNS[column] == key), key)
        raise BadFile(path, _place(row, column), error.cause) from None
    return profile


def _value(column: str, cell: str, path: Path, row: int) -> object:
    """Text that is no number is passed on as it is, for the profile's own check to refuse."""
    if column == "figure" and re.fullmatch(r"[A-Za-z][A-Za-z _]*", cell):
        return slug(cell)
    if column in _TEXT:
        return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
    word = cell.lower()
    if column == "role":
        return _PLURALS.get(word, word)
    if column == "traits":
        return [trait for trait in dict.fromkeys(re.split(r"[\s,;|/+&]+", word)) if trait not in ("", "and")]
    word = re.sub(r"(?<=\d) (?=\d{3}$)", "", word.removeprefix("'").replace("\u2212", "-"))
    if column in _LENGTHS:
        word = _INCHES.sub("", word).strip()
    elif re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", word):
        raise BadFile(path, _place(row, column), f"{cell!r} could be thousands or decimals; write it in digits alone")
    if not re.fullmatch(r"[-+]?(\d{1,18}([.,]\d{0,18})?|[.,]\d{1,18})(e[-+]?\d\d?)?", word):
        return cell
    number = float(word.replace(",", "."))
    return int(number) if number.is_integer() else number


def _place(row: int, column: str) -> str:
    return f"row {row}, column {column}"


def write_sheet(faction: FactionFile, path: Path, overwrite: bool = False) -> None:
    """Every column, so that it serves as a template. Raises `FileExists` or `BadFile`."""
    text = io.StringIO()
    # Text is always quoted, so that a spreadsheet that expects semicolons cannot find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for id, profile in faction.profiles.items():
        values = msgspec.structs.asdict(profile)
        for table, weapon in (("melee", profile.melee), ("shooting", profile.shooting)):
            values |= (
                {f"{table}.{key}": value for key, value in msgspec.structs.asdict(weapon).items()} if weapon else {}
            )
        values |= {"id": id, "name": profile_name(id, profile), "traits": " ".join(profile.traits)}
        writer.writerow(_cell(values.get(key)) for key in COLUMNS.values())
    # The mark tells Excel that this is UTF-8.
    write_file(path, text.getvalue().encode("utf-8-sig"), overwrite)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return int(value) if isinstance(value, float) and value.is_integer() else value
