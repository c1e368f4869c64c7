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
from game.ui.table.strength import bar_of

TurnState = Literal["", "now", "next", "acted", "fumbled"]
_GROUND: dict[Side, str] = {"blue": "#0f2c4cf0", "red": "#43170bf0"}
_NAME = theme.Style(12.5, "bold", theme.WHITE)
_FIGURE = theme.Style(12, "bold", theme.WHITE)
_WORD = theme.Style(10, "bold", theme.ON_GOLD)
_LONGEST_NAME = 140
_LEAST_BAR = 24
_MARK = 15
_TURN_WORD = 34
_LOW = 1 / 3
_ROLE = theme.Style(11, "bold", theme.GOLD)
_ROLE_HEIGHT = 14
_LONGEST_NOTE = 260
ALARM = "#ffe14a"


class UnitPlate(NamedTuple):
    identity: Identity
    left: int
    full: int
    marks: tuple[str, ...]
    turn: TurnState
    # Its part in the mission, or the hero who is with it.
    role: str = ""


class ObjectivePlate(NamedTuple):
    letter: str
    holder: Side | None
    blue: int
    red: int
    worth: int


class Note(NamedTuple):
    text: str
    colour: str


def turn_state(battle: Battle, id: str) -> TurnState:
    coming = [turn.unit for turn in battle.queue]
    if id in coming[:2]:
        return "now" if id == coming[0] else "next"
    if id in battle.fumbled:
        return "fumbled"
    return "acted" if coming and id not in coming else ""


def plate_of(battle: Battle, unit: Unit, identity: Identity, role: str) -> UnitPlate:
    role = role or (f"With {unit.hero.name}" if unit.hero else "")
    marks = tuple(statuses(battle, unit))
    return UnitPlate(identity, *bar_of(battle, unit), marks, turn_state(battle, unit.id), role)


def strength_colour(left: int, full: int, identity: Identity) -> str:
    """Yellow once a unit is nearly spent."""
    return ALARM if left <= full * _LOW else identity.colour


def _paled(colour: str) -> str:
    return pygame.Color(colour).lerp(theme.WHITE, 0.45).hex


def _width(text: str, style: theme.Style, scale: float) -> float:
    return measure(text, style.face, style.size * scale) / scale


def _marks(plate: UnitPlate, short: bool) -> list[str]:
    marks = [*plate.marks, *["mission"] * (short and bool(plate.role))]
    return [*marks, plate.turn] if plate.turn in ("acted", "fumbled") else marks


def plate_size(plate: UnitPlate, short: bool, scale: float) -> tuple[int, int]:
    """`short` has the initials for the name, and no bar."""
    extras = (_MARK + 1) * len(_marks(plate, short)) + (_TURN_WORD + 2) * (plate.turn in ("now", "next"))
    figure = _width(str(plate.full), _FIGURE, scale) + 5
    if short:
        return round((INITIALS_WIDTH + figure + extras + 7) * scale), round(20 * scale)
    name = min(_LONGEST_NAME, max(_width(plate.identity.name, _NAME, scale), _width(plate.role, _ROLE, scale)) + 2)
    return round((max(name, _LEAST_BAR + figure + extras) + 12) * scale), round(
        (35 + _ROLE_HEIGHT * bool(plate.role)) * scale
    )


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
        if plate.role:
            painter.text(plate.role, painter.cut_top(row, _ROLE_HEIGHT), _ROLE)
    if plate.turn in ("now", "next"):
        word = painter.inset(painter.cut_right(row, _TURN_WORD, 2), 0, 3 if short else 1.5)
        painter.box(word, theme.Finish(theme.GOLD if plate.turn == "now" else theme.INK, radius=3))
        painter.text(plate.turn.upper(), word.center, _WORD, align="centre")
    for mark in reversed(_marks(plate, short)):
        draw_mark(painter, mark, painter.cut_right(row, _MARK, 1).center, _MARK)
    row.width -= painter.px(1)
    row.width -= painter.text(str(plate.left), row.midright, _FIGURE, align="right").width + painter.px(4)
    if not short:
        bar = painter.centred(row, row.width / scale, 6)
        painter.strength(bar, plate.left, plate.full, strength_colour(plate.left, plate.full, identity))
    return picture


@keep_pictures(megabytes=1)
def mission_picture(plate: ObjectivePlate | Note, scale: float) -> Surface:
    """An objective's has its letter and each side's strength there, dimmed for the side that is behind."""
    if isinstance(plate, Note):
        width = min(_LONGEST_NOTE, _width(plate.text, _FIGURE, scale) + 20)
    else:
        width = 72 + (_width(f"+{plate.worth}", _FIGURE, scale) + 6) * (plate.worth > 1)
    picture = Surface((round(width * scale), round(24 * scale)), pygame.SRCALPHA)
    painter, colour = Painter(picture, scale), plate.colour if isinstance(plate, Note) else theme.GOLD
    painter.box(row := painter.rect, theme.Finish("#1a1613f0", colour, radius=12))
    if isinstance(plate, Note):
        painter.text(plate.text, painter.inset(row, 6, 0), _FIGURE, colour, "centre")
        return picture
    painter.text(plate.letter, painter.cut_left(row, 23).move(painter.px(2), 0), theme.LABEL, colour, "centre")
    painter.badge("blue", painter.cut_left(row, 22).center, plate.blue, 24, dim=plate.holder != "blue")
    painter.badge("red", painter.cut_left(row, 24, 1).center, plate.red, 24, dim=plate.holder != "red")
    if plate.worth > 1:
        painter.text(f"+{plate.worth}", row.midleft, _FIGURE, colour)
    return picture
