"""What a match came to."""

import csv
import math
import re
from collections.abc import Sequence
from typing import TextIO

import numpy as np
from msgspec import Struct

from game.ai.simulator.series import Game, Match
from game.rules.table import SIDES, Side

_Z_95 = 1.959964


class Share(Struct):
    """A share of the games, a draw counting half, with its 95% interval."""

    rate: float
    low: float
    high: float


class Timing(Struct):
    p50: float
    p99: float
    max: float


class UnitTally(Struct):
    """The points that it destroyed and lost in an average game, and the share of games that it lived through."""

    id: str
    name: str
    army: Side
    dealt: float
    taken: float
    survived: float


class Tally(Struct):
    """Sides are the players as the match names them, except in `army_score`."""

    scenario: str
    players: dict[Side, str]
    seed: int
    swap: bool
    games: int
    interrupted: bool
    wins: dict[Side, int]
    draws: int
    score: dict[Side, Share]
    army_score: dict[Side, Share]
    rounds: int
    # How many games ended in each round.
    lengths: dict[int, int]
    cpu_seconds: float
    think_ms: dict[Side, Timing]
    think_cpu_ms: dict[Side, Timing]
    units: list[UnitTally]


def share(points: float, games: int) -> Share:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not games:
        return Share(0.5, 0.0, 1.0)
    rate, spread = points / games, _Z_95**2 / games
    middle = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    return Share(round(rate, 4), round(max(0.0, middle - half), 4), round(min(1.0, middle + half), 4))


def tally(match: Match, games: Sequence[Game]) -> Tally:
    wins = {side: sum(game.winner == side for game in games) for side in SIDES}
    draws = len(games) - sum(wins.values())
    decided = [game for game in games if game.winner != "draw"]
    army_wins = {side: sum((game.winner == side) != game.swapped for game in decided) for side in SIDES}
    thoughts = {side: [thought for game in games for thought in game.thoughts[side]] for side in SIDES}
    lengths = [game.rounds for game in games]
    return Tally(
        scenario=match.scenario.name,
        players=match.players,
        seed=match.seed,
        swap=match.swap,
        games=len(games),
        interrupted=len(games) < match.games,
        wins=wins,
        draws=draws,
        score={side: share(wins[side] + draws / 2, len(games)) for side in SIDES},
        army_score={side: share(army_wins[side] + draws / 2, len(games)) for side in SIDES},
        rounds=sum(lengths),
        lengths={length: lengths.count(length) for length in sorted(set(lengths))},
        cpu_seconds=round(sum(game.cpu_seconds for game in games), 3),
        think_ms={side: _timing([thought.wall for thought in thoughts[side]]) for side in SIDES},
        think_cpu_ms={side: _timing([thought.cpu for thought in thoughts[side]]) for side in SIDES},
        units=[
            UnitTally(
                id=deeds[0].id,
                name=deeds[0].name,
                army=deeds[0].side,
                dealt=round(sum(each.dealt for each in deeds) / len(games), 2),
                taken=round(sum(each.lost for each in deeds) / len(games), 2),
                survived=round(sum(each.fell_in_round is None for each in deeds) / len(games), 4),
            )
            for deeds in zip(*(game.deeds for game in games), strict=True)
        ],
    )


def write_csv(games: Sequence[Game], file: TextIO) -> None:
    """A row a game."""
    rows = [
        {"game": game.number, "seed": game.seed, "swapped": int(game.swapped), "winner": game.winner}
        | {"rounds": game.rounds}
        | {f"{side} score": game.score[side] for side in SIDES}
        | {f"{side} points lost": round(game.points_lost[side], 1) for side in SIDES}
        | {f"dealt by {deeds.id}": round(deeds.dealt, 1) for deeds in game.deeds}
        | {f"taken by {deeds.id}": round(deeds.lost, 1) for deeds in game.deeds}
        for game in games
    ]
    if rows:
        csv.writer(file).writerows([map(_heading, rows[0]), *(row.values() for row in rows)])


def _heading(text: str) -> str:
    """It begins with words of ours, but a spreadsheet may cut the unit's id in it at a separator."""
    return re.sub(r"(?<=[,;|])(?=[\s\"]*[-=+@])", "'", text)


def _timing(seconds: Sequence[float]) -> Timing:
    return Timing(*(round(1000 * float(each), 2) for each in np.percentile(seconds or [0.0], [50, 99, 100])))
