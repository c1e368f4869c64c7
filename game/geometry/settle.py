"""Lets a dragged formation settle: bases pull towards their places, held by tethers and pushed by obstacles."""

import math
from collections.abc import Generator, Iterable, Sequence
from typing import NamedTuple

import pymunk

from game.geometry.chains import Link
from game.geometry.polygons import Piece
from game.geometry.shapes import Disc, Point

_STEPS = 24
_STEP = 1 / 30
_PULL = 8.0
_TOP_SPEED = 6.0
# Physics leaves shapes a little sunk into each other; a skin this thick hides that.
_SKIN = 0.04


class TetheredBase(NamedTuple):
    """A base that starts at `disc`, wants to be at `wish`, and may not stray more than `leash` from `home`."""

    disc: Disc
    wish: Point
    home: Point
    leash: float


class Obstacle(NamedTuple):
    shape: Disc | Piece
    margin: float


def settle(
    bases: Sequence[TetheredBase], tethers: Iterable[Link], obstacles: Iterable[Obstacle], size: Point
) -> Generator[None, None, list[Point]]:
    """Where the bases come to rest. A proposal only: it is usually legal, but nothing here promises so.

    It pauses often, so that a window can spread the work over frames.
    """
    space = pymunk.Space()
    space.collision_slop, space.collision_bias = 0.005, 1e-9
    ground = space.static_body
    for shape, margin in obstacles:
        if isinstance(shape, Disc):
            space.add(pymunk.Circle(ground, shape.radius + margin, shape.at))
        else:
            space.add(pymunk.Poly(ground, shape.points, radius=margin))
        yield
    rim = [(-1.0, -1.0), (size[0] + 1, -1.0), (size[0] + 1, size[1] + 1), (-1.0, size[1] + 1)]
    space.add(*(pymunk.Segment(ground, rim[side - 1], rim[side], 1) for side in range(4)))
    bodies = []
    for disc, _, home, leash in bases:
        body = pymunk.Body(1, float("inf"))
        body.position = disc.at
        held = pymunk.SlideJoint(ground, body, home, (0, 0), 0, max(leash - _SKIN, 0))
        space.add(body, pymunk.Circle(body, disc.radius + _SKIN), held)
        bodies.append(body)
        yield
    for one, other, gap in tethers:
        length = gap + bases[one].disc.radius + bases[other].disc.radius - 4 * _SKIN
        space.add(pymunk.SlideJoint(bodies[one], bodies[other], (0, 0), (0, 0), 0, length))
        yield
    space.damping = 0.0
    for step in range(_STEPS):
        # A step moves bodies before it solves contacts, so the pull is a force; it stops early to let them rest.
        for body, base in zip(bodies, bases, strict=True) if step < _STEPS - 6 else ():
            x, y = body.position
            right, down = base.wish[0] - x, base.wish[1] - y
            strength = min(_PULL, _TOP_SPEED / (math.hypot(right, down) or 1.0)) / _STEP
            body.force = right * strength, down * strength
        space.step(_STEP)
        yield
    return [(body.position.x, body.position.y) for body in bodies]
