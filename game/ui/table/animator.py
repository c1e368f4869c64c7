"""Plays orders out on a table view, at a pace that can be followed."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence

from pygame import Rect

from game.rules.battle import Battle
from game.rules.events import Event, RoundEnded, TurnBegan
from game.ui import event_text
from game.ui.kit import Painter
from game.ui.table.animations import Animation, animations_of
from game.ui.table.fallen import remains_of
from game.ui.table.pen import Pen
from game.ui.table.rolls import Roll, with_harm
from game.ui.table.view import Layer, TableView


class Animator:
    """`battle`, `roll` and `log` are what the player has been shown so far, which lags behind the true battle.

    `duration` scales an animation's seconds, and `play_sound` is given the name of each sound.
    """

    def __init__(
        self,
        view: TableView,
        battle: Battle,
        duration: Callable[[float], float] = float,
        play_sound: Callable[[str], object] = str,
    ) -> None:
        self.view, self.battle = view, battle
        self.roll: Roll | None = None
        self.log: list[event_text.Line] = []
        self.reason = ""  # The computer's, for the turn being shown.
        self.follow = True  # Whether the camera goes where the action is.
        self.animation: Animation | None = None
        self.share = 0.0
        self._duration, self._play_sound = duration, play_sound
        self._queue: deque[Animation] = deque()

    @property
    def busy(self) -> bool:
        return self.animation is not None or bool(self._queue)

    @property
    def roll_share(self) -> float:
        """How far the dice in the tray are through their tumble."""
        return self.share if self.animation and self.animation.roll else 1.0

    def add(self, before: Battle, events: Sequence[Event], after: Battle, reason: str = "") -> None:
        """Queues what came of one order. `reason` is a computer player's."""
        if reason and (side := before.side_to_act):
            self._queue.append(Animation(before, lines=[event_text.reason_line(side, reason)]))
        self._queue += animations_of(self.view.studio, before, events, after)
        self._queue.append(Animation(after))

    def pause(self, battle: Battle, seconds: float) -> None:
        self._queue.append(Animation(battle, seconds))

    def jump(self, battle: Battle, log: Sequence[event_text.Line] = (), roll: Roll | None = None) -> None:
        """Cuts to another moment."""
        self._queue.clear()
        self.view.remains = []
        self.animation, self.battle, self.log, self.roll = None, battle, list(log), roll

    def skip(self) -> None:
        while self.busy:
            self._next(quietly=True)

    def update(self, dt: float) -> None:
        self.view.camera.update(dt)
        while self.busy:
            seconds = self._duration(self.animation.seconds) if self.animation else 0.0
            if seconds * (1 - self.share) > dt:
                self.share += dt / seconds
                return
            dt -= seconds * (1 - self.share)
            self._next(quietly=False)

    def draw(
        self,
        painter: Painter,
        rect: Rect,
        under: Layer | None = None,
        over: Layer | None = None,
        framed: bool = True,
        still: Hashable = None,
        pointed: str | None = None,
    ) -> None:
        """`pointed` is a unit to light up."""
        animation = self.animation
        mover = animation.motion(self.share) if animation and animation.motion else None

        def above(pen: Pen) -> None:
            if pointed in self.battle.units:
                self.view.draw_pointed(pen, mover if mover and mover.id == pointed else self.battle.units[pointed])
            for effect in animation.effects if animation and painter.surface.get_clip() else ():
                effect(pen, self.share)
            if over:
                over(pen)

        self.view.draw(
            painter,
            rect,
            self.battle,
            under=under,
            over=above,
            moving={mover.id: mover} if mover else None,
            framed=framed,
            still=still,
        )

    def _next(self, quietly: bool) -> None:
        if self.animation:
            self.log += self.animation.lines
            self.view.remains += remains_of(self.animation.battle, self.animation.scene)
        self.animation, self.share = self._queue.popleft() if self._queue else None, 0.0
        if not (animation := self.animation):
            return
        self.battle = animation.battle
        self.view.facings |= animation.facings
        if animation.lines and animation.lines[0].rule is None:
            self.reason = animation.lines[0].detail
        elif animation.scene and isinstance(animation.scene[0], TurnBegan | RoundEnded):
            self.reason = ""
        if animation.roll:
            self.roll = animation.roll
        elif (
            self.roll and self.roll.awaits_harm and animation.scene and isinstance(animation.scene[0], event_text.Harm)
        ):
            self.roll = with_harm(self.roll, animation.scene)
        if not quietly and self._duration(animation.seconds):
            if animation.sound:
                self._play_sound(animation.sound)
            if animation.focus and self.follow:
                self.view.camera.reveal(animation.focus)
