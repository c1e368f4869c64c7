"""Many copies of a simplified battle, played side by side: each unit a disc, each attack about its average.

Arrays have a row for each copy and, most of them, a column for each unit. Everyone plays by rule of thumb, much as
`regular` does: go to the objective that needs it most and shoot on the way, or run there, or charge.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ai.lookahead.cast import PER_DIE, ROW, Cast, hits_table, place_of
from game.ai.lookahead.chart import Chart, Numbers, Reals
from game.rules.combat.attacks import AIM_ICONS, FLANK_DICE
from game.rules.victory import OBJECTIVE_REACH

Flags = NDArray[np.bool_]
NOBODY = -1
_GONE = 0.15
_IMPATIENCE = -0.6
# The cosine of the widest angle at which something counts as in a block's front arc.
_AHEAD = 0.55
# What is left of a mob that has broken, allowing for a rally.
ROUTED = 0.25
_FAR = np.float32(1e6)


class Actor(NamedTuple):
    """The traits of the unit whose turn it is, in each copy."""

    short: Reals
    long: Reals
    melee: Reals
    short_each: Reals
    long_each: Reals
    melee_each: Reals
    impetus: Reals
    range: Reals
    move: Reals
    width: Reals
    slowed: Reals
    grounded: Reals
    radius: Reals
    girth: Reals


class Choice(NamedTuple):
    """The best target for some attack, the size that it would lose, and the worth of that."""

    target: Numbers
    loss: Reals
    value: Reals


class Stage:
    def __init__(self, cast: Cast, chart: Chart, objectives: Reals, copies: int) -> None:
        self.cast, self.chart = cast, chart
        self.goal_x, self.goal_y = objectives.T.copy()
        self.goal_cell = chart.cell(self.goal_x, self.goal_y)
        shape = copies, cast.count
        self.x, self.y, self.ahead_x, self.ahead_y, self.size = np.zeros((5, *shape), np.float32)
        # A mob tests its Resolve when it has come down to `brink`, in a round that it began larger.
        self.brink, self.size_at_dawn = np.zeros((2, *shape), np.float32)
        # The objective nearest to each unit, how far off that is, and the share of the unit that counts there.
        self.objective, self.cell, self.cover, self.aim = np.zeros((4, *shape), np.intp)
        self.distance, self.present = np.zeros((2, *shape), np.float32)
        # The units that each is in close combat with, as bits.
        self.locked = np.zeros(shape, np.int64)
        self._bits = 1 << np.arange(cast.count, dtype=np.int64)
        self._first = np.arange(copies) * cast.count
        self._first_goal = np.arange(copies) * len(self.goal_x)
        self._hits = hits_table()

    def strength(self) -> Reals:
        cast = self.cast
        able = np.minimum(np.maximum(self.size - cast.least_size, 0), 1)
        return np.minimum(self.size * cast.strength_each, cast.most_strength) * able

    def by_objective(self, amounts: Reals) -> Reals:
        """Adds up each unit's amount at the objective nearest to it."""
        places = (self.objective + self._first_goal[:, None]).ravel()
        sums = np.bincount(places, amounts.ravel(), len(self._first) * len(self.goal_x))
        return sums.astype(np.float32).reshape(-1, len(self.goal_x))

    def closeness(self) -> Reals:
        return np.minimum(np.maximum(1.25 - self.distance / 12, 0), 1)

    def take_turn(self, unit: Numbers, acts: Flags, luck: Reals, stake: float, stake_now: float) -> None:
        """In each copy `unit` takes a turn, if it `acts`. An objective is worth `stake_now`, and `stake` later."""
        cast, chart, me = self.cast, self.chart, self._first + unit
        actor, size = Actor(*cast.traits[:, unit]), self.size.take(me)
        x, y, cell = self.x.take(me), self.y.take(me), self.cell.take(me) * chart.cells
        alive = self.size > 0
        foes = cast.hostile[unit] & alive
        locks = self.locked & (alive @ self._bits)[:, None]
        engaged = locks.take(me) != 0
        acts = acts & (size > 0)
        stride = 2 * actor.move + 0.1

        # The objectives: what it would add at each, and how far off each is.
        strength = self.strength()
        mine = strength.take(me)
        strength.put(me, 0)
        pulls = strength * self.closeness()
        hostile = self.by_objective(pulls * foes)
        pull = self.by_objective(pulls) - 1.6 * hostile
        gain = (stake + stake_now) * (_hold(pull + mine[:, None], 4) - _hold(pull, 4))
        _, goal_far, goal_way = self._ways(
            actor, me, self.goal_x - x[:, None], self.goal_y - y[:, None], cell[:, None] + self.goal_cell
        )
        standing = gain * np.exp(_IMPATIENCE * goal_way / stride[:, None])
        chosen = standing.argmax(1)
        goal = self._first_goal + chosen
        prize, far, way = gain.take(goal), goal_far.take(goal), goal_way.take(goal)
        # Nobody stands in the middle of an objective that the enemy is at.
        halt = np.minimum(hostile.take(goal), 2) * (0.5 * actor.radius + 1)
        wanted = np.maximum(way - halt, 0)
        aim = self.aim.take(me)
        walk, run = np.minimum(actor.move, wanted) * (aim == NOBODY), np.minimum(stride, wanted)
        goal_dx, goal_dy = (self.goal_x[chosen] - x) / far, (self.goal_y[chosen] - y) / far
        pace = np.maximum(far - halt, 0) / (wanted + 0.01)

        # Close combat, by a charge or where it stands.
        dx, dy = self.x - x[:, None], self.y - y[:, None]
        pairs = cell[:, None] + self.cell
        facing, apart, charge_way = self._ways(actor, me, dx, dy, pairs)
        contact = actor.radius[:, None] + cast.radius
        in_reach = (charge_way - contact < (stride + 1)[:, None]) & chart.sight.take(pairs) & (facing > _AHEAD)
        in_reach &= (size > cast.least_size[unit])[:, None]
        in_reach = np.where(engaged[:, None], (locks.take(me)[:, None] & self._bits) != 0, in_reach) & foes
        flanked = cast.is_block & (dx * self.ahead_x + dy * self.ahead_y > -_AHEAD * apart)
        dice = actor.melee + actor.melee_each * size + actor.impetus * ~engaged
        rows = cast.blow_row + flanked * (FLANK_DICE * PER_DIE)
        losses = self._hits.take(rows + place_of(dice - FLANK_DICE * (dice > 38))[:, None]) * cast.blow_bite[unit]
        reprisal = self._reprisal(unit)
        there = gain.take(self.objective + self._first_goal[:, None]) * np.exp(
            _IMPATIENCE * (self.distance + 2) / stride[:, None]
        )
        blow = self._best(losses, in_reach, there - reprisal)

        # A shot, from the end of its walk.
        walk_x, walk_y = x + goal_dx * walk * pace, y + goal_dy * walk * pace
        shot = self._shot(actor, unit, size, aim, walk_x, walk_y, foes & (locks == 0), facing)
        walking = np.maximum(shot.value, 0) + prize * np.exp(_IMPATIENCE * (way - walk) / stride)
        running = prize * np.exp(_IMPATIENCE * (way - run) / stride)

        fights = acts & (blow.value > np.where(engaged, -_FAR / 2, np.maximum(walking, running)))
        charges, free = fights & ~engaged, acts & ~engaged & ~fights
        shoots = free & (walking >= running) & (shot.value > 0)
        victim = self._first + np.where(fights, blow.target, shot.target)
        left = self.size.take(victim) - (blow.loss * fights + shot.loss * shoots) * luck
        self.size.put(victim, left * (left > _GONE))

        span = apart.take(victim)
        # A band wraps round its enemy, and a block stops at it.
        lunge = np.maximum(span - contact.take(victim) * np.where(actor.width > 0, 0.9, 0.75), 0)
        step = np.where(charges, lunge, np.where(shoots, walk, run) * pace * free)
        way_x = np.where(charges, dx.take(victim) / span, goal_dx)
        way_y = np.where(charges, dy.take(victim) / span, goal_dy)
        (moved,) = np.nonzero(step > 0.3)
        self._move(me[moved], (x + way_x * step)[moved], (y + way_y * step)[moved], actor.radius[moved])
        self.ahead_x.put(me[moved], way_x[moved])
        self.ahead_y.put(me[moved], way_y[moved])
        chargers, charged = me[charges], victim[charges]
        self.locked.put(chargers, self._bits[blow.target[charges]])
        self.locked.put(charged, self.locked.take(charged) | self._bits[unit[charges]])
        self.aim.put(charged, NOBODY)

    def test_nerve(self, rolls: Reals) -> None:
        """`rolls` are between 0 and 1."""
        tested = np.clip(self.brink - self.size + 0.75, 0, 1) * np.minimum(self.size_at_dawn - self.size, 1)
        self.size *= np.where(rolls < self.cast.flees * tested, np.float32(ROUTED), np.float32(1))
        self.size_at_dawn = self.size.copy()

    def _ways(self, actor: Actor, me: Numbers, dx: Reals, dy: Reals, pairs: Numbers) -> tuple[Reals, Reals, Reals]:
        """To each place: the cosine of the turn that it takes (1 for a band), the distance, and the inches spent."""
        apart = np.sqrt(dx * dx + dy * dy) + 0.01
        width = actor.width[:, None]
        along = (dx * self.ahead_x.take(me)[:, None] + dy * self.ahead_y.take(me)[:, None]) / apart
        facing = np.maximum(along, width == 0)
        wheel = np.minimum(np.sqrt(np.abs(1 - facing) * 2.2) * width, 2 * actor.move[:, None])
        hindrance = self.chart.slowing.take(pairs) * actor.slowed[:, None]
        hindrance += self.chart.detour.take(pairs) * actor.grounded[:, None]
        return facing, apart, apart + (wheel + hindrance) * (apart > 2.5)

    def _reprisal(self, unit: Numbers) -> Reals:
        """Half of what each other unit's blow would cost this one."""
        cast = self.cast
        others = Actor(*cast.traits)
        hits = self._hits.take(cast.blow_row[unit][:, None] + place_of(others.melee + others.melee_each * self.size))
        return hits * (cast.blow_bite * cast.price * 0.5).T[unit]

    def _shot(
        self, actor: Actor, unit: Numbers, size: Reals, aim: Numbers, x: Reals, y: Reals, marks: Flags, facing: Reals
    ) -> Choice:
        cast, chart = self.cast, self.chart
        dx, dy = self.x - x[:, None], self.y - y[:, None]
        spare = (actor.range + actor.girth)[:, None] + cast.girth - np.sqrt(dx * dx + dy * dy)
        seen = chart.sight.take((chart.cell(x, y) * chart.cells)[:, None] + self.cell)
        short, long = place_of(actor.short + actor.short_each * size), place_of(actor.long + actor.long_each * size)
        dice = np.where(spare > actor.range[:, None] / 2, short[:, None], long[:, None])
        cover = self.cover - AIM_ICONS * (aim[:, None] == np.arange(cast.count))
        losses = self._hits.take(cast.shot_row + cover * ROW + dice) * cast.shot_bite[unit]
        return self._best(losses, marks & seen & (spare > 0) & (facing > _AHEAD), np.float32(0))

    def _best(self, losses: Reals, allowed: Flags, bonus: Reals | np.float32) -> Choice:
        values = np.where(
            allowed, np.minimum(losses, self.size) * self.cast.price * (1 + self.present / 4) + bonus, -_FAR
        )
        target = values.argmax(1)
        return Choice(target, losses.take(self._first + target), values.take(self._first + target))

    def _move(self, movers: Numbers, x: Reals, y: Reals, radius: Reals) -> None:
        cell = self.chart.cell(x, y)
        distances = np.hypot(self.goal_x - x[:, None], self.goal_y - y[:, None])
        distance = distances.min(1)
        self.x.put(movers, x)
        self.y.put(movers, y)
        self.cell.put(movers, cell)
        self.cover.put(movers, self.chart.cover.take(cell))
        self.aim.put(movers, NOBODY)
        self.objective.put(movers, distances.argmin(1))
        self.distance.put(movers, distance)
        self.present.put(movers, np.minimum(np.maximum((OBJECTIVE_REACH + radius - distance) / (2 * radius), 0), 1))


def _hold(margin: Reals, doubt: float) -> Reals:
    return margin / (np.abs(margin) + doubt)
