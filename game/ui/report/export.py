"""Writes a report from the window, which stays alive meanwhile."""

import webbrowser
from collections.abc import Iterator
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
        app.push(_Writing(Record(record.start, record.players, tuple(record.entries)), path.absolute()))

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


def _write(record: Record, path: Path) -> Iterator[str]:
    """Yields what went wrong, which is nothing if all went well."""
    try:
        write_report(record, path)
    except BadFile as fault:
        yield str(fault)
    else:
        yield ""


class _Writing(Screen):
    overlay = True

    def __init__(self, record: Record, path: Path) -> None:
        self.path, self.seconds = path, 0.0
        self.job = BackgroundJob(partial(_write, record, path))

    def closed(self) -> None:
        self.job.cancel()

    def update(self, dt: float) -> None:
        if int(self.seconds + dt) > int(self.seconds):
            self.app.redraw()
        self.seconds += dt
        news = self.job.take_news()
        if news == [""]:
            show = Answer("Open it", self._open, "Enter", primary=True)
            self.app.replace(Dialog("The report is ready", str(self.path), Answer("Close", key="Esc"), show))
        elif news or not self.job.running:
            self.app.replace(Dialog("No report was written", news[0] if news else "The painter stopped unexpectedly."))

    def _open(self) -> None:
        if not webbrowser.open(self.path.as_uri()):
            self.app.toast(f"No browser could be started. The report is {self.path}", warning=True)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Battle report", 520, 190)
        if ui.button(ui.cut_right(ui.cut_bottom(body, 36), 130), "Cancel", key="Esc"):
            self.app.pop()
        ui.paragraph("Painting the maps" + "." * (1 + int(self.seconds) % 3), body, theme.PROSE)
