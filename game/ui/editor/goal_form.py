"""The form for a goal."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.goal_checks import side_of_unit
from game.rules.missions import briefing
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Goal, Hold, HoldOut, Protect, Slay, kind_of
from game.rules.table import Edge, Side
from game.ui.app import App
from game.ui.editor import edits, goal_edits, unit_edits
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection
from game.ui.editor.widgets import EDGES, draw_header, labelled, note
from game.ui.fields import ROW, Numbers
from game.ui.kit import Ui, theme
from game.ui.skirmish.choices import portrait_of
from game.ui.skirmish.picker import Choice, Picker

_SIDES: dict[Side | None, str] = {"blue": "Blue", "red": "Red"}
_EXITS: dict[Edge | None, str] = {None: "Enemy's"} | EDGES
_LABEL = 110
_USUAL_WORTH = 5


def subject_of(document: Document, goal: Goal) -> str:
    """The unit or the objective that it is about, if any."""
    file = document.file
    if isinstance(goal, Slay | Protect | Escort):
        numbers = [number for number, entry in enumerate(file.units) if entry.id == goal.unit]
        return edits.name_of(file, Selection("unit", numbers[0])) if numbers else goal.unit
    if isinstance(goal, BreakThrough):
        return f"{goal.percent}% of the army"
    if goal.objective is None:
        others = any(getattr(each, "objective", None) for each in file.goals)
        return "No place" if isinstance(goal, HoldOut) else "The other objectives" if others else "Every objective"
    there = goal.objective <= len(file.objectives)
    return edits.name_of(file, Selection("objective", goal.objective - 1)) if there else f"Objective {goal.objective}"


class GoalForm:
    def __init__(self, app: App, document: Document, numbers: Numbers, number: int) -> None:
        self.app, self.document, self._numbers, self.number = app, document, numbers, number

    @property
    def goal(self) -> Goal:
        return goal_edits.mission_of(self.document.file).goals[self.number]

    def _keep(self, goal: Goal) -> None:
        file = self.document.file
        if goal != self.goal:
            goals = edits.swapped(goal_edits.mission_of(file).goals, self.number, goal)
            self.document.change(goal_edits.with_goals(file, goals))

    def _set(self, **keys: object) -> None:
        self._keep(replace(self.goal, **keys))

    def draw(self, ui: Ui, body: Rect) -> None:
        """Cuts the room that it needs from the top."""
        document, goal = self.document, self.goal
        draw_header(ui, body, briefing.KINDS[kind_of(goal)], goal.side)
        sides = {None: "Either", **_SIDES} if isinstance(goal, Hold | Carry) else _SIDES
        label = "Who scores it" if isinstance(goal, Hold) else "Whose goal"
        if (side := ui.choice(labelled(ui, body, label, _LABEL), sides, goal.side, "Tab")) != goal.side:
            self._keep(goal_edits.for_side(document.file, goal, side, document.scenario.profiles))
        self._draw_subject(ui, body, goal)
        self._draw_terms(ui, body, goal)
        if not isinstance(goal, Hold):
            wins = ui.choice(labelled(ui, body, "Reward", _LABEL), {True: "Victory", False: "Score"}, not goal.worth)
            self._set(worth=None if wins else goal.worth or _USUAL_WORTH)
        if worth := self.goal.worth:
            self._set(worth=self._whole(ui, body, "Worth", worth, 1_000))
        if self.goal in document.scenario.mission.goals:
            line = briefing.line_for(document.battle, self.goal)
            note(ui, body, line.words if line else "No objective is left for this goal.", theme.INK)
        only = None if document.file.goals else "A mission with no other goal is to hold the objectives."
        if ui.button(ui.cut_top(body, ROW, 6), "Delete", icon="trash", key="Del", disabled=only):
            document.change(edits.removed(document.file, Selection("goal", self.number)))
            document.selected = None

    def _whole(self, ui: Ui, body: Rect, label: str, value: int, most: int) -> int:
        return self._numbers.whole(ui, labelled(ui, body, label, _LABEL), label, value, 1, most)

    def _draw_subject(self, ui: Ui, body: Rect, goal: Goal) -> None:
        name = subject_of(self.document, goal)
        if isinstance(goal, Slay | Protect | Escort):
            if ui.button(labelled(ui, body, "Unit", _LABEL), name, icon="person", key="L", tip="Choose the unit."):
                hint = f"One of {side_of_unit(goal).title()}'s. Of a squad, it is the leader who counts."
                self.app.push(Picker("Which unit?", partial(self._units, goal), hint))
        elif not isinstance(goal, BreakThrough):
            row = labelled(ui, body, "Objective", _LABEL)
            if ui.button(row, name, icon="flag", key="L", tip="Choose the objective."):
                self.app.push(Picker("Which objective?", partial(self._objectives, goal)))

    def _draw_terms(self, ui: Ui, body: Rect, goal: Goal) -> None:
        rounds = self.document.file.rounds
        if isinstance(goal, BreakThrough | Escort):
            ui.text("The edge to leave by", ui.cut_top(body, 20), theme.DETAIL)
            self._set(edge=ui.choice(ui.cut_top(body, ROW, 6), _EXITS, goal.edge))
        match goal:
            case Hold():
                row = labelled(ui, body, "Reach, inches", _LABEL)
                self._set(reach=float(self._numbers.edit(ui, row, "Reach", goal.reach, 0.5, 60, 0.5)))
                self._set(from_round=self._whole(ui, body, "From round", goal.from_round, rounds))
            case BreakThrough():
                row = labelled(ui, body, "% of the army", _LABEL)
                self._set(percent=round(self._numbers.edit(ui, row, "Percent", goal.percent, 1, 100, 5)))
            case HoldOut():
                wanted = self._whole(ui, body, "For rounds", goal.rounds or rounds, rounds)
                if wanted != (goal.rounds or rounds):
                    self._set(rounds=None if wanted == rounds else wanted)
            case Destroy():
                self._set(toughness=self._whole(ui, body, "Icons needed", goal.toughness, 1_000))

    def _units(self, goal: Slay | Protect | Escort) -> list[Choice]:
        profiles, found = self.document.scenario.profiles, []
        for entry in goal_edits.units_for(self.document.file, goal, profiles):
            head = entry.leader or entry.profile
            name = subject_of(self.document, replace(goal, unit=entry.id))
            picture = portrait_of(self.app, entry.side, profiles, head) if head in profiles else None
            choose = partial(self._set, unit=entry.id)
            found.append(Choice(name, unit_edits.makeup(entry), choose, picture, entry.id == goal.unit))
        return found

    def _objectives(self, goal: Hold | Carry | HoldOut | Destroy) -> list[Choice]:
        file = self.document.file
        details: dict[int | None, str] = {}
        if isinstance(goal, Hold | HoldOut):
            details[None] = "Each that no other goal names." if isinstance(goal, Hold) else "The army need only last."
        details |= {number: f'{x:.0f}" across, {y:.0f}" down' for number, (x, y) in enumerate(file.objectives, 1)}
        return [
            Choice(
                subject_of(self.document, replace(goal, objective=number)),
                detail,
                partial(self._set, objective=number),
                partial(self._draw_objective, number) if number else None,
                number == goal.objective,
            )
            for number, detail in details.items()
        ]

    def _draw_objective(self, number: int, ui: Ui, tile: Rect) -> None:
        look = edits.objective_looks(self.document.file)[number - 1]
        ui.stamp(self.app.studio.objective(None, tile.height / 2.8, look), tile.center)
