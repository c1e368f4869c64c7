"""Makes a typed value of what a file holds, or says which key is wrong."""

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import inspect

from game.content.files import BadFile, shown, suggestion

T = TypeVar("T")
# Other spellings of our keys.
_SPELLINGS = {"defense": "defence"}
# Added at the foot of a file, these land in its last table.
_TOP_KEYS = ("rounds", "objectives", "objective_names", "edges", "options", "ground", "roads", "picture", "factions")
_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


class _WrongType(BadFile):
    """The value is not of the type at all, so another of a union's types may fit it."""


def our_key(written: str) -> str:
    """One of our keys, from the way that someone wrote it: "Max Shock", "Defense"."""
    key = re.sub(r"[\s_-]+", "_", written.strip().lower())
    return _SPELLINGS.get(key, key)


def convert(data: object, kind: type[T], file: Path | str, place: str = "") -> T:
    """Typed data. Our own keys and words may be in any letter case; the user's ids and names stay as they are."""
    return msgspec.convert(_tidied(data, _type_info(kind), file, place), kind)


def _tidied(data: object, kind: inspect.Type, file: Path | str, place: str) -> object:
    """Walks data and type together, since msgspec's own messages name neither a table's key nor the choices."""
    match kind, data:
        case inspect.UnionType(), _:
            return _tidied_choice(data, kind, file, place)
        case inspect.StructType(), dict():
            return _tidied_table(data, kind, file, place)
        case inspect.DictType(), dict():
            _check_count(len(data), kind.min_length, kind.max_length, file, place)
            table = {
                _tidied(key, kind.key_type, file, place): _tidied(value, kind.value_type, file, _inside(place, key))
                for key, value in data.items()
            }
            if len(table) < len(data):
                raise BadFile(file, place, "a key is given twice")
            return table
        case inspect.VarTupleType(), list() | tuple():
            _check_count(len(data), kind.min_length, kind.max_length, file, place)
            return [_tidied(item, kind.item_type, file, _item(place, n, item)) for n, item in enumerate(data, 1)]
        case inspect.TupleType(), list() | tuple() if len(data) == len(kind.item_types):
            return [_tidied(item, each, file, place) for item, each in zip(data, kind.item_types, strict=True)]
        case inspect.LiteralType(), str() if data.strip().lower() in kind.values:
            return data.strip().lower()
        case inspect.LiteralType(), int() if not isinstance(data, bool) and data in kind.values:
            return data
        case inspect.BytesType(), bytes():
            return data
        case inspect.BytesType(), str():
            with suppress(ValueError):
                return base64.b64decode("".join(data.split()), validate=True)
        case inspect.BoolType(), bool():
            return data
        case inspect.StrType(), str():
            _check_count(len(data), kind.min_length, kind.max_length, file, place, "characters")
            return data
        case inspect.IntType() | inspect.FloatType(), int() | float() if not isinstance(data, bool):
            if _in_range(data, kind) and (isinstance(kind, inspect.FloatType) or data == int(data)):
                return float(data) if isinstance(kind, inspect.FloatType) else int(data)
        case inspect.IntType() | inspect.FloatType(), str() if data.isdigit():
            raise _WrongType(file, place, f"should be a number without quotes, not {shown(data)}")
    raise _WrongType(file, place, f"should be {_wanted(kind)}, not {shown(data)}")


def _tidied_choice(data: object, union: inspect.UnionType, file: Path | str, place: str) -> object:
    if data is None and union.includes_none:
        return None
    choices = _choices(union)
    tables = [each for each in choices if isinstance(each, inspect.StructType)]
    if len(tables) > 1 and isinstance(data, dict):
        return _tidied_table(data, _tagged(data, tables, file, place), file, place)
    for choice in choices:
        try:
            return _tidied(data, choice, file, place)
        except BadFile as fault:
            # Any other fault says that the value is of this type, and what is wrong inside it.
            if len(choices) == 1 or not isinstance(fault, _WrongType) or fault.place != place:
                raise
    raise _WrongType(file, place, f"should be {_wanted(union)}, not {shown(data)}")


def _choices(union: inspect.UnionType) -> list[inspect.Type]:
    return [each for each in union.types if not isinstance(each, inspect.NoneType)]


def _tagged(
    data: dict[str, object], tables: list[inspect.StructType], file: Path | str, place: str
) -> inspect.StructType:
    """The one of several kinds of table that the data says it is."""
    key, by_tag = str(tables[0].tag_field), {str(table.tag): table for table in tables}
    choices = ", ".join(by_tag)
    written = next((value for name, value in data.items() if our_key(name) == key), None)
    if written is None:
        raise BadFile(file, place, f"the key {key!r} is missing; it should be one of {choices}")
    tag = our_key(str(written)) if isinstance(written, str) else ""
    if found := next((table for name, table in by_tag.items() if our_key(name) == tag), None):
        return found
    hint = "".join(f"; did you mean {close!r}?" for close in get_close_matches(tag[:100], by_tag, 1))
    raise BadFile(file, _inside(place, key), f"should be one of {choices}, not {shown(written)}{hint}")


def _tidied_table(data: dict[str, object], kind: inspect.StructType, file: Path | str, place: str) -> object:
    fields = {field.encode_name: field for field in kind.fields}
    table: dict[str, object] = {}
    for written, value in data.items():
        key = our_key(written)
        if key in table:
            raise BadFile(file, place, f"the key {key!r} is given twice")
        if key == kind.tag_field:
            table[key] = _tagged({key: value}, [kind], file, place).tag
            continue
        if key not in fields and place and key in _TOP_KEYS:
            raise BadFile(file, place, f"unknown key {shown(written)}; it belongs above the file's first [heading]")
        if key not in fields:
            raise BadFile(file, place, f"unknown key {shown(written)}; {suggestion(key, list(fields), 'keys')}")
        table[key] = _tidied(value, fields[key].type, file, _inside(place, key))
    if missing := [key for key, field in fields.items() if field.required and key not in table]:
        raise BadFile(file, place, f"the key {missing[0]!r} is missing")
    return table


def _inside(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def _item(place: str, number: int, item: object) -> str:
    name = item.get("id") if isinstance(item, dict) else None
    return f"{place}[{number}]" + (f" ({name[:40]})" if isinstance(name, str) else "")


def _check_count(
    count: int, least: int | None, most: int | None, file: Path | str, place: str, of: str = "entries"
) -> None:
    if most is not None and count > most:
        raise BadFile(file, place, f"has {count:,} {of}; the limit is {most:,}")
    if least is not None and count < least:
        raise BadFile(file, place, f"has {count} {of}, and needs at least {least}")


def _in_range(number: float, kind: inspect.IntType | inspect.FloatType) -> bool:
    """Never true of nan or inf."""
    high_enough = number > kind.gt if kind.gt is not None else number >= (-1e18 if kind.ge is None else kind.ge)
    return high_enough and number <= (1e18 if kind.le is None else kind.le)


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.BytesType():
            return "a picture as the game writes it (name a picture's file under 'figure')"
        case inspect.UnionType():
            return " or ".join(dict.fromkeys(map(_wanted, _choices(kind))))
        case inspect.StructType(tag_field=str(key)):
            return f"a table of keys with a {key!r}"
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, kind.values))
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            low = f"above {kind.gt:g}, up" if kind.gt is not None else f"from {kind.ge or 0:g}"
            return number if kind.le is None else f"{number} {low} to {kind.le:g}"
        case inspect.TupleType():
            return "a pair of numbers, such as [12, 30]"
        case inspect.VarTupleType(item_type=inspect.StructType()):
            return "a list of tables, each headed in [[double brackets]]"
        case inspect.VarTupleType(item_type=inspect.UnionType() as item):
            return f"a [list], with each entry {_wanted(item)}"
    words = {inspect.BoolType: "true or false", inspect.StrType: "text in quotes", inspect.VarTupleType: "a [list]"}
    return next((word for each, word in words.items() if isinstance(kind, each)), "a table of keys")
