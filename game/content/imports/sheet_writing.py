"""Writes a faction as a stat sheet that reads back the same."""

import csv
import io
import os
from pathlib import Path

import msgspec

from game.content.factions import profile_name
from game.content.imports.sheet_cells import FORMULA
from game.content.imports.sheet_columns import COLUMNS
from game.content.pictures import picture_suffix
from game.content.schema import FactionFile
from game.content.writing import FileExists, file_name, write_file
from game.rules.profiles import Profile


def value_at(profile: Profile, key: str) -> object:
    """Such as "move" or "melee.dice". None in a weapon that it lacks."""
    first, _, second = key.partition(".")
    value = getattr(profile, first)
    return getattr(value, second, None) if second else value


def cells_of(id: str, profile: Profile) -> dict[str, str]:
    """The text of each column, but for the picture."""
    return {column: "" if value is None else str(value) for column, value in _values(id, profile).items()}


def _values(id: str, profile: Profile) -> dict[str, object]:
    values: dict[str, object] = {
        "id": id,
        "name": profile_name(id, profile),
        "traits": " ".join(profile.traits),
        "abilities": msgspec.json.encode(profile.abilities).decode() if profile.abilities else "",
        "picture": "",
    }
    return {column: _plain(values[key] if key in values else value_at(profile, key)) for column, key in COLUMNS.items()}


def _plain(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def write_sheet(faction: FactionFile, path: Path, overwrite: bool = False) -> None:
    """Every column, so that it serves as a template. Pictures go in a folder beside it. Raises `BadFile`."""
    text, files = io.StringIO(), dict[Path, bytes]()
    # Text is always quoted, so that a spreadsheet that expects semicolons cannot find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for number, (id, profile) in enumerate(faction.profiles.items(), 1):
        values = _values(id, profile)
        if profile.picture:
            name = file_name(f"{number} {id}", picture_suffix(profile.picture))
            values["picture"] = place = f"{file_name(path.stem, '-pictures')}/{name}"
            files[path.parent / place] = profile.picture
        writer.writerow(
            f"'{each}" if isinstance(each, str) and FORMULA.match(each) else each for each in values.values()
        )
    # The mark tells Excel that this is UTF-8.
    files[path] = text.getvalue().encode("utf-8-sig")
    if not overwrite and (taken := next(filter(os.path.lexists, files), None)):
        raise FileExists(taken)
    for each, data in files.items():
        write_file(each, data, overwrite)
