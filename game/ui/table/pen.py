"""Draws lines, rings, areas and tapes on the table. Places and radii are inches; widths are design units."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.geometry.polygons import parts, ring_points
from game.geometry.shapes import Bounds, Disc, Point, Polygon, Shape, between, rotated, shifted, towards
from game.rules.movement.placing import compass
from game.rules.wording import inches
from game.ui.kit import Painter, theme
from game.ui.kit.cache import keep_pictures
from game.ui.table.camera import Camera

CASING = "#14110e"
REACH = "#7cc4ff"
DANGER = "#ff4d3d"
# In pixels of radius. A larger ring is quicker drawn afresh than copied.
_LARGEST_KEPT_RING = 120
# An area as its outer rings and its holes.
Region = tuple[tuple[Polygon, ...], tuple[Polygon, ...]]


def region_of(area: BaseGeometry) -> Region:
    pieces = parts(shapely.simplify(area, 0.01))
    holes = (ring_points(hole) for piece in pieces for hole in piece.interiors)
    return tuple(ring_points(piece.exterior) for piece in pieces), tuple(holes)


def covers(region: Region, point: Point) -> bool:
    """Inside an odd number of its rings."""
    return sum(bool(shapely.contains_xy(shapely.Polygon(ring), *point)) for rings in region for ring in rings) % 2 == 1


def area_of(shapes: Iterable[Shape], margin: float = 0.0) -> BaseGeometry:
    """The ground under some bases, and within `margin` of them."""
    return shapely.union_all(
        [
            shapely.Point(shape.at).buffer(shape.radius + margin, 8)
            if isinstance(shape, Disc)
            else shapely.Polygon(shape.corners()).buffer(margin, 8)
            for shape in shapes
        ]
    )


@keep_pictures(megabytes=8)
def _ring(radius: int, width: int, colour: str) -> Surface:
    picture = Surface((2 * radius + 6, 2 * radius + 6), pygame.SRCALPHA)
    middle = radius + 3, radius + 3
    pygame.draw.aacircle(picture, CASING + "a0", middle, radius + 1, width + 2)
    pygame.draw.aacircle(picture, colour, middle, radius, width)
    return picture


def _draw_faint_ring(surface: Surface, centre: Point, radius: float, width: int, colour: str) -> None:
    rim = [shifted(centre, way, radius) for way in compass(60)]
    for start, end in zip(rim[::2], rim[1::2], strict=True):
        pygame.draw.aaline(surface, colour, start, end, width)


@keep_pictures(megabytes=4)
def _faint_ring(radius: int, width: int, colour: str) -> Surface:
    middle = radius + width + 1
    picture = Surface((2 * middle, 2 * middle), pygame.SRCALPHA)
    picture.fill((*pygame.Color(colour)[:3], 0))
    _draw_faint_ring(picture, (middle, middle), radius, width, colour)
    return picture


@keep_pictures(megabytes=24)
def _wash(region: Region, ppi: float, left: int, top: int, width: int, height: int, colour: str) -> Surface:
    picture = Surface((width, height), pygame.SRCALPHA)
    outers, holes = region
    rings = [(ring, colour) for ring in outers] + [(ring, "#00000000") for ring in holes]
    # The largest first, so that an island in a hole is painted after the hole.
    for ring, paint in sorted(rings, key=lambda each: min(each[0])):
        pygame.draw.polygon(picture, paint, [(x * ppi - left, y * ppi - top) for x, y in ring])
    return picture


class Pen:
    def __init__(self, painter: Painter, camera: Camera) -> None:
        self.painter, self.camera = painter, camera
        self.surface = painter.surface

    def line(
        self, points: Sequence[Point], colour: str, width: float = 2, closed: bool = False, cased: bool = True
    ) -> None:
        pixels = [self.camera.to_screen(point) for point in points]
        self._strokes(list(pairwise(pixels + pixels[:1] if closed else pixels)), colour, width, cased)

    def dashes(self, points: Sequence[Point], colour: str, width: float = 2, closed: bool = False) -> None:
        pixels = [self.camera.to_screen(point) for point in points]
        self._strokes(list(_dashed(pixels + pixels[:1] if closed else pixels, self.painter.px(8))), colour, width, True)

    def arrow(self, points: Sequence[Point], colour: str = theme.WHITE) -> None:
        """A dashed path with a head."""
        if len(points) > 1 and math.dist(points[0], points[-1]) * self.camera.ppi > self.painter.px(12):
            self.dashes(points, colour)
            self.pointer(points[-1], points[-2], colour)

    def pointer(self, tip: Point, tail: Point, colour: str, size: float = 13) -> None:
        """An arrowhead."""
        point = self.camera.to_screen(tip)
        back = towards(point, self.camera.to_screen(tail), self.painter.px(size))
        corners = [point, rotated(back, point, 30), between(point, back, 0.7), rotated(back, point, -30)]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, CASING, True, corners)

    def ring(self, at: Point, radius: float, colour: str, width: float = 2) -> None:
        pixels, thickness = round(radius * self.camera.ppi), max(1, self.painter.px(width))
        if pixels < _LARGEST_KEPT_RING:
            self.painter.stamp(_ring(pixels, thickness, colour), self.camera.to_screen(at))
        else:
            self.line([shifted(at, way, radius) for way in compass(90)], colour, width, True)

    def faint_ring(self, at: Point, radius: float, colour: str) -> None:
        """Dotted, for what is always there."""
        (x, y), pixels, width = self.camera.to_screen(at), radius * self.camera.ppi, max(1, self.painter.px(2))
        if pixels < _LARGEST_KEPT_RING:
            self.painter.stamp(_faint_ring(round(pixels), width, colour), (x, y))
        else:
            _draw_faint_ring(self.surface, (x, y), pixels, width, colour)

    def outline(self, shape: Shape, colour: str, width: float = 2, margin: float = 0.08) -> None:
        """Round a base."""
        if isinstance(shape, Disc):
            self.ring(shape.at, shape.radius + margin + self.painter.px(width) / self.camera.ppi, colour, width)
        else:
            self.line(shape.corners(-margin), colour, width, closed=True)

    def area(
        self, region: Region, fill: str | None, edge: str | None = None, width: float = 1.5, cased: bool = False
    ) -> None:
        """`fill` should be translucent: #rrggbbaa."""
        outers, holes = region
        if fill and outers:
            camera = self.camera
            xs, ys = zip(*(point for ring in outers for point in ring), strict=True)
            left, top = camera.to_screen((min(xs), min(ys)))
            right, bottom = camera.to_screen((max(xs), max(ys)))
            if place := Rect(left, top, right - left + 2, bottom - top + 2).clip(self.surface.get_clip()):
                corner = place.move(-camera.origin[0], -camera.origin[1])
                self.surface.blit(_wash(region, camera.ppi, corner.left, corner.top, *place.size, fill), place)
        for ring in outers + holes if edge else ():
            self.line(ring, edge or CASING, width, closed=True, cased=cased)

    def patch(self, polygon: Polygon, fill: str | None, edge: str | None = None, width: float = 1.5) -> None:
        self.area(((polygon,), ()), fill, edge, width)

    def tape(self, start: Point, end: Point, colour: str = theme.TAPE, label: str | None = None) -> None:
        """A tape measure, marked in inches, with its reading in the middle."""
        length, width = math.dist(start, end), self.painter.px(3.5)
        first, last = self.camera.to_screen(start), self.camera.to_screen(end)
        self._strokes([(first, last)], colour, 7, True)
        for inch in range(1, min(math.ceil(length), 400) if self.camera.ppi > 6 else 0):
            mark = between(first, last, inch / length)
            edge = towards(mark, first, width)
            pygame.draw.aaline(self.surface, "#4a370e", rotated(edge, mark, 90), rotated(edge, mark, -90))
        if label != "":
            self.label(label or inches(length), between(start, end, 0.5), colour, theme.ON_GOLD)

    def label(
        self, text: str, at: Point, fill: str = "#17324f", ink: str = theme.WHITE, size: float = 15, lift: float = 0
    ) -> Rect:
        """A reading on a lozenge, kept within the view. `lift` raises it by so many design units."""
        painter, style = self.painter, theme.Style(size, "bold", ink)
        rect = Rect(0, 0, painter.text_width(text, style) + painter.px(size * 1.1), painter.px(size * 1.65))
        x, y = self.camera.to_screen(at)
        rect.center = round(x), round(y) - painter.px(lift)
        if self.camera.rect.inflate(rect.size).collidepoint(x, y):
            rect.clamp_ip(self.camera.rect)
        painter.box(rect, theme.Finish(fill, CASING, radius=99, edge_width=1.5))
        painter.text(text, rect.center, style, align="centre")
        return rect

    def tag(self, text: str, bounds: Bounds, fill: str, ink: str = theme.WHITE, below: bool = False) -> None:
        """A small label just over a unit, or just under it."""
        at = bounds.middle[0], bounds.bottom if below else bounds.top
        self.label(text, at, fill, ink, 12.5, lift=-13 if below else 13)

    def _strokes(self, strokes: Sequence[tuple[Point, Point]], colour: str, width: float, cased: bool) -> None:
        thickness, clip = max(1, self.painter.px(width)), self.surface.get_clip().inflate(20, 20)
        seen = [stroke for stroke in strokes if clip.clipline(*stroke)]
        for paint, pixels in [(CASING, thickness + 2)] * cased + [(colour, thickness)]:
            for start, end in seen:
                pygame.draw.aaline(self.surface, paint, start, end, pixels)


def _dashed(pixels: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    period, travelled = dash * 1.7, 0.0
    for start, end in pairwise(pixels):
        length = math.dist(start, end)
        for number in range(int(travelled / period), int((travelled + length) / period) + 1):
            first, last = max(number * period - travelled, 0.0), min(number * period + dash - travelled, length)
            if first < last:
                yield between(start, end, first / length), between(start, end, last / length)
        travelled += length
