"""`rabble sim`."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from game.ai.players import LEVELS
from game.cli.common import AsJson, ScenarioName, Seed, check_overwrite, seed_or_any
from game.content.files import BadFile

WORKER_DIED, INTERRUPTED = 1, 130
MOST_GAMES, MOST_JOBS = 1_000_000, 61

commands = typer.Typer()
Level = Annotated[str, typer.Option(metavar="LEVEL", help=f"{', '.join(LEVELS)}, or a bot as FILE.py:CLASS.")]


@commands.command()
def sim(
    scenario: ScenarioName,
    red: Level = "regular",
    blue: Level = "regular",
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many to play.")] = 100,
    seed: Seed = None,
    swap: Annotated[bool, typer.Option("--swap", help="The players change armies in every second game.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes; by default one a core.")] = None,
    as_json: AsJson = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")] = None,
    save_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep each game as a save.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the --csv file if there is one.")] = False,
) -> None:
    """Play the computer against itself, with no window. Ctrl-C stops, and prints the games so far."""
    import msgspec
    from rich.console import Console
    from rich.progress import track

    from game.ai.simulator.bots import find_player
    from game.ai.simulator.report import print_tally
    from game.ai.simulator.series import Game, Match, play_match
    from game.ai.simulator.tally import tally, write_csv
    from game.content.scenarios import load_scenario
    from game.processes import WorkerDied

    match = Match(load_scenario(scenario), {"red": red, "blue": blue}, games, seed_or_any(seed), swap, save_dir)
    for name in (red, blue):
        find_player(name)
    if csv:
        check_overwrite(csv, force)
        _check_writable(csv)
    played: list[Game] = []
    console = Console(stderr=True)
    status = INTERRUPTED
    try:
        with suppress(KeyboardInterrupt), closing(play_match(match, min(jobs or _cores(), MOST_JOBS))) as results:
            bar = track(results, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
            played.extend(bar)
    except WorkerDied:
        typer.echo(
            f"rabble: a worker process died, so the match stopped after {len(played)} of {games} games.", err=True
        )
        status = WORKER_DIED
    outcome = tally(match, played)
    try:
        if as_json:
            print(msgspec.json.encode(outcome).decode())
        else:
            print_tally(outcome)
    finally:
        # The games are kept even if the report cannot be printed.
        if csv and played:
            try:
                with csv.open("w", encoding="utf-8-sig", newline="") as file:
                    write_csv(played, file)
            except OSError as error:
                raise BadFile(csv, "", f"cannot be written ({error.strerror})") from None
    if outcome.interrupted:
        raise typer.Exit(status)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check_writable(path: Path) -> None:
    """Before the games rather than after, and without emptying the file or leaving a new one."""
    is_new = not os.path.lexists(path)
    try:
        path.open("a").close()
        if is_new:
            path.unlink()
    except OSError as error:
        raise BadFile(path, "", f"cannot be written ({error.strerror})") from None
