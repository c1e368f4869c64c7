"""Offers back the work that a crash interrupted."""

from datetime import datetime
from functools import partial

from game.content import recovery
from game.content.drafts import open_despite_picture
from game.content.files import BadFile
from game.ui.app import App
from game.ui.dialog import Answer, Dialog
from game.ui.editor.document import Document
from game.ui.editor.open_file import Take


def offer_recovery(app: App, take: Take) -> None:
    if (path := recovery.left_behind()) is None:
        return
    later, drop = Answer("Not now", key="Esc"), Answer("Discard it", partial(recovery.discard, path), "D")
    try:
        document = Document(open_despite_picture(path)[0])
        when = datetime.fromtimestamp(path.stat().st_mtime)
    except (BadFile, OSError) as error:
        app.push(Dialog("Unsaved work cannot be read", str(error), drop, later))
        return
    document.saved, document.recovered = None, path
    message = f"{document.file.name or 'A scenario'} was last changed on {when:%d %B at %H:%M}, and was never saved."
    app.push(
        Dialog("Recover your work?", message, later, drop, Answer("Recover", partial(take, document), "Enter", True))
    )
