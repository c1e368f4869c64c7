"""What happens on an error that nobody foresaw: the battle is kept, a log is written, and the player is told."""

import platform
import sys
import tempfile
import traceback
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pygame

from game.content.files import BadFile
from game.content.saves.autosave import Autosaver, open_autosavers
from game.content.saves.folder import file_stem
from game.folders import user_folder
from game.ui.app import App
from game.ui.dialog import Answer, Dialog
from game.ui.routes import open_app
from game.ui.screen import Screen

CRASHED = 1
_PACKAGES = ("rank-and-rabble", "pygame-ce", "pymunk", "shapely", "msgspec", "numpy")
_APOLOGY = "Rank & Rabble has run into an error of its own, and has to close."


def run_guarded(app: App, *screens: Screen) -> None:
    """Pushes the screens and runs the app. After an unexpected error it exits with status 1."""
    in_play: list[Autosaver] = []

    def note_battles() -> bool:
        """By the time that an error arrives here, the app has closed its screens, and they their autosavers."""
        in_play[:] = open_autosavers()
        return False

    app.pollers.append(note_battles)
    try:
        for screen in screens:
            app.push(screen)
        app.run()
    except BadFile:
        raise
    except Exception as error:
        message = _salvage(error, {*in_play, *open_autosavers()})
        print(f"rabble: {message}", file=sys.stderr)
        # The window may be what is broken.
        with suppress(Exception):
            _tell(message)
        sys.exit(CRASHED)


def _salvage(error: Exception, in_play: set[Autosaver]) -> str:
    saves = [saver.path for saver in in_play if saver.close() and saver.path.exists()]
    lines = [_APOLOGY]
    lines += [f"Your battle is safe: choose Continue, or run `rabble resume`. It is in {path}" for path in saves]
    report = _report(error, saves)
    for folder in (user_folder() / "logs", Path(tempfile.gettempdir())):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(
                prefix=f"{file_stem('error')}-", suffix=".log", dir=folder, delete=False
            ) as log:
                log.write(report.encode(errors="backslashreplace"))
            return "\n".join([*lines, f"For a bug report, please send {log.name}"])
    return "\n".join([*lines, "No log could be written. For a bug report, please copy this:", report])


def _report(error: Exception, saves: list[Path]) -> str:
    lines = [f"Python {platform.python_version()} on {platform.platform()}"]
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            lines.append(f"{package} {version(package)}")
    lines += [f"Command: {' '.join(sys.argv)}", *(f"Save: {path}" for path in saves), ""]
    return "\n".join(lines) + "\n" + "".join(traceback.format_exception(error))


def _tell(message: str) -> None:
    """Whoever started the game from an icon has no terminal to read."""
    if pygame.display.get_driver() not in ("dummy", "offscreen"):
        app = open_app(workers=False)
        app.push(Dialog("Something went wrong", message, Answer("Close", key="Enter", primary=True)))
        app.run()
