"""A broken mob's run for its own table edge."""

from game.geometry.shapes import Point, shifted, within
from game.rules.movement import moves
from game.rules.movement.placing import Places, branching_order, every_model_for_itself, finish, is_sound, knit
from game.rules.movement.walking import Walker
from game.rules.resolution import Resolution
from game.rules.rule import Rule
from game.rules.table import OUTWARDS
from game.rules.tape import level
from game.rules.units import Band, Model

BRINK = 1.0
# Where a Troop with something in its way looks instead: (strides ahead, strides aside).
_SWERVES = ((1.5, 0.0), (1.0, 0.4), (1.0, -0.4), (0.6, 0.8), (0.6, -0.8))


def flee(now: Resolution, mob: Band) -> None:
    """Never refused: each Troop gets as far as it can, clear of enemies and in a chain where possible."""
    battle = now.battle
    table, edge = battle.scenario.table, battle.scenario.edges[mob.side]
    if any(within(table.distance_to(edge, model.at) - model.radius, BRINK) for model in mob.models):
        now.lose(mob.id, Rule.MOB_FLEE)
        return
    walker = Walker(battle, mob, doubled=True)
    aims = {model.id: _farthest_run(walker, model) for model in mob.models}
    wishes = {id: shifted(at, OUTWARDS[edge]) for id, at in aims.items()}
    foremost_first = sorted(mob.models, key=lambda model: level(table.distance_to(edge, aims[model.id])))
    places: Places | None = aims
    if not is_sound(walker, aims):
        places = finish(knit(walker, wishes, aims, branching_order(foremost_first, aims)))
    places = places or every_model_for_itself(walker, wishes, aims, foremost_first)
    moves.move(now, moves.walk(walker, mob.moved_to(places), "flee", Rule.MOB_FLEE))


def _farthest_run(walker: Walker, model: Model) -> Point:
    table, edge = walker.battle.scenario.table, walker.battle.scenario.edges[walker.band.side]
    (out_x, out_y), stride = OUTWARDS[edge], walker.allowance(model)
    best = walker.furthest(model, shifted(model.at, (out_x, out_y), stride))
    if within(table.distance_to(edge, best), max(table.distance_to(edge, model.at) - stride, model.radius)):
        return best
    ways = [(out_x * ahead - out_y * aside, out_y * ahead + out_x * aside) for ahead, aside in _SWERVES]
    runs = [best, *(walker.furthest(model, shifted(model.at, way, stride)) for way in ways)]
    return min(runs, key=lambda at: (not walker.fits(model, at), level(table.distance_to(edge, at))))
