"""Keeps a battle going: rolls initiative and ends rounds, asks the computer, shows each order and saves it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.ai.playing import carry_out_or_pass
from game.content.saves.autosave import Autosaver
from game.rules.battle import Battle
from game.rules.combat.resolving import allocation_matters
from game.rules.early_turns import has_choice
from game.rules.events import InitiativeRolled
from game.rules.orders import EndTurn, Order, RollInitiative
from game.rules.record import HUMAN, Record
from game.rules.routine import routine_order
from game.ui import event_text
from game.ui.app import App
from game.ui.battle.ai_request import AiRequest
from game.ui.table.animator import Animator
from game.ui.table.fallen import remains_after
from game.ui.table.rolls import last_roll
from game.ui.table.view import TableView

# Long enough to see whose turn it is before the computer takes it.
_BREATH = 0.35


class Controller:
    """`prepare` has the last word on every order, so that a lesson can choose its dice.

    Unless it `asks_always`, a human is not asked about an early turn or an allocation that holds no real choice.
    """

    def __init__(
        self,
        app: App,
        record: Record,
        view: TableView,
        saver: Autosaver | None,
        prepare: Callable[[Order], Order],
        asks_always: bool,
    ) -> None:
        self.app, self.record, self.saver, self._prepare = app, record, saver, prepare
        self.animator = Animator(view, record.battle, app.settings.duration, app.play_sound)
        self._show_the_present()
        self.paused, self._asks_always = False, asks_always
        self._judged: tuple[Battle, bool] | None = None
        self._request: AiRequest | None = None
        # If set, it gives the computer's orders, and the player's settings skip no choice.
        self.script: Callable[[Battle], Order] | None = None

    @property
    def battle(self) -> Battle:
        return self.record.battle

    @property
    def computer(self) -> str | None:
        """The level of the computer player whose order is awaited, if it is one's."""
        side = self.battle.side_to_act
        return self.record.players[side] if side and self.record.players[side] != HUMAN else None

    @property
    def waits_for_human(self) -> bool:
        return (
            not self.animator.busy and bool(self.battle.side_to_act) and not self.computer and not self._routine_order()
        )

    @property
    def is_over(self) -> bool:
        return self.battle.phase == "over" and not self.animator.busy

    def give(self, *orders: Order, reason: str = "") -> None:
        """Raises `Refusal` at the first that is refused."""
        with self._shown_and_saved():
            for number, order in enumerate(orders):
                self.record.play(self._prepare(order), "" if number else reason)

    @contextmanager
    def _shown_and_saved(self) -> Iterator[None]:
        """For whatever is added to the record inside it."""
        played = len(self.record.entries)
        try:
            yield
        finally:
            self._save()
            for number, entry in enumerate(self.record.entries[played:], played):
                self.animator.add(self.record.after(number), entry.events, entry.after, entry.reason)

    def undo(self) -> None:
        self.record.undo()
        # What the player's own settings would only play again is no place to stop.
        while self._routine_order() and self.record.undo_point is not None:
            self.record.undo()
        self._cut()

    def redo(self) -> None:
        self.record.redo()
        while self._routine_order() and self.record.can_redo:
            self.record.redo()
        self._cut()

    def initiative_notes(self) -> dict[str, str]:
        """How each unit came by its place in this round's order."""
        for entry in reversed(self.record.entries):
            if isinstance(entry.order, RollInitiative):
                return {
                    event.unit: event_text.initiative_detail(event)
                    for event in entry.events
                    if isinstance(event, InitiativeRolled)
                }
        return {}

    def update(self, dt: float) -> None:
        self.animator.update(dt)
        if self.saver and (warning := self.saver.take_warning()):
            self.app.toast(warning, warning=True)
        if self.computer and self.script:
            if not self.animator.busy and not self.paused:
                self.give(self.script(self.battle))
        elif level := self.computer:
            self._let_the_computer_play(level)
        elif not self.animator.busy and not self.paused and (order := self._routine_order()):
            self.give(order)

    def _let_the_computer_play(self, level: str) -> None:
        """It thinks while the last order is still being shown."""
        if not self._request or self._request.battle is not self.battle:
            self._request = AiRequest(self.app, level, self.battle)
            if self.battle.phase == "turn" and not self.battle.early_leader:
                self.animator.pause(self.battle, _BREATH)
        elif (decision := self._request.answer()) and not self.animator.busy and not self.paused:
            if self.battle.phase != "turn" or (self.battle.early_leader and decision.orders == (EndTurn(),)):
                decision = decision._replace(reason="")  # Not worth a line in the log.
            with self._shown_and_saved():
                carry_out_or_pass(self.record, decision, self._prepare)

    def _routine_order(self) -> Order | None:
        """The order to play without asking: between turns, where there is no choice, or where settings say so."""
        battle = self.battle
        if battle.phase == "over" or self.computer:
            return None
        if side := battle.side_to_act:
            if self.script:
                return None
            habits = self.app.settings.side(side)
            stays = battle.early_leader and habits.leaders_stay and not battle.has_moved
            if not (habits.allocate_for_me if battle.pending else stays) and self._is_worth_asking():
                return None
        return routine_order(battle)

    def _is_worth_asking(self) -> bool:
        battle = self.battle
        if self._asks_always or not (battle.pending or battle.early_leader):
            return True
        if not self._judged or self._judged[0] is not battle:  # It is asked several times a frame.
            self._judged = battle, allocation_matters(battle, battle.pending) if battle.pending else has_choice(battle)
        return self._judged[1]

    def _cut(self) -> None:
        self._show_the_present()
        self._save()

    def _show_the_present(self) -> None:
        record = self.record
        self.animator.jump(record.battle, event_text.log_of(record), last_roll(record.entries))
        self.animator.view.remains = remains_after(record, len(record.entries))

    def _save(self) -> None:
        self.app.redraw()
        if self.saver:
            self.saver.save()
