"""Works out what kind of file a player has brought."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.content.files import BadFile, read_toml
from game.content.schema import ArmyFile, ScenarioFile
from game.content.typed_loading import our_key

FileKind = Literal["battlemap", "picture", "sheet", "scenario", "faction", "army"]
MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
SAVE_MARK = "rank-and-rabble save"
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")
_OTHER_PICTURES = (".gif", ".bmp", ".tif", ".tiff", ".svg", ".heic", ".avif", ".pdf")


def kind_of(path: Path) -> FileKind:
    """Raises `BadFile`."""
    return kind_by_ending(path) or kind_by_keys(read_toml(path))


def kind_by_ending(path: Path) -> FileKind | None:
    """None for our own TOML files. Raises `BadFile` for a kind that cannot be brought."""
    suffix = path.suffix.lower()
    if suffix == ".json" and _is_save(path):
        raise BadFile(path, "", "is a saved battle; `rabble resume` and `rabble replay` open it")
    if suffix in (*MAP_SUFFIXES, ".json"):
        return "battlemap"
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    # Notepad adds .txt to whatever name it is given.
    if suffix in SHEET_SUFFIXES and not path.name.lower().endswith(".toml.txt"):
        return "sheet"
    if suffix in _SPREADSHEETS:
        raise BadFile(path, "", "is a workbook; save the sheet as CSV, and bring that")
    if suffix in _OTHER_PICTURES:
        raise BadFile(path, "", "is not a PNG, JPEG or WebP picture; save it as one of those")
    return None


def kind_by_keys(written: Mapping[str, object]) -> FileKind:
    data = {our_key(key): value for key, value in written.items()}
    units = data.get("units")
    sided = isinstance(units, list) and any(isinstance(unit, dict) and "side" in map(our_key, unit) for unit in units)
    if sided or data.keys() & (set(ScenarioFile.__struct_fields__) - set(ArmyFile.__struct_fields__)):
        return "scenario"
    return "army" if "units" in data or "factions" in data else "faction" if "profiles" in data else "scenario"


def _is_save(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    with suppress(OSError), path.open("rb") as file:
        return SAVE_MARK.encode() in file.read(200)
    return False
