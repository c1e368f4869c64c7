"""The small signs of a unit's state: its statuses, its models' harm and its chain."""

import pygame
from pygame import Rect

from game.geometry.shapes import Point, between
from game.rules.coherency import COHERENCY, Chain
from game.rules.units import Band
from game.rules.wording import inches
from game.ui.kit import Painter, theme
from game.ui.table.pen import CASING, DANGER, Pen

# Each mark's icon, ink and ground.
MARKS = {
    "aiming": ("aim", theme.ON_GOLD, theme.GOLD),
    "pinned": ("pin", theme.ON_GOLD, "#ff9660"),
    "fleeing": ("flee", theme.ON_GOLD, theme.WHITE),
    "engaged": ("fight", theme.WHITE, "#c92a1e"),
    "braced": ("shield", theme.ON_GOLD, "#cfe8ff"),
    "reeling": ("undo", theme.ON_GOLD, "#ff9660"),
    "wavering": ("threat", theme.ON_GOLD, "#ffe14a"),
    "mission": ("flag", theme.ON_GOLD, theme.GOLD),
    "fumbled": ("hourglass", "#ff9660", "#1a1613e8"),
    "acted": ("check", theme.MUTED, "#1a1613e8"),
}


def draw_mark(painter: Painter, mark: str, centre: Point, size: float) -> None:
    icon, ink, ground = MARKS[mark]
    rect = Rect(0, 0, painter.px(size), painter.px(size)).move_to(center=(round(centre[0]), round(centre[1])))
    painter.box(rect, theme.Finish(ground, radius=99))
    painter.icon(icon, rect.center, ink, size * 0.8)


def draw_harm(pen: Pen, band: Band) -> None:
    """A red pip for each Wound, and a yellow one for each Shock, on the rim of the model that has it."""
    painter = pen.painter
    for model in band.models:
        if model.wounds or model.shock:
            pips = [DANGER] * min(model.wounds, 6) + ["#ffe27a"] * min(model.shock, 6)
            x, y = pen.camera.to_screen((model.at[0], model.at[1] + model.radius))
            for number, colour in enumerate(pips):
                centre = x + (number - (len(pips) - 1) / 2) * painter.px(8), y
                pygame.draw.aacircle(pen.surface, CASING, centre, painter.px(4.5))
                pygame.draw.aacircle(pen.surface, colour, centre, painter.px(3))


def draw_chain(pen: Pen, chain: Chain, colour: str = theme.WHITE) -> None:
    """The 2" links, with those that snap and the models that they leave adrift marked."""
    bases = chain.band.bases
    for link in chain.links:
        one, other = bases[link.one], bases[link.other]
        ends = one.nearest(other.at), other.nearest(one.at)
        if link in chain.snapped:
            pen.dashes(ends, DANGER, 2.5)
            pen.label(
                inches(link.gap, limit=COHERENCY),
                between(*ends, 0.5),
                "#7c1d14",
                size=12,
            )
        elif 0.1 < link.gap <= 2.01:
            pen.line(ends, colour, 1.5)
    for number in chain.adrift:
        pen.outline(bases[number], DANGER, 3)
