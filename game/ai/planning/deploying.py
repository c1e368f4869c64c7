"""Where to set a unit down."""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import shapely

from game.ai.decision import Decision
from game.ai.planning.evaluation import objective_name
from game.ai.planning.lanes import is_before
from game.ai.planning.plans import Plan
from game.ai.planning.squeezing import squeezed_in
from game.ai.routes import Lattice, Route, cover_at, route_for
from game.ai.unit_estimates import muster
from game.geometry.shapes import Point, bearing, centroid, clamp, heading, rounded, shifted, shortest_turn
from game.rules import engine
from game.rules.battle import Battle
from game.rules.deployment import zone_of
from game.rules.missions import objectives
from game.rules.movement.clearance import berth_of, has_way
from game.rules.movement.formations import Preset, drawn_up
from game.rules.movement.placing import Places
from game.rules.orders import Deploy
from game.rules.spatial_index import ALL_BASES, BLOCKS, IMPASSABLE, SLOWING, index_of
from game.rules.table import OUTWARDS, opponent
from game.rules.units import Band, Block, Unit

_PRESETS: tuple[Preset, ...] = ("clump", "two ranks", "line")
# What cover is worth to a band with guns, in inches of walking.
_COVER = 3.0
# What it costs a block to be hemmed in, and to queue behind another, in the same inches.
_CRAMPED, _QUEUEING = 4.0, 10.0
# How far a block may be turned from straight across the table.
_MOST_SLANT = 20
# How much less each goal is worth than the one before, in army points.
_NEXT_BEST = 2.0
_THE_ENEMY = "the enemy"


def deployment(battle: Battle) -> Decision:
    return next(choices(battle)).decision


def choices(battle: Battle) -> Iterator[Plan]:
    """For the largest unit, a place for each goal that it has a way to: first the objective with the fewest friends."""
    waiting = [unit for unit in battle.reserves if unit.side == battle.deploying]
    unit = min(waiting, key=lambda unit: (not isinstance(unit, Block), -len(unit.bases)))
    table, grounded = battle.scenario.table, not battle.profile(unit).moves_over_terrain
    zone, goals, berth = shapely.Polygon(zone_of(battle, unit)), _goals(battle, unit), berth_of(unit)
    within_reach = (each for each in goals if not grounded or has_way(table, berth, zone, each[0]))
    first = next(within_reach, None)
    if first is None:
        yield _out_of_the_way(battle, unit, *goals[0]) or _last_resort(battle, unit)
        return
    for rank, (goal, aim) in enumerate(chain([first], within_reach)):
        if rank and aim == _THE_ENEMY != first[1]:
            # To line up opposite the enemy, far from every objective, is no alternative worth judging.
            return
        # Every base must stand where the way is open to it.
        plan = _making_for(battle, unit, Route(battle, None, goal, berth * grounded), aim)
        if plan is None:
            if not rank:
                yield _last_resort(battle, unit)
            return
        yield plan._replace(value=-_NEXT_BEST * rank)


def _making_for(battle: Battle, unit: Unit, way_out: Route, aim: str) -> Plan | None:
    """Guns in cover, and blocks in the open. A band is strung out in a line only where nothing closer fits."""
    for finest, presets in ((1.5, _PRESETS[:2]), (1.5, _PRESETS[2:]), (0.5, _PRESETS)):
        for at in _best_first(battle, unit, zone_spots(battle, unit, finest), way_out.goal):
            for order in placings(battle, unit, at, presets, way_out) if way_out.leads_there(at) else ():
                if all(_same_way(way_out, at, place) for place in order.models):
                    covered = "in cover, " if isinstance(unit, Band) and cover_at(battle, at) else ""
                    return Plan(0.0, (order,), f"deploy {covered}to make for {aim}", unit)
    return None


def _out_of_the_way(battle: Battle, unit: Unit, goal: Point, aim: str) -> Plan | None:
    """One with no way stands as near as it can, for its guns. With none, it would only block a friend's door."""
    if battle.profile(unit).shooting:
        plan = _making_for(battle, unit, Route(battle, None, goal, 0.0), aim)
        return plan and plan._replace(reason=f"deploy, with no way through to {aim}")
    spots = sorted(zone_spots(battle, unit, 1.5), key=lambda at: -math.dist(at, goal))
    order = next((order for at in spots for order in placings(battle, unit, at)), None)
    return Plan(0.0, (order,), f"deploy at the back, with no way through to {aim}", unit) if order else None


def _last_resort(battle: Battle, unit: Unit) -> Plan:
    anywhere = (order for at in zone_spots(battle, unit, 1.0) for order in placings(battle, unit, at))
    squeezed = squeezed_in(battle, unit) if isinstance(unit, Band) else None
    if last_resort := squeezed or next(anywhere, None):
        return Plan(0.0, (last_resort,), "deploy wherever there is room", unit)
    return Plan(0.0, (Deploy(unit.id, leave_out=True),), "left out, for want of room in the zone", unit)


def zone_spots(battle: Battle, unit: Unit, finest: float) -> list[Point]:
    zone = shapely.Polygon(zone_of(battle, unit))
    left, top, right, bottom = zone.bounds
    lattice = Lattice((right - left, bottom - top), finest, round(1500 / finest))
    xs, ys = lattice.xs + left, lattice.ys + top
    inside = shapely.contains_xy(zone, xs, ys)
    return [*zip(xs[inside].tolist(), ys[inside].tolist(), strict=True), (zone.centroid.x, zone.centroid.y)]


def placings(
    battle: Battle, unit: Unit, centre: Point, presets: Sequence[Preset] = _PRESETS, way: Route | None = None
) -> Iterator[Deploy]:
    """The legal ways to stand about that centre: along its way, or away from the side's own edge, if there is room."""
    if not index_of(battle).is_clear(centre, 0.1, IMPASSABLE | ALL_BASES):
        return
    inwards = facing_inwards(battle, unit)
    if isinstance(unit, Block):
        facings = [inwards, (inwards + 90) % 360]
        if way:
            facings.insert(0, _along(battle, unit, way, centre))
        orders = (Deploy(unit.id, (), rounded(shifted(centre, heading(to), unit.depth / 2)), to) for to in facings)
    else:
        shapes = (_shape(unit, preset, inwards) for preset in presets)
        offset = shifted(centre, unit.centre, -1)
        orders = (
            Deploy(unit.id, tuple(rounded(shifted(shape[model.id], offset)) for model in unit.models))
            for shape in shapes
        )
    yield from (order for order in orders if engine.check(battle, order) is None)


@lru_cache(maxsize=8)
def _shape(band: Band, preset: Preset, facing: float) -> Places:
    """Each is tried at many spots."""
    return drawn_up(band, band.models, preset, facing)


def facing_inwards(battle: Battle, unit: Unit) -> float:
    return bearing(OUTWARDS[battle.scenario.edges[unit.side]], (0, 0))


def _along(battle: Battle, block: Block, way: Route, at: Point) -> float:
    """A facing that saves the block its first wheel, on a straight way."""
    inwards = facing_inwards(battle, block)
    turn = 0.0 if way.winds else shortest_turn(bearing(at, way.ahead(at, 6.0)) - inwards)
    return round(inwards + clamp(turn, -_MOST_SLANT, _MOST_SLANT)) % 360


def _same_way(route: Route, one: Point, other: Point) -> bool:
    """A band that stands on both sides of a wall would be torn between two ways."""
    return abs(route.distance(one) - route.distance(other)) <= math.dist(one, other) + 1.0


def _goals(battle: Battle, unit: Unit) -> list[tuple[Point, str]]:
    """Where the unit might head, the best first, each with its name."""
    scenario = battle.scenario
    enemies = [enemy.centre for enemy in battle.army(opponent(unit.side))]
    middle = centroid(enemies or [(scenario.table.size[0] / 2, scenario.table.size[1] / 2)])
    home = centroid(zone_of(battle, unit))
    crowds = [math.dist(home, objective) / 4 for objective in scenario.objectives]
    for piece in muster(battle).values() if crowds else ():
        if piece.unit.side == unit.side:
            crowds[piece.objective] += piece.strength
    # What lies in its own zone, and scores nothing, is better guarded from in front.
    zone, contested = shapely.Polygon(zone_of(battle, unit)), objectives.contested(scenario)
    ahead = [n for n, at in enumerate(scenario.objectives) if n in contested or not shapely.contains_xy(zone, *at)]
    numbers = sorted(ahead, key=crowds.__getitem__)
    goals = [(scenario.objectives[number], objective_name(battle, number)) for number in numbers]
    return goals + [(at, _THE_ENEMY) for at in (middle, *enemies)]


def _best_first(battle: Battle, unit: Unit, spots: list[Point], goal: Point) -> Iterator[Point]:
    """A spot's way is worked out only once its straight distance says that it might be the best."""
    waiting = [(math.dist(at, goal) - _shelter(battle, unit, at), False, at) for at in spots]
    heapq.heapify(waiting)
    while waiting:
        _, worked_out, at = heapq.heappop(waiting)
        if worked_out:
            yield at
        elif index_of(battle).is_clear(at, 0.1, IMPASSABLE):
            heapq.heappush(waiting, (_drawback(battle, unit, at, goal), True, at))


def _drawback(battle: Battle, unit: Unit, at: Point, goal: Point) -> float:
    """In inches of walking."""
    index, profile, route = index_of(battle), battle.profile(unit), route_for(battle, unit, at, goal)
    berth = unit.width / 2 if isinstance(unit, Block) else 1.0
    inches = route.distance(at)
    if isinstance(unit, Block):
        if route.winds:
            # Turning is slow for a block, and forming column slower.
            inches += berth * (3 if route.berth < berth else 1)
        # It cannot wheel away from a friend that it touches, nor march through one, or through a house.
        inches += _CRAMPED * (not index.is_clear(at, berth + 1, BLOCKS[unit.side]))
        ahead = shifted(at, heading(_along(battle, unit, route, at)), 7.0)
        layers = BLOCKS[unit.side] | IMPASSABLE * (not profile.moves_over_terrain)
        inches += _QUEUEING * (index.first_hit(at, ahead, berth, layers) is not None)
    else:
        inches += route.winds
    if any(is_before(each, at, berth) for each in battle.army(unit.side) if isinstance(each, Block)):
        inches += _QUEUEING if isinstance(unit, Block) else _CRAMPED
    if profile.shooting and not isinstance(unit, Block):
        return inches - _shelter(battle, unit, at)
    return inches + 2 * (not profile.is_nebulous and not index.is_clear(at, berth, SLOWING))


def _shelter(battle: Battle, unit: Unit, at: Point) -> float:
    return _COVER if isinstance(unit, Band) and battle.profile(unit).shooting and cover_at(battle, at) else 0.0
