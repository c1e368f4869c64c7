import pytest
import shapely
from msgspec.structs import replace
from shapely import affinity

from game.ai.headless_battle import play_battle
from game.content.drafts import Draft, open_draft, review
from game.content.imports.battlemaps import import_battlemap
from game.content.scenarios import bundled_scenarios
from game.content.schema import ScenarioFile
from game.content.skirmish.armies import Army, new_army
from game.content.skirmish.landscapes import generate_table, table_size_for
from game.content.skirmish.mustering import recruit
from game.content.skirmish.skirmishes import Battlefield
from game.content.skirmish.zones import walkable
from game.rules.missions.goals import OBJECTIVE_REACH
from game.rules.options import Options
from game.rules.table import SIDES
from tests.content.samples import battlemap, put


def armies_for(field, points, factions=("sedge", "charter")):
    return {side: field.muster(side, new_army(id), points, 1) for side, id in zip(SIDES, factions, strict=True)}


@pytest.mark.parametrize("seed", range(16))
def test_a_generated_table_is_fair_and_every_objective_can_be_reached(seed):
    size = table_size_for((250, 500, 1000, 2000)[seed % 4])
    scenario, faults = review(Draft(generate_table(seed, size)))
    assert not faults
    assert len(scenario.table.terrain) >= 6

    def turned(shape):
        return affinity.rotate(shape, 180, (size[0] / 2, size[1] / 2))

    for kind in {piece.kind for piece in scenario.table.terrain}:
        area = shapely.MultiPolygon([(piece.polygon, []) for piece in scenario.table.terrain if piece.kind == kind])
        assert area.hausdorff_distance(turned(area)) < 1e-6
    objectives, zones = (
        shapely.MultiPoint(scenario.objectives),
        [shapely.Polygon(each) for each in scenario.zones.values()],
    )
    assert objectives.hausdorff_distance(turned(objectives)) < 1e-6
    assert zones[0].hausdorff_distance(turned(zones[1])) < 1e-6
    # By something as wide as a regiment of three.
    reach = walkable(scenario.table, radius=3)
    assert all(reach.buffer(3).dwithin(objective, OBJECTIVE_REACH) for objective in objectives.geoms)
    assert walkable(scenario.table).covers(objectives)
    assert all(reach.intersects(zone) and not zone.intersects(objectives) for zone in zones)


def test_some_tables_have_hills_and_some_a_river_that_a_horde_can_cross():
    tables = [review(Draft(generate_table(seed))).scenario.table for seed in range(14)]
    for kind in ("hill", "ford", "bridge"):
        having = [table for table in tables if any(piece.kind == kind for piece in table.terrain)]
        assert 0 < len(having) < len(tables)
    for table in having:
        _, top, _, bottom = walkable(table, radius=4).bounds
        assert top < 9 < 27 < bottom


def test_a_seed_names_one_table():
    assert generate_table(5) == generate_table(5) != generate_table(6)


@pytest.mark.parametrize("path", bundled_scenarios().values(), ids=bundled_scenarios())
def test_any_bundled_scenario_serves_as_a_table(path):
    field = Battlefield(open_draft(path))
    armies = armies_for(field, 400)
    assert [field.why_not(side, armies[side], 400) for side in SIDES] == [None, None]
    scenario = field.skirmish(armies, Options(stragglers=False), 4)
    assert (scenario.units, scenario.rounds, scenario.options.stragglers) == ((), 4, False)
    assert len(scenario.reserves) == len(armies["red"].units) + len(armies["blue"].units)


def test_an_indoor_map_gets_its_zones_and_objectives_indoors_and_can_be_fought_on(tmp_path):
    room = [(4, 3), (22, 3), (22, 24), (4, 24), (4, 3)]
    pillar = [(12.5, 13), (13.5, 13), (13.5, 14), (12.5, 14), (12.5, 13)]
    field = Battlefield(import_battlemap(put(tmp_path / "hall.uvtt", battlemap([room, pillar], size=(26, 26)))).draft)
    scenario = field.skirmish(armies_for(field, 150), Options(), 2)
    assert all(shapely.Polygon(room).covers(shapely.Polygon(zone)) for zone in scenario.zones.values())
    assert walkable(scenario.table).covers(shapely.MultiPoint(scenario.objectives))
    assert play_battle(scenario, "regular", "regular", 1).battle.winner


def test_two_armies_may_mean_different_things_by_one_id():
    ours = replace(new_army("charter"), units=(recruit("charter_fusilier", "squad"),) * 2)
    better = replace(ours.profiles["charter_fusilier"], move=9.0)
    theirs = Army("", (), {"charter_fusilier": better}, ours.units[:1])
    scenario = Battlefield(Draft(generate_table(1))).skirmish({"red": ours, "blue": theirs}, Options(), 6)
    assert [scenario.profiles[unit.profile].move == 9 for unit in scenario.reserves] == [False, False, True]
    assert [unit.name for unit in scenario.reserves] == ["Charter fusilier", "Charter fusilier 2", "Charter fusilier"]
    assert scenario.profiles[scenario.reserves[2].profile].figure == "charter_fusilier"


def test_a_second_mob_is_not_named_as_a_part_of_the_first_would_be():
    army = replace(new_army("charter"), units=(recruit("bonded_porter", "mob"),) * 3)
    scenario = Battlefield(Draft(generate_table(1))).skirmish({"red": army, "blue": army}, Options(), 6)
    assert [unit.name for unit in scenario.reserves[:3]] == ["Bonded porter", "Bonded porter B", "Bonded porter C"]


def test_an_army_that_cannot_take_the_field_is_told_why():
    field, army = Battlefield(Draft(ScenarioFile(name="Strip", size=(40.0, 9.0)))), new_army("sedge")
    horde = recruit("reed_levy", "horde")
    assert "no units" in field.why_not("red", army, 500)
    assert "over the limit of 10 points" in field.why_not("red", replace(army, units=(horde,)), 10)
    assert "no room for the Reed levy horde" in field.why_not("red", replace(army, units=(horde,)), 500)
    assert "too big for its zone" in field.why_not("red", replace(army, units=(horde,) * 3), 500)
    assert field.why_not("red", field.muster("red", army, 500, 1), 500) is None
