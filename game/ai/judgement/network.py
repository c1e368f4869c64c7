"""The network. One function serves numpy for play and torch for training, so the two cannot differ."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from game.ai.judgement.inputs import PAIR_INPUTS, PLACE_INPUTS, POST_INPUTS, SIDE_INPUTS, UNIT_INPUTS
from game.folders import ASSETS

WEIGHTS_FILE = ASSETS / "judgement.npz"
# The first output counts in so many points.
POINTS = 100.0
_UNIT, _PAIR, _POST, _WHOLE = 40, 24, 16, 64
# Each layer's inputs and outputs.
LAYERS = {
    "unit": (UNIT_INPUTS, _UNIT),
    "unit_time": (SIDE_INPUTS, _UNIT),
    "pair": (2 * PAIR_INPUTS, _PAIR),
    "pair_own": (_UNIT, _PAIR),
    "pair_enemy": (_UNIT, _PAIR),
    "fighter": (_UNIT, _UNIT),
    "fighter_gives": (_PAIR, _UNIT),
    "fighter_takes": (_PAIR, _UNIT),
    "fighter_best": (_PAIR, _UNIT),
    "post": (POST_INPUTS, _POST),
    "post_unit": (_UNIT, _POST),
    "place": (2 * PLACE_INPUTS, _UNIT),
    "place_posts": (2 * _POST, _UNIT),
    "place_time": (SIDE_INPUTS, _UNIT),
    "whole": (4 * _UNIT + 2 * SIDE_INPUTS, _WHOLE),
    "verdict": (_WHOLE, 2),
    "direct": (2 * _UNIT, 2),
}
Array = Any
Weights = Mapping[str, Array]


def judge(
    library: Any, weights: Weights, units: Array, pairs: Array, posts: Array, places: Array, sides: Array
) -> Array:
    """For each of some stacked `Inputs`: what Red has still to gain, and the log of the odds that Red wins.

    Each is Red's view less Blue's, so that it cannot favour a side. `library` is numpy or torch.
    """

    def layer(name: str, numbers: Array) -> Array:
        return numbers @ weights[name] + weights[f"{name}_bias"]

    def bend(numbers: Array) -> Array:
        return numbers.clip(0, None)

    def enemy(numbers: Array) -> Array:
        return numbers[:, [1, 0]]

    def join(*parts: Array) -> Array:
        return library.concatenate(parts, axis=-1)

    present, real = units[..., :1], places[..., :1]
    unit = bend(layer("unit", units) + layer("unit_time", sides)[:, :, None])
    facing = layer("pair", join(pairs, enemy(pairs).swapaxes(2, 3)))
    pair = bend(facing + layer("pair_own", unit)[:, :, :, None] + enemy(layer("pair_enemy", unit))[:, :, None])
    pair = pair * (present[:, :, :, None] * enemy(present)[:, :, None])
    met = layer("fighter_gives", pair.sum(3) / 4) + layer("fighter_takes", enemy(pair.sum(2)) / 4)
    fighter = (unit + bend(layer("fighter", unit) + met + layer("fighter_best", library.amax(pair, 3)))) * present
    post = (bend(layer("post", posts) + layer("post_unit", fighter)[:, :, :, None]) * present[:, :, :, None]).sum(2) / 2
    held = layer("place", join(places, enemy(places))) + layer("place_posts", join(post, enemy(post)))
    place = bend(held + layer("place_time", sides)[:, :, None]) * real
    own = join(fighter.sum(2) / 6, place.sum(2) / 3)
    views = layer("verdict", bend(layer("whole", join(own, enemy(own), sides, enemy(sides))))) + layer("direct", own)
    return views[:, 0] - views[:, 1]


@cache
def load_weights(path: Path = WEIGHTS_FILE) -> Weights:
    with np.load(path) as file:
        return dict(file)
