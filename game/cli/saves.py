"""`rabble resume`, `rabble replay` and `rabble report`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.common import need_display
from game.content.files import BadFile

commands = typer.Typer()
DISAGREES = 1
_SAVE_HELP = "A save's file, or the name that you gave it."
SaveName = Annotated[str, typer.Argument(metavar="SAVE", help=_SAVE_HELP)]


@commands.command()
def resume(save: Annotated[str | None, typer.Argument(metavar="[SAVE]", help=_SAVE_HELP)] = None) -> None:
    """Play on from a save: by default, the latest unfinished battle."""
    from game.content.saves.folder import find_save
    from game.content.saves.format import read_save

    path = _latest() if save is None else find_save(save)
    record = read_save(path)
    need_display()
    from game.ui.battle.screen import BattleScreen
    from game.ui.crashes import run_guarded
    from game.ui.routes import open_app
    from game.ui.screens.title import Title

    run_guarded(open_app(), Title(), BattleScreen(record, resumed=path))


@commands.command()
def replay(
    save: SaveName,
    verify: Annotated[
        bool, typer.Option("--verify", help="Open no window: play the orders again and compare.")
    ] = False,
) -> None:
    """Watch a saved battle, take it over at any point, or ask who was winning."""
    from game.content.saves.folder import find_save
    from game.content.saves.format import read_save
    from game.content.saves.verify import first_disagreement
    from game.rules.wording import counted

    path = find_save(save)
    record = read_save(path)
    if verify:
        if disagreement := first_disagreement(record):
            print(f"rabble: {path}: {disagreement}", file=sys.stderr)
            raise typer.Exit(DISAGREES)
        print(f"{counted(len(record.entries), 'order')} played again: all agree with the save.")
        return
    need_display()
    from game.ui.crashes import run_guarded
    from game.ui.replay.screen import Replay
    from game.ui.routes import open_app
    from game.ui.screens.title import Title

    run_guarded(open_app(), Title(), Replay(record))


@commands.command()
def report(
    save: SaveName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page (.html) or the animation (.gif) to write.")],
) -> None:
    """Write a saved battle up: a page with a map of each round, or an animation."""
    from game.content.saves.folder import find_save
    from game.content.saves.format import read_save
    from game.ui.report import SUFFIXES, write_report

    if out.suffix.lower() not in SUFFIXES:
        raise BadFile(out, "", "a report's name must end in .html or .gif")
    write_report(read_save(find_save(save)), out)
    typer.echo(f"Wrote {typer.format_filename(out)}")


def _latest() -> Path:
    from game.content.saves.folder import latest_unfinished, saved_battles, saves_folder

    latest, (_, faults) = latest_unfinished(), saved_battles()
    if latest is None:
        raise faults[0] if faults else BadFile(saves_folder(), "", "holds no unfinished battle to resume")
    for fault in faults:
        print(f"rabble: passing over {fault}", file=sys.stderr)
    return latest.path
