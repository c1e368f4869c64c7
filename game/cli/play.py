"""`rabble` and `rabble play`."""

from typing import Annotated

import typer

from game.ai.players import LEVELS
from game.cli.common import ScenarioName, Seed, need_display

commands = typer.Typer()
_PLAYERS = ("human", *LEVELS)


def _player(name: str) -> str:
    if name.lower() not in _PLAYERS:
        raise typer.BadParameter(f"{name!r} is none of {', '.join(_PLAYERS)}.")
    return name.lower()


Who = Annotated[str, typer.Option(metavar="WHO", parser=_player, help=f"One of {', '.join(_PLAYERS)}.")]


def title(context: typer.Context) -> None:
    """Rank & Rabble: squads, mobs and hordes on one table. With no command, opens the title screen."""
    if context.invoked_subcommand is None:
        need_display()
        from game.ui.crashes import run_guarded
        from game.ui.routes import open_app
        from game.ui.screens.title import Title

        run_guarded(open_app(), Title())


@commands.command()
def play(scenario: ScenarioName, red: Who = "regular", blue: Who = "human", seed: Seed = None) -> None:
    """Start a battle."""
    from game.content.scenarios import load_scenario

    loaded = load_scenario(scenario)
    need_display()
    from game.ui.battle.new_record import new_record
    from game.ui.battle.screen import BattleScreen
    from game.ui.crashes import run_guarded
    from game.ui.routes import open_app
    from game.ui.screens.briefing import first_briefing

    record = new_record(loaded, {"red": red, "blue": blue}, seed)
    run_guarded(open_app(), BattleScreen(record), *filter(None, [first_briefing(record)]))
