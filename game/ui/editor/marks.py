"""Draws the table as the editor shows it: with zones, rule breaks and the selection marked."""

from string import ascii_uppercase

import pygame
import shapely
from pygame import Rect

from game.art.subjects import Scenery
from game.content.units import is_placed
from game.geometry.shapes import Point, bounds_of
from game.rules.coherency import chain_of
from game.rules.missions.goals import OBJECTIVE_REACH
from game.rules.missions.objectives import reach_of
from game.rules.units import Band
from game.rules.wording import counted
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection, points_of
from game.ui.kit import theme
from game.ui.table.figures import objective_look
from game.ui.table.markers import draw_chain
from game.ui.table.mission_marks import draw_marker, draw_zone
from game.ui.table.pen import CASING, DANGER, Pen
from game.ui.table.view import TableView

TERRAIN_COLOURS = {
    "wood": "#7ed957",
    "ruin": "#e0c9a0",
    "wall": "#f4f0e0",
    "rough": "#e0a850",
    "water": "#58c4f0",
    "building": "#f08a5a",
    "rock": "#c0c4d0",
    "hill": "#d8e070",
    "ford": "#a0e8e0",
    "bridge": "#d8a878",
    "door": "#f0c060",
    "window": "#b0d8ff",
}


class Repainting:
    """Keeps the old ground on show, with the new terrain outlined on it, until the new ground has been painted."""

    def __init__(self, view: TableView) -> None:
        self._view = view
        self._painted: Scenery = view.scenery

    @property
    def waiting(self) -> bool:
        return self._painted != self._view.scenery

    def draw(self, pen: Pen) -> None:
        """Call it after the new ground has been drawn, which is what gets that painted."""
        view, old = self._view, self._painted
        if not self.waiting or not pen.surface.get_clip():
            return
        if not view.studio.busy or (old.size, old.ground) != (view.scenery.size, view.scenery.ground):
            self._painted = view.scenery
            return
        view.studio.draw_ground(pen.surface, old, view.camera.origin, view.camera.ppi)
        for _, outline in set(old.terrain) - set(view.scenery.terrain):
            pen.patch(outline, "#00000040")
        for kind, outline in set(view.scenery.terrain) - set(old.terrain):
            pen.patch(outline, TERRAIN_COLOURS[kind] + "70", TERRAIN_COLOURS[kind], 2)
        for road in set(view.scenery.roads) - set(old.roads):
            pen.line(road, "#d8bd8a", 6)


def draw_pieces(pen: Pen, document: Document, view: TableView) -> None:
    file, selected = document.shown, document.selected
    _draw_zones(pen, document)
    for zone in view.labels.mission_of(document.battle).zones:
        draw_zone(pen, zone)
    # The painter only hints at terrain on a picture. Walls, of which there may be thousands, show well enough.
    for entry in document.file.terrain if document.picture else ():
        if entry.kind != "building":
            pen.patch(entry.polygon, TERRAIN_COLOURS[entry.kind] + "40")
            pen.line(entry.polygon, TERRAIN_COLOURS[entry.kind], 1.5, closed=True)
    for number, (letter, at) in enumerate(zip(ascii_uppercase, file.objectives, strict=False)):
        known = number < len(document.scenario.objectives)
        pen.faint_ring(at, reach_of(document.scenario, number) if known else OBJECTIVE_REACH, "#e6b94e")
        draw_marker(pen, view.studio, at, letter, None, objective_look(file.objective_looks, number))
    for piece in document.selection if document.sketch else ():
        if piece.part == "terrain":
            pen.patch(points_of(document.file, piece), "#00000050")
            pen.patch(points_of(file, piece), TERRAIN_COLOURS[file.terrain[piece.number].kind] + "70")
    units = view.in_view(unit for number in document.units if (unit := document.unit(number)))
    moved = {unit.id: unit for unit in units if unit != document.battle.units[unit.id]}
    view.draw_armies(pen, document.battle, units, None, moved)
    for piece in document.at_fault:
        if not (document.sketch and piece in document.selection):
            _draw_fault(pen, document, piece)
    for piece in document.selection:
        if document.sketch or piece not in document.at_fault:
            draw_outline(pen, document, piece, theme.GOLD, 2)
    if selected and selected.part == "unit" and isinstance(band := document.unit(selected.number), Band):
        draw_chain(pen, chain_of(document.battle, band))


def _draw_zones(pen: Pen, document: Document) -> None:
    for side, zone in document.shown.zones.items():
        pen.patch(zone, theme.SIDE_FILL[side] + "28")
        pen.dashes(zone, theme.SIDE_TEXT[side], 2.5, closed=True)
        waiting = sum(entry.side == side and not (is_placed(entry) or entry.arrives) for entry in document.file.units)
        words = f"{side.title()} deploys {counted(waiting, 'unit')} here" if waiting else f"{side.title()}'s zone"
        # Towards one end of the edge that faces the enemy, where it is least likely to lie under a unit.
        (width, depth), across = document.file.size, document.scenario.edges[side] in ("north", "south")
        flank = shapely.Point((width * 0.15, depth / 2) if across else (width / 2, depth * 0.15))
        x, y = shapely.shortest_line(shapely.LinearRing(zone), flank).coords[0]
        pen.label(words, (x, y), theme.SIDE_HEADER[side].lower or CASING, size=12)


def _draw_fault(pen: Pen, document: Document, piece: Selection) -> None:
    if bounds := document.bounds(piece):
        draw_outline(pen, document, piece, DANGER, 3)
        plate = _plate(pen, (bounds.left, bounds.top), 26).clamp(pen.camera.table_rect)
        pen.painter.box(plate, theme.Finish("#7c1d14", theme.WHITE, radius=99))
        pen.painter.icon("threat", (plate.centerx, plate.centery - 1), theme.WHITE, 16)


def draw_outline(pen: Pen, document: Document, piece: Selection, colour: str, width: float) -> None:
    points = points_of(document.shown, piece)
    if piece.part == "unit" and (unit := document.unit(piece.number)):
        for shape in unit.footprint:
            pen.outline(shape, colour, width)
    elif piece.part in ("unit", "objective"):
        for at in points:
            pen.ring(at, 0.5 if piece.part == "unit" else 1, colour, width)
    elif points:
        pen.line(points, colour, width, closed=piece.part != "road")


def middle_of(document: Document, piece: Selection) -> Point:
    """What it turns about."""
    unit = document.unit(piece.number) if piece.part == "unit" else None
    return unit.centre if unit else bounds_of(points_of(document.shown, piece)).middle


def draw_corner(pen: Pen, at: Point, radius: float, lit: bool = False) -> None:
    centre, pixels = pen.camera.to_screen(at), pen.painter.px(radius + 2 * lit)
    pygame.draw.aacircle(pen.surface, CASING, centre, pixels + 1)
    pygame.draw.aacircle(pen.surface, theme.GOLD if lit else theme.WHITE, centre, pixels - 0.5)


def draw_knob(pen: Pen, at: Point, lit: bool) -> None:
    plate = _plate(pen, at, 26)
    pen.painter.box(plate, theme.Finish(theme.GOLD if lit else "#1a1613e8", theme.GOLD, radius=99))
    pen.painter.icon("redo", plate.center, theme.ON_GOLD if lit else theme.GOLD, 15)


def _plate(pen: Pen, at: Point, size: float) -> Rect:
    return Rect(0, 0, pen.painter.px(size), pen.painter.px(size)).move_to(center=pen.camera.to_screen(at))
