"""What a Share button does: writes the one file for a friend, and says where it is."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.files import BadFile
from game.content.sharing.exporting import Export, export_file, write_export
from game.ui.app import App
from game.ui.dialog import Answer, Dialog

SHARE_TIP = "Write it as one file that holds all that it needs, for a friend."


def share(app: App, export: Callable[[], Export]) -> None:
    try:
        path = write_export(export()).absolute()
    except BadFile as fault:
        app.push(Dialog("It could not be shared", str(fault)))
        return
    message = f"Send {path.name} to your friend, who drops it on the game's window.\nIt is in {path.parent}"
    show = Answer("Show the folder", partial(_show, app, path.parent), "Enter", primary=True)
    app.push(Dialog("Ready to send", message, Answer("Close", key="Esc"), show))


def share_file(app: App, path: Path) -> None:
    share(app, partial(export_file, path))


def _show(app: App, folder: Path) -> None:
    if not webbrowser.open(folder.as_uri()):
        app.toast(f"The folder could not be shown. It is {folder}", warning=True)
