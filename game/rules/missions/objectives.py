"""`round.victory`: where the objectives are, who holds each, and what that scores."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from game.geometry.shapes import SLACK, Point, Shape, within
from game.rules.battle import Battle
from game.rules.events import ObjectiveScored
from game.rules.kinds import squads
from game.rules.kinds.stragglers import are_stragglers
from game.rules.missions import carrying
from game.rules.missions.goals import OBJECTIVE_REACH, Carry, Destroy, Hold, HoldOut
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.table import Side, greater
from game.rules.tape import round_for_comparing
from game.rules.units import Block, Unit

COMPANY_STRENGTH = 3


def places(battle: Battle) -> list[Point | None]:
    """Where each objective is now. None for one that has been destroyed or carried off."""
    found: list[Point | None] = list(battle.scenario.objectives)
    for number, progress in battle.progress.items():
        goal = battle.scenario.mission.goals[number]
        if isinstance(goal, Carry | Destroy):
            found[goal.objective - 1] = None if progress.achieved_by else progress.at or found[goal.objective - 1]
    return found


@once_a_scenario
def reach_of(scenario: Scenario, number: int) -> float:
    """How near a base must be to hold the objective, to batter it or to pick it up."""
    goals = scenario.goals_at[number]
    if any(isinstance(goal, Carry) for goal in goals):
        return carrying.PICKING_REACH
    return max((goal.reach for goal in goals if isinstance(goal, Hold)), default=OBJECTIVE_REACH)


@once_a_scenario
def contested(scenario: Scenario) -> list[int]:
    """The numbers of the objectives that are held by strength."""
    return [
        number for number, goals in enumerate(scenario.goals_at) if any(type(each) in (Hold, HoldOut) for each in goals)
    ]


@once_a_scenario
def worth_to(scenario: Scenario, number: int, side: Side | None, round: int | None = None) -> int:
    """What holding the objective scores for that side, or at most; in that round, or once scoring has begun."""
    holds = [goal for goal in scenario.goals_at[number] if isinstance(goal, Hold)]
    open_to = [goal for goal in holds if side is None or goal.side in (None, side)]
    return max((goal.worth for goal in open_to if round is None or round >= goal.from_round), default=0)


def worth_now(battle: Battle, number: int, side: Side | None) -> int:
    """What it scores in this round or, if its scoring has not begun, in the first round that it does."""
    rounds = range(battle.round, battle.scenario.rounds + 1)
    return next(filter(None, (worth_to(battle.scenario, number, side, round) for round in rounds)), 0)


def next_rise(battle: Battle, number: int) -> tuple[int, int] | None:
    """The round from which it will score more than it is worth now, and how much it then scores."""
    now, scenario = worth_now(battle, number, None), battle.scenario
    starts = sorted(goal.from_round for goal in scenario.goals_at[number] if isinstance(goal, Hold))
    later = ((round, worth_to(scenario, number, None, round)) for round in starts if round <= scenario.rounds)
    return next(((round, worth) for round, worth in later if worth > now), None)


@once_a_scenario
def _longest_reach(scenario: Scenario) -> float:
    return max((reach_of(scenario, number) for number in contested(scenario)), default=0.0)


def first_scoring_round(scenario: Scenario) -> int | None:
    return min(
        (goal.from_round for goals in scenario.goals_at for goal in goals if isinstance(goal, Hold)), default=None
    )


def strength_of(battle: Battle, unit: Unit) -> int:
    """With all of it at an objective."""
    if isinstance(unit, Block):
        return unit.companies * COMPANY_STRENGTH
    return 0 if unit.fleeing or are_stragglers(battle, unit) else len(unit.models)


def claim(battle: Battle, unit: Unit) -> tuple[int, int] | None:
    """The number of the objective at which the unit counts, and its strength there."""
    scenario, places = battle.scenario, battle.scenario.objectives
    farthest = unit.extent + _longest_reach(scenario) + 2 * SLACK
    near = [number for number in contested(scenario) if math.dist(unit.centre, places[number]) < farthest]
    if not near or not strength_of(battle, unit):
        return None
    number = near[0]
    if len(near) > 1:
        number = min(near, key=lambda number: round_for_comparing(_distance(unit.footprint, places[number])))
    bases = unit.bases if isinstance(unit, Block) else [model.base for model in squads.in_earshot(unit, unit.models)]
    at, reach = places[number], reach_of(scenario, number)
    present = sum([within(base.gap_to(at), reach) for base in bases])
    return (number, present * (COMPANY_STRENGTH if isinstance(unit, Block) else 1)) if present else None


def _distance(shapes: Iterable[Shape], point: Point) -> float:
    return max(0.0, min(shape.gap_to(point) for shape in shapes))


def standings(battle: Battle) -> list[ObjectiveScored]:
    """How each objective stands now. One that is not held by strength is nobody's."""
    strengths: list[dict[Side, int]] = [{"red": 0, "blue": 0} for _ in battle.scenario.objectives]
    for unit in battle.units.values():
        if held := claim(battle, unit):
            strengths[held[0]][unit.side] += held[1]
    found = []
    for number, strength in enumerate(strengths):
        side = greater(strength["red"], strength["blue"])
        worth = worth_to(battle.scenario, number, side)
        found.append(ObjectiveScored(number, side, strength, worth, rule=Rule.ROUND_VICTORY))
    return found


def score(now: Resolution) -> None:
    scenario, round = now.battle.scenario, now.battle.round
    for standing in standings(now.battle):
        if worth_to(scenario, standing.objective, None, round):
            worth = worth_to(scenario, standing.objective, standing.side, round)
            now.tell(replace(standing, worth=worth))
            if standing.side:
                now.add_score(standing.side, worth)
