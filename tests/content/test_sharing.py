import shutil
import zipfile
from contextlib import suppress

import pytest
import tomli_w
from msgspec.structs import replace

from game.content.factions import read_faction
from game.content.files import BadFile
from game.content.imports.checking import check_file
from game.content.saves.folder import latest_unfinished
from game.content.saves.format import read_save, write_save
from game.content.scenarios import bundled_scenarios, load_scenario
from game.content.sharing import archive
from game.content.sharing.exporting import export_army, export_file, find_to_share, write_export
from game.content.sharing.opening import open_shared
from game.content.skirmish.armies import new_army, read_army
from game.content.skirmish.mustering import muster
from game.rules.record import Record
from tests.content.samples import complaint, picture, png_claiming, put
from tests.soak.battles import sample_battle
from tests.tabletop import PROFILES

LONE = {"kind": "lone", "profile": "captain"}
UNITS = [LONE | {"id": side, "side": side, "models": [[x, 5]]} for side, x in (("red", 5), ("blue", 15))]
TABLE = {"name": "Yard", "size": [20, 15]}


@pytest.fixture
def maker(tmp_path):
    """A folder on another's disk, with files that name each other."""
    folder = tmp_path / "maker"
    put(folder / "orcs.toml", {"profiles": PROFILES})
    put(folder / "yard.png", picture())
    put(folder / "army.toml", {"name": "Raiders", "factions": ["sedge", "orcs.toml"], "units": [LONE]})
    put(
        folder / "yard.toml",
        TABLE | {"rules": "standard", "factions": ["orcs.toml"], "picture": "yard.png", "units": UNITS},
    )
    record = sample_battle(1)
    write_save(Record(record.start, record.players, record.entries[:9]), folder / "save.json")
    return folder


def sent(path):
    return write_export(export_file(path), path.parent.parent / "sent.rabble", overwrite=True)


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as file:
        for name, data in members.items():
            file.writestr(name, tomli_w.dumps(data) if isinstance(data, dict) else data)
    return path


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def scenario_as_played(path):
    scenario = load_scenario(path)
    return replace(scenario, profiles={"captain": scenario.profiles["captain"]})


@pytest.mark.parametrize(
    ("file", "read"),
    [
        ("army.toml", lambda path: replace(read_army(path), factions=())),
        ("orcs.toml", lambda path: read_faction(path).profiles),
        ("yard.toml", scenario_as_played),
        ("save.json", lambda path: read_save(path).entries),
    ],
)
def test_it_arrives_whole_without_its_makers_disk_and_only_once(file, read, maker, home):
    original, shared = read(maker / file), sent(maker / file)
    assert b"maker" not in archive.unpack(shared).data
    shutil.rmtree(maker)
    opened = open_shared(shared)
    assert opened.is_new and home in opened.path.parents and read(opened.path) == original
    before = files_in(home)
    assert open_shared(shared) == opened._replace(is_new=False) and files_in(home) == before
    assert latest_unfinished() is None


@pytest.mark.parametrize("id", bundled_scenarios())
def test_a_bundled_scenario_arrives_the_same(id):
    assert load_scenario(open_shared(write_export(export_file(find_to_share(id)))).path) == load_scenario(id)


def test_a_scenario_takes_its_specialists_profiles(maker):
    put(maker / "orcs.toml", {"profiles": PROFILES | {"gunner": PROFILES["rifleman"]}})
    squad = {"id": "s", "side": "red", "kind": "squad", "profile": "rifleman", "specialists": ["gunner"]}
    units = [squad | {"models": [[3, 3], [5, 3], [7, 3]]}, UNITS[1]]
    shared = sent(put(maker / "yard.toml", TABLE | {"factions": ["orcs.toml"], "units": units}))
    assert load_scenario(open_shared(shared).path).profiles.keys() == {"rifleman", "gunner", "captain"}


def test_a_name_that_is_taken_gets_a_number():
    armies = [muster(new_army("sedge", "../" + "Long " * 15 + "x"), 300, seed) for seed in (1, 2, 3)]
    opened = [open_shared(write_export(export_army(army))) for army in armies]
    assert [each.name[-3:] for each in opened[1:]] == ["(2)", "(3)"]
    assert [read_army(each.path).units for each in opened] == [army.units for army in armies]


def test_no_name_inside_is_used_as_a_path(tmp_path, home):
    members = {"faction.toml": {"name": "../../out", "profiles": PROFILES}, "../stray.txt": b"x"}
    shared = zipped(tmp_path / "f.rabble", members)
    open_shared(shared)
    assert files_in(tmp_path).keys() == {shared, home / "factions" / "out.toml"}


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"notes.txt": b""}, "should hold just one of army.toml"),
        ({"army.toml": {"factions": ["orcs.toml"], "units": [LONE]}}, "factions: names 'orcs.toml', which is neither"),
        ({"army.toml": {"units": [LONE]}}, "units[1]: Unknown profile 'captain'"),
        ({"scenario.toml": TABLE | {"picture": "yard.png"}}, "picture: names 'yard.png', which is not inside it"),
        ({"scenario.toml": TABLE, "picture.png": png_claiming(20_000, 9)}, "the picture is too large"),
        ({"faction.toml": b"\xff\xfd\xfc"}, "is not UTF-8 text"),
        ({"faction.toml": b" " * (archive.MAX_TOML_BYTES + 1)}, "faction.toml: is larger than the limit"),
        ({"save.json": b"{}"}, "is not a Rank & Rabble save"),
        ({str(number): b"" for number in range(101)}, "more than the limit of 100 files"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_written(members, words, maker, home):
    assert words in complaint(open_shared, zipped(maker / "bad.rabble", members))
    assert not home.exists()


def test_a_file_damaged_on_the_way_is_refused_or_is_the_same(maker, home):
    shared = sent(maker / "orcs.toml")
    whole, contents = shared.read_bytes(), archive.unpack(shared)
    assert "cut short" in complaint(open_shared, put(shared, whole[:-30]))
    for place in [*range(60), *range(len(whole) - 100, len(whole))]:
        put(shared, whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        with suppress(BadFile):
            assert archive.unpack(shared) == contents


def test_a_scenario_that_breaks_a_rule_arrives_to_be_mended(tmp_path):
    opened = open_shared(zipped(tmp_path / "s.rabble", {"scenario.toml": TABLE | {"units": UNITS}}))
    assert "cannot be played until it is mended" in str(opened) and "'captain'" in opened.fault


def test_a_name_that_could_mean_two_things_is_refused(home):
    put(home / "factions" / "crossroads.toml", {"profiles": PROFILES})
    assert "could mean the faction" in complaint(find_to_share, "Crossroads")


@pytest.mark.parametrize(
    ("name", "about"),
    [("orcs.toml", "a faction of"), ("army.toml", "an army of"), ("yard.toml", "2 units"), ("save.json", "in round")],
)
def test_checking_a_shared_file_says_what_it_holds_and_adds_nothing(maker, home, name, about):
    verdict = check_file(sent(maker / name))
    assert about in verdict.summary and not verdict.faults and not files_in(home)


def test_checking_a_shared_scenario_names_the_rule_that_it_breaks(tmp_path):
    crowded = TABLE | {"profiles": PROFILES, "units": [unit | {"models": [[5, 5]]} for unit in UNITS]}
    (fault,) = check_file(zipped(tmp_path / "yard.rabble", {"scenario.toml": crowded})).faults
    assert "units[" in str(fault) and "overlap" in str(fault)
