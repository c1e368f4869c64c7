import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content.drafts import Draft, open_draft, review, save_draft
from game.content.files import parse_toml
from game.content.scenarios import bundled_scenarios, load_scenario
from game.content.schema import ScenarioFile
from game.content.toml_text import to_toml
from game.content.typed_loading import convert
from game.content.writing import FileExists, file_name, free_path
from tests.content.samples import complaint, picture, put
from tests.tabletop import horde, lone, patch, profile, scenario_data


def draft(*units, image=None, **keys):
    return Draft(convert(scenario_data(*units, **keys), ScenarioFile, "test"), image)


@pytest.mark.parametrize("path", bundled_scenarios().values(), ids=bundled_scenarios())
def test_a_saved_scenario_is_the_same_scenario(tmp_path, path):
    save_draft(open_draft(path), tmp_path / "copy.toml")
    assert load_scenario(tmp_path / "copy.toml") == load_scenario(path)


def test_it_is_written_as_one_would_by_hand():
    text = to_toml(draft(terrain=[patch("wood", 1, 1, 3.5, 3)], options={"mob_bonus": "up"}).file)
    assert text.startswith('name = "Test"\nsize = [60, 48]\n\n[profiles.captain]\nrole = "hero"\n')
    assert '[[terrain]]\nkind = "wood"\npolygon = [[1, 1], [3.5, 1], [3.5, 3], [1, 3]]\n' in text
    assert "melee = { dice = 3, damage = 4 }\n" in text


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=30))
def test_any_text_stays_text(text):
    file = draft(name=text, description=text, profiles={text: profile("hero", name=text)}).file
    assert convert(parse_toml(to_toml(file), Path()), ScenarioFile, "test") == file


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Vane's Last Stand!", "vanes-last-stand.toml"),
        ("../../etc/passwd", "etc-passwd.toml"),
        ("C:\\a<b>|?*", "c-a-b.toml"),
        ("CON", "con-1.toml"),
        (" . ", "untitled.toml"),
        ("Орки 戦", "орки-戦.toml"),
        ("x" * 500, "x" * 48 + ".toml"),
    ],
)
def test_a_file_name_is_safe(name, file):
    assert file_name(name) == file


def test_a_file_is_never_replaced_unasked(tmp_path):
    path = put(tmp_path / "mine.toml", "precious")
    with pytest.raises(FileExists):
        save_draft(draft(image=picture()), path)
    assert os.listdir(tmp_path) == ["mine.toml"]
    assert path.read_text() == "precious"
    assert free_path(path).name == "mine-2.toml"
    save_draft(draft(), path, overwrite=True)
    assert load_scenario(path).name == "Test"


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = put(tmp_path / "mine.toml", "precious")
    assert "rounds" in complaint(save_draft, Draft(replace(draft().file, rounds=0)), path, overwrite=True)
    assert "cannot be written" in complaint(save_draft, draft(), path / "inside.toml")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in complaint(save_draft, draft(), path, overwrite=True)
    assert os.listdir(tmp_path) == ["mine.toml"]
    assert path.read_text() == "precious"


def test_the_picture_lies_beside_it_once_and_replaces_no_other(tmp_path):
    other = put(tmp_path / "mine.png", picture(colour="red"))
    for _ in range(2):
        save_draft(draft(image=picture()), tmp_path / "mine.toml", overwrite=True)
    assert sorted(os.listdir(tmp_path)) == ["mine-2.png", "mine.png", "mine.toml"]
    assert other.read_bytes() == picture(colour="red")
    assert open_draft(tmp_path / "mine.toml").picture == picture()


def test_a_faction_file_is_still_found_from_another_folder(tmp_path):
    put(tmp_path / "here" / "elves.toml", {"profiles": {"elf": profile("hero")}})
    first = put(tmp_path / "here" / "s.toml", scenario_data(lone("elf", "red", 5, 5, "elf"), factions=["elves.toml"]))
    assert not review(open_draft(first)).faults
    save_draft(open_draft(first), tmp_path / "there" / "s.toml")
    assert '"../here/elves.toml"' in (tmp_path / "there" / "s.toml").read_text()
    assert load_scenario(tmp_path / "there" / "s.toml") == load_scenario(first)


def test_a_review_names_everything_at_fault_and_keeps_what_can_be_drawn():
    scenario, faults = review(
        draft(
            lone("one", "red", 5, 5),
            lone("two", "red", 5, 5.5),
            horde("seven", "red", [30, 9], 180, companies=7),
            lone("fine", "blue", 20, 20),
            terrain=[patch("wood", 1, 1, 3, 3), patch("wood", 4, 4, 4, 9)],
            objectives=[[5, 5], [99, 5]],
            profiles={"odd": profile("goon", wounds=2)},
            factions=["gone.toml"],
        )
    )
    blamed = {(fault.part, fault.key) for fault in faults}
    assert blamed == {
        ("unit", 0),
        ("unit", 1),
        ("unit", 2),
        ("terrain", 1),
        ("objective", 1),
        ("profile", "odd"),
        ("file", ""),
    }
    assert [unit.id for unit in scenario.units][:3] == ["one", "two", "fine"]
    assert len(scenario.table.terrain) == 1


def test_a_review_checks_the_limits_that_a_reader_would():
    assert [fault.place for fault in review(Draft(replace(draft().file, rounds=101))).faults] == ["rounds"]
