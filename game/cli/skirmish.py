"""`rabble skirmish`."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer

from game.cli.common import check_overwrite, seed_or_any
from game.content.files import BadFile, printable

commands = typer.Typer()
Faction = Annotated[
    str | None, typer.Option(metavar="FACTION", help="A faction's id, bundled or your own, or a file. By default, any.")
]


@commands.command()
def skirmish(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The scenario file to write.")],
    red: Faction = None,
    blue: Faction = None,
    points: Annotated[int, typer.Option(min=1, max=100_000, metavar="N", help="Each army's limit.")] = 500,
    table: Annotated[
        str | None, typer.Option(metavar="SCENARIO", help="Whose table to use. By default one is generated.")
    ] = None,
    mission: Annotated[
        str | None, typer.Option(metavar="KIND", help="Such as hold, slay or break_through. By default one is drawn.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=-(2**63), max=2**63 - 1, metavar="N", help="The same seed gives the same file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the --out file if there is one.")] = False,
) -> None:
    """Write a skirmish as a scenario: two armies, a table and a mission."""
    from game.ai.judgement.matching import opening_chance
    from game.content.drafts import save_draft
    from game.content.factions import find_faction
    from game.content.scenarios import find_scenario
    from game.content.skirmish.plan import Plan
    from game.rules.missions.briefing import KINDS
    from game.rules.table import SIDES

    force = check_overwrite(out, force)
    plan = Plan(Random(seed_or_any(seed)), opening_chance)
    if table:
        plan.open_table(find_scenario(table))
    for side, name in zip(SIDES, (red, blue), strict=True):
        if name:
            plan.set_faction(side, find_faction(name, Path(f"--{side}")).absolute().as_posix())
    plan.wanted_mission = mission.strip().lower().replace("-", "_").replace(" ", "_") if mission else None
    if plan.wanted_mission not in (None, *plan.missions):
        kinds = ", ".join(plan.missions)
        raise typer.BadParameter(f"{mission!r} is none of this table's kinds: {kinds}.", param_hint="--mission")
    # Last, since the armies are mustered to suit the mission.
    plan.set_points(points)
    if cause := plan.why_not():
        raise BadFile(out, "", f"was not written. {cause}")
    plan.scenario()  # Refuses what could not be played, before it is written.
    save_draft(plan.draft(), out, force)
    armies = " against ".join(f"{each.faction_name} ({each.army.points} points)" for each in plan.forces.values())
    typer.echo(printable(f"Wrote {out}: {armies}, on {plan.field.scenario.name}. Mission: {KINDS[plan.mission]}."))
    if plan.is_cramped:
        typer.echo("Warning: this table has room only for smaller armies than the points allow.")
