"""Fits prices to results, and measures how fair they are.

python -m tests.benchmarks.prices fit          plays skirmishes, and prints the prices that their results give
python -m tests.benchmarks.prices fairness     plays skirmishes of equal points
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import NamedTuple

import numpy as np
import typer
from msgspec.structs import replace

from game.ai.headless_battle import play_battle
from game.ai.judgement import gains
from game.ai.judgement.matching import opening_chance
from game.ai.judgement.positions import RESULTS
from game.ai.training.tables import UNSEEN, drawn_scenario
from game.content.factions import bundled_factions, read_faction
from game.content.pricing import WEIGHTS, measures
from game.content.skirmish.plan import Plan
from game.rules.table import SIDES
from game.rules.units import Band

app = typer.Typer()
# A few dozen profiles cannot settle a dozen weights, so each is drawn towards a first guess. By Lanchester's square
# law, worth goes as the root of harm times toughness.
GUESSES = {"harm": 0.5, "share_at_range": 0.1, "toughness": 0.5, "pace": 0.3, "initiative": 0.03, "nerve": 0.1}
GUESSES |= {"unhindered": 0.05, "abilities": 0.06}
# How far a profile's true price is taken to lie from its present one, as a logarithm.
DOUBT = 0.18

# What a win adds to a game's margin, in army points: prices are to make even chances, more than even losses.
A_WIN = 800


class Game(NamedTuple):
    """Each army's profiles, with how many models or companies had each. The margin and the luck are Red's."""

    armies: list[Counter]
    margin: float
    luck: float


def armies_of(scenario):
    armies = {side: Counter() for side in SIDES}
    for unit in scenario.fielded.values():
        members = unit.models if isinstance(unit, Band) else [unit] * unit.companies
        armies[unit.side].update(_stats(scenario.profiles[each.profile]) for each in members)
    return list(armies.values())


def played(number):
    """One in eight has the classic rules. One in seven has uneven armies, which show what a point is worth."""
    scenario = drawn_scenario(number, "standard" if number % 8 else "classic", uneven=0.0 if number % 7 else 0.25)
    record = play_battle(scenario, "regular", "regular", number)
    luck, before, events = 0.0, record.start, []
    for entry in record.entries:
        events += entry.events
        # A squad's losses come only once it has said who takes the hits.
        if not entry.after.pending:
            luck, before, events = luck + gains.luck(before, events), entry.after, []
    lead = gains.lead(record.battle) - gains.lead(record.start)
    return Game(armies_of(scenario), lead + A_WIN * (RESULTS[record.battle.winner] - 0.5), luck)


def true_prices(games, profiles):
    """A game's margin, with the luck of its dice taken out, goes as the log of the ratio of its armies' true worth."""
    places = {_stats(profile): place for place, profile in enumerate(profiles)}
    points = np.array([profile.points for profile in profiles], dtype=float)
    counts = np.zeros((len(games), 2, len(profiles)))
    for number, game in enumerate(games):
        for side, army in enumerate(game.armies):
            for profile, count in army.items():
                counts[number, side, places[profile]] += count
    worths = counts @ points
    shares = counts * points / worths[..., None]
    margins, lucks = np.array([(game.margin, game.luck) for game in games]).T
    margins = margins - np.polyfit(lucks, margins, 1)[0] * lucks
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
def fit(games: int = 5000, first: int = 10_000, jobs: int = 2):
    """Prints each bundled profile's price, and the weights of the formula that prices any other."""
    with ProcessPoolExecutor(jobs) as pool:
        report(list(pool.map(played, range(first, first + games))))


def report(games):
    profiles = {id: each for path in bundled_factions().values() for id, each in read_faction(path).profiles.items()}
    prices = true_prices(games, list(profiles.values()))
    for (id, profile), price in zip(profiles.items(), prices, strict=True):
        print(f"{id:24} {profile.points:4} {price:6.1f}")
    weights, errors = formula(profiles.values(), prices)
    print(f"WEIGHTS = {weights}")
    print(f"Off by {np.median(errors):.0%} at the median, and {errors.max():.0%} at worst, on {len(errors)} profiles.")


def _reds_score(job):
    """Each game but the first has a table of its own, unless `one_table`."""
    number, games, matched, one_table = job
    plan, results = Plan(Random(number), opening_chance if matched else None), []
    plan.wanted_mission, scenario = plan.mission, plan.scenario()
    for force in plan.forces.values():
        force.by_hand = True
    for seed in range(games):
        results.append(RESULTS[play_battle(scenario, "regular", "regular", seed).battle.winner])
        if not one_table:
            plan.generate_table()
            scenario = plan.scenario()
    return np.mean(results)


@app.command()
def fairness(
    skirmishes: int = 30,
    games: int = 60,
    matched: bool = True,
    one_table: bool = True,
    first: int = UNSEEN,
    jobs: int = 2,
):
    """Quick battles. `--no-matched` takes the first army mustered, and `--no-one-table` measures the armies alone."""
    with ProcessPoolExecutor(jobs) as pool:
        skirmish_jobs = [(first + n, games, matched, one_table) for n in range(skirmishes)]
        scores = np.array(list(pool.map(_reds_score, skirmish_jobs)))
    print(f"Within 35-65%: {(abs(scores - 0.5) <= 0.15 + 1e-9).sum()} of {skirmishes}, over {games} games each.")
    print("Red scored", " ".join(f"{score:.0%}" for score in sorted(scores)))


if __name__ == "__main__":
    app()
