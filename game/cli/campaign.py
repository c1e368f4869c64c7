"""`rabble campaign`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from game.ai.players import LEVELS
from game.cli.common import AsJson, Seed, need_display, seed_or_any
from game.content.files import BadFile, printable

if TYPE_CHECKING:
    from game.content.campaigns.progress import Level, Progress

commands = typer.Typer()


def _level(name: str) -> str:
    if name.lower() not in LEVELS:
        raise typer.BadParameter(f"{name!r} is none of {', '.join(LEVELS)}.")
    return name.lower()


@commands.command()
def campaign(
    name: Annotated[str | None, typer.Argument(metavar="[ID]", help="A campaign's id, or a file.")] = None,
    list_: Annotated[bool, typer.Option("--list", help="List the bundled campaigns.")] = False,
    auto: Annotated[
        str | None, typer.Option(metavar="LEVEL", parser=_level, help="Open no window: this level plays it through.")
    ] = None,
    against: Annotated[str, typer.Option(metavar="LEVEL", parser=_level, help="The enemy's level.")] = "regular",
    chronicle: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --auto, a new page (.html) to write it up in.")
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a campaign, or go on with it. With --seed it is begun anew."""
    from game.content.campaigns.campaign import bundled_campaigns, find_campaign, read_campaign
    from game.content.campaigns.progress import set_out

    if list_:
        listed = [{"id": id, "name": read_campaign(path).file.name} for id, path in bundled_campaigns().items()]
        typer.echo(json.dumps(listed) if as_json else "\n".join("{id:<16}{name}".format(**each) for each in listed))
        return
    if auto and name is None:
        raise typer.BadParameter("--auto needs a campaign's id; --list shows them.")
    if (as_json or chronicle) and not auto:
        raise typer.BadParameter("--json goes with --list or --auto, and --chronicle with --auto.")
    start = None
    if name is not None:
        start = set_out(read_campaign(find_campaign(name)), seed_or_any(seed), cast("Level", against))
    if auto and start:
        _play_through(start, auto, chronicle, as_json)
        return
    need_display()
    from game.ui.campaign.picker import CampaignPicker, open_campaign
    from game.ui.crashes import run_guarded
    from game.ui.routes import open_app
    from game.ui.screens.title import Title

    app = open_app()
    app.push(Title())
    app.push(CampaignPicker())
    if start:
        open_campaign(app, start, anew=seed is not None)
    run_guarded(app)


def _play_through(start: "Progress", level: str, chronicle: Path | None, as_json: bool) -> None:
    from game.ai.headless_campaign import play_campaign

    if chronicle and chronicle.suffix.lower() != ".html":
        raise BadFile(chronicle, "", "a chronicle's name must end in .html")
    if chronicle and chronicle.is_file():
        raise BadFile(chronicle, "", "already exists")
    end = play_campaign(start, level)
    battles = [
        {
            "name": battle.name,
            "mission": battle.mission,
            "winner": fought.winner,
            "won": fought.winner == "blue",
            "rounds": fought.rounds,
            "points": fought.points,
        }
        for battle, fought in end.history()
    ]
    if as_json:
        typer.echo(json.dumps({"battles": battles, "won": end.winner == "blue", "seed": end.seed}))
    else:
        for battle, fought in end.history():
            result = {"blue": "won", "red": "lost", "draw": "drawn"}[fought.winner]
            typer.echo(
                printable("{}: {}, with {blue} points against {red}".format(battle.name, result, **fought.points))
            )
        typer.echo(f"The campaign is {'won' if end.winner == 'blue' else 'lost'} (seed {end.seed}).")
    if chronicle:
        from game.ui.campaign.chronicle import write_chronicle

        write_chronicle(end, chronicle)
