"""The computer among walls: it deploys where it can get out, and gets where it is going."""

import math
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.ai.headless_battle import play_battle
from game.ai.judgement.scope import is_familiar
from game.ai.routes import Route
from game.content.drafts import Draft
from game.content.scenarios import load_scenario
from game.content.schema import ArmyUnit, ScenarioFile
from game.content.skirmish.armies import new_army
from game.content.skirmish.skirmishes import Battlefield
from game.content.typed_loading import convert
from game.rules.missions import objectives
from game.rules.movement.clearance import berth_of
from game.rules.orders import Reform
from game.rules.table import Table
from tests.soak.dungeons import walled
from tests.tabletop import lay_out, lone, patch, profile, regiment

ARMY = [
    {"kind": "lone", "profile": "captain", "count": 1},
    {"kind": "squad", "profile": "rifleman", "leader": "captain", "count": 5},
    {"kind": "mob", "profile": "rioter", "count": 10},
    {"kind": "regiment", "profile": "pikeman", "companies": 2},
]


def battles_of(record):
    return [entry.after for entry in record.entries if entry.after.phase != "deploy"]


def wall_with_a_door(left, width, length=60):
    return [patch("building", 0, 19.9, left, 20.1), patch("building", left + width, 19.9, length, 20.1)]


@pytest.mark.parametrize("name", ["corridor", "mob-at-a-door", "block-faces-wall", "sealed-pocket"])
def test_red_gets_to_the_objective(name):
    scenario = load_scenario(str(Path(__file__).parent / "walled" / f"{name}.toml"))
    battles = battles_of(play_battle(scenario, "regular", "regular", 1))
    reds = [(battle, unit) for battle in battles for unit in battle.army("red")]
    assert any(objectives.claim(battle, unit) for battle, unit in reds) or battles[-1].winner == "red"


@pytest.mark.parametrize("size", [60, 240])
@pytest.mark.parametrize("door, passes", [(0.98, False), (1.0, True), (1.3, True)])
def test_a_door_is_judged_exactly_on_any_size_of_table(size, door, passes):
    battle = lay_out(terrain=wall_with_a_door(30.3, door, size), size=[size, size])
    route = Route(battle, (10, 15), (10, 25), 0.5)
    assert route.leads_there((10, 15)) == passes
    assert not passes or route.distance((10, 15)) == pytest.approx(2 * math.hypot(20.8, 5), abs=1)


def test_a_regiment_forms_column_for_a_door():
    post = {"post": profile("hero", move=0, points=900)}
    units = regiment("pikes", "red", [20, 12], 180), lone("post", "blue", 58, 46, "post")
    battle = lay_out(
        *units, terrain=wall_with_a_door(27, 2.5), objectives=[[28, 30]], profiles=post, baggage=False, rounds=9
    )
    record = play_battle(battle.scenario, "regular", "regular", 1)
    assert any(objectives.claim(each, each.units["pikes"]) for each in battles_of(record))
    assert any(isinstance(entry.order, Reform) and entry.order.formation == "column" for entry in record.entries)


@pytest.mark.parametrize("width, goes_round", [(5, False), (16, True)])
def test_fliers_go_round_only_a_lake_that_they_cannot_clear(width, goes_round):
    profiles = {"post": profile("hero", move=0, points=1), "bird": profile("company", move=9, traits=["flying"])}
    units = regiment("birds", "red", [20, 12], 180, profile="bird"), lone("post", "blue", 58, 46, "post")
    lake, shrine = patch("water", 12, 14, 28, 14 + width), [20, 36]
    battle = lay_out(*units, terrain=[lake], objectives=[shrine], profiles=profiles, baggage=False, rounds=7)
    flock = [(each, each.units["birds"]) for each in battles_of(play_battle(battle.scenario, "regular", "regular", 1))]
    assert any(objectives.claim(*each) for each in flock)
    assert any(abs(birds.centre[0] - 20) > 8 for _, birds in flock) == goes_round


def stuck_in(scenario, level="regular"):
    """The units with a way to the objective that never came 4" nearer to it or to an enemy, nor into the fighting."""
    record = play_battle(scenario, level, level, 1)
    first, *later = battles_of(record)
    attacks = [event.attack for entry in record.entries for event in entry.events if hasattr(event, "attack")]
    fought = {id for attack in attacks for id in (attack.unit, attack.target)}
    stuck = []
    for id, unit in first.units.items():
        route = Route(first, None, scenario.objectives[0], berth_of(unit))
        routes = [
            route,
            *(Route(first, None, each.centre, route.berth) for each in first.units.values() if each.side != unit.side),
        ]
        places = [battle.units[id].centre for battle in later if id in battle.units]
        gain = max(each.distance(unit.centre) - each.distance(at) for each in routes for at in places)
        if route.leads_there(unit.centre) and gain < 4 and id not in fought:
            stuck.append(id)
    return stuck


def dungeon(seed):
    return walled(seed, 4, 5, 10, (1.5, 2.5, 2.5, 4.5), 0.25, ARMY, rounds=5)


def maze(seed):
    return walled(seed, 9, 9, 5, (5,), 0.0, ARMY, rounds=5)


@pytest.mark.parametrize("make, seed", [(dungeon, 0), (maze, 0)])
def test_every_unit_that_has_a_way_sets_out(make, seed):
    assert stuck_in(make(seed)) == []


def test_muster_leaves_out_what_the_doors_are_too_narrow_for():
    zones = {"red": [[0, 0], [60, 0], [60, 12], [0, 12]], "blue": [[0, 36], [60, 36], [60, 48], [0, 48]]}
    file = {
        "name": "Gate",
        "size": [60, 48],
        "terrain": wall_with_a_door(27, 3),
        "zones": zones,
        "objectives": [[30, 26]],
    }
    field, sedge = Battlefield(Draft(convert(file, ScenarioFile, "gate"))), new_army("sedge")
    horde = ArmyUnit(kind="horde", profile="reed_levy", companies=6)
    assert field.lets_out("blue", horde, sedge.profiles) and not field.lets_out("red", horde, sedge.profiles)
    kinds = {unit.kind for seed in range(4) for unit in field.muster("red", sedge, 500, seed).units}
    assert "regiment" in kinds and "horde" not in kinds


def test_a_regiment_with_no_way_out_does_not_deploy_in_its_friends_door():
    battle = battles_of(play_battle(replace(dungeon(11), rounds=1), "regular", "regular", 1))[0]
    pikes, objective = battle.units["red 3"], battle.scenario.objectives[0]
    assert not Route(battle, None, objective, berth_of(pikes)).leads_there(pikes.centre)
    assert all(math.dist(pikes.centre, each.centre) > 10 for each in battle.army("red") if each is not pikes)


def test_the_networks_are_not_trusted_in_a_dungeon():
    walled_in = dungeon(0)
    assert not is_familiar(walled_in)
    assert is_familiar(replace(walled_in, table=Table(walled_in.table.size)))
