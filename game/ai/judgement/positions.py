"""Asks the networks about positions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.judgement import gains
from game.ai.judgement.inputs import Inputs, inputs_of
from game.ai.judgement.network import Forecast, Network, load_networks
from game.ai.judgement.rows import Numbers
from game.ai.judgement.scope import Scope, scope_of
from game.rules.battle import Battle

RESULTS = {"red": 1.0, "draw": 0.5, "blue": 0.0}


class Prospects(NamedTuple):
    """Red's, by network and position: the lead that it can expect at the end, in `gains`' points, and its chance."""

    leads: Numbers
    chances: Numbers


def prospects(battles: Sequence[Battle], scope: Scope, networks: Sequence[Network]) -> Prospects:
    leads = np.array([[gains.lead(battle) for battle in battles]] * len(networks))
    chances = np.array([[RESULTS[battle.winner or "draw"] for battle in battles]] * len(networks))
    if going_on := [number for number, battle in enumerate(battles) if not battle.winner]:
        inputs = inputs_of([battles[number] for number in going_on], [scope] * len(going_on))
        for row, network in enumerate(networks):
            to_gain, chances[row, going_on] = _foreseen(inputs, network)
            leads[row, going_on] += to_gain
    return Prospects(leads, chances)


def _foreseen(inputs: Inputs, network: Network) -> tuple[Numbers, Numbers]:
    """What Red has still to gain over Blue, and its chance."""
    forecast = Forecast(*map(network.chances, network.log_odds(inputs)))
    lost, score, decisive = network.sums(inputs, forecast)
    to_gain = gains.A_SCORE * score[..., 0] + gains.THE_WIN * decisive[..., 0] - gains.HUNDRED * lost[..., -1]
    return to_gain[:, 0] - to_gain[:, 1], network.chances(network.reds_log_odds(inputs, forecast))


def reds_chance(battle: Battle) -> float:
    """That Red wins from here, a draw counting half."""
    return float(prospects([battle], scope_of(battle), load_networks()).chances.mean())
