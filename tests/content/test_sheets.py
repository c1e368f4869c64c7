import csv
import zipfile

import pytest
from msgspec.structs import replace

from game.content.factions import bundled_factions, profile_name, read_faction
from game.content.imports.sheet_columns import COLUMNS, WEAPONS
from game.content.imports.sheet_to_faction import SheetChoices, settle
from game.content.imports.sheet_writing import write_sheet
from game.content.schema import FactionFile
from game.rules.profiles import Melee, Profile, Shooting
from tests.content.samples import SHEET, SHEETS, complaint, picture, put

HEADER, *ROWS = SHEET.splitlines()


def read_sheet(path, **choices):
    _, reading, faults, _ = settle(path, SheetChoices(**choices))
    if faults:
        raise faults[0]
    return reading


@pytest.fixture
def read(tmp_path):
    return lambda text, **choices: read_sheet(put(tmp_path / "units.csv", text), **choices)


def test_each_row_is_a_profile_and_an_empty_cell_takes_the_default(read):
    profiles = read(SHEET).profiles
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
    kinds = {weapon: Melee if weapon.endswith("melee") else Shooting for weapon in WEAPONS}
    keys = {f"{weapon}.{key}" for weapon, kind in kinds.items() for key in kind.__struct_fields__}
    assert set(COLUMNS.values()) - {"id"} == keys | set(Profile.__struct_fields__) - set(WEAPONS)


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
    "Windows-1252": SHEET.encode("cp1252"),
    "notations": SHEET.replace("10,6,", "10 pts,6,").replace("1,4,2,1,24,4", "1d6,4+2ED,2 dice,1,61cm,4+2d"),
    "units under the headings": "\n".join([HEADER, ",,(each),(inches)", *ROWS]),
    "short row": SHEET.replace("1,4,,,,", "1,4"),
    "header again": "\n".join([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_sheet_as_people_save_it_gives_the_same_faction(read, text):
    assert read(text).profiles == read(SHEET).profiles


def test_names_that_differ_only_in_signs_are_both_kept(read):
    profiles = read(SHEET.replace("Goblin", "Musketeer+")).profiles
    assert (profiles["musketeer"].role, profiles["musketeer_2"].name) == ("goon", "Musketeer+")


def test_what_is_skipped_is_said(read):
    sheet = read("\n".join([HEADER + ",Painted", "Core units", *(row + ",good" for row in ROWS), "Total:,,64"]))
    assert sheet.profiles == read(SHEET).profiles
    assert sheet.notes == [
        "Skipped columns that the game does not use: 'Painted'.",
        "Skipped rows that hold only a heading or a total: 2, 6.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("goon,10,6", "goon,10,fast", "row 3, column move: should be a number from 0 to 120, not 'fast'"),
        ("goon,10,6", "goon,10,nan", "row 3, column move: should be a number"),
        ("goon,10,6", "goon,,6", "row 3, column points: is empty"),
        ("goon,10,6", "goon,1.000,6", "row 3, column points: '1.000' could be thousands or decimals"),
        ("goon", "ogre", "row 3, column role: The game has no role 'ogre'"),
        ("6,2,3,4", "6,2,5+,4", "row 3, column defence: A Defence such as 5+"),
        ("3,4,1,2,3,3", "3,4,2,2,3,3", "row 3, column wounds: only a hero"),
        ("2,1,24,4", "2,1,,4", "row 3, column range: is empty"),
        ("2,1,24,4", "2,1,24,", "row 3, column shot_damage: is empty"),
        ("2,1,24,4", "2,1.5,24,4", "row 3, column long: should be a whole number"),
        ("2,1,24,4", "2,1,24,4,9", "row 3: has more cells than the header"),
        ("Goblin", "MUSKETEER", "row 5, column name: an earlier row has this name"),
        ("Goblin", "G" * 81, "row 5, column name: has 81 characters"),
        ("Goblin", '"Goblin', "row 5"),
        ("discipline", "dicipline", "row 2: The heading 'dicipline' looks like a slip for 'discipline'"),
        ("wounds", "Move", "row 2: The heading 'Move' is given twice"),
        ("role", "kind of thing", "row 2: the column 'role' is missing"),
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
    assert read_sheet(tmp_path / "out.csv").profiles == read_faction(path).profiles


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=1", "'Ardboy", 'a;=1,"b"'])
def test_no_exported_cell_is_a_formula_and_the_name_comes_back(tmp_path, read, name):
    odd = replace(read(SHEET).profiles["goblin"], name=name, figure=name)
    write_sheet(FactionFile(profiles={name: odd}), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.strip().startswith(tuple("=+-@"))]
    ((id, back),) = read_sheet(tmp_path / "out.csv").profiles.items()
    assert (id, profile_name(id, back)[1:], back.figure) == (name, name[1:], name)


def test_an_unclosed_quote_never_drops_the_rows_below(read):
    text = "\n".join([f"{HEADER},notes", f'{ROWS[0]},"big and green', *ROWS[1:]])
    assert "row 2: a cell begins with" in complaint(read, text)
    assert len(read(text.replace("big and green", 'big,\nand green"')).profiles) == 3


@pytest.mark.parametrize(("unit", "inches"), [("cm", 2.5), ("squares", 6)])
def test_other_units_are_turned_into_inches_and_that_is_said(read, unit, inches):
    sheet = read(SHEET.replace("move", f"Move ({unit})"))
    assert sheet.profiles["musketeer"].move == inches
    assert "inches" in "".join(sheet.notes + sheet.warnings)


def test_a_unit_that_has_no_one_length_is_asked_about(read):
    text = SHEET.replace("move", "Move (Metres)")
    assert "Lengths are in metres" in complaint(read, text)
    assert read(text, answers=["metres=0.5"]).profiles["musketeer"].move == 3


def test_longer_headings_and_a_figure_by_its_name(read):
    text = f"{HEADER.replace('short', 'Short Range Dice')},figure\n{ROWS[0]},Milestone Ranger"
    (profile,) = read(text).profiles.values()
    assert (profile.shooting.short, profile.figure) == (2, "milestone_ranger")


def test_everyday_headings_roles_and_notations():
    profiles = read_sheet(SHEETS / "club-future.csv").profiles
    roles = ["goon", "hero", "goon", "hero", "vehicle", "troop", "hero", "monster"]
    assert [each.role for each in profiles.values()] == roles
    tank = profiles["battle_tank"]
    assert tank.shooting == Shooting(name="Cannon", short=6, long=6, range=72, damage=16, damage_dice=3, pierce=2)
    assert (tank.melee.dice, tank.wounds, tank.notes) == (0, 14, "Blast, Vehicle")
    assert (profiles["trooper"].notes, profiles["war_beast"].shooting) == ("Line, Rapid Fire", None)


@pytest.mark.parametrize(("answer", "defences"), [("hit", (4, 3)), ("save", (3, 4)), ("number", (5, 4))])
def test_a_defence_roll_is_read_as_the_player_says(answer, defences):
    profiles = read_sheet(SHEETS / "club-goblins.csv", answers=[f"defence={answer}"], fill=True).profiles
    assert (profiles["goblin_warlord"].defence, profiles["goblin_shaman"].defence) == defences
    assert profiles["wolf_riders"].traits == ("irregular", "mounted", "skirmishers")
    assert (profiles["goblin_spears"].shooting.long, profiles["rock_lobber"].shooting.indirect) == (0, True)


def test_one_damage_column_for_two_weapons_is_asked_about(read):
    text = SHEET.replace("melee_damage", "Dmg").replace("shot_damage", "Colour")
    assert "could mean two things" in complaint(read, text)
    assert read(text, answers=["column_14=melee_damage"], fill=True).profiles["jäger_captain"].melee.damage == 5


@pytest.mark.parametrize("piercing", ["\u22123", "(3)", "3-", "3"])
def test_piercing_however_its_minus_is_written(read, piercing):
    text = (SHEETS / "club-future.csv").read_text("utf-8").replace(",-3,", f",{piercing},")
    assert read(text).profiles["beam_gunner"].shooting.pierce == 3


def test_only_a_machine_may_have_a_dash_for_its_move(read):
    assert "column move: is empty" in complaint(read, SHEET.replace("goon,10,6", "goon,10,-"))
    assert read(SHEET.replace("goon,10,6", "machine,10,-")).profiles["musketeer"].move == 0


def test_excel_files():
    assert "Chevalier d\u2019élite" in [each.name for each in read_sheet(SHEETS / "excel-plain.csv").profiles.values()]
    assert len(read_sheet(SHEETS / "units.xlsx").profiles) > 1


def ods(path, **tabs):
    def row(line):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, line.split(',')))}</table:table-row>"

    tables = [
        f'<table:table table:name="{name}">{"".join(map(row, text.splitlines()))}</table:table>'
        for name, text in tabs.items()
    ]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>")
    return path


def test_a_workbook_is_read_at_its_tab_of_units(tmp_path, read):
    book = ods(tmp_path / "club.ods", Cover="Our club", Red=SHEET, Blue=SHEET.replace("Goblin", "Imp"))
    assert read_sheet(book).profiles == read(SHEET).profiles
    assert read_sheet(book).notes == ["Read the tab 'Red', and not 'Blue'."]
    assert "imp" in read_sheet(book, tab="Blue").profiles


def test_a_cell_repeated_without_end_is_refused_before_it_is_unpacked(tmp_path):
    vast = '</text:p></table:table-cell><table:table-cell office:value-type="string" '
    vast += 'table:number-columns-repeated="16000"><text:p>x'
    assert "past the limit" in complaint(read_sheet, ods(tmp_path / "vast.ods", Units=SHEET + vast))


def test_a_damaged_or_vast_workbook_is_refused(tmp_path):
    assert "is not a workbook" in complaint(read_sheet, put(tmp_path / "bad.xlsx", SHEET))
    far = b'<row r="999999"><c r="XFD999999"><v>1</v></c></row></sheetData>'
    with zipfile.ZipFile(SHEETS / "units.xlsx") as real, zipfile.ZipFile(tmp_path / "vast.xlsx", "w") as vast:
        for name in real.namelist():
            vast.writestr(name, real.read(name).replace(b"</sheetData>", far))
    assert "past the limit" in complaint(read_sheet, tmp_path / "vast.xlsx")


def test_a_picture_is_taken_in_and_goes_round_through_export(tmp_path, read):
    put(tmp_path / "tokens" / "one.jpg", picture((900, 600), "JPEG"))
    sheet = read(f"{HEADER},Image\n{ROWS[0]},one.jpg\n{ROWS[1]},gone.png")
    assert [bool(each.picture) for each in sheet.profiles.values()] == [True, False]
    assert "gone.png" in sheet.warnings[0]
    write_sheet(FactionFile(profiles=sheet.profiles), tmp_path / "out" / "again.csv")
    assert read_sheet(tmp_path / "out" / "again.csv").profiles == sheet.profiles
