import re
from pathlib import Path
from typing import get_args

import pytest

from game.content.campaigns import schema
from game.content.campaigns.campaign import bundled_campaigns, read_campaign
from game.content.imports.checking import check_file
from tests.content.samples import complaint, put

PAGE = (Path(__file__).parents[3] / "docs" / "campaigns.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def changed(folder, old, new):
    assert old in EXAMPLE
    return put(folder / "toll.toml", EXAMPLE.replace(old, new))


def test_the_page_names_every_key_and_its_example_is_good(tmp_path):
    keys = [
        key for table in (schema.CampaignFile, schema.Chapter, schema.BattleEntry) for key in table.__struct_fields__
    ]
    assert [word for word in (*keys, *get_args(schema.MissionKind)) if f"`{word}`" not in PAGE] == []
    assert check_file(put(tmp_path / "toll.toml", EXAMPLE))[1:] == ([], [])


@pytest.mark.parametrize("id", bundled_campaigns())
def test_every_bundled_battle_can_be_laid_out(id):
    assert check_file(bundled_campaigns()[id])[1:] == ([], [])


def test_a_file_as_windows_saves_it_is_the_same_campaign(tmp_path):
    typed = EXAMPLE.replace("\n", "\r\n").replace('"slay"', '"Slay"').replace("pay =", "Pay =").encode("utf-16")
    assert read_campaign(put(tmp_path / "a.toml", typed)).file == read_campaign(put(tmp_path / "b.toml", EXAMPLE)).file


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("charter_fusilier", "charter_fusileer", "units[1]: Unknown profile 'charter_fusileer'; did you mean"),
        ('"grubmoot"', '"grubmot"', "enemy: unknown faction 'grubmot'"),
        ("points = 220", "pionts = 220", "chapters[2].battles[1]: unknown key 'pionts'"),
        ("[[chapter", "[[chaptre", "did you mean 'chapters'?"),
        (", count = 6 }", " }", "units[2]: the key 'count' is missing"),
        ("points = 220", 'points = 220\nafter = "victory"', "chapters[2]: has no battle to offer after a defeat"),
    ],
)
def test_a_fault_is_told_with_its_place(tmp_path, old, new, words):
    assert words in complaint(check_file, changed(tmp_path, old, new))


@pytest.mark.parametrize(
    ("new", "words"),
    [("points = 900", "is hopeless"), ("points = 40", "is a walkover"), ('points = 140\nafter = "defeat"', "is never")],
)
def test_a_likely_slip_is_warned_of(tmp_path, new, words):
    (warning,) = check_file(changed(tmp_path, "points = 140", new)).warnings
    assert warning.startswith(f"chapters[1].battles[1] {words}")
