import pytest
import tomli_w
from PIL import Image

from game.content.factions import read_faction
from game.content.library import own_armies, own_factions, own_scenarios
from tests.content.samples import SHEET, SHEETS, battlemap, picture, put
from tests.tabletop import PROFILES, horde, lone, patch, scenario_data


def test_a_map_becomes_a_table_that_checks(rabble, tmp_path):
    put(tmp_path / "Mill.DD2VTT", battlemap([[(5, 0), (5, 7)], [(5, 7.3), (5, 15)]], [[(5, 7), (5, 7.3)]]))
    status, said, _ = rabble("import", "Mill.DD2VTT", "--out", "tables/mill.toml", "--inches-per-cell", "2")
    assert status == 0
    assert "Warning: 1 door is narrower" in said
    assert rabble("check", "tables/mill.toml")[:2] == (
        0,
        'tables/mill.toml is good: a table of 40" x 30", with 3 pieces of terrain.\n',
    )


def test_import_never_overwrites_unasked(rabble, tmp_path):
    put(tmp_path / "units.csv", SHEET)
    out = put(tmp_path / "faction.toml", "precious")
    assert rabble("import", "units.csv", "--out", "faction.toml") == (
        2,
        "",
        "rabble: faction.toml: already exists; give --force to replace it\n",
    )
    assert rabble("import", "units.csv", "--out", "units.csv", "--force")[0] == 2
    assert (out.read_text(), (tmp_path / "units.csv").read_text("utf-8")) == ("precious", SHEET)
    assert rabble("import", "units.csv", "--out", "faction.toml", "--force")[0] == 0
    assert len(read_faction(out).profiles) == 3


def test_without_out_it_goes_where_the_pickers_look(rabble, tmp_path):
    put(tmp_path / "units.csv", SHEET)
    put(tmp_path / "field.jpg", picture(format="JPEG"))
    assert "--width" in rabble("import", "field.jpg")[2]
    assert "only for a picture" in rabble("import", "units.csv", "--width", "3")[2]
    for arguments in (["units.csv"], ["units.csv"], ["field.jpg", "--width", "48"]):
        assert rabble("import", *arguments)[0] == 0
    assert sorted(listed.name for listed in own_factions()) == ["Units", "Units 2"]
    assert [(listed.content.size, listed.error) for listed in own_scenarios()] == [((48, 36), "")]


def test_an_export_is_a_template_for_import(rabble):
    assert rabble("export", "sedge", "--out", "sedge.csv")[0] == 0
    assert rabble("export", "sedge", "--out", "sedge.csv")[0] == 2
    assert rabble("import", "sedge.csv", "--out", "mine.toml")[0] == 0
    assert "did you mean 'sedge'" in rabble("export", "sedg", "--out", "other.csv")[2]


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (scenario_data(), 0, "a scenario on"),
        ({"profiles": PROFILES}, 0, "a faction of 8 profiles"),
        ({"profiles": PROFILES, "units": [{"kind": "lone", "profile": "captain"}]}, 0, "an army of 1 unit, worth 10"),
        ({"name": "No size", "units": [lone("one", "red", 5, 5)]}, 2, "the key 'size' is missing"),
        (scenario_data(lone("one", "red", 5, 5), baggage=False), 2, "blue has no units"),
        ("", 2, "is empty"),
    ],
)
def test_check_knows_each_kind_of_file(rabble, tmp_path, content, status, words):
    put(tmp_path / "mine.toml", content)
    code, said, errors = rabble("check", "mine.toml")
    assert code == status
    assert words in (errors if status else said)


def test_check_lists_every_fault(rabble, tmp_path):
    put(tmp_path / "mine.toml", scenario_data(horde("seven", "red", [30, 9], 180, 7), lone("off", "red", 0, 0)))
    first, second = rabble("check", "mine.toml")[2].splitlines()
    assert first.startswith("rabble: mine.toml: units[1] (seven): ")
    assert second.startswith("rabble: mine.toml: units[2] (off): ")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone.csv", "cannot be read"),
        ("gone.jpg", "cannot be read"),
        ("list.ros", "a BattleScribe"),
        ("IMG.HEIF", "HEIF photo"),
    ],
)
def test_a_file_that_cannot_be_imported_says_why(rabble, name, words):
    status, _, errors = rabble("import", name)
    assert status == 2
    assert words in errors


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rounds": 1, "objectives": [[9, 9]]}, "The objectives never score"),
        ({"objectives": [[9, 9], [9, 9]]}, "objectives[2] is in the same place"),
        ({"objectives": [[24, 18]], "terrain": [patch("rock", 20, 14, 28, 22)]}, "objectives[1] lies too deep"),
        ({"terrain": [patch("wood", 100, 14, 128, 22)]}, "terrain[1] is wholly off the table"),
        ({"profiles": PROFILES | {"x": PROFILES["captain"] | {"figure": "turncot"}}}, "did you mean 'turncoat'"),
    ],
)
def test_check_warns_of_slips_that_break_no_rule(rabble, tmp_path, keys, words):
    put(tmp_path / "mine.toml", scenario_data() | keys)
    status, said, _ = rabble("check", "mine.toml")
    assert (status, said.count("Warning: ")) == (0, 1)
    assert words in said


def test_what_is_imported_outlives_the_folder_that_it_came_in(rabble, tmp_path):
    factions = {"factions": ["sedge", "mine.toml"]}
    faction = put(tmp_path / "download" / "mine.toml", {"profiles": PROFILES})
    put(faction.with_name("band.toml"), factions | {"units": [{"kind": "lone", "profile": "captain"}]})
    put(faction.with_name("ford.toml"), scenario_data() | factions | {"profiles": {}})
    assert rabble("import", "download/band.toml")[0] == rabble("import", "download/ford.toml")[0] == 0
    faction.unlink()
    assert [listed.error for listed in own_scenarios() + own_armies()] == ["", ""]


def test_your_own_files_are_found_by_name(rabble, tmp_path):
    put(tmp_path / "Orc Horde.csv", SHEET)
    put(tmp_path / "ford.toml", scenario_data() | {"factions": ["orc horde"]})
    assert rabble("import", "Orc Horde.csv")[0] == rabble("import", "ford.toml")[0] == 0
    assert rabble("export", "orc-horde", "--out", "again.csv")[0] == rabble("check", "ford")[0] == 0


@pytest.mark.parametrize(
    ("command", "name", "content", "words"),
    [
        ("sim", "friend.rabble", "PK", "is a shared file; `rabble import`"),
        ("sim", "game.json", '{"format":"rank-and-rabble save"}', "is a saved battle"),
        ("sim", "mill.dd2vtt", battlemap(), "is a battlemap, not a scenario"),
        ("sim", "orcs.toml", {"profiles": PROFILES}, "a faction, not a scenario"),
        ("check", "late.toml", tomli_w.dumps(scenario_data()) + "[options]\nrounds = 4", "above the file's first"),
    ],
    ids=range(5),
)
def test_a_file_of_the_wrong_kind_or_order_is_called_what_it_is(rabble, tmp_path, command, name, content, words):
    put(tmp_path / name, content)
    assert words in rabble(command, name)[2]


def test_sixteen_bit_greys_keep_their_shades(rabble, tmp_path):
    Image.new("I;16", (40, 30), 32768).save(tmp_path / "grey.png")
    assert rabble("import", "grey.png", "--width", "48", "--out", "t/grey.toml")[0] == 0
    assert Image.open(tmp_path / "t/grey.jpg").getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=2)


def test_every_problem_of_a_sheet_is_listed_at_once_and_flags_settle_them(rabble, home):
    sheet = str(SHEETS / "club-goblins.csv")
    status, _, errors = rabble("import", sheet)
    assert (status, rabble("check", sheet)[2]) == (2, errors)
    for words in ("--answer defence=hit", "'initiative' is missing", "'resilience' is missing", "'range' is missing"):
        assert errors.count(words) == 1
    assert "the answers to defence are" in rabble("import", sheet, "--answer", "defence=maybe")[2]
    assert rabble("import", sheet, "--answer", "defence=hit", "--fill")[0] == 0
    assert len(own_factions()[0].content.profiles) == 8


def test_check_warns_of_stats_off_the_scale_until_they_are_rescaled(rabble):
    assert rabble("import", str(SHEETS / "club-future.csv"), "--out", "raw.toml")[0] == 0
    assert "far above the game's scale" in rabble("check", "raw.toml")[1]
    assert rabble("import", "raw.toml", "--rescale", "--reprice", "--out", "fair.toml")[0] == 0
    assert "Warning" not in rabble("check", "fair.toml")[1]


def test_importing_a_sheet_again_offers_an_update(rabble, tmp_path):
    put(tmp_path / "units.csv", SHEET)
    assert "none of your factions" in rabble("import", "units.csv", "--update")[2]
    rabble("import", "units.csv")
    put(tmp_path / "units (1).csv", SHEET.replace("goon,10", "goon,12"))
    assert "Changed: Musketeer." in rabble("import", "units (1).csv", "--update")[1]
    assert [each.content.profiles["musketeer"].points for each in own_factions()] == [12]
    assert "give --update" in rabble("import", "units.csv")[1]
