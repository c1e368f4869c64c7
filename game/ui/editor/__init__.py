"""Making scenarios and tables: see docs/editor.md."""

from pathlib import Path

from game.ui.app import App
from game.ui.editor.open_file import bring
from game.ui.editor.saving import save_position
from game.ui.editor.screen import Editor
from game.ui.editor.starting import Starting, empty_table

__all__ = ["open_editor", "save_position"]


def open_editor(app: App, path: Path | None = None) -> None:
    """A scenario, a battlemap or a picture opens in the editor. Other files are filed, or refused with a dialog."""
    if path:
        bring(app, path, lambda bench: app.push(Editor(bench)))
    else:
        app.push(editor := Editor(empty_table()))
        app.push(Starting(editor.take))
