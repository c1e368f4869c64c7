"""Who is winning and why: the mission's goals, the objectives, and how near each army is to breaking."""

import math
from string import ascii_uppercase

from pygame import Rect

from game.art.studio import Studio
from game.rules import command, losses
from game.rules.battle import Battle
from game.rules.events import ObjectiveScored
from game.rules.missions import briefing, objectives
from game.rules.table import SIDES, Side
from game.rules.units import Block
from game.rules.wording import counted, exact_inches
from game.ui import event_text
from game.ui.kit import Ui, theme
from game.ui.table.plates import ALARM

ARMY_HEIGHT = 47
_HEADING = 24
_OBJECTIVE = 23
_BADGE = 20
_GOAL_BAR = 17
_GOAL = theme.Style(12.5, "bold")
_ON_BAR = theme.Style(12, "bold", theme.WHITE)
_BAR = {"blue": "#1c62a6", "red": "#b23f15", None: "#6b5730"}
# An army with less than this share of its points to spare is shown as in danger.
_NEAR_BREAKING = 0.12


def mission_height(ui: Ui, battle: Battle, width: int) -> int:
    """In real pixels, as is the width."""
    rows = [ui.px(_OBJECTIVE)] * len(objectives.contested(battle.scenario))
    rows += [_title_height(ui, report, width) + ui.px(_GOAL_BAR) + ui.px(3) for report in briefing.reports(battle)]
    return sum(rows) + ui.px(_HEADING) if rows else 0


def draw_mission(ui: Ui, rect: Rect, studio: Studio, battle: Battle) -> None:
    scenario, reports = battle.scenario, briefing.reports(battle)
    first = objectives.first_scoring_round(scenario)
    note = "" if first is None else f"scores from round {first}" if battle.round < first else "scores each round"
    rises = [rise for number in objectives.contested(scenario) if (rise := objectives.next_rise(battle, number))]
    if rises and battle.round >= (first or 0):
        note = f"more from round {min(rises)[0]}"
    heading = ui.cut_top(rect, _HEADING)
    ui.area(heading, "Mission", tip=briefing.how_it_ends(scenario).words)
    ui.heading("Mission", heading, note)
    for report in reports:
        _draw_goal(ui, rect, battle, report)
    standings = objectives.standings(battle)
    for number in objectives.contested(scenario):
        _draw_objective(ui, ui.cut_top(rect, _OBJECTIVE), studio, battle, standings[number])


def _title_height(ui: Ui, report: briefing.Report, width: int) -> int:
    return ui.paragraph_height(report.title, width - ui.px(_BADGE), _GOAL)


def _draw_goal(ui: Ui, rect: Rect, battle: Battle, report: briefing.Report) -> None:
    """Takes its room from the top of the rect."""
    title = ui.cut_top(rect, _title_height(ui, report, rect.width) / ui.scale)
    bar, worth = ui.cut_top(rect, _GOAL_BAR, 3), battle.scenario.mission.goals[report.goal].worth
    tip = "\n".join(line.words for line in briefing.how_to_win(battle, report.side or "blue"))
    ui.area(title.union(bar), report.title, tip=tip)
    emblem = ui.cut_left(title, _BADGE).left + ui.px(8), title.top + ui.line_height(_GOAL) // 2
    if report.side:
        ui.badge(report.side, emblem, size=17)
    else:
        ui.diamond(emblem, 13)
    colour = theme.FAINT if report.state == "failed" else theme.SIDE_TEXT.get(report.side or "")
    ui.paragraph(report.title, title, _GOAL, colour)
    inner = ui.inset(_draw_bar(ui, bar, report.share, report.side), 4, 0)
    inner.width -= ui.text(f"+{worth}" if worth else "wins", inner, theme.KEY, theme.GOLD, "right").width + ui.px(4)
    ui.text(report.standing[:1].upper() + report.standing[1:], inner, _ON_BAR._replace(size=11.5, face="regular"))


def _draw_bar(ui: Ui, bar: Rect, share: float, side: Side | None, edge: str = theme.LINE) -> Rect:
    """Returns the room inside."""
    ui.box(bar, theme.WELL._replace(edge=edge))
    inner = ui.inset(bar, 1.5)
    ui.box(inner.move_to(width=round(inner.width * share)), theme.Finish(_BAR[side], radius=3))
    return inner


def _draw_objective(ui: Ui, row: Rect, studio: Studio, battle: Battle, standing: ObjectiveScored) -> None:
    scenario, number = battle.scenario, standing.objective
    name, reach = event_text.objective_name(scenario, number), exact_inches(objectives.reach_of(scenario, number))
    strengths = f"Blue has a strength of {standing.strength['blue']} within {reach}, and Red {standing.strength['red']}"
    worths = [(side, worth) for side in SIDES if (worth := objectives.worth_now(battle, number, side))]
    scores = "".join(f" It is worth {worth} a round to {side.title()}." for side, worth in reversed(worths))
    if rise := objectives.next_rise(battle, number):
        scores += " From round {}, it is worth {}.".format(*rise)
    ui.area(row, name, tip=f"{name}\n{strengths}. The stronger holds it.{scores}")
    marker = ui.cut_left(row, _OBJECTIVE, 5)
    ui.stamp(studio.objective(standing.side, ui.px(13.5)), marker.center)
    ui.text(ascii_uppercase[number], marker, theme.KEY, theme.INK, "centre")
    for side in SIDES:
        ui.badge(side, ui.cut_right(row, 23).center, standing.strength[side], 24, dim=side != standing.side)
    if (most := objectives.worth_now(battle, number, None)) > 1:
        row.width -= ui.text(f"+{most} ", row, theme.KEY, theme.GOLD, "right").width + ui.px(3)
    elif rise:
        row.width -= ui.text(f"(+{rise[1]})", row, theme.KEY, theme.MUTED, "right").width + ui.px(1)
    ui.text(name, row, theme.Style(13), theme.SIDE_TEXT[standing.side] if standing.side else None)


def draw_army_heading(ui: Ui, rect: Rect, battle: Battle, side: Side, player: str) -> None:
    row, title = ui.cut_top(rect, _HEADING), f"{side.title()} army"
    if battle.scenario.options.command:
        _draw_command(ui, row, battle, side)
        ui.cut_left(row, ui.text(title, row, theme.HEADING).width / ui.scale, 5)
        ui.text(player, row, theme.Style(11, "regular", theme.FAINT))
    else:
        ui.heading(title, row, player)
    if losses.points_at_start(battle, side):
        _draw_breaking(ui, ui.cut_top(rect, 20), battle, side)


def _draw_command(ui: Ui, row: Rect, battle: Battle, side: Side) -> None:
    """Takes its room from the right of the row."""
    points, whole = command.points(battle, side), row.copy()
    for number in reversed(range(command.MOST_POINTS)):
        ui.diamond(ui.cut_right(row, 11).center, 12, theme.GOLD if number < points else theme.LINE)
    row.width -= ui.text("command ", row, theme.Style(11, "regular", theme.MUTED), align="right").width + ui.px(2)
    gained = f"A side gains {command.POINTS_A_ROUND} a round, and keeps at most {command.MOST_POINTS}."
    place = Rect(row.topright, (whole.right - row.right, row.height))
    ui.area(place, f"{side.title()} command", tip=f"{counted(points, 'command point')}. {gained}")


def _draw_breaking(ui: Ui, bar: Rect, battle: Battle, side: Side) -> None:
    start, left = losses.points_at_start(battle, side), losses.points_left(battle, side)
    spare = losses.points_to_spare(battle, side)
    near = spare < _NEAR_BREAKING * start
    tip = (
        f"{math.floor(left)} of its {math.floor(start)} points are left. Below {math.ceil(left - spare)}, at the mark,"
        " it breaks as the round ends, and loses.\nA loss is a model or a point of Resolve, at this army's average."
    )
    ui.area(bar, f"{side.title()} army's strength", tip=tip)
    inner = _draw_bar(ui, bar, float(left / start), side, ALARM if near else theme.LINE)
    mark = inner.left + round(inner.width * (left - spare) / start)
    # Notches, since a whole line would cross the words.
    for top in (bar.top - ui.px(2), bar.bottom - ui.px(4)):
        ui.rule((mark - 1, top), (mark - 1 + ui.px(3), top + ui.px(6)), ALARM)
    inner = ui.inset(inner, 5, 0)
    ui.text(f"{math.floor(100 * left / start)}%", inner, _ON_BAR)
    words = "Breaks as the round ends" if spare < 0 and not battle.winner else "Broken"
    if spare >= 0:
        words = f"~{counted(losses_to_break(battle, side), 'loss', 'losses')} from breaking"
    ui.text(words, inner, _ON_BAR, ALARM if near else None, "right")


def losses_to_break(battle: Battle, side: Side) -> int:
    """How many models or points of Resolve, each of the army's average worth, would break it."""
    army = [unit for unit in losses.not_lost(battle) if unit.side == side]
    pieces = sum(unit.resolve if isinstance(unit, Block) else len(unit.models) for unit in army)
    return int(losses.points_to_spare(battle, side) * pieces / (losses.points_left(battle, side) or 1)) + 1
