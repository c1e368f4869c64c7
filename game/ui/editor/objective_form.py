"""The form for an objective."""

from typing import get_args

from msgspec.structs import replace
from pygame import Rect

from game.content.units import LONGEST_NAME
from game.rules.missions import briefing
from game.rules.missions.goals import Hold, kind_of
from game.rules.scenario import Look
from game.rules.wording import inches
from game.ui.app import App
from game.ui.editor import edits, goal_edits
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection
from game.ui.editor.widgets import labelled, note
from game.ui.fields import ROW
from game.ui.kit import Ui, theme

_LOOKS_ACROSS = 6
_MOST_GOALS_SHOWN = 3


def draw_objective_form(ui: Ui, body: Rect, app: App, document: Document, number: int) -> None:
    """Cuts the room that it needs from the top."""
    names = edits.objective_names(document.file)
    name = ui.field(labelled(ui, body, "Name"), "Name it", names[number], limit=LONGEST_NAME)
    if name != names[number]:
        renamed = edits.with_objective_names(document.file, edits.swapped(names, number, name))
        document.change(renamed, Selection("objective", number))
    looks, cells = edits.objective_looks(document.file), list[Rect]()
    for look in get_args(Look):
        cells = cells or list(ui.columns(ui.cut_top(body, 50, 4), _LOOKS_ACROSS, 4))
        if ui.card(cell := cells.pop(0), look.title(), selected=look == looks[number], tip=look.title()):
            document.change(edits.with_objective_looks(document.file, edits.swapped(looks, number, look)))
        ui.stamp(app.studio.objective(None, cell.height / 2.9, look), cell.center)
    x, y = document.shown.objectives[number]
    note(ui, body, f"{inches(x)} from the left, and {inches(y)} from the top.")
    _draw_goals(ui, body, document, number)


def _draw_goals(ui: Ui, body: Rect, document: Document, number: int) -> None:
    mission = goal_edits.mission_of(document.file)
    goals = mission.goals_at(number)
    if not goals:
        note(ui, body, "No goal uses it.", theme.WARNING)
    named = [goal for goal in goals if getattr(goal, "objective", None)]
    for goal in named[:_MOST_GOALS_SHOWN]:
        label = f"{briefing.KINDS[kind_of(goal)]}, for {(goal.side or '').title() or 'either side'}"
        if ui.button(ui.cut_top(body, ROW, 6), label, icon="edit", tip="Edit this goal."):
            document.selected = Selection("goal", mission.goals.index(goal))
    if not named and ui.button(
        ui.cut_top(body, ROW, 6),
        "Set its worth, reach and owner",
        icon="flag",
        tip="Gives it a goal of its own.",
        disabled=goal_edits.why_no_goal(document.file, Hold),
    ):
        file, place = goal_edits.added(document.file, replace(goals[0] if goals else Hold(), objective=number + 1))
        document.change(file)
        document.selected = Selection("goal", place)
