"""The counters that lie by the units: strength, harm and status."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.geometry.shapes import Polygon, shifted
from game.rules.battle import Battle
from game.rules.coherency import Chain
from game.rules.kinds.hordes import full_resolve
from game.rules.rule import inches
from game.rules.units import Band, Block, Unit
from game.ui.kit import Painter, theme
from game.ui.table.pen import CASING, DANGER, Pen

# Each status's icon and colour.
MARKS = {
    "aiming": ("aim", theme.GOLD),
    "pinned": ("pin", "#ff9660"),
    "fleeing": ("flee", theme.WHITE),
    "engaged": ("fight", "#ff6a5c"),
    "fumbled": ("close", "#ff9660"),
    "acted": ("check", theme.MUTED),
}
# Below this many pixels to the inch, counters would hide the army.
_LEAST_PPI = 9


def draw_mark(painter: Painter, mark: str, centre: tuple[float, float], size: float = 22) -> None:
    icon, colour = MARKS[mark]
    rect = Rect(0, 0, painter.px(size), painter.px(size)).move_to(center=(round(centre[0]), round(centre[1])))
    painter.box(rect, theme.Finish("#1a1613e8", colour, radius=99))
    painter.icon(icon, rect.center, colour, size * 0.68)


def draw_markers(pen: Pen, battle: Battle, unit: Unit, marks: Sequence[str]) -> None:
    painter = pen.painter
    if pen.camera.ppi < _LEAST_PPI:
        return
    if isinstance(unit, Block):
        x, y = _draw_block_counters(pen, battle, unit)
    else:
        x, y = _draw_band_counters(pen, unit)
    for number, mark in enumerate(marks):
        draw_mark(painter, mark, (x + painter.px(23) * number, y))


def _draw_block_counters(pen: Pen, battle: Battle, block: Block) -> tuple[float, float]:
    painter, ahead = pen.painter, block.box.ahead
    pen.pointer(
        shifted(block.at, ahead, 0.35 + painter.px(13) / pen.camera.ppi), block.at, theme.SIDE_FILL[block.side], 15
    )
    full = full_resolve(battle.profile(block), block.companies)
    # Behind the block, where it hides no enemy.
    plate = Rect(0, 0, painter.px(92), painter.px(19))
    x, y = pen.camera.to_screen(shifted(block.at, ahead, -block.depth))
    plate.center = round(x - ahead[0] * plate.width * 0.55), round(y - ahead[1] * plate.height * 0.7)
    painter.box(plate, theme.Finish("#1a1613e8", theme.BRASS, radius=4))
    inner = painter.inset(plate, 5, 0)
    painter.text(str(block.resolve), painter.cut_right(inner, 19), theme.Style(12, "bold"), align="right")
    painter.strength(painter.inset(inner, 0, 6), block.resolve, full, theme.SIDE_FILL[block.side])
    return plate.right + painter.px(13), plate.centery


def _draw_band_counters(pen: Pen, band: Band) -> tuple[float, float]:
    painter = pen.painter
    for model in band.models:
        if model.wounds or model.shock:
            pips = [DANGER] * min(model.wounds, 6) + ["#ffe27a"] * min(model.shock, 6)
            x, y = pen.camera.to_screen((model.at[0], model.at[1] + model.radius))
            for number, colour in enumerate(pips):
                centre = x + (number - (len(pips) - 1) / 2) * painter.px(8), y
                pygame.draw.aacircle(pen.surface, CASING, centre, painter.px(4.5))
                pygame.draw.aacircle(pen.surface, colour, centre, painter.px(3))
    corner = max(band.models, key=lambda model: model.at[0] - model.at[1])
    x, y = pen.camera.to_screen(shifted(corner.at, (0.7, -0.7), corner.radius))
    x, y = x + painter.px(10), y - painter.px(10)
    if band.kind != "mob":
        return x, y
    painter.badge(band.side, (x, y), len(band.models), 26)
    return x + painter.px(25), y


def draw_chain(pen: Pen, chain: Chain, colour: str = theme.WHITE) -> None:
    """The 2" links, with those that snap and the models that they leave adrift marked."""
    bases = chain.band.bases
    for link in chain.links:
        one, other = bases[link.one], bases[link.other]
        ends = one.nearest(other.at), other.nearest(one.at)
        if link in chain.snapped:
            pen.dashes(ends, DANGER, 2.5)
            pen.label(
                inches(link.gap, 1 if link.gap > 2.05 else 3),
                shifted(ends[0], shifted(ends[1], ends[0], -1), 0.5),
                "#7c1d14",
                size=12,
            )
        elif 0.1 < link.gap <= 2.01:
            pen.line(ends, colour, 1.5)
    for number in chain.adrift:
        pen.outline(bases[number], DANGER, 3)


def draw_huddle(pen: Pen, side: str, rings: Sequence[Polygon]) -> None:
    """The line round a mob, which tells it from its neighbours."""
    for ring in rings:
        pygame.draw.aalines(pen.surface, theme.SIDE_TEXT[side], True, [pen.camera.to_screen(point) for point in ring])
