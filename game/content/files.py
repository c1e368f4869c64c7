"""Reads a user's file as bytes, text or TOML, or says what is wrong with it and where."""

import difflib
import io
import json
import os
import re
import reprlib
import tomllib
from pathlib import Path

MAX_TOML_BYTES = 1_000_000
MAX_NESTING = 20
# tomllib takes time in the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_NESTING}}}""")
_PASTED = {
    "\u00a0": "there is a no-break space here; type an ordinary one",
    "`": "delete the lines of ``` round the text",
    **dict.fromkeys("\u201c\u201d\u2018\u2019", 'there is a curly quote here; type a straight one (")'),
}


class BadFile(Exception):
    """Bad input. Its text names the file, the place and the cause."""

    def __init__(self, file: Path | str, place: str, cause: str) -> None:
        super().__init__(file, place, cause)
        self.file, self.place, self.cause = file, place, cause

    def __str__(self) -> str:
        return printable(": ".join(part for part in (str(self.file), self.place, self.cause) if part))


def printable(text: str) -> str:
    """With a space for each control character, so that a user's text cannot steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(path, "", f"cannot be read ({error.strerror})") from None
    if len(data) > limit:
        raise BadFile(path, "", f"is larger than the limit of {limit / 1e6:g} MB")
    return data


def named_file(name: str, named_in: Path, place: str) -> Path:
    """A file that another names, from its own folder. Never a pipe or a device, which could keep us waiting."""
    path = named_in.parent / name.replace("\\", "/")
    if not os.path.isfile(path):
        raise BadFile(named_in, place, f"there is no file {path}")
    return path


def read_text(path: Path, limit: int) -> str:
    return decode_text(read_bytes(path, limit), path)


def decode_text(data: bytes, path: Path) -> str:
    """UTF-8 or, as Notepad's "Unicode", UTF-16; with any line ends."""
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        excel = ' (in Excel, as "CSV UTF-8")' if path.suffix.lower() == ".csv" else ""
        raise BadFile(path, f"line {line}", f"is not UTF-8 text; save the file again as UTF-8{excel}") from None


def read_toml(path: Path) -> dict[str, object]:
    return parse_toml(read_text(path, MAX_TOML_BYTES), path)


def parse_toml(text: str, file: Path) -> dict[str, object]:
    too_deep = f"is nested more than {MAX_NESTING} deep"
    if deep := _LONG_DOTTED_KEY.search(text):
        raise BadFile(file, f"line {text.count(chr(10), 0, deep.start()) + 1}", too_deep)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadFile(file, "", too_deep) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        raise BadFile(file, place.rstrip(")"), f"is not valid TOML: {_pasted_in(text, place) or cause}") from None
    except ValueError:
        raise BadFile(file, "", "holds a number with thousands of digits") from None


def _pasted_in(text: str, place: str) -> str | None:
    """What a web page or a word processor left at the place of an error, where it is hard to see."""
    if at := re.match(r"line (\d+), column (\d+)", place):
        return _PASTED.get(text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1])
    return None


def shown(data: object) -> str:
    """A value from a file, briefly."""
    try:
        if isinstance(data, int):
            str(data)  # Raises for a huge number, as `reprlib` no longer does in Python 3.14.
        return str(data).lower() if isinstance(data, bool) else reprlib.repr(data)[:60]
    except ValueError:
        return "a number with thousands of digits"


def suggestion(word: str, known: list[str], plural: str) -> str:
    if close := difflib.get_close_matches(word[:100], known, 1):
        return f"did you mean {close[0]!r}?"
    return f"the {plural} are {', '.join(known[:30])}" if known else f"there are no {plural}"
