"""Sets a unit down in its zone, with the same drag as a move."""

import math
from functools import partial
from itertools import cycle
from typing import get_args

import shapely

from game.geometry.shapes import Point, heading, rounded, shifted
from game.rules import deployment, engine
from game.rules.movement import formations
from game.rules.movement.placing import Work, compass
from game.rules.orders import Deploy
from game.rules.refusal import Refusal
from game.rules.units import Band, Unit
from game.ui.battle.ai_request import AiRequest
from game.ui.battle.tools.band_mover import TURN_STEP
from game.ui.battle.tools.tool import Action, Tool, ToolContext
from game.ui.dialog import confirm
from game.ui.kit import theme
from game.ui.table.figures import facing_the_enemy
from game.ui.table.pen import DANGER, Pen

_SEARCH_STEP = 0.5


class Deploying(Tool):
    """The ghost goes to the legal place nearest to where it is dragged."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        assert self.battle.deploying
        self.side = self.battle.deploying
        self.unit = next(unit for unit in self.battle.reserves if unit.side == self.side)
        self.zone = shapely.Polygon(deployment.zone_of(self.battle, self.unit))
        self.facing = facing_the_enemy(self.battle.scenario, self.side)
        self._presets = cycle(get_args(formations.Preset))
        self._preset: formations.Preset = "two ranks"
        middle = self.zone.representative_point()
        self._wish = self.centre = middle.x, middle.y
        self._grip: Point = (0.0, 0.0)
        self._stale = False
        self._request: AiRequest | None = None
        self.choose(self.unit)

    @property
    def prompt(self) -> str:
        arrives = "Reinforcements. " * (self.battle.round > 1)
        others = " Or pick another unit from the roster." * (len(self._waiting) > 1)
        return f"{arrives}Drag {self.unit.name} into place; the wheel turns it.{others}"

    @property
    def _waiting(self) -> list[Unit]:
        return [unit for unit in self.battle.reserves if unit.side == self.side]

    @property
    def problem(self) -> Refusal | None:
        return self._problem

    def actions(self) -> list[Action]:
        shape = [Action("Shape", "form", "G", self._next_preset, "A line, two ranks or a clump, in turn.")]
        return [
            Action("Turn left", "undo", "Q", partial(self.turn, -1)),
            Action("Turn right", "redo", "E", partial(self.turn, 1)),
            *(shape if len(self.unit.footprint) > 1 else []),
            *[Action("Next unit", "right", "N", self._next_unit)] * (len(self._waiting) > 1),
            Action("Deploy for me", "computer", "A", self._delegate, "The computer picks a unit and its place."),
            Action("Leave out", "trash", "O", self._leave_out, "If it will not fit. It counts as lost."),
            Action("Deploy", "flag", "Enter", self._deploy, primary=True),
        ]

    def update(self) -> None:
        if self._request and (decision := self._request.answer()):
            self._request = None
            self.context.give(*decision.orders)

    def choose(self, unit: Unit) -> None:
        if unit in self.battle.reserves and unit.side == self.side:
            self.unit, self._preset = unit, "clump" if unit.kind == "mob" else "two ranks"
            zone = shapely.Polygon(deployment.zone_of(self.battle, unit))
            if zone != self.zone:
                middle = zone.representative_point()
                self.context.tasks.drop("place")
                self.zone, self._wish, self.centre = zone, (middle.x, middle.y), (middle.x, middle.y)
            others = [preset for preset in get_args(formations.Preset) if preset != self._preset]
            self._untried = others if isinstance(unit, Band) else []
            self._reshape()

    def press(self, at: Point) -> bool:
        on_ghost = self.context.view.unit_at([self.ghost], at)
        if not on_ghost and not self.zone.covers(shapely.Point(at)):
            return False
        self._grip = shifted(self.centre, at, -1) if on_ghost else (0.0, 0.0)
        self.drag(at)
        return True

    def drag(self, at: Point) -> None:
        self._wish = shifted(at, self._grip)
        self._look_for_room()

    def turn(self, notches: int) -> None:
        self.facing = (self.facing + TURN_STEP * notches) % 360
        self._reshape()

    def draw_under(self, pen: Pen) -> None:
        own = deployment.zone_of(self.battle, self.unit)
        zones = dict.fromkeys((unit.side, deployment.zone_of(self.battle, unit)) for unit in self.battle.reserves)
        for side, zone in zones:
            pen.patch(zone, theme.SIDE_FILL[side] + ("38" if zone == own else "14"), theme.SIDE_TEXT[side], 2)

    def draw_over(self, pen: Pen) -> None:
        self.context.view.draw_units(pen, [self.ghost], ghost=True)
        for shape in self.ghost.footprint:
            pen.outline(shape, DANGER if self.problem else theme.GOLD, 2, 0.0)
        if not isinstance(self.ghost, Band):
            pen.pointer(shifted(self.ghost.at, self.ghost.box.ahead, 0.9), self.ghost.at, theme.WHITE, 15)

    def _reshape(self) -> None:
        if isinstance(self.unit, Band):
            gathered = self.unit.moved_to({model.id: (0.0, 0.0) for model in self.unit.models})
            self._shape = formations.drawn_up(gathered, gathered.models, self._preset, self.facing)
        self._put(self.centre)
        self._look_for_room()

    def _order(self, centre: Point) -> Deploy:
        unit = self.unit
        if isinstance(unit, Band):
            return Deploy(unit.id, tuple(rounded(shifted(centre, self._shape[model.id])) for model in unit.models))
        return Deploy(unit.id, at=rounded(shifted(centre, heading(self.facing), unit.depth / 2)), facing=self.facing)

    def _put(self, centre: Point) -> None:
        self.centre, order = centre, self._order(centre)
        self._problem = engine.check(self.battle, order)
        self.ghost: Unit = (
            self.unit.moved_to({model.id: at for model, at in zip(self.unit.models, order.models, strict=True)})
            if isinstance(self.unit, Band)
            else self.unit.posed(order.at or centre, order.facing)
        )

    def _look_for_room(self) -> None:
        self._stale = "place" in self.context.tasks
        if not self._stale:
            self.context.tasks.start("place", self._nearest_room(self._wish), self._found)

    def _found(self, centre: Point) -> None:
        self.context.tasks.drop("place")
        self._put(centre)
        if self._problem and self._untried:
            # In a cramped zone, another shape may fit.
            self._preset = self._untried.pop()
            self._reshape()
            return
        self._untried = []
        if self._stale:
            self._look_for_room()

    def _nearest_room(self, wish: Point) -> Work[Point]:
        (start, _) = shapely.shortest_line(self.zone, shapely.Point(wish)).coords
        left, top, right, bottom = self.zone.bounds
        for ring in range(math.ceil(min(30.0, math.hypot(right - left, bottom - top)) / _SEARCH_STEP)):
            for way in compass(16 if ring else 1):
                centre = shifted((start[0], start[1]), way, ring * _SEARCH_STEP)
                if shapely.intersects_xy(self.zone, *centre):
                    if engine.check(self.battle, self._order(centre)) is None:
                        return centre
                    yield
        return wish

    def _next_preset(self) -> None:
        self._preset = next(preset for preset in self._presets if preset != self._preset)
        self._reshape()

    def _next_unit(self) -> None:
        waiting = self._waiting
        self.choose(waiting[(waiting.index(self.unit) + 1) % len(waiting)])

    def _delegate(self) -> None:
        self._request = AiRequest(self.context.app, "regular", self.battle)

    def _leave_out(self) -> None:
        leave_out = partial(self.context.give, Deploy(self.unit.id, leave_out=True))
        warning = f"{self.unit.name} will take no part in the battle, and will count as lost."
        self.context.app.push(confirm("Leave this unit out?", warning, "Leave it out", leave_out))

    def _deploy(self) -> None:
        self.context.tasks.finish("place")
        self.context.give(self._order(self.centre))
