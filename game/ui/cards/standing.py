"""Who is winning and why: the mission, the objectives, and how near each army is to breaking."""

from string import ascii_uppercase

from pygame import Rect

from game.art.studio import Studio
from game.rules import losses, victory
from game.rules.battle import Battle
from game.rules.events import ObjectiveScored
from game.rules.table import Side
from game.rules.units import Block
from game.rules.wording import counted, inches
from game.ui import event_text
from game.ui.kit import Run, Ui, theme

ARMY_HEIGHT = 47
_HEADING = 24
_OBJECTIVE = 23
_TEXT = theme.Style(12, "bold", theme.WHITE)
_METER = {"blue": "#1c62a6", "red": "#b23f15"}
_NEAR_BREAKING = 0.12


def mission_height(battle: Battle) -> float:
    return _HEADING + _OBJECTIVE * len(battle.scenario.objectives) if battle.scenario.objectives else 0


def draw_mission(ui: Ui, rect: Rect, studio: Studio, battle: Battle) -> None:
    if battle.scenario.objectives:
        ui.heading("Objectives", ui.cut_top(rect, _HEADING))
    for standing in victory.standings(battle):
        _draw_objective(ui, ui.cut_top(rect, _OBJECTIVE), studio, battle, standing)


def _draw_objective(ui: Ui, row: Rect, studio: Studio, battle: Battle, standing: ObjectiveScored) -> None:
    name = event_text.objective_name(battle.scenario, standing.objective)
    rule = f"The side with more strength within {inches(victory.OBJECTIVE_REACH)} scores it"
    ui.area(row, name, tip=f"{rule}, from round {victory.FIRST_SCORING_ROUND}.")
    marker = ui.cut_left(row, _OBJECTIVE, 5)
    ui.stamp(studio.objective(standing.side, ui.px(13.5)), marker.center)
    ui.text(ascii_uppercase[standing.objective], marker, theme.KEY, theme.INK, "centre")
    for side in ("red", "blue"):
        ui.badge(side, ui.cut_right(row, 23).center, standing.strength[side], 24, dim=side != standing.side)
    ui.text(name, row, theme.Style(13), theme.SIDE_TEXT[standing.side] if standing.side else None)


def draw_army_heading(ui: Ui, rect: Rect, battle: Battle, side: Side, player: str) -> None:
    ui.heading(f"{side.title()} army", ui.cut_top(rect, _HEADING), player)
    bar = ui.cut_top(rect, 20)
    start, left = victory.points_at_start(battle, side), victory.points_left(battle, side)
    if not start:
        return
    spare = losses.points_to_spare(battle, side)
    line = (left - spare) / start
    pieces = sum(
        unit.resolve if isinstance(unit, Block) else len(unit.models)
        for unit in (*battle.units.values(), *battle.reserves)
        if unit.side == side
    )
    near = spare < _NEAR_BREAKING * start
    ui.area(bar, f"{side.title()} army's strength", tip="")
    ui.box(bar, theme.WELL._replace(edge="#ffe14a" if near else theme.LINE))
    inner = ui.inset(bar, 1.5)
    ui.box(inner.move_to(width=round(inner.width * left / start)), theme.Finish(_METER[side], radius=3))
    mark = inner.left + round(inner.width * line)
    ui.rule((mark, bar.top - ui.px(2)), (mark + ui.px(2), bar.bottom + ui.px(2)), "#ffe14a")
    ui.text(f"{float(left / start):.0%}", ui.inset(inner, 5, 0), _TEXT)
    words = "Broken" if spare < 0 else f"~{counted(int(spare * pieces / left) + 1, 'loss', 'losses')} from breaking"
    ui.text([Run(words, "#ffe14a" if near else None)], ui.inset(inner, 5, 0), _TEXT, align="right")
