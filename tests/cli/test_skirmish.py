import json

import pytest

from game.content.scenarios import load_scenario
from game.content.skirmish.missions import KINDS
from game.rules.missions import briefing
from game.rules.options import RULE_SETS


@pytest.mark.parametrize("kind", KINDS)
def test_a_skirmish_of_each_kind_is_written_and_checks(rabble, tmp_path, kind):
    assert rabble("skirmish", "--out", "a.toml", "--mission", kind, "--points", "300", "--seed", "2")[0] == 0
    scenario = load_scenario(tmp_path / "a.toml")
    assert (scenario.mission.kind, scenario.options) == (kind, RULE_SETS["standard"])
    assert "Warning" not in rabble("check", "a.toml")[1]


def test_a_seed_gives_one_file_and_a_table_sheds_its_mission(rabble, tmp_path):
    asked = ["--table", "the_pay_wagon", "--mission", "hold", "--red", "charter", "--blue", "meridian", "--seed", "2"]
    for name in ("a.toml", "b.toml"):
        rabble("skirmish", "--out", name, *asked)
    assert (tmp_path / "a.toml").read_text() == (tmp_path / "b.toml").read_text()
    scenario = load_scenario(tmp_path / "a.toml")
    assert (len(scenario.mission.goals), scenario.decor.story, scenario.arrivals) == (1, "", {})
    assert any(model.specialist for unit in scenario.reserves for model in getattr(unit, "models", ()))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--mission", "picnic", "break_through"),
        ("--red", "elves", "unknown faction"),
        ("--table", "nowhere", "neither a file nor"),
        ("--points", "1", "fits in 1 points"),
    ],
)
def test_a_wrong_option_writes_nothing(rabble, tmp_path, option, value, cause):
    status, _, error = rabble("skirmish", "--out", "a.toml", option, value)
    assert (status, cause in error, (tmp_path / "a.toml").exists()) == (2, True, False)


def test_the_list_of_scenarios_names_their_missions(rabble):
    kinds = {each["mission"] for each in json.loads(rabble("scenarios", "--json")[1])}
    assert len(kinds) >= 6 and kinds <= briefing.KINDS.keys()
