"""Fits the network to games, by temporal differences."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import typer

from game.ai.judgement.goal_inputs import HORIZONS
from game.ai.judgement.inputs import Inputs
from game.ai.judgement.network import LAYERS, Forecast, Network, Weights, load_networks
from game.ai.judgement.rows import Numbers
from game.ai.training.games import read_games
from game.ai.training.outcomes import Game, Steps

# How much of a position's target comes from later targets, and not from the network's word on the next position.
# What came after a move drawn at random says little about the position before it, so less of that is passed back.
_LAMBDA, _LAMBDA_EXPLORED = 0.9, 0.6
_BATCH = 192
_RATE = 2.5e-3
# How much an error counts: in a unit of a hundred points, against one in a goal.
_A_UNIT = 1.5


class _Said(NamedTuple):
    """A `Forecast` for every position, padded to one size, and Red's chance to win."""

    losses: Numbers
    holds: Numbers
    chance: Numbers


class _Lot(NamedTuple):
    """Positions of one size, and their numbers among all positions."""

    inputs: Inputs
    numbers: Any


class _Lessons:
    """All the games' positions end to end, with what the network last said of each and what it should have said."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.steps = Steps(*map(np.concatenate, zip(*(game.steps for game in games), strict=True)))
        self.lengths = np.array([len(game.steps.explored) for game in games])
        self.ends, self.results = np.cumsum(self.lengths), np.array([game.result for game in games], np.float32)
        shapes = (*self.steps.lost.shape, HORIZONS), (*self.steps.held.shape, HORIZONS), self.steps.explored.shape
        self.said, self.wanted = (_Said(*(np.zeros(shape, np.float16) for shape in shapes)) for _ in range(2))
        by_size = defaultdict(list)
        for game, start in zip(games, self.ends - self.lengths, strict=True):
            units, pairs, parts, *rest = game.positions
            sizes = units[..., 0].sum(2).max(1).clip(1).astype(int)
            for size in set(sizes.tolist()):
                (rows,) = np.nonzero(sizes == size)
                cut = units[rows, :, :size], pairs[rows, :, :size, :size], parts[rows, :, :size]
                by_size[size, parts.shape[3]].append((*cut, *(each[rows] for each in rest), start + rows))
        self.lots = []
        while by_size:
            *inputs, numbers = map(np.concatenate, zip(*by_size.popitem()[1], strict=True))
            self.lots.append(_Lot(Inputs(*inputs), numbers))

    def batches(self, luck: random.Random) -> list[tuple[_Lot, Any]]:
        found = [
            (lot, rows)
            for lot in self.lots
            for rows in np.array_split(torch.randperm(len(lot.numbers)).numpy(), math.ceil(len(lot.numbers) / _BATCH))
        ]
        luck.shuffle(found)
        return found

    def errors(self, network: Network, lot: _Lot, rows: Any) -> Any:
        """In the losses, the goals and the chance to win. It also notes what the network said."""
        inputs, numbers = Inputs(*(torch.from_numpy(each[rows]).float() for each in lot.inputs)), lot.numbers[rows]
        log_odds = network.log_odds(inputs)
        # The one result of a game would only blur what its units and goals have taught.
        forecast = Forecast(*(each.detach().sigmoid() for each in log_odds))
        answers = *log_odds, network.reds_log_odds(inputs, forecast)
        counts = _A_UNIT * inputs.units[..., 1:2], inputs.goals[..., :1], 1.0
        errors = []
        for answer, count, said, wanted in zip(answers, counts, self.said, self.wanted, strict=True):
            place = numbers, *map(slice, answer.shape[1:])
            said[place] = answer.detach().sigmoid().numpy()
            # Cross-entropy, written out since luck can put a target a little outside 0 to 1.
            error = torch.nn.functional.softplus(answer) - answer * torch.from_numpy(wanted[place]).float()
            errors.append((error * count).sum())
        return torch.stack(errors) / _BATCH

    def retarget(self, trust: float) -> None:
        """Works back from the end of every game at once."""
        going = np.arange(len(self.ends))
        losses = np.zeros((len(going), *self.said.losses.shape[1:]), np.float32)
        holds, chance = self.steps.held[self.ends - 1, ..., None].repeat(HORIZONS, -1).astype(np.float32), self.results
        for back in range(1, self.lengths.max() + 1):
            kept = self.lengths[going] >= back
            going, losses, holds, chance = going[kept], losses[kept], holds[kept], chance[kept]
            numbers = self.ends[going] - back
            lost, left, heir, held, round_end, explored = (each[numbers].astype(np.float32) for each in self.steps)
            losses, over = np.take_along_axis(losses, heir.astype(int)[..., None], 2), round_end > 0
            # As a round ends, the horizons but the last come one nearer.
            losses[over, ..., 1:-1], holds[over, ..., 1:-1] = losses[over, ..., :-2], holds[over, ..., :-2]
            losses[over, ..., 0], holds[over, ..., 0] = 0.0, held[over]
            losses = lost[..., None] + left[..., None] * losses
            share = trust * (1 - np.where(explored, _LAMBDA_EXPLORED, _LAMBDA)).astype(np.float32)
            losses, holds, chance = self._blended((losses, holds, chance), numbers, share)

    def _blended(self, targets: Sequence[Numbers], numbers: Any, share: Numbers) -> Iterator[Numbers]:
        for target, said, wanted in zip(targets, self.said, self.wanted, strict=True):
            wanted[numbers] = target
            yield target + share.reshape(-1, *[1] * (target.ndim - 1)) * (said[numbers] - target)


def learn_from(folder: Path, passes: int, before: Path | None, number: int) -> Weights:
    """The network of that number, fitted to the folder's games: from the weights in `before`, or from nothing."""
    start = load_networks(before)[number].weights if before else None
    return learn(read_games(folder), passes, start, number, lambda line: typer.echo(f"Network {number + 1}. {line}"))


def learn(
    games: Sequence[Game], passes: int, start: Weights | None, seed: int, say: Callable[[str], object]
) -> Weights:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    weights = {name: torch.tensor(each) for name, each in start.items()} if start else _fresh()
    optimiser = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], weight_decay=0.05, fused=True)
    network, lessons, luck = Network(torch, weights), _Lessons(games), random.Random(seed)
    with torch.no_grad():
        for lot, rows in lessons.batches(luck) if start else ():
            lessons.errors(network, lot, rows)
    for number in range(passes):
        # A fresh network's word is worth nothing.
        lessons.retarget(trust=1.0 if start or number else 0.0)
        batches, errors = lessons.batches(luck), []
        for step, (lot, rows) in enumerate(batches):
            done = (number + step / len(batches)) / passes
            optimiser.param_groups[0]["lr"] = _RATE * min(1.0, 0.05 + 30 * done) * (1.01 - done)
            found = lessons.errors(network, lot, rows)
            optimiser.zero_grad()
            found.sum().backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 10.0, foreach=True)
            optimiser.step()
            errors.append(found.tolist())
        words = "Pass {}: errors {:.3f} in losses, {:.3f} in goals and {:.4f} in the chance to win."
        say(words.format(number + 1, *np.mean(errors, 0)))
    return {name: each.detach().numpy() for name, each in weights.items()}


def _fresh() -> dict[str, Any]:
    weights = {name: torch.randn(shape) * 0.7 / math.sqrt(shape[0]) for name, shape in LAYERS.items()}
    return weights | {f"{name}_bias": torch.zeros(outputs) for name, (_, outputs) in LAYERS.items()}
