"""Arguments that several commands share."""

import os
import secrets
from pathlib import Path
from typing import Annotated

import typer

from game.content.files import BadFile

ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id or name, or a file.")]
Seed = Annotated[
    int | None,
    typer.Option(min=-(2**63), max=2**63 - 1, metavar="N", help="The same seed and orders give the same battle."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def seed_or_any(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else seed


def check_overwrite(path: Path, force: bool) -> bool:
    """Refuses, before any work is done, to lose a file's contents unasked. Returns whether the file may be replaced."""
    exists = os.path.isfile(path)
    if exists and os.path.getsize(path) and not force:
        raise BadFile(path, "", "already exists; give --force to replace it")
    return force or exists


def need_display() -> None:
    """Stops a command that would otherwise sit in a window that nobody can see."""
    from game.ui.window import has_display

    if not has_display():
        typer.echo("rabble: there is no display to open a window on. `rabble sim` plays battles without one.", err=True)
        raise typer.Exit(2)
