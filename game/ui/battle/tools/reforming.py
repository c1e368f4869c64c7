"""Chooses a regiment's new formation and facing."""

from functools import partial

from game.geometry.shapes import Point, bearing, shifted
from game.rules import engine
from game.rules.movement.drill import reformed
from game.rules.orders import Reform
from game.rules.refusal import Refusal
from game.rules.units import Block, Formation
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.kit import theme
from game.ui.table.pen import DANGER, Pen

_STEP = 5


class Reforming(Detour):
    def __init__(self, context: ToolContext, block: Block) -> None:
        super().__init__(context)
        self.block, self.facing = block, block.facing
        self.formation: Formation = "column" if block.ranks == 1 else "line"

    @property
    def order(self) -> Reform:
        return Reform(self.formation, self.facing)

    @property
    def prompt(self) -> str:
        return f"A {self.formation}, facing {self.facing:.0f}°. Click or drag on the table where it should face."

    @property
    def problem(self) -> Refusal | None:
        return engine.check(self.battle, self.order)

    def actions(self) -> list[Action]:
        shapes = [
            Action(
                shape.title(), "form", key, partial(setattr, self, "formation", shape), selected=shape == self.formation
            )
            for shape, key in (("line", "I"), ("column", "C"))
        ]
        reform = partial(self.context.give, self.order)
        return [
            self.cancel_action,
            *shapes,
            Action("Reform", "check", "Enter", reform, refusal=self.problem, primary=True),
        ]

    def press(self, at: Point) -> bool:
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self.facing = float(round(bearing(self.block.centre, at) / _STEP) * _STEP % 360)

    def turn(self, notches: int) -> None:
        self.facing = (self.facing + 3 * _STEP * notches) % 360

    def draw_over(self, pen: Pen) -> None:
        ghost = reformed(self.block, self.formation, self.facing)
        self.context.view.draw_units(pen, [ghost], ghost=True)
        pen.outline(ghost.box, DANGER if self.problem else theme.WHITE, 2, 0.02)
        pen.arrow([ghost.at, shifted(ghost.at, ghost.box.ahead, 2.5)])
