"""Chooses the friend that an order is for: one to call forward, to rouse or to join."""

from collections.abc import Callable, Sequence
from functools import partial

from game.geometry.shapes import Point
from game.rules.units import Unit
from game.ui.battle.tools.tool import Action, Detour, ToolContext
from game.ui.kit import theme
from game.ui.table.pen import Pen


class Picking(Detour):
    """`friends` are those that may be picked. `pick` gives the order, or says why a friend will not do."""

    def __init__(
        self, context: ToolContext, verb: str, icon: str, friends: Sequence[Unit], pick: Callable[[Unit], object]
    ) -> None:
        super().__init__(context)
        self.verb, self.icon, self.friends, self._pick = verb, icon, friends, pick
        self._place = 0

    @property
    def marked(self) -> Unit:
        return self.friends[self._place % len(self.friends)]

    @property
    def prompt(self) -> str:
        return f"Click the unit to {self.verb.lower()}: on the table, in the list or in the order of turns."

    def actions(self) -> list[Action]:
        pick = partial(self._pick, self.marked)
        return [
            self.cancel_action,
            Action("Next unit", "right", "N", partial(self.turn, 1)),
            Action(f"{self.verb} {self.marked.name}", self.icon, "Enter", pick, primary=True),
        ]

    def turn(self, notches: int) -> None:
        self._place += notches
        self.context.view.camera.reveal(self.marked.bounds.grown(4))

    def click(self, at: Point) -> None:
        if unit := self.context.view.unit_under(self.battle, self.context.view.camera.to_screen(at)):
            self._pick(self.battle.units[unit])

    def choose(self, unit: Unit) -> None:
        self._pick(unit)

    def draw_over(self, pen: Pen) -> None:
        for friend in self.friends:
            for shape in friend.footprint:
                pen.outline(shape, theme.GOOD if friend is self.marked else theme.WHITE, 2.5)
