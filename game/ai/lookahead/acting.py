"""One turn in every copy on the stage, by rule of thumb and much as `regular` would play it.

The unit walks towards the objective that needs it most and shoots, or runs there, or charges, or fights on.
"""

from typing import NamedTuple

import numpy as np

from game.ai.lookahead.cast import PER_DIE, ROW, Traits, hits_table, place_of
from game.ai.lookahead.chart import Numbers, Reals
from game.ai.lookahead.stage import NOBODY, Flags, Stage, hold
from game.rules.combat.attacks import AIM_ICONS, FLANK_DICE

# These were fitted, so that rehearsals foretell real battles between `regular` players as nearly as they can.
_IMPATIENCE = -0.6
_AHEAD, _IN_FRONT = 0.55, 0.3
_UNEVEN_GOING = 0.3
_INERTIA = 2.0
# Chosen by match results: at full weight, losses in a rough future outshout the exact odds of this turn.
_BLUNTNESS = 0.5
_NEVER = np.float32(-1e6)


class _Ways(NamedTuple):
    """To each of some places: the offset, the cosine of the turn (1 for a band), the distance, and the inches spent."""

    dx: Reals
    dy: Reals
    facing: Reals
    apart: Reals
    spent: Reals


class _Errand(NamedTuple):
    """The best objective: its worth, the direction, and the inches to spend on a walk, on a run and in all."""

    prize: Reals
    way_x: Reals
    way_y: Reals
    walk: Reals
    run: Reals
    whole: Reals
    # The headway that one inch spent makes.
    pace: Reals


class _Choice(NamedTuple):
    """The best target for some attack, the size that it would lose, and the worth of that."""

    victim: Numbers
    loss: Reals
    value: Reals


class Turn:
    def __init__(self, stage: Stage, unit: Numbers, luck: Reals) -> None:
        """`unit` is the column that acts in each copy, and `luck` how many times its average it does."""
        self.stage, self.unit, self.luck = stage, unit, luck
        self.me = me = stage.first_unit + unit
        self.traits = Traits(*stage.cast.traits[:, unit])
        self.x, self.y, self.size = stage.x.take(me), stage.y.take(me), stage.size.take(me)
        self.pair = stage.cell.take(me)[:, None] * stage.chart.cells
        self.free = ~stage.pinned.take(me)
        # Without some play in the distances, every future would hinge on the same inch.
        self.move = self.traits.move * (1 + _UNEVEN_GOING * (luck - 1))
        self.stride = 2 * self.move + 0.1
        alive = stage.size > 0
        self.foes = stage.cast.hostile[unit] & alive
        self.locks = stage.locked & (alive @ stage.bits)[:, None]
        self.engaged = self.locks.take(me) != 0

    def play(self, acts: Flags, stake: float) -> None:
        """In the copies in which the unit `acts`. `stake` is what an objective is worth from now on."""
        stage, me, engaged = self.stage, self.me, self.engaged
        gains, errand = self._errand(stake)
        detours = stage.chart.detour.take(self.pair + stage.cell) * self.traits.grounded[:, None]
        ways = self._ways(stage.x, stage.y, stage.cell, detours)
        blow, shot = self._blow(ways, gains), self._shot(ways, errand)
        walking = np.maximum(shot.value, 0) + errand.prize * self._patience(errand.whole - errand.walk)
        walking += _INERTIA * stage.present.take(me)
        running = errand.prize * self._patience(errand.whole - errand.run)
        acts = acts & (self.size > 0)
        fights = acts & (blow.value > np.where(engaged, _NEVER, np.maximum(walking, running)))
        charges, roams = fights & ~engaged, acts & ~engaged & ~fights
        shoots = roams & (walking >= running) & (shot.value > 0)

        victim = np.where(fights, blow.victim, shot.victim)
        stage.hurt(victim, (blow.loss * fights + shot.loss * shoots) * self.luck * _BLUNTNESS, shoots)
        span, contact = ways.apart.take(victim), self.traits.radius + stage.cast.radius[victim % stage.cast.count]
        # A band wraps round its enemy, and a block stops at it.
        lunge = span - contact * np.where(self.traits.width > 0, np.float32(0.9), np.float32(0.75))
        inches = np.where(charges, lunge, np.where(shoots, errand.walk, errand.run) * errand.pace * roams)
        way_x = np.where(charges, ways.dx.take(victim) / span, errand.way_x)
        way_y = np.where(charges, ways.dy.take(victim) / span, errand.way_y)
        (moved,) = np.nonzero(inches > 0.3)
        stage.move(me[moved], way_x[moved], way_y[moved], inches[moved])
        stage.lock(me[charges], victim[charges])
        stage.pinned.put(me[acts], False)

    def _patience(self, inches: Reals) -> Reals:
        """What is left of a gain that lies so far off."""
        stride: Reals = self.stride if inches.ndim == 1 else self.stride[:, None]
        return np.exp(_IMPATIENCE * inches / stride)

    def _ways(self, x: Reals, y: Reals, cells: Numbers, detours: Reals) -> _Ways:
        stage, traits, pairs = self.stage, self.traits, self.pair + cells
        dx, dy, width = x - self.x[:, None], y - self.y[:, None], traits.width[:, None]
        apart = np.sqrt(dx * dx + dy * dy) + 0.01
        along = (dx * stage.ahead_x.take(self.me)[:, None] + dy * stage.ahead_y.take(self.me)[:, None]) / apart
        facing = np.maximum(along, width == 0)
        hindrance = np.minimum(np.sqrt(np.abs(1 - facing) * 2.2) * width, self.stride[:, None])
        hindrance += stage.chart.slowing.take(pairs) * traits.slowed[:, None]
        return _Ways(dx, dy, facing, apart, apart + (hindrance + detours) * (apart > 2.5))

    def _errand(self, stake: float) -> tuple[Reals, _Errand]:
        """What the unit would add at each objective, and the one to make for."""
        stage, strength = self.stage, self.stage.strength()
        mine = strength.take(self.me)
        strength.put(self.me, 0)
        pulls = strength * stage.closeness()
        hostile = stage.by_objective(pulls * self.foes)
        pull = stage.by_objective(pulls) - 1.5 * hostile
        gains = stake * (hold(pull + mine[:, None], 4) - hold(pull, 4))
        goals = len(stage.goal_x)
        posts = (stage.cast.gait[self.unit][:, None] * goals + np.arange(goals)) * stage.chart.cells
        posts += stage.cell.take(self.me)[:, None]
        detours = stage.detour.take(posts)
        ways = self._ways(stage.goal_x, stage.goal_y, stage.goal_cell, detours)
        goal = stage.first_goal + (gains * self._patience(ways.spent)).argmax(1)
        apart, whole = ways.apart.take(goal), ways.spent.take(goal)
        # Nobody stands in the middle of an objective that the enemy is at.
        halt = np.minimum(hostile.take(goal), 2) * (self.traits.radius / 2 + 1)
        wanted = np.maximum(whole - halt, 0)
        walk = np.minimum(self.move, wanted) * (self.free & (stage.aim.take(self.me) == NOBODY))
        run = np.minimum(self.stride, wanted) * self.free
        pace = np.maximum(apart + detours.take(goal) / 2 - halt, 0) / (wanted + 0.01)
        dx, dy = stage.post_x.take(posts.take(goal)) - self.x, stage.post_y.take(posts.take(goal)) - self.y
        to_post = np.sqrt(dx * dx + dy * dy) + 0.01
        return gains, _Errand(gains.take(goal), dx / to_post, dy / to_post, walk, run, whole, np.minimum(pace, 1))

    def _blow(self, ways: _Ways, gains: Reals) -> _Choice:
        """By a charge, or where it stands."""
        stage, cast, traits, unit = self.stage, self.stage.cast, self.traits, self.unit
        reach = (self.stride + traits.radius) * (self.free & (self.size > cast.least_size[unit]))
        open_to = (ways.spent - cast.radius < reach[:, None]) & (ways.facing > _AHEAD)
        open_to &= stage.chart.sight.take(self.pair + stage.cell)
        open_to = np.where(self.engaged[:, None], (self.locks.take(self.me)[:, None] & stage.bits) != 0, open_to)
        flanked = cast.is_block & (ways.dx * stage.ahead_x + ways.dy * stage.ahead_y > -_IN_FRONT * ways.apart)
        dice = traits.melee + traits.melee_each * self.size
        dice = np.where(self.engaged, dice * stage.grip.take(self.me), dice + traits.impetus)
        places = cast.blow_row + flanked * (FLANK_DICE * PER_DIE) + place_of(dice)[:, None]
        others = Traits(*cast.traits)
        replies = hits_table().take(
            cast.blow_row[unit][:, None] + place_of(others.melee + others.melee_each * stage.size)
        )
        ground = gains.take(stage.objective + stage.first_goal[:, None]) * self._patience(stage.distance + 2)
        losses = hits_table().take(places) * cast.blow_bite[unit]
        return self._best(losses, open_to & self.foes, ground - replies * cast.reprisal[unit])

    def _shot(self, ways: _Ways, errand: _Errand) -> _Choice:
        """From the end of its walk."""
        stage, cast, chart, traits = self.stage, self.stage.cast, self.stage.chart, self.traits
        x, y = self.x + errand.way_x * errand.walk * errand.pace, self.y + errand.way_y * errand.walk * errand.pace
        dx, dy = stage.x - x[:, None], stage.y - y[:, None]
        spare = (traits.range + traits.girth)[:, None] + cast.girth - np.sqrt(dx * dx + dy * dy)
        seen = chart.sight.take((chart.cell(x, y) * chart.cells)[:, None] + stage.cell)
        short = place_of(traits.short + traits.short_each * self.size)
        long = place_of(traits.long + traits.long_each * self.size)
        dice = np.where(spare > traits.range[:, None] / 2, short[:, None], long[:, None])
        cover = stage.cover - AIM_ICONS * (stage.aim.take(self.me)[:, None] == np.arange(cast.count))
        losses = hits_table().take(cast.shot_row + cover * ROW + dice) * cast.shot_bite[self.unit]
        open_to = self.foes & (self.locks == 0) & seen & (spare > 0) & (ways.facing > _AHEAD)
        return self._best(losses, open_to, np.float32(0))

    def _best(self, losses: Reals, open_to: Flags, bonus: Reals | np.float32) -> _Choice:
        stage = self.stage
        values = np.minimum(losses, stage.size) * stage.cast.price * (1 + stage.present / 4) + bonus
        values = np.where(open_to, values, _NEVER)
        victim = stage.first_unit + values.argmax(1)
        return _Choice(victim, losses.take(victim), values.take(victim))
