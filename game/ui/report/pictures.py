"""The table and its miniatures as pictures for a page."""

import base64
import io

import pygame
from PIL import Image
from pygame import Surface

from game.art.studio import Studio
from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.scenario import Scenario
from game.rules.units import Unit
from game.ui.kit import Painter
from game.ui.table.figures import emblem_of
from game.ui.table.mission_marks import draw_loads, draw_objective, mission_marks
from game.ui.table.view import TableView

_MAP = (1344, 1200)
_SKETCH = (224, 200)
_PORTRAIT = 96


def fitted(size: Point, room: tuple[int, int]) -> tuple[int, int]:
    """The largest picture of a table of that size that fits the room."""
    ppi = min(room[0] / size[0], room[1] / size[1])
    return max(1, round(size[0] * ppi)), max(1, round(size[1] * ppi))


def image_of(surface: Surface, mode: str = "RGB") -> Image.Image:
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA")).convert(mode)


def data_url(data: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


class Pictures:
    """Each method answers with a data URL. The ground is one picture, which all the maps share."""

    def __init__(self, scenario: Scenario, painted: bool) -> None:
        self.view = TableView(Studio(background=False, painted=painted), scenario)
        self.size = fitted(scenario.table.size, _MAP if painted else _SKETCH)

    def ground(self) -> str:
        painter = Painter(Surface(self.size))
        with self.view.drawing(painter, painter.rect, framed=False):
            return webp_url(image_of(painter.surface))

    def armies(self, battle: Battle) -> str:
        """The miniatures where they stand, on a clear sheet to lay over the ground."""
        painter = Painter(Surface(self.size, pygame.SRCALPHA))
        with self.view.drawing(painter, painter.rect, framed=False) as pen:
            painter.surface.fill((0, 0, 0, 0))
            # The page draws the plain markers itself.
            for mark in mission_marks(battle).objectives:
                if mark.look != "marker":
                    draw_objective(pen, self.view.studio, mark, ringed=False)
            self.view.draw_units(pen, battle.units.values())
            draw_loads(pen, self.view.studio, battle, list(battle.units.values()))
        return webp_url(image_of(painter.surface, "RGBA"))

    def portrait(self, unit: Unit) -> str:
        return webp_url(image_of(self.view.studio.portrait(emblem_of(self.view.scenario, unit), _PORTRAIT), "RGBA"))


def webp_url(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=82, method=2)
    return data_url(file.getvalue(), "image/webp")
