"""Saves scenarios, and asks before anything is overwritten or lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.content.battle_to_scenario import position_of
from game.content.drafts import Draft, save_draft
from game.content.files import BadFile
from game.content.scenarios import bundled_scenarios
from game.content.units import LONGEST_NAME
from game.content.user_paths import own_path
from game.content.writing import FileExists, free_path
from game.rules.battle import Battle
from game.rules.wording import counted
from game.ui.app import App
from game.ui.dialog import CANCEL, Answer, Dialog
from game.ui.editor.document import Document
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

Then = Callable[[], object]


class Naming(Screen):
    """Asks for a scenario's name. `elsewhere` is a file outside the player's folder that it may go back to."""

    overlay = True

    def __init__(
        self, title: str, name: str, then: Callable[[str, Path | None], object], elsewhere: Path | None = None
    ) -> None:
        self.title, self.name, self.then, self.elsewhere = title, name, then, elsewhere

    def draw(self, ui: Ui) -> None:
        body = ui.dialog(self.title, 620, 226)
        foot = ui.cut_bottom(body, 36)
        self.name = ui.field(ui.cut_top(body, 38, 8), "Name", self.name, limit=LONGEST_NAME, focus=True)
        name = self.name.strip()
        where = f"It goes among your own scenarios and tables, as {own_path('scenarios', name).name}."
        ui.text(where, ui.cut_top(body, 22), theme.ASIDE)
        nameless = None if name else "Give it a name."
        if ui.button(ui.cut_right(foot, 130, 8), "Save", key="Enter", primary=True, disabled=nameless):
            self.app.pop()
            self.then(name, None)
        elif ui.button(ui.cut_right(foot, 120, 8), "Cancel", key="Esc"):
            self.app.pop()
        elif self.elsewhere and ui.button(
            foot, f"Overwrite {self.elsewhere.name}", key="Ctrl+S", tip=str(self.elsewhere), disabled=nameless
        ):
            self.app.pop()
            self.then(name, self.elsewhere)


def _write(app: App, draft: Draft, path: Path, overwrite: bool, done: Callable[[Path], object]) -> None:
    try:
        save_draft(draft, path, overwrite)
    except FileExists:
        both = Answer("Keep both", partial(_write, app, draft, free_path(path), False, done), "Enter", primary=True)
        instead = Answer("Replace it", partial(_write, app, draft, path, True, done), "R")
        app.push(Dialog("That name is taken", f"You already have a file called {path.name}.", CANCEL, instead, both))
    except BadFile as error:
        app.push(Dialog("It could not be saved", str(error)))
    else:
        done(path)


def save(app: App, document: Document, then: Then = bool, ask_name: bool = False) -> None:
    """`then` runs only if it was saved."""

    def write(name: str, over: Path | None) -> None:
        draft, path = Draft(replace(document.file, name=name), document.picture), over or own_path("scenarios", name)
        _write(app, draft, path, over is not None or path == document.home, partial(done, name))

    def done(name: str, path: Path) -> None:
        document.edit(name=name)
        document.mark_saved(path)
        breaks = (
            f" It cannot be played with its {counted(len(document.faults), 'rule break')}." if document.faults else ""
        )
        app.toast(f"Saved as {path.name}.{breaks}", warning=bool(breaks))
        then()

    if document.home and document.file.name.strip() and not ask_name:
        write(document.file.name, document.home)
    else:
        foreign = document.source and not document.home and document.source not in bundled_scenarios().values()
        app.push(Naming("Save the scenario", document.file.name, write, document.source if foreign else None))


def ask_first(app: App, document: Document, then: Then) -> None:
    """Goes on at once if nothing would be lost."""

    def discard() -> None:
        document.discarded = True
        then()

    if document.unsaved:
        keep = Answer("Save", partial(save, app, document, then), "Enter", primary=True)
        message = f"{document.file.name or 'This scenario'} has changes that are not saved."
        app.push(Dialog("Save your work?", message, CANCEL, Answer("Discard", discard, "D"), keep))
    else:
        then()


def save_position(app: App, battle: Battle) -> None:
    """Asks for a name, and saves the position as a scenario."""

    def write(name: str, _: Path | None) -> None:
        _write(app, position_of(battle, name), own_path("scenarios", name), False, done)

    def done(path: Path) -> None:
        app.toast(f"Saved as {path.name}. It is now among your scenarios, to play or to edit.")

    app.push(Naming("Save this position", position_of(battle).file.name, write))
