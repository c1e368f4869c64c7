"""Where one model of a band may stand, and how it gets there."""

import math
from itertools import pairwise
from typing import NamedTuple

from game.geometry.index import Entry
from game.geometry.paths import Course, Path
from game.geometry.shapes import SLACK, Disc, Point, clamp, rounded, within
from game.rules.battle import Battle
from game.rules.movement.allowance import allowance
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import ALL_BASES, BASES, IMPASSABLE, OPAQUE, SLOWING, called, index_of
from game.rules.table import opponent
from game.rules.tape import ENGAGEMENT, in_reach
from game.rules.units import Band, Model
from game.rules.wording import exact_inches, inches

# How much farther than its allowance a model looks for a way round, when heading for a place out of reach.
_DETOUR = 6.0
_BACK_OFF = 0.2
# Enough that rounding the place does not put the base into what it stopped at.
_SHORT_OF = 0.01


class Way(NamedTuple):
    path: Path
    slowed: bool


class Walker:
    """One move of one band. `doubled` is for a run, a charge or a flight; only when `closing` may it end engaged."""

    def __init__(self, battle: Battle, band: Band, doubled: bool = False, closing: bool = False) -> None:
        self.battle, self.band, self.doubled, self.closing = battle, band, doubled, closing
        self.enemies = BASES[opponent(band.side)]
        self._index, self._table = index_of(battle), battle.scenario.table
        self._ways: dict[tuple[str, Point], Way | None] = {}
        self._courses: dict[tuple[int, float], Course] = {}
        self._allowances: dict[tuple[str, bool], float] = {}

    def allowance(self, model: Model, slowed: bool = False) -> float:
        if (model.profile, slowed) not in self._allowances:
            self._allowances[model.profile, slowed] = allowance(self.battle, self.band, self.doubled, slowed, model)
        return self._allowances[model.profile, slowed]

    def can_be_slowed(self, model: Model) -> bool:
        return not self.battle.profile(model).is_nebulous

    def course(self, model: Model, shunning: int = 0) -> Course:
        terrain = 0 if self.battle.profile(model).moves_over_terrain else IMPASSABLE
        key = terrain | self.enemies | shunning, model.radius
        if key not in self._courses:
            self._courses[key] = Course(self._index, *key, self._table.size)
        return self._courses[key]

    def fits(self, model: Model, at: Point) -> bool:
        """Whether it may end there, its own band aside."""
        radius = model.radius
        return (
            self._table.holds(at, radius)
            and self._index.is_clear(at, radius - SLACK, IMPASSABLE | ALL_BASES, self.band.id)
            and (self.closing or not self._is_engaged(at, radius))
        )

    def _is_engaged(self, at: Point, radius: float) -> bool:
        reach = radius + ENGAGEMENT + SLACK
        if self._index.is_clear(at, reach, self.enemies):
            return False
        return self._index.is_clear(at, reach, OPAQUE) or self._enemy_in_reach(at, radius) is not None

    def _enemy_in_reach(self, at: Point, radius: float) -> Entry | None:
        battle, index, reach = self.battle, self._index, radius + ENGAGEMENT + SLACK
        near, base = index.near(at, reach, self.enemies), Disc(at, radius)
        if index.is_clear(at, reach, OPAQUE):
            return near[0]
        return next(
            (each for each in near if in_reach(battle, [base], [battle.units[each.key].footprint[each.number]])), None
        )

    def why_no_room(self, model: Model, at: Point) -> Refusal:
        index = index_of(self.battle)
        if not self.battle.scenario.table.holds(at, model.radius):
            return Refusal(Rule.TABLE_ROOM, f"{model.id} would not be wholly on the table.")
        if under := index.near(at, model.radius - SLACK, IMPASSABLE | ALL_BASES, self.band.id):
            return Refusal(Rule.TABLE_ROOM, f"{model.id} would overlap {called(self.battle, under[0])}.")
        enemy = self._enemy_in_reach(at, model.radius)
        assert enemy
        name = called(self.battle, enemy)
        return Refusal(Rule.MOVE_ENGAGED, f'{model.id} would end within 1" of {name}; only a charge may.')

    def way(self, model: Model, to: Point) -> Way | None:
        """A path within its allowance: the shortest, or else the shortest that keeps out of slowing terrain."""
        if (model.id, to) not in self._ways:
            self._ways[model.id, to] = self._find_way(model, to)
        return self._ways[model.id, to]

    def _find_way(self, model: Model, to: Point) -> Way | None:
        if to == model.at:
            return Way(Path((to,), 0.0), False)
        if not within(math.dist(model.at, to), self.allowance(model, True)) and self._must_be_slowed(model, to):
            return None
        path = self.course(model).path(model.at, to, self.allowance(model))
        if path is None:
            return None
        slowed = self._is_slowed(model, path)
        if within(path.length, self.allowance(model, slowed)):
            return Way(path, slowed)
        path = self.course(model, SLOWING).path(model.at, to, self.allowance(model))
        return path and Way(path, False)

    def _must_be_slowed(self, model: Model, to: Point) -> bool:
        index, core = self._index, model.radius - 2 * SLACK
        dry = index.is_clear(model.at, core, SLOWING) and index.is_clear(to, core, SLOWING)
        return not dry and self.can_be_slowed(model)

    def _is_slowed(self, model: Model, path: Path) -> bool:
        index, core = self._index, model.radius - SLACK
        legs = pairwise(path.points)
        return any(index.first_hit(*leg, core, SLOWING) is not None for leg in legs) and self.can_be_slowed(model)

    def why_no_way(self, model: Model, to: Point) -> Refusal:
        whole, straight = self.allowance(model), math.dist(model.at, to)
        if not within(straight, whole):
            return Refusal(
                Rule.MOVE_DISTANCE,
                f"{model.id} would travel {inches(straight, limit=whole)}; it has {exact_inches(whole)}.",
            )
        path = self.course(model).path(model.at, to, whole + _DETOUR)
        if path is None:
            return Refusal(Rule.MOVE_BLOCKED, f"{model.id} finds no way there.")
        if within(path.length, whole):
            left = self.allowance(model, slowed=True)
            message = f"{model.id} would travel {inches(path.length, limit=left)}, and slowing terrain leaves it"
            return Refusal(Rule.MOVE_DISTANCE, f"{message} {exact_inches(left)}.")
        return Refusal(
            Rule.MOVE_DISTANCE,
            f"The way round is {inches(path.length, limit=whole)}; {model.id} has {exact_inches(whole)}.",
        )

    def on_table(self, model: Model, at: Point) -> Point:
        """The nearest place, to the tape's finest mark, where the base is wholly on the table."""
        (width, height), radius = self.battle.scenario.table.size, model.radius
        return rounded((clamp(at[0], radius, width - radius), clamp(at[1], radius, height - radius)))

    def furthest(self, model: Model, wish: Point) -> Point:
        """How far towards the wish it gets in this move: the wish itself, or the last place on the way that fits."""
        wish = self.on_table(model, wish)
        if self.fits(model, wish) and self.way(model, wish):
            return wish
        course, far = self.course(model), math.dist(model.at, wish) + _DETOUR
        path = course.path(model.at, wish, far) if course.is_open(wish) else None
        if path is None:
            stop = course.slide(model.at, wish)
            path = Path((model.at, stop), math.dist(model.at, stop))
        distance = unslowed = min(path.length, self.allowance(model))
        slowed = self.allowance(model, slowed=True)
        if distance > slowed and self.can_be_slowed(model):
            distance = min(distance, max(slowed, self._until_slowed(model, path)))
        if distance < unslowed:
            # A way round the slowing terrain may leave less still to go.
            to_beat = path.length - distance + self.allowance(model)
            dry = self.course(model, SLOWING).path(model.at, path.points[-1], to_beat)
            if dry:
                path, distance = dry, min(dry.length, self.allowance(model))
        while distance > 0:
            at = rounded(path.point_at(distance))
            if self.fits(model, at) and self.way(model, at):
                return at
            distance -= _BACK_OFF
        return model.at

    def _until_slowed(self, model: Model, path: Path) -> float:
        index, travelled = index_of(self.battle), 0.0
        for start, end in pairwise(path.points):
            share = index.first_hit(start, end, model.radius - SLACK, SLOWING)
            if share is not None:
                return travelled + share * math.dist(start, end) - _SHORT_OF
            travelled += math.dist(start, end)
        return math.inf
