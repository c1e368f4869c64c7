import json
import sys

import pytest

from game.cli.main import main
from game.content.saves.folder import saves_folder
from game.content.saves.format import write_save
from game.rules.record import Record
from game.ui import crashes
from tests.soak.battles import sample_battle
from tests.tabletop import lay_out


@pytest.fixture
def rabble(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["rabble", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    write_save(sample_battle(1), path := tmp_path / "battle.json")
    return path


def test_verify(rabble, save):
    assert rabble("replay", save, "--verify")[0] == 0
    data = json.loads(save.read_text())
    data["orders"][2]["order"] = {"do": "aim", "target": "nobody"}
    save.write_text(json.dumps(data))
    status, said = rabble("replay", save, "--verify")
    assert status == 1 and f"{save}: order 3 (round 1" in said


def test_report(rabble, tmp_path):
    units = [{"id": side, "side": side, "kind": "lone", "profile": "captain"} for side in ("red", "blue")]
    units = [unit | {"models": [[x, 1]]} for unit, x in zip(units, (1, 59), strict=True)]
    write_save(
        Record(lay_out(*units, size=[60, 3], baggage=False), {"red": "human", "blue": "human"}), save := tmp_path / "s"
    )
    assert rabble("report", save, "--out", out := tmp_path / "new" / "Battle.HTML")[0] == 0
    assert out.read_text().startswith("<!doctype html>")
    status, said = rabble("report", save, "--out", save / "battle.html")
    assert status == 2 and "cannot be written" in said
    status, said = rabble("report", save, "--out", save)
    assert status == 2 and "must end in .html or .gif" in said


def test_resume_opens_the_latest_unfinished_battle(rabble, monkeypatch):
    status, said = rabble("resume")
    assert status == 2 and "no unfinished battle" in said
    record = sample_battle(1)
    write_save(Record(record.start, record.players, record.entries[:3]), saves_folder() / "mine.json")
    opened = []
    monkeypatch.setattr(crashes, "run_guarded", lambda app, *screens: (opened.extend(screens), app.close()))
    assert rabble("resume")[0] == 0
    assert opened[-1].record.battle == record.after(3)


@pytest.mark.parametrize("command", [["resume"], ["replay"], ["replay", "--verify"], ["report", "--out", "a.html"]])
def test_a_damaged_save_is_bad_input(command, rabble, save):
    save.write_bytes(save.read_bytes()[:-9])
    assert rabble(*command, save) == (2, f"rabble: {save}: the save is damaged: Input data was truncated\n")


def test_share(rabble, tmp_path):
    out = tmp_path / "sedge.rabble"
    assert rabble("share", "sedge", "--out", out)[0] == 0
    status, said = rabble("import", out)
    assert status == 0 and "is now among your factions" in said
    status, said = rabble("share", "crossroads", "--out", out)
    assert status == 2 and "give --force" in said
    status, said = rabble("share", "crosroads")
    assert status == 2 and "did you mean" in said
