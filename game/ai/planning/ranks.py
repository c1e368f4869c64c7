"""Finds a band legal places about a point, quickly: a dozen moves are tried for every one that is made."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from game.geometry.chains import DiscSet
from game.geometry.shapes import SLACK, Disc, Point, Shape, rounded, shifted, towards
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY, chain_of
from game.rules.kinds import squads
from game.rules.movement import formations
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Places, finish
from game.rules.spatial_index import SLOWING, index_of
from game.rules.units import Band, Model, Unit

Slot = tuple[int, int]
_ELBOW_ROOM = 0.2
# A model looks straight at so many slots, and the whole band at so many more by a way round.
_GLANCES, _SEARCHES = 30, 4
_SHUFFLE = 0.3


def places_about(battle: Battle, band: Band, centre: Point, run: bool, insist: bool = False) -> Places | None:
    """A legal move towards that centre, in close order. To `insist` is to try the slower placer too."""
    ranks = _Ranks(Walker(battle, band, run), centre)
    places = ranks.as_they_stand() or ranks.in_a_clump()
    if places is None and insist:
        offset = shifted(centre, band.centre, -1)
        places = finish(formations.shift(ranks.walker, {each.id: shifted(each.at, offset) for each in ranks.movers}))
    return places if places and any(math.dist(places[each.id], each.at) > _SHUFFLE for each in ranks.movers) else None


def places_against(battle: Battle, band: Band, target: Unit) -> Places | None:
    """About where a charge would put the band."""
    nearest = nearest_point(target, band.centre)
    return _Ranks(Walker(battle, band, doubled=True, closing=True), nearest).in_a_clump()


def nearest_point(unit: Unit, to: Point) -> Point:
    bases: Sequence[Shape] = unit.footprint
    return min(bases, key=lambda base: base.gap_to(to)).nearest(to)


@cache
def _honeycomb(rings: int) -> list[Slot]:
    span = range(-rings, rings + 1)
    return [(across, down) for across in span for down in span if abs(across + down) <= rings]


class _Ranks:
    def __init__(self, walker: Walker, centre: Point) -> None:
        self.walker, self.centre, self.band = walker, centre, walker.band
        self.movers = squads.taking_part(walker.battle, self.band)
        radii = [model.radius for model in self.band.models]
        self._smallest, self._largest = min(radii), max(radii)
        # Bases of much the same size take a slot each. Otherwise slots suit the smallest, and gaps are measured.
        self._mixed = self._largest - self._smallest > formations.MUCH_THE_SAME
        self._pitch = 2 * (self._smallest if self._mixed else self._largest) + _ELBOW_ROOM
        self._index, self._searches = index_of(walker.battle), _SEARCHES
        self._courses = {model.profile: walker.course(model) for model in self.movers}

    def as_they_stand(self) -> Places | None:
        """The same shape, if it is a close one and nothing is in its way."""
        band, walker = self.band, self.walker
        spread = max([math.dist(band.centre, model.at) for model in band.models])
        close = 0.8 * math.sqrt(sum([(2 * model.radius + _ELBOW_ROOM) ** 2 for model in band.models]))
        if len(self.movers) < len(band.models) or spread > close:
            return None
        reach = min([walker.allowance(model) for model in self.movers]) - 0.01
        offset = shifted(
            towards(band.centre, self.centre, min(reach, math.dist(band.centre, self.centre))), band.centre, -1
        )
        places = {}
        for model in self.movers:
            at = places[model.id] = rounded(shifted(model.at, offset))
            if not (walker.fits(model, at) and self._goes_straight(model, at)):
                return None
        chain = chain_of(walker.battle, band.moved_to(places))
        return places if all(link.gap >= -SLACK for link in chain.links) and chain.holds else None

    def in_a_clump(self) -> Places | None:
        """On a honeycomb: the rearmost first, since they set the pace, and each as near the centre as it gets."""
        staying = [model for model in self.band.models if model not in self.movers]
        if not all(self.walker.fits(model, model.at) for model in staying):
            return None
        rearmost, *others = sorted(self.movers, key=lambda model: -math.dist(model.at, self.centre))
        reach = min(self.walker.allowance(rearmost), math.dist(rearmost.at, self.centre))
        origin = staying[0].at if staying else towards(rearmost.at, self.centre, reach - 0.01)
        if self._mixed:
            linked = _honeycomb(math.ceil((2 * self._largest + _ELBOW_ROOM) / self._pitch) + 1)
        else:
            # Neighbours but one may still be in coherency.
            linked = _honeycomb(2 if 2 * self._pitch - 2 * self._smallest < COHERENCY else 1)
        taken = [model.base for model in staying]
        spent = {(0, 0)} if staying else set()
        # The first model nearly always fits where it is meant to, and then needs no other slots.
        fits = not staying and self._is_in_easy_reach(rearmost, rounded(origin))
        free = self._slots(origin, (0, 0), linked if staying else _honeycomb(0 if fits else 4), spent)
        places: Places = {}
        for model in [rearmost, *others]:
            slot = self._best_slot(model, free, spent, taken)
            if slot is None:
                return None
            places[model.id] = free.pop(slot)
            spent.add(slot)
            taken.append(Disc(places[model.id], model.radius))
            if len(places) == len(self.movers):
                break
            if len(places) == 1 and not staying:
                free = {}
            free |= self._slots(origin, slot, linked, spent | free.keys())
        return places

    def _is_in_easy_reach(self, model: Model, at: Point) -> bool:
        return (
            math.dist(at, model.at) < self._reach(model)
            and self.walker.fits(model, at)
            and self._goes_straight(model, at)
        )

    def _reach(self, model: Model) -> float:
        """Most slots beyond this would be out of reach."""
        slowed = self.walker.can_be_slowed(model) and not self._index.is_clear(model.at, model.radius, SLOWING)
        return self.walker.allowance(model, slowed)

    def _slots(self, origin: Point, about: Slot, offsets: Iterable[Slot], known: set[Slot]) -> dict[Slot, Point]:
        (x, y), pitch, rise = origin, self._pitch, self._pitch * math.sqrt(3) / 2
        slots = {}
        for across, down in offsets:
            if (slot := (across + about[0], down + about[1])) not in known:
                slots[slot] = x + (slot[0] + slot[1] / 2) * pitch, y + slot[1] * rise
        return slots

    def _best_slot(self, model: Model, free: dict[Slot, Point], spent: set[Slot], taken: list[Disc]) -> Slot | None:
        """Slots where no base fits are struck off as they are found."""
        walker, reach, glances = self.walker, self._reach(model), _GLANCES
        in_reach = sorted(
            [(math.dist(at, self.centre), slot) for slot, at in free.items() if math.dist(at, model.at) < reach]
        )
        mates = DiscSet(taken) if taken and (self._mixed or len(self.movers) < len(self.band.models) - 1) else None
        for _, slot in in_reach:
            at = free[slot] = rounded(free[slot])
            if mates and not 0 <= mates.gap_to(at) - model.radius <= COHERENCY:
                continue
            if not walker.fits(model, at):
                if not self._mixed or model.radius == self._smallest:
                    del free[slot]
                    spent.add(slot)
            elif self._goes_straight(model, at) or self._goes_round(model, at, reach):
                return slot
            elif not (glances := glances - 1):
                break
        return None

    def _goes_straight(self, model: Model, at: Point) -> bool:
        walker, distance = self.walker, math.dist(model.at, at)
        needs_good_going = distance > walker.allowance(model, slowed=True) and walker.can_be_slowed(model)
        if needs_good_going and self._index.first_hit(model.at, at, model.radius, SLOWING) is not None:
            return False
        return distance <= walker.allowance(model) and self._courses[model.profile].is_clear(model.at, at)

    def _goes_round(self, model: Model, at: Point, reach: float) -> bool:
        """Only searches that fail count against the band's few."""
        if (
            not self._searches
            or math.dist(model.at, at) > reach - 1
            or self._courses[model.profile].is_clear(model.at, at)
        ):
            return False
        found = self.walker.way(model, at) is not None
        self._searches -= not found
        return found
