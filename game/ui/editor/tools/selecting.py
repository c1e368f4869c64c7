"""Selects, moves, turns and reshapes what is on the table."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

import pygame
import shapely
from pygame import Rect

from game.art.subjects import ROAD_WIDTH
from game.content.schema import MAX_POLYGON_POINTS, ScenarioFile
from game.geometry.shapes import Point, bearing, between, bounds_of, shifted, shortest_turn
from game.rules.units import Block
from game.ui.app import App
from game.ui.editor import edits, marks
from game.ui.editor.document import Document
from game.ui.editor.edits import FEWEST_POINTS, Selection, points_of, swapped, with_points
from game.ui.editor.piece_list import PieceList
from game.ui.editor.tools.tool import Tool
from game.ui.kit import Ui, theme
from game.ui.table.pen import Pen
from game.ui.table.view import TableView

_OBJECTIVE_RADIUS = 0.8
_TURN_STEP = 5
_SHAPES = {"terrain": shapely.Polygon, "zone": shapely.Polygon, "arrival": shapely.Polygon, "road": shapely.LineString}
_PROMPTS = {
    None: "Click anything, or drag a box round several. The right button looks about.",
    "unit": "Drag the unit to move it, or its knob to turn it. Shift and drag moves one model.",
    "objective": "Drag the objective to move it.",
}
_RESHAPE = "Drag it, a corner or the turning knob. Drag a dot to add a corner; right-click a corner to remove it."


class _Handle(NamedTuple):
    """A "middle" lies after the corner of that number."""

    kind: Literal["corner", "middle", "knob"]
    number: int
    at: Point


class Selecting(Tool):
    name, icon, key = "Select", "move", "V"
    # What the file becomes with the mouse at a spot, while something is held.
    _held: Callable[[Point], ScenarioFile] | None = None
    _start: Point = (0.0, 0.0)
    # The far corner of the box that is being dragged out from `_start`.
    _corner: Point | None = None
    # What the press does if it turns out to be no drag.
    _click: Callable[[], object] | None = None

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        super().__init__(app, document, view)
        self._list = PieceList(app, document, view.camera)

    @property
    def prompt(self) -> str:
        selected = self.document.selected
        if len(self.document.selection) > 1:
            return "Drag any of them to move them all. Shift and click adds one, or takes it out."
        if selected and selected.part == "goal":
            return "This goal's side and terms are on the right. Mission lists every goal."
        if selected and selected.part == "unit" and self.document.file.units[selected.number].arrives:
            return "This unit is a reinforcement. Its round and its place are on the right."
        if selected and not points_of(self.document.file, selected):
            return "Its player will deploy this unit. To place it yourself, switch that off on the right."
        return _PROMPTS.get(selected.part if selected else None, _RESHAPE)

    def press(self, at: Point) -> bool:
        if not self.take_hold(at):
            self._corner = at
        return True

    def take_hold(self, at: Point) -> bool:
        """Whether there is something there to drag."""
        document, self._start, self._click = self.document, at, None
        piece, adding = self.piece_at(at), self.app.mods & pygame.KMOD_SHIFT
        if document.selected and not adding and (handle := self._handle_at(at)):
            self._held = partial(self._with_handle, document.selected, handle)
        elif piece and adding:
            self._click = partial(document.toggle, [piece])
            if piece.part == "unit":
                self._held = partial(self._with_model, piece)
        elif piece and piece.part == "zone" and piece not in document.selection:
            # Zones cover half the table, and a box must be able to start in one.
            document.selected, self._click = None, partial(setattr, document, "selected", piece)
        elif piece:
            self._click = partial(setattr, document, "selected", piece)
            if piece not in document.selection:
                document.selected = piece
            self._held = self._carried
        elif not adding:
            document.selected = None
        return self._held is not None

    def drag(self, at: Point) -> None:
        far_enough = math.dist(at, self._start) > self.grace / 2
        if far_enough:
            self._click = None
        if self._corner:
            self._corner = at
        elif self._held and (self.document.sketch or far_enough):
            self.document.sketch = self._held(at)

    def release(self, at: Point) -> None:
        document = self.document
        if self._click:
            self._click()
        elif self._corner:
            document.selection = tuple(dict.fromkeys((*document.selection, *self._boxed())))
        self._held = self._corner = self._click = None
        document.change(document.shown)

    def _boxed(self) -> list[Selection]:
        """What lies wholly in the box."""
        box = bounds_of([self._start, self._corner or self._start])
        return [
            piece
            for piece in edits.pieces_in(self.document.file)
            if (points := points_of(self.document.file, piece))
            and all(box.left <= x <= box.right and box.top <= y <= box.bottom for x, y in points)
        ]

    def right_click(self, at: Point) -> bool:
        document, handle = self.document, self._handle_at(at)
        if not document.selected or not handle or handle.kind != "corner" or self._held:
            return False
        points, fewest = points_of(document.file, document.selected), FEWEST_POINTS[document.selected.part]
        if len(points) > fewest:
            document.change(with_points(document.file, document.selected, swapped(points, handle.number)))
        else:
            self.app.toast(f"It needs {fewest} corners at least.", warning=True)
        return True

    def cancel(self) -> bool:
        busy = bool(self._held or self._corner)
        self._held = self._corner = self._click = self.document.sketch = None
        return busy

    def piece_at(self, at: Point) -> Selection | None:
        document, file = self.document, self.document.file
        if unit := self.view.unit_at(document.units.values(), at):
            return next(Selection("unit", number) for number, each in document.units.items() if each is unit)
        reach = {"unit": 0.5, "objective": _OBJECTIVE_RADIUS, "road": ROAD_WIDTH / 2}
        under: list[tuple[float, Selection]] = []
        for piece in edits.pieces_in(file):
            points, near = points_of(file, piece), max(reach.get(piece.part, 0), self.grace / 2)
            if points and _spans(points, at, near):
                shape = _SHAPES.get(piece.part, shapely.MultiPoint)(points)
                if shape.distance(shapely.Point(at)) <= near:
                    # The smaller of two pieces of terrain, which could not be picked otherwise.
                    under.append((math.inf if piece.part in ("road", "zone") else shape.area, piece))
        return min(under, key=lambda each: each[0])[1] if under else None

    def _carried(self, at: Point) -> ScenarioFile:
        by = shifted(self.on_table(at), self.on_table(self._start), -1)
        return edits.for_each(self.document.file, self.document.selection, partial(edits.moved, by=by))

    def _with_model(self, unit: Selection, at: Point) -> ScenarioFile:
        self.document.selected, places = unit, points_of(self.document.file, unit)
        number = min(range(len(places)), key=lambda number: math.dist(places[number], self._start))
        return self._with_handle(unit, _Handle("corner", number, places[number]), at)

    def _with_handle(self, piece: Selection, handle: _Handle, at: Point) -> ScenarioFile:
        file = self.document.file
        points = points_of(file, piece)
        if handle.kind == "knob":
            self.document.sketch = None
            middle = marks.middle_of(self.document, piece)
            turn = shortest_turn(bearing(middle, at) - bearing(middle, handle.at))
            return edits.turned(file, piece, middle, round(turn / _TURN_STEP) * _TURN_STEP)
        to = self.on_table(shifted(handle.at, shifted(at, self._start, -1)))
        before = (points[handle.number],) if handle.kind == "middle" else ()
        return with_points(file, piece, swapped(points, handle.number, *before, to))

    def _handles(self) -> list[_Handle]:
        document, piece = self.document, self.document.selected
        bounds = document.bounds(piece) if piece else None
        if not piece or not bounds:
            return []
        points, handles, arm = points_of(document.shown, piece), [], self.grace * 3.5
        if piece.part in FEWEST_POINTS:
            handles = [_Handle("corner", number, at) for number, at in enumerate(points)]
            if self._takes_more_corners(piece):
                edges = enumerate(pairwise(points if piece.part == "road" else points + points[:1]))
                handles += [_Handle("middle", n, between(*edge, 0.5)) for n, edge in edges if math.dist(*edge) > arm]
        if piece.part == "unit" and isinstance(unit := document.unit(piece.number), Block):
            handles.append(_Handle("knob", 0, shifted(unit.at, unit.box.ahead, arm + 0.3)))
        elif piece.part in ("unit", "terrain") and len(points) > 1 and not document.sketch:
            above = bounds.top - arm
            handles.append(_Handle("knob", 0, (bounds.middle[0], above if above > self.grace else bounds.bottom + arm)))
        return handles

    def _takes_more_corners(self, piece: Selection) -> bool:
        """Not while it is so thin on the screen that there would be nowhere left to carry it by."""
        points = points_of(self.document.shown, piece)
        if piece.part == "road":
            return len(points) < edits.MOST_ROAD_POINTS
        outline = shapely.Polygon(points)
        return len(points) < MAX_POLYGON_POINTS and bool(outline.area > outline.length * self.grace * 0.6)

    def _handle_at(self, at: Point) -> _Handle | None:
        nearest = min(self._handles(), key=lambda handle: math.dist(handle.at, at), default=None)
        if nearest and math.dist(nearest.at, at) <= self.grace * (1.5 if nearest.kind == "knob" else 0.9):
            return nearest
        return None

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        document = self.document
        if self._corner and self._corner != self._start:
            left, top, right, bottom = bounds_of([self._start, self._corner])
            pen.patch(((left, top), (right, top), (right, bottom), (left, bottom)), "#ffffff20", theme.WHITE)
            for boxed in self._boxed():
                marks.draw_outline(pen, document, boxed, theme.WHITE, 1.5)
            return
        lit = self._handle_at(pointer) if pointer and not self._held else None
        if (
            pointer
            and not self._held
            and not lit
            and (piece := self.piece_at(pointer))
            and piece not in document.selection
        ):
            marks.draw_outline(pen, document, piece, theme.WHITE, 1.5)
            pen.label(edits.name_of(document.file, piece), pointer, "#1a1613e8", theme.INK, 12, lift=24)
        for handle in self._handles():
            if handle.kind == "knob":
                marks.draw_knob(pen, handle.at, handle == lit)
            else:
                marks.draw_corner(pen, handle.at, 5 if handle.kind == "corner" else 3.5, handle == lit)

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        self._list.draw(ui, body)


def _spans(points: tuple[Point, ...], at: Point, margin: float) -> bool:
    """A quick test, since a battlemap may have thousands of walls."""
    return all(
        min(axis) - margin <= value <= max(axis) + margin
        for axis, value in zip(zip(*points, strict=True), at, strict=True)
    )
