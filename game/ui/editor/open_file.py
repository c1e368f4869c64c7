"""Opens whatever file the player brings, and asks for the scale of a map."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.content.drafts import open_despite_picture, review
from game.content.file_types import kind_of
from game.content.files import BadFile
from game.content.imports.battlemaps import Imported, import_battlemap, import_picture
from game.content.imports.importing import import_file
from game.content.pictures import read_picture, table_ready
from game.content.schema import MAX_TABLE, MIN_TABLE
from game.content.user_paths import own_folder
from game.rules.wording import inches
from game.ui.app import App
from game.ui.dialog import Answer, Dialog
from game.ui.editor.document import Document
from game.ui.editor.widgets import note
from game.ui.fields import Numbers, captioned
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.skirmish.picker import attempt
from game.ui.table.view import TableView

Take = Callable[[Document], object]
_REFUSED = "This file cannot be used"
# The usual scale, and then those for a map that it would make too large or too small.
_CELLS = (1.0, 0.25, 4.0)
_WIDTHS = (48.0, 12.0, 192.0)
# A map of fewer cells than this would leave no room for armies at an inch a cell.
_CRAMPED = 16
_WHERE = {"factions": "Choose it as a faction, here or in a skirmish.", "armies": "Load it in a skirmish."}


def bring(app: App, path: Path, take: Take) -> None:
    """A table goes to `take`. Anything else is filed in the player's folder, or refused with a dialog."""
    attempt(app, _REFUSED, partial(_bring, app, path, take))


def _bring(app: App, path: Path, take: Take) -> None:
    match kind_of(path):
        case "scenario":
            draft, lost = open_despite_picture(path)
            document = Document(draft, path)
            if lost:
                document.picture_lost, document.saved = lost, None
            document.home = path if path.absolute().parent == own_folder("scenarios").absolute() else None
            take(document)
        case "battlemap" | "picture" as kind:
            app.push(Scaling(path, kind == "picture", take))
        case "sheet":
            app.go.import_sheet(path)
        case _:
            imported = import_file(path)
            app.push(Dialog("Imported", "\n".join([*imported.notes, *imported.warnings, _WHERE[imported.subfolder]])))


def ask_for_picture(app: App, document: Document, cause: str) -> None:
    """Says why a table has opened bare, and lets the player find its picture."""

    def lay(path: Path) -> None:
        document.lay_picture(table_ready(read_picture(path), path)[0])

    find = partial(app.push, Browser(lambda path: attempt(app, _REFUSED, partial(lay, path))))
    message = f"The picture cannot be used: {cause}\nAll else is here. If you go on without it, saving leaves it out."
    answers = Answer("Go on without", key="Esc"), Answer("Find the picture", find, "Enter", primary=True)
    app.push(Dialog("The table's picture is gone", message, *answers))


class Scaling(Screen):
    """Shows a map with some bases on it, to judge its scale by. Making one raises `BadFile` if no scale will do."""

    overlay = True

    def __init__(self, path: Path, is_picture: bool, take: Take) -> None:
        self.path, self.is_picture, self.take = path, is_picture, take
        self._import: Callable[[float], Imported] = partial(import_picture if is_picture else import_battlemap, path)
        self._numbers = Numbers(live=True)
        self._tried, self._first = self._first_try()
        if not is_picture and self._tried == 1 and max(self._first.draft.file.size) < _CRAMPED:
            with suppress(BadFile):
                self._tried, self._first = 3.0, self._import(3.0)
        elif not is_picture and self._tried == 1 and self._first.warnings:
            # Most doors are a cell wide, which a base barely passes.
            with suppress(BadFile):
                if len((roomier := self._import(2.0)).warnings) < len(self._first.warnings):
                    self._tried, self._first = 2.0, roomier
        self.scale = self._tried

    def _first_try(self) -> tuple[float, Imported]:
        errors = []
        for scale in _WIDTHS if self.is_picture else _CELLS:
            try:
                return scale, self._import(scale)
            except BadFile as error:
                errors.append(error)
                # The same at two scales, so it has nothing to do with scale.
                if len(errors) > 1 and str(error) == str(errors[0]):
                    break
        raise errors[0]

    def opened(self) -> None:
        self._view = TableView(self.app.studio, review(self._first.draft).scenario)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Import a picture" if self.is_picture else "Import a battlemap", 1040, 600)
        form, (width, depth) = ui.cut_right(body, 290, 20), self._first.draft.file.size
        foot = ui.cut_bottom(form, 36, 8)
        ui.text(self.path.name, ui.cut_top(form, 24, 8), theme.LABEL)
        label, step = ("Width in inches", 2.0) if self.is_picture else ("Inches per cell", 0.25)
        least, most = self._tried * MIN_TABLE / min(width, depth), self._tried * MAX_TABLE / max(width, depth)
        place = captioned(ui, ui.cut_top(form, 52, 10), label)
        self.scale = self._numbers.edit(
            ui, place, label, self.scale, round(least + 0.005, 2), round(most - 0.005, 2), step
        )
        factor = self.scale / self._tried
        ui.text(f"{inches(width * factor)} x {inches(depth * factor)}", ui.cut_top(form, 30, 4), theme.STAT)
        note(
            ui,
            form,
            'The rings are a squad on 1" bases. A model walks about 6" a turn, and a usual table is 48" x 36".',
        )
        for warning in self._first.warnings if factor == 1 else ():
            note(ui, form, warning, theme.WARNING)
        ui.box(body, theme.WELL)
        with self._view.drawing(ui, ui.inset(body, 6), framed=False) as pen:
            for file in range(-2, 3):
                pen.ring((width / 2 + file * 1.4 / factor, depth / 2), 0.5 / factor, theme.SIDE_TEXT["blue"], 2.5)
        cancel, accept = ui.columns(foot, 2)
        if ui.button(cancel, "Cancel", key="Esc"):
            self.app.pop()
        elif ui.button(accept, "Import", key="Enter", primary=True):
            attempt(self.app, _REFUSED, self._finish)

    def _finish(self) -> None:
        draft, notes, warnings, guessed = self._first if self.scale == self._tried else self._import(self.scale)
        self.app.pop()
        document = Document(draft, notes=notes, warnings=warnings)
        document.inside_guessed = guessed
        self.take(document)
