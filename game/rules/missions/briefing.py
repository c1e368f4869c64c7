"""The mission in words, made from its goals so that the two cannot disagree: how to win, and how that stands."""

import math
from typing import Literal, NamedTuple, assert_never

from msgspec.structs import replace

from game.rules import losses
from game.rules.battle import Battle
from game.rules.missions import carrying, objectives, tasks
from game.rules.missions.goals import BreakThrough, Carry, Destroy, Escort, Goal, Hold, HoldOut, Protect, Slay, Task
from game.rules.rule_ids import Rule
from game.rules.scenario import Scenario
from game.rules.table import Side
from game.rules.units import Band
from game.rules.wording import counted, exact_inches, listed

# A name for each kind of mission.
KINDS = {
    "hold": "Hold the ground",
    "break_through": "Break through",
    "escort": "Escort",
    "slay": "Slay",
    "protect": "Protect",
    "carry": "Carry off",
    "hold_out": "Hold out",
    "destroy": "Destroy",
}


class Line(NamedTuple):
    words: str
    rule: Rule


class Report(NamedTuple):
    """How a goal that is achieved once stands. `side` is None while either may achieve it; `share` runs from 0 to 1."""

    goal: int
    side: Side | None
    title: str
    standing: str
    share: float
    state: Literal["open", "achieved", "failed"]


def objective_name(scenario: Scenario, number: int) -> str:
    """As it reads in the middle of a sentence."""
    names = scenario.decor.objective_names
    if number >= len(names) or not names[number]:
        return f"objective {chr(ord('A') + number)}"
    return "t" + names[number][1:] if names[number].startswith("The ") else names[number]


def how_to_win(battle: Battle, side: Side) -> list[Line]:
    """That side's own goals, and then the army's breaking point."""
    scenario = battle.scenario
    alike: dict[Goal, list[Goal]] = {}
    for goal in (each for each in scenario.mission.goals if each.side in (None, side)):
        alike.setdefault(replace(goal, objective=None) if isinstance(goal, Hold) else goal, []).append(goal)
    lines = [line for goals in alike.values() if (line := line_for(battle, *goals))]
    lost = f"destroy more than {scenario.mission.breaking_point}% of its points"
    return [*lines, Line(f"Break the enemy army: {lost}. That wins as the round ends.", Rule.ROUND_VICTORY)]


def how_it_ends(scenario: Scenario) -> Line:
    decides = "the higher score wins, and then the side" if keeps_score(scenario) else "the winner is the side"
    words = f"If nobody has won after {counted(scenario.rounds, 'round')}, {decides} that destroyed more points."
    return Line(words, Rule.ROUND_VICTORY)


def keeps_score(scenario: Scenario) -> bool:
    tasks_score = any(goal.worth for goal in scenario.mission.goals if not isinstance(goal, Hold))
    return tasks_score or objectives.first_scoring_round(scenario) is not None


def reinforcements(battle: Battle, side: Side) -> list[Line]:
    """Those still to come."""
    groups: dict[tuple[int, str], list[str]] = {}
    for unit in battle.expected:
        if unit.side == side:
            arrival = battle.scenario.arrivals[unit.id]
            where = f"at the {arrival.edge} edge" if arrival.edge else "in the marked zone"
            groups.setdefault((arrival.round, where), []).append(unit.name)
    return [
        Line(f"Round {round}, {where}: {listed(names)}.", Rule.TABLE_ARRIVE)
        for (round, where), names in sorted(groups.items())
    ]


def reports(battle: Battle) -> list[Report]:
    found = []
    for number, task in enumerate(battle.scenario.mission.goals):
        if isinstance(task, Hold):
            continue
        title = _title(battle, task)
        # A wipe-out ends the battle before the round's goals are judged.
        slain = battle.phase == "over" and isinstance(task, Slay) and not tasks.bearers(battle, task.unit)
        if side := battle.progress_of(number).achieved_by or (task.side if slain else None):
            found.append(Report(number, side, title, "achieved", 1.0, "achieved"))
        elif _has_failed(battle, task):
            found.append(Report(number, task.side, title, "failed", 0.0, "failed"))
        elif battle.phase == "over":
            found.append(Report(number, task.side, title, "left undone", 0.0, "failed"))
        else:
            carrier = battle.units.get(battle.progress_of(number).carrier or "")
            standing, share = _standing(battle, number, task)
            found.append(Report(number, carrier.side if carrier else task.side, title, standing, share, "open"))
    return found


def line_for(battle: Battle, goal: Goal, *alike: Goal) -> Line | None:
    """None for a goal to hold that has no objective. Goals that differ only in their objectives share a line."""
    scenario = battle.scenario
    if not isinstance(goal, Hold):
        reward = f"That scores {goal.worth}." if goal.worth else "That wins the battle."
        return Line(f"{_title(battle, goal)}{_particulars(battle, goal)}. {reward}", tasks.RULES[type(goal)])
    numbers = [number for number, goals in enumerate(scenario.goals_at) if {goal, *alike} & set(goals)]
    if not (names := [objective_name(scenario, number) for number in numbers]):
        return None
    when, reach = f"From round {goal.from_round}", exact_inches(goal.reach)
    if all(_is_raised_by(scenario, number, goal) for number in numbers):
        several = "each scores" if len(names) == len(scenario.objectives) else f"{listed(names)} each score"
        which = several if len(names) > 1 else f"{names[0]} scores"
        return Line(f"{when}, {which} {goal.worth} a round instead.", Rule.ROUND_VICTORY)
    scores = f"{when}, {'each' if len(names) > 1 else 'it'} scores {goal.worth} a round"
    return Line(f"Hold {listed(names)}. {scores} for more strength within {reach}.", Rule.ROUND_VICTORY)


def _is_raised_by(scenario: Scenario, number: int, goal: Hold) -> bool:
    """Whether the objective scores already, and for less, when this goal begins."""
    earlier = objectives.worth_to(scenario, number, goal.side, goal.from_round - 1)
    return 0 < earlier < goal.worth


def _marked(battle: Battle, unit_id: str) -> str:
    unit = battle.scenario.fielded[unit_id]
    return f"the leader of {unit.name}" if isinstance(unit, Band) and unit.leader else unit.name


def _title(battle: Battle, task: Task) -> str:
    scenario = battle.scenario
    match task:
        case BreakThrough():
            return f"Break through to the {tasks.edge_of(battle, task)} edge"
        case Escort():
            return f"Bring {_marked(battle, task.unit)} to the {tasks.edge_of(battle, task)} edge"
        case Slay():
            return f"Slay {_marked(battle, task.unit)}"
        case Protect():
            return f"Keep {_marked(battle, task.unit)} alive"
        case Carry():
            return f"Carry {objective_name(scenario, task.objective - 1)} home"
        case HoldOut():
            place = f" at {objective_name(scenario, task.objective - 1)}" if task.objective else ""
            return f"Hold out{place} for {counted(task.rounds or scenario.rounds, 'round')}"
        case Destroy():
            return f"Destroy {objective_name(scenario, task.objective - 1)}"
    assert_never(task)


def _particulars(battle: Battle, task: Task) -> str:
    """What follows the title in a briefing."""
    unengaged = f"unengaged within {exact_inches(tasks.EDGE_REACH)} of"
    match task:
        case BreakThrough():
            points = math.ceil(tasks.points_needed(battle, task))
            return f" with {points} points of your army: a unit leaves if a round ends with it {unengaged} that edge"
        case Escort():
            return f": a round must end with it {unengaged} that edge"
        case Protect():
            return f", and your army unbroken, to the end of round {battle.scenario.rounds}"
        case Carry():
            picking = f"end a turn within {exact_inches(carrying.PICKING_REACH)} to pick it up"
            return f": {picking}, and a round {unengaged} your own edge. Its carrier cannot run"
        case HoldOut():
            return f": your army must be unbroken then{', and the enemy not holding it' if task.objective else ''}"
        case Destroy():
            reach = exact_inches(objectives.reach_of(battle.scenario, task.objective - 1))
            rolling = f"as each round ends, your unengaged units within {reach} roll their close-combat dice"
            return f": {rolling}, and it takes {counted(task.toughness, 'Icon')}"
    return ""


def _has_failed(battle: Battle, task: Task) -> bool:
    if isinstance(task, Protect | Escort) and not tasks.bearers(battle, task.unit):
        return True
    if isinstance(task, BreakThrough) and losses.points_left(battle, task.side) < tasks.points_needed(battle, task):
        return True
    return isinstance(task, HoldOut) and battle.round > (task.rounds or battle.round)


def _standing(battle: Battle, number: int, task: Task) -> tuple[str, float]:
    scenario, progress = battle.scenario, battle.progress_of(number)
    match task:
        case BreakThrough():
            gone, needed = losses.army_worth(battle, battle.departed, task.side), tasks.points_needed(battle, task)
            return f"{math.floor(gone)} of {math.ceil(needed)} points are through", float(gone / (needed or 1))
        case Escort() | Carry():
            units = tasks.bearers(battle, task.unit) if isinstance(task, Escort) else []
            unit = battle.units.get(units[0].id if units else progress.carrier or "")
            if unit is None:
                return "not yet on the table" if units else "nobody has it", 0.0
            edge = tasks.edge_of(battle, task) if isinstance(task, Escort) else scenario.edges[unit.side]
            to_go = max(0.0, tasks.inches_to_edge(battle, unit, edge) - tasks.EDGE_REACH)
            across = scenario.table.size[edge in ("north", "south")]
            who = f"{unit.name} has it, " if isinstance(task, Carry) else ""
            return f'{who}{math.ceil(to_go)}" to go', 1 - to_go / across
        case Slay():
            return _health(battle, task.unit)
        case Protect() | HoldOut():
            rounds = (task.rounds if isinstance(task, HoldOut) else None) or scenario.rounds
            return f"round {battle.round} of {rounds}", (battle.round - 1) / rounds
        case Destroy():
            return f"{progress.damage} of {task.toughness} Icons", progress.damage / task.toughness
    assert_never(task)


def _health(battle: Battle, unit_id: str) -> tuple[str, float]:
    """Of the unit to be slain: what stands between it and its end, and the share of that which is gone."""
    began, units = battle.scenario.fielded[unit_id], tasks.bearers(battle, unit_id)
    if not units:
        return "slain; it counts as the round ends", 1.0
    unit = units[0]
    if unit.hero and unit.hero.id == unit_id:
        return f"with {unit.name}", 0.0
    if not isinstance(unit, Band):
        return f"{unit.resolve} Resolve left", 1 - float(losses.worth(battle, unit) / losses.worth(battle, began))
    if len(began.bases) == 1:
        wounds = battle.profile(unit).wounds
        return f"{counted(wounds - unit.head.wounds, 'Wound')} left", unit.head.wounds / wounds
    left = sum(len(each.bases) for each in units)
    return f"{counted(left, 'model')} left", max(0.0, 1 - left / len(began.bases))
