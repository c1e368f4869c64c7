"""A stat sheet as its maker wrote it, with the columns matched and the questions answered so far.

`sheet_reading.py` makes profiles of one. No change made here touches the player's file.
"""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from game.content.files import BadFile, printable
from game.content.imports.sheet_cells import is_legible
from game.content.imports.sheet_columns import LISTS, REQUIRED, Doubt, is_plainly, match_columns
from game.content.imports.sheet_files import MAX_COLUMNS, read_grid
from game.content.schema import MAX_PROFILES
from game.content.writing import slug

_TOTALS = ("total", "totals", "subtotal", "grand_total", "sum")


class Sheet(Struct, frozen=True, kw_only=True):
    path: Path
    tab: str = ""
    tabs: tuple[str, ...] = ()
    header_row: int
    headings: tuple[str, ...]
    # Ours for each heading, or "". Those past the headings were added, to fill in what the sheet lacks.
    columns: tuple[str, ...]
    doubts: dict[int, Doubt] = {}
    # By their numbers in the file. Each has a cell for each column.
    rows: dict[int, tuple[str, ...]]
    # Rows with more cells than there are headings, and rows that were passed over.
    overlong: frozenset[int] = frozenset()
    skipped: tuple[int, ...] = ()
    answers: dict[str, str] = {}
    # Chosen in the game, in place of any that the row names.
    pictures: dict[int, bytes | None] = {}

    def cell(self, row: int, column: str) -> str:
        cells = [cell for cell, each in zip(self.rows[row], self.columns, strict=True) if each == column]
        return ", ".join(filter(None, cells))

    def heading(self, column: str) -> str:
        """As the file has it, if it does."""
        return next((each for each, ours in zip(self.headings, self.columns, strict=False) if ours == column), "")

    def with_column(self, column: str) -> "Sheet":
        if column in self.columns:
            return self
        rows = {number: (*cells, "") for number, cells in self.rows.items()}
        return replace(self, columns=(*self.columns, column), rows=rows)

    def with_cells(self, index: int, texts: Mapping[int, str]) -> "Sheet":
        """With these texts, by row, in the column at that index."""
        rows = {row: (*self.rows[row][:index], text, *self.rows[row][index + 1 :]) for row, text in texts.items()}
        return replace(self, rows=self.rows | rows)

    def filled(self, column: str, texts: Mapping[int, str]) -> "Sheet":
        """With these texts, by row, in that column, which is added if need be."""
        sheet = self.with_column(column)
        return sheet.with_cells(sheet.columns.index(column), texts)

    def matched(self, index: int, column: str) -> "Sheet":
        """With the column at that index taken for one of ours, or with "" left out."""
        columns = ["" if each == column and column not in LISTS else each for each in self.columns]
        columns[index] = column
        doubts = {other: doubt for other, doubt in self.doubts.items() if other != index}
        return replace(self, columns=tuple(columns), doubts=doubts)

    def doubt_id(self, index: int) -> str:
        """What the question about that heading is called."""
        return f"column_{index + 1}"

    def answered(self, question: str, answer: str) -> "Sheet":
        for index in self.doubts:
            if question == self.doubt_id(index):
                return self.matched(index, answer if answer in self.doubts[index].columns else "")
        return replace(self, answers=self.answers | {question: answer})

    def without_row(self, row: int) -> "Sheet":
        return replace(self, rows={number: cells for number, cells in self.rows.items() if number != row})


def open_sheet(path: Path, tab: str = "") -> Sheet:
    """Raises `BadFile` only if there is no table of units to show."""
    grid = read_grid(path, tab)
    header, header_row = grid.rows[grid.header], grid.header + 1
    if any(header[MAX_COLUMNS:]):
        raise BadFile(path, f"row {header_row}", f"has more than the limit of {MAX_COLUMNS} columns")
    headings = tuple(map(_tidy, header[:MAX_COLUMNS]))
    columns, doubts = match_columns(headings)
    rows, skipped, overlong = dict[int, tuple[str, ...]](), [], set()
    for number, row in enumerate(grid.rows[header_row:], header_row + 1):
        if not any(row) or row == header:
            continue
        cells = (*map(_tidy, row[: len(headings)]), *[""] * (len(headings) - len(row)))
        is_heading = sum(map(bool, row)) == 1 and not (grid.separator and grid.separator in "".join(row))
        has_role = "role" in columns and cells[columns.index("role")]
        # Such as a second row of headings, with "(inches)" under Move.
        is_heading |= not has_role and not any(map(str.isdigit, "".join(row)))
        if is_heading or (slug(next(filter(None, row))[:20]) in _TOTALS and not has_role):
            skipped.append(number)
            continue
        if len(rows) == MAX_PROFILES:
            raise BadFile(path, f"row {number}", f"is past the limit of {MAX_PROFILES} profiles")
        rows[number] = cells
        if any(row[len(headings) :]):
            overlong.add(number)
    if not rows:
        raise BadFile(path, f"row {header_row}", "has no profiles under its header")
    for index, column in enumerate(columns):
        # A heading such as Armour may be about something else altogether: "leather", "plate".
        if column and column not in REQUIRED and not is_plainly(headings[index], column):
            legible = [is_legible(column, cells[index]) for cells in rows.values() if cells[index]]
            columns[index] = column if 2 * sum(legible) >= len(legible) else ""
    return Sheet(
        path=path,
        tab=grid.tab,
        tabs=grid.tabs,
        header_row=header_row,
        headings=headings,
        columns=tuple(columns),
        doubts=doubts,
        rows=rows,
        overlong=frozenset(overlong),
        skipped=tuple(skipped),
    )


def _tidy(cell: str) -> str:
    return " ".join(printable(cell).split())
