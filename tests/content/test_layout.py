import math
from random import Random

import pytest
import shapely

from game.content.drafts import open_draft, review
from game.content.imports.battlemaps import import_battlemap
from game.content.imports.importing import import_file
from game.content.skirmish.layout import default_objectives, default_zones
from game.content.skirmish.walking import Walks
from game.content.skirmish.zones import open_ground, walkable
from game.rules.table import Table
from tests.content.samples import battlemap, complaint, put

TOMB = [(10, 8), (30, 8), (30, 22), (10, 22), (10, 8)]
IN_ROCK = battlemap([TOMB, [(10, 15), (30, 15)]], doors=[[(19, 15), (21, 15)]], size=(40, 30))


def everything(file):
    return shapely.union_all([*map(shapely.Polygon, file.zones.values()), shapely.MultiPoint(file.objectives)])


def test_an_open_table_gets_plain_strips_and_three_objectives_on_the_middle_line():
    zones = default_zones(Table((48, 36)), {"red": "north", "blue": "south"})
    assert [shapely.Polygon(zone).bounds for zone in zones.values()] == [(0, 0, 48, 9), (0, 27, 48, 36)]
    assert default_objectives(Table((48, 36)), zones) == ((9.43, 18), (24, 18), (38.57, 18))


def test_a_dungeon_is_fought_in_and_not_the_rock_round_it(tmp_path):
    imported = import_battlemap(put(tmp_path / "tomb.uvtt", IN_ROCK))
    assert shapely.Polygon(TOMB).covers(everything(imported.draft.file))
    assert imported.guessed
    assert all(shapely.Polygon(zone).area > 80 for zone in imported.draft.file.zones.values())


@pytest.mark.parametrize("doors", [[[(18, 27), (20, 27)]], []], ids=["door", "gap"])
def test_a_tomb_with_a_way_out_to_the_sea_is_still_fought_in(tmp_path, doors):
    shell = [(18, 27), (6, 27), (6, 3), (34, 3), (34, 27), (20, 27)]
    imported = import_battlemap(put(tmp_path / "tomb.uvtt", battlemap([shell], doors, size=(40, 30))))
    assert shapely.Polygon(shell).buffer(0.2).covers(everything(imported.draft.file))
    assert imported.guessed


def test_a_field_with_a_hut_is_fought_over_whole_and_nothing_is_asked(tmp_path):
    hut = [(10, 12), (16, 12), (16, 18), (10, 18), (10, 12)]
    imported = import_battlemap(put(tmp_path / "farm.uvtt", battlemap([hut], [[(12, 12), (14, 12)]], size=(40, 30))))
    assert everything(imported.draft.file).bounds == (0, 0, 40, 30)
    assert not imported.guessed


def test_the_command_says_that_it_guessed_and_can_be_told(tmp_path):
    source = put(tmp_path / "tomb.uvtt", IN_ROCK)
    assert "--inside X,Y" in import_file(source).warnings[-1]
    told = import_file(source, inside=(2, 2), inches_per_cell=1)
    assert not told.warnings
    assert not shapely.Polygon(TOMB).intersects(shapely.MultiPoint(open_draft(told.path).file.objectives))
    for nowhere in ((50, 2), (math.nan, 2)):
        assert "--inside: no model could stand" in complaint(import_battlemap, source, 1, nowhere)


def test_a_walk_goes_round_a_wall_and_through_a_door_that_only_just_takes_a_base(tmp_path):
    text = battlemap([[(0, 7), (17, 7)], [(18, 7), (20, 7)]], doors=[[(17, 7), (18, 7)]])
    table = review(import_battlemap(put(tmp_path / "hall.uvtt", text)).draft).scenario.table
    walks = Walks(walkable(table), [(2, 2), (2, 12)])
    there = walks.points.tolist().index([2, 12])
    assert walks.distances(shapely.Point(2, 2))[there] == pytest.approx(33.2, rel=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_in_any_rooms_both_sides_have_equal_room_and_as_far_to_walk(tmp_path, seed):
    random, lines, doors = Random(seed), [[(4, 4), (44, 4), (44, 32), (4, 32), (4, 4)]], []
    for x in range(4, 44, 10):
        for y in (11, 18, 25):
            lines.append([(x, y), (x + 10, y)])
            if x == 4 + seed % 4 * 10 or random.random() < 0.3:
                doors.append([(at := x + random.randint(1, 7), y), (at + 2, y)])
    lines += [[(x := random.choice((14, 24, 34)), y), (x, y + 4)] for y in (4, 11, 18, 25)]
    scenario = review(import_battlemap(put(tmp_path / "a.uvtt", battlemap(lines, doors, size=(48, 36)))).draft).scenario
    red, blue = (open_ground(scenario.table, zone) for zone in scenario.zones.values())
    assert red.area == pytest.approx(blue.area, rel=0.08)
    walks = Walks(
        walkable(scenario.table),
        [*scenario.objectives, *shapely.get_coordinates([red.segmentize(0.5), blue.segmentize(0.5)])],
    )
    for objective in scenario.objectives:
        there = walks.points.tolist().index(list(objective))
        assert walks.distances(red)[there] == pytest.approx(walks.distances(blue)[there], abs=1)
