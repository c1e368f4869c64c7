"""Many copies of a simplified battle, side by side: each unit is a disc with a size that need not be whole.

Arrays have a row for each copy and a column for each unit. Indexes for `take` and `put` count through all the rows.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.ai.lookahead.cast import BERTHS, Cast, reals
from game.ai.lookahead.chart import Chart, Numbers, Reals
from game.geometry.shapes import Point
from game.rules.victory import OBJECTIVE_REACH

Flags = NDArray[np.bool_]
NOBODY = -1
# What is left of a mob that has broken, allowing for a rally.
ROUTED = 0.25
_GONE = 0.15
# Models crowd towards an objective, so that more of them count than a disc would suggest.
_CROWDING = 0.5


def hold(margin: Reals, doubt: float) -> Reals:
    """From -1 to 1: whose an objective is likely to be."""
    return margin / (np.abs(margin) + doubt)


def share(amounts: Reals) -> Reals:
    """Clipped to between 0 and 1, in a third of the time that `np.clip` takes."""
    return np.minimum(np.maximum(amounts, 0), 1)


class Stage:
    def __init__(self, cast: Cast, chart: Chart, objectives: Sequence[Point], copies: int) -> None:
        self.cast, self.chart = cast, chart
        self.goal_x, self.goal_y = reals(objectives).T.copy()
        # Three tables, in which a place is `(gait * objectives + objective) * cells + cell`.
        posts = [chart.signposts(objective, berth) for berth in BERTHS for objective in objectives]
        self.detour, self.post_x, self.post_y = np.concatenate(posts, axis=1)
        self.goal_cell = chart.cell(self.goal_x, self.goal_y)
        shape = copies, cast.count
        self.x, self.y, self.ahead_x, self.ahead_y = np.zeros((4, *shape), np.float32)
        self.size: Reals = np.zeros(shape, np.float32)
        self.cell, self.cover, self.aim = np.zeros((3, *shape), np.intp)
        # A mob tests its Resolve when it has come down to `brink`, in a round that it began larger.
        self.brink, self.size_at_dawn = np.zeros((2, *shape), np.float32)
        # The objective nearest to each unit, how far off that is, and the share of the unit that counts there.
        self.objective = np.zeros(shape, np.intp)
        self.distance, self.present = np.zeros((2, *shape), np.float32)
        # The units that each is in close combat with, as bits, and the share of its dice that it brings to bear.
        self.locked, self.grip = np.zeros(shape, np.int64), np.ones(shape, np.float32)
        # Who cannot move next turn, and who will fail the next test of Discipline.
        self.pinned, self.jumpy = np.zeros((2, *shape), np.bool_)
        self.bits = 1 << np.arange(cast.count, dtype=np.int64)
        self.first_unit = np.arange(copies) * cast.count
        self.first_goal = np.arange(copies) * len(self.goal_x)

    def strength(self) -> Reals:
        cast = self.cast
        return np.minimum(self.size * cast.strength_each, cast.most_strength) * share(self.size - cast.least_size)

    def closeness(self) -> Reals:
        return share(1.25 - self.distance / 12)

    def by_objective(self, amounts: Reals) -> Reals:
        """Adds up each unit's amount at the objective nearest to it."""
        places = (self.objective + self.first_goal[:, None]).ravel()
        sums = np.bincount(places, amounts.ravel(), len(self.first_goal) * len(self.goal_x))
        return sums.astype(np.float32).reshape(-1, len(self.goal_x))

    def hurt(self, victims: Numbers, losses: Reals, by_shots: Flags) -> None:
        left = self.size.take(victims) - losses
        self.size.put(victims, left * (left > _GONE))
        self.pinned.put(victims[by_shots & (losses > 0.6) & self.jumpy.take(victims)], True)

    def move(self, movers: Numbers, way_x: Reals, way_y: Reals, inches: Reals) -> None:
        x, y = self.x.take(movers) + way_x * inches, self.y.take(movers) + way_y * inches
        cell, radius = self.chart.cell(x, y), self.cast.radius[movers % self.cast.count]
        distances = np.hypot(self.goal_x - x[:, None], self.goal_y - y[:, None])
        distance = distances.min(1)
        self.x.put(movers, x)
        self.y.put(movers, y)
        self.ahead_x.put(movers, way_x)
        self.ahead_y.put(movers, way_y)
        self.cell.put(movers, cell)
        self.cover.put(movers, self.chart.cover.take(cell))
        self.aim.put(movers, NOBODY)
        self.grip.put(movers, 1)
        self.objective.put(movers, distances.argmin(1))
        self.distance.put(movers, distance)
        self.present.put(movers, share((OBJECTIVE_REACH + _CROWDING + radius - distance) / (2 * radius)))

    def lock(self, chargers: Numbers, charged: Numbers) -> None:
        self.locked.put(chargers, self.bits[charged % self.cast.count])
        self.locked.put(charged, self.locked.take(charged) | self.bits[chargers % self.cast.count])
        self.aim.put(charged, NOBODY)

    def test_nerve(self, rolls: Reals) -> None:
        """Mobs that are at their brink, and stragglers. `rolls` are between 0 and 1."""
        tested = share(self.brink - self.size + 0.75) * share(self.size_at_dawn - self.size)
        tested = np.maximum(tested, share(self.cast.least_size + 0.75 - self.size))
        self.size *= np.where(rolls < self.cast.flees * tested, np.float32(ROUTED), np.float32(1))
        self.size_at_dawn = self.size.copy()
