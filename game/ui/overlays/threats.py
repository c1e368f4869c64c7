"""The ground that an enemy could shoot at or charge in its next turn."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import heading, shifted
from game.rules.battle import Battle
from game.rules.kinds.squads import measured_at
from game.rules.movement.charges import may_charge_next_turn
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Work
from game.rules.tape import ENGAGEMENT, engaged_with
from game.rules.units import Band, Block, Unit
from game.ui.overlays.reach import block_reach, model_reach
from game.ui.overlays.sight import unseen
from game.ui.table.pen import area_of

_FAR = 1000.0


class Threat(NamedTuple):
    """`shots` are from where it stands now."""

    shots: BaseGeometry
    charges: BaseGeometry


def threat_of(battle: Battle, unit: Unit) -> Work[Threat]:
    nothing = shapely.Polygon()
    hidden = yield from unseen(battle, [base.at for base in unit.bases])
    field = shapely.box(0, 0, *battle.scenario.table.size).difference(hidden)
    if isinstance(unit, Block):
        field = field.intersection(_front_arc(unit))
    gun = battle.profile(unit).shooting
    fleeing = isinstance(unit, Band) and unit.fleeing
    shots: BaseGeometry = nothing
    if gun and not fleeing and not engaged_with(battle, unit):
        strong_at_long = gun.long or (
            isinstance(unit, Band) and (own := battle.profile(unit.head).shooting) and own.long
        )
        shots = field.intersection(area_of(measured_at(unit), gun.range if strong_at_long else gun.range / 2))
    if not may_charge_next_turn(battle, unit):
        return Threat(shots, nothing)
    reach: BaseGeometry = nothing
    if isinstance(unit, Block):
        reach = yield from block_reach(battle, unit, "charge")
    else:
        walker = Walker(battle, unit, doubled=True, closing=True)
        for profile in dict.fromkeys(model.profile for model in unit.models):
            alike = [model for model in unit.models if model.profile == profile]
            reach = reach.union((yield from model_reach(walker, *alike)))
    yield
    reach = reach.simplify(0.03).buffer(ENGAGEMENT, 6)
    yield
    return Threat(shots, field.intersection(reach))


def _front_arc(block: Block) -> BaseGeometry:
    left, right, *_ = block.box.corners()
    far = [shifted(right, heading(block.facing + 45), _FAR), shifted(left, heading(block.facing - 45), _FAR)]
    return shapely.Polygon([left, right, *far])
