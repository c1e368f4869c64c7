"""The network. The same functions serve numpy for play and torch for training, so the two cannot differ.

It does not value a position whole. It foretells each unit's losses and who will have each goal, since a game teaches
far more about those than its one result does, and only then weighs the sums into a chance to win.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.ai.judgement.goal_inputs import HORIZONS
from game.ai.judgement.inputs import GOAL_INPUTS, PAIR_INPUTS, PART_INPUTS, SIDE_INPUTS, UNIT_INPUTS, Inputs
from game.folders import ASSETS

WEIGHTS_FILE = ASSETS / "judgement.npz"
_UNIT, _PAIR, _PART, _GOAL, _HIDDEN, _SUMS = 48, 24, 20, 32, 64, 17
# Units and goals hear of each other so many times.
_STAGES = 2
# Each layer's inputs and outputs.
_STAGE = {
    "pair": (2 * PAIR_INPUTS, _PAIR),
    "pair_units": (_UNIT, 2 * _PAIR),
    "choice": (_PAIR, 1),
    "unit_hears": (_UNIT + 2 * _PAIR + _PART, _HIDDEN),
    "unit_armies": (2 * _UNIT, _HIDDEN),
    "unit_learns": (_HIDDEN, _UNIT),
    "part": (PART_INPUTS, _PART),
    "part_unit": (_UNIT, _PART),
    "part_goal": (_GOAL, _PART),
    "goal_hears": (2 * _GOAL + 2 * _PART, _HIDDEN),
    "goal_learns": (_HIDDEN, _GOAL),
}
LAYERS = {
    "unit": (UNIT_INPUTS, _UNIT),
    "unit_time": (2 * SIDE_INPUTS, _UNIT),
    "unit_part": (PART_INPUTS, _PART),
    "goal": (2 * GOAL_INPUTS, _GOAL),
    "goal_time": (2 * SIDE_INPUTS, _GOAL),
    **{f"{name}_{stage}": shape for stage in range(_STAGES) for name, shape in _STAGE.items()},
    "losses": (_UNIT, HORIZONS),
    "holds": (_GOAL, HORIZONS),
    "sums": (2 * _SUMS + 2 * SIDE_INPUTS, _HIDDEN),
    "verdict": (_HIDDEN + _SUMS, 1),
}
Array = Any
Weights = Mapping[str, Array]


class Forecast(NamedTuple):
    """By position, side, unit or goal, and horizon: the share of the unit lost, and the chance to have the goal."""

    losses: Array
    holds: Array


class Sums(NamedTuple):
    """By position and side: the hundreds of points to be lost, the score to come, and the chance of a winning goal."""

    lost: Array
    score: Array
    decisive: Array


class Network(NamedTuple):
    # numpy or torch.
    library: Any
    weights: Weights

    def log_odds(self, inputs: Inputs) -> Forecast:
        """Each number as the log of its odds. Both sides are seen alike, so it cannot favour one."""
        layer, bend, join = self._layer, self._bend, self._join
        present, real = inputs.units[..., :1], inputs.goals[..., :1]
        time, facing = join(inputs.sides, _enemy(inputs.sides)), join(inputs.pairs, _enemy(inputs.pairs).swapaxes(2, 3))
        unit = bend(layer("unit", inputs.units) + layer("unit_time", time)[:, :, None]) * present
        goal = bend(layer("goal", join(inputs.goals, _enemy(inputs.goals))) + layer("goal_time", time)[:, :, None])
        plays, meets = present[:, :, :, None] * real[:, :, None], present[:, :, :, None] * _enemy(present)[:, :, None]
        part = bend(layer("unit_part", inputs.parts)) * plays
        for stage in range(_STAGES):
            ends = layer(f"pair_units_{stage}", unit)
            pair = layer(f"pair_{stage}", facing) + ends[:, :, :, None, :_PAIR]
            pair = bend(pair + _enemy(ends[..., _PAIR:])[:, :, None])
            # A unit attacks one enemy or none, so its threats share a whole between them.
            urge = self.library.exp(layer(f"choice_{stage}", pair).clip(-10, 10)) * meets
            pair = pair * (urge / (1 + urge.sum(3)[:, :, :, None]))
            army = unit.sum(2) / 6
            heard = layer(f"unit_hears_{stage}", join(unit, pair.sum(3), _enemy(pair.sum(2)), part.sum(3) / 2))
            heard = bend(heard + layer(f"unit_armies_{stage}", join(army, _enemy(army)))[:, :, None])
            unit = (unit + layer(f"unit_learns_{stage}", heard)) * present
            part = layer(f"part_{stage}", inputs.parts) + layer(f"part_unit_{stage}", unit)[:, :, :, None]
            part = bend(part + layer(f"part_goal_{stage}", goal)[:, :, None]) * plays
            own = join(goal, part.sum(2) / 2)
            goal = goal + layer(f"goal_learns_{stage}", bend(layer(f"goal_hears_{stage}", join(own, _enemy(own)))))
        return Forecast(layer("losses", unit), layer("holds", goal))

    def chances(self, log_odds: Array) -> Array:
        return 0.5 + 0.5 * self.library.tanh(log_odds / 2)

    def sums(self, inputs: Inputs, forecast: Forecast) -> Sums:
        # The second column of a unit is its worth.
        return Sums(
            (forecast.losses * inputs.units[..., 1:2]).sum(2),
            (forecast.holds * inputs.stakes[..., :HORIZONS]).sum((2, 3))[..., None],
            (forecast.holds[..., -1] * inputs.stakes[..., HORIZONS]).sum(2)[..., None].clip(0, 1),
        )

    def reds_log_odds(self, inputs: Inputs, forecast: Forecast) -> Array:
        """Of winning: Red's view less Blue's."""
        (lost, to_score, decisive), holds, tallies = self.sums(inputs, forecast), forecast.holds, inputs.tallies
        library, join = self.library, self._join
        score, destroyed = tallies[..., :1] + to_score, _enemy(tallies[..., 1:2] + lost[..., -1:])
        doubt = (inputs.stakes[..., :HORIZONS] ** 2 * holds * (1 - holds)).sum((1, 2, 3))[:, None, None]
        doubt, lead, kills = library.sqrt(doubt + 0.1), score - _enemy(score), destroyed - _enemy(destroyed)
        spare = tallies[..., 2:] - lost
        own = join(
            (lead / doubt / 3).clip(-3, 3),
            library.tanh(lead / doubt / 2),
            (lead / 5).clip(-2, 2),
            1 / (doubt + 1 + 0 * lead),
            kills / 2,
            # What is destroyed settles a tie.
            library.tanh(4 * kills) * library.exp(-((lead / doubt) ** 2) / 2) / (doubt + 0.7),
            decisive,
            library.log(1.02 - decisive) / 2,
            (spare / 2).clip(-1, 2),
            library.tanh(2 * spare),
            library.tanh(8 * spare[..., :1]),
        )
        hidden = self._bend(self._layer("sums", join(own, _enemy(own), inputs.sides, _enemy(inputs.sides))))
        views = self._layer("verdict", join(hidden, own))[..., 0]
        return views[:, 0] - views[:, 1]

    def _layer(self, name: str, numbers: Array) -> Array:
        # numpy multiplies one large matrix much more quickly than a stack of small ones.
        rows = numbers.reshape(-1, numbers.shape[-1]) @ self.weights[name] + self.weights[f"{name}_bias"]
        return rows.reshape(*numbers.shape[:-1], -1)

    def _bend(self, numbers: Array) -> Array:
        return np.maximum(numbers, 0) if self.library is np else numbers.relu()

    def _join(self, *parts: Array) -> Array:
        return self.library.concatenate(parts, axis=-1)


def _enemy(numbers: Array) -> Array:
    return numbers[:, ::-1] if isinstance(numbers, np.ndarray) else numbers.flip(1)


@cache
def load_networks(path: Path = WEIGHTS_FILE) -> tuple[Network, ...]:
    """The file holds several, which learnt apart. Where they agree, they are seldom all wrong."""
    with np.load(path) as file:
        layers = {name: each.astype(np.float32) for name, each in file.items()}
    return tuple(Network(np, dict(zip(layers, each, strict=True))) for each in zip(*layers.values(), strict=True))


def save_networks(path: Path, networks: Sequence[Weights]) -> None:
    layers: dict[str, Any] = {name: np.array([each[name] for each in networks], np.float16) for name in networks[0]}
    np.savez_compressed(path, **layers)
