"""The ground that a unit can get to."""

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


def model_reach(walker: Walker, model: Model) -> Work[BaseGeometry]:
    """Where some part of the model's base can end its move."""
    battle, whole = walker.battle, walker.allowance(model)
    around = model.base.radius + whole
    bounds = walker.band.bounds.grown(around)
    slowing = walker.can_be_slowed(model) and index_of(battle).around(bounds, SLOWING)
    centres: BaseGeometry = shapely.Point(model.at).buffer(0.01)
    for shunning, limit in [(0, walker.allowance(model, slowed=True)), (SLOWING, whole)] if slowing else [(0, whole)]:
        course = walker.course(model, shunning)
        if course.is_open(model.at):
            for fan in fans(course, model.at, limit):
                yield
                centres = shapely.union(centres, shapely.buffer(fan, 0.03, quad_segs=1))
                yield
                index_of(battle)
    (width, height), radius = battle.scenario.table.size, model.radius
    centres = centres.intersection(shapely.box(radius, radius, width - radius, height - radius))
    for piece in {terrain_of(battle, entry) for entry in index_of(battle).around(bounds, IMPASSABLE)}:
        if battle.profile(model).moves_over_terrain:
            centres = centres.difference(shapely.Polygon(piece.polygon).buffer(radius, 4))
    for enemy in [] if walker.closing else battle.army(opponent(walker.band.side)):
        if near := [shape for shape in enemy.footprint if shape.gap_to(model.at) < around + ENGAGEMENT]:
            yield
            centres = centres.difference(area_of(near, radius + ENGAGEMENT))
    if battle.early_leader == model.id and (goons := [each.base for each in walker.band.models if each != model]):
        centres = centres.intersection(area_of(goons, radius + COHERENCY))
    yield
    return centres.simplify(0.02).buffer(radius, 6)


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
