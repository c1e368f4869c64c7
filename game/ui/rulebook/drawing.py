"""Draws a lesson's marks on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from game.content.rulebook import marks
from game.content.rulebook.marks import Mark, Tone
from game.geometry.shapes import SLACK, Point, between, gap, shortest_turn, towards
from game.rules.events import Crossed
from game.rules.units import Band, Block, Unit
from game.ui.kit import Painter, theme
from game.ui.kit.shapes import DieLook
from game.ui.table.camera import Camera
from game.ui.table.pen import DANGER, Pen
from game.ui.table.view import TableView

_SHORT_OF_BASE = 0.55
_STROKES: dict[Tone, str] = {"plain": theme.WHITE, "good": "#c8f29a", "bad": DANGER, "faint": "#b9b4a6"}
_TAPES: dict[Tone, str] = {"plain": theme.TAPE, "good": "#c8f29a", "bad": "#ff9c8a", "faint": "#b9b4a6"}
_FILLS: dict[Tone, str] = {"plain": "#17324f", "good": "#2f5a1c", "bad": "#8f2318", "faint": "#4a453c"}


def draw_marks(pen: Pen, shown: Sequence[Mark]) -> None:
    for mark in shown:
        match mark:
            case marks.Tape(tone="faint"):
                pen.dashes([mark.start, mark.end], _STROKES["faint"])
                pen.label(mark.label, between(mark.start, mark.end, 0.5), _FILLS["faint"], size=14)
            case marks.Tape():
                pen.tape(mark.start, mark.end, _TAPES[mark.tone], mark.label)
            case marks.Line():
                (pen.dashes if mark.tone == "bad" else pen.line)([mark.start, mark.end], _STROKES[mark.tone], 2.5)
            case marks.Route():
                pen.arrow([*mark.points[:-1], towards(mark.points[-1], mark.points[-2], _SHORT_OF_BASE)])
            case marks.Outline():
                pen.dashes(mark.corners, _STROKES[mark.tone], 1.5, closed=True)
            case marks.Ring():
                pen.ring(mark.at, mark.radius, _STROKES[mark.tone])
            case marks.Die():
                _draw_die(pen, mark)
    # Words go on last, so that no line crosses them.
    for mark in shown:
        match mark:
            case marks.Line() if mark.label:
                size = 15 if mark.tone == "bad" else 11
                pen.label(mark.label, between(mark.start, mark.end, 0.5), _FILLS[mark.tone], size=size)
            case marks.Route():
                pen.label(mark.label, mark.points[0], size=14)
            case marks.Outline() if mark.label:
                pen.label(mark.label, between(mark.corners[0], mark.corners[1], 0.5), _FILLS[mark.tone], size=14)
            case marks.Tag():
                pen.label(mark.label, mark.at, _FILLS[mark.tone], size=14)
            case marks.Count():
                pen.label(str(mark.number), mark.at, _STROKES["plain"], _FILLS[mark.tone], size=17)


class _Measurer(Painter):
    """Notes where words and dice would go, and draws nothing that is seen."""

    def __init__(self, scale: float) -> None:
        super().__init__(Surface((1, 1)), scale)
        self.rects: list[Rect] = []

    def box(self, rect: Rect, finish: theme.Finish = theme.CARD) -> None:
        self.rects.append(rect)

    def die(self, value: int, centre: Point, look: DieLook = "plain", size: float = 36, angle: float = 0) -> None:
        self.rects.append(Rect(centre, (0, 0)).inflate(self.px(size + 6), self.px(size + 6)))


def room_for(shown: Sequence[Mark], camera: Camera, scale: float) -> list[Rect]:
    """Where the marks' words, dice and ghosts will lie, so that the units' labels can keep out of the way."""
    measurer = _Measurer(scale)
    draw_marks(Pen(measurer, camera), shown)
    return measurer.rects + [camera.rect_of(mark.unit.bounds) for mark in shown if isinstance(mark, marks.Ghost)]


def _draw_die(pen: Pen, die: marks.Die) -> None:
    look: DieLook = "blue" if die.marked else "scoring" if die.lowest else "plain"
    pen.painter.die(die.face, pen.camera.to_screen(die.at), look, 34)
    if notes := ["marked"] * die.marked + ["lowest"] * die.lowest:
        pen.label(", ".join(notes), die.at, _FILLS["plain" if die.marked else "bad"], size=13, lift=33)


def draw_ghost(pen: Pen, view: TableView, unit: Unit | None, ghost: Unit, share: float) -> None:
    """A refused move, so far along its way from where the unit stands."""
    if isinstance(unit, Band) and isinstance(ghost, Band):
        ways = [(old, new) for old, new in zip(unit.models, ghost.models, strict=True) if old.at != new.at]
        ghost = ghost.moved_to({new.id: between(old.at, new.at, share) for old, new in ways})
        bases = [ghost.model(new.id).base for _, new in ways]
        if len(ways) == 1:
            pen.arrow([ways[0][0].base.nearest(bases[0].at), bases[0].nearest(ways[0][0].at)])
        view.draw_ghosts(pen, ghost, [ghost.model(new.id) for _, new in ways])
        for base in bases if share >= 1 and len(ways) == 1 else ():
            pen.outline(base, DANGER, 2.5)
        return
    if isinstance(unit, Block) and isinstance(ghost, Block) and unit.files == ghost.files:
        facing = unit.facing + shortest_turn(ghost.facing - unit.facing) * share
        ghost = ghost.posed(between(unit.at, ghost.at, share), facing)
    view.draw_units(pen, [ghost], ghost=True)
    for shape in ghost.footprint if share >= 1 else ():
        pen.outline(shape, DANGER, 2.5)


@dataclass
class Tally:
    """Counts off the companies that the engine says crossed, as the animation brings each to it."""

    crossing: Crossed
    own: list[int] = field(default_factory=list)
    theirs: list[int] = field(default_factory=list)

    def watch(self, mover: Block, friend: Block) -> None:
        for counted, crossed, block, other in (
            (self.own, self.crossing.own_companies, mover, friend),
            (self.theirs, self.crossing.their_companies, friend, mover),
        ):
            counted += [n for n in crossed if n not in counted and gap(block.bases[n], other.box) < -SLACK]

    def finish(self) -> None:
        self.own += [number for number in self.crossing.own_companies if number not in self.own]
        self.theirs += [number for number in self.crossing.their_companies if number not in self.theirs]

    def draw(self, pen: Pen, mover: Block, friend: Block) -> None:
        # A unit's companies are numbered in the colour of the loss that they cause the other.
        sides = [(self.theirs, friend, mover, _TAPES["good"], 1), (self.own, mover, friend, theme.TAPE, -1)]
        for counted, block, _, colour, _ in sides:
            for number in counted:
                pen.outline(block.bases[number], colour, 2.5, margin=-0.06)
        for counted, block, other, colour, half in sides:
            # Each keeps to its own half of a base, since the bases pass over one another.
            for count, number in enumerate(counted, 1):
                pen.label(str(count), block.bases[number].at, colour, theme.ON_GOLD, size=17, lift=14 * half)
            if counted:
                cost = f"loses {len(counted)} Resolve" if self.crossing.own_loss else "loses nothing"
                pen.label(cost, (other.centre[0], other.bounds.bottom), colour, theme.ON_GOLD, lift=-18)
