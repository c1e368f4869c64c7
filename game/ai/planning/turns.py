"""Every idea for a unit's turn: to stand, aim or charge, and the moves that suit its make."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.ai.planning import charges, marches, walks
from game.ai.planning.outlook import Outlook
from game.ai.planning.plans import Idea, Plan, worth_of_place
from game.ai.planning.strikes import Strike, strikes
from game.rules.combat import attacks
from game.rules.movement import leave
from game.rules.orders import Aim, EndTurn
from game.rules.units import Band, Block

# How many aimed shots an aim is good for, by the rounds left.
_AIMED_SHOTS = (0.0, 0.7, 1.2, 1.5)


def ideas(outlook: Outlook, thorough: bool) -> Iterator[Idea]:
    """A `thorough` list has also the ideas whose merit only a look ahead would show."""
    battle, unit = outlook.battle, outlook.unit
    yield from _standing(outlook, thorough)
    if battle.has_moved or (isinstance(unit, Band) and unit.pinned):
        return
    if unit.aiming_at:
        unit = replace(unit, aiming_at=None)
        battle = battle.with_unit(unit)
    held = bool(outlook.engaged and leave.holding(battle, unit))
    if not held and not outlook.me.straggles:
        yield from charges.ideas(outlook, battle, unit, sketchy=thorough)
    if isinstance(unit, Block):
        yield from marches.ideas(outlook, battle, unit, held, thorough)
    else:
        yield from walks.ideas(outlook, battle, unit, held, thorough)


def _standing(outlook: Outlook, thorough: bool) -> Iterator[Idea]:
    battle, unit, me = outlook.battle, outlook.unit, outlook.me
    # Staying is worth a little, so that nobody shuffles about for nothing.
    place = (
        worth_of_place(outlook, unit, moved=False, engaged=bool(outlook.engaged))
        - outlook.reprisal(outlook.engaged)
        + 0.5
    )
    holding = f"hold {outlook.objective_name(me.claim[0])}" if me.claim else ""
    pinned = isinstance(unit, Band) and unit.pinned
    idle = holding or ("pinned, with nothing to shoot at" if pinned else "stand fast, with nothing in reach")
    plans = [Plan(place, (EndTurn(),), idle, unit)]
    for strike in strikes(outlook, battle, unit, 3 if thorough else 1):
        words = f"{holding} and {strike.words}" if holding else strike.words
        plans.append(Plan(place + strike.value, (strike.order,), words, unit, strike))
        if aim := _aim(outlook, strike):
            plans.append(aim._replace(value=place + aim.value))
    for plan in plans[len(plans) > 1 :]:
        yield Idea(plan.value, partial(Plan, *plan), plan.reason)


def _aim(outlook: Outlook, strike: Strike) -> Plan | None:
    battle, unit, attack = outlook.battle, outlook.unit, strike.blows[0].attack
    free = not (battle.has_moved or outlook.me.straggles or attack.free_icons)
    if attack.how != "shoot" or len(strike.blows) > 1 or not free or not outlook.rounds_left:
        return None
    foe = outlook.pieces[attack.target]
    distance, cover = math.dist(*attack.tape), sum(each.amount for each in attack.defence[1:])
    gain = outlook.me.shot_at(foe, distance, cover - attacks.AIM_ICONS) - outlook.me.shot_at(foe, distance, cover)
    value = gain * _AIMED_SHOTS[min(outlook.rounds_left, len(_AIMED_SHOTS) - 1)]
    # An aim is soon lost to an enemy who can charge, or to a target that will not stay.
    if any(math.dist(each.at, outlook.me.at) < 2 * each.profile.move + 4 for each in outlook.foes):
        value *= 0.5
    if not foe.claim and not foe.profile.shooting:
        value *= 0.6
    words = f"aim at {foe.unit.name}, since a shot now is only {strike.blows[0].odds.hit:.0%} to hit"
    return Plan(value, (Aim(attack.target),), words, replace(unit, aiming_at=attack.target))
