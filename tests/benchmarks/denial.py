"""What each tactic is worth: `python -m tests.benchmarks.denial [TACTIC...] [--level regular] [--games 300]`.

A player who never uses the tactic meets the same player who may, and plays each seed once with either army.
"""

from concurrent.futures import ProcessPoolExecutor

import typer

from game.ai.headless_battle import play_battle
from game.ai.levels import COMMANDERS
from game.rules.table import SIDES, opponent
from tests.benchmarks.census import SEED, scenario_of
from tests.benchmarks.ladder import share

# The scenario that shows each off.
SHOWCASES = {
    "aiming": "the_salt_cut",
    "early turns": "winter_quarters",
    "forming and splitting": "harvest_home",
    "crossing": "the_causeways",
    "command": "winter_quarters",
}


def denied_score(job):
    tactic, id, level, seed, side = job
    whole = COMMANDERS[level]
    denied = whole._replace(weights=whole.weights._replace(forgoes=frozenset({tactic})))
    winner = play_battle(scenario_of(id), seed=seed, **{side: denied, opponent(side): whole}).battle.winner
    return 0.5 if winner == "draw" else float(winner == side)


def main(
    tactics: list[str] = typer.Argument(None),  # noqa: B008
    level: str = "regular",
    games: int = 300,
    seed: int = SEED,
    jobs: int = 2,
    scenario: str = typer.Option(None, help="In place of the one that shows the tactic off."),
):
    print("| denied | scenario | scores | as Red | as Blue |")
    with ProcessPoolExecutor(jobs) as pool:
        for tactic in tactics or SHOWCASES:
            id = scenario or SHOWCASES[tactic]
            battles = [(tactic, id, level, seed + game // 2, SIDES[game % 2]) for game in range(games)]
            scores = list(pool.map(denied_score, battles))
            armies = (f"{sum(each) / len(each):.0%}" for each in (scores[::2], scores[1::2]))
            print(f"| {tactic} | `{id}` | {share(scores)} |", " | ".join(armies), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
