"""Lays out a band's move: one drag for all, and then any single model."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import get_args

from game.geometry.shapes import Point, bearing, shifted
from game.rules import engine
from game.rules.coherency import Chain, chain_of
from game.rules.kinds import squads
from game.rules.movement import formations
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Places, Work, find_place
from game.rules.orders import Move
from game.rules.refusal import Refusal
from game.rules.units import Band, Model
from game.rules.wording import exact_inches, inches
from game.ui.battle.tools.move_history import Draft, is_run
from game.ui.battle.tools.tool import ToolContext
from game.ui.kit import theme
from game.ui.overlays.reach import model_reach
from game.ui.table.figures import facing_the_enemy
from game.ui.table.markers import draw_chain
from game.ui.table.pen import REACH, Pen, Region, region_of
from game.ui.table.view import model_at

TURN_STEP = 15


class BandMover:
    """`ghost` is the band as the draft has it. `changed` is called whenever that changes."""

    def __init__(self, context: ToolContext, band: Band, changed: Callable[[], object]) -> None:
        self.context, self.band, self._changed = context, band, changed
        self.walker = Walker(context.battle, band)
        self.movers = squads.taking_part(context.battle, band)
        self.ghost: Band | None = None
        self.problem: Refusal | None = None
        self.dragging = self.at_limit = False
        self.reach: Region | None = None
        self._chain: Chain = chain_of(context.battle, band)
        self._held = band.head if band.leader and band.head in self.movers else min(self.movers, key=self._off_centre)
        self._singly = False
        self._grip: Point = (0.0, 0.0)
        self._wish: Point | None = None
        self._shape: Places = {model.id: model.at for model in self.movers}
        self._stale = False
        self._presets = cycle(get_args(formations.Preset))

    @property
    def order(self) -> Move | None:
        return Move(self._places(self.ghost), self.walker.doubled) if self.ghost else None

    @property
    def advice(self) -> str:
        if self.dragging:
            return "The wheel turns the formation." if len(self.movers) > 1 and not self._singly else ""
        return "Drag a ghost to adjust it." if len(self.movers) > 1 else ""

    @property
    def spent(self) -> bool:
        """Whether the dragged model is further away than it can move."""
        way = self.walker.way(self._held, (self.ghost or self.band).model(self._held.id).at)
        return (
            self.at_limit and way is not None and way.path.length > self.walker.allowance(self._held, way.slowed) - 0.5
        )

    @property
    def warning(self) -> str:
        if not self.dragging or not self.at_limit or self.spent:
            return ""
        if len(self.movers) < len(self.band.models):
            return 'It stops short: the squad must stay linked, each model within 2" of the next.'
        return 'It stops short: there is no room or no way there, and only a charge may end within 1" of an enemy.'

    def restore(self, draft: Draft) -> None:
        self._wish, self._singly = None, False
        if is_run(draft) != self.walker.doubled:
            self._walk(not self.walker.doubled)
        self._set(draft.to if isinstance(draft, Move) else None)

    def send_to(self, at: Point) -> None:
        """As if the whole band had been dragged there."""
        self._wish, self._singly, self._shape = at, False, self._places(self.ghost or self.band)
        self._lay_out()

    def show_reach(self) -> None:
        self.context.tasks.start(
            "reach", model_reach(self.walker, self._held), lambda area: setattr(self, "reach", region_of(area))
        )

    def set_running(self, running: bool) -> None:
        if running != self.walker.doubled:
            self._walk(running)
            if self.ghost:
                self._singly = False
                self._lay_out()

    def clear(self) -> None:
        self.context.tasks.drop("place")
        self.dragging, self._wish, self._shape = False, None, self._places(self.band)
        self._set(None)

    def holds(self, at: Point) -> bool:
        return self.context.view.unit_at([self.band, self.ghost or self.band], at) is not None

    def grab(self, at: Point, singly: bool) -> Refusal | None:
        """Dragging a ghost moves that one model; dragging a real model moves its whole band."""
        real, ghost = model_at(self.band, at), model_at(self.ghost or self.band, at)
        on_ghost = self.ghost is not None and ghost.base.gap_to(at) <= real.base.gap_to(at)
        model = self.band.model(ghost.id if on_ghost else real.id)
        if model not in self.movers:
            if singly or on_ghost or self.context.battle.early_leader:
                return engine.check(self.context.battle, Move({model.id: shifted(model.at, (1, 0))}))
            model = min(self.movers, key=lambda mover: mover.base.gap_to(at))
        self._singly = (singly or on_ghost) and len(self.band.models) > 1
        self._grip = shifted(ghost.at if on_ghost else model.at, at, -1)
        self._shape = self._places(self.ghost or self.band)
        self.dragging = True
        if model is not self._held:
            self._held, self.reach = model, None
            self.show_reach()
        return None

    def drag(self, at: Point) -> None:
        if self.dragging:
            self._wish = shifted(at, self._grip)
            self._lay_out()

    def release(self) -> None:
        self.dragging = False
        self.context.tasks.finish("place")
        self._set(self._places(self.ghost) if self.ghost else None)

    def turn(self, notches: int) -> None:
        self._reshape(lambda places: formations.turned(places, TURN_STEP * notches))

    def next_preset(self) -> None:
        preset = next(self._presets)
        start, end = self.band.centre, (self.ghost or self.band).centre
        facing = (
            bearing(start, end)
            if math.dist(start, end) > 1
            else facing_the_enemy(self.context.battle.scenario, self.band.side)
        )

        def drawn_up(places: Places) -> Places:
            models = [model for model in self.band.moved_to(places).models if model.id in places]
            return formations.drawn_up(self.band, models, preset, facing)

        self._reshape(drawn_up)

    def draw_under(self, pen: Pen) -> None:
        if self.reach:
            pen.area(self.reach, REACH + "2e", "#d6edff", cased=self.context.battle.scenario.decor.ground != "grass")
        if not self.ghost:
            draw_chain(pen, self._chain)

    def draw_over(self, pen: Pen) -> None:
        if not self.ghost:
            return
        way = self.walker.way(self._held, self.ghost.model(self._held.id).at)
        if way:
            pen.arrow(way.path.points)
        draw_chain(pen, self._chain)
        moved = [
            after for before, after in zip(self.band.models, self.ghost.models, strict=True) if after.at != before.at
        ]
        self.context.view.draw_ghosts(pen, self.band, moved)
        if way and way.path.length > 0.05:
            reading = f"{inches(way.path.length)} of {exact_inches(self.walker.allowance(self._held, way.slowed))}"
            fill, going_down = "#5c4410" if way.slowed else "#17324f", self.ghost.centre[1] > self.band.centre[1]
            pen.tag(reading + ", slowed" * way.slowed, self.ghost.bounds, fill, below=going_down)
        if self.dragging and self.at_limit and self._wish:
            pen.line([self.ghost.model(self._held.id).at, self._wish], theme.MUTED, 1, cased=False)

    def _walk(self, running: bool) -> None:
        self.walker, self.reach = Walker(self.context.battle, self.band, running), None
        self.show_reach()

    def _off_centre(self, model: Model) -> float:
        return math.dist(model.at, self.band.centre)

    def _places(self, band: Band) -> Places:
        return {model.id: band.model(model.id).at for model in self.movers}

    def _reshape(self, change: Callable[[Places], Places]) -> None:
        if not self.dragging:
            self._wish, self._singly, self._shape = None, False, self._places(self.ghost or self.band)
        if not self._singly:
            self._shape = change(self._shape)
            self._lay_out()

    def _lay_out(self) -> None:
        """The running placement finishes first, or a moving mouse would restart it for ever."""
        self._stale = "place" in self.context.tasks
        if not self._stale:
            self.context.tasks.start("place", self._placing(), self._placed)
        if not self.dragging:
            self.context.tasks.finish("place")

    def _placing(self) -> Work[Places | None]:
        walker, held, wish = self.walker, self._held, self._wish
        if self._singly and wish:
            others = [model.base for model in self.band.moved_to(self._shape).models if model.id != held.id]
            at = find_place(walker, held, wish, walker.furthest(held, wish), others, ())
            return self._shape | {held.id: at} if at else None
        wishes = formations.carried(walker, held, wish, self._shape) if wish else self._shape
        yield
        return (yield from formations.shift(walker, wishes, physics=True))

    def _placed(self, places: Places | None) -> None:
        self.context.tasks.drop("place")
        if places:
            self.at_limit = self._wish is not None and math.dist(places[self._held.id], self._wish) > 0.75
            self._set(places)
        if self._stale:
            self._lay_out()

    def _set(self, places: Places | None) -> None:
        stays = not places or all(math.dist(model.at, places[model.id]) < 0.05 for model in self.movers)
        self.ghost = None if stays or not places else self.band.moved_to(places)
        self._chain = chain_of(self.context.battle, self.ghost or self.band)
        # The placer's own results are legal, so only a hand-made layout is checked while it is still being dragged.
        self.problem = (
            engine.check(self.context.battle, self.order)
            if self.order and (self._singly or not self.dragging)
            else None
        )
        self._changed()
