"""Sets the stage for each plan, plays every one through the same futures, and says how each came out."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from game.ai.lookahead.acting import Turn
from game.ai.lookahead.cast import Cast
from game.ai.lookahead.chart import Reals, chart_of
from game.ai.lookahead.stage import NOBODY, ROUTED, Stage, hold, share
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan
from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import centroid, heading
from game.rules import tape, victory
from game.rules.combat import attacks
from game.rules.refusal import Refusal
from game.rules.table import opponent
from game.rules.units import Block, Unit

_MOST_UNITS, _MOST_OBJECTIVES = 24, 6
_FUMBLE = 1 / 6
# The standard deviation of an attack, as a share of its average.
_SPREAD = 0.55
# For each round that is not rehearsed: what an army point is worth, and what share of the objectives in hand.
_MATERIAL, _MOMENTUM = 0.13, 0.25
_EVERYWHERE = slice(None)


class Foresight(NamedTuple):
    """How hard a player looks ahead. The work is fixed by these numbers, never by the clock."""

    plans: int
    futures: int
    # Whole rounds, after what is left of this one.
    rounds: int
    # How much the rules of thumb still count beside the rehearsal.
    instinct: float


class Rehearsal:
    """A plan with no orders stands for the turn as the stage's own rule of thumb would play it."""

    def __init__(self, outlook: Outlook, plans: Sequence[Plan], foresight: Foresight) -> None:
        self.outlook, self.plans, self.foresight = outlook, plans, foresight
        self.battle = battle = outlook.battle
        self.luck = np.random.default_rng(battle.dice.seed)
        here, objectives = outlook.me.at, battle.scenario.objectives
        pieces = sorted(outlook.pieces.values(), key=lambda piece: math.dist(piece.at, here))[:_MOST_UNITS]
        newcomers = {unit.id: unit for plan in plans for unit in plan.regrouped if unit.id not in battle.units}
        everyone = pieces + [UnitEstimate(battle, unit) for unit in newcomers.values()]
        self.column = {piece.unit.id: column for column, piece in enumerate(everyone)}
        self.cast = Cast(battle, everyone, outlook.unit.side)
        self.numbers = sorted(range(len(objectives)), key=lambda number: math.dist(objectives[number], here))
        del self.numbers[_MOST_OBJECTIVES:]
        # With nothing to hold, the armies meet in the middle.
        self.goals = [objectives[number] for number in self.numbers] or [centroid([piece.at for piece in pieces])]
        self.point = outlook.weights.objective if objectives else 0.0
        copies = len(plans) * foresight.futures
        self.stage = Stage(self.cast, chart_of(battle.scenario.table), self.goals, copies)
        for piece in pieces:
            self._place(_EVERYWHERE, piece)

    def outcomes(self) -> list[float]:
        """What each plan comes to on average, in army points. Only their differences mean anything."""
        now, rounds = self.battle.round, self.battle.scenario.rounds
        self._finish_round()
        score, verdicts = self._end_round(now), []
        for round in range(now + 1, min(now + self.foresight.rounds, rounds) + 1):
            self._play_round(round)
            score = score + self._end_round(round)
            verdicts.append(score + self._prospects(rounds - round))
        values = np.mean(verdicts or [score + self._prospects(rounds - now)], axis=0)
        means: list[float] = values.reshape(len(self.plans), -1).mean(1).tolist()
        return means

    def _place(self, rows: slice, piece: UnitEstimate) -> None:
        stage, unit, spot = self.stage, piece.unit, (rows, self.column[piece.unit.id])
        stage.x[spot], stage.y[spot] = piece.at
        stage.size[spot] = size = piece.build.size * (ROUTED if piece.fleeing else 1)
        if isinstance(unit, Block):
            stage.ahead_x[spot], stage.ahead_y[spot] = heading(unit.facing)
            stage.pinned[spot] = not piece.claim and bool(self.outlook.ways_past(unit))
        else:
            stage.brink[spot] = (len(unit.models) + unit.losses) // 2
            stage.size_at_dawn[spot] = size + unit.lost_this_round
            # A squad cannot go far from a leader who has had a turn already.
            stage.pinned[spot] = unit.id != self.outlook.unit.id and (unit.pinned or bool(unit.acted_early))
        distances = [math.dist(piece.at, goal) for goal in self.goals]
        claim = piece.claim if piece.claim and piece.claim[0] in self.numbers else None
        objective = self.numbers.index(claim[0]) if claim else distances.index(min(distances))
        stage.objective[spot], stage.distance[spot] = objective, distances[objective]
        stage.present[spot] = claim[1] / piece.strength if claim else 0
        stage.cover[spot] = self.outlook.cover_of(unit)
        stage.aim[spot] = self.column.get(unit.aiming_at or "", NOBODY)
        self._engage(rows, unit)

    def _engage(self, rows: slice, unit: Unit) -> None:
        stage, column = self.stage, self.column[unit.id]
        enemies = [enemy for enemy in tape.engaged_with(self.battle, unit) if enemy.id in self.column]
        stage.locked[rows] &= ~(1 << column)
        stage.locked[rows, column] = sum(1 << self.column[enemy.id] for enemy in enemies)
        for enemy in enemies:
            stage.locked[rows, self.column[enemy.id]] |= 1 << column
            for block, other in ((unit, enemy), (enemy, unit)):
                if isinstance(block, Block):
                    with suppress(Refusal):
                        dice = attacks.melee_attack(self.battle, block, other).dice
                        whole = max(self.outlook.pieces[block.id].pools.melee, 1)
                        stage.grip[rows, self.column[block.id]] = min(dice / whole + 0.1, 1.2)

    def _carry_out(self, rows: slice, plan: Plan, fortune: Reals) -> None:
        stage = self.stage
        for unit in plan.regrouped or [plan.unit]:
            if unit is not self.outlook.unit:
                self._place(rows, UnitEstimate(self.battle, unit))
        losses: list[tuple[str, Reals | int]] = [*plan.losses]
        for attack, odds, _ in plan.strike.blows if plan.strike else ():
            piece = self.outlook.pieces[attack.target]
            loss = odds.expected * piece.build.size + odds.flesh_wounds if piece.unit.kind == "lone" else odds.expected
            losses.append((attack.target, loss * fortune))
            if attack.how == "shoot" and odds.hit > 0.5 and attack.target in self.column:
                stage.pinned[rows, self.column[attack.target]] |= stage.jumpy[rows, self.column[attack.target]]
        for id, lost in losses:
            if id in self.column:
                stage.size[rows, self.column[id]] = np.maximum(stage.size[rows, self.column[id]] - lost, 0)

    def _finish_round(self) -> None:
        """Each plan, and then the turns still to come, in their known order."""
        stage, futures = self.stage, self.foresight.futures
        stage.jumpy[:] = self._rolls() < self.cast.flinches
        to_act, fortunes = np.zeros(stage.size.shape, np.bool_), self._fortunes()
        for number, plan in enumerate(self.plans):
            rows = slice(number * futures, (number + 1) * futures)
            self._carry_out(rows, plan, fortunes[rows, self.column[plan.unit.id]])
            if not plan.orders or plan.regrouped:
                to_act[rows, [self.column[unit.id] for unit in plan.regrouped or (plan.unit,)]] = True
        stage.cell[:] = stage.chart.cell(stage.x, stage.y)
        columns = np.nonzero(to_act.any(0))[0].tolist()
        queue = [
            self.column[each.unit] for each in self.battle.queue[1:] if not each.leader and each.unit in self.column
        ]
        to_act[:, queue] = True
        for column in columns + queue:
            turn = Turn(stage, np.full(len(to_act), column), fortunes[:, column])
            turn.play(to_act[:, column], self._stake(self.battle.round))

    def _play_round(self, round: int) -> None:
        cast, stage = self.cast, self.stage
        stage.jumpy[:] = self._rolls() < cast.flinches
        # A squad takes its lowest die.
        order = np.argsort(-self._rolls() * np.where(cast.is_squad, 2, 6) - cast.initiative, axis=1)
        acts, fortunes = ~cast.is_squad | (self._rolls() > _FUMBLE), self._fortunes()
        for units in order.T:
            actors = stage.first_unit + units
            Turn(stage, units, fortunes.take(actors)).play(acts.take(actors), self._stake(round))

    def _end_round(self, round: int) -> Reals:
        """What the objectives score."""
        self.stage.test_nerve(self._rolls())
        held = self._held(self.stage.present, doubt=1.2 if round > self.battle.round else 0.5)
        return held * (round >= victory.FIRST_SCORING_ROUND)

    def _held(self, presence: Reals, doubt: float) -> Reals:
        held: Reals = hold(self.stage.by_objective(self.stage.strength() * presence * self.cast.sign), doubt).sum(1)
        return held * self.point

    def _prospects(self, rounds_left: int) -> Reals:
        """What the position promises for the rounds that were not played."""
        battle, stage, sign = self.battle, self.stage, self.cast.sign
        worth = stage.size * self.cast.price
        # With no objectives, the points destroyed decide.
        values: Reals = (worth * sign).sum(1) * (_MATERIAL * (1 + min(rounds_left, 4)) if self.point else 1)
        values += self._held(stage.closeness(), 4) * _MOMENTUM * min(rounds_left, 3)
        if len(battle.units) <= _MOST_UNITS:
            side = self.outlook.unit.side
            for own, army in ((1, side), (-1, opponent(side))):
                lost = 1 - (worth * (sign == own)).sum(1) / float(victory.points_at_start(battle, army))
                values -= own * share((lost - battle.scenario.mission.breaking_point / 100) * 8 + 0.5) * 4 * self.point
        return values

    def _stake(self, round: int) -> float:
        rounds = min(0.7 * (self.battle.scenario.rounds - round), 2.0) + 0.8 * (round >= victory.FIRST_SCORING_ROUND)
        return (self.point or 5.0) * rounds

    def _rolls(self) -> Reals:
        """For each unit in each copy, a number between 0 and 1. A unit's are evenly spread over the futures."""
        futures = self.foresight.futures
        levels = np.tile((np.arange(futures, dtype=np.float32) + 0.5) / futures, (self.cast.count, 1))
        return np.tile(self.luck.permuted(levels, axis=1).T, (len(self.plans), 1))

    def _fortunes(self) -> Reals:
        """How many times its average each unit's next attack does."""
        return 1 + _SPREAD * math.sqrt(3) * (2 * self._rolls() - 1)
