"""What one unit sees about it, and what any place would be worth to it. All values are in army points."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from game.ai.planning import errands
from game.ai.planning.company import Company, company
from game.ai.planning.lanes import Lanes
from game.ai.planning.weights import Weights
from game.ai.routes import Route, cover_at, route_for
from game.ai.unit_estimates import UnitEstimate, muster
from game.caching import cached_property
from game.geometry.shapes import Point, Shape, bearing, clamp, shortest_turn
from game.rules import abilities, tape
from game.rules.battle import Battle
from game.rules.combat.attacks import AIM_ICONS, BRACE_DEFENCE, flank_bonus
from game.rules.missions import briefing, carrying, objectives
from game.rules.movement import allowance
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.spatial_index import index_of
from game.rules.table import SIDES
from game.rules.units import Band, Block, Unit

# Only so many of the nearest are weighed, so that a turn costs no more on a larger table.
_FOES, _PROSPECTS, _GOALS = 7, 3, 3
# What is left of a gain that comes one turn later.
PATIENCE = 0.55
# By the rounds left: what an objective is worth in those, and in this one. At the end, points lost hardly matter.
_LATER_ROUNDS = (0.0, 1.1, 1.5, 1.8, 2.0)
_THIS_ROUND = (2.5, 1.3, 1.0, 1.0, 1.0)
# How many times its promise an errand is worth once the unit is there.
_ARRIVAL = 1.15
# In inches: an errand's place is a rough one, and the rules may count it done from so much farther.
_BESIDE = 2.0
# A lone model is so easily lost that it minds threats at least this much.
_LONE_WARINESS = 0.45


class Goal(NamedTuple):
    """A place to go. At an objective, `margin` is the lead without this unit; `promise`, the worth of later rounds."""

    # None for an errand of the mission's.
    number: int | None
    route: Route
    margin: int
    promise: float
    name: str
    short_by: float = 1.5
    patience: float = PATIENCE
    # It is worth less to get there engaged.
    free: bool = False
    # What it is worth to hold the objective as this round ends.
    now: float = 0.0


class Target(NamedTuple):
    """An enemy worth going for, and what a charge or a good shot at it would take."""

    piece: UnitEstimate
    route: Route
    charge: float
    shot: float


def hold(margin: float, doubt: float) -> float:
    """From -1 to 1: whose an objective is likely to be."""
    return margin / (abs(margin) + doubt)


@once_a_scenario
def _swing(scenario: Scenario, objective: int, round: int | None = None) -> float:
    """The score that an objective is worth: half of what it gives one side, and half of what it denies the other."""
    return sum([objectives.worth_to(scenario, objective, side, round) for side in SIDES]) / 2


def objective_name(battle: Battle, number: int) -> str:
    return briefing.objective_name(battle.scenario, number)


def _outflanks(foe: UnitEstimate, unit: Unit) -> bool:
    return isinstance(unit, Block) and tape.arc_of(unit, foe.unit.footprint) != "front"


class Outlook:
    def __init__(self, battle: Battle, unit: Unit, weights: Weights) -> None:
        self.battle, self.unit, self.weights = battle, unit, weights
        self.pieces = muster(battle)
        self.me = me = self.pieces.get(unit.id) or UnitEstimate(battle, unit)
        self.rounds_left = battle.scenario.rounds - battle.round
        self.stride = max(allowance.allowance(battle, unit, running=True), 0.1)
        self.premiums = errands.premiums(battle, self.pieces)
        self.menaces = errands.menaces(battle, self.pieces, unit)
        # How much more than its points its own losses count.
        self.caution = 1 + self.premiums.get(unit.id, 0.0) / me.worth
        self.carries = carrying.is_carrier(battle, unit) and errands.can_get_home(battle, me)
        needed = self.caution > 2 or self.carries
        if needed or (unit.kind == "lone" and me.profile.role == "hero"):
            self.weights = weights.careful()
        self._wariness = weights.wariness
        if needed or (unit.kind == "lone" and battle.scenario.options.pace):
            self._wariness = max(weights.wariness, _LONE_WARINESS)
        enemies = [piece for piece in self.pieces.values() if piece.unit.side != unit.side]
        self.foes = sorted(enemies, key=self._remoteness)[:_FOES]
        self.lanes = Lanes(battle, self.pieces, me, self.foes, self.stride)
        self.engaged = [self.pieces[enemy.id] for enemy in tape.engaged_with(battle, unit)]
        self._free: dict[str, bool] = {}
        self._point = weights.objective * _THIS_ROUND[min(self.rounds_left, len(_THIS_ROUND) - 1)]
        # A gun is as good as there from so many turns' running away.
        self._turns_in_range = me.range * (0.5 if me.pools.short > me.pools.long else 0.9) / self.stride + 0.3
        self._berth = unit.width / 2 if isinstance(unit, Block) else 1.0

    def _remoteness(self, foe: UnitEstimate) -> float:
        """An enemy that the mission turns on seems nearer."""
        return math.dist(foe.at, self.me.at) - min(self.premiums.get(foe.unit.id, 0.0) / 12, 12.0)

    @property
    def resolve_to_spend(self) -> int:
        """The most that a block will pay to pass through friends."""
        return 0 if "crossing" in self.weights.forgoes else self.me.build.size // 2

    def importance(self, foe: UnitEstimate) -> float:
        """How many times its points the harm done to it counts."""
        return 1 + (self.premiums.get(foe.unit.id, 0.0) + self.menaces.get(foe.unit.id, 0.0)) / foe.worth

    def chargers(self, at: Point) -> list[UnitEstimate]:
        """The enemies who could probably charge the unit there."""
        index = index_of(self.battle)
        near = (foe for foe in self.foes if foe.may_charge(at, self.me.radius))
        return [foe for foe in near if tape.line_is_clear(index, at, foe.at) and self._is_free(foe)]

    def escaped(self, at: Point) -> UnitEstimate | None:
        """The nearest enemy who could yet attack the unit in this round, if that place is farther from it."""
        foe = next((foe for foe in self.foes if self.battle.has_turn_left(foe.unit) and foe.threat_to(self.me)), None)
        return foe if foe and math.dist(at, foe.at) > math.dist(self.me.at, foe.at) else None

    def is_in_touch(self, foe: UnitEstimate) -> bool:
        """Whether either could attack the other in its next turn, after a move of the unit's."""
        me = self.me
        reach = max(me.run, me.range, foe.run, foe.range + foe.profile.move) + me.profile.move
        return math.dist(me.at, foe.at) - me.radius - foe.radius < reach

    def bracing(self, unit: Unit) -> float:
        """What it is worth to be braced as it stands here. That is no help against a charge in the flank."""
        if not self.battle.scenario.options.brace or self.me.straggles:
            return 0.0
        ahead = (foe for foe in self.chargers(unit.centre) if not _outflanks(foe, unit))
        saved = (foe.blow_at(self.me, True) - foe.blow_at(self.me, True, BRACE_DEFENCE) for foe in ahead)
        return 0.4 * self.caution * max(saved, default=0.0)

    def exposure(self, block: Block) -> float:
        """What it costs to show a flank, as it stands here, to those who could charge it."""
        if not self.weights.flanks:
            return 0.0
        me, flankers = self.me, (foe for foe in self.chargers(block.centre) if _outflanks(foe, block))
        more = (
            foe.blow_at(me, True, 0, flank_bonus(self.battle, foe.pools.charge)) - foe.blow_at(me, True)
            for foe in flankers
        )
        return self.weights.flanks * self.caution * max(more, default=0.0)

    @cached_property
    def allowances(self) -> dict[tuple[bool, bool], float]:
        """By whether it runs, and whether it is slowed."""
        return {
            (runs, slowed): allowance.allowance(self.battle, self.unit, runs, slowed)
            for runs, slowed in product((False, True), repeat=2)
        }

    @cached_property
    def targets(self) -> list[UnitEstimate]:
        """The foes that it might shoot this turn."""
        return [foe for foe in self.foes if self._may_be_shot(foe)] if self.me.range else []

    def route(self, goal: Point) -> Route:
        return route_for(self.battle, self.unit, self.me.at, goal)

    def cover_of(self, unit: Unit) -> int:
        """One base in the unit's midst speaks for all of it, against the nearest enemy with guns."""
        enemies = self.foes if unit.side == self.unit.side else [self.me]
        shooter = next((each for each in enemies if each.range), None)
        if shooter is None:
            return cover_at(self.battle, unit.centre)
        bases: Sequence[Shape] = unit.bases
        middle = min(bases, key=lambda base: math.dist(base.at, unit.centre))
        return tape.cover(self.battle, [middle], shooter.unit.footprint[:1])

    def best_shot(self, at: Point, facing: float | None = None, aim: str | None = None) -> float:
        """About what the unit could shoot from there."""
        shots = []
        for foe in self.targets:
            if facing is None or abs(shortest_turn(bearing(at, foe.at) - facing)) < 55:
                distance = math.dist(at, foe.mark) - foe.girth - self.me.girth
                if value := self.me.shot_at(foe, distance, foe.cover - AIM_ICONS * (aim == foe.unit.id)):
                    shots.append((value * self.importance(foe), foe.at))
        index, blind = index_of(self.battle), bool((gun := self.me.profile.shooting) and gun.indirect)
        for value, mark in sorted(shots, reverse=True):
            if blind or tape.line_is_clear(index, at, mark):
                return value
        return 0.0

    def standing(
        self, at: Point, facing: float | None = None, claim: tuple[int, int] | None = None, engaged: bool = False
    ) -> float:
        """What it is worth to end the turn there, with that claim on an objective."""
        value = 0.0
        for goal in self.goals:
            now = self._gained_now(goal, claim[1]) if claim and claim[0] == goal.number else 0.0
            if 0 <= goal.promise * _ARRIVAL <= value - now:
                continue
            # The way is slow to find, and never shorter than the straight line, which is often too long already.
            worth = self._promise(goal, math.dist(at, goal.route.goal), engaged) + now
            if (worth > value or goal.promise < 0) and (facing is not None or goal.route.winds):
                worth = self._promise(goal, self._inches(goal.route, at, facing), engaged) + now
            if worth > value:
                value = worth
        if self.company:
            value += max([each.value * (math.dist(at, each.friend.at) <= each.reach) for each in self.company])
        if self.rounds_left:
            value += self.weights.eagerness * self._best_prospect(at, facing)
        return value

    def purpose(self, at: Point, facing: float | None) -> str:
        """What is chiefly gained by standing there, in words that follow a verb."""
        aims = [
            (goal.promise * goal.patience ** self._turns(goal, self._inches(goal.route, at, facing)), goal.name)
            for goal in self.goals
        ]
        aims += [
            (self.weights.eagerness * self._prospect(each, self._inches(each.route, at, facing)), each.piece.unit.name)
            for each in self.prospects
        ]
        return f", to get at {max(aims)[1]}" if aims else ""

    def claim_words(self, claim: tuple[int, int]) -> str:
        return f"{self.claim_verb(claim)} {objective_name(self.battle, claim[0])}"

    def claim_verb(self, claim: tuple[int, int]) -> str:
        """What that claim does to its objective, as things stand."""
        number, strength = claim
        others = [each for each in self.pieces.values() if each.unit.id != self.unit.id and each.claim]
        there = [(each.unit.side, each.claim[1]) for each in others if each.claim and each.claim[0] == number]
        margin = sum(count if side == self.unit.side else -count for side, count in there)
        stays = self.me.claim and self.me.claim[0] == number
        return "contest" if margin + strength <= 0 else "hold" if stays else "back up" if margin > 0 else "take"

    def is_at_an_errand(self, unit: Unit) -> bool:
        """Whether, as it stands here, it is at or beside a place that the mission sends it to."""
        away = (math.dist(unit.centre, goal.route.goal) - goal.short_by for goal in self.goals if goal.free)
        return min(away, default=math.inf) < unit.extent + _BESIDE

    def likely_claim(self, at: Point) -> tuple[int, int] | None:
        for goal in self.goals:
            if goal.number is None:
                continue
            reach = objectives.reach_of(self.battle.scenario, goal.number)
            if (depth := reach + self.me.radius - math.dist(at, goal.route.goal)) > 0:
                return goal.number, math.ceil(self.me.strength * min(1.0, depth / (2 * self.me.radius)))
        return None

    def safety(self, at: Point, cover: int) -> float:
        """What cover there is worth, less what the enemy can do to a unit in that place."""
        if not (cover or self._wariness):
            return 0.0
        value, harm = 0.0, []
        cover += self._hiding * bool(cover)
        for foe in self.foes:
            distance = math.dist(at, foe.at) - foe.radius - self.me.radius
            if foe.fleeing:
                continue
            if foe.range and distance < foe.range + foe.profile.move:
                value = self.weights.cover * cover
            if self._wariness:
                worst = foe.blow_at(self.me, True) if foe.may_charge(at, self.me.radius) else 0.0
                shot = foe.shot_at(self.me, distance + self.me.radius - self.me.girth - foe.profile.move / 2, cover)
                if max(worst, shot) and tape.line_is_clear(index_of(self.battle), at, foe.at):
                    harm.append(max(max(worst, shot) - self._other_prey[foe.unit.id], 0.0))
        return value - self._wariness * self.caution * min(sum(harm), self.me.worth)

    def reprisal(self, enemies: list[UnitEstimate]) -> float:
        """What it costs to be left in close combat with these."""
        blows = sum([enemy.blow_at(self.me) for enemy in enemies if not enemy.fleeing])
        return self.weights.prudence * self.caution * blows

    def _this_round(self, objective: int) -> float:
        battle = self.battle
        value = self._point * _swing(battle.scenario, objective, battle.round)
        stake, round = errands.holding_stake(battle, objective) or (0.0, 0)
        return value + 0.5 * stake * (round == battle.round)

    def _may_be_shot(self, foe: UnitEstimate) -> bool:
        reach = self.me.range + self.me.profile.move + foe.radius + self.me.radius
        return math.dist(foe.at, self.me.at) <= reach and self._is_free(foe)

    def _is_free(self, foe: UnitEstimate) -> bool:
        if (id := foe.unit.id) not in self._free:
            self._free[id] = not tape.engaged_with(self.battle, foe.unit)
        return self._free[id]

    def _inches(self, route: Route, at: Point, facing: float | None) -> float:
        """To the route's end, with what a block spends on turning that way."""
        inches = route.distance(at)
        if facing is not None and inches > 2.5:
            angle = abs(shortest_turn(bearing(at, route.ahead(at, 5.0)) - facing))
            wheel = 2 * self._berth * math.radians(angle)
            inches += min(wheel, self.stride + 2 * self._berth * math.radians(180 - angle))
        return inches

    def _turns(self, goal: Goal, inches: float) -> float:
        """Of running, to get there from so far away."""
        return (inches - goal.short_by) / self.stride if inches > goal.short_by else 0.0

    def _promise(self, goal: Goal, inches: float, engaged: bool) -> float:
        """What a goal is worth from so far away."""
        turns = self._turns(goal, inches) + (1.2 if engaged and goal.free else 0.0)
        later: float = goal.promise * goal.patience**turns
        if turns > self.rounds_left:
            return later * max(self.rounds_left + 1 - turns, 0.0)
        return later * _ARRIVAL if goal.free and not turns else later

    def _gained_now(self, goal: Goal, strength: int) -> float:
        """By so much strength at the goal's objective as this round ends."""
        doubt = 1.5 if self.rounds_left else 0.5
        return goal.now * (hold(goal.margin + strength, doubt) - hold(goal.margin, doubt))

    def _best_prospect(self, at: Point, facing: float | None) -> float:
        best = 0.0
        for target in self.prospects:
            if target.charge <= best and target.shot <= best:
                continue
            worth = self._prospect(target, math.dist(at, target.route.goal))
            if worth > best and (facing is not None or target.route.winds):
                worth = self._prospect(target, self._inches(target.route, at, facing))
            if worth > best:
                best = worth
        return best

    def _prospect(self, target: Target, inches: float) -> float:
        turns = (inches - self.me.radius - target.piece.radius) / self.stride
        if turns <= 0:
            return max(target.charge, target.shot)
        # Within reach, nearer is still a little better: it leaves inches to spare.
        late, near = turns - 0.8, 0.1 * turns
        charge: float = target.charge * PATIENCE ** (late if late > near else near)
        late, near = turns - self._turns_in_range, 0.02 * turns
        shot: float = target.shot * PATIENCE ** (late if late > near else near)
        return shot if shot > charge else charge

    @cached_property
    def company(self) -> list[Company]:
        return list(company(self.battle, self.pieces, self.me))

    @cached_property
    def _other_prey(self) -> dict[str, float]:
        """An enemy attacks only one unit, so what it could do to a friend is no loss from standing in its reach."""
        share = self.weights.shared_danger
        army = self.battle.army(self.unit.side) if share else ()
        friends = [self.pieces[each.id] for each in army if each.id != self.unit.id]
        return {foe.unit.id: share * max(map(foe.threat_to, friends), default=0.0) for foe in self.foes}

    @cached_property
    def _hiding(self) -> int:
        """The Defence that its abilities add in cover."""
        held = (ability for _, ability in abilities.held_by(self.battle, self.unit))
        return sum(ability.defence for ability in held if ability.when == "in_cover" and not ability.once)

    @cached_property
    def goals(self) -> list[Goal]:
        tasks = list(errands.errands(self.battle, self.pieces, self.me))
        if self.carries:
            # Guarding or gathering would take the load the wrong way.
            tasks = [each for each in tasks if each.free]
        elif "forming and splitting" not in self.weights.forgoes:
            tasks += errands.gathering(self.battle, self.pieces, self.me)
        found = []
        for at, promise, short_by, name, free in tasks:
            promise *= self.weights.errands if free else 1.0
            found.append(Goal(None, self.route(at), 0, promise, name, short_by, errands.PERSISTENCE, free))
        return sorted(found, key=lambda goal: -goal.promise)[:_GOALS] + self.ground_to_hold(self.me.strength)

    def ground_to_hold(self, strength: int) -> list[Goal]:
        """The nearest objectives, for so much strength."""
        if not strength:
            return []
        battle, places = self.battle, self.battle.scenario.objectives
        near = sorted(objectives.contested(battle.scenario), key=lambda number: math.dist(places[number], self.me.at))
        near = [number for number in near if number not in self._left_to_kin][:_GOALS]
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
        goals = []
        for number, pull in pulls.items():
            worth = stake * _swing(battle.scenario, number) + 0.3 * (errands.holding_stake(battle, number) or (0.0,))[0]
            promise = worth * (hold(pull + strength, 4) - hold(pull, 4))
            route, name = self.route(places[number]), objective_name(battle, number)
            goals.append(Goal(number, route, margins[number], promise, name, now=self._this_round(number)))
        return goals

    @cached_property
    def _left_to_kin(self) -> set[int]:
        """A mob splits to cover more ground, so the second half to move leaves the first its objective."""
        battle, unit = self.battle, self.unit
        if not (isinstance(unit, Band) and unit.made_in_round == battle.round):
            return set()
        kin = [each for each in battle.army(unit.side) if isinstance(each, Band) and each.profile == unit.profile]
        moved = [each for each in kin if each.made_in_round == battle.round and not battle.has_turn_left(each)]
        return {self.pieces[each.id].objective for each in moved if each.id != unit.id}

    @property
    def avoids_battle(self) -> bool:
        """Whether the mission needs it alive, or somewhere else, more than it needs its blows."""
        return self.carries or (
            self.caution > 2 and (self.unit.kind == "lone" or any(goal.free for goal in self.goals))
        )

    @cached_property
    def prospects(self) -> list[Target]:
        me, found = self.me, []
        for foe in () if self.avoids_battle else self.foes[:_PROSPECTS]:
            charge = 0.0 if me.straggles else me.blow_at(foe, charging=True) * self.importance(foe)
            # Even a poor fight is worth walking to, if there is nothing better to do.
            charge = max(charge - self.reprisal([foe]), 0.2 * charge / self.caution)
            found.append(
                Target(foe, self.route(foe.at), charge, me.shot_at(foe, 0.0, foe.cover) * self.importance(foe))
            )
        return found
