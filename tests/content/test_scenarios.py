import math
import os

import pytest
import tomli_w

from game.content.scenarios import bundled_scenarios, load_scenario
from tests.content.samples import complaint, picture, png_claiming, put
from tests.tabletop import horde, lone, mob, patch, profile, regiment, row, scenario_data, squad

RIFLES = squad("rifles", "blue", row(10, 30, 3))
LEVY = horde("levy", "red", [24, 6], 180)
RIOT = mob("riot", "red", row(10, 20, 4))
WAITING = {"id": "late", "side": "red", "kind": "horde", "profile": "levy", "companies": 8}
BOW_TIE = [[1, 1], [5, 5], [5, 1], [1, 5]]


def zone(*bounds):
    return {"red": patch("", *bounds)["polygon"]}


def without(table, key):
    return {name: value for name, value in table.items() if name != key}


def with_profile(**stats):
    return scenario_data(profiles={"odd": profile("goon") | stats})


WRONG = [
    (scenario_data(round=4), "unknown key 'round'; did you mean 'rounds'?"),
    (scenario_data(rounds=4, Rounds=5), "the key 'rounds' is given twice"),
    (without(scenario_data(), "size"), "the key 'size' is missing"),
    (scenario_data(size=[48]), "size: should be a pair of numbers"),
    (scenario_data(size=[48, math.nan]), "size: should be a number from 2 to 240, not nan"),
    (scenario_data(size=[math.inf, 36]), "size: should be a number from 2 to 240, not inf"),
    (scenario_data(rounds=0), "rounds: should be a whole number from 1 to 100, not 0"),
    (scenario_data(rounds=2.5), "rounds: should be a whole number"),
    (scenario_data(rounds="6"), "rounds: should be a number without quotes"),
    (scenario_data(rounds=True), "not true"),
    (scenario_data(name=7), "name: should be text"),
    (scenario_data(edges={"red": "up"}), "edges.red: should be one of"),
    (scenario_data(options={"stragglers": "no"}), "options.stragglers: should be true or false"),
    (scenario_data(objectives=[[70, 5]]), "objectives[1]: is off the table"),
    (scenario_data(objective_names=["Mill"]), "objective_names: has more names"),
    (scenario_data(terrain=patch("wood", 1, 1, 3, 3)), "terrain: should be a list of tables, each headed in [["),
    (scenario_data(terrain=[patch("lava", 1, 1, 3, 3)]), "terrain[1].kind: should be one of"),
    (scenario_data(terrain=[{"kind": "wood", "polygon": BOW_TIE}]), "terrain[1].polygon: the polygon crosses itself"),
    (scenario_data(terrain=[{"kind": "wood", "polygon": row(1, 1, 3)}]), "encloses no area"),
    (scenario_data(terrain=[{"kind": "wood", "polygon": row(1, 1, 2)}]), "needs at least 3"),
    (scenario_data(factions=["chartre"]), "factions: unknown faction 'chartre'; did you mean 'charter'?"),
    (scenario_data(factions=["gone.toml"]), "factions: there is no file"),
    (scenario_data(picture="a\0b.png"), "picture: there is no file"),
    (with_profile(move=-1), "profiles.odd.move: should be a number from 0"),
    (with_profile(wounds=2), "profiles.odd.wounds: only a hero"),
    (with_profile(traits=["fling"]), "profiles.odd.traits[1]: should be one of"),
    (with_profile(melee={"dice": 1}), "profiles.odd.melee: a weapon has either damage or shock"),
    (with_profile(melee={"dice": 10**9, "damage": 1}), "profiles.odd.melee.dice: should be a whole number from 0"),
    (scenario_data(RIFLES | {"side": "green"}), "units[1] (rifles).side: should be one of"),
    (scenario_data(RIFLES | {"profile": "riflman"}), "units[1] (rifles): Unknown profile 'riflman'; did you mean"),
    (scenario_data(RIFLES | {"leader": "rioter"}), "[squad.leader]"),
    (scenario_data(RIFLES | {"models": [[5, 5]]}), "at least two models"),
    (scenario_data(RIFLES | {"count": 3}), "either the places of its models or"),
    (scenario_data(RIFLES | {"id": " x"}), "may not begin or end with a space"),
    (scenario_data(RIFLES, RIOT | {"id": "rifles"}), "units[2] (rifles): Another unit has this id."),
    (scenario_data(RIFLES | {"models": row(10, 30, 3, 3.1)}), "[squad.coherency]"),
    (scenario_data(RIOT | {"models": row(10, 30, 3, 3.1)}), "[mob.coherency]"),
    (scenario_data(RIOT | {"profile": "rifleman"}), "needs a troop profile"),
    (scenario_data(RIFLES | {"models": row(10, 30, 3, 0.9)}), "overlaps rifles.1. [table.room]"),
    (scenario_data(RIFLES, lone("spy", "red", 10, 30.5)), "rifles.1 overlaps Spy. [table.room]"),
    (scenario_data(RIFLES, terrain=[patch("water", 9, 29, 11, 31)]), "overlaps the water. [table.room]"),
    (scenario_data(lone("spy", "red", 0.4, 5)), "not wholly on the table. [table.room]"),
    (scenario_data(LEVY | {"at": [24, 3]}), "not wholly on the table"),
    (scenario_data(LEVY | {"companies": 7}), "units[1] (levy): A horde has 6 or 8 companies, not 7. [horde.formation]"),
    (scenario_data(LEVY | {"profile": "pikeman"}), "irregular form a horde. [horde.formation]"),
    (scenario_data(LEVY | {"formation": "column"}), "[horde.formation]"),
    (scenario_data(without(LEVY, "facing")), "'facing' is missing"),
    (scenario_data(regiment("pikes", "red", [24, 6], 180, 5)), "1 to 4 companies, not 5"),
    (scenario_data(WAITING), "red has no zone. [table.deploy]"),
    (scenario_data(WAITING, zones={"red": BOW_TIE}), "zones.red: the polygon crosses itself"),
    (scenario_data(zones=zone(70, 0, 80, 9)), "zones.red: is off the table"),
    (scenario_data(WAITING, zones=zone(0, 0, 50, 3.9)), "zones.red: has no room for Late"),
    (scenario_data(WAITING, WAITING | {"id": "later"}, zones=zone(0, 0, 12, 5)), "zones.red: is too small"),
    (scenario_data(RIFLES, baggage=False), "units: red has no units"),
    (scenario_data(RIFLES | {"wounds": [2]}), "rifles.1 would be slain"),
    (scenario_data(RIFLES | {"shock": [0, 3]}), "rifles.2 has more than its Maximum Shock"),
    (scenario_data(RIFLES | {"shock": [0, 0, 0, 1]}), "more models than it has"),
    (scenario_data(RIFLES | {"fleeing": True}), "Only a mob"),
    (scenario_data(RIFLES | {"resolve": 3}), "Only a regiment or a horde"),
    (scenario_data(RIFLES | {"aiming_at": "blue baggage"}), "no enemy on the table"),
    (scenario_data(RIOT | {"pinned": True}), "never pinned"),
    (scenario_data(LEVY | {"resolve": 25}), "24 Resolve at most"),
    (scenario_data(LEVY | {"pinned": True}), "A block has resolve, and no"),
    (scenario_data(RIOT | {"models": [[1, 1]] * 201}), "has 201 entries; the limit is 200"),
    (scenario_data(*[without(RIOT, "models") | {"count": 200}] * 26), "5,202 bases; the limit is 5,000"),
    (scenario_data(terrain=[{"kind": "rock", "polygon": row(0, 0, 1001, 0.01)}]), "the limit is 1,000"),
    (scenario_data(terrain=[{"kind": "rock", "polygon": row(0, 0, 1000, 0.01)}] * 21), "the limit is 20,000"),
    (scenario_data(terrain=[patch("rock", 1, 1, 3, 3)] * 300), "terrain: is too tangled"),
    ("name = 'Test'\nsize = [48 36]\n", "line 2, column 12: is not valid TOML"),
    ("name = 'Jäger'\n".encode("cp1252"), "line 1: is not UTF-8 text"),
    ("", "is empty"),
    ("size = [48, 36]", "the key 'name' is missing"),
    ("name =\u00a0'Test'", "line 1, column 7: is not valid TOML: there is a no-break space"),
    ("name = \u201cTest\u201d", "there is a curly quote"),
    ("```toml\nname = 'Test'\n```", "delete the lines of ```"),
    ("#" * 1_000_001, "larger than the limit of 1 MB"),
    ("size = " + "[" * 100_000, "nested more than 20 deep"),
    ("size = " + "{a = " * 100_000, "nested more than 20 deep"),
    ("\nsize = { " + "a." * 400_000 + "a = 1 }", "line 2: is nested more than 20 deep"),
    ('"a b".' * 100_000 + "a = 1", "nested more than 20 deep"),
    ("rounds = " + "9" * 9_000, "thousands of digits"),
    ("rounds = 0x" + "f" * 9_000, "thousands of digits"),
]


@pytest.mark.parametrize(("content", "words"), WRONG, ids=[words[:50] for _, words in WRONG])
def test_a_wrong_scenario_is_refused_with_file_place_and_cause(tmp_path, content, words):
    path = put(tmp_path / "wrong.toml", content)
    said = complaint(load_scenario, path)
    assert said.startswith(f"{path}: ")
    assert words in said


def test_a_missing_file_or_id_is_named(tmp_path):
    assert "did you mean 'crossroads'?" in complaint(load_scenario, "crosroads")
    assert "cannot be read" in complaint(load_scenario, tmp_path / "gone.toml")
    assert "cannot be read" in complaint(load_scenario, tmp_path)


def test_a_message_carries_no_control_characters(tmp_path):
    said = complaint(load_scenario, put(tmp_path / "s.toml", scenario_data(RIFLES | {"id": "a\x1b[2J\nb"})))
    assert said.isprintable()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_from_any_editor_is_the_same_scenario(tmp_path, encoding, line_end):
    text = tomli_w.dumps(scenario_data(RIFLES, LEVY, name="Jäger"))
    saved = put(tmp_path / "saved.toml", text.replace("\n", line_end).encode(encoding))
    assert load_scenario(saved) == load_scenario(put(tmp_path / "clean.toml", text))


def test_our_own_words_may_be_in_any_case_or_spelling(tmp_path):
    text = tomli_w.dumps(scenario_data(RIFLES, LEVY))
    typed = text.replace("defence", "Defense").replace('"horde"', '"Horde"').replace("size", "SIZE")
    assert load_scenario(put(tmp_path / "typed.toml", typed)) == load_scenario(put(tmp_path / "clean.toml", text))


def test_a_faction_and_a_picture_are_named_from_the_files_own_folder(tmp_path):
    put(tmp_path / "mine" / "elves.toml", {"profiles": {"elf": profile("hero"), "captain": profile("hero", points=1)}})
    put(tmp_path / "mine" / "map.webp", picture(format="WEBP"))
    data = scenario_data(lone("elf", "red", 5, 5, "elf"), factions=["mine\\elves.toml"], picture="mine/map.webp")
    scenario = load_scenario(put(tmp_path / "s.toml", data))
    assert scenario.units[0].profile == "elf"
    assert scenario.profiles["captain"].points == 10
    assert scenario.decor.picture == picture(format="WEBP")


def test_a_block_that_fits_its_zone_only_just_or_aslant_is_allowed(tmp_path):
    aslant = {"red": [[10, 10], [17, 17], [14, 20], [7, 13]]}
    for zones in (zone(0, 0, 8, 4), zone(0, 0, 4, 8), aslant):
        assert load_scenario(put(tmp_path / "s.toml", scenario_data(WAITING, zones=zones))).reserves


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (png_claiming(9_000, 9_000), "too large, at 9,000 x 9,000"),
        (png_claiming(20_000, 10), "too large"),
        (png_claiming(100_000, 100_000), "too large"),
        (picture(format="GIF"), "not a PNG, JPEG or WebP"),
        (b"", "not a PNG, JPEG or WebP"),
    ],
    ids=range(5),
)
def test_a_picture_is_judged_by_its_header(tmp_path, content, words):
    put(tmp_path / "map.png", content)
    said = complaint(load_scenario, put(tmp_path / "s.toml", scenario_data(picture="map.png")))
    assert "map.png" in said
    assert words in said


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "map.png")
    assert "there is no file" in complaint(load_scenario, put(tmp_path / "s.toml", scenario_data(picture="map.png")))


@pytest.mark.parametrize("id", bundled_scenarios())
def test_every_bundled_scenario_loads(id):
    assert load_scenario(id.upper()).name


@pytest.mark.parametrize("edges", [{"red": "south"}, {"Blue": "north"}])
def test_a_side_that_takes_the_others_edge_changes_places_with_it(tmp_path, edges):
    scenario = load_scenario(put(tmp_path / "mine.toml", scenario_data() | {"edges": edges}))
    assert scenario.edges == {"red": "south", "blue": "north"}
