"""Draws terrain, roads and zones: with a brush, corner by corner, or as a box."""

import math
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace
from pygame import Rect

from game.content.skirmish.layout import default_zones, laid_out, spots_in
from game.content.skirmish.playable import Part, part_at
from game.geometry.polygons import flaw
from game.geometry.shapes import Point, Polygon, between
from game.rules.table import Side, TerrainKind
from game.rules.wording import inches
from game.ui.app import App
from game.ui.editor import marks, strokes
from game.ui.editor.document import Document
from game.ui.editor.edits import MOST_ROAD_POINTS, MOST_ROADS
from game.ui.editor.terrain_kinds import choose_kind
from game.ui.editor.tools.tool import Tool
from game.ui.editor.widgets import note, side_choice
from game.ui.fields import ROW
from game.ui.kit import Ui, theme
from game.ui.table.pen import DANGER, Pen, Region, region_of
from game.ui.table.view import TableView
from game.ui.terrain_text import TERRAIN

Way = Literal["paint", "corners", "box", "erase", "inside"]
_BUTTONS: dict[Way, tuple[str, str]] = {
    "paint": ("Paint", "B"),
    "corners": ("Corners", "C"),
    "box": ("Box", "X"),
    "erase": ("Erase", "E"),
    "inside": ("Point at the inside", "I"),
}
_THINNEST, _THICKEST = 0.5, 10.0
_WHERE: dict[TerrainKind, str] = {
    "ford": "across water, from bank to bank,",
    "bridge": "across water, from bank to bank,",
    "door": "along a wall",
    "window": "along a wall",
}


class _Outlining(Tool):
    """Gathers an outline, by corners or as a box."""

    way: Way = "corners"
    closed = True
    box_step = 0.25

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        super().__init__(app, document, view)
        self.points: list[Point] = []

    @property
    def colour(self) -> str:
        return theme.GOLD

    @property
    def prompt(self) -> str:
        if self.way == "box":
            return "Drag a box from corner to corner."
        if not self.points:
            return "Click at each corner in turn."
        return "Click the next corner, or the last one again to finish. Right-click takes one back."

    def keep(self, outline: Polygon) -> None:
        """Put the finished outline in the file."""

    def press(self, at: Point) -> bool:
        ends = self.points[-1:] + self.points[:1] * self.closed
        if self.way == "box":
            self.points = [self.on_table(at, self.box_step)] * 2
        elif any(math.dist(end, self.on_table(at)) <= self.grace * 0.7 for end in ends):
            self.finish()
        else:
            self.points.append(self.on_table(at))
            if len(self.points) == MOST_ROAD_POINTS and not self.closed:
                self.finish()
        return True

    def drag(self, at: Point) -> None:
        if self.way == "box" and self.points:
            self.points[1] = self.on_table(at, self.box_step)

    def release(self, at: Point) -> None:
        if self.way == "box" and self.points:
            box, self.points = self._box(), []
            if flaw(box):
                self.app.toast("Hold the button down, and drag out a box.")
            else:
                self.keep(box)

    def right_click(self, at: Point) -> bool:
        return self.way == "corners" and bool(self.points and self.points.pop())

    def cancel(self) -> bool:
        points, self.points = self.points, []
        return bool(points)

    def finish(self) -> None:
        if cause := self._why_unfinished():
            self.app.toast(cause, warning=True)
        else:
            outline, self.points = tuple(self.points), []
            self.keep(outline)

    def _why_unfinished(self) -> str | None:
        if not self.closed:
            return None if len(self.points) > 1 else "A road needs two points at least."
        return (cause := flaw(tuple(self.points))) and f"The outline {cause}."

    def _box(self) -> Polygon:
        (left, top), (right, bottom) = self.points
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        if self.way == "box" and self.points:
            box = self._box()
            pen.patch(box, self.colour + "50", self.colour, 2)
            size = f"{inches(math.dist(*box[:2]))} x {inches(math.dist(*box[1:3]))}"
            pen.label(size, between(box[0], box[2], 0.5), size=13)
            return
        points = (*self.points, self.on_table(pointer)) if pointer else tuple(self.points)
        if self.closed and len(points) > 2:
            pen.patch(points, self.colour + "50")
            pen.dashes([points[-1], points[0]], self.colour, 1.5)
        pen.line(points, self.colour)
        for point in points:
            marks.draw_corner(pen, point, 5, lit=point is points[0])
        if pointer and self.points:
            pen.label(inches(math.dist(*points[-2:])), pointer, size=12, lift=24)

    def draw_ways(self, ui: Ui, row: Rect, *ways: Way) -> None:
        for way, cell in zip(ways, ui.columns(row, len(ways), 5), strict=True):
            label, key = _BUTTONS[way]
            if ui.button(cell, label, key=key, selected=way == self.way):
                self.way, self.points = way, []

    def draw_finish(self, ui: Ui, row: Rect) -> None:
        if ui.button(row, "Finish", icon="check", key="Enter", primary=True, disabled=self._why_unfinished()):
            self.finish()


class Landscaping(_Outlining):
    name, icon, key = "Terrain", "edit", "T"
    way: Way = "paint"
    kind: TerrainKind = "wood"

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        super().__init__(app, document, view)
        self._widths: dict[str, float] = {"wall": 0.5, "door": 0.5, "window": 0.5, "hill": 6.0, "erase": 2.0}

    @property
    def colour(self) -> str:
        return DANGER if self.way == "erase" else marks.TERRAIN_COLOURS[self.kind]

    @property
    def prompt(self) -> str:
        name = TERRAIN[self.kind][0].lower()
        if self.way == "paint" and self.kind in _WHERE:
            return f"Drag {_WHERE[self.kind]} to make a {name}."
        if self.way == "paint":
            return f"Drag to paint {name}. Drag with the right button to look about; the wheel zooms."
        return "Drag to rub out terrain of any kind." if self.way == "erase" else super().prompt

    @property
    def _brushing(self) -> bool:
        return self.way in ("paint", "erase")

    @property
    def _brush(self) -> str:
        return "erase" if self.way == "erase" else self.kind

    @property
    def width(self) -> float:
        return self._widths.get(self._brush, 3.0)

    def keep(self, outline: Polygon) -> None:
        self.document.edit(terrain=strokes.outlined(self.document.file, self.kind, outline))

    def press(self, at: Point) -> bool:
        if not self._brushing:
            return super().press(at)
        self.points = [self.on_table(at)]
        return True

    def drag(self, at: Point) -> None:
        if not self._brushing:
            super().drag(at)
        elif self.points and self.on_table(at) != self.points[-1]:
            self.points.append(self.on_table(at))

    def release(self, at: Point) -> None:
        if not self._brushing:
            super().release(at)
        elif self.points:
            file, kind = self.document.file, None if self.way == "erase" else self.kind
            area, self.points = strokes.stroke_area(self.points, self.width, kind), []
            self.document.edit(terrain=strokes.painted(file, kind, area) if kind else strokes.erased(file, area))

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        if not self._brushing:
            super().draw(pen, pointer)
        elif self.points:
            area = strokes.stroke_area(self.points, self.width, None if self.way == "erase" else self.kind)
            pen.area(region_of(area), self.colour + "70", self.colour, 2)
        elif pointer:
            pen.ring(pointer, self.width / 2, self.colour)

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        ui.heading("How", ui.cut_top(body, 24, 6))
        self.draw_ways(ui, ui.cut_top(body, ROW, 5), "paint", "corners")
        self.draw_ways(ui, ui.cut_top(body, ROW, 6), "box", "erase")
        row = ui.cut_top(body, ROW, 8)
        if self._brushing:
            ui.text(f"Brush {inches(self.width)}", ui.cut_left(row, 72), theme.DETAIL)
            width = self.width
            for key, step, cell in (("[", -0.5, ui.cut_left(row, 22)), ("]", 0.5, ui.cut_right(row, 22))):
                ui.key_cap(key, cell.center, "centre")
                if ui.area(cell, "Wider brush" if step > 0 else "Narrower brush", key=key):
                    width = min(_THICKEST, max(_THINNEST, width + step))
            self._widths[self._brush] = ui.slider(row, "Brush", width, _THINNEST, _THICKEST, 0.5)
        elif self.way == "corners":
            self.draw_finish(ui, row)
        ui.heading("What", ui.cut_top(body, 24, 6))
        current = None if self.way == "erase" else self.kind
        if kind := choose_kind(ui, body, self.app.studio, self.document.file.ground, current):
            self.kind, self.way = kind, "paint" if self.way == "erase" else self.way
        if current:
            note(ui, body, f"{TERRAIN[current][1]}.")


class Paving(_Outlining):
    name, icon, key = "Road", "run", "R"
    closed = False

    @property
    def prompt(self) -> str:
        return super().prompt if self.points else "Click where the road begins, and then at each bend."

    @property
    def why_not(self) -> str | None:
        return "Roads are only for show, and this table has its own picture." if self.document.picture else None

    def keep(self, outline: Polygon) -> None:
        if len(self.document.file.roads) < MOST_ROADS:
            self.document.edit(roads=(*self.document.file.roads, outline))
        else:
            self.app.toast(f"A table has {MOST_ROADS} roads at most.", warning=True)

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        ui.heading("Roads", ui.cut_top(body, 24, 6))
        note(ui, body, "A road is for show: the rules treat it as open ground. Its bends are rounded for you.")
        self.draw_finish(ui, ui.cut_top(body, ROW))


class Zoning(_Outlining):
    name, icon, key = "Zone", "shield", "Z"
    way: Way = "box"
    side: Side = "blue"
    box_step = 0.5

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        super().__init__(app, document, view)
        if document.inside_guessed:
            self.way = "inside"

    @property
    def colour(self) -> str:
        return theme.SIDE_TEXT[self.side]

    @property
    def prompt(self) -> str:
        if self.way == "inside":
            return "Click inside the part where the battle is fought. The zones and objectives go there."
        return f"{self.side.title()}'s zone. {super().prompt}"

    def press(self, at: Point) -> bool:
        if self.way != "inside":
            return super().press(at)
        document, table = self.document, self.document.scenario.table
        if table.holds(at) and part_at(table, at):
            document.change(laid_out(document.file, table, [at]))
            self.app.toast("The zones and objectives are in that part, as far to walk for both sides.")
        elif table.holds(at):
            self.app.toast("No model could stand there. Click on open floor.", warning=True)
        return table.holds(at)

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        if self.way != "inside":
            super().draw(pen, pointer)
        elif pointer and (part := part_at(self.document.scenario.table, pointer)):
            pen.area(_floor_of(part), theme.GOLD + "30", theme.GOLD, 2)

    def keep(self, outline: Polygon) -> None:
        file = self.document.file
        self.document.change(replace(file, zones=file.zones | {self.side: outline}))

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        ui.heading("Deployment zones", ui.cut_top(body, 24, 6))
        note(ui, body, "Players set down in their zone any units that you do not place. A new zone replaces the old.")
        self.side = side_choice(ui, ui.cut_top(body, ROW, 6), self.side)
        self.draw_ways(ui, ui.cut_top(body, ROW, 6), "box", "corners")
        if self.way == "corners":
            self.draw_finish(ui, ui.cut_top(body, ROW, 6))
        tip = "A strip for each side, along its own edge."
        if ui.button(ui.cut_top(body, ROW), "The usual zones", icon="hint", key="A", tip=tip):
            scenario = self.document.scenario
            self.document.edit(zones=default_zones(scenario.table, scenario.edges, spots_in(scenario.zones)))
        ui.cut_top(body, 14)
        ui.heading("On a map with walls", ui.cut_top(body, 24, 6))
        note(ui, body, "One click puts both zones and the objectives in the part that you point at.")
        self.draw_ways(ui, ui.cut_top(body, ROW), "inside")


@lru_cache(maxsize=4)
def _floor_of(part: Part) -> Region:
    return region_of(part.floor)
