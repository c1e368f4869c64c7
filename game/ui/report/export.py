"""Writes a report from the window, which stays alive meanwhile."""

import webbrowser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from game.content.files import BadFile
from game.content.saves.folder import file_stem
from game.folders import user_folder
from game.processes import BackgroundJob
from game.rules.record import Record
from game.ui.app import App
from game.ui.dialog import Answer, Dialog
from game.ui.kit import Ui, theme
from game.ui.report import write_report
from game.ui.screen import Screen


def export_report(app: App, record: Record) -> None:
    """Asks which kind, writes it in the player's `reports` folder, and offers to open it."""

    def begin(suffix: str) -> None:
        path = user_folder() / "reports" / (file_stem(record.start.scenario.name) + suffix)
        so_far = Record(record.start, record.players, tuple(record.entries))
        app.push(Writing("report", partial(write_report, so_far), path.absolute()))

    app.push(
        Dialog(
            "Battle report",
            "The page has the armies, a map of each round, the turning points, losses and luck. "
            "The animation plays the whole battle through. Either is one file, to keep or to share.",
            Answer("Cancel", key="Esc"),
            Answer("Animated GIF", partial(begin, ".gif"), "G"),
            Answer("Web page", partial(begin, ".html"), "Enter", primary=True),
        )
    )


def _write(write: Callable[[Path], None], path: Path) -> Iterator[str]:
    """Yields what went wrong, which is nothing if all went well."""
    try:
        write(path)
    except BadFile as fault:
        yield str(fault)
    else:
        yield ""


class Writing(Screen):
    """Waits while another process writes `what`, such as a "report", and then offers to open it."""

    overlay = True

    def __init__(self, what: str, write: Callable[[Path], None], path: Path) -> None:
        self.what, self.path, self.seconds = what, path, 0.0
        self.job = BackgroundJob(partial(_write, write, path))

    def closed(self) -> None:
        self.job.cancel()

    def update(self, dt: float) -> None:
        if int(self.seconds + dt) > int(self.seconds):
            self.app.redraw()
        self.seconds += dt
        news = self.job.take_news()
        if news == [""]:
            show = Answer("Open it", self._open, "Enter", primary=True)
            self.app.replace(Dialog(f"The {self.what} is ready", str(self.path), Answer("Close", key="Esc"), show))
        elif news or not self.job.running:
            self.app.replace(
                Dialog(f"No {self.what} was written", news[0] if news else "The painter stopped unexpectedly.")
            )

    def _open(self) -> None:
        if not webbrowser.open(self.path.as_uri()):
            self.app.toast(f"No browser could be started. The {self.what} is {self.path}", warning=True)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog(f"Writing the {self.what}", 520, 190)
        if ui.button(ui.cut_right(ui.cut_bottom(body, 36), 130), "Cancel", key="Esc"):
            self.app.pop()
        ui.paragraph("Painting the maps" + "." * (1 + int(self.seconds) % 3), body, theme.PROSE)
