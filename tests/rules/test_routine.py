from game.content.scenarios import bundled_scenarios, load_scenario
from game.rules import engine
from game.rules.battle import begin
from game.rules.routine import routine_order
from tests.rules.melee import at_random, crowded


def test_it_is_legal_at_every_moment_of_a_battle():
    moments = [begin(load_scenario(id), 1) for id in bundled_scenarios()]
    moments += [before for seed in range(3) for before, *_ in at_random(crowded(seed))]
    assert {battle.phase for battle in moments} == {"deploy", "initiative", "turn", "allocate", "end"}
    assert [refusal for battle in moments if (refusal := engine.check(battle, routine_order(battle)))] == []
