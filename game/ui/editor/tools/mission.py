"""Lists the mission's goals, and adds to them."""

from pygame import Rect

from game.rules.missions import briefing
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Goal, Hold, HoldOut, Protect, Slay, kind_of
from game.ui.editor import goal_edits
from game.ui.editor.edits import Selection
from game.ui.editor.goal_form import subject_of
from game.ui.editor.tools.selecting import Selecting
from game.ui.editor.widgets import labelled
from game.ui.fields import ROW, row_card
from game.ui.kit import Ui, theme
from game.ui.screens.briefing import Briefing

_TIPS: dict[type[Goal], str] = {
    Hold: "Score each round for an objective with its own worth, reach and owner.",
    BreakThrough: "Take a share of the army off an edge.",
    Slay: "Kill an enemy unit, or a squad's leader.",
    Protect: "Keep a unit alive to the end.",
    Escort: "Bring one unit to an edge.",
    Carry: "Pick an objective up, and bring it home.",
    HoldOut: "Last for so many rounds, perhaps at an objective.",
    Destroy: "Batter an objective down.",
}


class SettingGoals(Selecting):
    name, icon, key = "Mission", "aim", "M"

    @property
    def prompt(self) -> str:
        if self.document.selection and self.document.selection[0].part != "goal":
            return super().prompt
        return "Add a goal on the left, or click one. Its side and its terms are on the right."

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        document = self.document
        tip = "The mission as its players will be told it."
        if ui.button(ui.cut_bottom(body, ROW, 6), "See the briefing", icon="eye", key="B", tip=tip):
            self.app.push(Briefing(document.battle, {}, "Back to the editor"))
        row = ui.cut_bottom(body, ROW + 6, 4)
        ui.area(row, "Breaking point", tip="An army that has lost more than this share of its points is broken.")
        row, breaks = labelled(ui, row, "Breaking point", 130), document.file.breaking_point
        document.edit(breaking_point=ui.stepper(row, "breaking point", breaks, 5, 100, 5, "%"))
        ui.heading("Add a goal", ui.cut_top(body, 24, 6))
        cells = [cell for row in ui.rows(ui.cut_top(body, 134, 10), 4, 4) for cell in ui.columns(row, 2, 4)]
        for (kind, tip), cell in zip(_TIPS.items(), cells, strict=True):
            label = briefing.KINDS[kind_of(kind)].removesuffix(" the ground")
            if ui.button(cell, label, tip=tip, disabled=goal_edits.why_no_goal(document.file, kind)):
                goal = goal_edits.new_goal(document.file, kind, document.scenario.profiles)
                file, number = goal_edits.added(document.file, goal)
                document.change(file)
                document.selected = Selection("goal", number)
        self._draw_goals(ui, body)

    def _draw_goals(self, ui: Ui, body: Rect) -> None:
        document = self.document
        goals, selected = list(enumerate(goal_edits.mission_of(document.file).goals)), document.selected
        ui.heading("Goals", ui.cut_top(body, 24, 6), "the first names the mission")
        reveal = selected.number if selected and selected.part == "goal" else None
        for (number, goal), row in ui.listing(body, "Goals", goals, 46, gap=4, reveal=reveal):
            piece, whose = Selection("goal", number), (goal.side or "either side").capitalize()
            name = f"{whose}: {briefing.KINDS[kind_of(goal)].lower()}"
            detail, faulty = subject_of(document, goal), piece in document.at_fault
            clicked, tile = row_card(ui, row, name, detail, piece == selected, warning=faulty)
            ui.icon("flag", tile.center, theme.SIDE_TEXT[goal.side] if goal.side else theme.GOLD)
            if clicked:
                document.selected = piece
