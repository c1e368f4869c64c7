from itertools import groupby
from typing import get_args

import pytest

from game.content.challenges import FOLDER, Grade, all_challenges
from game.content.rulebook.scripts import NEAREST, PUPIL
from game.content.rulebook.text import rule_text
from game.rules import engine

SEEDS = 100
every_challenge = pytest.mark.parametrize("challenge", all_challenges().values(), ids=all_challenges())


def played(challenge, plans, seeds=SEEDS):
    """The share of tries that are won, and every order that was given in any of them."""
    start, won, given = challenge.begin(0), 0, []
    for seed in range(seeds):
        battle = start.with_dice(seed)
        while battle.phase != "over":
            given.append(challenge.order_in(battle, plans))
            battle = engine.play(battle, given[-1]).battle
        won += battle.winner == PUPIL
        if seed == battle.dice.rolled == 0:  # Luck has no part in it.
            return won, given
    return won / seeds, given


@every_challenge
def test_the_idea_wins_whatever_the_luck(challenge):
    assert played(challenge, challenge.answer)[0] >= 0.9
    assert played(challenge, challenge.answer, seeds=1)[0], "the answer is shown with this seed"


@every_challenge
def test_the_obvious_play_can_be_made_and_loses(challenge):
    share, given = played(challenge, challenge.obvious)
    assert share <= 0.1
    for wanted, *_ in (orders for plan in challenge.obvious for orders in plan.values()):
        at_anyone = getattr(wanted, "target", None) == NEAREST
        assert any(type(order) is type(wanted) if at_anyone else order == wanted for order in given)


@every_challenge
def test_doing_nothing_loses(challenge):
    assert played(challenge, (), seeds=30)[0] <= 0.1


def test_they_are_short_turn_on_published_rules_and_rise_in_difficulty():
    challenges = all_challenges().values()
    assert len(challenges) == len(list(FOLDER.iterdir())) >= 15
    assert all(each.rounds <= 2 and rule_text(each.rules[0]).source for each in challenges)
    assert tuple(grade for grade, _ in groupby(each.grade for each in challenges)) == get_args(Grade)
