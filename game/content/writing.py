"""Writes the player's files: whole or not at all, and never over another file unasked."""

import os
import re
import sys
import threading
import time
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

from msgspec import Struct

from game.content.files import MAX_TOML_BYTES, BadFile, parse_toml
from game.content.schema import ScenarioFile, WrittenScenario
from game.content.toml_text import to_toml
from game.content.typed_loading import convert

_LONGEST_STEM = 48
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_TEMPORARY = re.compile(r"\.rabble-(\d{1,9})-\d+\.tmp")
_RETRY_SECONDS = (0.01, 0.04, 0.1, 0.25)
_LONGEST_WRITE_SECONDS = 60


class FileInUse(BadFile):
    """Nothing was written. Windows replaces no file that any program has open."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "", "cannot be written (it is open in another program, or read-only)")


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
    draft = path.with_name(f".rabble-{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        if not os.path.lexists(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        _clear_leftovers(path.parent)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        _replace(draft, path)
    except FileExistsError:
        raise FileExists(path) from None
    except OSError as error:
        raise BadFile(path, "", f"cannot be written ({error.strerror})") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """A virus scanner or an indexer usually lets go within moments."""
    for pause in (0, *_RETRY_SECONDS):
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(path)
            return
    raise FileInUse(path)


@cache
def _clear_leftovers(folder: Path) -> None:
    """Deletes the temporary files of games that were killed while writing. Once a run is enough for each folder."""
    with suppress(OSError):
        for name in os.listdir(folder):
            with suppress(OSError):
                if (match := _TEMPORARY.fullmatch(name)) and _is_abandoned(folder / name, int(match[1])):
                    (folder / name).unlink()


def _is_abandoned(draft: Path, writer: int) -> bool:
    if sys.platform != "win32":  # There, `os.kill` cannot just ask.
        try:
            os.kill(writer, 0)
        except ProcessLookupError:
            return True
    return time.time() - draft.stat().st_mtime > _LONGEST_WRITE_SECONDS


def write_toml(path: Path, content: Struct, overwrite: bool = False) -> None:
    write_file(path, readable_toml(content, path), overwrite)


def readable_toml(content: Struct, path: Path) -> bytes:
    """Raises `BadFile` for anything that could not be read back, since making a struct checks no limits."""
    text = to_toml(content)
    data = text.encode(errors="replace")
    if len(data) > MAX_TOML_BYTES:
        raise BadFile(path, "", f"would be larger than the limit of {MAX_TOML_BYTES / 1e6:g} MB")
    convert(parse_toml(text, path), WrittenScenario if isinstance(content, ScenarioFile) else type(content), path)
    return data
