"""Works out a block's steps from where a player wants it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.geometry.bends import Bend, tangent
from game.geometry.shapes import Point, shortest_turn
from game.rules.battle import Battle
from game.rules.events import Gait
from game.rules.movement import allowance
from game.rules.movement.block_moves import Manoeuvre, cost, pivot, trace
from game.rules.orders import Step
from game.rules.refusal import Refusal
from game.rules.units import Block

_BACK_OFF = 0.25
_CLOSE_ENOUGH = 0.01


class Steered(NamedTuple):
    """The legal part of some steps, and what stopped the rest."""

    steps: tuple[Step, ...]
    manoeuvre: Manoeuvre | None
    stopped_by: Refusal | None


def steps_to(block: Block, front: Point) -> tuple[Step, ...]:
    """Steps that bring the middle of the front edge to a point: a wheel and an advance, or else a shuffle."""
    right, ahead = block.box.local(front)
    ahead -= block.depth / 2
    if ahead > 0 and abs(right) < 0.02:
        return (Step(advance=ahead),)
    if ahead > 0.2 * abs(right):
        line = tangent(Bend(*pivot(block, right), math.copysign(block.width / 2, right)), Bend(*front, 0.0))
        if line:
            return Step(wheel=shortest_turn(math.degrees(line[0]) + 90 - block.facing)), Step(advance=line[1])
    return Step(sidestep=right), Step(advance=ahead)


def cut_short(block: Block, steps: Sequence[Step], budget: float) -> tuple[Step, ...]:
    """As much of the steps as the budget pays for, rounded down to the tape's finest mark."""
    kept = []
    for step in steps:
        price = cost(block, step)
        share = min(1.0, budget / price) if price else 0.0
        amounts = [
            amount and math.trunc(amount * share * 1000 + math.copysign(1e-6, amount)) / 1000
            for amount in (step.advance, step.wheel, step.sidestep)
        ]
        if any(amounts):
            kept.append(Step(*amounts))
        budget -= price * share
    return tuple(kept)


def as_far_as_legal(battle: Battle, block: Block, steps: Sequence[Step], gait: Gait) -> Steered:
    """The longest start of the steps that is a legal move."""
    running = gait == "run"
    budget = min(sum(cost(block, step) for step in steps), allowance.allowance(battle, block, running))
    slowed = allowance.allowance(battle, block, running, slowed=True)
    stopped_by, too_far = None, budget
    best = Steered((), None, None)
    while kept := cut_short(block, steps, budget):
        try:
            best = Steered(kept, trace(battle, block, kept, gait), None)
            break
        except Refusal as refusal:
            stopped_by, too_far = refusal, budget
        budget = slowed if budget - _BACK_OFF < slowed < budget else max(0.0, budget - _BACK_OFF)
    while too_far - budget > _CLOSE_ENOUGH:
        halfway = (budget + too_far) / 2
        kept = cut_short(block, steps, halfway)
        try:
            best, budget = Steered(kept, trace(battle, block, kept, gait), None), halfway
        except Refusal as refusal:
            stopped_by, too_far = refusal, halfway
    return best._replace(stopped_by=stopped_by)
