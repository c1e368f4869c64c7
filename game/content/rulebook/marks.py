"""What a lesson draws on the table to explain itself. Every place and figure here is measured from the battle."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from game.geometry.shapes import Point, Polygon, Shape, heading, shifted, span, within
from game.rules import limits, tape
from game.rules.battle import Battle
from game.rules.coherency import COHERENCY, chain_of
from game.rules.events import Aimed, Attacked, Event, InitiativeRolled, Marched, Moved
from game.rules.spatial_index import index_of
from game.rules.units import Band, Block, Unit
from game.rules.wording import inches

Tone = Literal["plain", "good", "bad", "faint"]
_ARC_LENGTH = 5.0
_ARC_NAMES = {"front": "front", "right": "flank", "rear": "rear", "left": "flank"}


class Tape(NamedTuple):
    start: Point
    end: Point
    label: str
    tone: Tone = "plain"


class Line(NamedTuple):
    """A link of a chain, a line of sight or the edge of an arc. A bad one is drawn broken."""

    start: Point
    end: Point
    tone: Tone = "plain"
    label: str = ""


class Route(NamedTuple):
    """The way that a model or a block went."""

    points: tuple[Point, ...]
    label: str


class Outline(NamedTuple):
    """A deployment zone, or the ground that a block has left."""

    corners: Polygon
    tone: Tone = "plain"
    label: str = ""


class Ring(NamedTuple):
    at: Point
    radius: float
    tone: Tone = "plain"


class Tag(NamedTuple):
    """Words centred on a spot."""

    at: Point
    label: str
    tone: Tone = "plain"


class Count(NamedTuple):
    """A model's place in the line for hits."""

    at: Point
    number: int
    tone: Tone = "plain"


class Die(NamedTuple):
    at: Point
    face: int
    marked: bool = False
    lowest: bool = False


class Ghost(NamedTuple):
    """A unit where a refused order would have put it."""

    unit: Unit


Mark = Tape | Line | Route | Outline | Ring | Tag | Count | Die | Ghost


def points_of(mark: Mark) -> list[Point]:
    """What the camera must hold to show it."""
    match mark:
        case Tape() | Line():
            return [mark.start, mark.end]
        case Route():
            return list(mark.points)
        case Outline():
            return list(mark.corners)
        case Ring():
            return [shifted(mark.at, (1, 1), -mark.radius), shifted(mark.at, (1, 1), mark.radius)]
        case Ghost():
            return corners_of(mark.unit)
    return [mark.at]


def corners_of(unit: Unit) -> list[Point]:
    left, top, right, bottom = unit.bounds
    return [(left, top), (right, bottom)]


def measured(battle: Battle, ones: Sequence[Shape], others: Sequence[Shape], tone: Tone, note: str = "") -> Tape:
    """The tape between the nearest two of these bases."""
    return tape_between(battle, span(*tape.nearest_pair(ones, others)), tone, note)


def tape_between(battle: Battle, ends: tuple[Point, Point], tone: Tone = "plain", note: str = "") -> Tape:
    return Tape(*ends, f"{limits.reading(math.dist(*ends), limits.of_battle(battle))} {note}".strip(), tone)


def links(battle: Battle, band: Band) -> list[Line]:
    lines = []
    for one, other, gap in chain_of(battle, band).links:
        ends = span(band.bases[one], band.bases[other])
        holds = within(gap, COHERENCY)
        # A mob has too many links to label them all.
        label = inches(gap, limit=COHERENCY) if band.kind == "squad" or not holds else ""
        lines.append(Line(*ends, "good" if holds else "bad", label))
    return lines


def sight_lines(battle: Battle, ones: Sequence[Shape], others: Sequence[Shape]) -> list[Line]:
    pairs = ((one.at, other.at) for one in ones for other in others)
    return [Line(*ends, "good" if tape.line_is_clear(index_of(battle), *ends) else "bad") for ends in pairs]


def arcs(block: Block) -> list[Mark]:
    box = block.box
    marks: list[Mark] = []
    for right in (-1, 1):
        for ahead in (-1, 1):
            far = box.place(right * (box.half_width + _ARC_LENGTH), ahead * (box.half_depth + _ARC_LENGTH))
            marks.append(Line(box.place(right * box.half_width, ahead * box.half_depth), far))
    for arc, turn in tape.ARC_TURN.items():
        reach = (box.half_depth if arc in ("front", "rear") else box.half_width) + _ARC_LENGTH - 1
        marks.append(Tag(shifted(box.at, heading(block.facing + turn), reach), _ARC_NAMES[arc], "faint"))
    return marks


def marks_for(battle: Battle, event: Event) -> Iterator[Mark]:
    """What is always worth drawing of an event. `battle` is as it stood before the order."""
    match event:
        case Attacked() if event.attack.how == "shoot":
            yield tape_between(battle, event.attack.tape)
        case InitiativeRolled():
            yield from _initiative_dice(battle.units[event.unit], event)
        case Aimed():
            yield pointing(battle.units[event.unit], battle.units[event.target], "plain", "aiming")
        case Moved() if len(event.paths) == 1:
            yield Route(next(iter(event.paths.values())), inches(event.distance))
        case Marched() if isinstance(block := battle.units[event.unit], Block) and event.how != "square_up":
            yield Outline(block.box.corners(), "faint")


def pointing(unit: Unit, target: Unit, tone: Tone, label: str = "") -> Line:
    return Line(*span(*tape.nearest_pair(unit.bases, target.bases)), tone, label)


def _initiative_dice(unit: Unit, rolled: InitiativeRolled) -> Iterable[Die]:
    """A squad's dice lie each beside its model."""
    if isinstance(unit, Block) or unit.kind != "squad":
        return [Die((unit.centre[0], unit.bounds[1] - 0.9), rolled.dice[0])]
    models = sorted(unit.models, key=lambda model: model.id != unit.leader)
    lowest = rolled.dice.index(min(rolled.dice)) if rolled.score is not None else None
    return (
        Die(shifted(model.at, (0, -1.5)), face, marked=number == 0, lowest=number == lowest)
        for number, (model, face) in enumerate(zip(models, rolled.dice, strict=True))
    )
