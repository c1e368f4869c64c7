"""Lays out a band's charge: its models close in as far as they can, and keep formation."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise

from game.geometry.shapes import (
    SLACK,
    Box,
    Disc,
    Point,
    Shape,
    between,
    gap,
    least_distance,
    rounded,
    towards,
    within,
)
from game.rules import tape
from game.rules.battle import Battle
from game.rules.kinds import squads
from game.rules.movement import band_moves
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import (
    Places,
    Work,
    branching_order,
    circle,
    every_model_for_itself,
    head_for,
    is_sound,
    place_in_coherency,
    seek_place,
)
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.spatial_index import SLOWING
from game.rules.tape import ENGAGEMENT
from game.rules.units import Band, Block, Model, Unit

_TOUCH = 0.003
# How many of the target's bases a model looks at for a place, and how far apart the places round each are.
_BASES_IN_VIEW = 12
_PITCH = 0.35
# The same for the search for any way at all: (the gap to the target, the pitch).
_FOOTHOLDS = ((ENGAGEMENT, 0.1), (0.5, 0.4), (_TOUCH, 0.3))
_MOST_FOOTHOLDS = 240
_SCOUTS = 24
_SPEARHEADS = 4


def close_in(battle: Battle, band: Band, target: Unit) -> Work[band_moves.Walk]:
    charge = _Charge(Walker(battle, band, doubled=True, closing=True), target)
    for places in charge.layouts():
        if places and charge.engages(places):
            with suppress(Refusal):
                return band_moves.check_walk(charge.walker, (yield from charge.within_earshot(places)), "charge")
        yield
    if charge.can_reach:
        raise Refusal(Rule.MOVE_CHARGE, f"{band.name} cannot reach {target.name} and keep its formation.")
    raise Refusal(Rule.MOVE_CHARGE, f"{band.name} finds no way to {target.name} that is short enough.")


class _Charge:
    def __init__(self, walker: Walker, target: Unit) -> None:
        self.walker, self.band, self.target = walker, walker.band, target
        self.movers = sorted(squads.taking_part(walker.battle, self.band), key=lambda model: self._away(model.base))
        self.can_reach = False
        self._outflanked = isinstance(target, Block) and tape.arc_of(target, self.band.bases) != "front"
        self._rings: dict[tuple[Shape, float, float], list[Point]] = {}
        self._contacts: dict[str, list[Point]] = {}

    def layouts(self) -> Iterator[Places | None]:
        """The best first: all in contact; then behind one that gets there; then strung out; then in no chain.

        None stands for a layout that failed, or for a pause.
        """
        walker, movers = self.walker, self.movers
        wishes = {model.id: self._in_contact(model)[0] for model in movers}
        aims = yield from head_for(walker, wishes)
        if self.engages(aims):
            yield (yield from place_in_coherency(walker, wishes, aims, movers, self._in_contact))
        spearheads = []
        for found in self._spearheads(aims):
            yield None
            if found:
                self.can_reach = True
                spearheads.append(found)
                yield from self._behind(*found, wishes, aims)
            if len(spearheads) == _SPEARHEADS:
                break
        # The rules may not ask for one chain: of pairs, or of a band that is regrouping.
        for spearhead, spot in spearheads:
            order = [spearhead, *(model for model in movers if model is not spearhead)]
            rally = dict.fromkeys(wishes, spot)
            ahead = {spearhead.id: spot}
            yield (yield from every_model_for_itself(walker, wishes | ahead, aims | ahead, order))
            yield (yield from every_model_for_itself(walker, rally, (yield from head_for(walker, rally)), order))

    def engages(self, places: Places) -> bool:
        return tape.in_reach(self.walker.battle, self.band.moved_to(places).bases, self.target.footprint)

    def within_earshot(self, places: Places) -> Work[Places]:
        """Calls back each goon that would be too far from the leader to fight, if the charge can spare it."""
        if self.band.kind != "squad":
            return places
        leader = self.band.moved_to(places).head.base
        gaps = {model.id: gap(leader, Disc(places[model.id], model.radius)) for model in self.movers}
        for model in sorted(self.movers, key=lambda model: -gaps[model.id]):
            if within(gaps[model.id], squads.EARSHOT):
                break
            others = [other.base for other in self.band.moved_to(places).models if other.id != model.id]
            call = leader.radius + squads.EARSHOT + model.radius
            wish = towards(leader.at, places[model.id], call - 2 * model.radius)
            spots = [spot for spot in self._in_contact(model) if math.dist(spot, leader.at) < call]
            at = yield from seek_place(self.walker, model, wish, wish, others, others, {model: spots}.__getitem__)
            recalled = places | {model.id: at} if at and math.dist(at, leader.at) <= call else None
            if recalled and is_sound(self.walker, recalled) and self.engages(recalled):
                places = recalled
        return places

    def _behind(self, spearhead: Model, spot: Point, wishes: Places, aims: Places) -> Iterator[Places | None]:
        def in_contact(model: Model) -> list[Point]:
            return [spot] if model is spearhead else self._in_contact(model)

        def strung_out(model: Model) -> list[Point]:
            return [spot, *self._round_the_target(model, ENGAGEMENT)] if model is spearhead else []

        wishes, aims = wishes | {spearhead.id: spot}, aims | {spearhead.id: spot}
        order = branching_order(self.movers, aims, self.movers.index(spearhead))
        yield (yield from place_in_coherency(self.walker, wishes, aims, order, in_contact))
        # From the rear forwards, each as near the spearhead's place as its link to the one behind allows.
        wishes = dict.fromkeys(wishes, spot)
        aims = yield from head_for(self.walker, wishes)
        rest = sorted(order[1:], key=lambda model: -math.dist(aims[model.id], spot))
        yield (yield from place_in_coherency(self.walker, wishes, aims, [*rest, spearhead], strung_out))

    def _spearheads(self, aims: Places) -> Iterator[tuple[Model, Point] | None]:
        """Models that can get within reach of the target, and where; None for a pause."""
        walker = self.walker
        arrived = (model for model in self.movers if within(self._away(Disc(aims[model.id], model.radius)), ENGAGEMENT))
        yield from islice(((model, aims[model.id]) for model in arrived if walker.fits(model, aims[model.id])), 1)
        hopefuls = [
            model for model in self.movers if within(self._away(model.base) - ENGAGEMENT, walker.allowance(model))
        ]
        for profile in dict.fromkeys(model.profile for model in hopefuls):
            scouts = {model.at: model for model in hopefuls if model.profile == profile}
            scouts = dict(islice(scouts.items(), _SCOUTS))
            model = next(iter(scouts.values()))
            spots = self._footholds(list(scouts.values()))
            searches = [(walker.course(model), walker.allowance(model, walker.can_be_slowed(model)))]
            if walker.can_be_slowed(model):
                searches.insert(0, (walker.course(model, SLOWING), walker.allowance(model)))
            for course, limit in searches:
                found: list[Point] = []
                for connection in course.connections(list(scouts), spots, limit):
                    yield None
                    if connection is None:
                        continue
                    start, spot = connection
                    if (not found or least_distance(spot, found) > 1) and walker.way(scouts[start], spot):
                        found.append(spot)
                        yield scouts[start], spot

    def _footholds(self, scouts: Sequence[Model]) -> list[Point]:
        """Places within reach of the target that are free, and not too far as the crow flies."""
        walker, model, starts = self.walker, scouts[0], [scout.at for scout in scouts]
        far = walker.allowance(model)
        rings = [
            _all_round(shape, model.radius + away, pitch)
            for shape in self.target.footprint
            if within((nearest := min([gap(shape, scout.base) for scout in scouts])) - ENGAGEMENT, far)
            for away, pitch in _FOOTHOLDS
            if nearest - away < far + 2 * SLACK
        ]
        # Rounding is slow, so the many that are plainly too far go first.
        spots = [rounded(spot) for ring in rings for spot in ring if least_distance(spot, starts) < far + 2 * SLACK]
        free = [spot for spot in spots if walker.fits(model, spot) and within(least_distance(spot, starts), far)]
        straight = [rounded(self._nearest_in_reach(scout)) for scout in scouts]
        thinned = free[:: math.ceil(len(free) / _MOST_FOOTHOLDS) or 1]
        return [spot for spot in straight if walker.fits(model, spot)] + thinned

    def _nearest_in_reach(self, model: Model) -> Point:
        """The first of `_round_the_target`, found without the rings of the bases that are plainly farther."""
        shapes = self._in_view(model)
        misses = [abs(shape.gap_to(model.at) - model.radius - ENGAGEMENT) for shape in shapes]
        nearest = [shape for shape, miss in zip(shapes, misses, strict=True) if miss < min(misses) + 2 * SLACK]
        return self._round(nearest, model, ENGAGEMENT)[0]

    def _in_contact(self, model: Model) -> list[Point]:
        if model.id not in self._contacts:
            self._contacts[model.id] = self._in_the_same_arc(model, self._round_the_target(model, _TOUCH))
        return self._contacts[model.id]

    def _in_the_same_arc(self, model: Model, spots: list[Point]) -> list[Point]:
        if self._outflanked and isinstance(self.target, Block):
            # One model that lapped round to the front would cost them all the flank's dice.
            return [spot for spot in spots if tape.arc_of(self.target, [Disc(spot, model.radius)]) != "front"]
        if isinstance(self.target, Block) and self.walker.battle.scenario.options.flanks:
            # `block.flanks`: a charge from the front does not lap round.
            return [spot for spot in spots if tape.arc_of(self.target, [Disc(spot, model.radius)]) == "front"]
        return spots

    def _round_the_target(self, model: Model, away: float) -> list[Point]:
        """Places with that gap to one of the target's bases, the nearest first."""
        return self._round(self._in_view(model), model, away)

    def _in_view(self, model: Model) -> list[Shape]:
        bases: Sequence[Shape] = self.target.footprint
        return sorted(bases, key=lambda shape: shape.gap_to(model.at))[:_BASES_IN_VIEW]

    def _round(self, shapes: Sequence[Shape], model: Model, away: float) -> list[Point]:
        spots = [towards(shape.nearest(model.at), model.at, model.radius + away) for shape in shapes]
        for shape in shapes:
            spots += self._ring(shape, model, away, _PITCH)
        return sorted(spots, key=partial(math.dist, model.at))

    def _ring(self, shape: Shape, model: Model, away: float, pitch: float) -> list[Point]:
        key = shape, model.radius + away, pitch
        if key not in self._rings:
            self._rings[key] = [rounded(spot) for spot in _all_round(*key)]
        return self._rings[key]

    def _away(self, base: Disc) -> float:
        return tape.round_for_comparing(tape.distance([base], self.target.footprint))


def _all_round(shape: Shape, distance: float, pitch: float) -> list[Point]:
    """Points at that distance from the shape."""
    if isinstance(shape, Disc):
        radius = shape.radius + distance
        return circle(shape.at, radius, 6 * math.ceil(radius / pitch))
    corners = Box(shape.at, shape.ahead, shape.half_width + distance, shape.half_depth + distance).corners()
    points = []
    for start, end in pairwise((*corners, corners[0])):
        steps = math.ceil(math.dist(start, end) / pitch)
        points += [between(start, end, step / steps) for step in range(steps)]
    return [towards(shape.nearest(point), point, distance) for point in points]
