"""Walls, ruins, buildings and crags, raised on their exact footprints.

Stones and tiles are patterns in two measures, the distance from the nearest edge and the distance along it,
so that courses follow any outline and cost the same however many there are.
"""

import math
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.art.painting.footprints import Footprint, NearestEdge
from game.art.painting.palette import Climate
from game.art.painting.planting import pack_discs, spots
from game.art.painting.raster import Field, Window, noise, ramp, rgb, scramble
from game.art.painting.sculpt import Clay, Model, blend, pack, shade, vary

STRUCTURES = ("ruin", "wall", "rock", "building")
TALLEST = 2.4
RUIN_WALL = 0.5
ROOMY_RUIN = 1.3
NARROWEST_ROOF = 1.3
# A roof rises this far in from its eaves, and is flat beyond.
ROOF_RUN = 4.0
TILE_ROW = 0.26


class Stones(NamedTuple):
    joint: Field  # distance to the nearest joint
    luck: Field  # from -1 to 1, the same all over one stone
    middle: Field  # roughly how far along its course the stone lies


def _course(along: Field, row: Field, row_joint: Field, length: float) -> Stones:
    stagger = scramble(row, 3) * 5
    place = along / length + stagger
    place += 0.2 * np.sin(place * 2.3)  # some stones are longer than others
    number = np.floor(place)
    ends = length * (0.5 - np.abs(place - number - 0.5))
    corner = 0.08
    joint = corner - np.hypot(np.maximum(corner - ends, 0), np.maximum(corner - row_joint, 0))
    return Stones(joint, scramble(number, row), (number - stagger) * length)


def _bond(along: Field, across: Field, length: float, depth: float) -> Stones:
    row = np.floor(across / depth)
    return _course(along, row, depth * (0.5 - np.abs(across / depth - row - 0.5)), length)


def tinted(colour: str, brightness: Field) -> NDArray[np.uint32]:
    red, green, blue = np.clip(rgb(colour) * 255 * brightness, 0, 255).astype(np.uint32)
    packed: NDArray[np.uint32] = red | green << 8 | blue << 16
    return packed


def _lay(clay: Clay, part: Window, where: Field, stones: Stones, top: Field | float, colour: str) -> None:
    """Dressed stones, rounded at the joints and dark within them, wherever `where` is positive."""
    rounding = 1 - ramp(stones.joint, 0, 0.07)
    brightness = (1 + 0.15 * stones.luck) * (0.5 + 0.5 * ramp(stones.joint, 0.002, 0.02))
    clay.lay(part, where > 0, top - 0.05 * rounding**2, tinted(colour, brightness))


class Structure:
    def __init__(self, kind: str, area: shapely.Polygon, climate: Climate) -> None:
        self.kind, self.area, self._climate = kind, area, climate
        self._seed = int(area.bounds[0] * 7 + area.bounds[1] * 13) % 997

    @cached_property
    def _footprint(self) -> Footprint:
        return Footprint.of(self.area)

    @cached_property
    def _heart(self) -> tuple[float, float, float]:
        """The centre and radius of the largest circle that fits."""
        radius = shapely.maximum_inscribed_circle(self.area, max(0.02, self.area.area / self.area.length / 30))
        return radius.coords[0][0], radius.coords[0][1], max(radius.length, 0.01)

    @cached_property
    def _cornerstone(self) -> tuple[float, float, float]:
        """Where the longest edge starts, and its direction in radians: what a building is squared up to."""
        edges = pairwise(shapely.get_coordinates(self.area.exterior).tolist())
        (x0, y0), (x1, y1) = max(edges, key=lambda edge: math.dist(*edge))
        return x0, y0, math.atan2(y1 - y0, x1 - x0)

    def raise_in(self, clay: Clay) -> None:
        part = clay.window.part(self.area.bounds)
        if not (part.width and part.height):
            return
        half_width = self._heart[2]
        nearest = self._footprint.nearest_edge(
            part, min(half_width * 1.1 + 0.05, ROOF_RUN if self.kind == "building" else 1)
        )
        if self.kind == "rock":
            self._crag(clay, part, nearest)
        elif self.kind == "ruin" and half_width > RUIN_WALL:
            self._ruin(clay, part, nearest)
        elif self.kind != "building":
            self._wall(clay, part, nearest, 0.45, shade(self._climate.stone, 0.9))
        elif 2 * half_width < NARROWEST_ROOF:
            self._wall(clay, part, nearest, 1.5, shade(self._climate.stone, 0.72))
        else:
            self._roof(clay, part, nearest)
        clay.press(self._ornaments.solids)

    def _wall(self, clay: Clay, part: Window, nearest: NearestEdge, height: float, colour: str) -> None:
        inset, along, edge = nearest
        half_width = self._heart[2]
        along = along + 0.03 * noise(part, 0.2, 8)
        # A wall that is thick enough shows a course on each side of its capstones.
        skirt = min(0.5 * half_width, 0.28) if half_width > 0.24 else 0
        if skirt:
            sides = _course(along, edge.astype(np.float32), inset + 0.015 * noise(part, 0.25, 7), 0.42)
            _lay(clay, part, np.minimum(inset, sides.joint + 0.012), sides, height * 0.6 + 0.05 * sides.luck, colour)
        caps = _course(along, np.zeros_like(along), inset - skirt, 0.33 if height < 1 else 0.55)
        caps = caps._replace(joint=np.minimum(caps.joint, inset - skirt - skirt * 0.25 * caps.luck))
        _lay(clay, part, caps.joint + 0.012 if skirt else inset, caps, height + 0.07 * caps.luck, shade(colour, 1.08))

    def _ruin(self, clay: Clay, part: Window, nearest: NearestEdge) -> None:
        inset, along, edge = nearest
        stone, (_, _, half_width), (x, y, turn) = self._climate.stone, self._heart, self._cornerstone
        cos, sin, right, down = math.cos(turn), math.sin(turn), part.xs - x, part.ys - y
        across, back = right * cos + down * sin, down * cos - right * sin
        flags = _bond(across, back, 0.72, 0.56)
        floor = blend(shade(stone, 0.66), self._climate.rut, 0.25)
        _lay(clay, part, np.minimum(inset, flags.luck + 0.86), flags, 0.08, floor)
        band = np.minimum(inset, min(RUIN_WALL, half_width * 0.5) - inset)
        blocks = _course(along, edge.astype(np.float32), band, 0.5)
        # The walls have fallen by different amounts, but a footing always marks the outline.
        standing = np.sin(blocks.middle * 0.9 + edge.astype(np.float32) * 2.1 + self._seed) + 0.3 * blocks.luck
        height = 0.13 + 0.24 * np.round(ramp(standing, -0.8, 0.8) * 6)
        blocks = blocks._replace(luck=blocks.luck * 0.6 + np.minimum(height, 0.9) * 2.6 - 2)
        _lay(clay, part, band, blocks, height, stone)
        if half_width > ROOMY_RUIN:
            slates = _bond(across, back, 0.3, 0.28)
            left = min(half_width, 2.6) - np.abs(slates.middle) * 0.8 - np.abs(np.floor(back / 0.28)) * 0.28
            remnant = np.minimum(inset, left + 0.35 * slates.luck - 0.2)
            _lay(clay, part, remnant, slates, 1.75 + 0.14 * np.abs(back), self._climate.roofs[1])

    def _roof(self, clay: Clay, part: Window, nearest: NearestEdge) -> None:
        inset, along, _ = nearest
        colour = self._climate.roofs[self._seed % len(self._climate.roofs)]
        pitch = min(0.62, 1.15 / min(self._heart[2], ROOF_RUN))
        rows = inset / TILE_ROW
        tiles = _bond(along, inset, 0.24, TILE_ROW)
        slope = 1.05 + inset * pitch
        # Each row laps over the one below, which lies in its shade.
        lap = rows - np.floor(rows)
        brightness = (1.1 + 0.12 * tiles.luck - 0.3 * lap**2) * (0.68 + 0.32 * ramp(tiles.joint, -0.005, 0.025))
        clay.lay(part, inset > 0, slope - 0.03 * lap, tinted(colour, brightness * (1 + 0.1 * noise(part, 0.9, 4))))
        clay.lay(part, (inset > 0) & (inset < 0.05), slope + 0.02, pack("#3d2c20"))
        if self._heart[2] > ROOF_RUN:
            leads = _bond(part.xs, part.ys, 1.4, 0.7)
            _lay(clay, part, inset - ROOF_RUN + 0.01, leads, slope + 0.06, shade(self._climate.crag, 0.8))

    def _crag(self, clay: Clay, part: Window, nearest: NearestEdge) -> None:
        rubble = noise(part, 0.3, 6) + 0.5 * noise(part, 0.11, 7)
        rise = np.minimum(nearest.inset * 2.2, 0.2) * (1 + 0.3 * rubble)
        clay.lay(part, nearest.inset > 0, rise + 0.05, tinted(self._climate.crag, 0.66 + 0.08 * rubble))

    @cached_property
    def _ornaments(self) -> Model:
        model, chance = Model(), Random(self._seed)
        x, y, half_width = self._heart
        if self.kind == "rock":
            largest = min(half_width * 0.75, 1.2)
            radii = [largest * share for share in (1, 0.7, 0.45, 0.27, 0.16)]
            for x, y, radius in pack_discs(self.area, radii, 0.66, np.random.default_rng(self._seed)):
                paint = pack(vary(self._climate.crag, chance, 0.13))
                model.at(x, y, 0.18 + 0.55 * radius).boulder(radius * 1.1, paint, chance)
        elif self.kind == "building" and 2 * half_width >= NARROWEST_ROOF:
            self._chimney(model, x, y, half_width)
        elif self.kind == "ruin" and half_width > ROOMY_RUIN:
            self._wreckage(model, chance)
        return model

    def _chimney(self, model: Model, x: float, y: float, half_width: float) -> None:
        turn = math.degrees(self._cornerstone[2])
        top = min(1.05 + 0.62 * half_width, 2.2) + 0.15
        stack = model.at(x, y, top, turn).at(half_width * 0.3, half_width * 0.3, scale=min(1, half_width / 1.5))
        stack.plate([(-0.28, -0.28), (0.28, -0.28), (0.28, 0.28), (-0.28, 0.28)], 0, 0.06, pack(self._climate.stone))
        stack.ball((0, 0, 0.01), (0.15, 0.15, 0.01), pack("#221c18"))

    def _wreckage(self, model: Model, chance: Random) -> None:
        """Heaps of fallen stone, slates and timber, low enough for models to be seen among them."""
        heaps = pack_discs(self.area.buffer(-0.35), [0.9], 1.35, np.random.default_rng(self._seed))
        for number, (x, y, _) in enumerate(heaps):
            heap = model.at(x, y, 0.08, chance.uniform(0, 360))
            if number % 3 == 1:
                for plank in range(5):
                    left, end = plank * 0.23 - 0.58, chance.uniform(0.2, 0.7)
                    board = [(left, -0.55), (left + 0.21, -0.55), (left + 0.21, end), (left, end - 0.06)]
                    heap.plate(board, 0.1, 0.03, pack(vary("#7f5b38", chance, 0.16)))
            else:
                for _ in range(18):
                    self._rubble(heap.at(turn=chance.uniform(0, 360)).at(chance.uniform(0, 0.75)), 0.24, chance)
            if number % 3 == 0:
                heap.rod([(-0.8, chance.uniform(-0.4, 0.4), 0.1), (0.8, 0.2, 0.3)], [0.075, 0.07], pack("#553a25"))
        foot = self.area.buffer(-0.15).difference(self.area.buffer(-0.95))
        for x, y in spots(foot, foot.area * 5, np.random.default_rng(self._seed)).tolist():
            self._rubble(model.at(x, y, 0.12), 0.17, chance)
        x, y, turn = self._cornerstone
        cos, sin, span = math.cos(turn), math.sin(turn), min(self._heart[2], 2.6)
        for out in np.arange(0.8, span * 1.4, 0.62).tolist():
            length = span * chance.uniform(0.6, 1)
            ends = [(x + out * cos - way * length * sin, y + out * sin + way * length * cos) for way in (-1, 1)]
            rafter = shapely.get_coordinates(shapely.LineString(ends).intersection(self.area.buffer(-0.1))).tolist()
            if len(rafter) == 2:
                model.rod([(end_x, end_y, 1.6) for end_x, end_y in rafter], [0.06, 0.06], pack(vary("#553a25", chance)))

    def _rubble(self, model: Model, largest: float, chance: Random) -> None:
        model.boulder(chance.uniform(0.06, largest), pack(vary(shade(self._climate.stone, 0.92), chance, 0.16)), chance)
