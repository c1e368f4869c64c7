"""Seeded, cluttered positions for the tests that search, and a brute-force judge of where a model can go."""

import math
import random

from game.content.files import BadFile
from game.geometry.shapes import gap, rotated, within
from game.rules import tape
from tests.tabletop import horde, lay_out, lone, mob, regiment, squad, turn_of

KINDS_OF_TERRAIN = ("rough", "wood", "wall", "building", "rock", "water")


def blob(rng, x, y, size):
    """A polygon about a point, often concave."""
    corners = rng.randint(4, 7)
    angles = [(corner + rng.uniform(0, 0.8)) * math.tau / corners for corner in range(corners)]
    spokes = [(angle, size * rng.uniform(0.3, 1)) for angle in angles]
    return [[x + spoke * math.cos(angle), y + spoke * math.sin(angle)] for angle, spoke in spokes]


def scatter(rng, x, y, count):
    """Places that make one chain, tight or straggling."""
    places, loosest = [(x, y)], rng.choice((1.3, 2, 2.95))
    while len(places) < count:
        mate = rng.choice(places[-rng.choice((2, count)) :] if rng.random() < 0.8 else places)
        place = rotated((mate[0] + rng.uniform(1.05, loosest), mate[1]), mate, rng.uniform(0, 360))
        if all(math.dist(place, other) > 1.02 for other in places):
            places.append((round(place[0], 2), round(place[1], 2)))
    return [list(place) for place in places]


def any_unit(rng, id, side, x, y, kind=None, facing=None):
    kind = kind or rng.choice(("lone", "squad", "mob", "regiment", "horde"))
    facing = rng.uniform(0, 360) if facing is None else facing
    if kind == "lone":
        return lone(id, side, x, y)
    if kind == "squad":
        return squad(id, side, scatter(rng, x, y, rng.randint(2, 8)))
    if kind == "mob":
        return mob(id, side, scatter(rng, x, y, rng.randint(4, 16)))
    if kind == "horde":
        return horde(id, side, [x, y], facing, rng.choice((6, 8)))
    return regiment(id, side, [x, y], facing, rng.randint(1, 4), "levy", rng.choice(("line", "line", "column")))


def skirmish(seed, kind, **keys):
    """The turn of "us", a blue unit of that kind and not engaged, with clutter between it and "them" to the north."""
    rng = random.Random(seed)
    while True:
        units = [
            any_unit(rng, "us", "blue", 30, 32, kind, rng.uniform(-25, 25)),
            any_unit(rng, "them", "red", rng.uniform(22, 38), rng.uniform(16, 24)),
        ]
        for number in range(rng.randint(0, 2)):
            side = rng.choice(("red", "blue"))
            units.append(any_unit(rng, f"other {number}", side, rng.uniform(20, 40), rng.uniform(18, 30)))
        terrain = [
            {"kind": rng.choice(KINDS_OF_TERRAIN), "polygon": blob(rng, rng.uniform(22, 38), rng.uniform(20, 33), 3.5)}
            for _ in range(rng.randint(0, 4))
        ]
        try:
            battle = lay_out(*units, terrain=terrain, seed=seed, **keys)
        except BadFile:
            continue
        if not tape.engaged_with(battle, battle.units["us"]):
            return turn_of(battle, "us")


def lattice(centre, reach, pitch):
    steps = range(-int(reach / pitch), int(reach / pitch) + 1)
    points = ((round(centre[0] + x * pitch, 3), round(centre[1] + y * pitch, 3)) for x in steps for y in steps)
    return [point for point in points if math.dist(point, centre) <= reach]


def can_go(walker, model, at):
    return math.dist(model.at, at) <= walker.allowance(model) and walker.fits(model, at) and walker.way(model, at)


def places_in_reach(walker, model, target, pitch):
    """Lattice points that the model can go to and be engaged with the target."""
    for at in lattice(model.at, walker.allowance(model), pitch):
        base = model.base._replace(at=at)
        if any(within(gap(base, shape), 1) for shape in target.footprint) and can_go(walker, model, at):
            yield at
