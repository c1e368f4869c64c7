"""Lays out a block's charge: one wheel, an advance, and squaring up."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from game.geometry import sweeps
from game.geometry.shapes import SLACK, Box, clamp, heading, room_ahead, shifted, within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import Marched
from game.rules.kinds import hordes
from game.rules.movement import allowance, block_moves
from game.rules.movement.block_moves import Manoeuvre
from game.rules.movement.drill import face_of
from game.rules.movement.placing import Work
from game.rules.orders import Step
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import BLOCKS, called, index_of
from game.rules.units import Block, Unit

MOST_SLIDE = 4.0
_WHEEL_STEP = 3.0
_WHEELS = [step * _WHEEL_STEP for step in range(-40, 41)]
_FINEST_WHEEL = 0.05
_SHUFFLE = 0.1
_IN_CONTACT = 0.01
_SLOWED = "Slowing terrain leaves it too little."


def drive_home(battle: Battle, block: Block, target: Unit) -> Work[Manoeuvre]:
    """The least wheel that makes contact without shoving through friends; failing that, the next best."""
    if tape.arc_of(block, target.bases) != "front":
        raise Refusal(Rule.BLOCK_ARCS, f"{target.name} is outside the front arc.")
    drive = _Drive(battle, block, target)
    for degrees in drive.wheels():
        drive.attempt(degrees)
        if not any(drive.flaws):
            break
        yield
    if drive.best is None:
        cause = next((f" {obstacle}" for obstacle in drive.obstacles.values() if obstacle), "")
        raise Refusal(Rule.MOVE_CHARGE, f"No wheel and advance brings {block.name} to {target.name}.{cause}")
    return (yield from _squared_up(battle, block, drive.best, target)) if isinstance(target, Block) else drive.best


class _Drive:
    """The search for a wheel and an advance."""

    def __init__(self, battle: Battle, block: Block, target: Unit) -> None:
        self.battle, self.block, self.target = battle, block, target
        self.budget, self.slowed_budget = (allowance.allowance(battle, block, True, slow) for slow in (False, True))
        self.best: Manoeuvre | None = None
        # Of the best so far: the Resolve that it costs, and whether it stops short of contact.
        self.flaws = math.inf, True
        # What stopped each wheel tried; nothing if it was merely too far.
        self.obstacles: dict[float, str] = {}
        # Wheels that are blocked in themselves, as is every greater one the same way.
        self._stops: list[tuple[float, str]] = []
        self._prices: dict[float, float] = {}

    def wheels(self) -> Iterator[float]:
        """Round numbers, the least first. If none will do, those that just reach, or just thread a gap."""
        affordable = [degrees for degrees in _WHEELS if self._paid(degrees) <= self.budget + self._paid(_WHEEL_STEP)]
        yield from sorted(affordable, key=abs)
        if self.best:
            return
        for before, degrees, after in zip(affordable, affordable[1:], affordable[2:], strict=False):
            if self._price(degrees) < min(self._price(before), self._price(after), math.inf):
                yield self._cheapest_near(degrees)
        gaps = list(pairwise(sorted(self.obstacles)))
        while gaps and not self.best:
            low, high = gaps.pop()
            # Between two wheels that fail for different reasons there may be one that fails for neither.
            if high - low > _FINEST_WHEEL and self.obstacles[low] != self.obstacles[high]:
                yield (middle := (low + high) / 2)
                gaps += [(low, middle), (middle, high)]

    def attempt(self, degrees: float) -> None:
        self.obstacles[degrees] = next((cause for stop, cause in self._stops if stop * (degrees - stop) >= 0), "")
        if self.obstacles[degrees] or not within(self._price(degrees), self.budget):
            return
        wheeled = block_moves.stepped(self.block, Step(wheel=degrees))
        advances = self._advances(wheeled.box, self._paid(degrees), self._price(degrees))
        if advances and (obstacle := self._in_the_lane(wheeled, advances[-1], self._paid(degrees))):
            self.obstacles[degrees] = obstacle
            return
        for advance in advances:
            if advance != advances[-1] and self._in_the_lane(wheeled, advance, self._paid(degrees)):
                continue
            try:
                block_moves.check_standing(
                    self.battle, block_moves.stepped(wheeled, Step(advance=advance)), may_engage=True
                )
                steps = Step(wheel=degrees), Step(advance=advance)
                manoeuvre = block_moves.trace(self.battle, self.block, steps, "charge", self.target)
            except Refusal as refusal:
                self.obstacles[degrees] = _SLOWED if refusal.rule == Rule.MOVE_DISTANCE else refusal.message
                if degrees and refusal.rule in (Rule.MOVE_BLOCKED, Rule.HORDE_INTERPENETRATE):
                    self._stops.append((degrees, refusal.message))
                    return
                continue
            short = not within(tape.distance(manoeuvre.block.footprint, self.target.footprint), _IN_CONTACT)
            if (manoeuvre.resolve_cost, short) < self.flaws:
                self.best, self.flaws = manoeuvre, (manoeuvre.resolve_cost, short)
            if not manoeuvre.resolve_cost:
                return

    def _in_the_lane(self, wheeled: Block, advance: float, paid: float) -> str | None:
        """What stops the advance itself. Far cheaper than tracing the whole move."""
        battle, block = self.battle, self.block
        solid, slowing = block_moves.hindrances(battle, block)
        if within(paid + advance, self.slowed_budget):
            slowing = 0
        lane = sweeps.slid(wheeled.box, block_moves.stepped(wheeled, Step(advance=advance)).box)
        for entry in index_of(battle).under(lane.corners(SLACK), solid | slowing | BLOCKS[block.side], block.id):
            if block_moves.is_straggler(battle, entry):
                continue
            if entry.layer & solid:
                return f"{block.name} would run into {called(battle, entry)}."
            if entry.layer & slowing:
                return _SLOWED
            friend = battle.units[entry.key]
            if isinstance(friend, Block) and (refusal := hordes.why_not_cross(battle, block, friend)):
                return refusal.message
        return None

    def _advances(self, box: Box, paid: float, price: float) -> list[float]:
        """Those that would end within reach of the target on an open table, the closest first."""
        least, contact = price - paid, self._room(box, 0.0)
        if contact == math.inf:
            # It passes by, within reach: level with the target is as close as it comes.
            most = max(least, self._room(box._replace(half_width=box.half_width + tape.ENGAGEMENT), 0.0))
            most = min(most, least + self.block.depth)
        else:
            most = max(contact, 0.0)
        most = min(most, max(least, self.budget - paid))
        if self.flaws[0] == 0:
            # Only contact can better what has been found.
            wanted = [most] if within(contact, most) else []
        else:
            wanted = [least, (least + most) / 2, most, clamp(self.slowed_budget - paid, least, most)]
        ends = {advance: box._replace(at=shifted(box.at, box.ahead, advance)) for advance in sorted(wanted)[::-1]}
        return [advance for advance, end in ends.items() if tape.in_reach(self.battle, [end], self.target.footprint)]

    def _cheapest_near(self, degrees: float) -> float:
        step = _WHEEL_STEP
        while (step := step / 2) > _FINEST_WHEEL / 10:
            degrees = min(degrees, degrees - step, degrees + step, key=self._price)
        return degrees

    def _price(self, degrees: float) -> float:
        """The least that it would spend, on an open table, to come within reach by way of this wheel."""
        if degrees not in self._prices:
            advance = self._room(self._wheeled(degrees), tape.ENGAGEMENT)
            self._prices[degrees] = self._paid(degrees) + max(advance, 0.0)
        return self._prices[degrees]

    def _paid(self, degrees: float) -> float:
        return math.radians(abs(degrees)) * self.block.width

    def _wheeled(self, degrees: float) -> Box:
        return block_moves.stepped(self.block, Step(wheel=degrees)).box

    def _room(self, box: Box, margin: float) -> float:
        return min([room_ahead(box, shape, margin) for shape in self.target.footprint])


def _squared_up(battle: Battle, began: Block, manoeuvre: Manoeuvre, target: Block) -> Work[Manoeuvre]:
    """Flush with the face that it reached, with the least sideways shift that finds room."""
    block = manoeuvre.block
    arc = tape.arc_of(target, block.bases)
    if battle.scenario.options.flanks:
        # `block.flanks`: only to the face in whose arc it began.
        arc = tape.arc_of(target, began.bases)
    outwards = target.facing + tape.ARC_TURN[arc]
    middle, along = face_of(target, arc), heading(outwards + 90)
    # How far from the face's middle the block may stand and still meet it with more than a corner.
    limit = ((target.width if arc in ("front", "rear") else target.depth) + block.width) / 2 - _SHUFFLE
    wanted = (block.at[0] - middle[0]) * along[0] + (block.at[1] - middle[1]) * along[1]
    steps = math.ceil(2 * limit / _SHUFFLE)
    if battle.scenario.options.flanks:
        # `block.flanks`: a long slide would carry it, free, past whoever stands in the way.
        wanted, steps = clamp(wanted, -limit, limit), min(steps, round(MOST_SLIDE / _SHUFFLE))
    offsets = {clamp(wanted + step * _SHUFFLE, -limit, limit) for step in range(-steps, steps + 1)}
    for offset in sorted(offsets, key=lambda offset: (tape.round_for_comparing(abs(offset - wanted)), abs(offset))):
        squared = block.posed(shifted(middle, along, offset), outwards + 180)
        if math.dist(squared.at, block.at) < 1e-4 and math.dist(squared.centre, block.centre) < 1e-4:
            break
        with suppress(Refusal):
            block_moves.check_standing(battle, squared, may_engage=True)
            event = Marched(block.id, "square_up", (block.pose, squared.pose), rule=Rule.MOVE_CHARGE)
            return manoeuvre._replace(block=squared, events=(*manoeuvre.events, event))
        yield
    return manoeuvre
