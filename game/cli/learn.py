"""`rabble learn`: the playable rulebook."""

import json
from pathlib import Path
from typing import Annotated

import typer

from game.cli import common
from game.content.files import BadFile
from game.rules.rule_ids import Rule

commands = typer.Typer()


@commands.command()
def learn(
    name: Annotated[str | None, typer.Argument(metavar="[RULE]", help="A rule's id, such as mob.hits.")] = None,
    list_lessons: Annotated[bool, typer.Option("--list", help="List the lessons and the rules they show.")] = False,
    as_json: common.AsJson = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the rule's lesson as a .gif, or a .png strip.")
    ] = None,
    rules: Annotated[bool, typer.Option("--rules", help="Print the text of every rule, as Markdown.")] = False,
) -> None:
    """Open the rulebook, and watch any rule played out on the table."""
    if list_lessons + rules + (name is not None) > 1:
        raise typer.BadParameter("give only one of RULE, --list and --rules.")
    if as_json and not list_lessons:
        raise typer.BadParameter("--json goes with --list.")
    rule = None if name is None else _named(name)
    if export:
        if rule is None:
            raise typer.BadParameter("--export needs a RULE, as in: rabble learn mob.hits --export hits.gif")
        _export(rule, export)
    elif list_lessons:
        _list(as_json)
    elif rules:
        from game.content.rulebook.page import rules_page

        typer.echo(rules_page().encode(), nl=False)
    else:
        common.need_display()
        from game.ui.crashes import run_guarded
        from game.ui.routes import open_app
        from game.ui.rulebook.screen import Rulebook
        from game.ui.screens.title import Title

        run_guarded(open_app(), Title(), Rulebook(rule))


def _named(name: str) -> Rule:
    from game.content.rulebook.search import find_rule, nearest

    if rule := find_rule(name):
        return rule
    *others, last = nearest(name)
    hint = f"did you mean {', '.join(others)} or {last}? `rabble learn --list` has them all"
    raise BadFile(repr(name[:80]), "", f"is not a rule; {hint}")


def _list(as_json: bool) -> None:
    from game.content.rulebook.lessons import all_lessons

    if as_json:
        typer.echo(json.dumps([{"id": each.id, "title": each.title, "rules": each.rules} for each in all_lessons()]))
        return
    for lesson in all_lessons():
        also = f" (also {', '.join(lesson.rules[1:])})" if lesson.rules[1:] else ""
        typer.echo(f"{lesson.id:<22}{lesson.title}{also}")


def _export(rule: Rule, path: Path) -> None:
    if (kind := path.suffix.lower()) not in (".gif", ".png"):
        raise BadFile(path, "", "should end in .gif for an animation, or .png for a strip of the steps")
    from game.art.studio import Studio
    from game.content.rulebook.lessons import lesson_for
    from game.ui.rulebook.export import film_of, strip_of

    picture = (film_of if kind == ".gif" else strip_of)(lesson_for(rule), Studio(background=False))
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise BadFile(path, "", f"cannot be written ({error.strerror})") from None
    typer.echo(f"Wrote {path} ({len(picture) / 1000:,.0f} kB).")
