"""`rabble edit`."""

from typing import Annotated

import typer

from game.cli.common import need_display

commands = typer.Typer()
Source = Annotated[
    str | None,
    typer.Argument(metavar="[SCENARIO]", help="A bundled scenario's id, or a scenario file, a battlemap or a picture."),
]


@commands.command()
def edit(scenario: Source = None) -> None:
    """Make or change a scenario or a table."""
    from game.content.drafts import open_despite_picture
    from game.content.file_types import kind_of
    from game.content.files import BadFile
    from game.content.scenarios import find_scenario

    path = None if scenario is None else find_scenario(scenario)
    # What is wrong with the file is said here, before a window opens.
    if path and (kind := kind_of(path)) == "scenario":
        open_despite_picture(path)
    elif path and kind not in ("battlemap", "picture"):
        raise BadFile(path, "", "is not a scenario, a battlemap or a picture; `rabble import` will file it")
    elif path and not path.is_file():
        raise BadFile(path, "", "there is no such file")
    need_display()
    from game.ui.crashes import run_guarded
    from game.ui.editor import open_editor
    from game.ui.routes import open_app
    from game.ui.screens.title import Title

    app = open_app()
    app.push(Title())
    open_editor(app, path)
    run_guarded(app)
