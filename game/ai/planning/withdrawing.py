"""When the computer takes a unit out of the battle, to keep it for the next."""

import math

from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan
from game.rules import engine, losses, withdrawal
from game.rules.missions import carrying
from game.rules.orders import Withdraw
from game.rules.units import Band

# A unit is spent with no more than this share of its strength, and doomed if it expects to lose so much of the rest.
_SPENT, _DOOMED = 0.4, 0.5


def retreat(outlook: Outlook) -> Plan | None:
    """Only a unit that is spent and doomed goes, and only if neither the mission nor its army needs it."""
    battle, unit, me = outlook.battle, outlook.unit, outlook.me
    if not withdrawal.is_open_to(battle, unit.side) or engine.check(battle, Withdraw()):
        return None
    needed = me.claim or unit.id in outlook.premiums or carrying.is_carrier(battle, unit)
    if needed or withdrawal.would_break(battle, unit) or _strength_left(outlook) > _SPENT:
        return None
    chargers, harm = outlook.chargers(me.at), 0.0
    for foe in (each for each in outlook.foes if outlook.rounds_left or battle.has_turn_left(each.unit)):
        shot = foe.shot_at(me, math.dist(foe.mark, me.mark) - foe.girth - me.girth, me.cover)
        harm += max(shot, foe.blow_at(me, charging=True) if foe in chargers else 0.0)
    return Plan(0.0, (Withdraw(),), "withdraw, to fight another day", unit) if harm >= _DOOMED * me.worth else None


def _strength_left(outlook: Outlook) -> float:
    """As a share. A part split from a mob is no unit of the army's, and counts as whole."""
    battle, unit = outlook.battle, outlook.unit
    if not (began := battle.scenario.fielded.get(unit.id)):
        return 1.0
    if isinstance(began, Band) and began.kind == "lone":
        return outlook.me.build.size / outlook.me.profile.wounds
    return outlook.me.worth / float(losses.worth(battle, began))
