"""Saves that earlier releases wrote. Nothing in `kept/` is ever edited: if a test here fails, mend the game."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from game.content.files import BadFile
from game.content.saves import version_1
from game.content.saves.format import VERSION, read_save, write_save
from game.content.saves.migrations import migrate
from game.content.saves.verify import first_disagreement
from game.ui.report.page import page_of
from tests.content.saves.fields import LISTED, breaking_changes, todays_fields
from tests.soak.battles import Tally, play_on

KEPT = Path(__file__).parent / "kept"
SAVES = sorted(KEPT.glob("*.json"))


def test_no_field_of_todays_version_changes_without_a_new_version():
    listed = set(LISTED.read_text(encoding="utf-8").splitlines())
    assert not breaking_changes(listed, todays_fields()), 'See "Changing the format" in docs/saves.md.'


def test_what_counts_as_breaking_a_save():
    then = {"band.id", "band.id is required", "band.losses", "band.losses defaults to 0"}
    assert not breaking_changes(then, then | {"band.new", "band.new defaults to 1", "dance.unit is required"})
    assert breaking_changes(then, then - {"band.losses defaults to 0"} | {"band.losses defaults to 1"})
    assert breaking_changes(then, then | {"band.new", "band.new is required"})
    assert breaking_changes(then, then - {"band.id"})


def test_the_first_step_knows_every_default_of_version_1():
    listed = defaultdict(dict)
    for line in (KEPT / "v1-fields.txt").read_text().splitlines():
        field, _, default = line.partition(" defaults to ")
        kind, _, name = field.partition(".")
        # These mean "no change", "nothing forced" or "no name", and belong to the file and not to the engine.
        if default and kind not in ("Change", "Splice", "Summary") and name not in ("dice", "reason"):
            listed[kind][name] = json.loads(default)
    assert listed == version_1.DEFAULTS


def test_what_version_1_left_unsaid_is_spelled_out():
    save = json.loads((KEPT / "v1-allocating.json").read_text())
    assert any("max_shock" not in profile for profile in save["scenario"]["profiles"].values())
    migrate(save, 1)
    assert all("max_shock" in each and "damage_dice" in each["melee"] for each in save["scenario"]["profiles"].values())
    assert "damage_dice" in save["state"]["pending"]["attack"]["weapon"]
    assert all("pinned" in unit for unit in save["state"]["units"].values() if unit["type"] == "band")


@pytest.mark.parametrize("part", ["scenario", "start", "orders", "state"])
@pytest.mark.parametrize("junk", [7, [None, {"order": {"do": []}}], {"units": [{"type": {}}], "profiles": 3}])
def test_a_damaged_save_of_version_1_is_refused_with_the_place(part, junk, tmp_path):
    save = json.loads((KEPT / "v1-allocating.json").read_text())
    (path := tmp_path / "old.json").write_text(json.dumps(save | {part: junk}))
    with pytest.raises(BadFile, match=f"{part}: the save is damaged"):
        read_save(path)


@pytest.mark.parametrize("limit", ["MAX_OLD_TABLES", "MAX_OLD_LISTS"])
def test_an_old_save_past_a_limit(limit, monkeypatch):
    monkeypatch.setattr(f"game.content.saves.format.{limit}", 5)
    with pytest.raises(BadFile, match="the limit"):
        read_save(KEPT / "v1-allocating.json")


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
    again = json.loads((tmp_path / "again.json").read_text())
    assert again["version"] == VERSION and read_save(tmp_path / "again.json").entries == record.entries
    del saved["version"], saved["summary"]["saved"]
    assert holds(again, saved)
    assert record.start.scenario.name in page_of(record, painted=False)
    play_on(record, Tally())
    assert record.battle.winner


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_kept_save_verifies(path):
    assert first_disagreement(read_save(path)) is None


def test_the_kept_saves_have_every_kind_of_order_and_event_of_version_1():
    steps = [step for path in KEPT.glob("v1-*.json") for step in json.loads(path.read_text())["orders"]]
    found = {step["order"]["do"] for step in steps} | {event["type"] for step in steps for event in step["events"]}
    lines = (KEPT / "v1-fields.txt").read_text().splitlines()
    assert found == {line.split(".")[0] for line in lines if line.endswith((".rule", ".dice")) and line[0].islower()}
