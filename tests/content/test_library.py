from game.content.library import all_factions, own_armies, own_factions, own_scenarios
from game.content.user_paths import own_path
from tests.content.samples import put
from tests.tabletop import PROFILES, lone, scenario_data


def test_a_new_player_has_only_what_is_bundled():
    assert own_scenarios() == own_factions() == own_armies() == []
    assert "The Lantern Charter" in [listed.name for listed in all_factions()]


def test_a_bad_file_is_listed_with_its_error(home):
    put(own_path("scenarios", "A good one"), scenario_data())
    put(own_path("scenarios", "Broken"), b"\xff\x00junk\x80")
    put(own_path("scenarios", "Crowded"), scenario_data(lone("one", "red", 5, 5), lone("two", "red", 5, 5)))
    put(home / "scenarios" / "notes.txt", "not ours")
    (home / "scenarios" / "folder.toml").mkdir()
    good, broken, crowded = own_scenarios()
    assert (good.name, good.error) == ("Test", "")
    assert (broken.name, broken.content) == ("Broken", None)
    assert broken.error.startswith("broken.toml: ")
    assert crowded.content
    assert "table.room" in crowded.error


def test_an_army_whose_faction_has_gone_says_so():
    faction = put(own_path("factions", "Mine"), {"profiles": PROFILES})
    army = {"factions": ["../factions/mine.toml"], "units": [{"kind": "lone", "profile": "captain"}]}
    put(own_path("armies", "Solo"), army)
    assert own_armies()[0].content.points == 10
    faction.unlink()
    assert "there is no file" in own_armies()[0].error
