"""Turns where a band's models would like to be into where they may be.

The drag, the computer's moves, charges and flight all use this. The work is done in generators that pause
after each model, so that a window can spread it over frames; `finish` runs one to its end.
"""

import math
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from game.geometry.chains import DiscSet, shortest_links
from game.geometry.shapes import SLACK, Disc, Point, between, bounds_of, rounded, towards, within
from game.rules.coherency import COHERENCY, chain_of, pairs_will_do
from game.rules.movement.model_paths import Walker
from game.rules.units import Model

T = TypeVar("T")
Work = Generator[None, None, T]
Places = dict[str, Point]
Favourites = Callable[[Model], Iterable[Point]]

_ELBOW_ROOM = 0.06
# A failed path search is the dear thing, so each model gets only a few.
_DEAD_ENDS = 5
_RETRIES = 3
_SHORTER_STRIDES = (0.75, 0.5, 0.25, 0.0)


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def arrange(walker: Walker, wishes: Mapping[str, Point]) -> Work[Places | None]:
    """Legal places near the wishes, in coherency, or None if none are found. Models without a wish stay."""
    models = [model for model in walker.band.models if model.id in wishes]
    for stride in (1.0, *_SHORTER_STRIDES):
        shorter = {model.id: between(model.at, wishes[model.id], stride) for model in models}
        aims = yield from head_for(walker, shorter)
        if stride == 1.0:
            # Later strides are shares of what the models can do, not of a wish that may be far beyond them.
            wishes = aims
        if is_sound(walker, aims):
            return aims
        yield
        if places := (yield from place_in_coherency(walker, shorter, aims, branching_order(models, aims))):
            return places
    return None


def gather(walker: Walker, movers: Sequence[Model]) -> Work[Places | None]:
    """Places that mend a broken chain, if any can be found."""
    band, moving = walker.band, {model.id for model in movers}
    fixed = [model.at for model in band.models if model.id not in moving]
    meeting = fixed[0] if fixed else bounds_of(model.at for model in movers).middle
    wishes = {model.id: meeting for model in movers}
    aims = yield from head_for(walker, wishes)
    farthest_first = sorted(movers, key=lambda model: -math.dist(aims[model.id], meeting))
    for order in (farthest_first, farthest_first[::-1]):
        if places := (yield from place_in_coherency(walker, wishes, aims, order)):
            return places
    snapped = chain_of(walker.battle, band).snapped
    if not snapped:
        return None
    # A long chain cannot all meet in the middle: its two sides close on the widest break instead.
    one, other, _ = max(snapped, key=lambda link: link.gap)
    wishes = dict.fromkeys(wishes, between(band.models[one].at, band.models[other].at, 0.5))
    aims = yield from head_for(walker, wishes)
    return (yield from place_in_coherency(walker, wishes, aims, branching_order(movers, aims)))


def head_for(walker: Walker, wishes: Mapping[str, Point]) -> Work[Places]:
    """How far each model gets towards its wish, heedless of the others."""
    aims = {}
    for model in walker.band.models:
        if model.id in wishes:
            aims[model.id] = walker.furthest(model, wishes[model.id])
            yield
    return aims


def is_sound(walker: Walker, places: Places) -> bool:
    """Whether the band would stand clear of everything, itself included, and in coherency."""
    band = walker.band.moved_to(places)
    chain = chain_of(walker.battle, band)
    apart = all(link.gap >= -SLACK for link in chain.links)
    return chain.holds and apart and all(walker.fits(model, model.at) for model in band.models)


def branching_order(models: Sequence[Model], aims: Places, first: int = 0) -> list[Model]:
    """An order in which each model's aim is near that of one before it."""
    links = shortest_links([Disc(aims[model.id], model.radius) for model in models], first)
    return [models[first], *(models[link.other] for link in links)]


def place_in_coherency(
    walker: Walker,
    wishes: Mapping[str, Point],
    aims: Places,
    order: Sequence[Model],
    favourites: Favourites | None = None,
) -> Work[Places | None]:
    """Places the models one by one, each linked to those before. One that cannot keep up goes first next time."""
    staying = [model.base for model in walker.band.models if model.id not in wishes]
    pairs = pairs_will_do(walker.battle, walker.band)
    for _ in range(_RETRIES):
        places: Places = {}
        taken = list(staying)
        single: list[Disc] = []
        for model in order:
            wish, aim = wishes[model.id], aims[model.id]
            at = yield from seek_place(walker, model, wish, aim, taken, single or taken, favourites)
            # Where pairs will do, one that cannot keep up starts a group of its own, for the next to join.
            starts_group = at is None and pairs and not single and model is not order[-1]
            if starts_group:
                at = yield from seek_place(walker, model, wish, aim, taken, (), favourites)
            if at is None:
                break
            places[model.id] = at
            taken.append(Disc(at, model.radius))
            single = taken[-1:] if starts_group or len(taken) == 1 else []
        else:
            return places if is_sound(walker, places) else None
        if model is order[0]:
            break
        order = branching_order(order, aims, order.index(model))
    return None


def every_model_for_itself(
    walker: Walker, wishes: Mapping[str, Point], aims: Places, order: Sequence[Model]
) -> Work[Places]:
    """Places without regard to coherency. A model that finds none stays where it is."""
    bases = {model.id: model.base for model in walker.band.models}
    for model in order:
        del bases[model.id]
        at = yield from seek_place(walker, model, wishes[model.id], aims[model.id], list(bases.values()), ())
        bases[model.id] = Disc(at or model.at, model.radius)
    return {model.id: bases[model.id].at for model in order}


def find_place(
    walker: Walker,
    model: Model,
    wish: Point,
    aim: Point,
    taken: Sequence[Disc],
    mates: Sequence[Disc],
    favourites: Favourites | None = None,
) -> Point | None:
    """`seek_place`, at one go."""
    return finish(seek_place(walker, model, wish, aim, taken, mates, favourites))


def seek_place(
    walker: Walker,
    model: Model,
    wish: Point,
    aim: Point,
    taken: Sequence[Disc],
    mates: Sequence[Disc],
    favourites: Favourites | None = None,
) -> Work[Point | None]:
    """The best legal place that is clear of `taken` and, if there are `mates`, linked to one of them."""
    reach, dead_ends = walker.allowance(model), 0
    crowd, company = DiscSet(taken), DiscSet(() if mates is taken else mates)
    for candidates in _candidates(model, reach, wish, aim, mates, favourites):
        yield
        for rough in candidates:
            if math.dist(model.at, rough) > reach + SLACK:
                continue
            at = rough if rough == model.at else rounded(rough)
            room = crowd.gap_to(at) - model.radius
            if room < -SLACK:
                continue
            if mates and not within(room if mates is taken else company.gap_to(at) - model.radius, COHERENCY):
                continue
            if walker.fits(model, at):
                if walker.way(model, at):
                    return at
                dead_ends += 1
                yield
                if dead_ends % _DEAD_ENDS == 0:
                    break
    return None


def _candidates(
    model: Model, reach: float, wish: Point, aim: Point, mates: Sequence[Disc], favourites: Favourites | None
) -> Iterable[Iterable[Point]]:
    """Lots of places to try, each lot in order of merit, and each later lot surer to be within reach."""
    if favourites:
        yield favourites(model)
    yield [aim]
    width = 2 * model.radius + _ELBOW_ROOM
    spots = [spot for rings in (0.5, 1, 2) for spot in circle(aim, width * rings, 12)]
    for mate in sorted(mates, key=lambda mate: math.dist(mate.at, aim))[:4]:
        spots.append(towards(mate.at, aim, mate.radius + model.radius + COHERENCY))
        for gap in (_ELBOW_ROOM, COHERENCY - _ELBOW_ROOM):
            distance = mate.radius + model.radius + gap
            spots += [towards(mate.at, aim, distance), *circle(mate.at, distance, 12)]
    spots = [spot for spot in spots if math.dist(model.at, spot) <= reach + SLACK]
    yield sorted(spots, key=lambda spot: math.dist(spot, wish) + math.dist(spot, aim))
    behind = [between(aim, model.at, step / 8) for step in range(1, 9)]
    yield sorted(spots + behind, key=lambda spot: math.dist(spot, model.at) + math.dist(spot, aim))
    yield [model.at, *(spot for rings in (0.5, 1, 2) for spot in circle(model.at, width * rings, 12))]


def circle(centre: Point, radius: float, points: int) -> list[Point]:
    x, y = centre
    return [(x + across * radius, y + down * radius) for across, down in compass(points)]


@cache
def compass(points: int) -> tuple[Point, ...]:
    return tuple((math.cos(math.tau * n / points), math.sin(math.tau * n / points)) for n in range(points))
