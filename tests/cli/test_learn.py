import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from game.cli.main import app
from game.content.files import BadFile
from game.rules.rule_ids import Rule


def learn(*words):
    return CliRunner().invoke(app, ["learn", *map(str, words)], catch_exceptions=False)


def test_the_list_covers_every_rule():
    lessons = json.loads(learn("--list", "--json").stdout)
    assert all(lesson.keys() == {"id", "title", "rules"} for lesson in lessons)
    assert {rule for lesson in lessons for rule in lesson["rules"]} == set(Rule)
    assert len(learn("--list").stdout.splitlines()) == len(lessons)


def test_an_unknown_rule_suggests_the_nearest():
    with pytest.raises(BadFile, match=r"is not a rule; did you mean mob\.hits, "):
        learn("mob.hitz")
    with pytest.raises(BadFile, match=r"did you mean mob\.\w+, mob\."):
        learn("mobs")


@pytest.mark.parametrize("words", [("--json",), ("--export", "a.gif"), ("mob.hits", "--list")])
def test_options_that_do_not_go_together_are_refused(words):
    assert learn(*words).exit_code == 2


def test_export_writes_the_kind_of_picture_that_the_name_asks_for(tmp_path):
    learn("Input", "--export", tmp_path / "lesson.GIF")
    assert Image.open(tmp_path / "lesson.GIF").is_animated


@pytest.mark.parametrize(("name", "cause"), [("a.jpg", "should end in .gif"), ("nowhere/a.png", "cannot be written")])
def test_export_says_what_is_wrong_with_the_file(tmp_path, name, cause):
    with pytest.raises(BadFile, match=cause):
        learn("input", "--export", tmp_path / name)
    assert not (tmp_path / name).exists()
