"""Makes profiles of a stat sheet, and finds all that is wrong with it in one go."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from game.content.factions import profile_faults, profile_name, title
from game.content.files import BadFile, shown
from game.content.imports.sheet_cells import Cells, Question, Unanswered, Unclear, is_blank, key_of
from game.content.imports.sheet_columns import COLUMNS, REQUIRED, SHOT_DICE, WEAPONS, caption
from game.content.imports.sheet_writing import cells_of
from game.content.imports.sheets import Sheet
from game.content.pricing import suggested_points
from game.content.scale import usual_gun, usual_profile
from game.content.tokens import names_a_picture, read_token
from game.content.units import LONGEST_NAME, free_id
from game.content.writing import slug
from game.rules.profiles import LARGE_ROLES, MAX_NOTES, Profile

_COLUMN_OF = {key: column for column, key in COLUMNS.items()}
_MOST_LISTED = 20
Tables = dict[str, dict[str, Any]]


class Problem(NamedTuple):
    """With no `column` it is the whole row's. `mends` are texts that would do in its cell."""

    row: int
    column: str
    cause: str
    mends: tuple[str, ...] = ()
    missing: bool = False
    # The id of the question whose answer it waits for.
    question: str = ""


class Reading(NamedTuple):
    """Every row has a profile, by its number: where a cell has a problem, a usual value stands in for it."""

    ids: dict[int, str]
    by_row: dict[int, Profile]
    problems: list[Problem]
    questions: list[Question]
    unanswered: list[Question]
    notes: list[str]
    warnings: list[str]

    @property
    def profiles(self) -> dict[str, Profile]:
        return {self.ids[row]: profile for row, profile in self.by_row.items()}

    @property
    def is_good(self) -> bool:
        return not self.problems and not self.unanswered


def read(sheet: Sheet) -> Reading:
    cells, reading = Cells(sheet.answers), Reading({}, {}, [], [], [], [], [])
    rows = [_Row(sheet, number, cells) for number in sheet.rows]
    names, ids = set(), set[str]()
    for row in rows:
        id, profile = row.id, row.profile
        name = profile_name(id, profile)
        if id in ids:
            column = "id" if sheet.cell(row.number, "id") else "name"
            if column == "id" or name.casefold() in names:
                text = sheet.cell(row.number, column)
                row.complain(column, f"an earlier row has this {column}, {shown(text)}", f"{text[:70]} {row.number}")
            id, profile = free_id(id, ids, "_"), replace(profile, name=name)
        names.add(name.casefold())
        ids.add(id)
        reading.ids[row.number], reading.by_row[row.number] = id, profile
        reading.problems.extend(row.problems.values())
    doubts = list(_doubts(sheet))
    waiting = {problem.question for problem in reading.problems}
    reading.questions.extend([*doubts, *cells.questions.values()])
    reading.unanswered.extend([*doubts, *(each for each in cells.questions.values() if each.id in waiting)])
    reading.notes.extend(_notes(sheet, rows, cells))
    reading.warnings.extend(_warnings(sheet, rows, cells))
    return reading


def fill_in(sheet: Sheet, earlier: Mapping[str, Profile] | None = None) -> Sheet:
    """With usual values for all that is missing; or with the `earlier` profiles' own values, in their rows only."""
    reading, texts = read(sheet), defaultdict[str, dict[int, str]](dict)
    for problem in reading.problems:
        if not problem.missing or not problem.mends:
            continue
        if earlier is None:
            texts[problem.column][problem.row] = problem.mends[0]
        elif (id := reading.ids[problem.row]) in earlier and (text := cells_of(id, earlier[id]).get(problem.column)):
            texts[problem.column][problem.row] = text
    for column, column_texts in texts.items():
        if column == "wounds" and column not in sheet.columns:
            # It was wanted for the large, and the heroes would be left with 1.
            for row, id in reading.ids.items():
                if (now := reading.by_row[row]).role == "hero":
                    column_texts[row] = str((earlier or {}).get(id, usual_profile(now.role)).wounds)
        sheet = sheet.filled(column, column_texts)
    return sheet


def faults_of(sheet: Sheet, reading: Reading) -> list[BadFile]:
    """For a terminal: each question once, each missing column once, and then each cell."""
    faults = []
    for question in reading.unanswered:
        place = next((_place(each) for each in reading.problems if each.question == question.id), "")
        options = ", or ".join(f"{question.id}={key} ({label})" for key, label in question.answers.items())
        cause = f"{question.text} Import it with --answer {options}"
        faults.append(BadFile(sheet.path, place or f"row {sheet.header_row}", cause))
    doubtful = {column for doubt in sheet.doubts.values() for column in doubt.columns}
    absent = {each.column: each for each in reading.problems if each.missing and each.column not in sheet.columns}
    for column, problem in absent.items():
        if column not in doubtful:
            cause = f"the column {column!r} is missing" + "; add it, or import with --fill" * bool(problem.mends)
            faults.append(BadFile(sheet.path, f"row {sheet.header_row}", cause))
    rest = [each for each in reading.problems if not each.question and not (each.missing and each.column in absent)]
    return faults + [BadFile(sheet.path, _place(problem), problem.cause) for problem in rest]


def _place(problem: Problem) -> str:
    return f"row {problem.row}" + f", column {problem.column}" * bool(problem.column)


def _doubts(sheet: Sheet) -> Iterator[Question]:
    for index, doubt in sheet.doubts.items():
        answers = {column: caption(column) for column in doubt.columns} | {"none": "Leave it out"}
        text = f"The heading {shown(sheet.headings[index])} {doubt.cause}. Which column is it?"
        yield Question(sheet.doubt_id(index), text, answers)


def _listed(words: list[str]) -> str:
    return ", ".join(words[:_MOST_LISTED]) + f" and {len(words) - _MOST_LISTED} more" * (len(words) > _MOST_LISTED)


def _notes(sheet: Sheet, rows: "list[_Row]", cells: Cells) -> Iterator[str]:
    if len(sheet.tabs) > 1:
        others = _listed([shown(tab) for tab in sheet.tabs if tab != sheet.tab])
        yield f"Read the tab {shown(sheet.tab)}, and not {others}."
    if unused := [shown(each) for n, each in enumerate(sheet.headings) if each and not sheet.columns[n]]:
        yield f"Skipped columns that the game does not use: {_listed(unused)}."
    if sheet.skipped:
        yield f"Skipped rows that hold only a heading or a total: {_listed(list(map(str, sheet.skipped)))}."
    if cells.metric:
        yield f"Turned metric lengths into inches: {_listed(sorted(cells.metric))}."
    if strange := list(dict.fromkeys(trait[:80] for row in rows for trait in row.strange_traits)):
        yield f"Traits that the game has no rule for stay on the cards as notes: {_listed(strange)}."


def _warnings(sheet: Sheet, rows: "list[_Row]", cells: Cells) -> Iterator[str]:
    for question in cells.questions.values():
        if question.usual and question.id not in sheet.answers:
            yield f"{question.text} They were taken as {question.answers[question.usual]}."
    lost = [row.lost_picture for row in rows if row.lost_picture]
    for cause in dict.fromkeys(cause for _, cause in lost):
        names = _listed([shown(name) for name, why in lost if why == cause])
        yield f"Miniatures stand in for the pictures {names}: {cause}."
    if long := [str(row.number) for row in rows if row.notes_cut]:
        yield f"Notes were cut to {MAX_NOTES} characters in these rows: {_listed(long)}."


class _Row:
    """Reads one row. It has at most one problem for a column."""

    def __init__(self, sheet: Sheet, number: int, cells: Cells) -> None:
        self.sheet, self.number = sheet, number
        self.problems: dict[str, Problem] = {}
        self.strange_traits: list[str] = []
        # Its name, and why it cannot be used.
        self.lost_picture: tuple[str, str] | None = None
        self.notes_cut = False
        self._traits: list[str] = []
        if number in sheet.overlong:
            self.complain("", "has more cells than the header; a cell that holds the separator needs quotes")
        tables = self._read_cells(cells)
        stats = tables.pop("", {})
        name = stats.get("name", "")
        self.id: str = stats.pop("id", "") or slug(name)[:LONGEST_NAME] or f"row_{number}"
        self._usual = usual_profile(stats.get("role", "goon"))
        self._fill_stats(stats)
        stats["name"] = "" if name in (self.id, title(self.id)) else name
        for key in WEAPONS:
            stats[key] = self._weapon(key, tables.get(key, {}))
        self._add_traits(stats)
        self._add_picture(stats)
        self.profile = self._lawful(msgspec.convert(stats, Profile))
        if (problem := self.problems.get("points")) and not problem.mends:
            self.profile = replace(self.profile, points=suggested_points(self.profile))
            self.problems["points"] = problem._replace(mends=(str(self.profile.points),))

    def complain(self, column: str, cause: str, *mends: str) -> None:
        self.problems.setdefault(column, Problem(self.number, column, cause, mends))

    def _miss(self, column: str, mend: object = None) -> None:
        cause = "is empty" if column in self.sheet.columns else "is missing"
        text = f"{mend:g}" if isinstance(mend, float) else str(mend)
        self.problems.setdefault(column, Problem(self.number, column, cause, (text,) * (mend is not None), True))

    def _read_cells(self, cells: Cells) -> Tables:
        """Values by the table that they belong in: a weapon's key, or "" for the profile's own."""
        tables: Tables = defaultdict(dict)
        # A column of its own prevails over the same value written within another.
        for column in sorted(set(self.sheet.columns) - {""}, key=[SHOT_DICE, *COLUMNS].index):
            if is_blank(column, text := self.sheet.cell(self.number, column)):
                continue
            table = tables["shooting" if column == SHOT_DICE else COLUMNS[column].rpartition(".")[0]]
            try:
                values: dict[str, Any] = cells.read(column, text, self.sheet.heading(column))
            except Unclear as unclear:
                self.complain(column, unclear.cause, *unclear.mends)
            except Unanswered as open:
                self.problems[column] = Problem(self.number, column, open.question.text, question=open.question.id)
            else:
                self._traits += values.pop("traits", [])
                self.strange_traits += values.pop("strange_traits", [])
                table.update(values)
        return tables

    def _fill_stats(self, stats: dict[str, Any]) -> None:
        is_large = stats.get("role") in LARGE_ROLES
        for column in (*REQUIRED, *["wounds"] * is_large):
            if column not in stats and "." not in COLUMNS[column]:
                stats[column] = getattr(self._usual, column)
                # A machine that never moves has a dash for its Move.
                if column == "move" and stats.get("role") == "machine" and self._has_dash(column):
                    stats[column] = 0
                else:
                    self._miss(column, {"name": f"Unit {self.number}", "points": None}.get(column, stats[column]))
        if is_large:
            stats.setdefault("base", self._usual.base)

    def _has_dash(self, column: str) -> bool:
        return bool(text := self.sheet.cell(self.number, column)) and is_blank(column, text)

    def _weapon(self, key: str, values: dict[str, Any]) -> dict[str, Any] | None:
        """None for a weapon that the row does not have."""
        column = {key_of(each): each for each, place in COLUMNS.items() if place.startswith(f"{key}.")}
        is_gun = "range" in column
        dice = ("short", "long") if is_gun else ("dice",)
        unread = any(each in self.problems for each in (*column.values(), *[SHOT_DICE] * (key == "shooting")))
        if key != "melee" and not unread and not any(map(values.get, (*dice, "range", "damage", "shock"))):
            return None
        usual = usual_gun(self._usual.role) if is_gun else self._usual.melee
        for each in (*dice, *["range"] * is_gun):
            if each in values:
                continue
            if each != "range" and self._has_dash(column[each]):
                values[each] = 0
                continue
            values[each] = getattr(usual, each)
            if each == "range" or key != "shooting" or SHOT_DICE not in self.sheet.columns:
                self._miss(column[each], values[each])
            else:
                self._miss(SHOT_DICE, values[each])
        # A 0 beside a Shock stands for an empty cell.
        if "shock" in values and values.pop("damage", 0):
            self.complain(column["damage"], f"give either {column['damage']} or {column['shock']}, and not both", "-")
        if "shock" not in values and "damage" not in values:
            harmless = not any(values[each] for each in dice)
            values["damage"] = 0 if harmless else usual.damage
            if not harmless and column["shock"] not in self.problems:
                self._miss(column["damage"], usual.damage)
        return values

    def _add_traits(self, stats: dict[str, Any]) -> None:
        traits = list(dict.fromkeys(self._traits))
        if "indirect" in traits:
            traits.remove("indirect")
            if stats["shooting"]:
                stats["shooting"]["indirect"] = True
            else:
                self.strange_traits.append("Indirect")
        notes = ". ".join(filter(None, (", ".join(dict.fromkeys(self.strange_traits)), stats.get("notes"))))
        self.notes_cut = len(notes) > MAX_NOTES
        stats.update(traits=traits, notes=notes[:MAX_NOTES])

    def _add_picture(self, stats: dict[str, Any]) -> None:
        name = stats.pop("picture", "")
        if names_a_picture(figure := stats.get("figure", "")):
            name, stats["figure"] = name or figure, ""
        if self.number in self.sheet.pictures:
            stats["picture"] = self.sheet.pictures[self.number]
        elif name:
            try:
                stats["picture"] = read_token(name, self.sheet.path)
            except BadFile as error:
                self.lost_picture = name, error.cause

    def _lawful(self, profile: Profile) -> Profile:
        for key, cause in profile_faults(profile):
            lawful = {"wounds": 1, "armour": profile.resilience}.get(key)
            # Where a usual value stands in for a cell, that cell is the cause, and is marked already.
            if not {"role", "resilience"} & self.problems.keys():
                self.complain(
                    _COLUMN_OF.get(key.partition("[")[0], "second_range"), cause, *[str(lawful)] * (lawful is not None)
                )
            profile = profile if lawful is None else replace(profile, **{key: lawful})
        return profile
