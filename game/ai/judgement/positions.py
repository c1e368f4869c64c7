"""Asks the network about positions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.judgement import gains
from game.ai.judgement.inputs import inputs_of
from game.ai.judgement.network import Forecast, Network, Weights, load_weights
from game.ai.judgement.scope import Scope, scope_of
from game.rules.battle import Battle

RESULTS = {"red": 1.0, "draw": 0.5, "blue": 0.0}


class Prospect(NamedTuple):
    """Red's: the lead that it can expect at the end, in `gains`' points, and its chance to win."""

    lead: float
    chance: float


def prospects(battles: Sequence[Battle], scope: Scope, weights: Weights) -> list[Prospect]:
    going_on = [battle for battle in battles if not battle.winner]
    answers = iter(_foreseen(going_on, scope, Network(np, weights)) if going_on else ())
    return [
        Prospect(gains.lead(battle), RESULTS[battle.winner]) if battle.winner else next(answers) for battle in battles
    ]


def _foreseen(battles: Sequence[Battle], scope: Scope, network: Network) -> list[Prospect]:
    inputs = inputs_of(battles, [scope] * len(battles))
    forecast = Forecast(*map(network.chances, network.log_odds(inputs)))
    lost, score, decisive = network.sums(inputs, forecast)
    to_gain = gains.A_SCORE * score[..., 0] + gains.THE_WIN * decisive[..., 0] - gains.HUNDRED * lost[..., -1]
    chances = network.chances(network.reds_log_odds(inputs, forecast))
    return [
        Prospect(gains.lead(battle) + red - blue, chance)
        for battle, (red, blue), chance in zip(battles, to_gain.tolist(), chances.tolist(), strict=True)
    ]


def reds_chance(battle: Battle) -> float:
    """That Red wins from here, a draw counting half."""
    return prospects([battle], scope_of(battle), load_weights())[0].chance
