"""What the network is told of each objective and task, and of each unit's part in it."""

import math
from collections.abc import Sequence

from game.ai.judgement import gains
from game.ai.judgement.pair_inputs import bearing_of
from game.ai.judgement.rows import blank, packed, remembered
from game.ai.judgement.scope import Scope
from game.ai.routes import Route, room_to_hold
from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import Point, clamp
from game.rules.battle import Battle
from game.rules.missions import briefing, carrying, objectives, tasks
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Hold, HoldOut, Protect, Slay, Task
from game.rules.spatial_index import SLOWING, index_of
from game.rules.table import SIDES, Edge, Side
from game.rules.units import Block

# The network looks to the end of this round, of the next two, and of the battle.
HORIZONS = 4
# A goal's row begins with its stakes: the score that it gives at each horizon, and whether it wins the battle.
STAKES, GOAL_COLUMNS = HORIZONS + 1, 22
# The first columns of a unit's part, which `inputs` works with.
THERE, COULD_BRING, TURNS = range(3)
PART_COLUMNS = 11
# A longer battle is judged as if it had only so many rounds more.
MOST_ROUNDS = 5
_KINDS = (Hold, BreakThrough, Escort, Slay, Protect, Carry, HoldOut, Destroy)
# A little of a task's worth is put on having it done early, so that it is not put off.
_TASK_SHARES = (0.0, 0.1, 0.1, 0.8)
# Ways to an edge are found to points this far apart along it, since each point costs a search.
_EDGE_PITCH = 4.0
_NO_PART = blank(PART_COLUMNS)


def goal_rows(battle: Battle, scope: Scope) -> list[bytes]:
    """Red's, and then Blue's."""
    reports = briefing.reports(battle) if scope.tasks else ()
    shares = {report.goal: report.share for report in reports if report.state == "open"}
    rows = []
    for side in SIDES:
        rows += [_objective(battle, number, side, battle.round) for number in scope.objectives]
        for number in scope.tasks:
            done = battle.progress_of(number).achieved_by
            rows.append(blank(GOAL_COLUMNS) if done else _task(battle, number, side, shares.get(number, 0.0)))
    return rows


def part_rows(battle: Battle, scope: Scope, armies: Sequence[Sequence[UnitEstimate]]) -> list[list[bytes]]:
    """For each unit of each army, its part in every goal, end to end."""
    rows = [[_in_objectives(battle, piece, scope.objectives) for piece in army] for army in armies]
    for number in scope.tasks:
        task = battle.scenario.mission.goals[number]
        assert not isinstance(task, Hold)
        marked = tasks.bearers(battle, task.unit) if isinstance(task, Escort | Slay | Protect) else []
        marks = {unit.id: unit.centre for unit in marked if unit.id in battle.units}
        for army, found in zip(armies, rows, strict=True):
            found[:] = [
                row + _in_task(battle, each, number, task, marks) for row, each in zip(found, army, strict=True)
            ]
    return rows


def _goal_row(stakes: Sequence[float], wins: bool, kind: type, open_to: bool, share: float, reach: float) -> bytes:
    seen = [min(stakes[0] / 2, 2.0), min(stakes[1] / 2, 2.0), min(sum(stakes) / 6, 2.0), wins, open_to, share]
    kinds = [kind is each for each in _KINDS]
    return packed([*stakes, wins, 1.0, kind is Hold, *seen, min(reach / 4, 2.0), *kinds])


@remembered
def _objective(battle: Battle, number: int, side: Side, round: int) -> bytes:
    scenario, stakes = battle.scenario, [0.0] * HORIZONS
    left, last = min(scenario.rounds - round, MOST_ROUNDS), HORIZONS - 1
    for ahead in range(left + 1):
        worth = objectives.worth_to(scenario, number, side, scenario.rounds if ahead == left else round + ahead)
        # A round between the last two horizons is shared by them.
        late = (ahead - last + 1) / (left - last + 1) if ahead >= last else 0.0
        stakes[min(ahead, last - 1)] += worth * (1 - late)
        stakes[last] += worth * late
    return _goal_row(stakes, False, Hold, any(stakes), 0.0, objectives.reach_of(scenario, number))


@remembered
def _task(battle: Battle, number: int, side: Side, share: float) -> bytes:
    task = battle.scenario.mission.goals[number]
    open_to = task.side in (None, side)
    stakes = [each * (task.worth or 0) * open_to for each in _TASK_SHARES]
    return _goal_row(stakes, open_to and not task.worth, type(task), open_to, share, 0.0)


@remembered
def _in_objectives(battle: Battle, piece: UnitEstimate, numbers: tuple[int, ...]) -> bytes:
    return b"".join([_at_objective(battle, piece, number) for number in numbers])


@remembered
def _at_objective(battle: Battle, piece: UnitEstimate, number: int) -> bytes:
    at, reach = battle.scenario.objectives[number], objectives.reach_of(battle.scenario, number)
    there = piece.claim[1] if piece.claim and piece.claim[0] == number else 0
    return _part(piece, at, _inches(battle, piece, at) - reach, there, piece.strength)


def _in_task(battle: Battle, piece: UnitEstimate, number: int, task: Task, marks: dict[str, Point]) -> bytes:
    unit, ours = piece.unit, task.side in (None, piece.unit.side)
    match task:
        case HoldOut():
            return _at_objective(battle, piece, task.objective - 1) if task.objective else _NO_PART
        case Destroy():
            return _at_stores(battle, piece, task)
        case BreakThrough():
            weight = min(12 * piece.worth / max(float(tasks.points_needed(battle, task)), 1.0), 12.0) * ours
            return _at_edge(battle, piece, tasks.edge_of(battle, task), weight, False)
        case Carry():
            progress = battle.progress_of(number)
            if progress.carrier == unit.id:
                return _at_edge(battle, piece, battle.scenario.edges[unit.side], 12.0, True)
            at, able = carrying.place_of(battle, task, progress), carrying.may_carry(battle, task, unit)
            return _near(battle, piece, at, 6.0 * (able and not progress.carrier), not progress.at)
        case Escort() if unit.id in marks:
            return _at_edge(battle, piece, tasks.edge_of(battle, task), 12.0, True)
    if unit.id in marks:
        return _part(piece, piece.at, 0.0, 0.0, 0.0, marked=True)
    return _near(battle, piece, next(iter(marks.values())), 0.0, False) if marks else _NO_PART


@remembered
def _at_stores(battle: Battle, piece: UnitEstimate, task: Destroy) -> bytes:
    at, reach = battle.scenario.objectives[task.objective - 1], objectives.reach_of(battle.scenario, task.objective - 1)
    weight = 12 * piece.pools.melee / task.toughness if piece.strength and piece.unit.side == task.side else 0.0
    there = min(base.gap_to(at) for base in piece.unit.footprint) <= reach
    return _part(piece, at, _inches(battle, piece, at) - reach - piece.radius, weight * there, weight)


@remembered
def _at_edge(battle: Battle, piece: UnitEstimate, edge: Edge, weight: float, marked: bool) -> bytes:
    table = battle.scenario.table
    x, y = (_EDGE_PITCH * round(each / _EDGE_PITCH) for each in piece.at)
    at = table.beside(edge, (x, y))
    inches = tasks.inches_to_edge(battle, piece.unit, edge) - tasks.EDGE_REACH
    detour = min(_inches(battle, piece, at) - math.dist(piece.at, at), piece.run) if inches > 0 else 0.0
    return _part(piece, at, inches + detour, weight * (inches <= 0), weight, marked)


@remembered
def _near(battle: Battle, piece: UnitEstimate, at: Point, weight: float, fixed: bool) -> bytes:
    """The way round terrain is found only to a point that stays where it is."""
    inches = _inches(battle, piece, at) if fixed else math.dist(piece.at, at)
    return _part(piece, at, inches - piece.radius - carrying.PICKING_REACH, 0.0, weight)


def _inches(battle: Battle, piece: UnitEstimate, goal: Point) -> float:
    """With a little more for slow going on the first run."""
    unit, flies = piece.unit, piece.profile.moves_over_terrain
    berth = 0.0 if flies else unit.width / 2 if isinstance(unit, Block) else 1.0
    inches = Route(battle, piece.at, goal, berth, room_to_hold(battle, unit, goal)).distance(piece.at)
    slowed = not (flies or piece.profile.is_nebulous) and inches < 2 * piece.run
    return inches * 1.3 if slowed and index_of(battle).first_hit(piece.at, goal, 0.5, SLOWING) is not None else inches


def _part(piece: UnitEstimate, at: Point, inches: float, there: float, weight: float, marked: bool = False) -> bytes:
    """`inches` are those to go, below 0 once well inside. `there` and `weight` count as models at an objective do."""
    run, bearing = max(piece.run, 1.0), bearing_of(piece, at) if inches > 0 else 1.0
    # A block has to turn first.
    turns = max(inches, 0.0) / run + (0.0 if bearing > 0.7 else min(0.7 - bearing, 1.0))
    arrives = clamp(0.5 + (1 - turns) * run / (2 * piece.radius), 0, 1)
    numbers = [
        min(there / 12, 3.0),
        min(max(arrives * weight, there) / 12, 3.0),
        min(turns, 8.0) / 3,
        there > 0,
        min(weight / 12, 3.0),
        0.5**turns,
        clamp(2.5 - turns, 0, 1) * min(weight / 12, 3.0),
        clamp(inches / 3, -1, 1),
        inches < piece.profile.move,
        bearing,
        marked,
    ]
    return packed(numbers)


def tally_row(battle: Battle, side: Side, left: float) -> list[float]:
    """The score, what the army has left and has lost, and what it can lose before it breaks: none of it bounded."""
    scenario, start, scale = battle.scenario, gains.armies(battle)[side], gains.scale(battle) / gains.HUNDRED
    # In a long battle a lead counts for less, as the stakes leave out the later rounds.
    score = battle.score[side] * min(1.0, (MOST_ROUNDS + 1) / (scenario.rounds - battle.round + 1))
    return [score, (start - left) * scale, (left - start * (1 - scenario.mission.breaking_point / 100)) * scale]
