"""Writes the player's files: as tidy TOML, whole or not at all, and never over another file unasked."""

import os
import re
import threading
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
import tomli_w
from msgspec import Struct

from game.content.files import MAX_TOML_BYTES, BadFile, convert, parse_toml

_WIDTH = 110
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


def to_toml(content: Struct) -> str:
    """As one would write it by hand: no defaults, a point to a bracket, and a heading for each profile and unit."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(content)}
    keys = {key: value for key, value in msgspec.to_builtins(content).items() if getattr(content, key) != defaults[key]}
    sections = [f"[profiles.{_key(id)}]\n{_lines(each)}" for id, each in keys.get("profiles", {}).items()]
    if sections:
        del keys["profiles"]
    if zones := keys.pop("zones", None):
        sections.insert(0, f"[zones]\n{_lines(zones)}")
    for key in ("terrain", "units"):
        sections += [f"[[{key}]]\n{_lines(each)}" for each in keys.pop(key, ())]
    return "\n".join(filter(None, [_lines(keys), *sections]))


def _lines(table: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_wrapped(value, _WIDTH - len(key))}\n" for key, value in table.items())


def _wrapped(value: object, room: int) -> str:
    if len(line := _inline(value)) <= room or not isinstance(value, list | tuple):
        return line
    lines = ["   "]
    for item in map(_inline, value):
        if len(lines[-1]) + len(item) > _WIDTH and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join(["[", *lines, "]"])


def _inline(value: object) -> str:
    match value:
        case list() | tuple():
            return f"[{', '.join(map(_inline, value))}]"
        case dict():
            # A weapon reads best with its dice before what they do.
            pairs = sorted(value.items(), key=lambda pair: pair[0].startswith(("damage", "shock")))
            return "{ " + ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in pairs) + " }" if pairs else "{}"
        case float():
            return str(int(value) if value.is_integer() else float(value))
    return tomli_w.dumps({"": value}).removeprefix('"" = ').rstrip("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
