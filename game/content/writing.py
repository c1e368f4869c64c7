"""Writes the player's files: whole or not at all, and never over another file unasked."""

import os
import re
import threading
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from game.content.files import MAX_TOML_BYTES, BadFile, parse_toml
from game.content.toml_text import to_toml
from game.content.typed_loading import convert

_LONGEST_STEM = 48
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class FileExists(BadFile):
    """Nothing was written. Ask the player, and write again with `overwrite`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "", "already exists")


def slug(name: str, joint: str = "_") -> str:
    """The name's letters and digits, in any alphabet, as small joined words. It may be empty."""
    letters = unicodedata.normalize("NFKC", re.sub("['\u2019]", "", name)).lower()
    return joint.join("".join(each if unicodedata.category(each)[0] in "LNM" else " " for each in letters).split())


def file_name(name: str, suffix: str = ".toml") -> str:
    """A name for a file that is safe on any system, whatever the player typed."""
    stem = slug(name, "-")[:_LONGEST_STEM].strip("-") or "untitled"
    return f"{stem}-1{suffix}" if _DEVICES.fullmatch(stem) else stem + suffix


def free_path(path: Path) -> Path:
    """This path or, if it is taken, the first numbered one that is not."""
    numbered = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))


def write_file(path: Path, data: bytes, overwrite: bool = False) -> None:
    """Makes the folder if need be. Raises `FileExists` or `BadFile`, and then any old file is as it was."""
    if os.path.isdir(path) or (os.path.exists(path) and not os.path.isfile(path)):
        raise BadFile(path, "", "cannot be written (it is a folder or a device)")
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        if not os.path.lexists(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        draft.replace(path)
    except FileExistsError:
        raise FileExists(path) from None
    except OSError as error:
        raise BadFile(path, "", f"cannot be written ({error.strerror})") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_toml(path: Path, content: Struct, overwrite: bool = False) -> None:
    write_file(path, readable_toml(content, path), overwrite)


def readable_toml(content: Struct, path: Path) -> bytes:
    """Raises `BadFile` for anything that could not be read back, since making a struct checks no limits."""
    text = to_toml(content)
    data = text.encode(errors="replace")
    if len(data) > MAX_TOML_BYTES:
        raise BadFile(path, "", f"would be larger than the limit of {MAX_TOML_BYTES / 1e6:g} MB")
    convert(parse_toml(text, path), type(content), path)
    return data
