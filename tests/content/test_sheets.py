import csv

import pytest
from msgspec.structs import replace

from game.content.factions import bundled_factions, profile_name, read_faction
from game.content.imports.sheets import COLUMNS, read_sheet, write_sheet
from game.content.schema import FactionFile
from game.rules.profiles import Melee, Profile, Shooting
from tests.content.samples import SHEET, complaint, put

HEADER, *ROWS = SHEET.splitlines()


@pytest.fixture
def read(tmp_path):
    return lambda text: read_sheet(put(tmp_path / "units.csv", text))


def test_each_row_is_a_profile_and_an_empty_cell_takes_the_default(read):
    profiles = read(SHEET).faction.profiles
    assert list(profiles) == ["musketeer", "jäger_captain", "goblin"]
    assert profiles["jäger_captain"] == Profile(
        name="Jäger Captain",
        role="hero",
        points=40,
        move=6.5,
        initiative=-1,
        defence=3,
        resilience=4,
        wounds=2,
        max_shock=3,
        discipline=5,
        traits=("skirmishers",),
        melee=Melee(dice=2, damage=5),
        shooting=Shooting(short=2, long=1, range=12, damage=5),
    )
    goblin = profiles["goblin"]
    assert (goblin.max_shock, goblin.traits, goblin.shooting) == (2, ("irregular", "flying"), None)


def test_every_key_of_a_profile_has_a_column():
    keys = {f"melee.{key}" for key in Melee.__struct_fields__} | {
        f"shooting.{key}" for key in Shooting.__struct_fields__
    }
    assert set(COLUMNS.values()) - {"id"} == keys | set(Profile.__struct_fields__) - {"melee", "shooting"}


AS_SAVED = {
    "semicolons": SHEET.replace(",", ";").replace("6.5", "6,5"),
    "tabs in UTF-16": SHEET.replace(",", "\t").encode("utf-16"),
    "BOM and CRLF": SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
    "headings": SHEET.replace("max_shock", "Max Shock").replace("defence", "Defense").replace("move", "Move (in)"),
    "inches": SHEET.replace("10,6,", '10,6",').replace(",24,", ',"24""",').replace(",12,", ",12 in,"),
    "blank rows": SHEET.replace("\n", "\n\n,,,\n"),
    "title": 'sep=,\n"My army; by name, role",,\n\n' + SHEET,
    "spaces": SHEET.replace(",", " , "),
    "backwards": "\n".join(",".join(reversed(line.split(","))) for line in SHEET.splitlines()),
    "margin": "\n".join(f",{line}," for line in SHEET.splitlines()),
    "words": SHEET.replace("goon", "Goons").replace("irregular flying", '"Irregular, Flying"'),
    "numbers": SHEET.replace("10,6,2", "1E+01,6.00,+2").replace("-1", "\u22121"),
    "dashes": SHEET.replace("1,4,,,,", "1,4,-,\u2014,n/a,-"),
    "noughts": SHEET.replace("1,4,,,,", "1,4,0,0,0,0"),
    "short row": SHEET.replace("1,4,,,,", "1,4"),
    "header again": "\n".join([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_faction(read, text):
    assert read(text) == read(SHEET)


def test_names_that_differ_only_in_signs_are_both_kept(read):
    profiles = read(SHEET.replace("Goblin", "Musketeer+")).faction.profiles
    assert (profiles["musketeer"].role, profiles["musketeer_2"].name) == ("goon", "Musketeer+")


def test_what_is_skipped_is_said(read):
    sheet = read("\n".join([HEADER + ",Notes", "Core units", *(row + ",good" for row in ROWS), "Total:,,64"]))
    assert sheet.faction == read(SHEET).faction
    assert sheet.notes == [
        "Skipped columns that the game does not use: 'Notes'.",
        "Skipped rows that hold only a heading or a total: 2, 6.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("goon,10,6", "goon,10,fast", "row 3, column move: should be a number from 0 to 120, not 'fast'"),
        ("goon,10,6", "goon,10,nan", "row 3, column move: should be a number"),
        ("goon,10,6", "goon,,6", "row 3, column points: is empty"),
        ("goon,10,6", "goon,1.000,6", "row 3, column points: '1.000' could be thousands or decimals"),
        ("goon", "wizard", "row 3, column role: should be one of"),
        ("skirmishers", "sneaky", "row 4, column traits: should be one of"),
        ("3,4,1,2,3,3", "3,4,2,2,3,3", "row 3, column wounds: only a hero"),
        ("2,1,24,4", "2,1,,4", "row 3, column range: is empty"),
        ("2,1,24,4", "2,1,24,", "row 3, column shot_damage: give either"),
        ("2,1,24,4", "2,1.5,24,4", "row 3, column long: should be a whole number"),
        ("2,1,24,4", "2,1,24,4,9", "row 3: has more cells than the header"),
        ("Goblin", "MUSKETEER", "row 5, column name: an earlier row has this name"),
        ("Goblin", "G" * 81, "row 5, column name: has 81 characters"),
        ("Goblin", '"Goblin', "row 5"),
        ("discipline", "dicipline", "row 2, column 'dicipline': unknown column; did you mean 'discipline'?"),
        ("wounds", "Move", "row 2, column move: is given twice"),
        ("role", "kind of thing", "row 2: the header has no column 'role'"),
        (HEADER, "", "has no header row"),
        ("\n".join(ROWS), "", "row 2: has no profiles"),
        (
            ROWS[0],
            "\n".join(f"{number}{ROWS[0]}" for number in range(501)),
            "row 503: is past the limit of 500 profiles",
        ),
        ("Goblin", "G" * 200_000, "row 5: is not CSV"),
    ],
    ids=range(21),
)
def test_an_error_names_the_row_and_the_column(read, old, new, words):
    assert f"units.csv: {words}" in complaint(read, "My army\n" + SHEET.replace(old, new))


@pytest.mark.parametrize("path", bundled_factions().values(), ids=bundled_factions())
def test_an_exported_faction_comes_back_the_same(tmp_path, path):
    write_sheet(read_faction(path), tmp_path / "out.csv")
    assert read_sheet(tmp_path / "out.csv").faction.profiles == read_faction(path).profiles


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=1", "'Ardboy", 'a;=1,"b"'])
def test_no_exported_cell_is_a_formula_and_the_name_comes_back(tmp_path, read, name):
    odd = replace(read(SHEET).faction.profiles["goblin"], name=name, figure=name)
    write_sheet(FactionFile(profiles={name: odd}), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.strip().startswith(tuple("=+-@"))]
    ((id, back),) = read_sheet(tmp_path / "out.csv").faction.profiles.items()
    assert (id, profile_name(id, back)[1:], back.figure) == (name, name[1:], name)


def test_an_unclosed_quote_never_drops_the_rows_below(read):
    text = "\n".join([f"{HEADER},notes", f'{ROWS[0]},"big and green', *ROWS[1:]])
    assert "row 2: a cell begins with" in complaint(read, text)
    assert len(read(text.replace("big and green", 'big,\nand green"')).faction.profiles) == 3


@pytest.mark.parametrize("unit", ["cm", "in mm", "Metres"])
def test_other_units_are_not_taken_for_inches(read, unit):
    assert "column move: is in " in complaint(read, SHEET.replace("move", f"Move ({unit})"))


def test_longer_headings_and_a_figure_by_its_name(read):
    text = f"{HEADER.replace('short', 'Short Range Dice')},figure\n{ROWS[0]},Milestone Ranger"
    (profile,) = read(text).faction.profiles.values()
    assert (profile.shooting.short, profile.figure) == (2, "milestone_ranger")
