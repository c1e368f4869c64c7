"""Reads a CSV file or a workbook as rows of text, and finds its row of headings."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum

from game.content.file_types import WORKBOOK_SUFFIXES
from game.content.files import BadFile, read_bytes, suggestion
from game.content.imports.sheet_columns import REQUIRED, likeness

MAX_SHEET_BYTES = 1_000_000
MAX_WORKBOOK_BYTES = 20_000_000
MAX_COLUMNS = 200
MAX_WORKBOOK_ROWS = 10_000
MAX_TABS = 50
# The header is looked for in so many rows.
MAX_TITLE_ROWS = 50
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A cell of an .xlsx file that holds something, with its column's letters and its row.
_FILLED_CELL = re.compile(rb"""<(?:\w{1,9}:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]+)(\d+)["'][^<>]{0,200}(?<!/)>""")
_DAMAGED = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    LookupError,
)
_NO_HEADER = f"has no header row naming the columns {', '.join(REQUIRED)}"

Rows = list[list[str]]


class Grid(NamedTuple):
    """`header` is an index of `rows`. Only CSV has a `separator`, and only a workbook has `tabs` that list units."""

    rows: Rows
    header: int
    separator: str = ""
    tab: str = ""
    tabs: tuple[str, ...] = ()


def read_grid(path: Path, tab: str = "") -> Grid:
    """Of a workbook, that tab, or else the one that is most like a stat sheet. Raises `BadFile`."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return _read_workbook(path, tab)
    if tab:
        raise BadFile(path, "", "is not a workbook, and has no tabs")
    return _read_csv(path)


def _header(rows: Rows) -> tuple[int, int]:
    """How many headings we know in the first row that has the most, and its index."""
    known = [likeness(row[:MAX_COLUMNS]) for row in rows[:MAX_TITLE_ROWS]] or [0]
    return max(known), known.index(max(known))


def _read_csv(path: Path) -> Grid:
    readings = charset_normalizer.from_bytes(read_bytes(path, MAX_SHEET_BYTES), cp_isolation=_ENCODINGS)
    # Its own first choice takes UTF-8 with a lone sign, such as a true minus, for Windows-1252.
    decoded = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if decoded is None:
        raise BadFile(path, "", 'is not text that the game can read; save it as .xlsx, or as "CSV UTF-8"')
    text = str(decoded)
    tops = {each: list(islice(_csv_rows(text[:100_000], each, path), MAX_TITLE_ROWS)) for each in ",;\t|"}
    separator = max(tops, key=lambda each: _header(tops[each])[0])
    known, header = _header(tops[separator])
    if known < 2:
        raise BadFile(path, "", _NO_HEADER)
    rows = list(_csv_rows(text, separator, path))
    for number, row in enumerate(rows, 1):
        below = [cell.partition("\n")[2] for cell in row if not cell.startswith("[")]
        if any(lines.count(separator) >= len(REQUIRED) - 1 for lines in below):
            raise BadFile(path, f"row {number}", 'a cell begins with " and swallows the rows below; close the quote')
    return Grid(rows, header, separator)


def _csv_rows(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    done = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True):
            done += 1
            yield [cell.strip() for cell in row]
    except csv.Error as error:
        raise BadFile(path, f"row {done + 1}", f"is not CSV ({error})") from None


def _read_workbook(path: Path, wanted: str) -> Grid:
    data, tabs = read_bytes(path, MAX_WORKBOOK_BYTES), dict[str, Rows]()
    try:
        _check_size(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        if len(names) > MAX_TABS:
            raise BadFile(path, "", f"has more than the limit of {MAX_TABS} tabs")
        for name in names:
            tab = book.get_sheet_by_name(name, load_merged_cells=False)
            if tab.end and (tab.end[0] >= MAX_WORKBOOK_ROWS or tab.end[1] >= MAX_COLUMNS):
                raise _too_large(path)
            rows = [list(map(_text, row)) for row in tab.to_python(skip_empty_area=False)] if tab.end else []
            if _header(rows)[0] >= 2:
                tabs[name] = rows
    except PasswordError:
        raise BadFile(path, "", "is locked with a password; save a copy without one") from None
    except _DAMAGED as error:
        raise BadFile(path, "", f"is not a workbook, or is damaged ({str(error)[:100]})") from None
    if not tabs:
        raise BadFile(path, "", _NO_HEADER)
    if wanted and wanted not in tabs:
        raise BadFile(path, "", f"has no tab of units called {wanted!r}; {suggestion(wanted, list(tabs), 'tabs')}")
    name = wanted or max(tabs, key=lambda name: _header(tabs[name])[0])
    return Grid(tabs[name], _header(tabs[name])[1], "", name, tuple(tabs))


def _check_size(data: bytes, path: Path) -> None:
    """Before calamine sees it, which sets memory aside for every cell up to the farthest one that is filled."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not re.search("media/|Pictures/", part.filename)]
        if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
            raise BadFile(path, "", f"unpacks to more than the limit of {MAX_WORKBOOK_BYTES / 1e6:g} MB")
        for part in parts:
            if part.filename == "content.xml":
                _check_repeats(archive.read(part), path)
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                if len(cell[1]) > 2 or int(cell[2][:9]) > MAX_WORKBOOK_ROWS:
                    raise _too_large(path)


def _check_repeats(content: bytes, path: Path) -> None:
    """An .ods file says how often each row and cell repeats. Empty ones run on to the sheet's very end."""
    rows = columns = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal rows, columns
        if tag == "table:table":
            rows = 0
        elif tag == "table:table-row":
            rows, columns = rows + max(0, int(attributes.get("table:number-rows-repeated", 1))), 0
        elif tag.endswith("table-cell"):
            columns += max(0, int(attributes.get("table:number-columns-repeated", 1)))
            is_filled = any("value" in name or "formula" in name for name in attributes)
            if is_filled and (rows > MAX_WORKBOOK_ROWS or columns > MAX_COLUMNS):
                raise _too_large(path)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(content, True)


def _too_large(path: Path) -> BadFile:
    return BadFile(path, "", f"has a tab past the limit of {MAX_WORKBOOK_ROWS:,} rows and {MAX_COLUMNS} columns")


def _text(cell: object) -> str:
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell).strip()
