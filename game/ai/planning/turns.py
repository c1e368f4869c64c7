"""Every idea for a unit's turn: to stand, aim or charge, and the moves that suit its make."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.ai.planning import charges, heroes, journeys, marches, walks, withdrawing
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Idea, Plan, resting, worth_of_place
from game.ai.planning.strikes import Strike, strikes
from game.ai.unit_estimates import UnitEstimate
from game.rules import engine
from game.rules.combat import attacks, rallying
from game.rules.kinds.hordes import is_wavering
from game.rules.movement import allowance
from game.rules.orders import Aim, Brace, EndTurn, Rally
from game.rules.units import Band, Block

# How many aimed shots an aim is good for, by the rounds left.
_AIMED_SHOTS = (0.0, 0.7, 1.2, 1.5)
_IDLENESS = 0.25
# The chance that a charge comes, with something for one that is put off.
_WATCH = 0.55
# The share of its price that Resolve won back is worth: a block that rallies is seldom where it is needed.
_RALLYING = 0.6


def ideas(outlook: Outlook) -> Iterator[Idea]:
    battle, unit = outlook.battle, outlook.unit
    if retreat := withdrawing.retreat(outlook):
        # Its worth lies in later battles, which no value here counts, so it has no rival.
        yield Idea(retreat.value, partial(Plan, *retreat), retreat.reason)
        return
    for plan in standing_plans(outlook):
        yield Idea(plan.value, partial(Plan, *plan), plan.reason)
    if battle.has_moved or (isinstance(unit, Band) and unit.pinned):
        return
    if unit.aiming_at:
        unit = replace(unit, aiming_at=None)
        battle = battle.with_unit(unit)
    held = bool(outlook.engaged and allowance.holding(battle, unit))
    if not held and allowance.may_charge(battle, unit):
        yield from charges.ideas(outlook, battle, unit)
    if not held:
        yield from journeys.ideas(outlook, battle, unit)
    if isinstance(unit, Block):
        yield from marches.ideas(outlook, battle, unit, held)
    else:
        yield from walks.ideas(outlook, battle, unit, held)
        yield from heroes.joinings(outlook, battle, unit)


def standing_plans(outlook: Outlook) -> list[Plan]:
    """What the unit can do where it stands: at least one thing, and never nothing if it can attack."""
    battle, unit, me = outlook.battle, outlook.unit, outlook.me
    # Staying is worth a little, so that nobody shuffles about for nothing.
    place = (
        worth_of_place(outlook, unit, moved=False, engaged=bool(outlook.engaged))
        - outlook.reprisal(outlook.engaged)
        + 0.5
    )
    holding = outlook.claim_words(me.claim) if me.claim else ""
    idle = holding or _why_idle(outlook)
    # A move that gains nothing yet may still open a way, which standing idle never does.
    wasted = 0.0 if holding or not outlook.rounds_left else _IDLENESS * abs(place)
    plans = [resting(outlook, battle, Plan(place - wasted, (), idle, unit))]
    for strike in strikes(outlook, battle, unit, 3 if outlook.weights.thorough else 1):
        words = f"{holding} and {strike.words}" if holding else strike.words
        plans.append(Plan(place + strike.value, (strike.order,), words, unit, strike))
        if aim := _aim(outlook, strike):
            plans.append(aim._replace(value=place + aim.value))
    if rally := _rally(outlook, holding):
        plans.append(rally._replace(value=place + rally.value))
    return plans if len(plans) == 1 or plans[0].orders != (EndTurn(),) else plans[1:]


def instead_of(outlook: Outlook, chosen: Plan, passed_over: Plan) -> Plan:
    """A unit that stands idle by choice says what it chose not to do."""
    idle = (EndTurn(),), (Brace(),)
    if chosen.orders not in idle or passed_over.orders in idle or outlook.me.claim:
        return chosen
    verb = "brace" if chosen.orders == (Brace(),) else "hold back"
    return chosen._replace(reason=f"{verb}, rather than {passed_over.reason.partition(',')[0]}")


def _rally(outlook: Outlook, holding: str) -> Plan | None:
    battle, unit = outlook.battle, outlook.unit
    if not (battle.scenario.options.rally and isinstance(unit, Block)) or engine.check(battle, Rally()):
        return None
    after = rallying.check_rally(battle, unit)
    more, steadied = after.resolve - unit.resolve, is_wavering(battle, unit) and not is_wavering(battle, after)
    value = _RALLYING * outlook.caution * outlook.me.price * (more + 2 * steadied * bool(outlook.rounds_left))
    words = f"rally, for {more} Resolve{', and waver no more' * steadied}"
    return Plan(value, (Rally(),), f"{holding} and {words}" if holding else words, after)


def _why_idle(outlook: Outlook) -> str:
    unit = outlook.unit
    if outlook.engaged:
        return f"stay put, with no blow that could hurt {outlook.engaged[0].unit.name}"
    if outlook.me.straggles:
        return "stay put, too few to charge"
    if isinstance(unit, Band) and unit.pinned:
        return "pinned, with nothing to shoot at"
    if isinstance(unit, Block) and (ahead := outlook.lanes.friends_ahead(unit)):
        return f"stand behind {ahead[0].name}, with no way past that is worth its cost"
    if near := outlook.chargers(outlook.me.at):
        return f"stay put, and leave the first blow to {near[0].unit.name}"
    if outlook.targets:
        return f"stay put, with no shot at {outlook.targets[0].unit.name} from here"
    routes = [goal.route for goal in outlook.goals] + [target.route for target in outlook.prospects]
    if routes and not any(route.leads_there(outlook.me.at) for route in routes):
        return "stay put, with no way through that is wide enough"
    return "stay put, with nothing in reach"


def watching(outlook: Outlook, target: UnitEstimate) -> float:
    """What the shot at a charger is worth to a unit that aims at this target."""
    if not outlook.battle.scenario.options.watch:
        return 0.0
    me = outlook.me
    shots = (me.shot_at(foe, 0.0, -attacks.AIM_ICONS * (foe is target)) for foe in outlook.chargers(me.at))
    return _WATCH * max(shots, default=0.0)


def _aim(outlook: Outlook, strike: Strike) -> Plan | None:
    battle, unit, attack = outlook.battle, outlook.unit, strike.blows[0].attack
    free = not (battle.has_moved or outlook.me.straggles or attack.free_icons)
    if attack.how != "shoot" or len(strike.blows) > 1 or not free or "aiming" in outlook.weights.forgoes:
        return None
    foe = outlook.pieces[attack.target]
    distance, cover = math.dist(*attack.tape), sum(each.amount for each in attack.defence[1:])
    gain = outlook.me.shot_at(foe, distance, cover - attacks.AIM_ICONS) - outlook.me.shot_at(foe, distance, cover)
    value = outlook.weights.aiming * gain * _AIMED_SHOTS[min(outlook.rounds_left, len(_AIMED_SHOTS) - 1)]
    # An aim is soon lost to an enemy who can charge, or to a target that will not stay.
    if any(math.dist(each.at, outlook.me.at) < each.run + 4 for each in outlook.foes):
        value *= 0.5
    if not foe.claim and not foe.profile.shooting:
        value *= 0.6
    watch, hit = watching(outlook, foe), strike.blows[0].odds.hit
    if not value + watch:
        return None
    why = "to meet a charge with a volley" if watch > value else "for a heavier volley next turn"
    if hit < 0.6 and watch <= value:
        why = f"since a shot now is only {hit:.0%} to hit"
    words = f"aim at {foe.unit.name}, {why}"
    return Plan(value + watch, (Aim(attack.target),), words, replace(unit, aiming_at=attack.target))
