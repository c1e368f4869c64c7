"""Ideas are cheap guesses at a turn. Plans are ideas that the rules have checked."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from game.ai.decision import Decision
from game.ai.planning.errands import name_of_load
from game.ai.planning.evaluation import PATIENCE, Outlook, objective_name
from game.ai.planning.strikes import Strike, strikes
from game.rules import tape
from game.rules.battle import Battle
from game.rules.missions import carrying, objectives
from game.rules.orders import Brace, EndTurn, Order, StopAiming
from game.rules.units import Block, Unit

_SAMENESS = 8.0
# How many more ideas are tried after those that are refused, or come to less than this share of their hope.
_PATIENCE, _LET_DOWN = 10, 0.7
# A longer move, in inches, is not called holding; one that brings a place nearer by this share of it is towards it.
_A_FEW_STEPS, _STRAIGHT_AT = 4.0, 0.7
# A smaller gain is no march, and a farther enemy is not edged round.
_NO_GROUND, _WELL_AWAY = 1.0, 12.0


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


class Intent(NamedTuple):
    """What a move is for. Its `kind` says how the words depend on where the move ends."""

    verb: str
    what: str = ""
    # To arrive at a place, to head for one, to fall back to one, to get into cover, or with no place in mind.
    kind: Literal["plain", "arrive", "head", "retire", "shelter", "aimless"] = "plain"

    @property
    def words(self) -> str:
        return f"{self.verb} {self.what}" if self.what else self.verb

    def after(self, deed: str) -> "Intent":
        """As the purpose of something else."""
        return Intent(f"{deed} to {self.words}")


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
    """A move in the last round that neither attacks, nor takes ground, nor gets away. It leads to nothing."""
    me, at = outlook.me, plan.unit.centre
    if outlook.rounds_left or plan.strike or any(goal.free for goal in outlook.goals):
        return False
    if at == me.at:
        # To turn on the spot may still meet a charge.
        return plan.unit.footprint != me.unit.footprint and not (outlook.chargers(at) or outlook.engaged or me.claim)
    gets_away = all(math.dist(at, foe.at) > math.dist(me.at, foe.at) for foe in outlook.foes[:1])
    return not (gets_away or objectives.claim(outlook.battle, plan.unit))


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
    value, why = worth_of_place(outlook, unit), _as_it_turned_out(outlook, unit, intent)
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


def _as_it_turned_out(outlook: Outlook, unit: Unit, intent: Intent) -> str:
    """A move may end short of what it was meant for, or on an objective that lay in its way."""
    battle = outlook.battle
    if (load := carrying.would_pick_up(battle, unit)) is not None:
        return f"pick up {name_of_load(battle, load)}"
    claim, had = objectives.claim(battle, unit), outlook.me.claim
    if intent.kind == "plain":
        arrives = claim and not (had and had[0] == claim[0]) and not (isinstance(unit, Block) or outlook.engaged)
        return outlook.claim_words(claim) if claim and arrives else _about_a_foe(outlook, unit, intent)
    if intent.kind == "shelter":
        if not outlook.cover_of(unit):
            return "make for cover"
        return "keep to cover" if outlook.cover_of(outlook.unit) else intent.words
    if intent.kind == "retire":
        if claim:
            return f"fall back to {objective_name(battle, claim[0])}"
        return f"fall back towards {_first_on_the_way(outlook, unit, intent.what)}"
    if claim:
        name = objective_name(battle, claim[0])
        if intent.verb == "screen" and intent.what == name:
            return intent.words
        far = math.dist(unit.centre, outlook.me.at) > _A_FEW_STEPS and outlook.claim_verb(claim) == "hold"
        return f"take new ground at {name}" if far else outlook.claim_words(claim)
    if intent.kind == "aimless":
        return intent.words + outlook.purpose(unit.centre, unit.facing if isinstance(unit, Block) else None)
    place = _first_on_the_way(outlook, unit, intent.what)
    words = f"{intent.verb if intent.kind == 'head' else 'make for'} {place}"
    if _ground_gained(outlook, unit, place) >= _NO_GROUND:
        return words
    before = outlook.unit
    wheels = isinstance(unit, Block) and isinstance(before, Block) and unit.facing != before.facing
    return f"{'wheel' if wheels else 'shift'}, with little room to {words}"


def _about_a_foe(outlook: Outlook, unit: Unit, intent: Intent) -> str:
    """Nobody edges round a distant enemy, or bears down on one while facing away."""
    foe = next((each for each in outlook.foes if each.unit.name == intent.what), None)
    if foe and intent.verb == "edge round" and math.dist(foe.at, unit.centre) > _WELL_AWAY:
        return "move across"
    if (
        foe
        and intent.verb == "bear down on"
        and isinstance(unit, Block)
        and tape.arc_of(unit, foe.unit.bases) != "front"
    ):
        return f"manoeuvre, to get at {intent.what}"
    return intent.words


def _ground_gained(outlook: Outlook, unit: Unit, place: str) -> float:
    """Along the way to the goal of that name. With no such goal, all of the move counts."""
    start, at = outlook.me.at, unit.centre
    gains = (goal.route.distance(start) - goal.route.distance(at) for goal in outlook.goals if goal.name == place)
    return next(gains, math.dist(start, at))


def _first_on_the_way(outlook: Outlook, unit: Unit, meant: str) -> str:
    """A move for a far objective is as much one for a nearer that lies the same way, which a player would name."""
    start, at = outlook.me.at, unit.centre
    places = {goal.name: goal.route.goal for goal in outlook.goals if goal.number is not None}
    if meant not in places:
        return meant
    most = math.dist(start, at) * _STRAIGHT_AT
    ahead = [name for name, place in places.items() if math.dist(start, place) - math.dist(at, place) > most]
    return min([meant, *ahead], key=lambda name: math.dist(at, places[name]))
