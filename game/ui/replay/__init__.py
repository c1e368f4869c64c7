"""Watching a battle again."""

from game.rules.record import Record
from game.ui.app import App


def open_replay(app: App, record: Record, at: int = 0) -> None:
    """Opens the timeline, paused after so many orders."""
    from game.ui.replay.screen import Replay

    app.push(Replay(record, at))
