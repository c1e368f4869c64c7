"""Lists what a save may hold today: `python -m tests.content.saves.fields` writes it to `fields.txt`."""

from pathlib import Path

import msgspec
from msgspec import inspect

from game.content.saves import format
from game.rules.scenario import Scenario

LISTED = Path(__file__).with_name("fields.txt")


def described(kind, seen):
    """A line for each field, default and choice of word, and for each field that must be there."""
    if isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        for field in kind.fields:
            name = f"{kind.tag or kind.cls.__name__.strip('_')}.{field.encode_name}"
            default = field.default_factory() if field.default_factory is not msgspec.NODEFAULT else field.default
            yield name
            if field.required:
                yield f"{name} is required"
            elif default is not msgspec.NODEFAULT and default is not msgspec.UNSET:
                yield from defaults(name, default)
            yield from described(field.type, seen)
    elif isinstance(kind, inspect.LiteralType):
        yield from (f"the word {value}" for value in kind.values)
    elif isinstance(kind, inspect.EnumType):
        yield from (f"the word {member.value}" for member in kind.cls)
    for part in ("types", "item_types", "item_type", "key_type", "value_type"):
        inner = getattr(kind, part, ())
        for each in inner if isinstance(inner, tuple) else [inner]:
            yield from described(each, seen)


def defaults(name, default):
    """A struct's fields have a line each, so that it may gain another."""
    if isinstance(default, msgspec.Struct):
        for key, value in msgspec.structs.asdict(default).items():
            yield from defaults(f"{name}.{key}", value)
    else:
        yield f"{name} defaults to {msgspec.json.encode(default).decode()}"


def todays_fields():
    kinds = inspect.type_info(tuple[format.Summary, Scenario, format._Step])
    return {f"Version {format.VERSION}", *described(kinds, set())}


def breaking_changes(then, now):
    """What would keep a save with those fields from opening as it did."""
    gone = {f"no longer: {line}" for line in then - now if not line.endswith(" is required")}
    structs = {line.partition(".")[0] for line in then}
    return gone | {line for line in now - then if line.endswith(" is required") and line.partition(".")[0] in structs}


if __name__ == "__main__":
    LISTED.write_text("".join(f"{line}\n" for line in sorted(todays_fields())), encoding="utf-8")
