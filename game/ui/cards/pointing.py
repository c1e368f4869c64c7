"""Which unit the mouse is on, and lighting up its places in the panels."""

from pygame import Rect

from game.geometry.shapes import Point
from game.ui.kit import Painter, theme

_LIT = theme.Finish("#ffffff30", theme.WHITE, edge_width=2)


class Pointing:
    """A cached panel is not drawn on every frame, so each notes here where it last put its units."""

    def __init__(self) -> None:
        self.unit: str | None = None
        self._panels: dict[str, list[tuple[Rect, str]]] = {}

    def begin(self, panel: str) -> list[tuple[Rect, str]]:
        """An empty list, for the panel to fill with places and their units."""
        self._panels[panel] = []
        return self._panels[panel]

    def light(self, painter: Painter) -> None:
        """Over the panels, so that they need not be drawn again as the mouse goes from unit to unit."""
        for places in self._panels.values():
            for rect in (rect for rect, id in places if id == self.unit):
                painter.box(rect, _LIT)

    def at(self, pixel: Point) -> str | None:
        return next((id for places in self._panels.values() for rect, id in places if rect.collidepoint(pixel)), None)
