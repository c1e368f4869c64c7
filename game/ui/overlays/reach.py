"""The ground that a unit can get to."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.reach import fans
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY
from game.rules.events import Gait
from game.rules.movement import allowance, block_moves
from game.rules.movement.model_paths import Walker
from game.rules.movement.placing import Work
from game.rules.movement.steering import cut_short
from game.rules.orders import Step
from game.rules.refusal import Refusal
from game.rules.spatial_index import IMPASSABLE, SLOWING, index_of, terrain_of
from game.rules.table import opponent
from game.rules.tape import ENGAGEMENT
from game.rules.units import Block, Model
from game.ui.table.pen import area_of

_WHEEL_STEP = 4
_BACK_OFF = 0.5
_AT_ONCE = 4


def model_reach(walker: Walker, model: Model, *alike: Model) -> Work[BaseGeometry]:
    """Where some part of the model's base can end its move, or of those of others with the same profile."""
    battle, whole, models = walker.battle, walker.allowance(model), [model, *alike]
    around = model.base.radius + whole
    bounds = walker.band.bounds.grown(around)
    slowing = walker.can_be_slowed(model) and index_of(battle).around(bounds, SLOWING)
    areas: list[BaseGeometry] = [shapely.Point(each.at).buffer(0.01) for each in models]
    for shunning, limit in [(0, walker.allowance(model, slowed=True)), (SLOWING, whole)] if slowing else [(0, whole)]:
        course = walker.course(model, shunning)
        for outline in fans(course, [each.at for each in models if course.is_open(each.at)], limit):
            if len(outline) > 2:
                fan = shapely.make_valid(shapely.polygons(outline), method="structure")
                areas.append(shapely.buffer(shapely.simplify(fan, 0.01), 0.03, quad_segs=1))
            yield
    centres = yield from united(areas)
    (width, height), radius = battle.scenario.table.size, model.radius
    centres = centres.intersection(shapely.box(radius, radius, width - radius, height - radius))
    if battle.profile(model).moves_over_terrain:
        solid = {terrain_of(battle, entry) for entry in index_of(battle).around(bounds, IMPASSABLE)}
        centres = centres.difference(
            (yield from united(shapely.Polygon(each.polygon).buffer(radius, 4) for each in solid))
        )
    for enemy in [] if walker.closing else battle.army(opponent(walker.band.side)):
        if near := [
            shape for shape in enemy.footprint if any(shape.gap_to(each.at) < around + ENGAGEMENT for each in models)
        ]:
            yield
            centres = centres.difference(area_of(near, radius + ENGAGEMENT))
    if battle.early_leader == model.id and (goons := [each.base for each in walker.band.models if each != model]):
        centres = centres.intersection(area_of(goons, radius + COHERENCY))
    yield
    centres = centres.simplify(0.02)
    yield
    return centres.buffer(radius, 6)


def united(areas: Iterable[BaseGeometry]) -> Work[BaseGeometry]:
    """Their union, made of ever larger ones so that no step is long."""
    queue: deque[BaseGeometry] = deque()
    for area in areas:
        queue.append(area)
        yield
    while len(queue) > 1:
        queue.append(shapely.union_all([queue.popleft() for _ in range(min(len(queue), _AT_ONCE))]))
        yield
    return queue[0] if queue else shapely.Polygon()


def block_reach(battle: Battle, block: Block, gait: Gait) -> Work[BaseGeometry]:
    """The ground that the block covers in the longest legal wheel and advance each way, and stepping aside or back."""
    budget = allowance.allowance(battle, block, gait in ("run", "charge"))
    wheels = [Step(wheel=float(degrees)) for degrees in range(-180, 181, _WHEEL_STEP)]
    courses: list[tuple[Step, ...]] = [
        (wheel, Step(advance=budget)) for wheel in wheels if block_moves.cost(block, wheel) < budget
    ]
    courses += [(Step(sidestep=budget),), (Step(sidestep=-budget),), (Step(advance=-budget),)]
    area: BaseGeometry = shapely.Polygon(block.box.corners())
    for *first, last in courses:
        start = block_moves.stepped(block, first[0]) if first else block
        least = block_moves.cost(block, first[0]) if first else 0.0
        for step in range(int((budget - least) / _BACK_OFF) + 1):
            yield
            with suppress(Refusal):
                end = block_moves.trace(
                    battle, block, cut_short(block, [*first, last], budget - step * _BACK_OFF), gait
                ).block
                area = area.union(shapely.MultiPoint(start.box.corners() + end.box.corners()).convex_hull)
                break
    yield
    # Closes the notches between one wheel and the next.
    return area.buffer(0.6, 4).buffer(-0.6, 4).simplify(0.2)
