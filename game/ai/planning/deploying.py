"""Where to set a unit down."""

import math
from collections.abc import Iterator

import shapely

from game.ai.decision import Decision
from game.ai.planning.evaluation import objective_name
from game.ai.planning.squeezing import squeezed_in
from game.ai.routes import Lattice, cover_at
from game.ai.unit_estimates import muster
from game.geometry.shapes import Point, bearing, centroid, heading, rounded, shifted
from game.rules import engine
from game.rules.battle import Battle
from game.rules.deployment import zone_of
from game.rules.movement.formations import Preset, drawn_up
from game.rules.orders import Deploy
from game.rules.spatial_index import ALL_BASES, IMPASSABLE, SLOWING, index_of
from game.rules.table import OUTWARDS, opponent
from game.rules.units import Band, Block, Unit

_PRESETS: tuple[Preset, ...] = ("clump", "two ranks", "line")


def deployment(battle: Battle) -> Decision:
    """The largest unit first, opposite the objective with the fewest friends; guns in cover, blocks in the open."""
    waiting = [unit for unit in battle.reserves if unit.side == battle.deploying]
    unit = min(waiting, key=lambda unit: (not isinstance(unit, Block), -len(unit.bases)))
    goal, aim = _goal(battle, unit)
    for finest in (1.5, 0.5):
        for at in sorted(zone_spots(battle, unit, finest), key=lambda at: _drawback(battle, unit, at, goal)):
            if order := next(placings(battle, unit, at), None):
                covered = isinstance(unit, Band) and cover_at(battle, at)
                return Decision((order,), f"{unit.name}: deploy {'in cover, ' if covered else ''}to make for {aim}.")
    if isinstance(unit, Band) and (order := squeezed_in(battle, unit)):
        return Decision((order,), f"{unit.name}: deploy wherever there is room.")
    return Decision((Deploy(unit.id, leave_out=True),), f"{unit.name}: left out, for want of room in the zone.")


def zone_spots(battle: Battle, unit: Unit, finest: float) -> list[Point]:
    zone = shapely.Polygon(zone_of(battle, unit))
    left, top, right, bottom = zone.bounds
    lattice = Lattice((right - left, bottom - top), finest, round(1500 / finest))
    xs, ys = lattice.xs + left, lattice.ys + top
    inside = shapely.contains_xy(zone, xs, ys)
    return [*zip(xs[inside].tolist(), ys[inside].tolist(), strict=True), (zone.centroid.x, zone.centroid.y)]


def placings(battle: Battle, unit: Unit, centre: Point) -> Iterator[Deploy]:
    """The legal ways to stand about that centre, facing away from the side's own edge if there is room to."""
    if not index_of(battle).is_clear(centre, 0.1, IMPASSABLE | ALL_BASES):
        return
    inwards = bearing(OUTWARDS[battle.scenario.edges[unit.side]], (0, 0))
    if isinstance(unit, Block):
        facings = (inwards, (inwards + 90) % 360)
        orders = (Deploy(unit.id, (), rounded(shifted(centre, heading(way), unit.depth / 2)), way) for way in facings)
    else:
        shapes = (drawn_up(unit, unit.models, preset, inwards) for preset in _PRESETS)
        offset = shifted(centre, unit.centre, -1)
        orders = (
            Deploy(unit.id, tuple(rounded(shifted(shape[model.id], offset)) for model in unit.models))
            for shape in shapes
        )
    yield from (order for order in orders if engine.check(battle, order) is None)


def _goal(battle: Battle, unit: Unit) -> tuple[Point, str]:
    """Where the unit should head, and the name of that."""
    scenario = battle.scenario
    if not scenario.objectives:
        enemies = [enemy.centre for enemy in battle.army(opponent(unit.side))]
        return centroid(enemies or [(scenario.table.size[0] / 2, scenario.table.size[1] / 2)]), "the enemy"
    home = centroid(zone_of(battle, unit))
    crowds = [math.dist(home, objective) / 4 for objective in scenario.objectives]
    for piece in muster(battle).values():
        if piece.unit.side == unit.side:
            crowds[piece.objective] += piece.strength
    number = crowds.index(min(crowds))
    return scenario.objectives[number], objective_name(battle, number)


def _drawback(battle: Battle, unit: Unit, at: Point, goal: Point) -> float:
    """In inches of walking."""
    index, profile = index_of(battle), battle.profile(unit)
    inches = math.dist(at, goal)
    berth = unit.width / 2 if isinstance(unit, Block) else 1.0
    if not profile.moves_over_terrain and index.first_hit(at, goal, berth, IMPASSABLE) is not None:
        inches += 2 * berth
    if profile.shooting and not isinstance(unit, Block):
        return inches - 3 * bool(cover_at(battle, at))
    return inches + 2 * (not profile.is_nebulous and not index.is_clear(at, berth, SLOWING))
