"""How much of a battle the network looks at, and which battles are like those that it learnt from."""

import math
from itertools import pairwise
from typing import NamedTuple

from game.ai.unit_estimates import UnitEstimate, muster
from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.missions import objectives, tasks
from game.rules.missions.goals import Hold
from game.rules.scenario import Scenario, once_a_scenario
from game.rules.spatial_index import opaque_outlines
from game.rules.table import SIDES, Table

# In a larger battle, only so many of each side's units, of the objectives and of the other goals are looked at.
MOST_UNITS, MOST_OBJECTIVES, MOST_TASKS = 12, 6, 4
# A familiar battle has a goal, and no more rounds, greater odds in points, or unit with a larger share of its army.
_MOST_ROUNDS, _MOST_ODDS, _MOST_SHARE = 8, 2.5, 0.65

# Nor is it a dungeon, with more inches of wall to a square inch of table than this.
_MOST_WALLS = 0.15


class Scope(NamedTuple):
    """The units that are left out, and the objectives and tasks that are not. Positions that are compared share one."""

    ignored: frozenset[str]
    objectives: tuple[int, ...]
    # By their places in the mission.
    tasks: tuple[int, ...]

    def armies(self, battle: Battle) -> list[list[UnitEstimate]]:
        """Red's and Blue's, in the order of the network's rows."""
        seen = [each for each in muster(battle).values() if each.unit.id not in self.ignored]
        return [[each for each in seen if each.unit.side == side][:MOST_UNITS] for side in SIDES]


def scope_of(battle: Battle, about: Point | None = None) -> Scope:
    """The units and objectives nearest a point; with none, the greatest units."""
    pieces, places = muster(battle).values(), battle.scenario.objectives
    ranked = sorted(pieces, key=lambda piece: math.dist(piece.at, about) if about else -piece.worth)
    ignored = [id for side in SIDES for id in [each.unit.id for each in ranked if each.unit.side == side][MOST_UNITS:]]
    numbers = sorted(objectives.contested(battle.scenario), key=lambda n: math.dist(places[n], about) if about else n)
    open_tasks = tuple(number for number, _ in tasks.open_tasks(battle)[:MOST_TASKS])
    return Scope(frozenset(ignored), tuple(sorted(numbers[:MOST_OBJECTIVES])), open_tasks)


@once_a_scenario
def is_familiar(scenario: Scenario) -> bool:
    worths = [[scenario.worth(unit) for unit in scenario.fielded.values() if unit.side == side] for side in SIDES]
    less, more = sorted(scenario.points.values())
    armies = all(0 < len(army) <= MOST_UNITS and max(army) <= _MOST_SHARE * sum(army) for army in worths)
    has_goals = bool(scenario.objectives) or not all(isinstance(goal, Hold) for goal in scenario.mission.goals)
    setting = has_goals and scenario.rounds <= _MOST_ROUNDS and not _is_walled(scenario.table)
    return setting and armies and more <= _MOST_ODDS * less


def _is_walled(table: Table) -> bool:
    walls = sum(math.dist(*side) for outline in opaque_outlines(table) for side in pairwise((*outline, outline[0])))
    return walls > _MOST_WALLS * math.prod(table.size)
