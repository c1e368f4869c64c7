"""`python -m game.ai.training FOLDER`: plays and learns by turns, and writes the game's weights file.

Stopped, it carries on from what the folder holds.
"""

import shutil
from functools import partial
from pathlib import Path

import typer

from game.ai.judgement.network import WEIGHTS_FILE
from game.ai.training.games import GAMES_A_TABLE, play_table, read_games
from game.processes import Workers

# For each generation: its tables, and the passes over all games so far. The first is played by the scripts, and any
# later one with the network before it.
GENERATIONS = ((700, 6), (100, 4), (110, 3))


def main(folder: Path, jobs: int = 2) -> None:
    from game.ai.training.learning import learn

    folder.mkdir(parents=True, exist_ok=True)
    workers, network, first = Workers(jobs), None, 0
    for generation, (tables, passes) in enumerate(GENERATIONS, 1):
        unplayed = [number for number in range(first, first + tables) if not (folder / f"{number:06}.games").exists()]
        typer.echo(f"Generation {generation}: {len(unplayed) * GAMES_A_TABLE} games to play.")
        for played in [workers.submit(partial(play_table, number, network, folder)) for number in unplayed]:
            played.result()
        if not (learnt := folder / f"generation-{generation}.npz").exists():
            learn(read_games(folder), passes, network, learnt, typer.echo)
        network, first = learnt, first + tables
    workers.close()
    shutil.copyfile(learnt, WEIGHTS_FILE)


if __name__ == "__main__":
    typer.run(main)
