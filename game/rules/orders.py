"""Everything a player can tell the game to do. These are also the referee protocol's lines."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from game.rules.units import Formation

Inches = Annotated[float, Meta(ge=-10_000, le=10_000)]
Place = tuple[Inches, Inches]
Degrees = Annotated[float, Meta(ge=-100_000, le=100_000)]
MAX_STEPS = 100


class _Order(Struct, frozen=True, kw_only=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    # Faces to use in place of random ones.
    dice: tuple[Literal[1, 2, 3, 4, 5, 6], ...] = ()


class Deploy(_Order, frozen=True, tag="deploy"):
    """`models` for a band, in the order listed; `at` and `facing` for a block."""

    unit: str
    models: tuple[Place, ...] = ()
    at: Place | None = None
    facing: Degrees = 0.0
    # In place of either: the unit takes no part, and counts as lost.
    leave_out: bool = False


class RollInitiative(_Order, frozen=True, tag="roll_initiative"):
    pass


class Move(_Order, frozen=True, tag="move"):
    to: dict[str, Place]
    run: bool = False


class Step(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One of the three. Positive is forwards, clockwise, to the right."""

    advance: Inches | None = None
    wheel: Annotated[float, Meta(ge=-360, le=360)] | None = None
    sidestep: Inches | None = None


class March(_Order, frozen=True, tag="march"):
    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)]
    run: bool = False


class AboutFace(_Order, frozen=True, tag="about_face"):
    pass


class Conform(_Order, frozen=True, tag="conform"):
    pass


class Reform(_Order, frozen=True, tag="reform"):
    formation: Formation
    facing: Degrees


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    target: str
    troops: int


class Shoot(_Order, frozen=True, tag="shoot"):
    target: str | None = None
    groups: tuple[Group, ...] = ()


class Fight(_Order, frozen=True, tag="fight"):
    target: str | None = None
    groups: tuple[Group, ...] = ()


class Charge(_Order, frozen=True, tag="charge"):
    target: str


class Aim(_Order, frozen=True, tag="aim"):
    target: str


class StopAiming(_Order, frozen=True, tag="stop_aiming"):
    pass


class FormMob(_Order, frozen=True, tag="form_mob"):
    others: tuple[str, ...] = field(name="with")


class SplitMob(_Order, frozen=True, tag="split_mob"):
    parts: tuple[tuple[str, ...], ...]


class Allocate(_Order, frozen=True, tag="allocate"):
    models: tuple[str, ...] = ()


class Flee(_Order, frozen=True, tag="flee"):
    pass


class TakeAim(_Order, frozen=True, tag="take_aim"):
    target: str


class FollowMe(_Order, frozen=True, tag="follow_me"):
    pass


class Steady(_Order, frozen=True, tag="steady"):
    pass


class Brace(_Order, frozen=True, tag="brace"):
    pass


class Rally(_Order, frozen=True, tag="rally"):
    pass


class Wait(_Order, frozen=True, tag="wait"):
    pass


class Press(_Order, frozen=True, tag="press"):
    pass


class Rouse(_Order, frozen=True, tag="rouse"):
    unit: str


class Call(_Order, frozen=True, tag="call"):
    unit: str


class UseAbility(_Order, frozen=True, tag="use_ability"):
    name: str


class Join(_Order, frozen=True, tag="join"):
    unit: str


class Leave(_Order, frozen=True, tag="leave"):
    pass


class Withdraw(_Order, frozen=True, tag="withdraw"):
    pass


class EndTurn(_Order, frozen=True, tag="end_turn"):
    pass


class EndRound(_Order, frozen=True, tag="end_round"):
    pass


LeadersWord = TakeAim | FollowMe | Steady
Order = (
    Deploy
    | RollInitiative
    | Move
    | March
    | AboutFace
    | Conform
    | Reform
    | Shoot
    | Fight
    | Charge
    | Aim
    | StopAiming
    | FormMob
    | SplitMob
    | Allocate
    | Flee
    | LeadersWord
    | Brace
    | Rally
    | Wait
    | Press
    | Rouse
    | Call
    | UseAbility
    | Join
    | Leave
    | Withdraw
    | EndTurn
    | EndRound
)
