"""Lays out a block's move: a drag for a wheel and an advance, and handles for an exact wheel."""

import math
from collections.abc import Callable
from functools import partial, reduce

from game.geometry.shapes import Point, bearing, shifted, shortest_turn
from game.rules.battle import Battle
from game.rules.events import Gait
from game.rules.movement import allowance, block_moves, drill, steering
from game.rules.movement.block_moves import Manoeuvre
from game.rules.orders import MAX_STEPS, AboutFace, Conform, March, Step
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block
from game.rules.wording import exact_inches, inches
from game.ui.battle.tools.move_history import Draft, is_run
from game.ui.battle.tools.tool import ToolContext
from game.ui.kit import theme
from game.ui.overlays.reach import block_reach
from game.ui.table.pen import DANGER, REACH, Pen, Region, region_of

_TURN_STEP = 5
# A drag that is this nearly straight is meant to be.
_SNAP = 0.4
_HANDLE_PIXELS = 14
_HANDLE_OUT = 0.55


class BlockMover:
    """`ghost` is the block as the draft has it. `changed` is called whenever that changes."""

    def __init__(self, context: ToolContext, block: Block, changed: Callable[[], object]) -> None:
        self.context, self.block, self._changed = context, block, changed
        self.running = self.dragging = self.at_limit = False
        self.reach: Region | None = None
        self.problem: Refusal | None = None
        self._steps: tuple[Step, ...] = ()
        self._drill: AboutFace | Conform | None = None
        self._manoeuvre: Manoeuvre | None = None
        self._obstacle: Refusal | None = None
        # The steps that this drag adds to, and all that it asks for.
        self._before: tuple[Step, ...] = ()
        self._wanted: tuple[Step, ...] = ()
        self._grip: Point = (0.0, 0.0)
        # 1 while the clockwise handle is held, -1 for the other.
        self._wheeling = 0

    @property
    def ghost(self) -> Block | None:
        return self._manoeuvre.block if self._manoeuvre else None

    @property
    def order(self) -> March | AboutFace | Conform | None:
        return March(self._steps, self.running) if self._steps else self._drill

    @property
    def scatters(self) -> bool:
        return bool(self._manoeuvre and self._manoeuvre.resolve_cost >= self.block.resolve)

    @property
    def doomed(self) -> list[str]:
        """The names of the blocks that this move would scatter."""
        return doomed_by(self.context.battle, self._manoeuvre) if self._manoeuvre else []

    @property
    def advice(self) -> str:
        if any(step.sidestep or (step.advance or 0) < 0 for step in self._steps):
            return "Steps back or sideways cost double."
        return "Drag the ghost for a further step." if self._steps and not self.dragging else ""

    @property
    def spent(self) -> bool:
        """Whether it is asked for more than its move."""
        return self.at_limit and (self._obstacle is None or self._obstacle.rule == Rule.MOVE_DISTANCE)

    @property
    def warning(self) -> str:
        if self.dragging and self._obstacle and self._obstacle.rule != Rule.MOVE_DISTANCE:
            return f"It stops short: {self._obstacle.message}"
        return " ".join(
            f"Passing through costs it {crossing.own_loss} Resolve, and "
            f"{self.context.battle.roster[crossing.through].name} {crossing.their_loss}."
            for crossing in (self._manoeuvre.crossings if self._manoeuvre else ())
            if crossing.own_loss
        )

    def restore(self, draft: Draft) -> None:
        if is_run(draft) != self.running:
            self.running, self.reach = not self.running, None
            self.show_reach()
        if isinstance(draft, AboutFace | Conform):
            check = drill.check_conform if isinstance(draft, Conform) else drill.check_about_face
            self._steps = self._wanted = ()
            self._drill, self._manoeuvre, self._obstacle = draft, check(self.context.battle, self.block), None
            self._changed()
        else:
            self._steer(draft.steps if isinstance(draft, March) else ())

    def send_to(self, at: Point) -> None:
        """As if the middle of its front had been dragged there."""
        self._steer(steering.steps_to(self.block, at))

    def show_reach(self) -> None:
        work = block_reach(self.context.battle, self.block, self._gait)
        self.context.tasks.start("reach", work, lambda area: setattr(self, "reach", region_of(area)))

    def set_running(self, running: bool) -> None:
        if running != self.running:
            self.running, self.reach = running, None
            self.show_reach()
            self._steer(self._wanted)

    def clear(self) -> None:
        self.dragging = False
        self._steer(())

    def holds(self, at: Point) -> bool:
        return bool(self._handle_at(at) or self.context.view.unit_at([self.block, self.ghost or self.block], at))

    def grab(self, at: Point, singly: bool) -> Refusal | None:
        """The ghost and its handles add steps; the real block starts afresh."""
        self._wheeling = self._handle_at(at)
        on_ghost = self.ghost is not None and self.ghost.box.gap_to(at) <= 0.2
        self._before = self._steps[: MAX_STEPS - 2] if on_ghost or self._wheeling else ()
        self._grip, self.dragging = at, True
        return None

    def drag(self, at: Point) -> None:
        if not self.dragging:
            return
        start = self._after(self._before)
        if self._wheeling:
            pivot = block_moves.pivot(start, self._wheeling)
            degrees = round(shortest_turn(bearing(pivot, at) - bearing(pivot, self._grip)))
            self._steer(_with_wheel(self._before, degrees, self._wheeling))
            return
        right, ahead = start.box.local(shifted(start.centre, shifted(at, self._grip, -1)))
        right, ahead = (0.0 if abs(amount) < _SNAP else amount for amount in (right, ahead))
        front = start.box.place(right, ahead + start.depth / 2)
        steps = (*self._before, *steering.steps_to(start, front))
        if abs(right) > ahead > 0:
            # Hemmed in, it may get nearer by a shuffle than by a wheel.
            shuffle = (*self._before, Step(sidestep=right), Step(advance=ahead))
            steps = min(steps, shuffle, key=partial(self._short_of, front))
        self._steer(steps)

    def release(self) -> None:
        self.dragging = False
        if not self._steps and self._obstacle:
            self.context.refuse(self._obstacle)
        self._changed()

    def turn(self, notches: int) -> None:
        if not self.dragging and len(self._steps) < MAX_STEPS:
            last = self._steps[-1].wheel if self._steps else None
            self._steer(_with_wheel(self._steps, _TURN_STEP * notches, math.copysign(1, last or notches)))
            self.release()

    def draw_under(self, pen: Pen) -> None:
        if self.reach:
            pen.area(self.reach, REACH + "2e", "#d6edff", cased=self.context.battle.scenario.decor.ground != "grass")

    def draw_over(self, pen: Pen) -> None:
        if self.dragging and self.at_limit:
            pen.dashes(
                self._after(self._wanted).box.corners(), DANGER if self._obstacle else theme.MUTED, 1.5, closed=True
            )
        if self._manoeuvre:
            draw_manoeuvre(self.context, pen, self._manoeuvre)
        if self._manoeuvre and self._steps:
            event = self._manoeuvre.events[0]
            allowed = allowance.allowance(self.context.battle, self.block, self.running, event.slowed)
            wheel = sum(step.wheel or 0 for step in self._steps)
            reading = f"{inches(event.distance)} of {exact_inches(allowed)}"
            reading += f", wheel {abs(wheel):.0f}°" * bool(wheel)
            ghost = self._manoeuvre.block
            pen.tag(
                reading + ", slowed" * event.slowed, ghost.bounds.grown(0.8), "#17324f", below=ghost.box.ahead[1] > 0
            )
        for way, at in self._handles().items():
            if not self.dragging or way == self._wheeling:
                centre = pen.camera.to_screen(at)
                pen.painter.box(
                    pen.painter.centred(pen.painter.rect, 26, 26).move_to(center=centre),
                    theme.Finish("#1a1613", theme.GOLD, radius=99, edge_width=2),
                )
                pen.painter.icon("redo" if way > 0 else "undo", centre, theme.GOLD, 16)

    @property
    def _gait(self) -> Gait:
        return "run" if self.running else "move"

    def _after(self, steps: tuple[Step, ...]) -> Block:
        return reduce(block_moves.stepped, steps, self.block)

    def _short_of(self, front: Point, steps: tuple[Step, ...]) -> int:
        """In whole inches, how far from there the steps would leave the middle of its front."""
        legal, _, _ = steering.as_far_as_legal(self.context.battle, self.block, steps, self._gait)
        box = self._after(legal).box
        return round(math.dist(box.place(0, box.half_depth), front))

    def _handles(self) -> dict[int, Point]:
        """Each is at the corner that swings: the left for a clockwise wheel."""
        if self._drill:
            return {}
        box = (self.ghost or self.block).box
        return {way: box.place(-way * (box.half_width + _HANDLE_OUT), box.half_depth + _HANDLE_OUT) for way in (1, -1)}

    def _handle_at(self, at: Point) -> int:
        reach = _HANDLE_PIXELS * self.context.app.scale / self.context.view.camera.ppi
        return next((way for way, handle in self._handles().items() if math.dist(handle, at) <= reach), 0)

    def _steer(self, steps: tuple[Step, ...]) -> None:
        self._wanted, self._drill = steps, None
        self._steps, self._manoeuvre, self._obstacle = steering.as_far_as_legal(
            self.context.battle, self.block, steps, self._gait
        )
        wanted, got = self._after(steps), self.ghost or self.block
        self.at_limit = math.dist(wanted.at, got.at) > 0.3
        self._changed()


def _with_wheel(steps: tuple[Step, ...], degrees: float, way: float) -> tuple[Step, ...]:
    """Adds to a last wheel the same way, if there is one. A wheel goes only forwards."""
    if steps and (last := steps[-1].wheel or 0.0) * way > 0:
        steps, degrees = steps[:-1], degrees + last
    return (*steps, Step(wheel=float(degrees))) if degrees * way > 0 else steps


def doomed_by(battle: Battle, manoeuvre: Manoeuvre) -> list[str]:
    """The names of the blocks that it would scatter, the mover among them."""
    losses = [(manoeuvre.block, manoeuvre.resolve_cost)]
    losses += [
        (unit, each.their_loss) for each in manoeuvre.crossings if isinstance(unit := battle.units[each.through], Block)
    ]
    return [block.name for block, loss in losses if loss >= block.resolve]


def draw_manoeuvre(context: ToolContext, pen: Pen, manoeuvre: Manoeuvre) -> None:
    """The ghost and its way, the companies that it crosses with both costs, and the stragglers that it crushes."""
    ghost = manoeuvre.block
    pen.arrow([pose.at for pose in manoeuvre.events[0].poses])
    context.view.draw_units(pen, [ghost], ghost=True)
    pen.outline(ghost.box, theme.WHITE, 1.5, 0.02)
    pen.pointer(shifted(ghost.at, ghost.box.ahead, 0.9), ghost.at, theme.WHITE, 15)
    for crossing in manoeuvre.crossings:
        friend = context.battle.units[crossing.through]
        assert isinstance(friend, Block)
        for unit, companies in ((friend, crossing.their_companies), (ghost, crossing.own_companies)):
            for number in companies:
                pen.patch(unit.bases[number].corners(0.06), theme.GOLD + "70", theme.GOLD, 2)
        _draw_cost(pen, friend, crossing.their_loss)
    if manoeuvre.crossings:
        _draw_cost(pen, ghost, manoeuvre.resolve_cost)
    for unit_id, model_id in manoeuvre.crushed:
        if isinstance(stragglers := context.battle.units[unit_id], Band):
            pen.outline(stragglers.model(model_id).base, DANGER, 3)


def _draw_cost(pen: Pen, block: Block, loss: int) -> None:
    cost = f"-{loss} Resolve" + (": scatters!" if loss >= block.resolve else "") if loss else "no cost"
    pen.label(f"{block.name}: {cost}", block.centre, "#8f2318" if loss else "#2f5a2a", size=13)
