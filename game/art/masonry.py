"""Walls, ruins, buildings and crags, raised on their exact footprints.

Stones and tiles are patterns in two measures, the distance from the nearest edge and the distance along it,
so that courses follow any outline and cost the same however many there are.
"""

from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.art.footprints import Footprint, Survey
from game.art.palette import Climate
from game.art.planting import pack_discs
from game.art.raster import Field, Window, noise, ramp, rgb, scramble
from game.art.sculpt import Clay, Model, pack, shade, vary

STRUCTURES = ("ruin", "wall", "rock", "building")
TALLEST = 2.4
RUIN_WALL = 0.5
NARROWEST_ROOF = 1.3
# A roof rises this far in from its eaves, and is flat beyond.
ROOF_RUN = 4.0
TILE_ROW = 0.26


class Stones(NamedTuple):
    joint: Field  # distance to the nearest joint
    luck: Field  # from -1 to 1, the same all over one stone
    middle: Field  # how far along the course the stone's middle is


def _course(along: Field, row: Field, row_joint: Field, length: float) -> Stones:
    place = along / length + scramble(row, 3) * 5
    place += 0.2 * np.sin(place * 2.3)  # some stones are longer than others
    number = np.floor(place)
    offset = (place - number - 0.5) * length
    ends = length / 2 - np.abs(offset)
    corner = 0.07
    joint = corner - np.hypot(np.maximum(corner - ends, 0), np.maximum(corner - row_joint, 0))
    return Stones(joint, scramble(number, row), along - offset)


def _bond(along: Field, across: Field, length: float, depth: float) -> Stones:
    row = np.floor(across / depth)
    return _course(along, row, depth * (0.5 - np.abs(across / depth - row - 0.5)), length)


def _tinted(colour: str, brightness: Field) -> NDArray[np.uint32]:
    red, green, blue = np.clip(rgb(colour) * 255 * brightness, 0, 255).astype(np.uint32)
    packed: NDArray[np.uint32] = red | green << 8 | blue << 16
    return packed


def _lay(clay: Clay, part: Window, where: Field, stones: Stones, top: Field | float, colour: str) -> None:
    """Dressed stones, rounded at the joints and dark within them, wherever `where` is positive."""
    rounding = 1 - ramp(stones.joint, 0, 0.07)
    brightness = (1 + 0.15 * stones.luck) * (0.5 + 0.5 * ramp(stones.joint, 0.002, 0.02))
    clay.lay(part, where > 0, top - 0.05 * rounding**2, _tinted(colour, brightness))


class Structure:
    def __init__(self, kind: str, area: BaseGeometry, climate: Climate) -> None:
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

    def raise_in(self, clay: Clay) -> None:
        part = clay.window.part(self.area.bounds)
        if not (part.width and part.height):
            return
        half_width = self._heart[2]
        survey = self._footprint.survey(part, min(half_width * 1.1 + 0.05, ROOF_RUN if self.kind == "building" else 1))
        if self.kind == "rock":
            self._crag(clay, part, survey)
        elif self.kind == "ruin":
            self._ruin(clay, part, survey)
        elif self.kind == "wall":
            self._wall(clay, part, survey, 0.45, shade(self._climate.stone, 0.9))
        elif 2 * half_width < NARROWEST_ROOF:
            self._wall(clay, part, survey, 1.5, shade(self._climate.stone, 0.72))
        else:
            self._roof(clay, part, survey)
        clay.press(self._ornaments.solids)

    def _wall(self, clay: Clay, part: Window, survey: Survey, height: float, colour: str) -> None:
        inset, along, edge = survey
        half_width = self._heart[2]
        # A wall that is thick enough shows a course on each side of its capstones.
        skirt = min(0.48 * half_width, 0.28) if half_width > 0.24 else 0
        if skirt:
            sides = _course(along, edge.astype(np.float32), inset, 0.42)
            _lay(clay, part, inset, sides, height * 0.6 + 0.04 * sides.luck, shade(colour, 0.9))
        caps = _course(along, np.zeros_like(along), inset - skirt, 0.33 if height < 1 else 0.55)
        caps = caps._replace(joint=np.minimum(caps.joint, inset - skirt - skirt * 0.2 * caps.luck))
        _lay(clay, part, caps.joint + 0.012 if skirt else inset, caps, height + 0.05 * caps.luck, colour)

    def _ruin(self, clay: Clay, part: Window, survey: Survey) -> None:
        inset, along, edge = survey
        stone = self._climate.stone
        (x0, y0), (x1, y1) = shapely.get_coordinates(self.area.minimum_rotated_rectangle)[:2].tolist()
        cos, sin = (np.array([x1 - x0, y1 - y0]) / np.hypot(x1 - x0, y1 - y0)).tolist()
        flags = _bond(part.xs * cos + part.ys * sin, part.ys * cos - part.xs * sin, 0.78, 0.6)
        _lay(clay, part, np.minimum(inset, flags.luck + 0.86), flags, 0.08, shade(stone, 0.62))
        thickness = min(RUIN_WALL, self._heart[2] * 0.5)
        blocks = _course(along, edge.astype(np.float32), np.minimum(inset, thickness - inset), 0.5)
        # Corners and long runs have fallen by different amounts, but a footing always marks the outline.
        standing = np.sin(blocks.middle * 0.8 + edge.astype(np.float32) * 2.1 + self._seed) + 0.25 * blocks.luck
        height = 0.16 + 0.22 * np.round(ramp(standing, -0.6, 1) * 6)
        blocks = blocks._replace(luck=blocks.luck * 0.6 + height * 1.1 - 1.2)
        _lay(clay, part, np.minimum(inset, thickness - inset), blocks, height, stone)

    def _roof(self, clay: Clay, part: Window, survey: Survey) -> None:
        inset, along, _ = survey
        colour = self._climate.roofs[self._seed % len(self._climate.roofs)]
        pitch = min(0.62, 1.15 / min(self._heart[2], ROOF_RUN))
        rows = inset / TILE_ROW
        tiles = _bond(along, inset, 0.24, TILE_ROW)
        slope = 1.05 + inset * pitch
        # Each row laps over the one below, which lies in its shade.
        lap = rows - np.floor(rows)
        brightness = (1.1 + 0.12 * tiles.luck - 0.3 * lap**2) * (0.68 + 0.32 * ramp(tiles.joint, -0.005, 0.025))
        clay.lay(part, inset > 0, slope - 0.03 * lap, _tinted(colour, brightness * (1 + 0.1 * noise(part, 0.9, 4))))
        clay.lay(part, (inset > 0) & (inset < 0.05), slope + 0.02, pack("#3d2c20"))
        leads = _bond(part.xs + 0 * part.ys, part.ys + 0 * part.xs, 1.4, 0.7)
        _lay(clay, part, inset - ROOF_RUN + 0.01, leads, slope + 0.06, shade(self._climate.crag, 0.8))

    def _crag(self, clay: Clay, part: Window, survey: Survey) -> None:
        rise = np.minimum(survey.inset * 2.2, 0.3 + 0.08 * noise(part, 0.3, 6))
        clay.lay(part, survey.inset > 0, rise + 0.05, pack(shade(self._climate.crag, 0.62)))

    @cached_property
    def _ornaments(self) -> Model:
        model, chance = Model(), Random(self._seed)
        x, y, half_width = self._heart
        if self.kind == "rock":
            largest = min(half_width * 0.85, 1.7)
            radii = [largest * share for share in (1, 0.7, 0.45, 0.27)]
            for x, y, radius in pack_discs(self.area, radii, 0.66, np.random.default_rng(self._seed)):
                paint = pack(vary(self._climate.crag, chance, 0.13))
                model.at(x, y, 0.25 + 0.25 * radius).boulder(radius * 1.08, paint, chance)
        elif self.kind == "building" and 2 * half_width >= NARROWEST_ROOF:
            self._chimney(model, x, y, half_width)
        elif self.kind == "ruin" and half_width > 1.3:
            self._wreckage(model, chance)
        return model

    def _chimney(self, model: Model, x: float, y: float, half_width: float) -> None:
        (x0, y0), (x1, y1) = shapely.get_coordinates(self.area.minimum_rotated_rectangle)[:2].tolist()
        turn = float(np.degrees(np.arctan2(y1 - y0, x1 - x0)))
        top = min(1.05 + 0.62 * half_width, 2.2) + 0.15
        stack = model.at(x, y, top, turn).at(half_width * 0.3, half_width * 0.3, scale=min(1, half_width / 1.5))
        stack.plate([(-0.28, -0.28), (0.28, -0.28), (0.28, 0.28), (-0.28, 0.28)], 0, 0.06, pack(self._climate.stone))
        stack.ball((0, 0, 0.01), (0.15, 0.15, 0.01), pack("#221c18"))

    def _wreckage(self, model: Model, chance: Random) -> None:
        """Heaps of fallen stone, slates and timber, low enough for models to be seen among them."""
        heaps = pack_discs(self.area.buffer(-0.35), [0.95], 1.7, np.random.default_rng(self._seed))
        for number, (x, y, _) in enumerate(heaps):
            heap = model.at(x, y, 0.08, chance.uniform(0, 360))
            if number % 2:
                for plank in range(5):
                    left, end = plank * 0.23 - 0.58, chance.uniform(0.2, 0.7)
                    board = [(left, -0.55), (left + 0.21, -0.55), (left + 0.21, end), (left, end - 0.06)]
                    heap.plate(board, 0.1, 0.03, pack(vary("#8d6239", chance, 0.16)))
            else:
                for _ in range(20):
                    rubble = heap.at(turn=chance.uniform(0, 360)).at(chance.uniform(0, 0.75))
                    rubble.boulder(chance.uniform(0.09, 0.24), pack(vary(self._climate.stone, chance, 0.16)), chance)
            heap.rod([(-0.8, chance.uniform(-0.4, 0.4), 0.1), (0.8, 0.2, 0.3)], [0.075, 0.07], pack("#553a25"))
