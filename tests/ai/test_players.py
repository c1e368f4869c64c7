import os
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from game.ai.headless_battle import play_battle
from game.ai.players import LEVELS, Decision, decide, players_seed
from game.content.scenarios import bundled_scenarios, load_scenario
from game.rules import engine
from game.rules.battle import begin
from game.rules.dice import Dice
from game.rules.invariants import Watch
from game.rules.orders import Deploy, EndTurn, Move, Order, Shoot
from tests.tabletop import PROFILES, horde, lay_out, lone, mob, patch, play, regiment, row, squad, turn_of


def brawl(**keys):
    """Every kind of unit, at close quarters."""
    units = []
    for side, y, facing, back in (("red", 6, 180, -1), ("blue", 20, 0, 1)):
        units += [
            squad(f"{side} squad", side, row(2, y, 4, 1.2)),
            mob(f"{side} mob", side, row(8, y, 5, 1.2) + row(8, y + 1.2 * back, 5, 1.2)),
            horde(f"{side} horde", side, (19, y), facing, 6),
            regiment(f"{side} riders", side, (26, y), facing, 2, "rider"),
            lone(f"{side} hero", side, 30, y, "captain"),
        ]
    terrain = [patch("building", 10, 12, 13, 14), patch("wood", 22, 11, 27, 15), patch("wall", 2, 13, 7, 13.5)]
    keys = {"size": [32, 26], "terrain": terrain, "objectives": [[5, 12], [18, 13]], "rounds": 3} | keys
    return lay_out(*units, baggage=False, **keys).scenario


def watched(record):
    watch = Watch(record.start)
    for count, entry in enumerate(record.entries):
        watch.see(record.after(count), entry.order, entry.events, entry.after)
    return record


@pytest.mark.parametrize("id", bundled_scenarios())
def test_every_bundled_scenario_is_played_to_its_end_within_the_rules(id):
    assert watched(play_battle(load_scenario(id), "regular", "random", seed=1)).battle.winner


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("objectives", [[], [[5, 12], [18, 13]]], ids=["to the death", "for objectives"])
def test_every_level_fights_and_gives_a_short_reason_for_each_decision(level, objectives):
    def ask(player, battle):
        decision = decide(player, battle)
        assert 10 < len(decision.reason) < 200 and "\n" not in decision.reason
        for order in decision.orders[:-1]:
            dice, battle = battle.dice, play(battle, order)
            assert battle.dice == dice
        return decision

    record = watched(play_battle(brawl(objectives=objectives), level, level, seed=2, ask=ask))
    assert any(event.rule == "attack.damage" for entry in record.entries for event in entry.events)


def test_random_gives_every_kind_of_order():
    unseen = set(Order.__args__) - {Deploy}
    rousing = PROFILES["captain"] | {"abilities": [{"name": "Zeal", "melee_dice": 1, "once": True}]}
    scenario = brawl(rounds=6, rules="standard", options={"withdrawal": "both"}, profiles={"captain": rousing})
    for seed in range(60):
        unseen -= {type(entry.order) for entry in watched(play_battle(scenario, "random", "random", seed)).entries}
        if not unseen:
            break
    assert not unseen


def test_a_player_is_never_shown_the_dice():
    seen = []

    class Spy:
        def decide(self, battle):
            seen.append(battle.dice)
            return Decision((EndTurn(),), "")

    battle = turn_of(begin(brawl(), seed=7), "red mob")
    decide(Spy(), battle)
    assert seen[0].seed not in (7, players_seed(battle))
    assert seen[0].roll(30)[0] != battle.dice.roll(30)[0]


@pytest.mark.parametrize("level", LEVELS)
def test_the_dice_to_come_make_no_difference_to_a_decision(level):
    battle = turn_of(begin(brawl(), seed=7), "red mob")
    assert decide(level, battle, seed=3) == decide(level, replace(battle, dice=Dice(8, 100)), seed=3)


def test_a_decision_depends_on_the_position_alone_and_not_on_what_came_before():
    record = play_battle(brawl(), "warlord", "recruit", seed=4)
    asked = [count for count, entry in enumerate(record.entries) if entry.reason]
    for count in reversed(asked):
        battle = record.after(count)
        reloaded = msgspec.json.decode(msgspec.json.encode(battle), type=type(battle))
        assert decide(record.players[battle.side_to_act], reloaded).orders[0] == record.entries[count].order


def test_a_seed_repeats_a_game_in_another_process():
    script = (
        "import msgspec; from tests.ai.test_players import *;"
        "print(msgspec.json.encode(play_battle(brawl(), 'warlord', 'random', 5).battle.units).decode())"
    )
    there = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "99"})
    assert there.strip() == msgspec.json.encode(play_battle(brawl(), "warlord", "random", 5).battle.units)


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_hint_after_a_move_finishes_the_turn(level):
    battle = lay_out(lone("gun", "blue", 20, 30), squad("band", "red", row(20, 15, 4)))
    battle = play(turn_of(battle, "gun"), Move({"gun.1": (21, 28)}))
    assert decide(level, battle).orders == (Shoot("band"),)


def deploying(zone, **unit):
    waiting = {"id": "late", "side": "blue", "kind": "mob", "profile": "rioter"} | unit
    terrain = [patch("wood", 36, 40, 42, 46)]
    return lay_out(waiting, zones={"blue": zone}, terrain=terrain, objectives=[[36, 24]])


def test_guns_deploy_in_cover_opposite_an_objective():
    battle = deploying([[0, 40], [56, 40], [56, 48], [0, 48]], count=6)
    decision = decide("regular", battle)
    x, y = play(battle, *decision.orders).units["late"].centre
    assert 36 < x < 42 and y < 44
    assert decision.reason == "Late: deploy in cover, to make for objective A."


@pytest.mark.parametrize("level", ["regular", "random"])
def test_a_unit_for_which_there_is_no_room_is_left_out(level):
    battle = deploying([[0, 40], [56, 40], [56, 48], [0, 48]], count=20)
    battle = replace(battle, scenario=replace(battle.scenario, zones={"blue": ((0, 45), (2, 45), (2, 48), (0, 48))}))
    assert decide(level, battle).orders == (Deploy("late", leave_out=True),)


@pytest.mark.parametrize("level", LEVELS)
def test_extreme_profiles_are_played_within_the_rules(level):
    giant = {"role": "hero", "points": 1, "move": 120, "initiative": 200, "defence": 200, "resilience": 0, "base": 8}
    giant |= {"wounds": 200, "melee": {"dice": 200, "damage": 200, "damage_dice": 0}}
    stump = {"role": "troop", "points": 100_000, "move": 0, "initiative": 0, "defence": 0, "resilience": 200}
    stump |= {"base": 0.25, "melee": {"dice": 0, "shock": 1}}
    units = lone("giant", "red", 10, 10, "giant"), mob("stumps", "blue", row(30, 30, 10), "stump")
    battle = lay_out(*units, profiles={"giant": giant, "stump": stump}, objectives=[[0, 0]], rounds=2)
    assert engine.check(watched(play_battle(battle.scenario, level, level, 1)).battle, EndTurn())
