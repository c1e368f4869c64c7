"""Paints the requested pictures, usually in a process of its own."""

import pygame
from pygame import Surface

from game.art.painting.miniatures import paint_miniature, paint_portrait
from game.art.painting.objectives import paint_objective
from game.art.painting.table_painter import Battlemap, TablePainter, lay_out, paint_swatch
from game.art.serving.requests import Figure, Marker, Portrait, Request, Swatch, Tile
from game.art.subjects import Scenery


class Renderer:
    def __init__(self) -> None:
        self._table: TablePainter | Battlemap | None = None

    def paint(self, request: Request, scenery: Scenery | None = None) -> Surface:
        """A tile comes with its scenery, unless the tile before it was of the same table."""
        if scenery:
            self._table = None  # so that two pictures are never held at once
            self._table = lay_out(scenery)
        match request:
            case Tile(_, window):
                if self._table is None:
                    raise ValueError("this table could not be laid out")
                return self._table.paint(window)
            case Figure(pose, ppi):
                return paint_miniature(pose, ppi)
            case Portrait(pose, size):
                return paint_portrait(pose, size)
            case Marker(owner, look, ppi):
                return paint_objective(owner, look, ppi)
            case Swatch(kind, ground, size):
                return paint_swatch(kind, ground, size)


_renderer = Renderer()


def paint_pixels(request: Request, scenery: Scenery | None) -> tuple[tuple[int, int], bytes]:
    """The picture's size and pixels, which can be sent between processes."""
    picture = _renderer.paint(request, scenery)
    return picture.size, pygame.image.tobytes(picture, "BGRA")
