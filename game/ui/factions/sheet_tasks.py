"""The list of all that a sheet still needs, with the means to settle each thing beside it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.content.imports.sheet_cells import Question
from game.content.imports.sheet_columns import caption
from game.content.imports.sheet_reading import Problem, fill_in
from game.rules.profiles import MAX_STAT
from game.rules.wording import counted
from game.ui.factions.sheet_session import SheetSession
from game.ui.fields import Numbers
from game.ui.kit import Ui, theme

_BUTTON = 30
_MOST_CELLS = 40


class _Task(NamedTuple):
    """Its `controls` go beside the words, in so much `width`; or, with none, on a line below."""

    words: str
    colour: str
    controls: Callable[[Rect], object] | None = None
    width: float = 0


class SheetTasks:
    def __init__(self) -> None:
        self._numbers, self._amounts = Numbers(live=True), dict[str, float]()

    def draw(self, ui: Ui, rect: Rect, session: SheetSession) -> None:
        tasks, width = list(self._tasks(ui, session)), rect.width - ui.px(14 + 22)
        heights = [self._height(ui, task, width) for task in tasks]
        with ui.scroll(rect, "Tasks", sum(heights) + ui.px(6) * len(tasks)) as room:
            for task, height in zip(tasks, heights, strict=True):
                line = Rect(room.left, room.top, width + ui.px(22), height)
                room.top += height + ui.px(6)
                beside = task.controls and task.width
                ui.diamond((ui.cut_left(line, 16, 6).centerx, line.top + ui.px(15 if beside else 10)), 9, task.colour)
                if task.controls:
                    task.controls(
                        ui.cut_top(ui.cut_right(line, task.width, 8), _BUTTON)
                        if beside
                        else ui.cut_bottom(line, _BUTTON)
                    )
                ui.paragraph(
                    task.words,
                    line.move(0, ui.px(5) if beside else 0),
                    theme.BODY,
                    theme.MUTED if task.colour == theme.FAINT else None,
                )

    def _height(self, ui: Ui, task: _Task, width: int) -> int:
        if task.controls and task.width:
            return max(ui.px(_BUTTON), ui.paragraph_height(task.words, width - ui.px(task.width + 8)) + ui.px(5))
        return ui.paragraph_height(task.words, width) + ui.px(_BUTTON + 4) * bool(task.controls)

    def _tasks(self, ui: Ui, session: SheetSession) -> Iterator[_Task]:
        reading, missing, wrong = session.reading, defaultdict[str, list[Problem]](list), []
        for problem in reading.problems:
            if problem.missing and problem.column not in ("name", "role"):
                missing[problem.column].append(problem)
            elif not problem.question:
                wrong.append(problem)
        for question in reading.questions:
            colour = theme.GOLD if question in reading.unanswered else theme.GOOD
            yield _Task(question.text, colour, partial(_draw_answers, ui, session, question))
        for column, problems in missing.items():
            state = "is empty in" if column in session.sheet.columns else "is missing, for"
            words = f"{caption(column)} {state} {counted(len(problems), 'row')}."
            yield _Task(words, theme.WARNING, partial(self._draw_filling, ui, session, problems), 350)
        for problem in wrong[:_MOST_CELLS]:
            words = f"Row {problem.row}{f', {caption(problem.column)}' if problem.column else ''}: {problem.cause}."
            yield _Task(words, theme.WARNING, partial(_draw_mending, ui, session, problem), 220)
        if len(wrong) > _MOST_CELLS:
            yield _Task(f"{len(wrong) - _MOST_CELLS} more are marked in the sheet.", theme.WARNING)
        yield from (_Task(warning, theme.TAPE) for warning in session.warnings)
        yield from (_Task(note, theme.FAINT) for note in reading.notes)

    def _draw_filling(self, ui: Ui, session: SheetSession, problems: list[Problem], rect: Rect) -> None:
        column, usual = problems[0].column, {each.row: each.mends[0] for each in problems}
        label = "Suggested" if column == "points" else "Usual values"
        if ui.button(ui.cut_left(rect, 126, 10), label, tip="Each row gets what suits it."):
            session.change(session.sheet.filled(column, usual))
        amount = self._amounts.get(column, float(problems[0].mends[0]))
        place = ui.cut_left(rect, 112, 4)
        amount = self._amounts[column] = self._numbers.edit(
            ui, place, f"{caption(column)} for all", amount, 0, MAX_STAT
        )
        if ui.button(rect, "For all", tip=f"Each of those rows gets {amount:g}."):
            session.change(session.sheet.filled(column, dict.fromkeys(usual, f"{amount:g}")))


def _draw_answers(ui: Ui, session: SheetSession, question: Question, rect: Rect) -> None:
    given = session.sheet.answers.get(question.id, question.usual)
    widths = [ui.button_width(label) for label in question.answers.values()]
    places = ui.columns(ui.cut_left(rect, sum(widths) + 4 * len(widths)), widths, 4)
    for (answer, label), place in zip(question.answers.items(), places, strict=True):
        if ui.button(place, label, selected=answer == given):
            session.change(session.sheet.answered(question.id, answer))


def _draw_mending(ui: Ui, session: SheetSession, problem: Problem, rect: Rect) -> None:
    if ui.button(ui.cut_right(rect, 70, 4), "Show"):
        session.select(problem.row, problem.column)
    if problem.mends and ui.button(rect, f"Make it {problem.mends[0]}"):
        session.change(session.sheet.filled(problem.column, {problem.row: problem.mends[0]}))


def draw_fill_all(ui: Ui, rect: Rect, session: SheetSession) -> None:
    if any(problem.missing for problem in session.reading.problems):
        tip = "Each row gets what is usual for its role in this game. You can change any of it afterwards."
        if ui.button(rect, "Fill in all that is missing", icon="check", tip=tip):
            session.change(fill_in(session.sheet))
