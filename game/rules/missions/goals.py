"""A mission, as a scenario holds it and as its file writes it."""

from typing import Annotated

from msgspec import Meta, Struct

from game.rules.table import Edge, Side

# Counted from 1, as a file's reader counts them.
ObjectiveNumber = Annotated[int, Meta(ge=1, le=26)]
Round = Annotated[int, Meta(ge=1, le=100)]
Worth = Annotated[int, Meta(ge=1, le=1_000)]
Percent = Annotated[int, Meta(ge=1, le=100)]
UnitId = Annotated[str, Meta(min_length=1, max_length=80)]
OBJECTIVE_REACH = 3.0


class _Goal(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True, omit_defaults=True):
    pass


class Hold(_Goal, frozen=True, kw_only=True, tag="hold"):
    """Scores every round. With no `objective`, it is for each one that no other goal names."""

    # The objective's owner, who alone scores it.
    side: Side | None = None
    objective: ObjectiveNumber | None = None
    worth: Worth = 1
    reach: Annotated[float, Meta(gt=0, le=60)] = OBJECTIVE_REACH
    from_round: Round = 2


class _Task(_Goal, frozen=True, kw_only=True):
    """Achieved once. It then scores its `worth` or, with none, wins the battle."""

    worth: Worth | None = None


class BreakThrough(_Task, frozen=True, kw_only=True, tag="break_through"):
    side: Side
    # By default the enemy's.
    edge: Edge | None = None
    # Of the army's points.
    percent: Percent = 33


class Escort(_Task, frozen=True, kw_only=True, tag="escort"):
    side: Side
    unit: UnitId
    edge: Edge | None = None


class Slay(_Task, frozen=True, kw_only=True, tag="slay"):
    """Of a squad, only the model that began as its leader need fall."""

    side: Side
    unit: UnitId


class Protect(_Task, frozen=True, kw_only=True, tag="protect"):
    side: Side
    unit: UnitId


class Carry(_Task, frozen=True, kw_only=True, tag="carry"):
    """With no `side`, either may carry the objective home."""

    side: Side | None = None
    objective: ObjectiveNumber


class HoldOut(_Task, frozen=True, kw_only=True, tag="hold_out"):
    """With an `objective`, the enemy must also not be holding it when the time is up."""

    side: Side
    # By default the whole battle.
    rounds: Round | None = None
    objective: ObjectiveNumber | None = None


class Destroy(_Task, frozen=True, kw_only=True, tag="destroy"):
    side: Side
    objective: ObjectiveNumber
    # The Icons that it takes.
    toughness: Annotated[int, Meta(ge=1, le=1_000)] = 12


Task = BreakThrough | Escort | Slay | Protect | Carry | HoldOut | Destroy
Goal = Hold | Task


class Mission(Struct, frozen=True, omit_defaults=True):
    goals: tuple[Goal, ...] = (Hold(),)
    # An army that has lost more than this percentage of its points is broken.
    breaking_point: Percent = 75

    @property
    def kind(self) -> str:
        """That of its first goal."""
        return kind_of(self.goals[0] if self.goals else Hold())

    def goals_at(self, number: int) -> tuple[Goal, ...]:
        """Those that turn on an objective, counted from 0."""
        named = tuple(goal for goal in self.goals if getattr(goal, "objective", None) == number + 1)
        return named or tuple(goal for goal in self.goals if isinstance(goal, Hold) and goal.objective is None)


def kind_of(goal: Goal | type[Goal]) -> str:
    return str(goal.__struct_config__.tag)
