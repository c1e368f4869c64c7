"""The player's folder of saves."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.content.files import BadFile, suggestion
from game.content.saves.format import Summary, read_summary
from game.content.writing import file_name
from game.folders import user_folder


class Saved(NamedTuple):
    path: Path
    summary: Summary


def saves_folder() -> Path:
    return user_folder() / "saves"


def file_stem(title: str) -> str:
    """A start for a file's name that is safe anywhere: the title's letters and digits, and the time."""
    return file_name(title, f"-{datetime.now():%Y%m%d-%H%M%S}")


def fresh_path(folder: Path, title: str) -> Path:
    """A path that no other battle has, or will get."""
    return folder / f"{file_stem(title)}-{secrets.token_hex(4)}.json"


def saved_battles() -> tuple[list[Saved], list[BadFile]]:
    """The saves, newest first, and an error for each file that is not a save."""
    saves, faults = [], []
    try:
        paths = sorted(path for path in saves_folder().glob("*.json") if path.is_file())
    except OSError as error:
        return [], [BadFile(saves_folder(), "", f"cannot be read ({error.strerror})")]
    for path in paths:
        try:
            saves.append(Saved(path, read_summary(path)))
        except BadFile as fault:
            faults.append(fault)
    return sorted(saves, key=lambda saved: saved.summary.saved, reverse=True), faults


def latest_unfinished() -> Saved | None:
    """The battle that Continue opens. A named save is a copy of a past moment, and is never this."""
    return next((saved for saved in saved_battles()[0] if not saved.summary.winner and not saved.summary.name), None)


def find_save(name: str) -> Path:
    """A path, or the name of a save or of its file in the player's folder. Raises `BadFile`."""
    path = Path(name)
    if len(path.parts) != 1 or len(name.encode(errors="replace")) > 250 or path.exists():
        return path
    saves = saved_battles()[0]
    for saved in saves:
        if name.strip().casefold() in (saved.summary.name.casefold() or None, saved.path.name, saved.path.stem):
            return saved.path
    names = [saved.summary.name for saved in saves if saved.summary.name]
    raise BadFile(name, "", f"is neither a file nor a saved battle; {suggestion(name, names, 'named saves')}")
