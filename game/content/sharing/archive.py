"""A shared file is a zip archive of one of the game's ordinary files, under a fixed name.

It is read in memory, and no name in it is ever used as a path.
"""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Literal, NamedTuple

from game.content.file_types import SHARED_SUFFIX
from game.content.files import MAX_TOML_BYTES, BadFile, read_bytes
from game.content.pictures import picture_suffix
from game.content.saves.format import MAX_SAVE_BYTES
from game.content.schema import MAX_PICTURE_BYTES

Kind = Literal["army", "faction", "scenario", "save"]
SUFFIX = SHARED_SUFFIX
MAX_SHARED_BYTES = MAX_SAVE_BYTES
MAX_MEMBERS = 100
_MEMBERS: dict[Kind, str] = {
    "army": "army.toml",
    "faction": "faction.toml",
    "scenario": "scenario.toml",
    "save": "save.json",
}
_PICTURES = ("picture.png", "picture.jpg", "picture.webp")
# Each member's entry in a zip's directory starts with this.
_ENTRY_MARK = b"PK\x01\x02"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Contents(NamedTuple):
    kind: Kind
    data: bytes
    # A scenario's table.
    picture: bytes | None = None


def picture_name(picture: bytes) -> str:
    return "picture" + picture_suffix(picture)


def pack(contents: Contents) -> bytes:
    """The same contents give the same bytes, since no date is kept."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MEMBERS[contents.kind]), contents.data, zipfile.ZIP_DEFLATED)
        if contents.picture:
            archive.writestr(zipfile.ZipInfo(picture_name(contents.picture)), contents.picture)
    return packed.getvalue()


def unpack(path: Path) -> Contents:
    """Raises `BadFile`."""
    packed = read_bytes(path, MAX_SHARED_BYTES)
    if not packed.startswith(b"PK"):
        raise BadFile(path, "", "is not a file shared from Rank & Rabble" if packed else "is empty")
    # Counted roughly first, since listing millions would take too long.
    if packed.count(_ENTRY_MARK) > MAX_MEMBERS:
        raise BadFile(path, "", f"holds more than the limit of {MAX_MEMBERS} files")
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return _contents(archive, path)
    except _ZIP_ERRORS:
        raise BadFile(path, "", "is damaged or cut short; ask for it again") from None


def _contents(archive: zipfile.ZipFile, path: Path) -> Contents:
    names = archive.namelist()
    kinds = [kind for kind, member in _MEMBERS.items() if member in names]
    if len(kinds) != 1:
        wanted = ", ".join(_MEMBERS.values())
        raise BadFile(path, "", f"should hold just one of {wanted}; it may be from a newer version of the game")
    (kind,) = kinds
    data = _read(archive, _MEMBERS[kind], MAX_SAVE_BYTES if kind == "save" else MAX_TOML_BYTES, path)
    picture = next((name for name in _PICTURES if name in names and kind == "scenario"), None)
    return Contents(kind, data, _read(archive, picture, MAX_PICTURE_BYTES, path) if picture else None)


def _read(archive: zipfile.ZipFile, name: str, limit: int, path: Path) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > limit:
        raise BadFile(path, name, f"is larger than the limit of {limit / 1e6:g} MB")
    # Python unpacks the other methods with no bound on the size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile(path, name, "is compressed in a way that the game does not read; share it again from the game")
    with archive.open(member) as file:
        return file.read(limit)
