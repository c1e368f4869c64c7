"""Lays a scenario, a faction or an army out as TOML."""

from collections.abc import Mapping

import msgspec
import tomli_w
from msgspec import Struct

from game.rules.options import Options, described

_WIDTH = 110


def to_toml(content: Struct) -> str:
    """As one would write it by hand: no defaults, a point to a bracket, and a heading for each table in a list."""
    fields = msgspec.structs.fields(content)
    unchanged = {field.encode_name for field in fields if getattr(content, field.name) == field.default}
    keys = {key: value for key, value in msgspec.to_builtins(content).items() if key not in unchanged}
    if isinstance(options := getattr(content, "options", None), Options) and keys.pop("options", None):
        rules, differences = described(options)
        keys |= ({"rules": rules} if rules != "classic" else {}) | ({"options": differences} if differences else {})
    sections = [f"[profiles.{_key(id)}]\n{_lines(each)}" for id, each in keys.get("profiles", {}).items()]
    if sections:
        del keys["profiles"]
    if zones := keys.pop("zones", None):
        sections.insert(0, f"[zones]\n{_lines(zones)}")
    for key in [key for key, value in keys.items() if _is_list_of_tables(value)]:
        sections += [f"[[{key}]]\n{_lines(each)}" for each in keys.pop(key)]
    return "\n".join(filter(None, [_lines(keys), *sections]))


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(each, dict) for each in value)


def _given(table: Mapping[str, object]) -> list[tuple[str, object]]:
    """TOML has no way to say None but to leave the key out."""
    return [(key, value) for key, value in table.items() if value is not None]


def _lines(table: Mapping[str, object]) -> str:
    return "".join(f"{_key(key)} = {_wrapped(value, _WIDTH - len(key))}\n" for key, value in _given(table))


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
            pairs = sorted(_given(value), key=lambda pair: pair[0].startswith(("damage", "shock")))
            return "{ " + ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in pairs) + " }" if pairs else "{}"
        case float():
            return str(int(value) if value.is_integer() else float(value))
    return tomli_w.dumps({"": value}).removeprefix('"" = ').rstrip("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
