"""Who and what stands in a block's way, and what it costs to stand in a friend's."""

import math
from collections.abc import Mapping, Sequence

from game.ai.unit_estimates import UnitEstimate
from game.caching import cached_property
from game.geometry.shapes import Disc, Point, Polygon, shifted
from game.rules import tape
from game.rules.battle import Battle
from game.rules.movement import block_moves
from game.rules.orders import Step
from game.rules.spatial_index import BASES, BLOCKS, IMPASSABLE, index_of
from game.rules.table import opponent
from game.rules.units import Block, Unit

# How far ahead a block looks for things in its way.
_LANE = 3.0
# The turns that a block is taken to lose where no sidestep gets it past.
_LONG_DETOUR = 2.0
# The share of a block's worth that is wasted by a friend who stands in its way.
_HINDRANCE = 0.04


def _lane(block: Block) -> Polygon:
    box = block.box
    return box._replace(at=shifted(block.at, box.ahead, _LANE / 2), half_depth=_LANE / 2).corners(0.01)


def is_before(block: Block, at: Point, radius: float, inches: float = math.inf) -> bool:
    """Whether a unit of that size, there, would bar the block's way within so many inches."""
    right, ahead = block.box.local(at)
    return 0 < ahead < block.depth / 2 + inches + radius and abs(right) < block.width / 2 + radius


class Lanes:
    """As the unit `me` sees them, which runs `stride` inches a turn."""

    def __init__(
        self,
        battle: Battle,
        pieces: Mapping[str, UnitEstimate],
        me: UnitEstimate,
        foes: Sequence[UnitEstimate],
        stride: float,
    ) -> None:
        self._battle, self._pieces, self._me, self._foes, self._stride = battle, pieces, me, foes, stride

    def friends_ahead(self, block: Block) -> list[Unit]:
        """The friendly blocks just in front of it."""
        entries = index_of(self._battle).under(_lane(block), BLOCKS[block.side], block.id)
        return [self._battle.units[entry.key] for entry in entries]

    def enemy_ahead(self, block: Block) -> bool:
        """Whether it would have to fight its way on."""
        lane = _lane(block)
        return any(index_of(self._battle).under(lane, BASES[opponent(block.side)], block.id))

    def stays(self, friend: Unit) -> bool:
        """Whether a friend has reason to stand where it is for some turns."""
        piece = self._pieces[friend.id]
        shoots = piece.range and any(math.dist(piece.at, foe.at) < piece.range + piece.radius for foe in self._foes)
        return bool(piece.claim or shoots or tape.engaged_with(self._battle, friend))

    def hindrance(self, at: Point) -> float:
        """What it costs the friendly blocks that are on the march to have the unit stand there."""
        barred = (each for block, each in self._marching if is_before(block, at, self._me.radius, 0.7 * each.run))
        return _HINDRANCE * sum([each.worth for each in barred])

    @cached_property
    def _marching(self) -> list[tuple[Block, UnitEstimate]]:
        if self._battle.round == self._battle.scenario.rounds:
            return []
        friends = (each for each in self._battle.army(self._me.unit.side) if each.id != self._me.unit.id)
        return [(each, self._pieces[each.id]) for each in friends if isinstance(each, Block) and not self.stays(each)]

    def detour(self, block: Block) -> float:
        """The turns that it takes to get past what bars the block's way: terrain, or a friend who will stay."""
        battle, box, index = self._battle, block.box, index_of(self._battle)
        layers = BLOCKS[block.side] | (0 if battle.profile(block).moves_over_terrain else IMPASSABLE)
        across = []
        for entry in index.under(_lane(block), layers, block.id):
            friend = battle.units.get(entry.key)
            if not isinstance(entry.shape, Disc) and (not friend or self.stays(friend)):
                across += [box.local(point)[0] for point in entry.shape.points]
        if not across:
            return 0.0
        for aside in sorted((min(across) - box.half_width - 0.1, max(across) + box.half_width + 0.1), key=abs):
            lane = _lane(block_moves.stepped(block, Step(sidestep=aside)))
            if not index.under(lane, layers, block.id):
                return min(0.3 + 2 * abs(aside) / self._stride, _LONG_DETOUR)
        return _LONG_DETOUR
