"""Gathers the subcommands. Each imports what it needs only when it runs, so that none waits for the others' imports."""

import os
import sys

import typer

from game.cli import campaign, edit, imports, learn, play, referee, saves, sim, skirmish
from game.cli.streams import set_up_streams
from game.content.files import BadFile

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(play.title)
for module in (play, referee, sim, learn, saves, edit, skirmish, campaign, imports):
    app.add_typer(module.commands)


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    set_up_streams()
    try:
        app(prog_name="rabble")
    except BadFile as error:
        print(f"rabble: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
