import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import msgspec
import pytest

from game.rules import engine, events
from game.rules.battle import Battle
from game.rules.invariants import Breach, Watch
from game.rules.orders import Charge, EndRound, EndTurn, Move
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from tests.rules.melee import at_random, crowded, digest
from tests.tabletop import lay_out, lone, mob, pass_on, patch, profile, round_end, row, squad, turn_of, without

OPTIONS = [{}, {"coherency": "pairs"}, {"stragglers": False, "mob_bonus": "down"}]


@pytest.mark.parametrize("seed", range(6))
def test_a_random_battle_ends_and_keeps_the_invariants(seed):
    start = crowded(seed, **OPTIONS[seed % 3])
    watch = Watch(start)
    for before, order, happened, after in at_random(start, "random" if seed % 4 else "regular"):
        watch.see(before, order, happened, after)
        assert list(after.units) == [id for id in after.roster if id in after.units]
    assert after.winner


def test_every_moment_and_event_reads_back_from_json():
    for *_, happened, after in at_random(crowded(1)):
        assert msgspec.json.decode(msgspec.json.encode(happened), type=tuple[events.Event, ...]) == happened
        assert msgspec.json.decode(msgspec.json.encode(after), type=Battle) == after


def test_an_order_out_of_place_is_refused_or_legal_and_never_changes_the_battle_given():
    story = list(at_random(crowded(2)))
    refusals = 0
    for number, (battle, *_) in enumerate(story):
        kept = msgspec.json.encode(battle)
        for _, order, *_ in story[number % 7 :: 7]:
            refusal = engine.check(battle, order)
            try:
                after, happened = engine.play(battle, order)
            except Refusal as raised:
                assert raised.args == refusal.args
                refusals += 1
            else:
                assert not refusal
                if battle.phase == "turn":
                    Watch(battle).see(battle, order, happened, after)
        assert msgspec.json.encode(battle) == kept
    assert refusals > 200


def test_the_same_seed_and_orders_give_the_same_battle_in_another_process_and_after_other_battles():
    orders = [order for _, order, *_ in at_random(crowded(3), "regular")]
    assert any(isinstance(order, Charge) for order in orders)
    list(islice(at_random(crowded(4)), 40))
    here = digest(crowded(3), orders)
    elsewhere = subprocess.check_output(
        [sys.executable, "-m", "tests.rules.melee"],
        input=msgspec.json.encode(orders),
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert elsewhere.decode().strip() == here


def forged_move(battle, to):
    """What the engine would tell of this move, had it allowed it."""
    paths = {id: (battle.active.model(id).at, at) for id, at in to.items()}
    moved = events.Moved("us", "run", paths, 12.0, False, rule=Rule.MOVE_DISTANCE)
    return battle, Move(to), [moved], battle.with_unit(battle.active.moved_to(to))


@pytest.mark.parametrize(
    ("to", "breach"),
    [
        ({"us.1": (0.2, 20)}, "off the table"),
        ({"us.1": (3.5, 20)}, "overlaps itself"),
        ({"us.1": (2, 22.5)}, "overlaps friend"),
        ({"us.1": (2, 17.8)}, "stands in impassable"),
        ({"us.2": (5.1, 20)}, "out of coherency"),
        ({"us.1": (7, 20), "us.2": (8.5, 20)}, "ended by them"),
        ({"us.1": (2, 15), "us.2": (4, 15)}, "crossed impassable"),
        ({"us.1": (12.5, 20), "us.2": (14, 20)}, "crossed an enemy"),
        ({"us.1": (5, 34), "us.2": (7, 34)}, "went"),
    ],
)
def test_the_watch_sees_an_illegal_move(to, breach):
    units = mob("us", "blue", row(2, 20, 2)), lone("friend", "blue", 2, 23), lone("them", "red", 10, 20)
    battle = turn_of(lay_out(*units, terrain=[patch("rock", 1, 16, 3, 17.5)]), "us")
    with pytest.raises(Breach, match=breach):
        Watch(battle).see(*forged_move(battle, to))


def test_the_watch_lets_a_small_leader_stand_at_the_edge_and_a_base_squeeze_between_giants():
    profiles = {"imp": profile("hero", base=0.5), "giant": profile("hero", base=6)}
    giants = lone("one", "red", 20, 16.5, "giant"), lone("other", "red", 20, 23.5, "giant")
    units = squad("imps", "blue", [[0.25, 5], [2, 5]], leader="imp"), lone("us", "blue", 15, 17.5), *giants
    battle, order = turn_of(lay_out(*units, profiles=profiles), "us"), Move({"us.1": (25, 18)}, run=True)
    after, happened = engine.play(battle, order)
    Watch(battle).see(battle, order, happened, after)
    assert len(happened[0].paths["us.1"]) > 2


def test_the_watch_sees_a_lost_model_a_second_turn_and_a_missed_one():
    battle = turn_of(lay_out(mob("us", "blue", row(2, 20, 4))), "us")
    after, happened = engine.play(battle, EndTurn())
    with pytest.raises(Breach, match="models differ"):
        Watch(battle).see(battle, EndTurn(), happened, without(after, "us", 2))
    watch = Watch(battle)
    watch.see(battle, EndTurn(), happened, after)
    with pytest.raises(Breach, match="second turn"):
        watch.see(battle, EndTurn(), happened, after)
    with pytest.raises(Breach, match="had no turn"):
        watch.see(round_end(after), EndRound(), [], pass_on(round_end(after)))
