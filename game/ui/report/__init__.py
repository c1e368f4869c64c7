"""Battle reports: one self-contained web page, or an animated GIF. Neither needs a window."""

from pathlib import Path

from game.content.writing import write_file
from game.rules.record import Record

SUFFIXES = (".html", ".htm", ".gif")


def write_report(record: Record, path: Path) -> None:
    """A GIF if the path ends so, and otherwise a page. It paints for some seconds. Raises `BadFile`."""
    from game.ui.report.gif import film_of
    from game.ui.report.page import page_of

    write_file(path, film_of(record) if path.suffix.lower() == ".gif" else page_of(record).encode(), overwrite=True)
