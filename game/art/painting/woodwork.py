"""Bridges, doors and windows, each built along its own length."""

import math
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.art.painting.footprints import Footprint
from game.art.painting.masonry import tinted
from game.art.painting.palette import BONE, GLASS, GOLD, OAK, PLANKS, SOOT, Climate
from game.art.painting.raster import Field, Window, noise, ramp, scramble
from game.art.painting.sculpt import Clay, Model, pack, shade

OPENINGS = ("door", "window")
# A thinner door or window is drawn this thick, or it could not be seen on a whole table.
THINNEST_OPENING = 0.42
PLANK = 0.34
DECK = 0.5


def _edges(area: BaseGeometry) -> list[shapely.LineString]:
    rings = shapely.get_rings(shapely.get_parts(area))
    return [shapely.LineString(ends) for ring in rings for ends in pairwise(ring.coords)]


def _direction(edge: shapely.LineString) -> float:
    (x0, y0), (x1, y1) = edge.coords
    return math.atan2(y1 - y0, x1 - x0)


def _measures(part: Window, x: float, y: float, direction: float) -> tuple[Field, Field]:
    """How far each pixel lies along the line through a point, and how far to its side."""
    cos, sin, right, down = math.cos(direction), math.sin(direction), part.xs - x, part.ys - y
    return right * cos + down * sin, down * cos - right * sin


class Bridge:
    """Planks between railings. It runs the way of the edge that passes over most water, or else of the longest."""

    def __init__(self, area: shapely.Polygon, water: BaseGeometry) -> None:
        self.area, self._footprint = area, Footprint.of(area)
        self._span = _direction(max(_edges(area), key=lambda edge: (edge.intersection(water).length, edge.length)))

    def raise_in(self, clay: Clay) -> None:
        part = clay.window.part(self.area.bounds)
        if not (part.width and part.height):
            return
        along, aside = _measures(part, 0, 0, self._span)
        plank = np.floor(along / PLANK)
        luck, joint = scramble(plank, 11), PLANK * (0.5 - np.abs(along / PLANK - plank - 0.5))
        grain = np.sin(along * 70 + np.sin(aside * 2.2 + luck * 9) * 2.5) * min(1, part.ppi / 80)
        brightness = (1 + 0.14 * luck + 0.05 * grain + 0.08 * noise(part, 0.7, 4)) * (0.4 + 0.6 * ramp(joint, 0, 0.03))
        height = DECK + 0.012 * luck + 0.02 * ramp(joint, 0, 0.05)
        clay.lay(part, self._footprint.covers(part), height, tinted(PLANKS, brightness))
        clay.press(self._railings.solids)

    @cached_property
    def _railings(self) -> Model:
        model = Model()
        for edge in _edges(self.area.buffer(-0.13, join_style="mitre")):
            turn, (x, y) = _direction(edge), edge.coords[0]
            if abs(math.cos(turn - self._span)) > 0.7:
                side = model.at(x, y, DECK + 0.4, math.degrees(turn))
                side.at(edge.length / 2).box(edge.length / 2, 0.09, 0.04, pack(shade(OAK, 0.8)))
                for along in np.linspace(0, edge.length, math.ceil(edge.length / 1.3) + 1).tolist():
                    side.at(along, 0, 0.16).box(0.14, 0.14, 0.07, pack(PLANKS))
        return model


class Opening:
    """Between two stone jambs: a door of oak with iron straps and a brass ring, or a window of pale panes."""

    def __init__(self, kind: str, area: shapely.Polygon, climate: Climate) -> None:
        outline = shapely.oriented_envelope(area)
        length = max(_edges(outline), key=lambda edge: edge.length)
        self._kind, self._climate, self._centre = kind, climate, (outline.centroid.x, outline.centroid.y)
        self._direction, self._half_length = _direction(length), length.length / 2
        thickness = outline.area / length.length
        self._half_width = max(thickness, THINNEST_OPENING) / 2
        self._leaf = area.buffer(self._half_width - thickness / 2, join_style="mitre")
        self._footprint = Footprint.of(self._leaf)
        # Jambs and rings stand a little proud of the leaf.
        self.area = self._leaf.buffer(0.35, quad_segs=2)

    def raise_in(self, clay: Clay) -> None:
        part = clay.window.part(self._leaf.bounds)
        if part.width and part.height:
            inset = self._footprint.inset(part, 0.2)
            along, aside = _measures(part, *self._centre, self._direction)
            bays = max(2, round(self._half_length / 0.3))
            bay = (along / self._half_length + 1) * bays / 2
            from_bar = np.abs(bay - np.round(bay)) * 2 * self._half_length / bays
            if self._kind == "door":
                paint = tinted(OAK, 0.6 + 0.45 * ramp(np.abs(np.sin(aside * 26)), 0, 0.45))
                paint[from_bar < 0.04] = pack("#34302e", 0.3)
            else:
                paint = tinted(GLASS, 1 + 0.35 * ramp(np.sin((along + aside) * 9), 0.3, 1))
                paint[(from_bar < 0.035) | (inset < 0.085)] = pack("#ffffff")
            paint[inset < 0.035] = pack(SOOT)
            clay.lay(part, inset > 0, 1.52 + np.minimum(inset, 0.04), paint)
        clay.press(self._fittings.solids)

    @cached_property
    def _fittings(self) -> Model:
        model = Model()
        frame = model.at(*self._centre, 1.6, math.degrees(self._direction))
        reach = min(self._half_width, 0.5)
        for way in (-1, 1):
            if self._half_width <= reach:
                jamb = BONE if self._kind == "window" else self._climate.stone
                frame.at(way * self._half_length, 0, 0.1).box(0.11, reach + 0.08, 0.05, pack(jamb))
            if self._kind == "door":
                frame.at(0, way * (reach + 0.07)).hoop(0.11, 0.045, pack(GOLD, 1))
        return model
