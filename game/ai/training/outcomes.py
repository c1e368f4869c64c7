"""Turns a game into what the network learns from: each position, and what became of its units and goals."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.ai.judgement import gains
from game.ai.judgement.inputs import Inputs, inputs_of
from game.ai.judgement.positions import RESULTS
from game.ai.judgement.rows import Numbers
from game.ai.judgement.scope import MOST_OBJECTIVES, MOST_TASKS, MOST_UNITS, Scope, scope_of
from game.rules import losses
from game.rules.battle import Battle
from game.rules.missions import objectives
from game.rules.record import Record
from game.rules.table import SIDES, Side
from game.rules.units import Block, Unit, models_in

# A unit that loses more now has less to lose later, so not all of the dice's luck is taken out.
_LUCK = 0.8
Army = Sequence[Unit]


class Steps(NamedTuple):
    """What happened between each position and the next.

    By side and unit: the share of it that was `lost`, with luck taken out; the share that was `left`; and the row of
    its `heir`, the unit that has most of what was left. `held` is by side and goal, and counts only at a `round_end`.
    `explored` says that the move was drawn at random.
    """

    lost: Numbers
    left: Numbers
    heir: Numbers
    held: Numbers
    round_end: Numbers
    explored: Numbers


class Game(NamedTuple):
    positions: Inputs
    steps: Steps
    result: float


def game_of(record: Record, explored: set[tuple[int, int]]) -> Game:
    """Its positions are those between turns and between free actions."""
    moments = [
        count
        for count in range(len(record.entries))
        if (battle := record.after(count)).phase != "allocate" and not battle.has_moved
    ]
    moments.append(len(record.entries))
    battles, first = [record.after(count) for count in moments], scope_of(record.start)
    scopes = [first._replace(ignored=scope_of(battle).ignored) for battle in battles]
    seen = [
        [[each.unit for each in army] for army in scope.armies(battle)]
        for battle, scope in zip(battles, scopes, strict=True)
    ]
    count = len(moments) - 1
    units, goals = (count, 2, MOST_UNITS), (count, 2, MOST_OBJECTIVES + MOST_TASKS)
    steps = Steps(*(np.zeros(shape, np.float16) for shape in (units, units, units, goals, count, count)))
    for number, (battle, after) in enumerate(pairwise(battles)):
        events = [event for entry in record.entries[moments[number] : moments[number + 1]] for event in entry.events]
        lucks = gains.lucks(battle, events)
        for view, (army, later) in enumerate(zip(seen[number], seen[number + 1], strict=True)):
            for row, unit in enumerate(army):
                left, heir = _fate(after, unit, later)
                luck = _LUCK * lucks.get(unit.id, 0.0) / float(losses.worth(battle, unit)) if lucks else 0.0
                at = number, view, row
                steps.lost[at], steps.heir[at] = 1 - left - luck, heir or 0
                steps.left[at] = 0.0 if heir is None else left
        if battle.phase == "end" or after.winner:
            holders = _holders(after, first)
            steps.round_end[number] = 1
            steps.held[number, :, : len(holders)] = [[holder == side for holder in holders] for side in SIDES]
        steps.explored[number] = battle.phase == "turn" and (battle.round, len(battle.played)) in explored
    assert record.battle.winner
    positions = Inputs(*(each.astype(np.float16) for each in inputs_of(battles[:-1], scopes[:-1])))
    return Game(positions, steps, RESULTS[record.battle.winner])


def _fate(after: Battle, unit: Unit, later: Army) -> tuple[float, int | None]:
    """The share of the unit that is left, and its heir's row. Mobs form and split, and heroes join and leave."""
    if (row := next((row for row, each in enumerate(later) if each is unit), None)) is not None:
        return 1.0, row
    own = _pieces(after, unit)
    left = {
        each.id: sum(points for id, points in _pieces(after, each).items() if id in own)
        for each in losses.not_lost(after)
        if each.side == unit.side
    }
    heir = max(range(len(later)), key=lambda row: left[later[row].id], default=None)
    # A block that rallies would have a loss below nothing, which the network could only chase without end.
    share = min(sum(left.values()) / sum(own.values()), 1.0)
    return share, heir if heir is not None and left[later[heir].id] else None


def _pieces(battle: Battle, unit: Unit) -> dict[str, float]:
    """The points of each model, and of a block's companies."""
    points = {model.id: float(battle.profile(model).points) for model in models_in(unit)}
    if isinstance(unit, Block):
        points[unit.id] = float(losses.worth(battle, unit)) - sum(points.values())
    return points


def _holders(battle: Battle, scope: Scope) -> list[Side | None]:
    standings = objectives.standings(battle)
    return [
        *(standings[number].side for number in scope.objectives),
        *(battle.progress_of(number).achieved_by for number in scope.tasks),
    ]
