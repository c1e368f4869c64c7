"""Picking models up and putting them down anywhere, outside the rules of movement."""

from collections.abc import Callable

import pygame

from game.content.rulebook import marks
from game.geometry.shapes import Point, rotated, rounded, shifted
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.deployment import check_room
from game.rules.refusal import Refusal
from game.rules.table import opponent
from game.rules.units import Band, Block, Unit
from game.ui.battle.tools.tool import Tool, ToolContext, refusal_of
from game.ui.kit import theme
from game.ui.rulebook.drawing import draw_marks
from game.ui.table.markers import draw_chain
from game.ui.table.pen import DANGER, Pen
from game.ui.table.view import model_at

_TURN_STEP = 15


class Arranging(Tool):
    """The only rule checked is `table.room`. `put_down` is given the battle with the unit in its new place."""

    def __init__(self, context: ToolContext, put_down: Callable[[Battle], object]) -> None:
        super().__init__(context)
        self._put_down = put_down
        self._held: Unit | None = None
        # The one model that is held, if it is not the whole unit.
        self._model: str | None = None
        self._grip: Point = (0.0, 0.0)
        self._problem: Refusal | None = None

    @property
    def prompt(self) -> str:
        return "Drag any unit anywhere. Shift+drag takes one model; the wheel turns what you hold."

    @property
    def problem(self) -> Refusal | None:
        return self._problem

    @property
    def has_draft(self) -> bool:
        return self._held is not None

    def cancel(self) -> None:
        self._held = self._problem = None

    def press(self, at: Point) -> bool:
        self._held, self._grip, self._model = self.unit_at(at), at, None
        if isinstance(self._held, Band) and self.context.app.mods & pygame.KMOD_SHIFT:
            self._model = model_at(self._held, at).id
        return self._held is not None

    def drag(self, at: Point) -> None:
        by, self._grip = shifted(at, self._grip, -1), at
        self._move(lambda point: shifted(point, by))

    def turn(self, notches: int) -> None:
        self._move(lambda point: rotated(point, self._grip, notches * _TURN_STEP), notches * _TURN_STEP)

    def release(self) -> None:
        held, problem = self._held, self._problem
        self.cancel()
        if problem:
            self.context.refuse(problem)
        elif held and held != self.battle.units[held.id]:
            self._put_down(self.battle.with_unit(held))

    def draw_over(self, pen: Pen) -> None:
        if not (held := self._held):
            return
        if isinstance(held, Band):
            self.context.view.draw_ghosts(pen, held, [each for each in held.models if self._model in (None, each.id)])
            draw_chain(pen, chain_of(self.battle, held))
        else:
            self.context.view.draw_units(pen, [held], ghost=True)
        for shape in held.footprint if self._problem or isinstance(held, Block) else ():
            pen.outline(shape, DANGER if self._problem else theme.WHITE)
        bases = [held.model(self._model).base] if self._model and isinstance(held, Band) else held.footprint
        if enemies := [shape for enemy in self.battle.army(opponent(held.side)) for shape in enemy.footprint]:
            draw_marks(pen, [marks.measured(self.battle, bases, enemies, "plain")])

    def _move(self, to: Callable[[Point], Point], turn: float = 0.0) -> None:
        if isinstance(held := self._held, Band):
            held = held.moved_to(
                {each.id: rounded(to(each.at)) for each in held.models if self._model in (None, each.id)}
            )
        elif held:
            held = held.posed(to(held.at), held.facing + turn)
        self._held, self._problem = held, refusal_of(lambda: check_room(self.battle, held)) if held else None
