"""The units of a rehearsal as columns of numbers: what does not change while it is played."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from game.ai.lookahead.chart import Numbers, Reals
from game.ai.unit_estimates import UnitEstimate, loss_per_hit
from game.rules.battle import Battle
from game.rules.combat import damage
from game.rules.combat.attacks import FLANK_DICE, GUARD_DICE
from game.rules.combat.odds import icon_chances, pass_chance
from game.rules.combat.resolving import PIN_DN
from game.rules.kinds.mobs import RESOLVE_DN
from game.rules.kinds.stragglers import MOST_STRAGGLERS
from game.rules.table import Side
from game.rules.units import Block, Kind, Unit

T = TypeVar("T")
# On a real table there is always something in the way.
_CLUMSINESS, _WIDE_WHEELS, _SHORT_SIGHT = 0.87, 1.6, 1.5
# The room that is needed on either hand, by gait: flying, on foot, in a block.
BERTHS = (0.0, 1.0, 2.5)
# The table of hits has a row for each manner of target and DN, and in it a place for each quarter of a die.
MOST_DICE, PER_DIE = 40, 4
ROW = MOST_DICE * PER_DIE + 1
_LEAST_DN, _MOST_DN = -2, 14
_TARGETS: tuple[tuple[Kind, bool], ...] = (
    ("regiment", False),
    ("squad", False),
    ("squad", True),
    ("lone", False),
    ("lone", True),
)


class Traits(NamedTuple, Generic[T]):
    """A unit's dice are `short + short_each * size`, and so on. Its size is as in `Build`."""

    short: T
    long: T
    melee: T
    short_each: T
    long_each: T
    melee_each: T
    # The dice that a charge adds.
    impetus: T
    range: T
    move: T
    # What a wheel costs for each radian; 0 for a band.
    width: T
    slowed: T
    grounded: T
    radius: T
    girth: T


def reals(values: Iterable[object]) -> Reals:
    return np.array(list(values), np.float32)


class Cast:
    def __init__(self, battle: Battle, pieces: Sequence[UnitEstimate], side: Side) -> None:
        self.count = len(pieces)
        self.sign = reals(1 if piece.unit.side == side else -1 for piece in pieces)
        self.hostile = self.sign[:, None] != self.sign[None, :]
        self.price = reals(piece.price for piece in pieces)
        self.radius, self.girth = reals(piece.radius for piece in pieces), reals(piece.girth for piece in pieces)
        self.is_block = np.array([isinstance(piece.unit, Block) for piece in pieces])
        self.is_squad = np.array([piece.unit.kind == "squad" for piece in pieces])
        self.is_mob = np.array([piece.profile.role == "troop" for piece in pieces])
        self.gait = np.array([not piece.profile.moves_over_terrain for piece in pieces]) * (1 + self.is_block)
        self.initiative = reals(piece.profile.initiative for piece in pieces)
        self.flees = reals(1 - pass_chance(piece.profile.resolve, RESOLVE_DN) for piece in pieces) * self.is_mob
        self.flinches = reals(_flinches(battle, piece.unit) for piece in pieces)
        # Strength at an objective is `size * strength_each`, up to `most_strength`, once size is over `least_size`.
        single = self.is_block | np.array([piece.profile.role == "hero" for piece in pieces])
        self.most_strength = np.where(single, reals(piece.strength for piece in pieces), np.float32(1000))
        self.strength_each = np.where(self.is_block, self.most_strength / 2, np.float32(1))
        self.least_size = reals(self.is_mob) * (MOST_STRAGGLERS if battle.scenario.options.stragglers else 0)
        self.traits = reals(_traits(piece) for piece in pieces).T.copy()
        self.shot_row = np.array([_row(piece, close=False) for piece in pieces], np.intp)
        self.blow_row = np.array([_row(piece, close=True) for piece in pieces], np.intp)
        builds = [piece.build._replace(size=min(piece.build.size, 3)) for piece in pieces]
        weapons = [(piece.profile.shooting, piece.profile.melee) for piece in pieces]
        self.shot_bite = reals([loss_per_hit(gun, build, 0) if gun else 0 for build in builds] for gun, _ in weapons)
        self.blow_bite = reals([loss_per_hit(blade, build, 0) for build in builds] for _, blade in weapons)
        # Half of what a hit from each other unit costs this one.
        self.reprisal = (self.blow_bite * self.price / 2).T.copy()


def _traits(piece: UnitEstimate) -> Traits[float]:
    profile, unit, size, pools = piece.profile, piece.unit, piece.build.size, piece.pools
    guns, is_block = profile.shooting, isinstance(unit, Block)
    each = (guns.short, guns.long, profile.melee.dice) if guns else (0, 0, profile.melee.dice)
    short, long, melee = (
        0.5 * bool(dice) if profile.role == "troop" else dice * (unit.kind == "squad") for dice in each
    )
    return Traits(
        short=pools.short - short * size,
        long=pools.long - long * size,
        melee=(pools.melee - melee * size) * (_CLUMSINESS if is_block else 1),
        short_each=short,
        long_each=long,
        melee_each=melee,
        impetus=pools.charge - pools.melee,
        range=guns.range - _SHORT_SIGHT if guns else -math.inf,
        move=profile.move * (_CLUMSINESS if is_block else 1),
        width=unit.width * _WIDE_WHEELS if isinstance(unit, Block) else 0.0,
        slowed=not profile.is_nebulous,
        grounded=not profile.moves_over_terrain,
        radius=piece.radius,
        girth=piece.girth,
    )


def _flinches(battle: Battle, unit: Unit) -> float:
    """The chance that a shot which hits it pins it."""
    if isinstance(unit, Block) or unit.kind == "mob":
        return 0.0
    return 1 - pass_chance(battle.profile(unit.head).discipline, PIN_DN)


def _row(piece: UnitEstimate, close: bool) -> int:
    kind = piece.unit.kind
    target = _TARGETS.index((kind, close)) if kind in ("squad", "lone") else 0
    # Cover may add two rows, and an aim take two away.
    return (target * (_MOST_DN - _LEAST_DN + 1) + min(piece.profile.defence, _MOST_DN - 2) - _LEAST_DN) * ROW


@cache
def hits_table() -> Reals:
    """The hits to expect. Against a lone model, an extra damage die counts as a third of a hit."""
    scores = np.arange(2 * MOST_DICE + 1)
    chances = np.array([np.pad(icon_chances(dice), (0, 2 * (MOST_DICE - dice))) for dice in range(MOST_DICE + 1)])
    rows = []
    for kind, guarded in _TARGETS:
        by_margin = [damage.hits(kind, 0, margin) + (kind == "lone") * (margin // 2) / 3 for margin in range(90)]
        hits = np.array([*by_margin, 0.0])
        for dn in range(_LEAST_DN, _MOST_DN + 1):
            guards = enumerate(icon_chances(GUARD_DICE * guarded))
            whole = sum(chance * chances @ hits[np.maximum(scores - dn - guard, -1)] for guard, chance in guards)
            rows.append(np.interp(np.arange(ROW) / PER_DIE, np.arange(MOST_DICE + 1), whole) * (np.arange(ROW) > 0))
    return np.concatenate(rows).astype(np.float32)


def place_of(dice: Reals) -> Numbers:
    """Where a pool is found in a row of the table of hits."""
    return (np.minimum(np.maximum(dice, 0), MOST_DICE - FLANK_DICE) * PER_DIE).astype(np.intp)
