"""Asks the network about positions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.judgement import gains
from game.ai.judgement.inputs import Scope, inputs_of, scope_of, stacked
from game.ai.judgement.network import POINTS, Weights, judge, load_weights
from game.rules.battle import Battle

RESULTS = {"red": 1.0, "draw": 0.5, "blue": 0.0}


class Prospect(NamedTuple):
    """Red's: the lead that it can expect at the end, in `gains`' points, and its chance to win."""

    lead: float
    chance: float


def prospects(battles: Sequence[Battle], scope: Scope, weights: Weights) -> list[Prospect]:
    going_on = [inputs_of(battle, scope) for battle in battles if not battle.winner]
    answers = iter(judge(np, weights, *stacked(going_on)).tolist() if going_on else ())
    found = []
    for battle in battles:
        if battle.winner:
            found.append(Prospect(gains.lead(battle), RESULTS[battle.winner]))
        else:
            to_gain, odds = next(answers)
            found.append(Prospect(gains.lead(battle) + POINTS * to_gain, 0.5 + 0.5 * float(np.tanh(odds / 2))))
    return found


def reds_chance(battle: Battle) -> float:
    """That Red wins from here, a draw counting half."""
    return prospects([battle], scope_of(battle), load_weights())[0].chance
