"""Finds room on the screen for a label: near what it names, and over no base and no other label."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pygame import Rect

from game.geometry.shapes import Disc, Point, Shape, heading
from game.ui.table.camera import Camera

# Design units between a label and its subject.
NEAR = (5, 14, 26, 42, 62)
FAR = (*NEAR, 86, 116, 150, 200)
# Above and below come first: a label is wide, so it stays closest there.
_WAYS = [heading(turn) for turn in (0, 180, 90, 270, *range(45, 360, 90), *range(22, 360, 45))]
# What each fault of a place costs, in design units of distance.
_CROSSES_A_BASE = 9
_CROSSES_A_LABEL = 40
_BESIDE_A_STRANGER = 24
_HIDES_SCENERY = 16


class Place(NamedTuple):
    """`anchor` is the point on the subject that the label's line goes to. `way` and `gap` lead from there to it."""

    rect: Rect
    anchor: Point
    way: int
    gap: float


def rects_under(camera: Camera, shapes: Sequence[Shape]) -> list[Rect]:
    """Rects that between them cover the shapes. A slanting box is cut up, since one rect round it is mostly air."""
    (left, top), ppi = camera.origin, camera.ppi
    rects = []
    for shape in shapes:
        if isinstance(shape, Disc):
            middles, across, down = [shape.at], shape.radius, shape.radius
        else:
            sine, cosine = abs(shape.ahead[0]), abs(shape.ahead[1])
            slants = min(sine, cosine) > 0.01
            files, ranks = (math.ceil(2 * half) if slants else 1 for half in (shape.half_width, shape.half_depth))
            width, depth = shape.half_width / files, shape.half_depth / ranks
            cells = product(range(1 - files, files, 2), range(1 - ranks, ranks, 2))
            middles = [shape.place(file * width, rank * depth) for file, rank in cells]
            across, down = width * cosine + depth * sine, width * sine + depth * cosine
        size = 2 * across * ppi + 2, 2 * down * ppi + 2
        rects += [Rect((left + (x - across) * ppi, top + (y - down) * ppi), size) for x, y in middles]
    return rects


class FreeSpace:
    """The part of the table in view, less the `bases` and whatever has been put in `labels`. All is in pixels."""

    def __init__(self, camera: Camera, scale: float, bases: list[Rect], labels: Sequence[Rect] = ()) -> None:
        self.camera, self.scale = camera, scale
        self.view = camera.table_rect.clip(camera.rect)
        self.bases, self.labels = bases, list(labels)
        # Better left in sight, but not at any price.
        self.scenery: list[Rect] = []
        self._lines: list[tuple[Point, Point]] = []

    def is_free(self, rect: Rect) -> bool:
        return self.view.contains(rect) and rect.collidelist(self.labels) < 0 and rect.collidelist(self.bases) < 0

    def take(self, place: Place) -> None:
        self.labels.append(place.rect.inflate(2, 2))
        if place.gap > NEAR[0]:
            self._lines.append(line_to(place.rect, self.camera.to_screen(place.anchor)))

    def again(self, size: tuple[int, int], subject: Sequence[Shape], old: Place) -> Place | None:
        """On the same side of the subject as before, so that labels keep still, unless that is now far or crowded."""
        if old.gap > NEAR[1]:
            return None
        anchor = self._outermost(subject, _WAYS[old.way])
        pixel = self.camera.to_screen(anchor)
        place = Place(self._rect(size, pixel, old.way, old.gap), anchor, old.way, old.gap)
        if not (self.view.collidepoint(pixel) and self.is_free(place.rect)):
            return None
        return None if self._strangers(self._surroundings(place), rects_under(self.camera, subject)) else place

    def find(
        self, size: tuple[int, int], subject: Sequence[Shape], gaps: Sequence[float] = FAR, behind: Point = (0, 0)
    ) -> Place | None:
        """The place that most plainly belongs to the subject, if any is free. Of equals, the one most `behind` it."""
        own = rects_under(self.camera, subject)
        reach = 2 * round(gaps[-1] * self.scale)
        around = own[0].unionall(own).inflate(reach + 2 * size[0], reach + 2 * size[1])
        strangers = self._strangers(around, own)
        best, least = None, math.inf
        for place in self._places(size, subject, gaps):
            if place.gap >= least:
                break
            across, down = _WAYS[place.way]
            ahead = 1 - across * behind[0] - down * behind[1]
            if self.is_free(place.rect) and (cost := self._cost(place, strangers) + ahead) < least:
                best, least = place, cost
        return best

    def _strangers(self, around: Rect, own: Sequence[Rect]) -> list[Rect]:
        own_corners = {rect.topleft for rect in own}
        return [self.bases[n] for n in around.collidelistall(self.bases) if self.bases[n].topleft not in own_corners]

    def _surroundings(self, place: Place) -> Rect:
        """A label seems to belong to whatever is in here."""
        return place.rect.inflate(12 * self.scale, 12 * self.scale)

    def _places(self, size: tuple[int, int], subject: Sequence[Shape], gaps: Sequence[float]) -> Iterator[Place]:
        anchors: list[Point] = []
        for gap, (number, way) in product(gaps, enumerate(_WAYS)):
            if number == len(anchors):
                anchors.append(self._outermost(subject, way))
            if self.view.collidepoint(pixel := self.camera.to_screen(anchors[number])):
                yield Place(self._rect(size, pixel, number, gap), anchors[number], number, gap)

    def _rect(self, size: tuple[int, int], pixel: Point, way: int, gap: float) -> Rect:
        (across, down), (width, height) = _WAYS[way], size
        longer, apart = max(abs(across), abs(down)), gap * self.scale
        x = pixel[0] + across * apart + (across / longer - 1) * width / 2
        y = pixel[1] + down * apart + (down / longer - 1) * height / 2
        return Rect(round(x), round(y), width, height).clamp(self.view)

    def _cost(self, place: Place, strangers: list[Rect]) -> float:
        line = line_to(place.rect, self.camera.to_screen(place.anchor))
        span = Rect(line[0], (0, 0)).union(Rect(line[1], (1, 1))).inflate(2, 2)
        bases = sum(bool(strangers[n].clipline(*line)) for n in span.collidelistall(strangers))
        labels = sum(bool(self.labels[n].clipline(*line)) for n in span.collidelistall(self.labels))
        labels += sum(bool(place.rect.clipline(*other)) for other in self._lines)
        crowded = self._surroundings(place).collidelist(strangers) >= 0
        faults = _CROSSES_A_BASE * bases + _CROSSES_A_LABEL * labels + _BESIDE_A_STRANGER * crowded
        return place.gap + faults + _HIDES_SCENERY * (place.rect.collidelist(self.scenery) >= 0)

    @staticmethod
    def _outermost(subject: Sequence[Shape], way: Point) -> Point:
        across, down = way
        shape = max(subject, key=lambda shape: shape.at[0] * across + shape.at[1] * down)
        x, y = shape.at
        if isinstance(shape, Disc):
            reach = shape.radius
        else:
            right, ahead = shape.local((x + across, y + down))
            reach = 1 / max(abs(right) / shape.half_width, abs(ahead) / shape.half_depth)
        return x + across * reach, y + down * reach


def line_to(rect: Rect, pixel: Point) -> tuple[Point, Point]:
    """From just inside a label, where it is nearest to the pixel."""
    inset = min(6, rect.height // 2)
    x, y = pixel
    return (min(max(x, rect.left + inset), rect.right - inset), min(max(y, rect.top + 2), rect.bottom - 2)), pixel
