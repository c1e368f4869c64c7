"""Making scenarios and tables: see docs/editor.md."""

from functools import partial
from pathlib import Path

from game.ui.app import App
from game.ui.editor.document import Document
from game.ui.editor.open_file import bring
from game.ui.editor.recovering import offer_recovery
from game.ui.editor.saving import save_position
from game.ui.editor.screen import Editor
from game.ui.editor.starting import Starting, empty_table

__all__ = ["open_editor", "save_position"]


def open_editor(app: App, path: Path | None = None) -> None:
    """A scenario, a battlemap or a picture opens in the editor. Other files are filed, or refused with a dialog."""
    if path:
        bring(app, path, partial(_begin, app))
    else:
        app.push(editor := Editor(empty_table()))
        app.push(Starting(editor.take))
        offer_recovery(app, partial(_recover, app, editor))


def _begin(app: App, document: Document) -> None:
    app.push(editor := Editor(document))
    # After a file that needed no words; the offer keeps until then.
    if app.screens[-1] is editor:
        offer_recovery(app, editor.take)


def _recover(app: App, editor: Editor, document: Document) -> None:
    app.pop()  # The choice of what to start from.
    editor.take(document)
