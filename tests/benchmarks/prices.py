"""Fits prices to results, and measures how fair they are.

python -m tests.benchmarks.prices fit FOLDER     from the games that `python -m game.ai.training FOLDER` played
python -m tests.benchmarks.prices fairness       plays skirmishes of equal points
"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
import typer
from msgspec.structs import replace

from game.ai.headless_battle import play_battle
from game.ai.judgement.matching import opening_chance
from game.ai.judgement.positions import RESULTS
from game.ai.training.games import read_games
from game.ai.training.tables import UNSEEN
from game.content.factions import bundled_factions, read_faction
from game.content.pricing import WEIGHTS, measures
from game.content.skirmish.plan import Plan

app = typer.Typer()
# A few dozen profiles cannot settle a dozen weights, so each is drawn towards a first guess. By Lanchester's square
# law, worth goes as the root of harm times toughness.
GUESSES = {"harm": 0.5, "share_at_range": 0.1, "toughness": 0.5, "pace": 0.3, "initiative": 0.03, "nerve": 0.1}
GUESSES |= {"unhindered": 0.05, "abilities": 0.06}
# How far a profile's true price is taken to lie from its present one, as a logarithm.
DOUBT = 0.18


def true_prices(games, profiles):
    """A game's margin, with the luck of its dice taken out, goes as the log of the ratio of its armies' true worth."""
    places = {_stats(profile): place for place, profile in enumerate(profiles)}
    points = np.array([profile.points for profile in profiles], dtype=float)
    games = [
        game for game in games if game.armies and all(_stats(each) in places for army in game.armies for each in army)
    ]
    counts = np.zeros((len(games), 2, len(profiles)))
    for number, game in enumerate(games):
        for side, army in enumerate(game.armies):
            for profile, count in army.items():
                counts[number, side, places[_stats(profile)]] += count
    worths = counts @ points
    shares = counts * points / worths[..., None]
    margins = np.array([game.lead + 200 * (game.result - 0.5) for game in games])
    rows = np.column_stack([np.log(worths[:, 0] / worths[:, 1]), shares[:, 0] - shares[:, 1]])
    slope = np.linalg.lstsq(rows, margins)[0][0]
    pull = np.diag([0, *[margins.std() / (slope * DOUBT)] * len(profiles)])
    slope, *errors = np.linalg.lstsq(np.vstack([rows, pull]), np.concatenate([margins, np.zeros(len(pull))]))[0]
    print(f"{len(games)} games. A tenth more points is worth a margin of {slope / 10:.0f}.")
    return points * np.exp(np.array(errors) / slope)


def formula(profiles, prices):
    rows = np.array([[measures(profile)[name] for name in WEIGHTS] for profile in profiles], dtype=float)
    pulls = np.diag([0.5 / GUESSES[name] if name in GUESSES else 0.01 for name in WEIGHTS])
    guesses = np.array([GUESSES.get(name, 0.0) for name in WEIGHTS])
    weights = np.linalg.lstsq(np.vstack([rows, pulls]), np.concatenate([np.log(prices), pulls @ guesses]))[0]
    return dict(zip(WEIGHTS, weights.round(3).tolist(), strict=True)), np.exp(abs(rows @ weights - np.log(prices))) - 1


def _stats(profile):
    return replace(profile, points=1)


@app.command()
def fit(folder: Path):
    """Prints each bundled profile's price, and the weights of the formula that prices any other."""
    profiles = {id: each for path in bundled_factions().values() for id, each in read_faction(path).profiles.items()}
    prices = true_prices(read_games(folder), list(profiles.values()))
    for (id, profile), price in zip(profiles.items(), prices, strict=True):
        print(f"{id:24} {profile.points:4} {price:6.1f}")
    weights, errors = formula(profiles.values(), prices)
    print(f"WEIGHTS = {weights}")
    print(f"Off by {np.median(errors):.0%} at the median, and {errors.max():.0%} at worst, on {len(errors)} profiles.")


def _reds_score(job):
    number, games, matched = job
    scenario = Plan(Random(number), opening_chance if matched else None).scenario()
    return np.mean([RESULTS[play_battle(scenario, "regular", "regular", seed).battle.winner] for seed in range(games)])


@app.command()
def fairness(skirmishes: int = 30, games: int = 60, matched: bool = True, first: int = UNSEEN, jobs: int = 2):
    """Quick battles. `--no-matched` takes the first army that is mustered, and so measures the prices alone."""
    with ProcessPoolExecutor(jobs) as pool:
        scores = np.array(list(pool.map(_reds_score, [(first + n, games, matched) for n in range(skirmishes)])))
    print(f"Within 35-65%: {(abs(scores - 0.5) <= 0.15 + 1e-9).sum()} of {skirmishes}, over {games} games each.")
    print("Red scored", " ".join(f"{score:.0%}" for score in sorted(scores)))


if __name__ == "__main__":
    app()
