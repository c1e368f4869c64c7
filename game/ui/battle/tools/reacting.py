"""The two decisions that are forced on a player: who takes the hits, and a broken mob's flight."""

from functools import partial

from game.geometry.shapes import Point, shifted
from game.rules.kinds import squads
from game.rules.orders import Allocate, Flee
from game.rules.table import OUTWARDS
from game.rules.units import Band
from game.rules.wording import counted
from game.ui.battle.tools.tool import Action, Tool, ToolContext
from game.ui.kit import theme
from game.ui.table.pen import DANGER, Pen
from game.ui.table.view import model_at


class Allocating(Tool):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        assert self.battle.pending
        squad = self.battle.units[self.battle.pending.attack.target]
        assert isinstance(squad, Band)
        self.squad, self.hits = squad, self.battle.pending.hits
        self.named: list[str] = []

    @property
    def prompt(self) -> str:
        return f"{counted(self.hits, 'hit')}. Click models in the order they take them, or accept the numbers shown."

    @property
    def has_draft(self) -> bool:
        return bool(self.named)

    def actions(self) -> list[Action]:
        tip = "Each hit lands on the first model in the order that still stands."
        return [
            Action(
                "Always allocate for me",
                "check",
                "Y",
                self._always,
                "Never ask this player again. Options can undo it.",
            ),
            Action(
                "Take the hits",
                "shield",
                "Enter",
                partial(self.context.give, Allocate(tuple(self.named))),
                tip,
                primary=True,
            ),
        ]

    def cancel(self) -> None:
        self.named = []

    def click(self, at: Point) -> None:
        if self.unit_at(at) is self.squad:
            id = model_at(self.squad, at).id
            self.named = [other for other in self.named if other != id] if id in self.named else [*self.named, id]

    def draw_over(self, pen: Pen) -> None:
        for number, id in enumerate(squads.line_up(self.squad, self.named)[: max(self.hits, len(self.named))], 1):
            model = self.squad.model(id)
            pen.outline(model.base, DANGER, 2.5)
            fill, ink = (theme.GOLD, theme.ON_GOLD) if id in self.named else ("#8f2318", theme.WHITE)
            pen.label(str(number), model.at, fill, ink, 11)

    def _always(self) -> None:
        self.context.app.settings.side(self.squad.side).allocate_for_me = True
        self.context.app.save_settings()


class Fleeing(Tool):
    @property
    def prompt(self) -> str:
        return "It has broken, and can only run for its own table edge until it rallies."

    def actions(self) -> list[Action]:
        return [Action("Flee", "flee", "Enter", partial(self.context.give, Flee()), primary=True)]

    def draw_over(self, pen: Pen) -> None:
        if mob := self.battle.active:
            pen.arrow([mob.centre, shifted(mob.centre, OUTWARDS[self.battle.scenario.edges[mob.side]], 6)])
