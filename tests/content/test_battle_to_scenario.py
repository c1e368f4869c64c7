from msgspec.structs import replace

from game.ai.headless_battle import play_battle
from game.content.battle_to_scenario import position_of
from game.content.drafts import review, save_draft
from game.content.scenarios import load_scenario
from game.rules.battle import begin
from game.rules.orders import SplitMob
from game.rules.units import Band
from tests.tabletop import horde, lay_out, mob, patch, play, regiment, row, squad, turn_of


def reloaded(battle, tmp_path):
    save_draft(position_of(battle), tmp_path / "position.toml", overwrite=True)
    return begin(load_scenario(tmp_path / "position.toml"), 1)


def essence(unit):
    """All but what a scenario does not keep: the models' names and order, and what happened this very round."""
    if not isinstance(unit, Band):
        return unit
    models = sorted((model.at, model.profile, model.wounds, model.shock) for model in unit.models)
    forgotten = {"leader": None, "acted_early": None, "made_in_round": 0, "lost_this_round": False}
    return replace(unit, models=(), losses=unit.losses * (unit.kind == "mob"), **forgotten), models, unit.head.at


def test_a_battered_army_loads_as_it_stood(tmp_path):
    battle = lay_out(
        squad("rifles", "blue", row(10, 30, 5, 2.5)),
        squad("guards", "blue", row(10, 40, 3)),
        mob("riot", "red", row(10, 20, 4)),
        horde("levy", "red", [24, 9], 171.5),
        regiment("pikes", "blue", [40, 30], 10, formation="column"),
    )
    rifles, guards, riot, levy = (battle.units[id] for id in ("rifles", "guards", "riot", "levy"))
    survivors = (rifles.models[1], replace(rifles.models[3], shock=2), rifles.models[4])
    for unit in (
        replace(rifles, models=survivors, leader="rifles.4", pinned=True),
        replace(guards, models=(replace(guards.head, wounds=1), *guards.models[1:]), aiming_at="levy"),
        replace(riot, fleeing=True, losses=5),
        replace(levy, resolve=7),
    ):
        battle = battle.with_unit(unit)
    again = reloaded(replace(battle, round=3), tmp_path)
    assert list(map(essence, again.units.values())) == list(map(essence, battle.units.values()))
    assert (again.scenario.name, again.scenario.rounds) == ("Test, round 3", 4)
    assert again.units["rifles"].head.profile == "rifleman"


def test_the_parts_of_a_split_mob_load_however_scattered_or_long_their_id(tmp_path):
    id = "m" * 80
    battle = turn_of(lay_out(mob(id, "red", row(10, 20, 5))), id)
    battle = play(battle, SplitMob(((f"{id}.1", f"{id}.5"), (f"{id}.2", f"{id}.3"), (f"{id}.4",))))
    parts = [unit for unit in reloaded(battle, tmp_path).units.values() if unit.profile == "rioter"]
    assert [(unit.kind, len(unit.models)) for unit in parts] == [("mob", 2), ("mob", 2), ("lone", 1)]


def test_units_still_to_deploy_still_wait(tmp_path):
    late = {"id": "late", "side": "red", "kind": "squad", "profile": "rifleman", "leader": "captain", "count": 4}
    battle = lay_out(late, zones={"red": patch("", 0, 0, 50, 9)["polygon"]})
    assert list(map(essence, reloaded(battle, tmp_path).reserves)) == list(map(essence, battle.reserves))


def test_every_position_of_a_real_battle_makes_a_scenario():
    record = play_battle(load_scenario("crossroads"), "regular", "random", 3)
    for entry in record.entries[::3]:
        scenario, faults = review(position_of(entry.after))
        assert not faults
        assert list(map(essence, scenario.units)) == list(map(essence, entry.after.units.values()))
