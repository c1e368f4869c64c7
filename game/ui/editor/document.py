"""The scenario being worked on: its history, what is wrong with it, and what is selected."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.drafts import Draft, review
from game.content.files import BadFile
from game.content.scenario_builder import why_not_playable
from game.content.schema import ScenarioFile
from game.content.units import make_unit
from game.geometry.shapes import Bounds, Point, bounds_of
from game.rules.battle import begin
from game.rules.units import Band, Unit
from game.rules.wording import counted
from game.ui.editor.edits import Selection, piece_at_fault, pieces_in, points_of
from game.ui.editor.goal_edits import mission_of

MOST_UNDOS = 500
MOST_FAULTS = 50


class _Step(NamedTuple):
    file: ScenarioFile
    selection: tuple[Selection, ...]


class Document:
    """`source` is the file that it came from, or was last saved in. `notes` and `warnings` are an import's."""

    def __init__(
        self, draft: Draft, source: Path | None = None, notes: Sequence[str] = (), warnings: Sequence[str] = ()
    ) -> None:
        self.picture, self.source, self.notes, self.warnings = draft.picture, source, notes, warnings
        self.saved: ScenarioFile | None = None if notes else draft.file
        # Where Save writes without asking.
        self.home: Path | None = None
        # The backup that it was recovered from.
        self.recovered: Path | None = None
        # Whether the player has yet to say which part of an imported map is the inside.
        self.inside_guessed = False
        # Why the picture that its file names could not be read.
        self.picture_lost: BadFile | None = None
        # Called after each change, and after saving.
        self.on_change: Callable[[], object] = bool
        self.discarded = False
        self.selection: tuple[Selection, ...] = ()
        # How the file would be if the drag under way ended now.
        self.sketch: ScenarioFile | None = None
        self.undos: deque[_Step] = deque(maxlen=MOST_UNDOS)
        self.redos: list[_Step] = []
        self._run: Hashable = None
        self._take(draft.file)

    @property
    def draft(self) -> Draft:
        return Draft(self.file, self.picture)

    @property
    def shown(self) -> ScenarioFile:
        return self.sketch or self.file

    @property
    def selected(self) -> Selection | None:
        """None if several things are."""
        return self.selection[0] if len(self.selection) == 1 else None

    @selected.setter
    def selected(self, piece: Selection | None) -> None:
        self.selection = (piece,) if piece else ()

    def toggle(self, pieces: Sequence[Selection]) -> None:
        """Adds them to the selection or, if they are all in it, takes them out."""
        kept = tuple(piece for piece in self.selection if piece not in pieces)
        self.selection = kept if set(pieces) <= set(self.selection) else (*kept, *pieces)

    @property
    def unsaved(self) -> bool:
        return self.file != self.saved

    def change(self, file: ScenarioFile, run: Hashable = None) -> None:
        """One step of undo; or a part of one, if the last change was of the same `run`, as in typing a name."""
        self.sketch = None
        if file != self.file:
            if run is None or run != self._run:
                self.undos.append(_Step(self.file, self.selection))
            self.redos, self._run = [], run
            self._take(file)

    def edit(self, run: Hashable = None, **keys: object) -> None:
        self.change(replace(self.file, **keys), run)

    def lay_picture(self, picture: bytes) -> None:
        """Under a table that has lost its own."""
        self.picture, self.picture_lost, self.saved = picture, None, None
        self._take(self.file)

    def mark_saved(self, path: Path) -> None:
        self.saved, self.source, self.home, self._run = self.file, path, path, None
        self.on_change()

    def undo(self) -> None:
        self.redos.append(_Step(self.file, self.selection))
        self._return_to(self.undos.pop())

    def redo(self) -> None:
        self.undos.append(_Step(self.file, self.selection))
        self._return_to(self.redos.pop())

    def why_not_play(self) -> str | None:
        if self.faults:
            return f"First mend the {counted(len(self.faults), 'rule break')} in the list on the right."
        if cause := why_not_playable(self.scenario):
            return f"{cause.capitalize()}. Place units, or choose Skirmish to muster armies."
        return None

    def unit(self, number: int) -> Unit | None:
        """As it is shown. None if it cannot be made, or is left to its player."""
        entry = self.shown.units[number]
        if (unit := self.units.get(number)) is None or entry is self.file.units[number]:
            return unit
        # Numbered as before, so that its miniatures keep their poses.
        return make_unit(entry, self.scenario.profiles, unit.models[0].listed if isinstance(unit, Band) else 0)

    def bounds(self, *pieces: Selection) -> Bounds | None:
        points: list[Point] = []
        for piece in pieces:
            unit = self.unit(piece.number) if piece.part == "unit" else None
            points += (unit.bounds[:2], unit.bounds[2:]) if unit else points_of(self.shown, piece)
        return bounds_of(points) if points else None

    def _return_to(self, step: _Step) -> None:
        self.selection, self.sketch, self._run = step.selection, None, None
        self._take(step.file)

    def _take(self, file: ScenarioFile) -> None:
        self.file = file
        self.scenario, self.faults = review(self.draft, MOST_FAULTS)
        self.battle = begin(self.scenario, seed=0)
        self.at_fault = {piece for fault in self.faults if (piece := piece_at_fault(fault))}
        # Those on the table, by their place in the file. Of two with one id, only the first is made.
        first = {entry.id: number for number, entry in reversed(list(enumerate(file.units)))}
        self.units = {first[unit.id]: unit for unit in self.scenario.units}
        there = {*pieces_in(file), *(Selection("goal", number) for number in range(len(mission_of(file).goals)))}
        self.selection = tuple(piece for piece in self.selection if piece in there)
        self.on_change()
