"""`rabble challenge`: positions of a round or two."""

import json
from typing import Annotated

import typer

from game.cli import common
from game.content.files import BadFile, suggestion

commands = typer.Typer()


@commands.command()
def challenge(
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help="A challenge's id or title.")] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List the challenges, the easiest first.")] = False,
    as_json: common.AsJson = False,
) -> None:
    """Solve a position that turns on one rule."""
    from game.content.challenges import all_challenges
    from game.content.writing import slug

    if list_them and name is not None:
        raise typer.BadParameter("give only one of ID and --list.")
    if as_json and not list_them:
        raise typer.BadParameter("--json goes with --list.")
    listed = all_challenges().values()
    if as_json:
        typer.echo(json.dumps([{"id": each.id, "title": each.name, "rules": each.rules} for each in listed]))
        return
    if list_them:
        typer.echo("\n".join(f"{each.id:<20}{each.grade:<8}{each.name} ({', '.join(each.rules)})" for each in listed))
        return
    chosen = [each for each in listed if slug(name or "") in (slug(each.id), slug(each.name))]
    if name is not None and not chosen:
        hint = suggestion(name, list(all_challenges()), "challenges")
        raise BadFile(repr(name[:80]), "", f"is not a challenge; {hint}")
    common.need_display()
    from game.ui.challenges.attempt import Attempt
    from game.ui.challenges.challenge_list import ChallengeList
    from game.ui.crashes import run_guarded
    from game.ui.routes import open_app
    from game.ui.screens.title import Title

    run_guarded(open_app(), Title(), ChallengeList(), *map(Attempt, chosen))
