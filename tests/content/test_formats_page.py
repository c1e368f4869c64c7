"""docs/formats.md is the promise, so it must name every key, and its examples must be good."""

import re
from pathlib import Path
from typing import get_args

import pytest

from game.content import schema
from game.content.file_types import kind_of
from game.content.imports.checking import check_file
from game.content.imports.sheet_columns import COLUMNS
from game.rules.missions.goals import Goal
from game.rules.options import Options
from game.rules.profiles import Ability, Condition, Foe, Melee, Profile, Shooting
from game.rules.scenario import Look
from game.rules.table import TerrainKind
from tests.content.samples import put

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")
ENTRIES = (schema.WrittenScenario, schema.UnitEntry, schema.TerrainEntry, schema.ArmyUnit, Options, *get_args(Goal))
TABLES = (*ENTRIES, Profile, Melee, Shooting, Ability)


def test_every_key_and_column_is_described():
    keys = {key for table in TABLES for key in table.__struct_fields__} | {
        each.removeprefix("second_") for each in COLUMNS
    }
    assert not {key for key in keys if f"`{key}`" not in PAGE}


def test_every_word_that_a_key_takes_is_described():
    words = [word for choices in (TerrainKind, Look, Condition, Foe) for word in get_args(choices)]
    words += [goal.__struct_config__.tag for goal in get_args(Goal)]
    assert [word for word in words if f"`{word}`" not in PAGE] == []


@pytest.mark.parametrize(("number", "kind"), list(enumerate(["scenario", "faction", "army"])))
def test_the_examples_are_good(tmp_path, number, kind):
    path = put(tmp_path / "example.toml", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)[number])
    assert (kind_of(path), check_file(path).faults) == (kind, [])
