"""Grids of pixels laid over the table, and the noise and blur that work on them.

A field is indexed [row, column], and a picture [channel, row, column], with channels from 0 to 1.
Noise depends only on a pixel's place on the table, so tiles meet without seams and agree at every scale.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageFilter

# Single precision in practice, for speed.
Field = NDArray[np.floating]
Mask = NDArray[np.bool_]
Bounds = tuple[float, float, float, float]

_LATTICE = np.random.default_rng(7).random((256, 256), dtype=np.float32) * 2 - 1


class Window(NamedTuple):
    """A rectangle of pixels on the grid that has `ppi` pixels to the inch and a corner at the origin."""

    left: int
    top: int
    width: int
    height: int
    ppi: float

    @staticmethod
    def around(bounds: Bounds, ppi: float) -> "Window":
        left, top = math.floor(bounds[0] * ppi), math.floor(bounds[1] * ppi)
        return Window(left, top, math.ceil(bounds[2] * ppi) - left, math.ceil(bounds[3] * ppi) - top, ppi)

    @property
    def xs(self) -> Field:
        """Each column's centre in inches, as a row that broadcasts over a field."""
        return ((np.arange(self.left, self.left + self.width, dtype=np.float32) + 0.5) / self.ppi)[None, :]

    @property
    def ys(self) -> Field:
        return ((np.arange(self.top, self.top + self.height, dtype=np.float32) + 0.5) / self.ppi)[:, None]

    def bounds(self, margin: float = 0) -> Bounds:
        left, top = self.left / self.ppi, self.top / self.ppi
        return left - margin, top - margin, left + self.width / self.ppi + margin, top + self.height / self.ppi + margin

    def part(self, bounds: Bounds) -> "Window":
        """The pixels of this window that touch `bounds`; there may be none."""
        wanted = Window.around(bounds, self.ppi)
        left, top = max(self.left, wanted.left), max(self.top, wanted.top)
        right = min(self.left + self.width, wanted.left + wanted.width)
        bottom = min(self.top + self.height, wanted.top + wanted.height)
        return Window(left, top, max(0, right - left), max(0, bottom - top), self.ppi)

    def slices(self, part: "Window") -> tuple[slice, slice]:
        row, column = part.top - self.top, part.left - self.left
        return slice(row, row + part.height), slice(column, column + part.width)

    def finer(self, times: int) -> "Window":
        return Window(self.left * times, self.top * times, self.width * times, self.height * times, self.ppi * times)

    def field(self, value: float = 0) -> Field:
        return np.full((self.height, self.width), value, np.float32)


@cache
def rgb(colour: str) -> Field:
    """A colour that broadcasts over a picture."""
    return np.array(pygame.Color(colour).normalized[:3], np.float32)[:, None, None]


def ramp(values: Field, start: float, end: float) -> Field:
    """0 at `start`, 1 at `end`, and level beyond both."""
    shares: Field = np.clip((values - start) * (1 / (end - start)), 0, 1)
    return shares


def mix(picture: Field, colour: str | Field, cover: Field) -> None:
    """Brush `colour` over the picture, in place."""
    picture += ((rgb(colour) if isinstance(colour, str) else colour) - picture) * cover


def scramble(first: Field, second: Field | int) -> Field:
    """A fixed random value from -1 to 1 for each pair of whole numbers."""
    values: Field = _LATTICE[first.astype(np.int32) & 255, np.asarray(second, np.int32) & 255]
    return values


def _knots(places: Field, offset: int) -> tuple[NDArray[np.int32], Field]:
    cells = np.floor(places)
    within = places - cells
    return cells.astype(np.int32) + offset, within * within * (3 - 2 * within)


def noise(window: Window, size: float, seed: int, stretch: float = 1) -> Field:
    """Smooth blotches `size` inches across, from -1 to 1. Those too small for the pixels fade away."""
    columns, across = _knots(window.xs[0] / (size * stretch) + seed * 0.37, seed * 53)
    rows, down = _knots(window.ys[:, 0] / size + seed * 0.61, seed * 97)
    lattice = _LATTICE[np.arange(rows[0], rows[-1] + 2) & 255] * min(1, size * window.ppi / 1.3)
    lines = lattice[:, columns & 255] * (1 - across) + lattice[:, (columns + 1) & 255] * across
    rows -= rows[0]
    blotches: Field = lines[rows] + np.diff(lines, axis=0)[rows] * down[:, None]
    return blotches


def clouds(window: Window, size: float, seed: int, octaves: int = 3) -> Field:
    total = window.field()
    for octave in range(octaves):
        total += noise(window, size / 2.13**octave, seed + octave) * (0.58**octave / 1.3)
    return total


def smooth(values: Field, radius: float) -> Field:
    """The mean over a square that reaches `radius` pixels each way."""
    reach = max(1, round(radius))
    span = 2 * reach + 1
    for _ in range(2):
        sums = np.cumsum(np.pad(values, ((0, 0), (reach + 1, reach)), mode="edge"), axis=1, dtype=np.float32)
        values = np.ascontiguousarray(((sums[:, span:] - sums[:, :-span]) / span).T)
    return values


def feather(mask: Mask, radius: float) -> Field:
    """The mask with soft edges."""
    image = Image.fromarray(mask.view(np.uint8) * np.uint8(255)).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(image, np.float32) * (1 / 255)


def shrink(values: Field, times: int) -> Field:
    """The mean of each square of `times` pixels, of a field or a picture. With 1, jagged edges are softened."""
    if times == 1:
        values = values.copy()
        for lines in (values, values.swapaxes(-1, -2)):
            lines[..., 1:-1] = 0.64 * lines[..., 1:-1] + 0.18 * (lines[..., :-2] + lines[..., 2:])
        return values
    total = np.zeros_like(values[..., ::times, ::times])
    for row in range(times):
        for column in range(times):
            total += values[..., row::times, column::times]
    return total / times**2


def to_surface(picture: Field, alpha: Field | None = None) -> pygame.Surface:
    _, height, width = picture.shape
    pixels = np.full((height, width, 4), 255, np.uint8)
    for channel, values in enumerate([*picture[::-1]] if alpha is None else [*picture[::-1], alpha]):
        pixels[..., channel] = np.clip(values * 255 + 0.5, 0, 255)
    return pygame.image.frombytes(pixels.tobytes(), (width, height), "BGRA")
