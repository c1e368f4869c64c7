import pytest

from game.content.battle_stats import Luck, story_of
from game.rules import losses
from game.rules.orders import Allocate, RollInitiative, Shoot
from game.rules.record import Record
from tests.soak.battles import sample_battle
from tests.tabletop import lay_out, lone, row, squad, turn_of


def test_a_volley_is_credited_to_the_shooter_though_the_target_allocates():
    battle = lay_out(lone("marksman", "red", 10, 10), squad("rifles", "blue", row(8, 20, 4)))
    record = Record(turn_of(battle, "marksman"), {"red": "human", "blue": "human"})
    record.play(Shoot("rifles", dice=(6, 6, 4, 1, 1, 1, 1, 1)))
    record.play(Allocate(dice=(6, 4, 4, 1, 5, 5, 2, 2)))
    story = story_of(record)
    marksman, rifles = story.deeds[:2]
    assert (marksman.dealt, marksman.models_slain, rifles.lost, rifles.fell_in_round) == (20, 2, 20, None)
    assert story.luck == {"red": Luck(dice=12, icons=9), "blue": Luck(dice=4, icons=2)}
    assert [standing.strength["blue"] for standing in story.standings] == [940, 920]
    (point,) = story.moments
    assert (point.orders, point.favours, point.text) == (2, "red", "Marksman shot at Rifles, which lost 2 models.")


def test_luck_is_measured_against_two_icons_in_three_dice():
    assert (Luck(90, 60).expected, Luck(90, 60).percentile, Luck().percentile) == (60, 0.5, 0.5)
    # 180 dice have a standard deviation of 10 Icons.
    assert Luck(180, 130).percentile == pytest.approx(0.8413, abs=1e-4)


@pytest.mark.parametrize("seed", range(1, 8))
def test_the_units_losses_add_up_to_the_armys(seed):
    record = sample_battle(seed)
    story = story_of(record)
    for side in ("red", "blue"):
        lost = sum(deeds.lost for deeds in story.deeds if deeds.side == side)
        assert lost == pytest.approx(float(losses.points_lost(record.battle, side)))
    assert [standing.round for standing in story.standings] == list(range(record.battle.round + 1))
    assert story.standings[-1].score == record.battle.score


def test_lost_turns_count_against_luck():
    assert Luck(90, 60, 12, 6).percentile < Luck(90, 60, 12, 2).percentile == 0.5 < Luck(90, 60, 12, 0).percentile
    battle = lay_out(squad("rifles", "blue", row(8, 20, 2)), lone("marksman", "red", 10, 10))
    record = Record(battle, {"red": "human", "blue": "human"})
    record.play(RollInitiative(dice=(1, 4, 4)))
    assert story_of(record).luck == {"blue": Luck(turns_risked=1, turns_lost=1), "red": Luck()}
