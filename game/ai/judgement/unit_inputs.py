"""What the network is told of each unit."""

from collections.abc import Sequence

from game.ai.judgement import gains
from game.ai.judgement.rows import packed, remembered
from game.ai.planning.lanes import is_before
from game.ai.unit_estimates import UnitEstimate
from game.geometry.shapes import clamp
from game.rules import abilities, tape
from game.rules.battle import Battle
from game.rules.kinds import hordes, mobs
from game.rules.missions import carrying
from game.rules.spatial_index import IMPASSABLE, SLOWING, index_of
from game.rules.units import Band, Block

# The first columns of a row are for `inputs` to work with. The network gets the others, from `PRESENT` on.
X, Y, RADIUS, ORDER, PRESENT, WORTH, IS_BLOCK = range(7)
TO_ACT, COLUMNS = -1, 47
# The `ORDER` of one who has had its turn: it acts again after all who have not, in an order that is not yet known.
_NEXT_ROUND = 1_000
_KINDS = ("lone", "squad", "mob", "regiment", "horde")
# How far ahead of a block something may stand in its way, and how much that counts.
_LANES = ((3.0, 1.0), (7.0, 0.5))


def unit_rows(battle: Battle, army: Sequence[UnitEstimate]) -> list[bytes]:
    places = {turn.unit: place for place, turn in enumerate(battle.queue) if not turn.leader}
    early = {turn.unit for turn in battle.queue if turn.leader}
    rows = []
    for piece in army:
        unit, place = piece.unit, places.get(piece.unit.id)
        turn = None if place is None else battle.queue[place]
        passing = [
            0.0 if place is None else 1 / (1 + place / 2),
            bool(turn and turn.waited),
            turn.fervour / 4 if turn else 0.0,
            unit.id in early,
            unit.id in battle.fumbled,
            bool(battle.progress) and carrying.is_carrier(battle, unit),
            bool(abilities.unspent(battle, unit)),
            _boxed_in(battle, piece, army),
            place is not None,
        ]
        spot = packed((*piece.at, piece.radius, _NEXT_ROUND if place is None else place))
        rows.append(spot + _lasting(battle, piece) + packed(passing))
    return rows


@remembered
def _lasting(battle: Battle, piece: UnitEstimate) -> bytes:
    unit, build, pools = piece.unit, piece.build, piece.pools
    band = unit if isinstance(unit, Band) else None
    numbers = [
        1.0,
        piece.worth * gains.scale(battle) / gains.HUNDRED,
        band is None,
        *(float(unit.kind == kind) for kind in _KINDS),
        *(min(each, 3.0) for each in (piece.strength / 12, build.size / 12, build.defence / 4, build.resilience / 5)),
        *(min(each, 3.0) for each in (piece.run / 9, piece.range / 20, pools.short / 10, pools.melee / 10)),
        2 / (1 + build.size),
        min(piece.radius / 3, 3.0),
        clamp(piece.profile.initiative / 3, -2, 3),
        piece.cover / 2,
        piece.straggles,
        piece.fleeing,
        unit.aiming_at is not None,
        unit.braced,
        unit.reeling,
        unit.hero is not None,
        hordes.is_wavering(battle, unit),
        piece.profile.moves_over_terrain,
        bool(band and band.acted_early),
        bool(band and band.pinned),
        bool(band and mobs.owes_test(band)),
        min(band.losses / len(band.models), 2.0) if band else 0.0,
        tape.on_hill(battle, unit.footprint[:1]),
        not piece.profile.is_nebulous and not index_of(battle).is_clear(piece.at, piece.radius, SLOWING),
    ]
    return packed(numbers)


def _boxed_in(battle: Battle, piece: UnitEstimate, army: Sequence[UnitEstimate]) -> float:
    """1 for a block with a friendly block or impassable terrain just ahead, and less for one farther off, or a band."""
    if not isinstance(block := piece.unit, Block):
        return 0.0
    most = _walled_in(battle, piece)
    for friend in army:
        if friend is not piece and is_before(block, friend.at, friend.radius, _LANES[-1][0]):
            share = next(share for depth, share in _LANES if is_before(block, friend.at, friend.radius, depth))
            most = max(most, share if isinstance(friend.unit, Block) else share / 2)
    return most


@remembered
def _walled_in(battle: Battle, piece: UnitEstimate) -> float:
    assert isinstance(piece.unit, Block)
    box = piece.unit.box
    for depth, share in () if piece.profile.moves_over_terrain else _LANES:
        lane = box._replace(at=box.place(0, box.half_depth + depth / 2), half_depth=depth / 2)
        if index_of(battle).under(lane.corners(0.1), IMPASSABLE, piece.unit.id):
            return share
    return 0.0
