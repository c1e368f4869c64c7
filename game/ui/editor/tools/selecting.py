"""Selects, moves, turns and reshapes what is on the table."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal, NamedTuple

import pygame
import shapely
from pygame import Rect

from game.art.subjects import ROAD_WIDTH
from game.content.schema import MAX_POLYGON_POINTS, ScenarioFile
from game.content.units import is_placed
from game.geometry.shapes import Point, bearing, between, shifted, shortest_turn
from game.rules.table import SIDES
from game.rules.units import Block
from game.ui import event_text
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.editor import edits, marks, unit_edits
from game.ui.editor.edits import FEWEST_POINTS, Selection, points_of, swapped, with_points
from game.ui.editor.tools.tool import Tool
from game.ui.editor.widgets import draw_swatch, note, row_card
from game.ui.kit import Ui, theme
from game.ui.table.pen import Pen

_OBJECTIVE_RADIUS = 0.8
_TURN_STEP = 5
_PROMPTS = {
    None: "Click anything to select it, and drag to move it. Drag open ground to look about; the wheel zooms.",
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

    @property
    def prompt(self) -> str:
        selected = self.bench.selected
        if selected and not points_of(self.bench.file, selected):
            return "Its player will deploy this unit. To place it yourself, switch that off on the right."
        return _PROMPTS.get(selected.part if selected else None, _RESHAPE)

    def press(self, at: Point) -> bool:
        bench, self._start = self.bench, at
        if bench.selected and (handle := self._handle_at(at)):
            self._held = partial(self._with_handle, bench.selected, handle)
        elif piece := self.piece_at(at):
            bench.selected, self._held = piece, partial(self._carried, piece)
            if piece.part == "unit" and self.app.mods & pygame.KMOD_SHIFT:
                places = points_of(bench.file, piece)
                number = min(range(len(places)), key=lambda number: math.dist(places[number], at))
                self._held = partial(self._with_handle, piece, _Handle("corner", number, places[number]))
        else:
            bench.selected = None
        return self._held is not None

    def drag(self, at: Point) -> None:
        if self._held and (self.bench.sketch or math.dist(at, self._start) > self.grace / 2):
            self.bench.sketch = self._held(at)

    def release(self, at: Point) -> None:
        self._held = None
        self.bench.change(self.bench.shown)

    def right_click(self, at: Point) -> bool:
        bench, handle = self.bench, self._handle_at(at)
        if not bench.selected or not handle or handle.kind != "corner" or self._held:
            return False
        points, fewest = points_of(bench.file, bench.selected), FEWEST_POINTS[bench.selected.part]
        if len(points) > fewest:
            bench.change(with_points(bench.file, bench.selected, swapped(points, handle.number)))
        else:
            self.app.toast(f"It needs {fewest} corners at least.", warning=True)
        return True

    def cancel(self) -> bool:
        held, self._held, self.bench.sketch = self._held, None, None
        return held is not None

    def piece_at(self, at: Point) -> Selection | None:
        bench, file = self.bench, self.bench.file
        if unit := self.view.unit_at(bench.units.values(), at):
            return next(Selection("unit", number) for number, each in bench.units.items() if each is unit)
        reach = {"unit": 0.5, "objective": _OBJECTIVE_RADIUS, "road": ROAD_WIDTH / 2}
        under: list[tuple[float, Selection]] = []
        for piece in edits.pieces_in(file):
            points, near = points_of(file, piece), max(reach.get(piece.part, 0), self.grace / 2)
            if points and _spans(points, at, near):
                makers = {"terrain": shapely.Polygon, "zone": shapely.Polygon, "road": shapely.LineString}
                shape = makers.get(piece.part, shapely.MultiPoint)(points)
                if shape.distance(shapely.Point(at)) <= near:
                    # The smaller of two pieces of terrain, which could not be picked otherwise.
                    under.append((math.inf if piece.part in ("road", "zone") else shape.area, piece))
        return min(under, key=lambda each: each[0])[1] if under else None

    def _carried(self, piece: Selection, at: Point) -> ScenarioFile:
        return edits.moved(self.bench.file, piece, shifted(self.on_table(at), self.on_table(self._start), -1))

    def _with_handle(self, piece: Selection, handle: _Handle, at: Point) -> ScenarioFile:
        file = self.bench.file
        points = points_of(file, piece)
        if handle.kind == "knob":
            self.bench.sketch = None
            middle = marks.middle_of(self.bench, piece)
            turn = shortest_turn(bearing(middle, at) - bearing(middle, handle.at))
            return edits.turned(file, piece, middle, round(turn / _TURN_STEP) * _TURN_STEP)
        to = self.on_table(shifted(handle.at, shifted(at, self._start, -1)))
        before = (points[handle.number],) if handle.kind == "middle" else ()
        return with_points(file, piece, swapped(points, handle.number, *before, to))

    def _handles(self) -> list[_Handle]:
        bench, piece = self.bench, self.bench.selected
        bounds = bench.bounds(piece) if piece else None
        if not piece or not bounds:
            return []
        points, handles, arm = points_of(bench.shown, piece), [], self.grace * 3.5
        if piece.part in FEWEST_POINTS:
            handles = [_Handle("corner", number, at) for number, at in enumerate(points)]
            if self._takes_more_corners(piece):
                edges = enumerate(pairwise(points if piece.part == "road" else points + points[:1]))
                handles += [_Handle("middle", n, between(*edge, 0.5)) for n, edge in edges if math.dist(*edge) > arm]
        if piece.part == "unit" and isinstance(unit := bench.unit(piece.number), Block):
            handles.append(_Handle("knob", 0, shifted(unit.at, unit.box.ahead, arm + 0.3)))
        elif piece.part in ("unit", "terrain") and len(points) > 1 and not bench.sketch:
            above = bounds.top - arm
            handles.append(_Handle("knob", 0, (bounds.middle[0], above if above > self.grace else bounds.bottom + arm)))
        return handles

    def _takes_more_corners(self, piece: Selection) -> bool:
        """Not while it is so thin on the screen that there would be nowhere left to carry it by."""
        points = points_of(self.bench.shown, piece)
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
        bench = self.bench
        lit = self._handle_at(pointer) if pointer and not self._held else None
        if pointer and not self._held and not lit and (piece := self.piece_at(pointer)) and piece != bench.selected:
            marks.draw_outline(pen, bench, piece, theme.WHITE, 1.5)
            pen.label(edits.name_of(bench.file, piece), pointer, "#1a1613e8", theme.INK, 12, lift=24)
        for handle in self._handles():
            if handle.kind == "knob":
                marks.draw_knob(pen, handle.at, handle == lit)
            else:
                marks.draw_corner(pen, handle.at, 5 if handle.kind == "corner" else 3.5, handle == lit)

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        bench, file = self.bench, self.bench.file
        ui.heading("On the table", ui.cut_top(body, 24, 6))
        listed = sorted(
            edits.pieces_in(file),
            key=lambda piece: {"unit": 0, "objective": 1, "zone": 2}.get(piece.part, 3),
        )
        if not listed:
            note(ui, body, "Nothing yet. Take up a tool above: paint terrain, then place objectives and units.")
        reveal = listed.index(bench.selected) if bench.selected in listed else None
        for piece, row in ui.listing(body, "Pieces", listed, 46, gap=4, reveal=reveal):
            name, faulty = edits.name_of(file, piece), piece in bench.at_fault
            clicked, tile = row_card(ui, row, name, self._detail(piece), piece == bench.selected, warning=faulty)
            self._draw_picture(ui, tile, piece)
            if clicked:
                bench.selected = piece
                if bounds := bench.bounds(piece):
                    self.view.camera.reveal(bounds.grown(1))

    def _detail(self, piece: Selection) -> str:
        if piece.part == "unit":
            entry = self.bench.file.units[piece.number]
            return unit_edits.makeup(entry) + ("" if is_placed(entry) else ", to deploy")
        if piece.part == "terrain":
            return event_text.TERRAIN[self.bench.file.terrain[piece.number].kind][1]
        return {"objective": "Objective", "zone": "Where its units deploy", "road": "Open ground"}[piece.part]

    def _draw_picture(self, ui: Ui, tile: Rect, piece: Selection) -> None:
        file, studio = self.bench.file, self.app.studio
        if piece.part == "unit":
            entry = file.units[piece.number]
            if profile := self.bench.scenario.profiles.get(entry.profile):
                draw_portrait(ui, tile, studio, figure(entry.profile, profile, entry.side))
        elif piece.part == "objective":
            ui.stamp(studio.objective(None, tile.height / 1.8), tile.center)
            ui.text(ascii_uppercase[piece.number], tile.center, theme.STRONG, align="centre")
        elif piece.part == "zone":
            ui.badge(SIDES[piece.number], tile.center)
        else:
            kind = "road" if piece.part == "road" else file.terrain[piece.number].kind
            draw_swatch(ui, tile, studio, kind, file.ground)


def _spans(points: tuple[Point, ...], at: Point, margin: float) -> bool:
    """A quick test, since a battlemap may have thousands of walls."""
    return all(
        min(axis) - margin <= value <= max(axis) + margin
        for axis, value in zip(zip(*points, strict=True), at, strict=True)
    )
