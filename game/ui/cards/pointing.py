"""Which unit the mouse is on, among the panels."""

from pygame import Rect

from game.geometry.shapes import Point


class Pointing:
    """A cached panel is not drawn on every frame, so each notes here where it last put its units."""

    def __init__(self) -> None:
        self.unit: str | None = None
        self._panels: dict[str, list[tuple[Rect, str]]] = {}

    def begin(self, panel: str) -> list[tuple[Rect, str]]:
        """An empty list, for the panel to fill with places and their units."""
        self._panels[panel] = []
        return self._panels[panel]

    def at(self, pixel: Point) -> str | None:
        return next((id for places in self._panels.values() for rect, id in places if rect.collidepoint(pixel)), None)
