import math
import random

import pytest

from game.geometry.shapes import centroid
from game.rules import engine, events, tape
from game.rules.coherency import chain_of
from game.rules.invariants import Watch
from game.rules.movement import block_moves, formations, steering
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import finish
from game.rules.orders import (
    Flee,
    March,
    Move,
    Step,
)
from tests.rules.positions import can_go, lattice, skirmish
from tests.tabletop import (
    altered,
    carry,
    horde,
    lay_out,
    lone,
    mob,
    patch,
    regiment,
    row,
    squad,
    told,
    turn_of,
    without,
)


def turn(*units, **keys):
    return turn_of(lay_out(*units, **keys), "us")


def watched(battle, order):
    after, happened = engine.play(battle, order)
    Watch(battle).see(battle, order, happened, after)
    return after


def fled(battle):
    return watched(altered(battle, "us", fleeing=True), Flee())


@pytest.mark.parametrize("physics", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_a_dragged_band_ends_in_a_legal_move(seed, physics):
    rng, run = random.Random(seed), seed % 3 == 0
    battle = skirmish(seed, "squad" if seed % 2 else "mob", options={"coherency": rng.choice(("chain", "pairs"))})
    if seed % 5 == 0:
        battle = without(battle, "us", 3, 4) if len(battle.active.models) > 4 else battle
    walker, held = Walker(battle, battle.active, run), battle.active.models[-1]
    wishes = formations.carried(walker, held, (held.at[0] + rng.uniform(-5, 5), held.at[1] - rng.uniform(2, 14)))
    places = finish(formations.shift(walker, wishes, physics))
    watched(battle, Move(places, run))
    assert math.dist(centroid(list(places.values())), centroid(list(wishes.values()))) < 4


@pytest.mark.parametrize("physics", [False, True])
def test_a_mob_dragged_onto_a_rock_settles_round_it(physics):
    models = [at for rank in range(4) for at in row(17, 26 + 1.4 * rank, 5, 1.4)]
    battle = turn(mob("us", "blue", models), terrain=[patch("rock", 19, 23, 21, 24.5)])
    wishes = carry(battle, "us", 0, -4).to
    places = finish(formations.shift(Walker(battle, battle.active), wishes, physics))
    watched(battle, Move(places))
    assert sum(math.dist(places[id], wishes[id]) for id in wishes) / len(wishes) < 1


def test_a_scattered_band_that_is_dragged_regroups():
    battle = without(turn(mob("us", "blue", row(5, 20, 12, 3))), "us", *range(3, 11))
    places = finish(formations.shift(Walker(battle, battle.active), carry(battle, "us", 0, 3).to))
    assert told(battle, Move(places), events.Moved)[0].rule == "move.regroup"


@pytest.mark.parametrize("preset", ["line", "two ranks", "clump"])
def test_a_band_can_take_up_each_preset_shape(preset):
    battle = turn(squad("us", "blue", row(20, 20, 7, 1.2)))
    shape = formations.drawn_up(battle.active, battle.active.models, preset, 30)
    us = watched(battle, Move(shape)).units["us"]
    assert us.centre == pytest.approx(battle.active.centre)
    assert math.dist(us.head.at, us.centre) < 1.2


@pytest.mark.parametrize(
    ("wood", "x"),
    [
        pytest.param(patch("wood", 12, 0, 13, 48), 14, id="through it, slowed"),
        pytest.param(patch("wood", 15.5, 0, 17, 48), 15, id="up to it"),
        pytest.param(patch("wood", 5, 0, 9.5, 48), 16, id="away from it"),
        pytest.param(patch("wood", 12, 20.2, 13, 48), 15.98, id="round it"),
    ],
)
def test_a_model_gets_as_far_as_slowing_terrain_allows(wood, x):
    battle = turn(lone("us", "blue", 10, 20), terrain=[wood])
    assert Walker(battle, battle.active).furthest(battle.active.head, (30, 20))[0] == pytest.approx(x, abs=0.03)


@pytest.mark.parametrize("seed", range(12))
def test_a_fleeing_mob_gets_about_as_far_as_brute_force_and_keeps_its_chain(seed):
    battle = skirmish(seed, "mob", edges={"red": "south", "blue": "north"})
    after, walker = fled(battle), Walker(battle, battle.active, doubled=True)
    assert chain_of(after, after.units["us"]).holds
    assert not tape.engaged_with(after, after.units["us"])
    foremost = min(model.at[1] for model in after.units["us"].models)
    for model in battle.active.models[:3]:
        assert not any(can_go(walker, model, at) for at in lattice(model.at, 12, 1) if at[1] < foremost - 1)


def test_a_mob_flees_out_of_close_combat_and_round_its_enemy():
    after = fled(turn(mob("us", "blue", row(17, 20, 4)), horde("them", "red", [20, 20.5], 0)))
    assert not tape.engaged_with(after, after.units["us"])
    assert min(model.at[1] for model in after.units["us"].models) > 25


def test_a_mob_with_no_way_out_still_obeys():
    pen = [patch("rock", 10, 15, 30, 19.5), patch("rock", 10, 20.5, 30, 25), patch("rock", 10, 19, 16.5, 21)]
    after = fled(turn(mob("us", "blue", row(17, 20, 4, 1)), lone("them", "red", 21, 20), terrain=pen))
    assert sorted(model.at for model in after.units["us"].models) == [(x, 20) for x in (17, 18, 19, 20)]


@pytest.mark.parametrize("front", [(20, 24), (23, 22), (14, 25), (22, 30), (19, 32), (26, 29)])
def test_steps_bring_a_blocks_front_to_the_point(front):
    block = lay_out(regiment("us", "blue", [20, 30], 0)).units["us"]
    for step in steering.steps_to(block, front):
        block = block_moves.stepped(block, step)
    assert block.at == pytest.approx(front, abs=1e-4)


@pytest.mark.parametrize(
    ("keys", "others", "inches", "rule"),
    [
        ({}, [], 4, None),
        ({"terrain": [patch("rock", 18, 20, 19, 27.37)]}, [], 2.63, "move.blocked"),
        ({"terrain": [patch("wood", 18, 20, 19, 29)]}, [], 2, "move.distance"),
        ({}, [lone("them", "red", 20, 25.4)], 3.1, "move.engaged"),
    ],
)
def test_a_steered_block_goes_right_up_to_what_stops_it(keys, others, inches, rule):
    battle = turn(regiment("us", "blue", [20, 30], 0), *others, **keys)
    steered = steering.as_far_as_legal(battle, battle.active, [Step(advance=9)], "move")
    assert 30 - watched(battle, March(steered.steps)).units["us"].at[1] == pytest.approx(inches, abs=0.011)
    assert (steered.stopped_by and steered.stopped_by.rule) == rule


@pytest.mark.parametrize("seed", range(15))
def test_a_steered_block_makes_the_move_that_was_shown(seed):
    battle, rng = skirmish(seed, "horde" if seed % 2 else "regiment"), random.Random(seed)
    steps = steering.steps_to(battle.active, (rng.uniform(20, 40), rng.uniform(15, 35)))
    steered = steering.as_far_as_legal(battle, battle.active, steps, "run")
    shown = steered.manoeuvre.block if steered.manoeuvre else battle.active
    assert watched(battle, March(steered.steps, run=True)).units["us"].pose == shown.pose
