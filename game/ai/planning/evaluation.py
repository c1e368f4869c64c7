"""What one unit sees about it, and what any place would be worth to it. All values are in army points."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.ai.routes import Route, cover_at
from game.ai.unit_estimates import UnitEstimate, muster
from game.geometry.shapes import Disc, Point, Shape, bearing, clamp, shifted, shortest_turn
from game.rules import tape, victory
from game.rules.battle import Battle
from game.rules.combat.attacks import AIM_ICONS
from game.rules.spatial_index import BLOCKS, IMPASSABLE, index_of
from game.rules.units import Block, Unit

# Only so many of the nearest are weighed, so that a turn costs no more on a larger table.
_FOES, _PROSPECTS, _GOALS = 7, 3, 3
# How far ahead a block looks for things in its way.
_LANE = 3.0
# What is left of a gain that comes one turn later.
PATIENCE = 0.55
# By the rounds left: what an objective is worth in those, and in this one. At the end, points lost hardly matter.
_LATER_ROUNDS = (0.0, 1.1, 1.5, 1.8, 2.0)
_THIS_ROUND = (2.5, 1.3, 1.0, 1.0, 1.0)


class Weights(NamedTuple):
    """What a player cares about."""

    # For an objective held through one round.
    objective: float = 25.0
    # The share of next turn's attack that counts now.
    eagerness: float = 0.6
    # The share of the blows that will come back in close combat, and of all other threats, that counts.
    prudence: float = 0.5
    wariness: float = 0.0
    cover: float = 2.0
    # Whether it also thinks of the ideas whose merit only a look ahead would show.
    thorough: bool = False


class Goal(NamedTuple):
    """An objective. `margin` is the lead there without this unit; `promise`, the worth of later rounds."""

    number: int
    route: Route
    margin: int
    promise: float


class Target(NamedTuple):
    """An enemy worth going for, and what a charge or a good shot at it would take."""

    piece: UnitEstimate
    route: Route
    charge: float
    shot: float


def hold(margin: float, doubt: float) -> float:
    """From -1 to 1: whose an objective is likely to be."""
    return margin / (abs(margin) + doubt)


def objective_name(battle: Battle, number: int) -> str:
    """As it reads in the middle of a sentence."""
    names = battle.scenario.decor.objective_names
    if number >= len(names) or not names[number]:
        return f"objective {chr(ord('A') + number)}"
    return "t" + names[number][1:] if names[number].startswith("The ") else names[number]


class Outlook:
    def __init__(self, battle: Battle, unit: Unit, weights: Weights) -> None:
        self.battle, self.unit, self.weights = battle, unit, weights
        self.pieces = muster(battle)
        self.me = me = self.pieces.get(unit.id) or UnitEstimate(battle, unit)
        self.rounds_left = battle.scenario.rounds - battle.round
        self.stride = max(2 * me.profile.move, 0.1)
        enemies = [piece for piece in self.pieces.values() if piece.unit.side != unit.side]
        self.foes = sorted(enemies, key=lambda foe: math.dist(foe.at, me.at))[:_FOES]
        self.engaged = [self.pieces[enemy.id] for enemy in tape.engaged_with(battle, unit)]
        self._point = weights.objective * _THIS_ROUND[min(self.rounds_left, len(_THIS_ROUND) - 1)]
        self._berth = unit.width / 2 if isinstance(unit, Block) else 1.0

    @cached_property
    def targets(self) -> list[UnitEstimate]:
        """The foes that it might shoot this turn."""
        return [foe for foe in self.foes if self._may_be_shot(foe)] if self.me.profile.shooting else []

    def route(self, goal: Point) -> Route:
        return Route(self.battle, self.me.at, goal, 0.0 if self.me.profile.moves_over_terrain else self._berth)

    def cover_of(self, unit: Unit) -> int:
        """One base in the unit's midst speaks for all of it, against the nearest enemy with guns."""
        enemies = self.foes if unit.side == self.unit.side else [self.me]
        shooter = next((each for each in enemies if each.profile.shooting), None)
        if shooter is None:
            return cover_at(self.battle, unit.centre)
        bases: Sequence[Shape] = unit.bases
        middle = min(bases, key=lambda base: math.dist(base.at, unit.centre))
        return tape.cover(self.battle, [middle], shooter.unit.footprint[:1])

    def ways_past(self, block: Block) -> list[float]:
        """The sidesteps, left and right, that clear what bars the block's way: terrain, or a friend who will stay."""
        battle, box = self.battle, block.box
        layers = BLOCKS[block.side] | (0 if battle.profile(block).moves_over_terrain else IMPASSABLE)
        lane = box._replace(at=shifted(block.at, box.ahead, _LANE / 2), half_depth=_LANE / 2)
        across = []
        for entry in index_of(battle).under(lane.corners(0.01), layers, block.id):
            friend = self.pieces.get(entry.key)
            if not isinstance(entry.shape, Disc) and (
                not friend or friend.claim or tape.engaged_with(battle, friend.unit)
            ):
                across += [box.local(point)[0] for point in entry.shape.points]
        return [min(across) - box.half_width - 0.1, max(across) + box.half_width + 0.1] if across else []

    def best_shot(self, at: Point, facing: float | None = None, aim: str | None = None) -> float:
        """About what the unit could shoot from there."""
        shots = []
        for foe in self.targets:
            if facing is None or abs(shortest_turn(bearing(at, foe.at) - facing)) < 55:
                distance = math.dist(at, foe.mark) - foe.girth - self.me.girth
                if value := self.me.shot_at(foe, distance, foe.cover - AIM_ICONS * (aim == foe.unit.id)):
                    shots.append((value, foe.at))
        index = index_of(self.battle)
        return next((value for value, mark in sorted(shots, reverse=True) if tape.line_is_clear(index, at, mark)), 0.0)

    def standing(self, at: Point, facing: float | None = None, claim: tuple[int, int] | None = None) -> float:
        """What it is worth to end the turn there, with that claim on an objective."""
        value = 0.0
        for goal in self.goals:
            turns = self._turns(goal.route, at, facing, 1.5)
            later = goal.promise * PATIENCE**turns * clamp(self.rounds_left + 1 - turns, 0, 1)
            if claim and claim[0] == goal.number and self.battle.round >= victory.FIRST_SCORING_ROUND:
                doubt = 1.5 if self.rounds_left else 0.5
                later += self._point * (hold(goal.margin + claim[1], doubt) - hold(goal.margin, doubt))
            value = max(value, later)
        if self.rounds_left:
            value += self.weights.eagerness * max(
                [self._prospect(each, at, facing) for each in self.prospects] or [0.0]
            )
        return value

    def purpose(self, at: Point, facing: float) -> str:
        """What is chiefly gained by standing there, in words that follow a verb."""
        aims = [
            (
                goal.promise * PATIENCE ** self._turns(goal.route, at, facing, 1.5),
                objective_name(self.battle, goal.number),
            )
            for goal in self.goals
        ]
        aims += [
            (self.weights.eagerness * self._prospect(each, at, facing), each.piece.unit.name) for each in self.prospects
        ]
        return f", to get at {max(aims)[1]}" if aims else ""

    def likely_claim(self, at: Point) -> tuple[int, int] | None:
        for goal in self.goals:
            depth = victory.OBJECTIVE_REACH + self.me.radius - math.dist(at, goal.route.goal)
            if depth > 0:
                return goal.number, math.ceil(self.me.strength * min(1.0, depth / (2 * self.me.radius)))
        return None

    def safety(self, at: Point, cover: int) -> float:
        """What cover there is worth, less what the enemy can do to a unit in that place."""
        value, harm = 0.0, []
        for foe in self.foes:
            guns, distance = foe.profile.shooting, math.dist(at, foe.at) - foe.radius - self.me.radius
            if foe.fleeing:
                continue
            if guns and distance < guns.range + foe.profile.move:
                value = self.weights.cover * cover
            if self.weights.wariness:
                worst = foe.blow_at(self.me, True) if distance < 2 * foe.profile.move + 1 and not foe.straggles else 0.0
                shot = foe.shot_at(self.me, distance + self.me.radius - self.me.girth - foe.profile.move / 2, cover)
                if max(worst, shot) and tape.line_is_clear(index_of(self.battle), at, foe.at):
                    harm.append(max(worst, shot))
        return value - self.weights.wariness * min(sum(harm), self.me.worth)

    def reprisal(self, enemies: list[UnitEstimate]) -> float:
        """What it costs to be left in close combat with these."""
        return self.weights.prudence * sum([enemy.blow_at(self.me) for enemy in enemies if not enemy.fleeing])

    def _may_be_shot(self, foe: UnitEstimate) -> bool:
        guns = self.me.profile.shooting
        reach = guns.range + self.me.profile.move + foe.radius + self.me.radius if guns else 0.0
        return math.dist(foe.at, self.me.at) <= reach and not tape.engaged_with(self.battle, foe.unit)

    def _turns(self, route: Route, at: Point, facing: float | None, short_by: float) -> float:
        """The turns of running that it takes to come within `short_by` of the route's end."""
        inches = route.distance(at)
        if facing is not None and inches > 2.5:
            angle = abs(shortest_turn(bearing(at, route.ahead(at, 5.0)) - facing))
            wheel = 2 * self._berth * math.radians(angle)
            inches += min(wheel, self.stride + 2 * self._berth * math.radians(180 - angle))
        return (inches - short_by) / self.stride if inches > short_by else 0.0

    def _prospect(self, target: Target, at: Point, facing: float | None) -> float:
        me, foe = self.me, target.piece
        turns = self._turns(target.route, at, facing, me.radius + foe.radius)
        # Within reach, nearer is still a little better: it leaves inches to spare.
        value: float = target.charge * PATIENCE ** max(turns - 0.8, 0.1 * turns)
        if me.profile.shooting:
            wanted = me.profile.shooting.range * (0.5 if me.pools.short > me.pools.long else 0.9)
            value = max(value, target.shot * PATIENCE ** max(turns - wanted / self.stride - 0.3, 0.02 * turns))
        return value

    @cached_property
    def goals(self) -> list[Goal]:
        if not self.me.strength:
            return []
        objectives, me = self.battle.scenario.objectives, self.me
        near = sorted(range(len(objectives)), key=lambda number: math.dist(objectives[number], me.at))[:_GOALS]
        margins, pulls = dict.fromkeys(near, 0), dict.fromkeys(near, 0.0)
        for piece in self.pieces.values():
            if piece.objective in margins and piece.unit.id != self.unit.id:
                sign = 1 if piece.unit.side == self.unit.side else -1
                if piece.claim and piece.claim[0] in margins:
                    margins[piece.claim[0]] += sign * piece.claim[1]
                # Units on their way there count for part; enemies, who are there to be shot at, for less.
                closeness = clamp(1.25 - piece.objective_distance / 12, 0, 1)
                pulls[piece.objective] += (1.0 if sign > 0 else -0.6) * piece.strength * closeness
        stake = self.weights.objective * _LATER_ROUNDS[min(self.rounds_left, len(_LATER_ROUNDS) - 1)]
        gains = {number: hold(pull + me.strength, 4) - hold(pull, 4) for number, pull in pulls.items()}
        return [Goal(number, self.route(objectives[number]), margins[number], stake * gains[number]) for number in near]

    @cached_property
    def prospects(self) -> list[Target]:
        me, found = self.me, []
        for foe in self.foes[:_PROSPECTS]:
            charge = 0.0 if me.straggles else me.blow_at(foe, charging=True)
            # Even a poor fight is worth walking to, if there is nothing better to do.
            charge = max(charge - self.reprisal([foe]), 0.2 * charge)
            found.append(Target(foe, self.route(foe.at), charge, me.shot_at(foe, 0.0, foe.cover)))
        return found
