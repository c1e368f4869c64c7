"""Plays a lesson on a table, step by step. It needs no window, so the screen and the exports share it."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pygame import Rect

from game.art.studio import Studio
from game.content.rulebook import marks
from game.content.rulebook.lessons import Lesson
from game.content.rulebook.marks import Mark
from game.content.rulebook.runner import Moment, run
from game.geometry.shapes import Bounds, bounds_of, clamp
from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.units import Block, Unit
from game.ui.event_text import Harm, scenes
from game.ui.kit import Painter
from game.ui.rulebook.drawing import Tally, draw_ghost, draw_marks, room_for
from game.ui.table.animator import Animator
from game.ui.table.frame import FRAME
from game.ui.table.pen import Pen
from game.ui.table.rolls import Roll, roll_of, with_harm
from game.ui.table.view import TableView

_LEAD_IN = 0.9
_GHOST = 0.8
_EACH_COUNT = 0.4
_LETTERS_A_SECOND = 24
# A crossing is slowed down, so that the eye can keep up with the count.
_CROSSING_PACE = 0.4
_LETTERING_PPI = 40
_MARGIN = 2.0
_LEAST_VIEW = (17.0, 9.0)


class _Part(NamedTuple):
    """Of a step. It lasts until its events have been shown, and no less than `seconds`."""

    name: Literal["lead-in", "deed", "count", "outcome", "hold"]
    seconds: float = 0.0
    events: tuple[ev.Event, ...] = ()
    then: Battle | None = None


def first_roll(moment: Moment) -> Roll | None:
    """The roll that a step is about, with the harm that it did. Any later ones are in its footnotes."""
    for scene in scenes(moment.events):
        if roll := roll_of(moment.after, scene):
            target = scene[0].attack.target if isinstance(scene[0], ev.Attacked) else None
            harm = [event for event in moment.events if isinstance(event, Harm) and event.unit == target]
            return with_harm(roll, harm) if harm else roll
    return None


class LessonPlayer:
    """While `playing`, each step leads to the next. While `paused`, nothing moves at all."""

    def __init__(
        self,
        studio: Studio,
        lesson: Lesson,
        duration: Callable[[float], float] = float,
        play_sound: Callable[[str], object] = str,
    ) -> None:
        self.lesson, self.moments = lesson, run(lesson)
        self.has_dice = any(map(first_roll, self.moments))
        self.view = TableView(studio, self.moments[0].before.scenario)
        self.animator = Animator(self.view, self.moments[0].before, duration, play_sound)
        self.animator.follow = False
        self.playing, self.paused = True, False
        self.number = 0
        self._duration = duration
        self._parts: deque[_Part] = deque()
        self._clock = 0.0
        self._tallies: list[Tally] = []
        self._kept: tuple[Mark, ...] = ()
        self._framed: tuple[Bounds, tuple[int, int]] | None = None
        self.go_to(0)

    @property
    def moment(self) -> Moment:
        return self.moments[self.number]

    @property
    def settled(self) -> bool:
        """Whether this step has been acted out, and is only being left to read."""
        return self._parts[0].name == "hold"

    @property
    def is_last(self) -> bool:
        return self.number == len(self.moments) - 1

    @property
    def reading_time(self) -> float:
        moment = self.moment
        return 1.0 + len(moment.caption + (moment.refusal.message if moment.refusal else "")) / _LETTERS_A_SECOND

    def go_to(self, number: int) -> None:
        """Acts that step out from its start."""
        left, self.number = self.moment, number
        moment = self.moment
        carries_on = moment is not left and moment.before.units == left.after.units
        self._kept = tuple(mark for mark in moment.marks if mark in left.marks and moment is not left)
        if not carries_on:
            self.view.facings.clear()
        if moment.before.scenario is not self.view.scenario:
            self.view.show_scenario(moment.before.scenario)
        self.animator.jump(moment.before)
        self._tallies = [Tally(event) for event in moment.events if isinstance(event, ev.Crossed)]
        self._parts, self._clock, self.paused = deque(self._script(moment)), 0.0, False

    def step(self, by: int) -> None:
        self.playing = False
        self.go_to(min(max(self.number + by, 0), len(self.moments) - 1))

    def play_or_pause(self) -> None:
        if self.playing:
            self.playing, self.paused = False, True
            return
        self.playing, self.paused = True, False
        if self.settled:
            self.go_to(0 if self.is_last else self.number + 1)

    def settle(self) -> None:
        """Cuts to the end of this step."""
        while not self.settled:
            self.animator.skip()
            self._next_part()

    def update(self, dt: float) -> None:
        if self.paused:
            return
        self._clock += dt
        marching = (
            self.animator.animation
            and self.animator.animation.scene
            and isinstance(self.animator.animation.scene[0], ev.Marched)
        )
        self.animator.update(dt * _CROSSING_PACE if self._tallies and marching else dt)
        for tally in self._tallies:
            if blocks := self._crossing_blocks(tally):
                tally.watch(*blocks)
        if self.settled:
            self.playing &= not self.is_last
            if self.playing and self._clock >= self.reading_time:
                self.go_to(self.number + 1)
        elif not self.animator.busy and self._share >= 1:
            self._next_part()

    def draw(self, painter: Painter, rect: Rect) -> None:
        framing = self._scene_bounds(), rect.size
        if framing != self._framed:
            self._framed = framing
            self.view.camera.place(painter.inset(rect, FRAME))
            self.view.camera.frame(framing[0])
        self.view.labels.reserved = room_for(self.moment.marks, self.view.camera, self._lettering(painter))
        self.animator.draw(painter, rect, over=self._draw_marks)

    def _script(self, moment: Moment) -> Iterator[_Part]:
        events, counts = moment.events, sum(isinstance(mark, marks.Count) for mark in moment.marks)
        # Those who are hit are counted off between the roll and the harm.
        cut = next((n for n, event in enumerate(events) if counts and isinstance(event, Harm)), len(events))
        if moment.order:
            yield _Part("lead-in", _LEAD_IN)
            yield _Part("deed", _GHOST, events[:cut], moment.before if events[cut:] else moment.after)
        if counts:
            yield _Part("count", _EACH_COUNT * (counts + 1))
            yield _Part("outcome", 0.0, events[cut:], moment.after)
        yield _Part("hold")

    @property
    def _share(self) -> float:
        seconds = self._duration(self._parts[0].seconds)
        return min(1.0, self._clock / seconds) if seconds else 1.0

    def _next_part(self) -> None:
        self._parts.popleft()
        part, self._clock = self._parts[0], 0.0
        if part.then:
            self.animator.add(self.moment.before, part.events, part.then)
        if self.settled:
            self.animator.roll = first_roll(self.moment)
            for tally in self._tallies:
                tally.finish()

    def _scene_bounds(self) -> Bounds:
        """One framing for a whole scene, so that its steps can be compared."""
        scene = [each.bounds for each in self.moments if each.before.scenario is self.view.scenario]
        x, y = bounds_of(corner for bounds in scene for corner in (bounds[:2], bounds[2:])).middle
        least = Bounds(x - _LEAST_VIEW[0] / 2, y - _LEAST_VIEW[1] / 2, x + _LEAST_VIEW[0] / 2, y + _LEAST_VIEW[1] / 2)
        # A block needs room for its label.
        margin = _MARGIN + any(isinstance(unit, Block) for unit in self.view.scenario.units)
        grown = [least, *(bounds.grown(margin) for bounds in scene)]
        return bounds_of(corner for bounds in grown for corner in (bounds[:2], bounds[2:]))

    def _units_on_show(self) -> dict[str, Unit]:
        animation, units = self.animator.animation, self.animator.battle.units
        moving = animation.motion(self.animator.share) if animation and animation.motion else None
        return units | {moving.id: moving} if moving else units

    def _crossing_blocks(self, tally: Tally) -> tuple[Block, Block] | None:
        mover, friend = map(self._units_on_show().get, (tally.crossing.unit, tally.crossing.through))
        return (mover, friend) if isinstance(mover, Block) and isinstance(friend, Block) else None

    def _marks_due(self) -> list[Mark]:
        """A mark waits until what it measures has happened, and gives no roll away."""
        moment, part = self.moment, self._parts[0].name
        if part == "hold":
            return list(moment.marks)
        standing_attack = bool(moment.events) and isinstance(moment.events[0], ev.Attacked)
        counts = [mark for mark in moment.marks if isinstance(mark, marks.Count)]
        reached = {"count": int(self._share * (len(counts) + 1)) + 1, "outcome": len(counts)}.get(part, 0)
        early = (marks.Tape, marks.Tag, marks.Ring) if standing_attack else ()
        due = [mark for mark in moment.marks if isinstance(mark, early) or mark in self._kept]
        return [mark for mark in due if mark not in counts] + counts[:reached]

    def _lettering(self, painter: Painter) -> float:
        """The scale of the marks. In a close view, it grows with the models."""
        return round(clamp(self.view.camera.ppi / _LETTERING_PPI, painter.scale, 1.5 * painter.scale), 1)

    def _draw_marks(self, pen: Pen) -> None:
        if not pen.surface.get_clip():
            return
        larger = Painter(pen.surface, self._lettering(pen.painter))
        larger.texts = pen.painter.texts
        pen = Pen(larger, pen.camera)
        for mark in self.moment.marks if self._parts[0].name != "lead-in" else ():
            if isinstance(mark, marks.Ghost):
                draw_ghost(pen, self.view, self.moment.before.units.get(mark.unit.id), mark.unit, self._share)
        draw_marks(pen, self._marks_due())
        for tally in self._tallies:
            if blocks := self._crossing_blocks(tally):
                tally.draw(pen, *blocks)
