"""What is written on the label of a unit or an objective, and its picture."""

from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from game.rules.battle import Battle
from game.rules.status import statuses
from game.rules.table import Side
from game.rules.units import Unit
from game.ui.kit import Painter, theme
from game.ui.kit.cache import keep_pictures
from game.ui.kit.text import measure
from game.ui.table.identity import CORNER, INITIALS_WIDTH, Identity, draw_initials
from game.ui.table.markers import draw_mark
from game.ui.table.strength import strength_of

TurnState = Literal["", "now", "next", "acted", "fumbled"]
_GROUND: dict[Side, str] = {"blue": "#0f2c4cf0", "red": "#43170bf0"}
_NAME = theme.Style(12.5, "bold", theme.WHITE)
_FIGURE = theme.Style(12, "bold", theme.WHITE)
_WORD = theme.Style(10, "bold", theme.ON_GOLD)
_LONGEST_NAME = 124
_LEAST_BAR = 24
_MARK = 15
_TURN_WORD = 34
_LOW = 1 / 3


class UnitPlate(NamedTuple):
    identity: Identity
    left: int
    full: int
    marks: tuple[str, ...]
    turn: TurnState


class ObjectivePlate(NamedTuple):
    letter: str
    holder: Side | None
    blue: int
    red: int


def turn_state(battle: Battle, id: str) -> TurnState:
    coming = [turn.unit for turn in battle.queue]
    if id in coming[:2]:
        return "now" if id == coming[0] else "next"
    if id in battle.fumbled:
        return "fumbled"
    return "acted" if coming and id not in coming else ""


def plate_of(battle: Battle, unit: Unit, identity: Identity) -> UnitPlate:
    return UnitPlate(identity, *strength_of(battle, unit), tuple(statuses(battle, unit)), turn_state(battle, unit.id))


def strength_colour(left: int, full: int, identity: Identity) -> str:
    """Yellow once a unit is nearly spent."""
    return "#ffe14a" if left <= full * _LOW else identity.colour


def _paled(colour: str) -> str:
    return pygame.Color(colour).lerp(theme.WHITE, 0.45).hex


def _width(text: str, style: theme.Style, scale: float) -> float:
    return measure(text, style.face, style.size * scale) / scale


def _marks(plate: UnitPlate) -> tuple[str, ...]:
    return (*plate.marks, plate.turn) if plate.turn in ("acted", "fumbled") else plate.marks


def plate_size(plate: UnitPlate, short: bool, scale: float) -> tuple[int, int]:
    """`short` has the initials for the name, and no bar."""
    extras = (_MARK + 1) * len(_marks(plate)) + (_TURN_WORD + 2) * (plate.turn in ("now", "next"))
    figure = _width(str(plate.full), _FIGURE, scale) + 5
    if short:
        return round((INITIALS_WIDTH + figure + extras + 7) * scale), round(20 * scale)
    name = min(_LONGEST_NAME, _width(plate.identity.name, _NAME, scale) + 1)
    return round((max(name, _LEAST_BAR + figure + extras) + 12) * scale), round(35 * scale)


@keep_pictures(megabytes=8)
def plate_picture(plate: UnitPlate, short: bool, pointed: bool, scale: float) -> Surface:
    picture = Surface(plate_size(plate, short, scale), pygame.SRCALPHA)
    painter, identity = Painter(picture, scale), plate.identity
    edge = theme.WHITE if pointed else theme.GOLD if plate.turn == "now" else identity.colour
    ground = theme.SIDE_HEADER[identity.side].fill if pointed else _GROUND[identity.side]
    width = 2.4 if pointed or plate.turn == "now" else 1.8
    painter.box(painter.rect, theme.Finish(ground, edge, None, CORNER[identity.side], width))
    if short:
        row = painter.rect
        draw_initials(painter, painter.cut_left(row, INITIALS_WIDTH), identity)
        row.width -= painter.px(4)
    else:
        row = painter.inset(painter.rect, 6, 2)
        painter.text(identity.name, painter.cut_top(row, 15), _NAME, _paled(identity.colour))
    if plate.turn in ("now", "next"):
        word = painter.inset(painter.cut_right(row, _TURN_WORD, 2), 0, 3 if short else 1.5)
        painter.box(word, theme.Finish(theme.GOLD if plate.turn == "now" else theme.INK, radius=3))
        painter.text(plate.turn.upper(), word.center, _WORD, align="centre")
    for mark in reversed(_marks(plate)):
        draw_mark(painter, mark, painter.cut_right(row, _MARK, 1).center, _MARK)
    row.width -= painter.px(1)
    row.width -= painter.text(str(plate.left), row.midright, _FIGURE, align="right").width + painter.px(4)
    if not short:
        bar = painter.centred(row, row.width / scale, 6)
        painter.strength(bar, plate.left, plate.full, strength_colour(plate.left, plate.full, identity))
    return picture


@keep_pictures(megabytes=1)
def objective_picture(plate: ObjectivePlate, scale: float) -> Surface:
    """Its letter, and each side's strength there. The side that is behind is dimmed."""
    picture = Surface((round(72 * scale), round(24 * scale)), pygame.SRCALPHA)
    painter = Painter(picture, scale)
    painter.box(row := painter.rect, theme.Finish("#1a1613f0", theme.GOLD, radius=12))
    painter.text(plate.letter, painter.cut_left(row, 23).move(painter.px(2), 0), theme.LABEL, theme.GOLD, "centre")
    painter.badge("blue", painter.cut_left(row, 22).center, plate.blue, 24, dim=plate.holder != "blue")
    painter.badge("red", painter.cut_left(row, 24).center, plate.red, 24, dim=plate.holder != "red")
    return picture
