"""What the player has won, kept as `record.json` in the user folder."""

from pathlib import Path
from typing import Literal

import msgspec

from game.content.files import BadFile, read_text
from game.content.writing import free_path, write_file
from game.folders import user_folder

FORMAT_VERSION = 1
_MOST_BYTES = 1_000_000
Contest = Literal["scenario", "campaign", "challenge", "guided"]


class _Version(msgspec.Struct):
    version: int


class _RecordFile(_Version):
    # By the kind of contest, and then by its id: the levels that it was won against.
    won: dict[str, dict[str, list[str]]] = {}


def record_file() -> Path:
    return user_folder() / "record.json"


def wins(contest: Contest) -> dict[str, list[str]]:
    """The ids of those won, each with the levels beaten. A record that cannot be read has none."""
    try:
        return (_stored() or _RecordFile(FORMAT_VERSION)).won.get(contest, {})
    except BadFile:
        return {}


def note_win(contest: Contest, id: str, level: str = "") -> None:
    """Noting a win again changes nothing. Raises `BadFile`, and then the record is as it was."""
    path, record = record_file(), _stored()
    if record is None:
        if path.is_file():
            write_file(free_path(path.with_suffix(".damaged")), path.read_bytes())
        record = _RecordFile(FORMAT_VERSION)
    levels = record.won.setdefault(contest, {}).setdefault(id, [])
    if level and level not in levels:
        levels.append(level)
    write_file(path, msgspec.json.format(msgspec.json.encode(record)), overwrite=True)


def _stored() -> _RecordFile | None:
    """None if it is missing or damaged. Raises `BadFile` for one that must not be written over."""
    if not (path := record_file()).is_file():
        return None
    text = read_text(path, _MOST_BYTES)
    try:
        if msgspec.json.decode(text, type=_Version).version > FORMAT_VERSION:
            raise BadFile(path, "", "was written by a later release of the game")
        return msgspec.json.decode(text, type=_RecordFile)
    except (msgspec.DecodeError, RecursionError):
        return None
