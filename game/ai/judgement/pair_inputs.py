"""What the network is told of each pair of enemies: what either could do to the other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.ai.judgement import gains
from game.ai.judgement.rows import packed, remembered
from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import Point, Shape, clamp
from game.rules import tape
from game.rules.battle import Battle
from game.rules.combat.attacks import AIM_ICONS, BRACE_DEFENCE, flank_bonus
from game.rules.movement import allowance
from game.rules.spatial_index import IMPASSABLE, SLOWING, index_of
from game.rules.units import Block

# The first columns, which `inputs` works with.
ENGAGED, CHARGE, FIGHT, SHOT, MOVING_SHOT = range(5)
COLUMNS = 18
# Harm is given in so many points, up to the most.
HARM, _MOST_HARM = 30.0, 5.0
# Beyond this, nothing turns on the exact gap or on what lies between.
_FAR = 16.0


class _Between(NamedTuple):
    gap: float
    engaged: bool
    sight: bool
    open_way: bool
    slow_going: bool


@remembered
def pair_row(battle: Battle, red: UnitEstimate, blue: UnitEstimate) -> bytes:
    """Red's threat, and then Blue's."""
    index, gap = index_of(battle), math.dist(red.at, blue.at) - red.radius - blue.radius
    open_way, slow_going = True, False
    if gap < _FAR:
        near = [_nearest_base(red, blue.at), _nearest_base(blue, red.at)]
        gap = tape.distance(near[:1], near[1:]) if gap > 3 else tape.distance(red.unit.footprint, blue.unit.footprint)
        open_way = index.first_hit(red.at, blue.at, 0.5, IMPASSABLE) is None
        slow_going = index.first_hit(near[0].at, near[1].at, 0.5, SLOWING) is not None
    engaged = gap < 1.1 and tape.in_reach(battle, red.unit.footprint, blue.unit.footprint)
    sight = engaged or tape.line_is_clear(index, red.at, blue.at)
    if not sight and gap < max(red.range, red.run, blue.range, blue.run) + 1:
        sight = tape.sees(battle, _outermost(red, blue.at), _outermost(blue, red.at))
    between = _Between(gap, engaged, sight, open_way, slow_going)
    return packed(_threat(battle, red, blue, between) + _threat(battle, blue, red, between))


def bearing_of(piece: UnitEstimate, to: Point) -> float:
    """From 1, straight ahead, to -1. A band has no back."""
    if not isinstance(piece.unit, Block):
        return 1.0
    right, ahead = piece.unit.box.local(to)
    return ahead / (math.hypot(right, ahead) or 1.0)


def _nearest_base(piece: UnitEstimate, to: Point) -> Shape:
    bases: Sequence[Shape] = piece.unit.footprint
    return min(bases, key=lambda base: math.dist(base.at, to))


def _outermost(piece: UnitEstimate, seen_from: Point) -> list[Shape]:
    """Its bases farthest to the left and to the right."""
    across, down = piece.at[0] - seen_from[0], piece.at[1] - seen_from[1]
    bases: list[Shape] = [*piece.unit.bases]
    bases.sort(key=lambda base: base.at[0] * down - base.at[1] * across)
    return bases[:: max(len(bases) - 1, 1)]


def _is_in_front(of: UnitEstimate, other: UnitEstimate, gap: float) -> bool:
    if not isinstance(of.unit, Block):
        return True
    return tape.arc_of(of.unit, other.unit.footprint) == "front" if gap < _FAR else bearing_of(of, other.at) > 0.65


def _inches_to_spare(battle: Battle, one: UnitEstimate, other: UnitEstimate, between: _Between) -> float:
    """In a charge. A block pays for the wheel that points it at the target."""
    slowed = between.slow_going and not (one.profile.is_nebulous or one.profile.moves_over_terrain)
    spare = (allowance.allowance(battle, one.unit, True, True) if slowed else one.run) + tape.ENGAGEMENT - between.gap
    if isinstance(one.unit, Block):
        right, ahead = one.unit.box.local(other.at)
        spare -= one.unit.width * math.atan2(max(abs(right) - one.unit.width / 2 - other.radius, 0.0), max(ahead, 0.1))
    return spare


def _threat(battle: Battle, one: UnitEstimate, other: UnitEstimate, between: _Between) -> list[float]:
    gap, engaged, sight, open_way, _ = between
    scale, ahead, flanks = gains.scale(battle) / HARM, _is_in_front(one, other, gap), not _is_in_front(other, one, gap)
    spare = _inches_to_spare(battle, one, other, between)
    reach = clamp(spare + 0.3, 0, 1) * (1.0 if sight and (open_way or one.profile.moves_over_terrain) else 0.4)
    if reach and (engaged or not ahead or one.fleeing or not allowance.may_charge(battle, one.unit)):
        reach = 0.0
    more = flank_bonus(battle, one.pools.melee) if flanks and not one.straggles else 0
    charge = one.blow_at(other, True, BRACE_DEFENCE * (other.unit.braced and not flanks), more) * scale
    fight = one.blow_at(other, more_dice=more) * scale if engaged else 0.0
    shot = moving_shot = 0.0
    aimed = one.unit.aiming_at == other.unit.id
    if one.range and not engaged and not one.fleeing:
        distance = max(0.0, math.dist(one.mark, other.mark) - one.girth - other.girth)
        sees = sight or bool(one.profile.shooting and one.profile.shooting.indirect)
        in_range = distance <= one.range + one.profile.move
        cover = tape.cover(battle, [other.middle], [one.middle]) if in_range else 0
        if sees and ahead:
            shot = one.shot_at(other, distance, cover - AIM_ICONS * aimed) * scale
        moving_shot = one.shot_at(other, max(0.0, distance - one.profile.move * ahead), cover) * scale
        moving_shot *= (1.0 if sees else 0.4) * (1.0 if ahead else 0.5)
    return [
        engaged,
        *[min(each, _MOST_HARM) for each in (charge * reach, fight, shot, moving_shot, charge)],
        sight,
        open_way,
        aimed,
        1 / (1 + max(gap, 0.0) / 4),
        min(gap / 20, 2.0),
        bearing_of(one, other.at),
        ahead,
        reach,
        clamp(spare / 3, -1, 1),
        clamp(spare / max(one.run, 1.0), -2, 1),
        min(charge * HARM / gains.scale(battle) / other.worth, 1.0),
        one.range > gap,
    ]
