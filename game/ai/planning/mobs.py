"""A mob's free actions: joining with its neighbours, and splitting in two."""

import math
from collections.abc import Iterator

from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan
from game.geometry.shapes import bounds_of
from game.rules import engine, tape
from game.rules.coherency import COHERENCY
from game.rules.kinds import mobs
from game.rules.kinds.stragglers import MOST_STRAGGLERS, are_stragglers
from game.rules.orders import FormMob, SplitMob
from game.rules.refusal import Refusal
from game.rules.units import Band

_LEAST_HALF = MOST_STRAGGLERS + 1


def regroupings(outlook: Outlook) -> Iterator[Plan]:
    """A plan's value is above 0 if it rescues stragglers, which needs no further thought."""
    battle, troops = outlook.battle, mobs.as_troops(outlook.battle, outlook.unit)
    if troops and not battle.has_moved and troops.made_in_round != battle.round:
        for regroup in (_joined, _halved):
            try:
                if plan := regroup(outlook, troops):
                    yield plan
            except Refusal:
                continue


def _joined(outlook: Outlook, troops: Band) -> Plan | None:
    battle, bands = outlook.battle, [troops]
    kin = [unit for unit in battle.army(troops.side) if isinstance(unit, Band) and unit.profile == troops.profile]
    kin = [unit for unit in kin if unit is not troops and not mobs.why_not_join(battle, troops, unit)]
    for band in bands:
        bands += [unit for unit in kin if unit not in bands and tape.distance(band.bases, unit.bases) <= COHERENCY]
    if len(bands) == 1:
        return None
    order = FormMob(tuple(band.id for band in bands[1:]))
    mob = engine.play(battle, order).battle.units[troops.id]
    rescue = any(are_stragglers(battle, band) for band in bands)
    others = bands[1].name if len(bands) == 2 else f"{len(bands) - 1} other bands"
    purpose = "so that none straggle" if rescue else "for weight of numbers"
    why = f"form a mob of {len(mob.bases)} with {others}, {purpose}"
    absorbed = tuple((band.id, outlook.pieces[band.id].build.size) for band in bands[1:])
    return Plan(float(rescue), (order,), why, mob, losses=absorbed, regrouped=(mob,))


def _halved(outlook: Outlook, mob: Band) -> Plan | None:
    """Across its longer side, so that each half is of a piece."""
    if len(mob.models) < 2 * _LEAST_HALF:
        return None
    extent = bounds_of(model.at for model in mob.models)
    axis = int(extent.bottom - extent.top > extent.right - extent.left)
    ids = tuple(model.id for model in sorted(mob.models, key=lambda model: model.at[axis]))
    half = math.ceil(len(ids) / 2)
    parts = ids[:half], ids[half:]
    halves = tuple(mobs.check_split(outlook.battle, mob, parts))
    why = f"split into {half} and {len(ids) - half}, to {'attack twice' if outlook.engaged else 'cover more ground'}"
    return Plan(0.0, (SplitMob(parts),), why, halves[0], regrouped=halves)
