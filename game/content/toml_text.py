"""Lays a scenario, a faction or an army out as TOML."""

from collections.abc import Mapping

import msgspec
import tomli_w
from msgspec import Struct

_WIDTH = 110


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
