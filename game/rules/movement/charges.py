"""The game lays out a charge: models close in as far as they can, and a block wheels once and advances."""

import math
from collections.abc import Iterator
from contextlib import suppress

from game.geometry.shapes import (
    Box,
    Disc,
    Point,
    Shape,
    between,
    clamp,
    heading,
    room_ahead,
    shifted,
    towards,
    within,
)
from game.rules import tape
from game.rules.battle import Battle
from game.rules.events import Marched
from game.rules.kinds import squads
from game.rules.movement import leave, marching, moves
from game.rules.movement.drill import face_of
from game.rules.movement.marching import Manoeuvre
from game.rules.movement.placing import Places, branching_order, compass, every_model_for_itself, finish, knit
from game.rules.movement.walking import Walker
from game.rules.orders import Step
from game.rules.rule import Refusal, Rule, inches
from game.rules.units import Band, Block, Model, Unit

_TOUCH = 0.003
_ARMS_LENGTH = tape.ENGAGEMENT - 0.005
_SPEARHEADS = 3
_WHEELS = sorted(range(-90, 91, 3), key=abs)
_SHUFFLE = 0.1


def check_charge(battle: Battle, unit: Unit, target: Unit) -> moves.Walk | Manoeuvre:
    leave.gait(battle, unit, "charge")
    away = tape.distance(unit.footprint, target.footprint)
    if within(away, tape.ENGAGEMENT):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is already engaged with {target.name}.")
    movers = [unit] if isinstance(unit, Block) else unit.models
    reach = max(leave.allowance(battle.profile(mover), doubled=True) for mover in movers) + tape.ENGAGEMENT
    if not within(away, reach):
        raise Refusal(Rule.MOVE_CHARGE, f"{target.name} is {inches(away)} away; a charge reaches {inches(reach)}.")
    if not tape.sees(battle, unit.bases, target.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")
    return _drive_home(battle, unit, target) if isinstance(unit, Block) else _close_in(battle, unit, target)


def _close_in(battle: Battle, band: Band, target: Unit) -> moves.Walk:
    walker = Walker(battle, band, doubled=True, closing=True)
    movers = sorted(
        squads.taking_part(battle, band), key=lambda model: tape.level(tape.distance([model.base], target.footprint))
    )
    spots: dict[tuple[float, float], list[Point]] = {}

    def round_the_target(model: Model, standoff: float) -> list[Point]:
        key = model.radius, standoff
        if key not in spots:
            spots[key] = [spot for shape in target.footprint for spot in _ring(shape, model.radius + standoff)]
        direct = [towards(shape.nearest(model.at), model.at, model.radius + standoff) for shape in target.footprint]
        return sorted(direct + spots[key], key=lambda spot: tape.level(math.dist(spot, model.at)))

    def in_contact(model: Model) -> Iterator[Point]:
        yield from round_the_target(model, _TOUCH)

    def at_arms_length(model: Model) -> Iterator[Point]:
        yield from round_the_target(model, _ARMS_LENGTH)

    wishes: Places = {model.id: next(in_contact(model)) for model in movers}
    aims = {model.id: walker.furthest(model, wishes[model.id]) for model in movers}
    reached = False
    for favourites in (in_contact, at_arms_length):
        for first in range(min(_SPEARHEADS, len(movers))):
            order = movers if first == 0 else branching_order(movers, aims, first)
            places = finish(knit(walker, wishes, aims, order, favourites))
            if places and tape.in_reach(band.moved_to(places).bases, target.footprint):
                return moves.check_walk(walker, places, "charge")
            if places and first == 0:
                break
            reached = reached or tape.in_reach(band.moved_to(aims).bases, target.footprint)
    if reached:
        # No single chain gets there, but the rules may not ask for one: of pairs, or of a band that is regrouping.
        places = every_model_for_itself(walker, wishes, aims, movers)
        with suppress(Refusal):
            if tape.in_reach(band.moved_to(places).bases, target.footprint):
                return moves.check_walk(walker, places, "charge")
        raise Refusal(Rule.MOVE_CHARGE, f"{band.name} cannot reach {target.name} and keep its formation.")
    raise Refusal(Rule.MOVE_CHARGE, f"{band.name} finds no way to {target.name} that is short enough.")


def _ring(shape: Shape, distance: float) -> list[Point]:
    """Points all round the shape, at that distance from it."""
    if isinstance(shape, Disc):
        return [shifted(shape.at, way, shape.radius + distance) for way in compass(18)]
    corners = Box(shape.at, shape.ahead, shape.half_width + distance, shape.half_depth + distance).corners()
    points = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        steps = math.ceil(math.dist(start, end) / 0.35)
        points += [between(start, end, step / steps) for step in range(steps)]
    return [towards(shape.nearest(point), point, distance) for point in points]


def _drive_home(battle: Battle, block: Block, target: Unit) -> Manoeuvre:
    """The least wheel that makes contact without shoving through friends; failing that, the next best."""
    if tape.arc_of(block, target.bases) != "front":
        raise Refusal(Rule.BLOCK_ARCS, f"{target.name} is outside the front arc.")
    best: tuple[tuple[int, bool], Manoeuvre] | None = None
    obstacle: Refusal | None = None
    for steps in _approaches(battle, block, target):
        try:
            manoeuvre = marching.trace(battle, block, steps, "charge", target)
        except Refusal as refusal:
            obstacle = obstacle or refusal
            continue
        flaws = manoeuvre.resolve_cost, not within(tape.distance(manoeuvre.block.footprint, target.footprint), 0.01)
        if best is None or flaws < best[0]:
            best = flaws, manoeuvre
        if not any(flaws):
            break
    if best is None:
        cause = f" {obstacle.message}" if obstacle else ""
        raise Refusal(Rule.MOVE_CHARGE, f"No wheel and advance brings {block.name} to {target.name}.{cause}")
    return _squared_up(battle, best[1], target) if isinstance(target, Block) else best[1]


def _approaches(battle: Battle, block: Block, target: Unit) -> Iterator[tuple[Step, Step]]:
    """Wheels and advances that would end within reach of the target on an open table, the least wheel first."""
    profile = battle.profile(block)
    budgets = [leave.allowance(profile, True, slowed) for slowed in (False, True)]
    for degrees in _WHEELS:
        wheel = Step(wheel=float(degrees))
        paid = marching.cost(block, wheel)
        if paid > budgets[0]:
            return
        box = marching.stepped(block, wheel).box
        contact = min(room_ahead(box, shape) for shape in target.footprint)
        if contact == math.inf:
            # It would pass by, perhaps within reach.
            contact = min(box.local(shape.nearest(box.at))[1] for shape in target.footprint) - box.half_depth
        wanted = (contact, contact - 0.5, contact - _ARMS_LENGTH, budgets[1] - paid)
        for advance in dict.fromkeys(clamp(each, 0.0, max(0.0, min(contact, budgets[0] - paid))) for each in wanted):
            end = box._replace(at=shifted(box.at, box.ahead, advance))
            if tape.in_reach([end], target.footprint):
                yield wheel, Step(advance=advance)


def _squared_up(battle: Battle, manoeuvre: Manoeuvre, target: Block) -> Manoeuvre:
    """Flush with the face that it reached, with the least sideways shift that finds room."""
    block = manoeuvre.block
    arc = tape.arc_of(target, block.bases)
    outwards = target.facing + tape.ARC_TURN[arc]
    middle, along = face_of(target, arc), heading(outwards + 90)
    # How far from the face's middle the block may stand and still meet it with more than a corner.
    limit = ((target.width if arc in ("front", "rear") else target.depth) + block.width) / 2 - _SHUFFLE
    wanted = (block.at[0] - middle[0]) * along[0] + (block.at[1] - middle[1]) * along[1]
    steps = math.ceil(2 * limit / _SHUFFLE)
    offsets = {clamp(wanted + step * _SHUFFLE, -limit, limit) for step in range(-steps, steps + 1)}
    for offset in sorted(offsets, key=lambda offset: (tape.level(abs(offset - wanted)), abs(offset))):
        squared = block.posed(shifted(middle, along, offset), outwards + 180)
        if math.dist(squared.at, block.at) < 1e-4 and math.dist(squared.centre, block.centre) < 1e-4:
            break
        with suppress(Refusal):
            marching.check_standing(battle, squared, may_engage=True)
            event = Marched(block.id, "square_up", (block.pose, squared.pose), rule=Rule.MOVE_CHARGE)
            return manoeuvre._replace(block=squared, events=(*manoeuvre.events, event))
    return manoeuvre
