"""`python -m game.ai.training FOLDER`: plays and learns by turns, and writes the game's weights file.

Stopped, it carries on from what the folder holds.
"""

import math
import shutil
from functools import partial
from pathlib import Path

import typer

from game.ai.judgement.network import WEIGHTS_FILE, Weights, load_networks, save_networks
from game.ai.training.games import GAMES_A_TABLE, play_table, read_games
from game.processes import Workers

# For each generation: its tables, and the passes over all games so far. The first is played by the scripts, and any
# later one with the networks before it.
GENERATIONS = ((700, 6), (100, 4), (110, 3))
NETWORKS = 4


def main(folder: Path, jobs: int = 2, share: float = 1.0, out: Path = WEIGHTS_FILE) -> None:
    """`--share` plays only that share of the games, for a trial."""
    folder.mkdir(parents=True, exist_ok=True)
    workers, before, first = Workers(jobs), None, 0
    for generation, (tables, passes) in enumerate(GENERATIONS, 1):
        numbers = range(first, first + math.ceil(tables * share))
        unplayed = [number for number in numbers if not (folder / f"{number:06}.games").exists()]
        typer.echo(f"Generation {generation}: {len(unplayed) * GAMES_A_TABLE} games to play.")
        for played in [workers.submit(partial(play_table, number, before, folder)) for number in unplayed]:
            played.result()
        if not (learnt := folder / f"generation-{generation}.npz").exists():
            learning = [workers.submit(partial(_learnt, folder, passes, before, each)) for each in range(NETWORKS)]
            save_networks(learnt, [each.result() for each in learning])
        before, first = learnt, numbers.stop
    workers.close()
    shutil.copyfile(learnt, out)


def _learnt(folder: Path, passes: int, before: Path | None, number: int) -> Weights:
    from game.ai.training.learning import learn

    start = load_networks(before)[number].weights if before else None
    return learn(read_games(folder), passes, start, number, lambda line: typer.echo(f"Network {number + 1}. {line}"))


if __name__ == "__main__":
    typer.run(main)
