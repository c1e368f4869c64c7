"""The changes to a mission's goals. Each takes a file and returns another."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from game.content.goal_checks import side_of_unit
from game.content.schema import MAX_GOALS, ScenarioFile, UnitEntry
from game.rules.missions.goals import Carry, Destroy, Escort, Goal, Hold, Mission, Protect, Slay
from game.rules.profiles import Profile
from game.rules.table import SIDES, Side


def mission_of(file: ScenarioFile) -> Mission:
    """A file that lists no goals still has one, to hold the objectives."""
    return Mission(file.goals) if file.goals else Mission()


def with_goals(file: ScenarioFile, goals: Iterable[Goal]) -> ScenarioFile:
    goals = tuple(goals)
    return replace(file, goals=() if goals == Mission().goals else goals)


def added(file: ScenarioFile, goal: Goal) -> tuple[ScenarioFile, int]:
    """The file, and the goal's place in it: before the goals to hold, since the first goal names the mission."""
    goals = list(mission_of(file).goals if file.objectives else file.goals)
    holds = (number for number, each in enumerate(goals) if isinstance(each, Hold) and not isinstance(goal, Hold))
    goals.insert(place := next(holds, len(goals)), goal)
    return with_goals(file, goals), place


def why_no_goal(file: ScenarioFile, kind: type[Goal]) -> str | None:
    if len(file.goals) >= MAX_GOALS:
        return f"A mission has {MAX_GOALS} goals at most."
    if kind in (Slay, Protect, Escort) and not file.units:
        return "First place the unit that it is about."
    if kind in (Hold, Carry, Destroy) and not file.objectives:
        return "First place an objective."
    return None


def new_goal(file: ScenarioFile, kind: type[Goal], profiles: Mapping[str, Profile]) -> Goal:
    """Blue's if it can be, and about the likeliest unit or objective. Ask `why_no_goal` first."""
    named = {getattr(goal, "objective", None) for goal in file.goals}
    objective = next((number for number in range(len(file.objectives), 0, -1) if number not in named), 1)
    if issubclass(kind, Hold | Carry):
        return kind(objective=objective)
    if issubclass(kind, Destroy):
        return kind(side="blue", objective=objective)
    if issubclass(kind, Slay | Protect | Escort):
        goals = (for_side(file, kind(side=side, unit=""), side, profiles) for side in reversed(SIDES))
        return next(goal for goal in goals if getattr(goal, "unit", ""))
    return kind(side="blue")


def for_side(file: ScenarioFile, goal: Goal, side: Side | None, profiles: Mapping[str, Profile]) -> Goal:
    """A goal that is about a unit takes one of the right army, if there is any."""
    goal = replace(goal, side=side)
    if isinstance(goal, Slay | Protect | Escort) and (units := units_for(file, goal, profiles)):
        return goal if any(entry.id == goal.unit for entry in units) else replace(goal, unit=units[0].id)
    return goal


def units_for(file: ScenarioFile, goal: Slay | Protect | Escort, profiles: Mapping[str, Profile]) -> list[UnitEntry]:
    """Those that it may name: heroes first, and then the dearest."""

    def rank(entry: UnitEntry) -> tuple[bool, int]:
        head = profiles.get(entry.leader or entry.profile)
        return (head.role == "hero", head.points) if head else (False, 0)

    return sorted((entry for entry in file.units if entry.side == side_of_unit(goal)), key=rank, reverse=True)


def without_unit(file: ScenarioFile, id: str) -> ScenarioFile:
    """Without the goals that name that unit, unless another has its id."""
    if any(entry.id == id for entry in file.units):
        return file
    return with_goals(file, (goal for goal in file.goals if getattr(goal, "unit", None) != id))


def without_objective(file: ScenarioFile, number: int) -> ScenarioFile:
    """Without the goals that name that objective, counted from 0. Those that name a later one still name the same."""
    goals = []
    for goal in file.goals:
        named = getattr(goal, "objective", None) or 0
        if named != number + 1:
            goals.append(replace(goal, objective=named - 1) if named > number + 1 else goal)
    return with_goals(file, goals)


def with_objective(file: ScenarioFile, at: tuple[float, float]) -> ScenarioFile:
    """A new objective is one to hold, unless that would bring others into play which no goal uses."""
    file = replace(file, objectives=(*file.objectives, at))
    unused = [number for number in range(len(file.objectives)) if not mission_of(file).goals_at(number)]
    return added(file, Hold())[0] if unused == [len(file.objectives) - 1] and not why_no_goal(file, Hold) else file
