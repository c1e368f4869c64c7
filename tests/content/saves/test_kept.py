"""Saves that earlier releases wrote. Nothing in `kept/` is ever edited: if a test here fails, mend the game."""

import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from game.content.saves import format
from game.content.saves.format import read_save, write_save
from game.rules.events import Event
from game.rules.orders import Order
from game.rules.scenario import Scenario
from game.ui.report.page import page_of
from tests.soak.battles import Tally, play_on

KEPT = Path(__file__).parent / "kept"
SAVES = sorted(KEPT.glob("*.json"))


def described(kind, seen):
    """A line for each field, choice of word and default that a save may hold, and each field that it must."""
    if isinstance(kind, inspect.StructType) and kind.cls not in seen:
        seen.add(kind.cls)
        for field in kind.fields:
            name = f"{kind.tag or kind.cls.__name__.strip('_')}.{field.encode_name}"
            default = field.default_factory() if field.default_factory is not msgspec.NODEFAULT else field.default
            if default is msgspec.NODEFAULT or default is msgspec.UNSET:
                yield name
                yield from [f"{name} is required"] * field.required
            else:
                yield from (name, f"{name} defaults to {msgspec.json.encode(default).decode()}")
            yield from described(field.type, seen)
    elif isinstance(kind, inspect.LiteralType):
        yield from (f"the word {value}" for value in kind.values)
    elif isinstance(kind, inspect.EnumType):
        yield from (f"the word {member.value}" for member in kind.cls)
    for part in ("types", "item_types", "item_type", "key_type", "value_type"):
        inner = getattr(kind, part, ())
        for each in inner if isinstance(inner, tuple) else [inner]:
            yield from described(each, seen)


def todays_fields():
    return set(described(inspect.type_info(tuple[format.Summary, Scenario, format._Step]), set()))


def test_the_format_changes_only_with_its_version():
    assert todays_fields() == set((KEPT / f"v{format.VERSION}-fields.txt").read_text().splitlines())


@pytest.mark.parametrize("path", sorted(KEPT.glob("*-fields.txt")), ids=lambda path: path.stem)
def test_nothing_that_a_released_version_wrote_has_changed_its_meaning(path):
    then, now = set(path.read_text().splitlines()), todays_fields()
    assert {line for line in then if not line.endswith("is required")} <= now
    newly_required = {line for line in now - then if line.endswith("is required")}
    assert not {line for line in newly_required if any(old.startswith(line.split(".")[0] + ".") for old in then)}


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_kept_save_opens_whole_and_can_be_written_up_and_played_on(path, tmp_path):
    record, saved = read_save(path), json.loads(path.read_text())
    write_save(record, tmp_path / "again.json", saved["summary"]["name"])
    del saved["version"], saved["summary"]["saved"]
    assert holds(json.loads((tmp_path / "again.json").read_text()), saved)
    assert record.start.scenario.name in page_of(record, painted=False)
    play_on(record, Tally())
    assert record.battle.winner


def test_the_kept_saves_have_every_kind_of_order_and_event():
    entries = [entry for path in SAVES for entry in read_save(path).entries]
    assert {type(entry.order) for entry in entries} == set(get_args(Order))
    assert {type(event) for entry in entries for event in entry.events} == set(get_args(Event))
