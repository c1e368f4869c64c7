"""Labels on units, laid out so that each is plainly its own unit's and hides no other label."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pygame import Rect

from game.geometry.shapes import Disc, Point
from game.rules.tape import nearest_pair
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.layout import hidden
from game.ui.table.pen import CASING, Pen

_STYLE = theme.Style(12.5, "bold")
_ROW = 20
_THREAT = "#8f2318"
# Which point of a label lies on which of its unit's box.
_ACROSS = [("midbottom", "midtop"), ("midleft", "midright"), ("bottomright", "topleft"), ("bottomleft", "topright")]
_BESIDE = [pair for one, other in _ACROSS for pair in ((one, other), (other, one))]


class Tag(NamedTuple):
    text: str
    threat: bool = False


class Tags:
    def __init__(self) -> None:
        self._places: dict[str, Rect] = {}

    def at(self, pixel: Point) -> str | None:
        """The unit whose labels were last drawn there."""
        return next((id for id, place in self._places.items() if place.collidepoint(pixel)), None)

    def draw(
        self, pen: Pen, units: Iterable[Unit], tags: Mapping[str, Sequence[Tag]], counters: Sequence[Rect]
    ) -> None:
        """`units` are all those in view."""
        painter, camera = pen.painter, pen.camera
        seen = {unit.id: unit for unit in units}
        crowd = [camera.rect_of(unit.bounds) for unit in seen.values()] if tags else []
        self._places = {}
        for id, own in tags.items():
            if id not in seen:
                continue
            width = max(painter.text_width(tag.text, _STYLE) for tag in own) + painter.px(14)
            place = self._place(
                Rect(0, 0, width, painter.px(_ROW) * len(own)), camera.rect_of(seen[id].bounds), crowd, counters, pen
            )
            self._places[id] = place.copy()
            spot = camera.to_table(place.center)
            base, _ = nearest_pair(seen[id].footprint, [Disc(spot, 0.0)])
            pen.line([spot, base.nearest(spot)], _THREAT if own[0].threat else theme.TAPE, 2)
            for tag in own:
                row = painter.cut_top(place, _ROW)
                painter.box(row, theme.Finish(_THREAT if tag.threat else theme.TAPE, CASING, radius=5))
                painter.text(tag.text, row.center, _STYLE, theme.WHITE if tag.threat else theme.ON_GOLD, "centre")

    def _place(self, size: Rect, unit: Rect, crowd: list[Rect], counters: Sequence[Rect], pen: Pen) -> Rect:
        """Near the unit, where it hides least: above all no other label, and then no counter."""
        table, places = pen.camera.table_rect.clip(pen.camera.rect), []
        for gap in (16, 64):
            around = unit.inflate(pen.painter.px(gap), pen.painter.px(gap))
            places += [size.move_to(**{own: getattr(around, theirs)}) for own, theirs in _BESIDE]
        taken = list(self._places.values())

        def cost(place: Rect) -> tuple[bool, bool, int]:
            return place.collidelist(taken) >= 0, place.collidelist(counters) >= 0, hidden(place, crowd)

        return min((place.clamp(table) for place in [*places, size.move_to(center=unit.center)]), key=cost)
