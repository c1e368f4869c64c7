"""Sets the stage for each plan, plays every one through the same futures, and says how each came out."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.ai.lookahead.cast import Cast, reals
from game.ai.lookahead.chart import Numbers, Reals, chart_of
from game.ai.lookahead.stage import NOBODY, ROUTED, Stage
from game.ai.pieces import Piece
from game.ai.planning.outlook import Outlook
from game.ai.planning.plans import Plan
from game.geometry.shapes import centroid, heading
from game.rules import tape, victory
from game.rules.table import opponent
from game.rules.units import Block

_MOST_UNITS, _MOST_OBJECTIVES = 24, 6
_FUMBLE = 1 / 6


class Foresight(NamedTuple):
    """How hard a player looks ahead. The work is fixed by these numbers, never by the clock."""

    plans: int
    futures: int
    # Whole rounds, after what is left of this one.
    rounds: int
    # How much the rules of thumb still count beside the rehearsal.
    instinct: float = 0.3
    spread: float = 0.5
    material: float = 0.25
    doubt: float = 1.5
    tail: float = 0.6


class Rehearsal:
    """A plan with no orders stands for the turn as the stage's own rule of thumb would play it."""

    def __init__(self, outlook: Outlook, plans: Sequence[Plan], foresight: Foresight) -> None:
        self.outlook, self.plans, self.foresight = outlook, plans, foresight
        self.battle = battle = outlook.battle
        self.luck = np.random.default_rng(battle.dice.seed)
        here = outlook.me.at
        pieces = sorted(outlook.pieces.values(), key=lambda piece: math.dist(piece.at, here))[:_MOST_UNITS]
        newcomers = {unit.id: unit for plan in plans for unit in plan.regrouped if unit.id not in battle.units}
        pieces += [Piece(battle, unit) for unit in newcomers.values()]
        self.column = {piece.unit.id: column for column, piece in enumerate(pieces)}
        self.cast = Cast(battle, pieces, outlook.unit.side)
        objectives = battle.scenario.objectives
        self.numbers = sorted(range(len(objectives)), key=lambda number: math.dist(objectives[number], here))
        del self.numbers[_MOST_OBJECTIVES:]
        # With nothing to hold, the armies meet in the middle.
        self.goals = [objectives[number] for number in self.numbers] or [centroid([piece.at for piece in pieces])]
        self.stage = Stage(
            self.cast, chart_of(battle.scenario.table), reals(self.goals), len(plans) * foresight.futures
        )
        for piece in pieces:
            self._place(slice(None), piece)
        self.stage.size[:, len(pieces) - len(newcomers) :] = 0
        self.stage.size_at_dawn += self.stage.size

    def outcomes(self) -> list[float]:
        """What each plan comes to on average, in army points. Only their differences mean anything."""
        battle, stage, foresight = self.battle, self.stage, self.foresight
        to_act = np.zeros(stage.size.shape, np.bool_)
        fortune = self._fortune(1)[0, : foresight.futures]
        for number, plan in enumerate(self.plans):
            rows = slice(number * foresight.futures, (number + 1) * foresight.futures)
            self._carry_out(rows, plan, fortune)
            if not plan.orders or plan.regrouped:
                to_act[rows, [self.column[unit.id] for unit in plan.regrouped or (plan.unit,)]] = True
        stage.cell[:] = stage.chart.cell(stage.x, stage.y)
        columns = [*np.nonzero(to_act.any(0))[0].tolist()]
        later = [self.column[turn.unit] for turn in battle.queue[1:] if not turn.leader and turn.unit in self.column]
        everyone = np.ones(len(to_act), np.bool_)
        turns = [(column, to_act[:, column]) for column in columns] + [(column, everyone) for column in later]
        fortunes = self._fortune(self.cast.count)
        for column, acts in turns:
            stage.take_turn(np.full(len(acts), column), acts, fortunes[column], *self._stakes(battle.round))
        score = self._end_round(battle.round)
        last = min(battle.round + foresight.rounds, battle.scenario.rounds)
        for round in range(battle.round + 1, last + 1):
            self._play_round(round)
            score += self._end_round(round)
        values = score + self._prospects(battle.scenario.rounds - last)
        means: list[float] = values.reshape(len(self.plans), -1).mean(1).tolist()
        return means

    def _place(self, rows: slice, piece: Piece) -> None:
        stage, unit, spot = self.stage, piece.unit, (rows, self.column[piece.unit.id])
        stage.x[spot], stage.y[spot] = piece.at
        stage.size[spot] = piece.build.size * (ROUTED if piece.fleeing else 1)
        if isinstance(unit, Block):
            stage.ahead_x[spot], stage.ahead_y[spot] = heading(unit.facing)
        elif unit.kind == "mob":
            stage.brink[spot] = (len(unit.models) + unit.losses) // 2
            stage.size_at_dawn[spot] = unit.lost_this_round + (0 if rows == slice(None) else len(unit.models))
        distances = [math.dist(piece.at, goal) for goal in self.goals]
        claim = piece.claim if piece.claim and piece.claim[0] in self.numbers else None
        objective = self.numbers.index(claim[0]) if claim else distances.index(min(distances))
        stage.objective[spot], stage.distance[spot] = objective, distances[objective]
        stage.present[spot] = claim[1] / piece.strength if claim else 0
        stage.cover[spot] = self.outlook.cover_of(unit)
        stage.aim[spot] = self.column.get(unit.aiming_at or "", NOBODY)
        bit = 1 << spot[1]
        enemies = [self.column[each.id] for each in tape.engaged_with(self.battle, unit) if each.id in self.column]
        stage.locked[rows] &= ~bit
        stage.locked[spot] = sum(1 << enemy for enemy in enemies)
        for enemy in enemies:
            stage.locked[rows, enemy] |= bit

    def _carry_out(self, rows: slice, plan: Plan, fortune: Reals) -> None:
        size = self.stage.size
        for unit in plan.regrouped or [plan.unit]:
            if unit is not self.outlook.unit:
                self._place(rows, Piece(self.battle, unit))
        losses: list[tuple[str, Reals | int]] = [*plan.losses]
        for attack, odds, _ in plan.strike.blows if plan.strike else ():
            piece = self.outlook.pieces[attack.target]
            loss = odds.expected * piece.build.size + odds.flesh_wounds if piece.unit.kind == "lone" else odds.expected
            losses.append((attack.target, loss * fortune))
        for id, lost in losses:
            if id in self.column:
                size[rows, self.column[id]] = np.maximum(size[rows, self.column[id]] - lost, 0)

    def _play_round(self, round: int) -> None:
        cast, shape = self.cast, (self.foresight.futures, self.cast.count)
        # A squad takes its lowest die.
        rolls = self.luck.random(shape) * np.where(cast.is_squad, 2.0, 6.0) + cast.initiative
        order: Numbers = self._for_each_plan(np.argsort(-rolls, axis=1).T)
        acts = self._for_each_plan(~cast.is_squad[:, None] | (self.luck.random(shape).T > _FUMBLE))
        fortunes, copies = self._fortune(cast.count), np.arange(order.shape[1])
        for units in order:
            self.stage.take_turn(units, acts[units, copies], fortunes[units, copies], *self._stakes(round))

    def _end_round(self, round: int) -> Reals:
        stage = self.stage
        stage.test_nerve(self._for_each_plan(self.luck.random((self.cast.count, self.foresight.futures), np.float32)).T)
        held = self._held(stage.strength() * stage.present, self.foresight.doubt if round > self.battle.round else 0.7)
        return held * (round >= victory.FIRST_SCORING_ROUND)

    def _held(self, strength: Reals, doubt: float) -> Reals:
        margin = self.stage.by_objective(strength * self.cast.sign)
        held: Reals = (margin / (np.abs(margin) + doubt)).sum(1)
        return held * (self.outlook.temper.objective if self.numbers else 0.0)

    def _prospects(self, rounds_left: int) -> Reals:
        """What the position promises for the rounds that were not played."""
        battle, stage, foresight = self.battle, self.stage, self.foresight
        worth = stage.size * self.cast.price
        # With no objectives, the points destroyed decide.
        values: Reals = (
            worth @ self.cast.sign * (foresight.material * (0.6 + min(rounds_left, 4)) if self.numbers else 1)
        )
        values += self._held(stage.strength() * stage.closeness(), 4) * foresight.tail * min(rounds_left, 3)
        if len(battle.units) <= _MOST_UNITS:
            side = self.outlook.unit.side
            for sign, army in ((1, side), (-1, opponent(side))):
                whole = float(victory.points_at_start(battle, army))
                left = worth @ (self.cast.sign == sign).astype(np.float32) / whole
                broken = np.clip((1 - float(victory.BREAKING_POINT) - left) * 8 + 0.5, 0, 1)
                values -= sign * broken * 4 * self.outlook.temper.objective
        return values

    def _stakes(self, round: int) -> tuple[float, float]:
        point = self.outlook.temper.objective * (1.0 if self.numbers else 0.2)
        return point * min(0.7 * (self.battle.scenario.rounds - round), 2.0), point * 0.8 * (round > 1)

    def _fortune(self, attacks: int) -> Reals:
        """For each attack in each copy, how many times its average it does. They average 1 over the futures."""
        futures, spread = self.foresight.futures, self.foresight.spread
        levels = 1 + spread * math.sqrt(3) * ((2 * np.arange(futures, dtype=np.float32) + 1) / futures - 1)
        return self._for_each_plan(self.luck.permuted(np.tile(levels, (attacks, 1)), axis=1))

    def _for_each_plan(self, by_future):
        return np.tile(by_future, (1, len(self.plans)))
