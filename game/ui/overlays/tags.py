"""Notes on units for the turn in hand, such as the odds against them. Each hangs on its unit's label if it can."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pygame import Rect

from game.geometry.shapes import Box, Point, Shape
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.table.free_space import FreeSpace, line_to, rects_under
from game.ui.table.labels import Labels
from game.ui.table.pen import CASING, Pen

_STYLE = theme.Style(12, "bold")
_ROW = 18
_THREAT = "#8f2318"


class Tag(NamedTuple):
    text: str
    threat: bool = False


class Tags:
    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self.places: dict[str, Rect] = {}
        # For a tag that is not on its unit's label, the point on the table that its line goes to.
        self._anchors: dict[str, Point] = {}
        self._laid_out_for: Hashable = None

    def at(self, pixel: Point) -> str | None:
        """The unit whose tags or label were last drawn there."""
        return next((id for id, place in self.places.items() if place.collidepoint(pixel)), self.labels.at(pixel))

    def draw(self, pen: Pen, units: Mapping[str, Unit], tags: Mapping[str, Sequence[Tag]], ghost: Unit | None) -> None:
        if not self.labels.settled:
            self.places, self._laid_out_for = {}, None
            return
        painter = pen.painter
        wanted = self.labels.space, ghost, *((id, *own) for id, own in tags.items())
        if wanted != self._laid_out_for:
            self._laid_out_for = wanted
            self._lay_out(pen, units, tags, ghost)
        for id, anchor in self._anchors.items():
            start, _ = line_to(self.places[id], pen.camera.to_screen(anchor))
            pen.line([pen.camera.to_table(start), anchor], _THREAT if tags[id][0].threat else theme.TAPE, 1.5)
        for id, place in self.places.items():
            for tag, row in zip(tags[id], painter.rows(place, len(tags[id]), 0), strict=True):
                painter.box(row, theme.Finish(_THREAT if tag.threat else theme.TAPE, CASING, radius=4))
                painter.text(tag.text, row.center, _STYLE, theme.WHITE if tag.threat else theme.ON_GOLD, "centre")

    def _lay_out(
        self, pen: Pen, units: Mapping[str, Unit], tags: Mapping[str, Sequence[Tag]], ghost: Unit | None
    ) -> None:
        painter, camera, laid_out = pen.painter, pen.camera, self.labels.space
        bases = laid_out.bases + (rects_under(camera, ghost.footprint) if ghost else [])
        space = FreeSpace(camera, painter.scale, bases, laid_out.labels)
        sizes = {
            id: (max(painter.text_width(tag.text, _STYLE) for tag in own) + painter.px(10), painter.px(_ROW) * len(own))
            for id, own in tags.items()
        }
        self.places, self._anchors = {}, {}
        for id, size in sizes.items():
            label = self.labels.rects.get(id)
            if label and (rect := next(filter(space.is_free, _touching(label, size)), None)):
                self.places[id] = rect
                space.labels.append(rect)
        for id, size in sizes.items():
            if id not in self.places and (place := space.find(size, self._subject(id, units[id]))):
                self.places[id], self._anchors[id] = place.rect, place.anchor
                space.take(place)

    def _subject(self, id: str, unit: Unit) -> Sequence[Shape]:
        """Its label, which is out in the open, or else the unit itself."""
        if not (label := self.labels.rects.get(id)):
            return unit.footprint
        camera = self.labels.camera
        return [
            Box(camera.to_table(label.center), (0, -1), label.width / 2 / camera.ppi, label.height / 2 / camera.ppi)
        ]


def _touching(label: Rect, size: tuple[int, int]) -> Iterator[Rect]:
    around, rect = label.inflate(2, 2), Rect((0, 0), size)
    for own, theirs in (("top", "bottom"), ("bottom", "top")):
        for side in ("centerx", "left", "right"):
            yield rect.move_to(**{own: getattr(around, theirs), side: getattr(around, side)})
    for own, theirs in (("left", "right"), ("right", "left")):
        for side in ("centery", "top", "bottom"):
            yield rect.move_to(**{own: getattr(around, theirs), side: getattr(around, side)})
