"""The list of what is on the table."""

from string import ascii_uppercase

import pygame
from pygame import Rect

from game.content.schema import ScenarioFile
from game.content.units import is_placed
from game.geometry.shapes import bounds_of
from game.rules.table import SIDES
from game.rules.wording import counted
from game.ui.app import App
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.editor import edits, unit_edits
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection
from game.ui.editor.widgets import draw_swatch, note
from game.ui.fields import row_card
from game.ui.kit import Ui, theme
from game.ui.table.camera import Camera

Row = tuple[Selection, ...]
_ORDER = {"unit": 0, "objective": 1, "zone": 2, "arrival": 3, "terrain": 4, "road": 5}


class PieceList:
    def __init__(self, app: App, document: Document, camera: Camera) -> None:
        self.app, self.document, self.camera = app, document, camera
        self._listed: tuple[ScenarioFile | None, list[Row]] = (None, [])

    def draw(self, ui: Ui, body: Rect) -> None:
        document, file = self.document, self.document.file
        if self._listed[0] is not file:
            self._listed = file, _rows(file)
        rows, chosen = self._listed[1], set(document.selection)
        ui.heading("On the table", ui.cut_top(body, 24, 6))
        if not rows:
            note(ui, body, "Nothing yet. Take up a tool above: paint terrain, then place objectives and units.")
        reveal = next((index for index, row in enumerate(rows) if document.selected in row), None)
        for row, place in ui.listing(body, "Pieces", rows, 46, gap=4, reveal=reveal):
            name = "Walls" if len(row) > 1 else edits.name_of(file, row[0])
            detail = f"{counted(len(row), 'piece')}, as on the map" if len(row) > 1 else self._detail(row[0])
            faulty = not document.at_fault.isdisjoint(row)
            clicked, tile = row_card(ui, place, name, detail, not chosen.isdisjoint(row), warning=faulty)
            self._draw_picture(ui, tile, row[0])
            if clicked and self.app.mods & pygame.KMOD_SHIFT:
                document.toggle(row)
            elif clicked:
                document.selection = row
                if bounds := document.bounds(*row):
                    self.camera.reveal(bounds.grown(1))

    def _detail(self, piece: Selection) -> str:
        if piece.part == "unit":
            entry = self.document.file.units[piece.number]
            when = f", in round {entry.arrives}" if entry.arrives else ", to deploy"
            return unit_edits.makeup(entry) + ("" if is_placed(entry) else when)
        if piece.part == "arrival":
            return "Where it comes on"
        if piece.part == "terrain":
            x, y = bounds_of(edits.points_of(self.document.file, piece)).middle
            return f'{x:.0f}" across, {y:.0f}" down'
        return {"objective": "Objective", "zone": "Where its units deploy", "road": "Open ground"}[piece.part]

    def _draw_picture(self, ui: Ui, tile: Rect, piece: Selection) -> None:
        file, studio = self.document.file, self.app.studio
        if piece.part == "unit":
            entry = file.units[piece.number]
            if profile := self.document.scenario.profiles.get(entry.profile):
                draw_portrait(ui, tile, studio, figure(entry.profile, profile, entry.side))
        elif piece.part == "objective":
            ui.stamp(studio.objective(None, tile.height / 1.8), tile.center)
            ui.text(ascii_uppercase[piece.number], tile.center, theme.STRONG, align="centre")
        elif piece.part == "arrival":
            ui.icon("run", tile.center, theme.SIDE_TEXT[file.units[piece.number].side])
        elif piece.part == "zone":
            ui.badge(SIDES[piece.number], tile.center)
        else:
            kind = "road" if piece.part == "road" else file.terrain[piece.number].kind
            draw_swatch(ui, tile, studio, kind, file.ground)


def _rows(file: ScenarioFile) -> list[Row]:
    """One for each thing; but a battlemap's walls and pillars, which may be thousands, share the last."""
    buildings = [number for number, entry in enumerate(file.terrain) if entry.kind == "building"]
    from_a_map = any(edits.is_map_wall(file.terrain[number]) for number in buildings)
    walls = tuple(Selection("terrain", number) for number in buildings if from_a_map)
    rest = sorted(set(edits.pieces_in(file)) - set(walls), key=lambda piece: (_ORDER[piece.part], piece.number))
    return [(piece,) for piece in rest] + ([walls] if walls else [])
