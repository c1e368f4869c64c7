"""Moves a whole band with one gesture: keeps or changes its shape, and settles it round obstacles."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

from game.geometry.chains import Link, shortest_links
from game.geometry.settle import Obstacle, TetheredBase, settle
from game.geometry.shapes import Box, Disc, Point, bounds_of, centroid, rotated, shifted, towards
from game.rules.coherency import COHERENCY, chain_of
from game.rules.kinds import squads
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Places, Work, arrange, every_model_for_itself, gather, head_for, is_sound
from game.rules.spatial_index import ALL_BASES, IMPASSABLE, index_of
from game.rules.table import opponent
from game.rules.tape import ENGAGEMENT
from game.rules.units import Band, Model

Preset = Literal["line", "two ranks", "clump"]
_SPACING = 0.4
# Bases whose radii differ by no more than this can stand in the same slots.
MUCH_THE_SAME = 0.3


def shift(walker: Walker, wishes: Mapping[str, Point], physics: bool = False) -> Work[Places | None]:
    """A legal move that comes near the wishes; for a band too scattered for that, one that regroups it.

    With `physics`, bases that meet obstacles jostle into place, which looks better under a drag.
    """
    if physics:
        aims = yield from head_for(walker, wishes)
        if is_sound(walker, aims):
            return aims
        wishes = yield from _settled(walker, wishes, aims)
    if places := (yield from arrange(walker, wishes)):
        return places
    if chain_of(walker.battle, walker.band).holds:
        return None
    movers = squads.taking_part(walker.battle, walker.band)
    return (yield from gather(walker, movers)) or (yield from _draw_together(walker, movers))


def carried(walker: Walker, held: Model, to: Point, shape: Mapping[str, Point] | None = None) -> Places:
    """Wishes for a band carried by one model as far towards `to` as it gets, in `shape` or else as it stands."""
    places = shape or {model.id: model.at for model in squads.taking_part(walker.battle, walker.band)}
    (x, y), (held_x, held_y) = walker.furthest(held, to), places[held.id]
    return {id: shifted(at, (x - held_x, y - held_y)) for id, at in places.items()}


def turned(places: Mapping[str, Point], degrees: float) -> Places:
    middle = centroid(list(places.values()))
    return {id: rotated(at, middle, degrees) for id, at in places.items()}


def drawn_up(band: Band, models: Sequence[Model], preset: Preset, facing: float) -> Places:
    """The models in a preset shape about their own middle, each given a slot near it and the leader a central one."""
    pitch = 2 * max(model.radius for model in models) + _SPACING
    count, middle = len(models), centroid([model.at for model in models])
    if preset == "clump":
        span = range(-math.isqrt(count) - 1, math.isqrt(count) + 2)
        lattice = [((x + y / 2) * pitch, y * pitch * math.sqrt(3) / 2) for y in span for x in span]
        slots = sorted(lattice, key=lambda slot: round(math.hypot(*slot), 6))[:count]
    else:
        files = count if preset == "line" else math.ceil(count / 2)
        rows = [min(files, count - first) for first in range(0, count, files)]
        slots = [((file - (row - 1) / 2) * pitch, rank * pitch) for rank, row in enumerate(rows) for file in range(row)]
    centre = centroid(slots)
    free = [rotated(shifted(middle, shifted(slot, centre, -1)), middle, facing) for slot in slots]
    places = {}
    for model in sorted(models, key=lambda model: (model.id != band.leader, -math.dist(model.at, middle))):
        near = middle if model.id == band.leader else model.at
        places[model.id] = min(free, key=partial(math.dist, near))
        free.remove(places[model.id])
    radii = [model.radius for model in models]
    return _closed_up(models, places) if max(radii) - min(radii) > MUCH_THE_SAME else places


def _closed_up(models: Sequence[Model], places: Places) -> Places:
    """Slots that suit the largest base leave gaps, so each model slides towards the first until it meets another."""
    hub = next(iter(places.values()))
    first, *others = sorted(models, key=lambda model: math.dist(places[model.id], hub))
    bases = {first.id: Disc(hub, first.radius)}
    for model in others:
        way = shifted(towards(hub, places[model.id], 1.0), hub, -1)
        lane = Box(hub, way, 0.0, 0.0)
        stops = []
        for base in bases.values():
            (aside, ahead), apart = lane.local(base.at), base.radius + model.radius + _SPACING
            if abs(aside) < apart:
                stops.append(ahead + math.sqrt(apart**2 - aside**2))
        bases[model.id] = Disc(shifted(hub, way, max(stops)), model.radius)
    return {id: base.at for id, base in bases.items()}


def _settled(walker: Walker, wishes: Mapping[str, Point], aims: Places) -> Work[Places]:
    battle, band = walker.battle, walker.band
    bases = [
        TetheredBase(Disc(aims[model.id], model.radius), wishes[model.id], model.at, walker.allowance(model))
        if model.id in wishes
        else TetheredBase(model.base, model.at, model.at, 0.0)
        for model in band.models
    ]
    tethers = shortest_links([Disc(base.wish, base.disc.radius) for base in bases])
    area = bounds_of(base.disc.at for base in bases).grown(5)
    enemies = {unit.id for unit in battle.army(opponent(band.side))}
    obstacles = [
        Obstacle(entry.shape, ENGAGEMENT if entry.key in enemies else 0.0)
        for entry in index_of(battle).around(area, IMPASSABLE | ALL_BASES, band.id)
    ]
    slack = [Link(one, other, COHERENCY) for one, other, _ in tethers]
    rests = yield from settle(bases, slack, obstacles, battle.scenario.table.size)
    return {model.id: at for model, at in zip(band.models, rests, strict=True) if model.id in wishes}


def _draw_together(walker: Walker, movers: Sequence[Model]) -> Work[Places | None]:
    """`move.regroup`: everyone makes for the band's middle."""
    battle, band = walker.battle, walker.band
    wishes = dict.fromkeys((model.id for model in movers), bounds_of(model.at for model in band.models).middle)
    aims = yield from head_for(walker, wishes)
    places = yield from every_model_for_itself(walker, wishes, aims, movers)
    after = band.moved_to(places)
    closer = chain_of(battle, after).scatter < chain_of(battle, band).scatter - 0.01
    return places if closer and all(walker.fits(model, model.at) for model in after.models) else None
