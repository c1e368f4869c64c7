"""`python -m game.ai.training FOLDER`: plays and learns by turns, and writes the game's weights file.

Stopped, it carries on from what the folder holds.
"""

import math
import shutil
from functools import partial
from pathlib import Path

import typer

from game.ai.judgement.network import WEIGHTS_FILE, save_networks
from game.ai.training.games import GAMES_A_TABLE, play_table
from game.ai.training.learning import learn_from
from game.processes import Workers

# For each generation: its tables, and the passes over all games so far. The first is played by the scripts, and any
# later one with the networks before it.
GENERATIONS = ((700, 6), (100, 4), (110, 3))
NETWORKS = 4


# A worker cannot import this file, so all that it is given to do lives in others.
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
            learning = [workers.submit(partial(learn_from, folder, passes, before, each)) for each in range(NETWORKS)]
            save_networks(learnt, [each.result() for each in learning])
        before, first = learnt, numbers.stop
    workers.close()
    shutil.copyfile(learnt, out)


if __name__ == "__main__":
    typer.run(main)
