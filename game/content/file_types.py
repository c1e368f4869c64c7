"""Works out what kind of file a player has brought."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.content.files import BadFile, read_toml
from game.content.schema import ArmyFile, ScenarioFile
from game.content.typed_loading import our_key

FileKind = Literal["battlemap", "picture", "sheet", "scenario", "faction", "army", "campaign"]
MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)
SHARED_SUFFIX = ".rabble"
SAVE_MARK = "rank-and-rabble save"
_AS_A_SHEET = "put its units in a spreadsheet, one to a row, and bring that"
_AS_A_PICTURE = "save it as a PNG, JPEG or WebP picture, and bring that"
# The endings of files that players bring and the game does not read: what each is, and what to do.
_FOREIGN = {
    ".ros .rosz": f"a BattleScribe or New Recruit roster; {_AS_A_SHEET}",
    ".cat .catz .gst .gstz": f"a BattleScribe catalogue; {_AS_A_SHEET}",
    ".doc .docx .odt .rtf .pages": f"a word processor's document; {_AS_A_SHEET}",
    ".htm .html": f"a web page; {_AS_A_SHEET}",
    ".numbers .gsheet .xlsb .fods": "a spreadsheet in a format that the game does not read; export it as .xlsx or CSV",
    ".heic .heif .hif": f"a phone's HEIF photo; {_AS_A_PICTURE}",
    ".gif .bmp .tif .tiff .svg .avif .jxl .tga .dng": f"not a PNG, JPEG or WebP picture; {_AS_A_PICTURE}",
    ".psd .xcf .kra": f"a painting program's own file; {_AS_A_PICTURE}",
    ".pdf": f"a PDF document; for a map, {_AS_A_PICTURE}; for an army, {_AS_A_SHEET}",
    ".dungeondraft_map .dam .ds": "a map-maker's own file; export it as Universal VTT or as a picture, and bring that",
    ".mp4 .webm .mov": f"a film; take one frame, {_AS_A_PICTURE}",
    ".stl .obj .3mf": "a 3D model; the game's figures are flat, so bring a picture of it",
    ".zip .rar .7z .gz .tar": "an archive; unpack it, and bring a file from inside",
}


def kind_of(path: Path) -> FileKind:
    """Raises `BadFile`."""
    if kind := kind_by_ending(path):
        return kind
    try:
        return kind_by_keys(read_toml(path))
    except BadFile as error:
        if not path.suffix or ".toml" in path.name.lower() or not os.path.isfile(path):
            raise
        cause = f"the game reads maps, pictures, stat sheets and TOML files, not {path.suffix} files. As TOML, it"
        raise BadFile(path, error.place, f"{cause} {error.cause}") from None


def kind_by_ending(path: Path) -> FileKind | None:
    """None for our own TOML files. Raises `BadFile` for a kind that cannot be brought."""
    suffix = path.suffix.lower()
    if suffix == ".json" and is_save(path):
        raise BadFile(path, "", "is a saved battle; `rabble resume` and `rabble replay` open it")
    if suffix == SHARED_SUFFIX:
        raise BadFile(path, "", "is a shared file; `rabble import` adds what it holds to your folder")
    if suffix in (*MAP_SUFFIXES, ".json"):
        return "battlemap"
    if suffix in PICTURE_SUFFIXES:
        return "picture"
    # Notepad adds .txt to whatever name it is given.
    if suffix in SHEET_SUFFIXES and not path.name.lower().endswith(".toml.txt"):
        return "sheet"
    for endings, what in _FOREIGN.items():
        if suffix in endings.split():
            raise BadFile(path, "", f"is {what}")
    return None


def kind_by_keys(written: Mapping[str, object]) -> FileKind:
    data = {our_key(key): value for key, value in written.items()}
    if data.keys() & {"chapters", "chapter"} or data.keys() >= {"faction", "enemy"}:
        return "campaign"
    units = data.get("units")
    sided = isinstance(units, list) and any(isinstance(unit, dict) and "side" in map(our_key, unit) for unit in units)
    if sided or data.keys() & (set(ScenarioFile.__struct_fields__) - set(ArmyFile.__struct_fields__)):
        return "scenario"
    return "army" if "units" in data or "factions" in data else "faction" if "profiles" in data else "scenario"


def is_save(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    with suppress(OSError), path.open("rb") as file:
        return SAVE_MARK.encode() in file.read(200)
    return False
