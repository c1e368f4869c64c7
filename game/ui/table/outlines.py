"""What tells a unit from its neighbours: its colour round its bases, and which way a block faces."""

import pygame
from pygame import Rect, Surface

from game.geometry.chains import shortest_links
from game.geometry.shapes import Point, shifted
from game.rules.units import Band, Block
from game.ui.table.camera import Camera
from game.ui.table.pen import CASING, Pen

# The colour round a base, in inches, and the scale past which it grows no thicker.
_RIM = 0.17
_THICKEST_PPI = 26
# Models further apart than this are not joined up: they have strayed.
_LONGEST_LINK = 2.05
_ARROW = 13

Links = list[tuple[Point, Point]]


def links_of(band: Band) -> Links:
    bases = band.bases
    return [
        (bases[one].at, bases[other].at) for one, other, gap in shortest_links(bases) if _RIM < gap <= _LONGEST_LINK
    ]


def _rim_pixels(ppi: float) -> float:
    return _RIM * min(ppi, _THICKEST_PPI)


def draw_rims(surface: Surface, origin: Point, ppi: float, band: Band, links: Links, colour: str) -> None:
    """Quick and jagged, for a band or a camera in motion."""
    (left, top), paint, rim = origin, pygame.Color(colour), _rim_pixels(ppi)
    width = round(1.5 * rim)
    for (x, y), (to_x, to_y) in links:
        pygame.draw.line(surface, paint, (left + x * ppi, top + y * ppi), (left + to_x * ppi, top + to_y * ppi), width)
    for (x, y), radius in band.bases:
        pygame.draw.circle(surface, paint, (left + x * ppi, top + y * ppi), radius * ppi + rim + 0.5)


def rims_picture(band: Band, links: Links, colour: str, ppi: float) -> tuple[Surface, int, int]:
    """The same, smooth and with a dark edge, and how many pixels from the table's corner it begins."""
    left, top, right, bottom = (round(edge * ppi) for edge in band.bounds.grown(_RIM + 3 / ppi))
    picture, rim = Surface((right - left, bottom - top), pygame.SRCALPHA), _rim_pixels(ppi)

    def pixel(at: Point) -> Point:
        return at[0] * ppi - left - 0.5, at[1] * ppi - top - 0.5

    for paint, edge in ((CASING, 1), (colour, 0)):
        for start, end in links:
            pygame.draw.aaline(picture, paint, pixel(start), pixel(end), round(1.5 * rim) + 2 * edge)
        for at, radius in band.bases:
            pygame.draw.aacircle(picture, paint, pixel(at), round(radius * ppi + rim) + edge)
    # Most of it is clear, which run-length encoding skips.
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture, left, top


def draw_edge(pen: Pen, block: Block, colour: str) -> None:
    """Just inside the footprint, so that blocks in contact each keep their own. The front is the heavy side."""
    surface, camera = pen.surface, pen.camera
    width = max(2, round(0.65 * _rim_pixels(camera.ppi)))
    corners = [camera.to_screen(corner) for corner in block.box.corners((width / 2 + 0.5) / camera.ppi)]
    left, right = map(camera.to_screen, block.box.corners((width + 0.5) / camera.ppi)[:2])
    pygame.draw.lines(surface, colour, True, corners, width)
    pygame.draw.line(surface, colour, left, right, 2 * width + 1)
    pygame.draw.aalines(surface, CASING, True, [camera.to_screen(corner) for corner in block.box.corners()])


def arrow_rect(camera: Camera, scale: float, block: Block) -> Rect:
    size = round(_ARROW * scale)
    x, y = shifted(camera.to_screen(block.at), block.box.ahead, size * 0.72 + 2)
    return Rect(round(x - size / 2), round(y - size / 2), size, size)


def draw_arrow(pen: Pen, block: Block, colour: str) -> None:
    tip = shifted(block.at, block.box.ahead, (pen.painter.px(_ARROW) * 1.2 + 2) / pen.camera.ppi)
    pen.pointer(tip, block.at, colour, _ARROW)
