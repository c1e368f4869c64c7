"""The last steps from a stat sheet to a faction, which the window and the command share."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.files import BadFile, suggestion
from game.content.imports.sheet_columns import COLUMNS, SHOT_DICE
from game.content.imports.sheet_reading import Reading, faults_of, fill_in, read
from game.content.imports.sheets import Sheet, open_sheet
from game.content.library import Listed
from game.content.own_factions import earlier_faction, updated
from game.content.pricing import repriced
from game.content.scale import rescaled
from game.content.schema import FactionFile
from game.rules.profiles import Profile


class SheetChoices(NamedTuple):
    """What a command's flags say in place of the clicks in the window. Each of `answers` is QUESTION=ANSWER."""

    tab: str = ""
    answers: tuple[str, ...] = ()
    fill: bool = False
    rescale: bool = False
    reprice: bool = False
    update: bool = False


class BadFiles(BadFile):
    """All that is wrong with one file. As a `BadFile` it is the last of them."""

    def __init__(self, faults: list[BadFile]) -> None:
        super().__init__(faults[-1].file, faults[-1].place, faults[-1].cause)
        self.faults = faults


class Settled(NamedTuple):
    sheet: Sheet
    reading: Reading
    faults: list[BadFile]
    earlier: Listed[FactionFile] | None


def settle(path: Path, choices: SheetChoices) -> Settled:
    """Raises `BadFile` if the file cannot be read at all, or an answer fits no question."""
    sheet = open_sheet(path, choices.tab)
    for given in choices.answers:
        id, _, answer = (part.strip() for part in given.lower().partition("="))
        questions = {question.id: question for question in read(sheet).questions}
        if id not in questions:
            raise BadFile(
                path, "--answer", f"nothing is asked about {id!r}; {suggestion(id, list(questions), 'questions')}"
            )
        if answer not in questions[id].answers:
            raise BadFile(path, "--answer", f"the answers to {id} are {', '.join(questions[id].answers)}")
        sheet = sheet.answered(id, answer)
    filled, earlier = recognised(sheet)
    sheet = filled if choices.update else sheet
    sheet = fill_in(sheet) if choices.fill else sheet
    reading = read(sheet)
    return Settled(sheet, reading, faults_of(sheet, reading), earlier)


def recognised(sheet: Sheet) -> tuple[Sheet, Listed[FactionFile] | None]:
    """The faction that it made before, if any; and the sheet with its gaps filled from that."""
    earlier = earlier_faction(sheet.path.stem, list(read(sheet).ids.values()))
    return fill_in(sheet, earlier.content.profiles) if earlier and earlier.content else sheet, earlier


def adjusted(profiles: Mapping[str, Profile], rescale: bool, reprice: bool) -> dict[str, Profile]:
    profiles = rescaled(profiles) if rescale else profiles
    return repriced(profiles) if reprice else dict(profiles)


def brought_up_to_date(faction: FactionFile, sheet: Sheet, profiles: Mapping[str, Profile]) -> FactionFile:
    given = {COLUMNS["short" if column == SHOT_DICE else column] for column in sheet.columns if column}
    return replace(faction, profiles=updated(faction.profiles, profiles, given))
