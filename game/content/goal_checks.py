"""Whether a scenario's goals and reinforcements make sense with the rest of it."""

from game.content.files import suggestion
from game.content.schema import ScenarioFile, UnitEntry
from game.content.units import is_placed
from game.geometry.polygons import flaw
from game.rules.deployment import along_edge
from game.rules.missions.goals import Carry, Destroy, Escort, Goal, Hold, HoldOut, Protect, Slay
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.scenario import Arrival
from game.rules.table import Side, Table, opponent
from game.rules.wording import counted


def side_of_unit(goal: Slay | Protect | Escort) -> Side:
    """Whose unit the goal must name."""
    return opponent(goal.side) if isinstance(goal, Slay) else goal.side


def why_wrong(goal: Goal, file: ScenarioFile) -> str | None:
    if (objective := getattr(goal, "objective", None)) is not None:
        if objective > len(file.objectives):
            return f"it names objective {objective}, and the table has {counted(len(file.objectives), 'objective')}"
        sharing = sum(getattr(other, "objective", None) == objective for other in file.goals)
        if isinstance(goal, Carry | Destroy) and sharing > 1:
            return f"objective {objective} is to be carried or destroyed, so no other goal may name it"
    if isinstance(goal, Slay | Protect | Escort):
        sides = {entry.id: entry.side for entry in file.units}
        if goal.unit not in sides:
            return f"there is no unit {goal.unit!r}; {suggestion(goal.unit, list(sides), 'units')}"
        if sides[goal.unit] != side_of_unit(goal):
            wanted = "an enemy" if isinstance(goal, Slay) else "a unit of its own"
            return f"{goal.side} needs {wanted} here, and {goal.unit!r} is {sides[goal.unit]}'s"
    round = goal.from_round if isinstance(goal, Hold) else goal.rounds if isinstance(goal, HoldOut) else None
    if round and round > file.rounds:
        return f"it needs round {round}, and the battle has {counted(file.rounds, 'round')}"
    return None


def arrival_of(entry: UnitEntry, file: ScenarioFile) -> Arrival | None:
    """Raises `Refusal`."""
    if entry.arrives is None:
        if entry.edge or entry.zone:
            raise Refusal(
                Rule.TABLE_ARRIVE, "Only a reinforcement has an edge or a zone: the key 'arrives' is missing."
            )
        return None
    if is_placed(entry):
        raise Refusal(
            Rule.TABLE_ARRIVE, "A reinforcement is deployed when it arrives, and has no place (models, or at)."
        )
    if entry.arrives > file.rounds:
        raise Refusal(Rule.TABLE_ARRIVE, f"It arrives in round {entry.arrives}, and the battle has {file.rounds}.")
    if entry.zone is None:
        edge = entry.edge or getattr(file.edges, entry.side)
        return Arrival(entry.arrives, along_edge(Table(file.size), edge), edge)
    if entry.edge:
        raise Refusal(Rule.TABLE_ARRIVE, "Give either an edge or a zone.")
    if cause := flaw(entry.zone):
        raise Refusal(Rule.TABLE_ARRIVE, f"Its zone {cause}.")
    return Arrival(entry.arrives, entry.zone)
