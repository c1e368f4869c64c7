"""The sheet as a table: its headings over our columns, and every problem marked in its cell."""

from collections.abc import Callable
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from game.content.imports.sheet_columns import COLUMNS, SHOT_DICE, caption
from game.content.imports.sheet_writing import value_at
from game.content.pricing import is_mispriced, suggested_points
from game.content.scale import keys_off_scale
from game.ui.factions.sheet_session import Cell, SheetSession
from game.ui.kit import Run, Ui, theme

ROW = 28
HEAD = 54
_NUMBER_WIDTH, _LEAST_WIDTH, _MOST_WIDTH, _BAR = 40, 56, 190, 22
_WRONG = theme.Finish("#5a2113", "#c4552c", radius=3)
_ASKED = theme.Finish("#4d3c12", "#b8923a", radius=3)
_PLAIN = theme.Finish("#221f1b", radius=3)
_CHOSEN = theme.Finish(None, theme.WHITE, radius=3, edge_width=2)


class _Column(NamedTuple):
    position: int | None
    column: str
    heading: str
    width: int


class SheetTable:
    """`match` gets the index of a heading that was clicked; `picked` is told that a cell was."""

    def __init__(self, match: Callable[[int], object], picked: Callable[[], object]) -> None:
        self._match, self._picked = match, picked
        self._across, self._revealed = 0, Cell(0, 0, "")
        self._measured: tuple[object, float, list[_Column]] = (None, 0, [])

    def height(self, session: SheetSession) -> int:
        """In design units, to show every row."""
        return HEAD + (ROW + 2) * len(session.sheet.rows) + _BAR + 4

    def _columns(self, ui: Ui, session: SheetSession) -> list[_Column]:
        if self._measured[0] is not session.reading or self._measured[1] != ui.scale:
            sheet, found = session.sheet, []
            absent = dict.fromkeys(each.column for each in session.reading.problems if each.column not in sheet.columns)
            for index, column in [*enumerate(sheet.columns), *((None, column) for column in absent if column)]:
                heading = sheet.headings[index] if index is not None and index < len(sheet.headings) else ""
                texts = [] if index is None else [cells[index] for cells in sheet.rows.values()]
                if column or heading or any(texts):
                    widths = [ui.text_width(text[:60]) for text in nlargest(5, texts, key=len)]
                    widths += [ui.text_width(heading[:60], theme.STRONG), ui.text_width(_meaning(column), theme.SMALL)]
                    width = min(ui.px(_MOST_WIDTH), max(ui.px(_LEAST_WIDTH), max(widths) + ui.px(16)))
                    found.append(_Column(index, column, heading, width))
            self._measured = session.reading, ui.scale, found
        return self._measured[2]

    def draw(self, ui: Ui, rect: Rect, session: SheetSession) -> None:
        columns, bar = self._columns(ui, session), ui.cut_bottom(rect, _BAR, 2)
        lefts = list(accumulate((each.width for each in columns), initial=0))
        start, room = rect.left + ui.px(_NUMBER_WIDTH), rect.width - ui.px(_NUMBER_WIDTH + 14)
        if session.selected != self._revealed:
            self._revealed = session.selected
            for each, left in zip(columns, lefts, strict=False):
                if each[:2] == session.selected[1:]:
                    self._across = min(left, max(self._across, left + each.width - room))
        self._across = min(self._across, overflow := max(0, lefts[-1] - room))
        if overflow:
            ui.text("More columns", ui.cut_left(bar, 100, 4), theme.SMALL)
            self._across = ui.slider(bar, "More columns", self._across, 0, overflow, 1)
        shown = [
            (each, start + left - self._across)
            for each, left in zip(columns, lefts, strict=False)
            if -each.width < left - self._across < room
        ]
        head = ui.cut_top(rect, HEAD)
        with ui.clipped(Rect(start, head.top, room, head.height)):
            for each, left in shown:
                self._draw_heading(ui, Rect(left, head.top, each.width - 2, head.height - ui.px(4)), session, each)
        rows = list(session.sheet.rows)
        for row, line in ui.listing(rect, "Rows", rows, ROW, gap=2, reveal=rows.index(session.selected.row)):
            colour = (
                theme.WARNING if (row, "") in session.problems else theme.GOLD if row == session.selected.row else None
            )
            ui.text(str(row), ui.cut_left(line.copy(), _NUMBER_WIDTH - 8), theme.SMALL, colour, "right")
            with ui.clipped(Rect(start, line.top, room, line.height)):
                for each, left in shown:
                    self._draw_cell(
                        ui, Rect(left, line.top, each.width - 2, line.height), session, Cell(row, *each[:2])
                    )

    def _draw_heading(self, ui: Ui, rect: Rect, session: SheetSession, each: _Column) -> None:
        top, bottom = ui.rows(ui.inset(rect, 6, 5), 2, 0)
        if each.position is None or each.position >= len(session.sheet.headings):
            ui.box(rect, _WRONG if each.position is None else _PLAIN)
            ui.text("Missing" if each.position is None else "Added", top, theme.ASIDE._replace(size=12))
        else:
            if ui.card(rect, f"Column {each.position + 1}", tip="Click to say what this column holds."):
                self._match(each.position)
            if each.position in session.sheet.doubts:
                ui.box(rect, _ASKED)
            ui.text(each.heading, top, theme.STRONG)
        ui.text(_meaning(each.column), bottom, theme.SMALL, theme.LINK if each.column else theme.FAINT)

    def _draw_cell(self, ui: Ui, rect: Rect, session: SheetSession, cell: Cell) -> None:
        problem, text, inner = session.problem(cell), session.text(cell), ui.inset(rect, 6, 0)
        ui.box(rect, _PLAIN if not problem else _ASKED if problem.question else _WRONG)
        colour, remark, tip = (None if cell.column else theme.FAINT), None, problem.cause if problem else ""
        written, final = session.reading.by_row[cell.row], session.profile(cell.row)[1]
        key = "shooting.short" if cell.column == SHOT_DICE else COLUMNS.get(cell.column, "id")
        if key != "id" and not problem:
            if isinstance(new := value_at(final, key), int | float) and new != value_at(written, key):
                colour, remark, tip = theme.FAINT, Run(f"{new:g}", theme.GOLD), f"It will be {new:g}."
            elif key == "points":
                remark = Run(str(suggested_points(final)), theme.WARNING if is_mispriced(final) else theme.FAINT)
                tip = f"The suggested price is {remark.text}."
            elif key in keys_off_scale(final):
                colour, tip = theme.WARNING, "This is far off the game's scale."
        if remark:
            inner.width -= ui.text([remark], inner, theme.STRONG._replace(size=13), align="right").width + 2
        ui.text(text[:100], inner, theme.BODY, colour)
        if ui.area(rect, f"Row {cell.row}, {_label(cell.column)}", tip=tip[:1].upper() + tip[1:]):
            session.selected = cell
            self._picked()
        if cell == session.selected:
            ui.box(rect, _CHOSEN)


def _meaning(column: str) -> str:
    return "Yours, suggested" if column == "points" else _label(column)


def _label(column: str) -> str:
    return caption(column) if column else "Not used"
