"""The computer places squads of any mix of bases legally."""

import pytest

from game.ai.headless_battle import play_battle
from game.ai.planning.ranks import places_about
from game.geometry.shapes import SLACK
from game.rules import engine
from game.rules.coherency import chain_of
from game.rules.movement.formations import drawn_up
from game.rules.orders import Deploy, Move
from tests.tabletop import lay_out, profile, turn_of

MIXES = [(3, 1), (6, 0.5), (12, 1), (0.25, 3), (1, 5), (1.5, 1)]
ZONES = {"red": [[0, 0], [50, 0], [50, 20], [0, 20]], "blue": [[0, 28], [50, 28], [50, 48], [0, 48]]}


def sizes(leader, goon):
    return {"boss": profile("hero", base=leader), "goon": profile("goon", base=goon)}


def waiting(leader, goon):
    squads = [
        {"id": side, "side": side, "kind": "squad", "profile": "goon", "leader": "boss", "count": 6} for side in ZONES
    ]
    return lay_out(*squads, profiles=sizes(leader, goon), zones=ZONES, objectives=[[25, 24]], rounds=2)


@pytest.mark.parametrize("leader, goon", MIXES)
def test_every_preset_is_one_chain_without_overlaps(leader, goon):
    battle = waiting(leader, goon)
    band = battle.reserves[0]
    for preset in ("line", "two ranks", "clump"):
        chain = chain_of(battle, band.moved_to(drawn_up(band, band.models, preset, 30)))
        assert chain.holds and all(link.gap >= -SLACK for link in chain.links)


@pytest.mark.parametrize("leader, goon", MIXES)
def test_a_strung_out_squad_closes_up_legally(leader, goon):
    models = [[8, 20]] + [[8 + (leader + goon) / 2 + 1.9 + number * (goon + 1.9), 20] for number in range(4)]
    squad = {"id": "us", "side": "red", "kind": "squad", "profile": "goon", "leader": "boss", "models": models}
    battle = turn_of(lay_out(squad, profiles=sizes(leader, goon)), "us")
    x, y = battle.active.centre
    moves = [places_about(battle, battle.active, (x + right, y + 6), run=True) for right in (-4, 0, 4)]
    assert any(moves) and all(engine.check(battle, Move(places, True)) is None for places in moves if places)


@pytest.mark.parametrize("leader, goon", MIXES[:4])
def test_a_whole_battle_is_played(leader, goon):
    orders = [entry.order for entry in play_battle(waiting(leader, goon).scenario, "regular", "regular", 1).entries]
    assert not any(isinstance(order, Deploy) and order.leave_out for order in orders)
    assert any(isinstance(order, Move) for order in orders)
