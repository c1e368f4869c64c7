"""Fits the network to games, by temporal differences."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from game.ai.judgement.inputs import Numbers
from game.ai.judgement.network import LAYERS, POINTS, judge, load_weights
from game.ai.training.games import Game

# How much of a position's target comes from later targets, and not from the network's word on the next position.
_LAMBDA = 0.85
_BATCH = 256
_RATE = 2e-3


class _Lot:
    """Games whose positions have one size, end to end."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        self.inputs = [
            torch.from_numpy(np.concatenate(parts)) for parts in zip(*(game.positions for game in games), strict=True)
        ]
        self.size = len(self.inputs[0])
        self.targets = torch.zeros(self.size, 2)

    def answers(self, weights: dict[str, Any], rows: Any) -> Any:
        return judge(torch, weights, *(each[rows].float() for each in self.inputs))

    def retarget(self, weights: dict[str, Any], trust: float) -> None:
        with torch.no_grad():
            said = torch.cat([self.answers(weights, rows) for rows in torch.arange(self.size).split(2 * _BATCH)])
            said[:, 1] = said[:, 1].sigmoid()
        each_game = np.split(said.numpy(), np.cumsum([len(game.gains) for game in self.games])[:-1])
        targets = [_targets(game, part, trust) for game, part in zip(self.games, each_game, strict=True)]
        self.targets = torch.from_numpy(np.concatenate(targets))


def _targets(game: Game, said: Numbers, trust: float) -> Numbers:
    """What came after a move drawn at random says little about the position before it, so less of it is passed back."""
    targets = np.zeros_like(said)
    to_gain, chance = 0.0, game.result
    rows = zip((game.gains / POINTS).tolist(), game.explored.tolist(), said.tolist(), strict=True)
    for number, (gain, explored, (own_gain, own_chance)) in reversed(list(enumerate(rows))):
        to_gain += gain
        targets[number] = to_gain, chance
        share = trust * (0.5 if explored else 1 - _LAMBDA)
        to_gain, chance = to_gain + share * (own_gain - to_gain), chance + share * (own_chance - chance)
    return targets


def learn(games: Sequence[Game], passes: int, start: Path | None, out: Path, say: Callable[[str], object]) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    weights = {name: torch.tensor(each) for name, each in load_weights(start).items()} if start else _fresh()
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], _RATE, weight_decay=0.05)
    by_size = defaultdict(list)
    for game in games:
        by_size[game.positions.posts.shape[2:4]].append(game)
    lots, luck = [_Lot(each) for each in by_size.values()], random.Random(0)
    for number in range(passes):
        for lot in lots:
            # A fresh network's word is worth nothing.
            lot.retarget(weights, trust=1.0 if start or number else 0.0)
        batches = [(lot, rows) for lot in lots for rows in torch.randperm(lot.size).split(_BATCH)]
        luck.shuffle(batches)
        errors = []
        for step, (lot, rows) in enumerate(batches):
            done = (number + step / len(batches)) / passes
            optimiser.param_groups[0]["lr"] = (
                _RATE * min(1.0, 0.05 + 30 * done) * (0.51 + 0.49 * math.cos(math.pi * done))
            )
            said, wanted = lot.answers(weights, rows), lot.targets[rows]
            points = torch.nn.functional.huber_loss(said[:, 0], wanted[:, 0])
            chance = torch.nn.functional.binary_cross_entropy_with_logits(said[:, 1], wanted[:, 1])
            optimiser.zero_grad()
            ((points + chance) * len(rows) / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimiser.step()
            errors.append((points.item(), chance.item()))
        say("Pass {}: errors {:.4f} in points and {:.4f} in the chance to win.".format(number + 1, *np.mean(errors, 0)))
    np.savez_compressed(out, **{name: each.detach().numpy() for name, each in weights.items()})


def _fresh() -> dict[str, Any]:
    weights = {name: torch.randn(shape) * 0.6 / math.sqrt(shape[0]) for name, shape in LAYERS.items()}
    return weights | {f"{name}_bias": torch.zeros(outputs) for name, (_, outputs) in LAYERS.items()}
