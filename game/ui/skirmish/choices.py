"""The pickers of tables, factions and saved armies."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.factions import bundled_factions
from game.content.library import Listed, all_factions, all_tables, own_armies
from game.content.schema import ScenarioFile
from game.content.skirmish.armies import Army
from game.content.skirmish.plan import Plan
from game.rules.missions import briefing
from game.rules.profiles import Profile
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.dialog import confirm
from game.ui.kit import Ui, theme
from game.ui.skirmish.picker import Choice, Picker

_SKETCH_COLOURS = {
    "grass": "#5d7030",
    "snow": "#cfd8e6",
    "desert": "#c4a36c",
    "wood": "#24451f",
    "rough": "#857a60",
    "wall": "#d8d2bc",
    "ruin": "#8f8876",
    "building": "#8c4426",
    "rock": "#77777a",
    "water": "#2c6f86",
    "hill": "#8a9148",
    "ford": "#6d9f9a",
    "bridge": "#8a6a44",
    "door": "#c08a3e",
    "window": "#a8d0e8",
    "road": "#b79d6c",
}


_MISSIONS = {
    "hold": "Score each round for the objectives that you hold.",
    "break_through": "Hold objectives, and score for taking units off the enemy's edge.",
    "slay": "Hold objectives, and score for slaying the enemy's chief.",
    "carry": "Win by carrying the pay chest home from the middle.",
    "escort": "Hold objectives, and score for bringing your chief to the enemy's edge.",
    "hold_out": "One standard, and only the end of the last round counts.",
    "destroy": "Win by destroying the enemy's stores. Guard your own.",
}


def mission_picker(plan: Plan) -> Picker:
    def choice(kind: str | None, name: str, detail: str, icon: str) -> Choice:
        return Choice(
            name,
            detail,
            partial(setattr, plan, "wanted_mission", kind),
            lambda ui, tile: ui.icon(icon, tile.center, theme.GOLD, 30),
            kind == plan.wanted_mission,
        )

    choices = [choice(None, "Any mission", "One is drawn with each new table.", "dice")]
    choices += [choice(kind, briefing.KINDS[kind], _MISSIONS[kind], "flag") for kind in plan.missions]
    return Picker("Choose a mission", lambda: choices, "The briefing gives its terms before the battle.")


def table_picker(plan: Plan) -> Picker:
    def choices() -> list[Choice]:
        generated = Choice(
            "A generated table",
            "Fair to both sides, and sized to suit the points. Its seed brings it back.",
            plan.generate_table,
            lambda ui, tile: ui.icon("dice", tile.center, theme.GOLD, 36),
            plan.table_file is None,
        )
        return [generated, *map(choice, all_tables())]

    def choice(listed: Listed[ScenarioFile]) -> Choice:
        choose, file = partial(plan.open_table, listed.path), listed.content
        if file is None:
            return Choice(listed.name, "", choose, error=listed.error)
        # A fault among its units does not matter here, and any other is reported on choosing it.
        return Choice(
            listed.name,
            table_summary(file),
            choose,
            partial(draw_sketch, file),
            listed.path == plan.table_file,
            share=listed.path,
        )

    return Picker(
        "Choose a table", choices, "To bring your own, import a battlemap or a picture, or drop it on the window."
    )


def table_summary(file: ScenarioFile) -> str:
    things = [f'{file.size[0]:g}" x {file.size[1]:g}"', f"{counted(len(file.terrain), 'piece')} of terrain"]
    return ", ".join(things + [counted(len(file.objectives), "objective")] * bool(file.objectives))


def draw_sketch(file: ScenarioFile, ui: Ui, tile: Rect) -> None:
    """A flat plan, since the studio paints one table at a time."""
    scale = min(tile.width / file.size[0], tile.height / file.size[1])
    frame = Rect(0, 0, file.size[0] * scale, file.size[1] * scale).move_to(center=tile.center)
    ui.box(frame, theme.Finish("#6b6252" if file.picture else _SKETCH_COLOURS[file.ground], radius=0))
    with ui.clipped(frame):
        for road in file.roads:
            points = [(frame.left + x * scale, frame.top + y * scale) for x, y in road]
            pygame.draw.lines(ui.surface, _SKETCH_COLOURS["road"], False, points, max(1, round(2 * scale)))
        for piece in file.terrain:
            points = [(frame.left + x * scale, frame.top + y * scale) for x, y in piece.polygon]
            pygame.draw.polygon(ui.surface, _SKETCH_COLOURS[piece.kind], points)
            pygame.draw.aalines(ui.surface, _SKETCH_COLOURS[piece.kind], True, points)


def faction_picker(app: App, side: Side, army: Army, choose: Callable[[str], object]) -> Picker:
    def choices() -> list[Choice]:
        ids, found = {path: id for id, path in bundled_factions().items()}, []
        for listed in all_factions():
            faction = ids.get(listed.path) or listed.path.absolute().as_posix()
            profiles = listed.content.profiles if listed.content else {}
            detail = (listed.content and listed.content.description) or counted(len(profiles), "profile")
            error = listed.error or ("" if profiles else f"{listed.path.name} has no profiles.")
            picture = portrait_of(app, side, profiles, next(iter(profiles), ""))
            found.append(
                Choice(
                    listed.name,
                    detail,
                    partial(choose, faction),
                    picture,
                    faction in army.factions,
                    error,
                    share=listed.path,
                )
            )
        return found

    return Picker(
        f"{side.title()}'s faction", choices, "To bring your own, import a stat sheet, or drop it on the window."
    )


def army_picker(app: App, side: Side, choose: Callable[[Army], object]) -> Picker:
    def choice(listed: Listed[Army]) -> Choice:
        delete = confirm(
            "Delete this army?", f"{listed.name} will be gone for good.", "Delete", partial(remove, listed.path)
        )
        if (army := listed.content) is None:
            return Choice(listed.name, "", lambda: None, error=listed.error, delete=delete)
        detail = f"{army.points} points, {counted(len(army.units), 'unit')}"
        picture = portrait_of(app, side, army.profiles, army.units[0].profile)
        return Choice(listed.name, detail, partial(choose, army), picture, delete=delete, share=listed.path)

    def remove(path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            app.toast(f"{path.name} cannot be deleted ({error.strerror}).", warning=True)
        picker.resumed()

    picker = Picker("Saved armies", lambda: list(map(choice, own_armies())), "Armies are saved from the muster screen.")
    return picker


def portrait_of(app: App, side: Side, profiles: Mapping[str, Profile], id: str) -> Callable[[Ui, Rect], None]:
    return lambda ui, tile: draw_portrait(ui, tile, app.studio, figure(id, profiles[id], side))
