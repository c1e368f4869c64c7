"""The counters that lie by the units: strength, harm and status."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import pygame
from pygame import Rect

from game.geometry.shapes import Point, Polygon, between, clamp, heading, shifted
from game.rules.battle import Battle
from game.rules.coherency import Chain
from game.rules.kinds.hordes import full_resolve
from game.rules.movement.drill import face_of
from game.rules.spatial_index import ALL_BASES, index_of
from game.rules.tape import ARC_TURN, statuses
from game.rules.units import Band, Block, Unit
from game.rules.wording import inches
from game.ui.kit import Painter, theme
from game.ui.table.pen import CASING, DANGER, Pen

# Each mark's icon, ink and ground.
MARKS = {
    "aiming": ("aim", theme.ON_GOLD, theme.GOLD),
    "pinned": ("pin", theme.ON_GOLD, "#ff9660"),
    "fleeing": ("flee", theme.ON_GOLD, theme.WHITE),
    "engaged": ("fight", theme.WHITE, "#a3231a"),
    "fumbled": ("hourglass", "#ff9660", "#1a1613e8"),
    "acted": ("check", theme.MUTED, "#1a1613e8"),
}
# Below this many pixels to the inch, counters would hide the army.
LEAST_PPI = 8
_MARK = 22
_PLATE = 88
_PLATE_INCHES = 3.4
_CLEARANCE = 0.55
# In heights of a row of counters, the least first.
_NUDGES = sorted(product((0, -1, 1, -2, 2), (0, -0.6, 0.6, -1.2, 1.2)), key=lambda nudge: math.hypot(*nudge))


class Counters(NamedTuple):
    """A unit's marks, and where its row of counters lies: about `at`, shifted the way of `away`."""

    marks: Sequence[str]
    at: Point
    away: Point


def counters_of(battle: Battle, unit: Unit) -> Counters:
    """On the first side of the unit that has room, or else on top of it."""
    waiting = battle.phase not in ("turn", "allocate") or any(turn.unit == unit.id for turn in battle.queue)
    marks = [*statuses(battle, unit), *([] if waiting else ["fumbled" if unit.id in battle.fumbled else "acted"])]
    index, table = index_of(battle), battle.scenario.table
    for at, away in _perches(unit):
        # A block's bar is long, and must not seem a neighbour's.
        size = 2 if isinstance(unit, Block) else 1
        middle = shifted(at, (away[0] * size, away[1]), 2 * _CLEARANCE * size)
        row = [shifted(middle, (step * size, 0)) for step in (-0.8, 0, 0.8)]
        if all(table.holds(spot, -1) and index.is_clear(spot, _CLEARANCE * size, ALL_BASES, unit.id) for spot in row):
            return Counters(marks, at, away)
    return Counters(marks, unit.centre if isinstance(unit, Block) else _perches(unit)[0][0], (0.0, 0.0))


def in_motion(unit: Unit) -> Counters:
    return Counters((), *_perches(unit)[0])


def _perches(unit: Unit) -> list[tuple[Point, Point]]:
    if isinstance(unit, Block):
        return [(face_of(unit, arc), heading(unit.facing + ARC_TURN[arc])) for arc in ("rear", "right", "left")]
    return [(_outermost(unit, way), way) for way in map(heading, (30, 150, -30, -150, 90, -90))]


def _outermost(band: Band, way: Point) -> Point:
    model = max(band.models, key=lambda model: model.at[0] * way[0] + model.at[1] * way[1])
    return shifted(model.at, way, model.radius)


def draw_mark(painter: Painter, mark: str, centre: Point) -> None:
    icon, ink, ground = MARKS[mark]
    rect = Rect(0, 0, painter.px(_MARK), painter.px(_MARK)).move_to(center=(round(centre[0]), round(centre[1])))
    painter.box(rect, theme.Finish(ground, CASING if mark != "acted" else theme.FAINT, radius=99))
    painter.icon(icon, rect.center, ink, _MARK * 0.7)


def draw_markers(pen: Pen, battle: Battle, unit: Unit, counters: Counters, taken: Sequence[Rect] = ()) -> Rect:
    """Clear of what is `taken`, if a nudge will do it. Returns the room that they took."""
    painter, (away_x, away_y) = pen.painter, counters.away
    plate = clamp(round(_PLATE_INCHES * pen.camera.ppi / painter.scale / 8) * 8, 48, _PLATE)
    first = plate if isinstance(unit, Block) else 26 if unit.kind == "mob" else 0
    row = Rect(0, 0, painter.px(first + (_MARK + 1) * len(counters.marks)), painter.px(_MARK))
    x, y = pen.camera.to_screen(counters.at)
    row.center = round(x + away_x * row.width * 0.55), round(y + away_y * row.height * 0.7)
    whole = _nudged(row, taken, pen.camera.table_rect)
    row = whole.copy()
    place = painter.cut_left(row, first)
    if isinstance(unit, Block):
        _draw_block_counters(pen, battle, unit, painter.inset(place, 1, 2))
    else:
        _draw_harm(pen, unit)
        if unit.kind == "mob":
            painter.badge(unit.side, place.center, len(unit.models), 26)
    for mark in counters.marks:
        draw_mark(painter, mark, painter.cut_left(row, _MARK + 1).center)
    return whole


def _nudged(row: Rect, taken: Sequence[Rect], table: Rect) -> Rect:
    gap = row.height // 4
    for across, down in _NUDGES:
        place = row.move(across * row.height, down * row.height).clamp(table)
        if place.inflate(2 * gap, gap).collidelist(taken) < 0:
            return place
    return row.clamp(table)


def _draw_block_counters(pen: Pen, battle: Battle, block: Block, plate: Rect) -> None:
    painter = pen.painter
    tip = shifted(block.at, block.box.ahead, 0.2 + painter.px(13) / pen.camera.ppi)
    pen.pointer(tip, block.at, theme.SIDE_FILL[block.side], 15)
    painter.box(plate, theme.Finish("#1a1613e8", theme.BRASS, radius=4))
    inner, full = painter.inset(plate, 5, 0), full_resolve(battle.profile(block), block.companies)
    inner.width -= painter.text(str(block.resolve), inner, theme.Style(12, "bold"), align="right").width + painter.px(4)
    painter.strength(painter.inset(inner, 0, 5), block.resolve, full, theme.SIDE_FILL[block.side])


def _draw_harm(pen: Pen, band: Band) -> None:
    """A red pip for each Wound, and a yellow one for each Shock."""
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
                inches(link.gap, 1 if link.gap > 2.05 else 3),
                between(*ends, 0.5),
                "#7c1d14",
                size=12,
            )
        elif 0.1 < link.gap <= 2.01:
            pen.line(ends, colour, 1.5)
    for number in chain.adrift:
        pen.outline(bases[number], DANGER, 3)


def draw_huddle(pen: Pen, side: str, rings: Sequence[Polygon], smooth: bool) -> None:
    """The line round a mob, which tells it from its neighbours."""
    (left, top), ppi = pen.camera.origin, pen.camera.ppi
    draw = pygame.draw.aalines if smooth else pygame.draw.lines
    for ring in rings:
        draw(pen.surface, theme.SIDE_TEXT[side], True, [(left + x * ppi, top + y * ppi) for x, y in ring])
