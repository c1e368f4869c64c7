"""A stat sheet on its way to being a faction, with all that the player has done to it. It draws nothing."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.factions import name_from
from game.content.imports.checking import profile_warnings
from game.content.imports.sheet_reading import Problem, read
from game.content.imports.sheet_to_faction import adjusted, recognised
from game.content.imports.sheets import Sheet, open_sheet
from game.content.scale import scale_warnings
from game.rules.profiles import Profile


class Cell(NamedTuple):
    """`position` is None in a column that the sheet lacks, and `column` is "" in one that the game does not use."""

    row: int
    position: int | None
    column: str


class _State(NamedTuple):
    sheet: Sheet
    rescale: bool = False
    reprice: bool = False


class SheetSession:
    def __init__(self, path: Path, tab: str = "") -> None:
        """Raises `BadFile`."""
        sheet, self.earlier = recognised(open_sheet(path, tab))
        self.name = self.earlier.name if self.earlier else name_from(path)
        self.before: list[_State] = []
        self.selected = Cell(next(iter(sheet.rows)), 0, sheet.columns[0])
        self._typing_in: Cell | None = None
        self._enter(_State(sheet))

    def _enter(self, state: _State) -> None:
        self.sheet, self.rescale, self.reprice = state
        self.reading = read(self.sheet)
        self.problems = {(each.row, each.column): each for each in self.reading.problems}
        self.off_scale = scale_warnings(self.reading.profiles)
        self.profiles = adjusted(self.reading.profiles, self.rescale, self.reprice)
        self.warnings = self.reading.warnings + profile_warnings(self.profiles)
        row, index, column = self.selected
        row = row if row in self.sheet.rows else min(self.sheet.rows, key=lambda other: abs(other - row))
        if index is None or index >= len(self.sheet.columns):
            self.select(row, column)
        else:
            self.selected = Cell(row, index, self.sheet.columns[index])

    def change(self, sheet: Sheet | None = None, rescale: bool | None = None, reprice: bool | None = None) -> None:
        now = _State(self.sheet, self.rescale, self.reprice)
        new = _State(
            sheet or now.sheet, now.rescale if rescale is None else rescale, now.reprice if reprice is None else reprice
        )
        if new != now:
            self.before.append(now)
            self._typing_in = None
            self._enter(new)

    def undo(self) -> None:
        self._typing_in = None
        self._enter(self.before.pop())

    def select(self, row: int, column: str) -> None:
        columns = self.sheet.columns
        self.selected = (
            Cell(row, columns.index(column), column) if column and column in columns else Cell(row, None, column)
        )
        if not column:
            self.selected = Cell(row, 0, columns[0])

    def text(self, cell: Cell) -> str:
        return "" if cell.position is None else self.sheet.rows[cell.row][cell.position]

    def problem(self, cell: Cell) -> Problem | None:
        return self.problems.get((cell.row, cell.column)) if cell.column else None

    def profile(self, row: int) -> tuple[str, Profile]:
        """Its id, and the profile as it would be imported."""
        return self.reading.ids[row], self.profiles[self.reading.ids[row]]

    def write(self, text: str, rows: list[int] | None = None, typed: bool = False) -> None:
        """In the selected cell, or in those rows of its column. A run of typing is undone as one."""
        cell, steps = self.selected, len(self.before)
        goes_on, texts = typed and self._typing_in == cell, dict.fromkeys(rows or [cell.row], text)
        sheet = self.sheet
        self.change(
            sheet.filled(cell.column, texts) if cell.position is None else sheet.with_cells(cell.position, texts)
        )
        if goes_on:
            del self.before[steps:]
        self._typing_in = self.selected if typed else None

    def set_look(self, row: int, look: Profile) -> None:
        sheet = replace(self.sheet, pictures=self.sheet.pictures | {row: look.picture})
        self.change(sheet if look.picture else sheet.filled("figure", {row: look.figure}))
