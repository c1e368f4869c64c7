"""The network: what it makes of plain positions, and the plays that it chooses in battles like those it learnt from."""

import ast
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from game.ai import levels
from game.ai.headless_battle import play_battle, play_on
from game.ai.judgement.matching import opening_chance
from game.ai.judgement.network import WEIGHTS_FILE, load_networks, save_networks
from game.ai.judgement.positions import reds_chance
from game.ai.judgement.scope import is_familiar
from game.ai.planning import plans, turns
from game.ai.planning.evaluation import Outlook
from game.ai.players import decide
from game.ai.training.outcomes import game_of
from game.content.skirmish.plan import Plan
from game.rules.missions import objectives
from game.rules.orders import Call, EndTurn, Rally, Shoot, Wait
from game.rules.record import Record
from tests.ai.positions import attacked, clump, given, position, whole_turn
from tests.tabletop import altered, lay_out, lone, mob, play, regiment, squad

sharp = pytest.mark.parametrize("level", ["veteran", "warlord"])
# Far from the fighting, so that each side is an army and no one unit is most of it.
REST = [
    squad(f"{side} {number}", side, clump(48 + 6 * number, y, 4, 2))
    for side, y in (("red", 2), ("blue", 44))
    for number in range(2)
]


def familiar(*units, active="us", objectives=((30, 24),), **keys):
    battle = position(*units, *REST, active=active, rules="standard", objectives=objectives, **keys)
    assert is_familiar(battle.scenario)
    return battle


def facing_armies(reds=5, blues=5):
    units = [
        squad(f"{side} {x}", side, [[x + 1.2 * number, y] for number in range(count)])
        for side, y, count in (("red", 10, reds), ("blue", 38, blues))
        for x in (12, 28, 44)
    ]
    return lay_out(*units, baggage=False, rules="standard", objectives=[[15, 24], [30, 24], [45, 24]])


def test_the_weights_are_under_a_megabyte():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000


def test_networks_are_read_back_as_they_were_saved(tmp_path):
    first = load_networks()[0].weights
    saved = [first, {name: -each for name, each in first.items()}]
    save_networks(path := tmp_path / "two.npz", saved)
    for network, weights in zip(load_networks(path), saved, strict=True):
        assert network.weights.keys() == weights.keys()
        assert all(np.array_equal(network.weights[name], each) for name, each in weights.items())


@pytest.mark.parametrize(
    ("gains", "chosen"), [([20, 20, 20], "other"), ([80, 0, -20], "scripts"), ([2, 2, 2], "scripts")]
)
def test_the_scripts_are_overruled_only_by_networks_that_agree_on_a_clear_gain(monkeypatch, gains, chosen):
    monkeypatch.setattr(levels, "merits", lambda *_: np.add([gains, [0, 0, 0]], [100.0, -50.0, 0.0]))
    offered = [plans.Plan(10.0, (), "other", None), plans.Plan(11.0, (), "scripts", None)]
    assert levels.COMMANDERS["warlord"].judgement.best(None, offered).reason == chosen


def test_a_unit_that_holds_back_says_what_it_passed_over():
    battle = familiar(mob("us", "blue", clump(28, 31, 8), "brawler"))
    outlook = Outlook(battle, battle.units["us"], levels.COMMANDERS["warlord"].weights)
    idle, best = turns.standing_plans(outlook)[0], plans.best_plans(turns.ideas(outlook))[0]
    assert turns.instead_of(outlook, idle, best).reason == "hold back, rather than take objective A"
    assert turns.instead_of(outlook, best, best) == best


def test_mirrored_armies_have_even_chances_and_the_larger_is_favoured():
    assert reds_chance(facing_armies()) == pytest.approx(0.5, abs=0.02)
    assert reds_chance(facing_armies(reds=8)) > 0.65 > 0.35 > reds_chance(facing_armies(blues=8))


def test_a_lead_counts_for_more_as_time_runs_out():
    ahead = replace(facing_armies(), score={"red": 3, "blue": 0})
    assert 0.55 < reds_chance(replace(ahead, round=2)) < reds_chance(replace(ahead, round=6))


def test_a_battle_of_one_unit_a_side_is_not_familiar():
    duel = lay_out(lone("us", "blue", 30, 40), lone("foe", "red", 30, 8), baggage=False).scenario
    assert not is_familiar(duel)
    assert opening_chance(duel) == 0.5


@sharp
def test_it_takes_the_objective_that_wins_in_the_last_round(level):
    units = squad("us", "blue", clump(24, 30, 5, 3)), squad("foe", "red", clump(10, 20, 5, 3))
    _, after = whole_turn(level, familiar(*units, objectives=[[33, 28]], round=6))
    assert objectives.standings(after)[0].side == "blue"


@sharp
def test_riders_charge_a_flank_that_is_shown_to_them(level):
    units = regiment("us", "blue", (30, 29), 0, 3, "knight"), regiment("foe", "red", (31, 21), 90, 3)
    battle = familiar(*units)
    assert attacked(whole_turn(level, replace(battle, queue=battle.queue[:1]))[0]) == {"foe"}


@sharp
def test_a_squad_that_has_aimed_shoots_at_its_mark(level):
    foes = [squad(id, "red", clump(x, 16, 5, 3)) for id, x in (("mark", 24), ("other", 34))]
    battle = familiar(squad("us", "blue", clump(29, 30, 5, 3), "sniper", "sniper"), *foes)
    orders, _ = whole_turn(level, altered(battle, "us", aiming_at="mark"))
    assert given(orders, Shoot) == [Shoot("mark")]


def test_a_unit_that_was_called_forward_does_not_wait():
    units = lone("caller", "blue", 10, 40, "ace"), mob("us", "blue", clump(28, 38, 8), "brawler")
    battle = familiar(*units, mob("foe", "red", clump(28, 22, 8), "brawler"), active="caller", objectives=[[5, 5]])
    turns = {turn.unit: turn for turn in battle.queue}
    queue = [replace(turns[id], score=score) for id, score in (("caller", 9), ("red 0", 5), ("us", 4), ("foe", 3))]
    battle = replace(battle, queue=tuple(queue))
    assert decide("regular", play(battle, EndTurn(), EndTurn())).orders == (Wait(),)
    assert Wait() not in decide("regular", play(battle, Call("us"), EndTurn())).orders


def test_the_game_musters_the_army_that_it_judges_the_evenest():
    judged = []

    def reds_chance(scenario):
        judged.append((abs((chance := 0.6 + 0.03 * (len(judged) - 3) ** 2) - 0.5), scenario))
        return chance

    assert Plan(Random(1), reds_chance).scenario() == min(judged, key=lambda each: each[0])[1]
    assert len(judged) == 8


def test_the_opening_chance_favours_the_larger_army():
    plan = Plan(Random(2))
    even, force = opening_chance(plan.scenario()), plan.forces["blue"]
    force.army = plan.field.muster("blue", force.army, 300, 1)
    assert opening_chance(plan.scenario()) > max(even, 0.7)


def test_a_game_is_turned_into_each_units_losses_and_each_objectives_holder():
    record = play_battle(replace(facing_armies().scenario, rounds=3), "regular", "regular", 1)
    game = game_of(record, set())
    assert game.steps.round_end.sum() == record.battle.round
    # Nothing is scored in round 1.
    held = game.steps.held[game.steps.round_end > 0][1:].sum((0, 2))
    assert held.tolist() == [record.battle.score["red"], record.battle.score["blue"]]
    assert game.steps.left[:, :, :3].min() < 1 == game.steps.left.max()
    assert all(np.isfinite(each).all() for each in game.positions)


def test_a_block_that_rallies_is_not_taken_to_have_lost_less_than_nothing():
    battle = familiar(regiment("us", "blue", (10, 44), 0), round=6)
    record = Record(altered(battle, "us", resolve=2), {"red": "regular", "blue": "regular"})
    record.play(Rally())
    assert record.battle.units["us"].resolve > 2
    record.entries += play_on(record.battle, record.players).entries
    steps = game_of(record, set()).steps
    assert steps.left.max() == 1
    assert steps.lost[0].min() == 0


def test_the_training_command_keeps_no_work_where_its_workers_cannot_import_it():
    source = Path(find_spec("game.ai.training.__main__").origin).read_text(encoding="utf-8")
    assert [node.name for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)] == ["main"]
