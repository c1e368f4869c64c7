"""Chooses the parts of a split."""

from functools import partial

from game.geometry.shapes import Point
from game.rules.kinds.stragglers import MOST_STRAGGLERS
from game.rules.orders import SplitMob
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.dialog import confirm
from game.ui.kit import theme
from game.ui.table.pen import Pen
from game.ui.table.view import model_at

_COLOURS = (theme.GOLD, "#7fe0d0", "#e79bf0", theme.WHITE, "#a6e06a")


class Splitting(Detour):
    """Starts with two halves. Clicking or dragging over Troops paints them into the part in hand."""

    def __init__(self, context: ToolContext, mob: Band) -> None:
        super().__init__(context)
        self.mob = mob
        left, top, right, bottom = mob.bounds
        across = sorted(mob.models, key=lambda model: model.at[0 if right - left >= bottom - top else 1])
        self.part_of = {model.id: int(2 * number >= len(across)) for number, model in enumerate(across)}
        self.in_hand = self._painting = 1

    @property
    def parts(self) -> tuple[tuple[str, ...], ...]:
        numbers = sorted(set(self.part_of.values()))
        return tuple(tuple(id for id, part in self.part_of.items() if part == number) for number in numbers)

    @property
    def makes_stragglers(self) -> bool:
        return self.battle.scenario.options.stragglers and any(len(part) <= MOST_STRAGGLERS for part in self.parts)

    @property
    def prompt(self) -> str:
        sizes = " + ".join(str(len(part)) for part in self.parts)
        warning = " Three or fewer are stragglers!" if self.makes_stragglers else ""
        return f"Parts of {sizes}.{warning} Click Troops to move them between parts 1 and {self.in_hand + 1}."

    @property
    def problem(self) -> Refusal | None:
        return Refusal(Rule.MOB_SPLIT, "Click some Troops to make a second part.") if len(self.parts) < 2 else None

    def actions(self) -> list[Action]:
        return [
            self.cancel_action,
            Action("Another part", "plus", "N", self._another_part, "Then click the Troops that go in it."),
            Action("Split", "split", "Enter", self._split, refusal=self.problem, primary=True),
        ]

    def press(self, at: Point) -> bool:
        if not self.context.view.unit_at([self.mob], at):
            return False
        troop = model_at(self.mob, at).id
        self._painting = self.part_of[troop] = 0 if self.part_of[troop] == self.in_hand else self.in_hand
        return True

    def drag(self, at: Point) -> None:
        if (troop := model_at(self.mob, at)).base.gap_to(at) <= 0:
            self.part_of[troop.id] = self._painting

    def draw_over(self, pen: Pen) -> None:
        for model in self.mob.models:
            colour = _COLOURS[self.part_of[model.id] % len(_COLOURS)]
            pen.outline(model.base, colour, 2.5)
            pen.label(str(self.part_of[model.id] + 1), model.at, colour, theme.ON_GOLD, 10)

    def _another_part(self) -> None:
        self.in_hand = max(self.part_of.values()) + 1

    def _split(self) -> None:
        split = partial(self.context.give, SplitMob(self.parts))
        if not self.makes_stragglers:
            split()
            return
        warning = (
            "Troops in a unit of three or fewer are stragglers. They cannot charge, aim or hold an objective, "
            "enemy blocks march over them, and every round they may slink off the table."
        )
        self.context.app.push(confirm("This makes stragglers", warning, "Split anyway", split))
