"""Carries out commissions, usually in a process of its own."""

import pygame
from pygame import Surface

from game.art.painting.miniatures import paint_miniature, paint_objective, paint_portrait
from game.art.painting.table_painter import Battlemap, Diorama, lay_out, paint_swatch
from game.art.serving.requests import Commission, Figure, Marker, Portrait, Swatch, Tile
from game.art.subjects import Scenery


class Painter:
    def __init__(self) -> None:
        self._table: Diorama | Battlemap | None = None

    def paint(self, commission: Commission, scenery: Scenery | None = None) -> Surface:
        """A tile comes with its scenery, unless the tile before it was of the same table."""
        if scenery:
            self._table = None  # so that two pictures are never held at once
            self._table = lay_out(scenery)
        match commission:
            case Tile(_, window):
                if self._table is None:
                    raise ValueError("this table could not be laid out")
                return self._table.paint(window)
            case Figure(pose, ppi):
                return paint_miniature(pose, ppi)
            case Portrait(pose, size):
                return paint_portrait(pose, size)
            case Marker(owner, ppi):
                return paint_objective(owner, ppi)
            case Swatch(kind, ground, size):
                return paint_swatch(kind, ground, size)


_painter = Painter()


def paint_pixels(commission: Commission, scenery: Scenery | None) -> tuple[tuple[int, int], bytes]:
    """The picture's size and pixels, which can be sent between processes."""
    picture = _painter.paint(commission, scenery)
    return picture.size, pygame.image.tobytes(picture, "BGRA")
