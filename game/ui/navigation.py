"""The ways from one screen to another. Each imports its screen only when used, so that the title opens at once."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.app import App

if TYPE_CHECKING:
    from game.content.saves.autosave import Autosaver
    from game.rules.battle import Battle
    from game.rules.record import Record
    from game.rules.scenario import Scenario
    from game.rules.table import Side


def new_record(scenario: "Scenario", players: "dict[Side, str]", seed: int | None = None) -> "Record":
    from game.rules.battle import begin
    from game.rules.record import Record

    return Record(begin(scenario, secrets.randbits(48) if seed is None else seed), players)


def start_battle(app: App, scenario: "Scenario", players: "dict[Side, str]", keep: bool = True) -> None:
    """Over whatever is showing, to which leaving the battle returns. Without `keep` it is not saved."""
    from game.ui.battle.screen import BattleScreen

    app.push(BattleScreen(new_record(scenario, players), keep=keep))


def leave_battle(app: App) -> None:
    """Closes the battle on top. If it was all there was, the title takes its place."""
    from game.ui.screens.title import Title

    if len(app.screens) > 1:
        app.pop()
    else:
        app.replace(Title())


def open_picker(app: App) -> None:
    from game.ui.screens.picker import Picker

    app.push(Picker())


def open_rulebook(app: App, rule: str | None = None) -> None:
    from game.ui import rulebook

    rulebook.open_rulebook(app, rule)


def start_guided_battle(app: App) -> None:
    from game.ui import rulebook

    rulebook.start_guided_battle(app)


def open_replay(app: App, record: "Record") -> None:
    from game.ui import replay

    replay.open_replay(app, record)


def open_saves(app: App) -> None:
    from game.ui.screens import saves

    app.push(saves.SavedBattles())


def continue_battle(app: App, path: Path) -> None:
    from game.ui.screens import saves

    saves.continue_battle(app, path)


def ask_to_save(app: App, saver: "Autosaver") -> None:
    from game.ui.screens import saves

    saves.ask_to_save(app, saver)


def export_report(app: App, record: "Record") -> None:
    from game.ui.screens import saves

    saves.export_report(app, record)


def open_skirmish(app: App) -> None:
    from game.ui import skirmish

    skirmish.open_skirmish(app)


def quick_battle(app: App) -> None:
    from game.ui import skirmish

    skirmish.quick_battle(app)


def open_editor(app: App, path: Path | None = None) -> None:
    """`path` may be a scenario, a battlemap or a picture."""
    from game.ui import editor

    editor.open_editor(app, path)


def save_position(app: App, battle: "Battle") -> None:
    from game.ui import editor

    editor.save_position(app, battle)


def open_help(app: App) -> None:
    from game.ui.battle.help import Help

    app.push(Help())


def open_dropped(app: App, path: Path) -> None:
    """Tables and maps go to the editor, which also says what is wrong with a file; the rest are for mustering."""
    from game.content.file_types import kind_of
    from game.content.files import BadFile
    from game.ui import skirmish

    with suppress(BadFile):
        if kind_of(path) in ("sheet", "faction", "army"):
            skirmish.bring_file(app, path)
            return
    open_editor(app, path)
