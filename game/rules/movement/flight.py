"""A broken mob's run for its own table edge."""

import math
from itertools import islice

from game.geometry.reach import outposts
from game.geometry.shapes import Point, shifted, within
from game.rules.movement import band_moves
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import (
    Places,
    arrange,
    branching_order,
    every_model_for_itself,
    finish,
    gather,
    head_for,
    is_sound,
    place_in_coherency,
)
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.spatial_index import SLOWING
from game.rules.table import OUTWARDS
from game.rules.tape import round_for_comparing
from game.rules.units import Band, Model

BRINK = 1.0
# With something in the way, so many Troops search for the best way round, past so many bends.
_SCOUTS = 24
_BENDS = 30
# The rest of a very large mob only tries these: (strides ahead, strides aside).
_SWERVES = ((1.5, 0.0), (1.0, 0.4), (1.0, -0.4), (0.6, 0.8), (0.6, -0.8))


def flee(now: Resolution, mob: Band) -> None:
    """`mob.flee`. Never refused: each Troop gets as far as it can, clear of enemies and in a chain where possible."""
    battle = now.battle
    table, edge = battle.scenario.table, battle.scenario.edges[mob.side]
    if any(within(table.distance_to(edge, model.at) - model.radius, BRINK) for model in mob.models):
        now.lose(mob.id, Rule.MOB_FLEE)
        return
    walker = Walker(battle, mob, doubled=True)
    scouts = mob.models[:: math.ceil(len(mob.models) / _SCOUTS)]
    aims = {model.id: _farthest_run(walker, model, model in scouts) for model in mob.models}
    places = aims if is_sound(walker, aims) else _together(walker, aims)
    band_moves.move(now, band_moves.walk(walker, mob.moved_to(places), "flee", Rule.MOB_FLEE))


def _together(walker: Walker, aims: Places) -> Places:
    """The chain that gets farthest: each Troop by its own way, or all by the way of the foremost."""
    mob, table = walker.band, walker.battle.scenario.table
    edge = walker.battle.scenario.edges[mob.side]
    wishes = {id: shifted(at, OUTWARDS[edge]) for id, at in aims.items()}
    foremost_first = sorted(mob.models, key=lambda model: round_for_comparing(table.distance_to(edge, aims[model.id])))
    following = dict.fromkeys(aims, aims[foremost_first[0].id])
    layouts = [
        finish(place_in_coherency(walker, wishes, aims, branching_order(foremost_first, aims))),
        finish(place_in_coherency(walker, following, finish(head_for(walker, following)), foremost_first)),
    ]
    if chains := [places for places in layouts if places]:
        return min(
            chains, key=lambda places: round_for_comparing(sum(table.distance_to(edge, at) for at in places.values()))
        )
    return (
        finish(arrange(walker, aims))
        or finish(gather(walker, mob.models))
        or finish(every_model_for_itself(walker, wishes, aims, foremost_first))
    )


def _farthest_run(walker: Walker, model: Model, scouting: bool) -> Point:
    table, edge = walker.battle.scenario.table, walker.battle.scenario.edges[walker.band.side]
    (out_x, out_y), stride = OUTWARDS[edge], walker.allowance(model)
    best = walker.furthest(model, shifted(model.at, (out_x, out_y), stride))
    if within(table.distance_to(edge, best), max(table.distance_to(edge, model.at) - stride, model.radius)):
        return best

    def merit(at: Point) -> tuple[bool, float]:
        return not walker.fits(model, at), round_for_comparing(table.distance_to(edge, at))

    if scouting:
        looks = [(walker.course(model), walker.allowance(model, walker.can_be_slowed(model)))]
        looks += [(walker.course(model, SLOWING), stride)] if walker.can_be_slowed(model) else []
        rim = [walker.on_table(model, at) for course, far in looks for at in outposts(course, model.at, far, _BENDS)]
        rim.sort(key=lambda at: table.distance_to(edge, at))
        runs = list(islice((at for at in rim if walker.fits(model, at) and walker.way(model, at)), 1))
    else:
        ways = [(out_x * ahead - out_y * aside, out_y * ahead + out_x * aside) for ahead, aside in _SWERVES]
        runs = [walker.furthest(model, shifted(model.at, way, stride)) for way in ways]
    return min([best, *runs], key=merit)
