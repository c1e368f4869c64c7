"""The units of a rehearsal as columns of numbers: what does not change while it is played."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from game.ai.lookahead.chart import Numbers, Reals
from game.ai.pieces import Piece, bite
from game.rules.battle import Battle
from game.rules.combat import harm
from game.rules.combat.attacks import GUARD_DICE
from game.rules.combat.odds import icon_chances, pass_chance
from game.rules.kinds.mobs import RESOLVE_DN
from game.rules.table import Side
from game.rules.units import Band, Block, Kind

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


def reals(values: Iterable[object]) -> Reals:
    return np.array(list(values), np.float32)


class Cast:
    """A unit's size is as in `Build`. Its dice are `pool + pool_each * size`."""

    def __init__(self, battle: Battle, pieces: Sequence[Piece], side: Side) -> None:
        self.count = len(pieces)
        self.sign = reals(1 if piece.unit.side == side else -1 for piece in pieces)
        self.hostile = self.sign[:, None] != self.sign[None, :]
        self.price = reals(piece.price for piece in pieces)
        self.radius, self.girth = reals(piece.radius for piece in pieces), reals(piece.girth for piece in pieces)
        self.is_block = np.array([isinstance(piece.unit, Block) for piece in pieces])
        self.is_squad = np.array([piece.unit.kind == "squad" for piece in pieces])
        self.is_mob = np.array([piece.profile.role == "troop" for piece in pieces])
        self.initiative = reals(piece.profile.initiative for piece in pieces)
        self.flees = reals(1 - pass_chance(piece.profile.resolve, RESOLVE_DN) for piece in pieces) * self.is_mob
        # Strength at an objective is `size * strength_each`, up to `most_strength`, once size is over `least_size`.
        single = self.is_block | np.array([piece.profile.role == "hero" for piece in pieces])
        self.most_strength = np.where(single, reals(piece.strength for piece in pieces), np.float32(1000))
        self.strength_each = np.where(self.is_block, self.most_strength / 2, np.float32(1))
        self.least_size = np.where(self.is_mob & battle.scenario.options.stragglers, *reals([3, 0]))
        self.traits = reals(_traits(piece) for piece in pieces).T.copy()
        self.shot_row = np.array([_row(piece, close=False) for piece in pieces], np.intp)
        self.blow_row = np.array([_row(piece, close=True) for piece in pieces], np.intp)
        builds = [piece.build._replace(size=min(piece.build.size, 3)) for piece in pieces]
        weapons = [(piece.profile.shooting, piece.profile.melee) for piece in pieces]
        self.shot_bite = reals([bite(gun, build, 0) if gun else 0 for build in builds] for gun, _ in weapons)
        self.blow_bite = reals([bite(blade, build, 0) for build in builds] for _, blade in weapons)


def _traits(piece: Piece) -> tuple[float, ...]:
    """In the order in which `Actor` names them."""
    profile, unit, size, pools = piece.profile, piece.unit, piece.build.size, piece.pools
    guns = profile.shooting
    each = (guns.short, guns.long, profile.melee.dice) if guns else (0, 0, profile.melee.dice)
    if profile.role == "troop":
        slopes = [0.5 * bool(dice) for dice in each]
    else:
        slopes = [float(dice) if unit.kind == "squad" else 0.0 for dice in each]
    return (
        *(pool - slope * size for pool, slope in zip(pools, slopes, strict=False)),
        *slopes,
        pools.charge - pools.melee,
        guns.range if guns else -1.0,
        profile.move,
        0.0 if isinstance(unit, Band) else unit.width,
        not profile.is_nebulous,
        not profile.moves_over_terrain,
        piece.radius,
        piece.girth,
    )


def _row(piece: Piece, close: bool) -> int:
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
        by_margin = [harm.hits(kind, 0, margin) + (kind == "lone") * (margin // 2) / 3 for margin in range(90)]
        hits = np.array([*by_margin, 0.0])
        for dn in range(_LEAST_DN, _MOST_DN + 1):
            guards = enumerate(icon_chances(GUARD_DICE * guarded))
            whole = sum(chance * chances @ hits[np.maximum(scores - dn - guard, -1)] for guard, chance in guards)
            rows.append(np.interp(np.arange(ROW) / PER_DIE, np.arange(MOST_DICE + 1), whole) * (np.arange(ROW) > 0))
    return np.concatenate(rows).astype(np.float32)


def place_of(dice: Reals) -> Numbers:
    """Where a pool is found in a row of the table of hits."""
    return (np.clip(dice, 0, MOST_DICE) * PER_DIE).astype(np.intp)
