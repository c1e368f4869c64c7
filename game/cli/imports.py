"""`rabble import`, `rabble export`, `rabble share` and `rabble check`."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from game.cli.common import check_overwrite
from game.content.files import BadFile, printable

commands = typer.Typer()
File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]
Force = Annotated[bool, typer.Option("--force", help="Replace the --out file if there is one.")]


@commands.command("import")
def import_(
    file: File,
    out: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The TOML file to write. By default, a new one in your folder.")
    ] = None,
    inches_per_cell: Annotated[
        float | None, typer.Option(metavar="N", help="A battlemap's scale; 1 by default.")
    ] = None,
    width: Annotated[float | None, typer.Option(metavar="N", help="A plain picture's width, in inches.")] = None,
    inside: Annotated[
        str | None, typer.Option(metavar="X,Y", help="A spot in a battlemap's playable part, in cells from top left.")
    ] = None,
    tab: Annotated[str, typer.Option(metavar="NAME", help="Which of a workbook's tabs to read.")] = "",
    answer: Annotated[
        list[str] | None, typer.Option(metavar="QUESTION=ANSWER", help="Settles what a sheet leaves in doubt.")
    ] = None,
    fill: Annotated[bool, typer.Option("--fill", help="Give usual values to all that a sheet lacks.")] = False,
    rescale: Annotated[bool, typer.Option("--rescale", help="Bring a faction's stats onto the game's scale.")] = False,
    reprice: Annotated[bool, typer.Option("--reprice", help="Give a faction the suggested prices.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Update the faction that this sheet made before.")] = False,
    force: Force = False,
) -> None:
    """Make a table of a battlemap or a picture, or a faction of a stat sheet. Or add a friend's file."""
    from game.content.file_types import kind_of
    from game.content.imports.importing import import_file
    from game.content.imports.sheet_to_faction import BadFiles, SheetChoices
    from game.content.sharing.opening import is_shared, open_shared

    choices = SheetChoices(tab, tuple(answer or ()), fill, rescale, reprice, update)
    if is_shared(file):
        if any(choices) or any(option is not None for option in (out, inches_per_cell, width, inside)):
            raise BadFile(file, "", "a shared file or a save goes to your own folder, and takes no options")
        opened = open_shared(file)
        typer.echo(printable(f"{opened} Its file is {opened.path}"))
        return
    for option, value, suits in (
        ("--inches-per-cell", inches_per_cell, "battlemap"),
        ("--inside", inside, "battlemap"),
        ("--width", width, "picture"),
        ("--tab", tab or None, "sheet"),
        ("--answer", answer or None, "sheet"),
        ("--fill", fill or None, "sheet"),
        ("--update", update or None, "sheet"),
    ):
        if value is not None and kind_of(file) != suits:
            raise BadFile(file, "", f"{option} is only for a {suits}")
    if (rescale or reprice) and kind_of(file) not in ("sheet", "faction"):
        raise BadFile(file, "", "--rescale and --reprice are only for a sheet or a faction")
    if update and out:
        raise BadFile(file, "", "--update writes to your own faction, and takes no --out")
    force = _check_out(out, ".toml", force)
    scale = 1.0 if inches_per_cell is None else inches_per_cell
    try:
        imported = import_file(
            file, out, inches_per_cell=scale, width=width, inside=_spot(inside, file), overwrite=force, choices=choices
        )
    except BadFiles as bad:
        _refuse(bad.faults)
    for line in imported.notes + [f"Warning: {warning}" for warning in imported.warnings]:
        typer.echo(printable(line))


@commands.command()
def export(
    faction: Annotated[str, typer.Argument(metavar="FACTION", help="A faction's id, bundled or your own, or a file.")],
    out: Annotated[Path, typer.Option(metavar="PATH", help="The CSV file to write.")],
    force: Force = False,
) -> None:
    """Write a faction as a CSV stat sheet, to edit or to use as a template."""
    from game.content.factions import find_faction, read_faction
    from game.content.imports.sheet_writing import write_sheet
    from game.rules.wording import counted

    force = _check_out(out, ".csv", force)
    is_file = faction.lower().endswith(".toml")
    read = read_faction(Path(faction) if is_file else find_faction(faction, Path(faction)))
    write_sheet(read, out, force)
    typer.echo(printable(f"Wrote {out}: {counted(len(read.profiles), 'profile')}."))


@commands.command()
def share(
    what: Annotated[str, typer.Argument(metavar="WHAT", help="A file, or the name or id of one that the game lists.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The .rabble file to write. By default, a new one in your folder."),
    ] = None,
    force: Force = False,
) -> None:
    """Write an army, a faction, a scenario or a save as one file for a friend."""
    from game.content.sharing.archive import SUFFIX
    from game.content.sharing.exporting import export_file, find_to_share, write_export

    force = _check_out(out, SUFFIX, force)
    export = export_file(find_to_share(what))
    path = write_export(export, out, force)
    typer.echo(printable(f"Wrote {path}: the {export.contents.kind} {export.name}."))


@commands.command()
def check(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Say what is wrong with a scenario, a table, a faction, an army, a campaign, a stat sheet or a shared file."""
    from game.content.campaigns.campaign import bundled_campaigns
    from game.content.factions import bundled_factions
    from game.content.imports.checking import check_file
    from game.content.scenarios import find_scenario

    verdict = check_file((bundled_factions() | bundled_campaigns()).get(file) or find_scenario(file))
    if verdict.faults:
        _refuse(verdict.faults)
    typer.echo(printable(f"{file} is good: {verdict.summary}."))
    for warning in verdict.warnings:
        typer.echo(printable(f"Warning: {warning}"))


def _refuse(faults: list[BadFile]) -> NoReturn:
    for fault in faults[:-1]:
        typer.echo(f"rabble: {fault}", err=True)
    raise faults[-1]


def _spot(text: str | None, file: Path) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        x, y = map(float, text.strip("()[] ").split(","))
    except ValueError:
        raise BadFile(file, "--inside", f"should be two numbers, such as 12,7.5, and not {text!r}") from None
    return x, y


def _check_out(out: Path | None, suffix: str, force: bool) -> bool:
    """As `check_overwrite`. The ending also keeps an import from replacing the map or sheet that it reads."""
    if out and out.suffix.lower() != suffix:
        raise BadFile(out, "--out", f"should name a file that ends in {suffix}")
    return check_overwrite(out, force) if out else force
