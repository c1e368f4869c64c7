"""Ideas are cheap guesses at a turn. Plans are ideas that the rules have checked."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.ai.decision import Decision
from game.ai.planning.evaluation import PATIENCE, Outlook, objective_name
from game.ai.planning.strikes import Strike, strikes
from game.rules import tape
from game.rules.battle import Battle
from game.rules.missions import carrying, objectives
from game.rules.orders import Brace, EndTurn, Order, StopAiming
from game.rules.units import Block, Unit

# Nobody shoots into close combat.
SAFER_IN_COMBAT = 0.3
_SAMENESS = 8.0
_ARRIVING, _PASSING = ("take ", "screen ", "contest ", "back up "), ("make for ", "run for ", "march on ")
# How many more ideas are tried after those that are refused, or come to less than this share of their hope.
_PATIENCE, _LET_DOWN = 10, 0.7


class Plan(NamedTuple):
    """A whole turn: the unit as it ends it, and the attack that it makes."""

    value: float
    orders: tuple[Order, ...]
    reason: str
    unit: Unit
    strike: Strike | None = None
    # The same move, with another target.
    rivals: tuple["Plan", ...] = ()

    @property
    def decision(self) -> Decision:
        return Decision(self.orders, f"{self.unit.name}: {self.reason}.")


class Idea(NamedTuple):
    """`hope` errs on the high side. `work_out` gives None if the rules do not allow it."""

    hope: float
    work_out: Callable[[], Plan | None]
    motive: str = ""


def best_plans(ideas: Iterable[Idea], wanted: int = 1) -> list[Plan]:
    """Works out the most hopeful ideas, until none that is left can be among the best, or patience ends."""
    plans: list[Plan] = []
    for tried, idea in enumerate(sorted(ideas, key=lambda idea: -idea.hope)):
        if plans and (tried >= _PATIENCE or (len(plans) >= wanted and idea.hope <= plans[wanted - 1].value * 1.03)):
            break
        if plan := idea.work_out():
            plans.append(plan)
            plans.sort(key=lambda plan: -plan.value)
    return plans[:wanted]


def varied_plans(ideas: Iterable[Idea], wanted: int) -> list[Plan]:
    """Plans that differ: each idea with the same motive as a better one has to be that much better than the rest."""
    seen: Counter[str] = Counter()
    ranked = []
    for idea in sorted(ideas, key=lambda idea: -idea.hope):
        ranked.append((idea.hope - _SAMENESS * seen[idea.motive], idea))
        seen[idea.motive] += 1
    plans: list[Plan] = []
    as_hoped = 0
    for tried, (_, idea) in enumerate(sorted(ranked, key=lambda pair: -pair[0])):
        if plans and (as_hoped >= wanted or tried >= wanted + _PATIENCE):
            break
        if (plan := idea.work_out()) and all(plan.orders != other.orders for other in plans):
            plans.append(plan)
            as_hoped += plan.value >= _LET_DOWN * idea.hope
    return plans + [rival for plan in plans[: wanted // 3] for rival in plan.rivals]


def worth_of_place(outlook: Outlook, unit: Unit, moved: bool = True, engaged: bool = False) -> float:
    """What it is worth that the unit ends its turn as it stands here."""
    battle, at = outlook.battle, unit.centre
    claim = objectives.claim(battle, unit) if moved else outlook.me.claim
    standing = outlook.standing(at, unit.facing if isinstance(unit, Block) else None, claim, engaged)
    if not engaged and carrying.would_pick_up(battle, unit) is not None:
        standing *= 1.5
    if isinstance(unit, Block) and not (claim or engaged) and (steps := outlook.ways_past(unit)):
        standing *= PATIENCE ** (0.3 + 2 * min(map(abs, steps)) / outlook.stride)
    return standing + outlook.safety(at, outlook.cover_of(unit)) * (SAFER_IN_COMBAT if engaged else 1.0)


def after_moving(outlook: Outlook, after: Battle, unit: Unit, move: Order, why: str, may_act: bool) -> Plan:
    """The plan that begins with a checked move. `after` is the battle in which to look for an attack."""
    orders = (StopAiming(), move) if outlook.unit.aiming_at else (move,)
    value, why = worth_of_place(outlook, unit), _as_it_turned_out(outlook, unit, why)
    if not may_act:
        return Plan(value, orders, why, unit)
    plans = [
        Plan(value + strike.value, (*orders, strike.order), f"{why} and {strike.words}", unit, strike)
        for strike in strikes(outlook, after, unit, 1 + outlook.weights.thorough)
    ]
    rest = resting(outlook, after, Plan(value, orders, why, unit))
    return plans[0]._replace(rivals=tuple(plans[1:])) if plans and plans[0].value >= rest.value else rest


def resting(outlook: Outlook, battle: Battle, plan: Plan) -> Plan:
    """The plan, ended with no attack: braced, if a charge may come."""
    unit = plan.unit
    if unit.aiming_at is None and (value := outlook.bracing(unit.centre)) and not tape.engaged_with(battle, unit):
        return plan._replace(
            value=plan.value + value, orders=(*plan.orders, Brace()), reason=f"{plan.reason}, and brace"
        )
    return plan._replace(orders=(*plan.orders, EndTurn()))


def _as_it_turned_out(outlook: Outlook, unit: Unit, why: str) -> str:
    """A move may end short of what it was meant for, or on an objective that lay in its way."""
    if why == "take cover":
        return why if outlook.cover_of(unit) else "make for cover"
    if not why.startswith(_ARRIVING + _PASSING):
        return why
    if claim := objectives.claim(outlook.battle, unit):
        name, held = objective_name(outlook.battle, claim[0]), outlook.me.claim and outlook.me.claim[0] == claim[0]
        return why if why.startswith(_ARRIVING) and why.endswith(name) else f"{'hold' if held else 'take'} {name}"
    return next((f"make for {why.removeprefix(verb)}" for verb in _ARRIVING if why.startswith(verb)), why)
