"""Models made of simple solids, and the clay that they are pressed into, as seen from above."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Color

from game.art.painting.raster import Bounds, Field, Mask, Window
from game.art.subjects import Point

Spot = tuple[float, float, float]
Packed = np.uint32 | NDArray[np.uint32]
# Given places across and behind a solid's centre: where it is, how high, and in what paint.
Form = Callable[[Field, Field], tuple[Mask, Field, Packed]]
GROUNDED = 9.0


@lru_cache(4096)
def pack(colour: str, gloss: float = 0) -> np.uint32:
    """Paint as one number, so that laying it takes one pass."""
    red, green, blue, _ = Color(colour)
    return np.uint32(red | green << 8 | blue << 16 | int(gloss * 255) << 24)


def shade(colour: str, brightness: float) -> str:
    return "#" + "".join(f"{min(255, int(channel * brightness)):02x}" for channel in Color(colour)[:3])


def blend(dark: str, light: str, share: float) -> str:
    return Color(dark).lerp(light, min(1, max(0, share))).hex[:7]


def vary(colour: str, chance: Random, amount: float = 0.08) -> str:
    return shade(colour, 1 + chance.uniform(-amount, amount))


class Placing(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0
    turn: float = 0
    scale: float = 1

    def then(self, inner: "Placing") -> "Placing":
        cos, sin = math.cos(math.radians(self.turn)) * self.scale, math.sin(math.radians(self.turn)) * self.scale
        x, y = self.x + inner.x * cos - inner.y * sin, self.y + inner.x * sin + inner.y * cos
        return Placing(x, y, self.z + inner.z * self.scale, self.turn + inner.turn, self.scale * inner.scale)


class Solid(NamedTuple):
    placing: Placing
    bounds: Bounds
    form: Form
    thickness: float


class Model:
    """A list of solids. `at` gives a view that adds to the same list from another place, angle or scale."""

    def __init__(self) -> None:
        self.solids: list[Solid] = []
        self._placing = Placing()

    def at(self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0, scale: float = 1) -> "Model":
        view = Model()
        view.solids, view._placing = self.solids, self._placing.then(Placing(x, y, z, turn, scale))
        return view

    def bounds(self) -> Bounds:
        lefts, tops, rights, bottoms = zip(*(solid.bounds for solid in self.solids), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def add(self, form: Form, half_width: float, half_length: float, thickness: float = GROUNDED) -> None:
        """Light passes under a solid that is not as thick as it is high."""
        x, y, _, turn, scale = self._placing
        cos, sin = abs(math.cos(math.radians(turn))) * scale, abs(math.sin(math.radians(turn))) * scale
        wide, deep = half_width * cos + half_length * sin, half_width * sin + half_length * cos
        self.solids.append(Solid(self._placing, (x - wide, y - deep, x + wide, y + deep), form, thickness))

    def ball(self, centre: Spot, radii: Spot, paint: Packed, thickness: float = GROUNDED) -> None:
        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            depth = 1 - (across / radii[0]) ** 2 - (back / radii[1]) ** 2
            return depth > 0, radii[2] * np.sqrt(np.abs(depth)), paint

        self.at(*centre).add(form, radii[0], radii[1], thickness)

    def rod(self, joints: Sequence[Spot], radii: Sequence[float], paint: Packed) -> None:
        """A round limb through the joints, with a radius for each."""
        for (start, end), (first, last) in zip(pairwise(joints), pairwise(radii), strict=True):
            self._limb(start, end, first, last, paint)

    def _limb(self, start: Spot, end: Spot, first: float, last: float, paint: Packed) -> None:
        length = max(math.dist(start[:2], end[:2]), 1e-4)

        def form(along: Field, aside: Field) -> tuple[Mask, Field, Packed]:
            share = np.clip(along / length + 0.5, 0, 1)
            depth = (first + (last - first) * share) ** 2 - (along - (share - 0.5) * length) ** 2 - aside**2
            return depth > 0, (end[2] - start[2]) * share + np.sqrt(np.abs(depth)), paint

        turn = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        radius = max(first, last)
        middle = self.at((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, start[2], turn)
        middle.add(form, length / 2 + radius, radius, 0.12 if radius < 0.065 else GROUNDED)

    def plate(self, corners: Sequence[Point], z: float, bevel: float, paint: Packed) -> None:
        """A flat convex shape whose edges slope away over `bevel` inches."""
        edges = list(pairwise([*corners, corners[0]]))
        winding = math.copysign(1, sum(start[0] * end[1] - end[0] * start[1] for start, end in edges))

        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            inset = np.full_like(across, bevel)
            for (x0, y0), (x1, y1) in edges:
                side = (back - y0) * (x1 - x0) - (across - x0) * (y1 - y0)
                inset = np.minimum(inset, side * (winding / math.hypot(x1 - x0, y1 - y0)))
            return inset > 0, (inset - bevel) * 0.6, paint

        self.at(z=z).add(form, max(abs(x) for x, _ in corners), max(abs(y) for _, y in corners), 0.15)

    def box(self, half_width: float, half_length: float, bevel: float, paint: Packed) -> None:
        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            inset = np.minimum(half_width - np.abs(across), half_length - np.abs(back))
            return inset > 0, np.minimum(inset - bevel, 0) * 0.8, paint

        self.add(form, half_width, half_length)

    def disc(self, radius: float, bevel: float, paint: Packed) -> None:
        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            inset = radius - np.hypot(across, back)
            return inset > 0, np.minimum(inset - bevel, 0) * 0.8, paint

        self.add(form, radius, radius)

    def hoop(self, radius: float, girth: float, paint: Packed) -> None:
        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            depth = girth**2 - (np.hypot(across, back) - radius) ** 2
            return depth > 0, np.sqrt(np.abs(depth)), paint

        self.add(form, radius + girth, radius + girth)

    def drape(self, radius: float, spread: float, drop: float, cloth: Packed, hem: Packed) -> None:
        """Cloth that hangs in folds, `spread` degrees to each side of straight behind."""

        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            out, bearing = np.hypot(across, back) / radius, np.arctan2(across, back)
            folds = np.cos(bearing * 11)
            edge = 0.95 + 0.05 * folds
            covered = (out < edge) & (np.abs(bearing) <= math.radians(spread))
            return covered, out * (0.07 * radius * folds - drop), np.where(out > edge - 0.15, hem, cloth)

        self.add(form, radius, radius)

    def boulder(self, radius: float, paint: Packed, chance: Random, flatness: float = 0.8) -> None:
        """A faceted stone that stays within about `radius`."""
        first = chance.uniform(0, math.tau)
        facets = [
            (first + math.tau * (side + chance.uniform(-0.25, 0.25)) / 7, chance.uniform(0.7, 0.95), chance.random())
            for side in range(7)
        ]
        tilt_x, tilt_y = chance.uniform(-0.25, 0.25), chance.uniform(-0.25, 0.25)

        def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
            height = flatness * radius + across * tilt_x + back * tilt_y
            for bearing, reach, steepness in facets:
                inset = radius * reach - across * math.cos(bearing) - back * math.sin(bearing)
                height = np.minimum(height, np.minimum(inset * 4, inset * (0.6 + steepness) + radius * 0.15))
            return height > 0, height, paint

        self.add(form, radius * 1.25, radius * 1.25)


class Clay:
    """For each pixel of a window: the height of the topmost solid, of its underside, and its paint."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.height = window.field()
        self.underside = window.field()
        self.paint = np.zeros(self.height.shape, np.uint32)
        self._xs, self._ys = window.xs, window.ys

    def lay(self, part: Window, covered: Mask, height: Field, paint: Packed, thickness: float = GROUNDED) -> None:
        """Add a surface wherever it is `covered` and higher than what is there."""
        pixels = self.window.slices(part)
        shown = covered & (height > self.height[pixels])
        np.copyto(self.height[pixels], height, where=shown)
        np.copyto(self.underside[pixels], height - thickness, where=shown)
        np.copyto(self.paint[pixels], paint, where=shown)

    def press(self, solids: Sequence[Solid]) -> None:
        for (x, y, z, turn, scale), bounds, form, thickness in solids:
            part = self.window.part(bounds)
            if part.width and part.height:
                rows, columns = self.window.slices(part)
                right, down = self._xs[:, columns] - x, self._ys[rows] - y
                cos, sin = math.cos(math.radians(turn)) / scale, math.sin(math.radians(turn)) / scale
                covered, height, paint = form(right * cos + down * sin, down * cos - right * sin)
                self.lay(part, covered, height * scale + z, paint, thickness)
