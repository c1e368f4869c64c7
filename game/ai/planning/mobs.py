"""A mob's free actions: joining with its neighbours, and splitting in two."""

import math
from collections.abc import Iterator

from game.ai.planning import errands, turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan, best_plans
from game.geometry.shapes import bounds_of
from game.rules import engine, tape
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY
from game.rules.kinds import mobs
from game.rules.kinds.stragglers import MOST_STRAGGLERS, are_stragglers
from game.rules.missions import carrying
from game.rules.orders import FormMob, SplitMob
from game.rules.refusal import Refusal
from game.rules.units import Band

_LEAST_HALF = MOST_STRAGGLERS + 1
_RESCUE = 50.0
_LATER = 0.75
# What is left of an objective's worth for each turn on the way, and what it costs to be two weak mobs.
_ON_THE_WAY = 0.7
_WEAKER = 6.0


def regroupings(outlook: Outlook, best: Plan) -> Iterator[Plan]:
    """Each plan's value is its gain over `best`, the turn that the unit would play as it is."""
    battle, troops = outlook.battle, mobs.as_troops(outlook.battle, outlook.unit)
    if "forming and splitting" in outlook.weights.forgoes:
        return
    if troops and not battle.has_moved and troops.made_in_round != battle.round:
        for regroup in (_joined, _halved):
            try:
                if plan := regroup(outlook, troops, best):
                    yield plan
            except Refusal:
                continue


def kin_in_reach(battle: Battle, troops: Band) -> list[Band]:
    """Those who could join it: next to it, or next to one who could."""
    bands = [troops]
    kin = [unit for unit in battle.army(troops.side) if isinstance(unit, Band) and unit.profile == troops.profile]
    kin = [unit for unit in kin if unit is not troops and not mobs.why_not_join(battle, troops, unit)]
    for band in bands:
        bands += [unit for unit in kin if unit not in bands and tape.distance(band.bases, unit.bases) <= COHERENCY]
    return bands[1:]


def _joined(outlook: Outlook, troops: Band, best: Plan) -> Plan | None:
    battle = outlook.battle
    bands = [troops, *kin_in_reach(battle, troops)]
    if len(bands) == 1:
        return None
    order = FormMob(tuple(band.id for band in bands[1:]))
    after = engine.play(battle, order).battle
    mob = after.units[troops.id]
    rescue = any(are_stragglers(battle, band) for band in bands)
    others = bands[1].name if len(bands) == 2 else f"{len(bands) - 1} other bands"
    purpose = "so that none straggle" if rescue else "for weight of numbers"
    why = f"form a mob of {len(mob.bases)} with {others}, {purpose}"
    gain = _RESCUE if rescue else -1.0
    if not rescue and (together := best_plans(turns.ideas(Outlook(after, mob, outlook.weights)))[0]).strike:
        # The others are taken to be able to do as much, for their numbers, as this one; but later, and so for less.
        apart = best.strike.value * (1 + _LATER * (len(mob.bases) / len(troops.models) - 1)) if best.strike else 0.0
        gain = together.strike.value - apart
    return Plan(gain, (order,), why, mob)


def _halved(outlook: Outlook, mob: Band, best: Plan) -> Plan | None:
    """Across its longer side, so that each half is of a piece."""
    if len(mob.models) < 2 * _LEAST_HALF:
        return None
    extent = bounds_of(model.at for model in mob.models)
    axis = int(extent.bottom - extent.top > extent.right - extent.left)
    ids = tuple(model.id for model in sorted(mob.models, key=lambda model: model.at[axis]))
    half = math.ceil(len(ids) / 2)
    parts = ids[:half], ids[half:]
    halves = tuple(mobs.check_split(outlook.battle, mob, parts))
    gain, purpose = max(
        (_more_ground(outlook, half), "cover more ground"), (_more_hands(outlook), "have more hands for the carrying")
    )
    if gain < _WEAKER:
        # With no ground to gain, it does not make a half that one loss would turn into stragglers.
        if len(parts[1]) == _LEAST_HALF:
            return None
        purpose = "act as two"
    gain -= (0.5 * best.strike.value if best.strike else 0.0) + _WEAKER * (1 + len(outlook.chargers(outlook.me.at)))
    return Plan(gain, (SplitMob(parts),), f"split into {half} and {len(ids) - half}, to {purpose}", halves[0])


def _more_ground(outlook: Outlook, half: int) -> float:
    """What two halves could hold, each at an objective of its own, beyond what the whole could."""

    def promises(strength: int) -> list[float]:
        at, stride = outlook.me.at, outlook.stride
        turns = ((goal, max(0.0, goal.route.distance(at) - 4) / stride) for goal in outlook.ground_to_hold(strength))
        return sorted(
            (goal.promise * _ON_THE_WAY**each * (each <= outlook.rounds_left + 1) for goal, each in turns), reverse=True
        )

    return sum(promises(half)[:2]) - sum(promises(outlook.me.strength)[:1])


def _more_hands(outlook: Outlook) -> float:
    """A mob carries only one load. Its other half could fetch a second, or stay to fight while the first goes home."""
    battle, me = outlook.battle, outlook.me
    worths = []
    for _, task, progress in carrying.loads(battle):
        at = carrying.place_of(battle, task, progress)
        wanted = not progress.carrier and carrying.may_carry(battle, task, me.unit) and outlook.rounds_left > 2
        if wanted and errands.is_first_to(battle, outlook.pieces, me, task, at):
            worths.append(errands.stake(battle, task) * _ON_THE_WAY ** (math.dist(at, me.at) / outlook.stride))
    if carrying.is_carrier(battle, me.unit):
        return max([0.2 * me.worth * bool(outlook.rounds_left), *(0.5 * worth for worth in worths)])
    return 0.5 * sorted(worths)[-2] if len(worths) > 1 else 0.0
