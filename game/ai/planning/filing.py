"""Takes a band along a winding route, each model by its own way: round corners, and through a door in file."""

import math
from collections.abc import Iterator
from functools import partial

from game.ai.routes import Route
from game.geometry.shapes import Point, shifted
from game.rules.battle import Battle
from game.rules.kinds import squads
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Places, compass, finish, place_in_coherency
from game.rules.units import Band, Model

# Of its allowance, what each model tries to spend. Less may keep a chain that more would break.
_PACES = (1.0, 0.6, 0.3)
_STEP = 0.6
_LEAST_GAIN = 0.5


def filed_along(battle: Battle, band: Band, route: Route, short_by: float) -> Places | None:
    """A run that brings the band's rear nearer. The rearmost goes first, since it sets the pace."""
    walker = Walker(battle, band, doubled=True)
    movers = sorted(squads.taking_part(battle, band), key=lambda model: -route.distance(model.at))
    rear, before = movers[0], route.distance(movers[0].at)
    depth = math.sqrt(sum((2 * model.radius) ** 2 for model in movers))
    for pace in _PACES:
        # Making for one place keeps them close and on one side of an obstacle; a long file has to string out.
        meeting = route.ahead(rear.at, min(pace * walker.allowance(rear) + depth / 2, before - short_by))
        for way, spare in ((Route(battle, None, meeting, route.berth), 0.0), (route, short_by)):
            strides = {
                model.id: min(pace * walker.allowance(model), way.distance(model.at) - spare) for model in movers
            }
            aims = {model.id: _aim(walker, model, way, strides[model.id]) for model in movers}
            places = finish(place_in_coherency(walker, aims, aims, movers, partial(_on_the_way, walker, way, aims)))
            if places and max(map(route.distance, places.values())) < before - _LEAST_GAIN:
                return places
    return None


def _aim(walker: Walker, model: Model, route: Route, stride: float) -> Point:
    """A route cuts corners by a hair, and a model finds no path to a place that its base does not fit."""
    wishes = (route.ahead(model.at, stride - step * _STEP / 2) for step in range(math.ceil(2 * stride / _STEP)))
    return walker.furthest(model, next(filter(walker.course(model).is_open, wishes), model.at))


def _on_the_way(walker: Walker, route: Route, aims: Places, model: Model) -> Iterator[Point]:
    """Places along the model's path from the aim backwards, and those beside it with no wall between."""
    aim = aims[model.id]
    way, course = walker.way(model, aim), walker.course(model)
    if way is None:
        return
    width = 2 * model.radius + 0.1
    for step in range(math.ceil(way.path.length / _STEP) + 1):
        spare = step * _STEP
        at = way.path.point_at(max(way.path.length - spare, 0.0))
        yield at
        for ring in (width, 2 * width):
            if ring <= spare + walker.allowance(model) - way.path.length:
                beside = [shifted(at, aside, ring) for aside in compass(6 * round(ring / width))]
                beside.sort(key=lambda spot: math.dist(spot, route.goal if step == 0 else aim))
                yield from (spot for spot in beside if course.is_clear(at, spot))
