"""Ideas are cheap guesses at a turn. Plans are ideas that the rules have checked."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.ai.decision import Decision
from game.ai.planning.evaluation import PATIENCE, Outlook
from game.ai.planning.reasons import Intent, as_it_turned_out
from game.ai.planning.strikes import Strike, strikes
from game.rules import tape
from game.rules.battle import Battle
from game.rules.missions import carrying, objectives
from game.rules.orders import Brace, EndTurn, Order, StopAiming
from game.rules.units import Block, Unit

_SAMENESS = 8.0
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
        first = "give up the aim to " * (StopAiming() in self.orders)
        return Decision(self.orders, f"{self.unit.name}: {first}{self.reason}.")


class Idea(NamedTuple):
    """`hope` errs on the high side. `work_out` gives None if the rules do not allow it."""

    hope: float
    work_out: Callable[[], Plan | None]
    motive: str = ""
    # It takes a long search, so it is not worked out merely for variety.
    slow: bool = False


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


def varied_plans(ideas: Iterable[Idea], wanted: int, floor: Callable[[list[Plan]], float] | None = None) -> list[Plan]:
    """Plans that differ: each idea with the same motive as a better one has to be that much better than the rest.

    `floor` says, from the plans so far, what hope an idea must have to be worked out.
    """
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
        if idea.slow and any(plan.value >= idea.hope for plan in plans):
            continue
        if floor and plans and idea.hope < floor(plans):
            continue
        if (plan := idea.work_out()) and all(plan.orders != other.orders for other in plans):
            plans.append(plan)
            as_hoped += plan.value >= _LET_DOWN * idea.hope
    return plans + [rival for plan in plans[: wanted // 3] for rival in plan.rivals]


def is_pointless(outlook: Outlook, plan: Plan) -> bool:
    """A move in the last round that neither attacks, nor gets anywhere, nor escapes a foe who has yet to act."""
    me, at = outlook.me, plan.unit.centre
    if outlook.rounds_left or plan.strike or outlook.is_at_an_errand(plan.unit):
        return False
    if at == me.at:
        # To turn on the spot may still meet a charge.
        return plan.unit.footprint != me.unit.footprint and not (outlook.chargers(at) or outlook.engaged or me.claim)
    return not (objectives.claim(outlook.battle, plan.unit) or outlook.escaped(at))


def worth_of_place(outlook: Outlook, unit: Unit, moved: bool = True, engaged: bool = False) -> float:
    """What it is worth that the unit ends its turn as it stands here."""
    battle, at = outlook.battle, unit.centre
    claim = objectives.claim(battle, unit) if moved else outlook.me.claim
    barred = engaged or (isinstance(unit, Block) and outlook.lanes.enemy_ahead(unit))
    standing = outlook.standing(at, unit.facing if isinstance(unit, Block) else None, claim, barred)
    if not engaged and carrying.would_pick_up(battle, unit) is not None:
        standing *= 1.5
    if isinstance(unit, Block) and not (claim or engaged):
        standing *= PATIENCE ** outlook.lanes.detour(unit)
    if isinstance(unit, Block) and not engaged:
        standing -= outlook.exposure(unit)
    standing -= outlook.lanes.hindrance(at) * (not claim)
    return standing + outlook.safety(at, outlook.cover_of(unit)) * (
        outlook.weights.wariness_engaged if engaged else 1.0
    )


def after_moving(outlook: Outlook, after: Battle, unit: Unit, move: Order, intent: Intent, may_act: bool) -> Plan:
    """The plan that begins with a checked move. `after` is the battle in which to look for an attack."""
    orders = (StopAiming(), move) if outlook.unit.aiming_at else (move,)
    value, why = worth_of_place(outlook, unit), as_it_turned_out(outlook, unit, intent)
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
    if unit.aiming_at is None and (value := outlook.bracing(unit)) and not tape.engaged_with(battle, unit):
        return plan._replace(
            value=plan.value + value, orders=(*plan.orders, Brace()), reason=f"{plan.reason}, and brace"
        )
    return plan._replace(orders=(*plan.orders, EndTurn()))
