"""The table of docs/computer.md: `python -m tests.benchmarks.ladder [RED:BLUE ...] [--games 400]`.

Each pair of games has a generated table of its own, on which the players change armies. A level with `old-` before its
name is the first release's, and plays mirrored skirmishes under the classic rules. The rest play the standard rules,
with each kind of mission in turn.
"""

import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import typer

from game.ai.headless_battle import play_battle
from game.ai.players import decide
from game.ai.simulator.tally import share as score_of
from game.ai.training.tables import UNSEEN, drawn_scenario
from game.content.skirmish.missions import KINDS
from tests.benchmarks.first_release import FirstRelease, mirrored_skirmish

PAIRINGS = [
    "warlord:old-warlord",
    "warlord:regular",
    "warlord:veteran",
    "veteran:regular",
    "regular:recruit",
    "regular:old-regular",
]


def play_pair(job):
    """The kind of mission, the first player's two results, and the CPU seconds of each of its decisions."""
    first, second, number = job
    if isinstance(second, str) and second.startswith("old-"):
        scenario, second = mirrored_skirmish(number), FirstRelease(second.removeprefix("old-"))
    else:
        scenario = drawn_scenario(number, "standard", KINDS[number % len(KINDS)])
    results, seconds = [], []

    def ask(player, battle):
        began, decision = time.process_time(), decide(player, battle)
        if player is first:
            seconds.append(time.process_time() - began)
        return decision

    for side, players in (("red", (first, second)), ("blue", (second, first))):
        winner = play_battle(scenario, *players, number, ask).battle.winner
        results.append(0.5 if winner == "draw" else float(winner == side))
    return scenario.mission.kind, results, seconds


def share(results):
    score = score_of(sum(results), len(results))
    return f"{score.rate:.1%} ({100 * score.low:.0f}-{100 * score.high:.0f})"


def main(pairings: list[str] = typer.Argument(None), games: int = 400, first: int = UNSEEN, jobs: int = 2):  # noqa: B008
    with ProcessPoolExecutor(jobs) as pool:
        for pairing in pairings or PAIRINGS:
            by_kind, seconds = defaultdict(list), []
            for kind, results, thinking in pool.map(
                play_pair, [(*pairing.split(":"), first + n) for n in range(games // 2)]
            ):
                by_kind[kind] += results
                seconds += thinking
            everything = [result for results in by_kind.values() for result in results]
            median, slow = 1000 * np.percentile(seconds, (50, 99))
            print(
                f"| {pairing} | {len(everything)} | {share(everything)} | {median:.0f} ms, p99 {slow:.0f} ms |",
                flush=True,
            )
            if len(by_kind) > 1:
                print(
                    "   ",
                    "; ".join(f"{kind} {share(results)}" for kind, results in sorted(by_kind.items())),
                    flush=True,
                )


if __name__ == "__main__":
    typer.run(main)
