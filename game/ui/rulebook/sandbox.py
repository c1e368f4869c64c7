"""Try it: a lesson's table, where the player controls both sides and the dice."""

import secrets
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Event, Rect

from game.content.rulebook.runner import Moment
from game.content.rulebook.scripts import Face
from game.rules import engine, events
from game.rules.battle import Battle, Turn
from game.rules.orders import Order
from game.rules.record import HUMAN, Record
from game.rules.routine import routine_order
from game.rules.units import Band, Unit
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.tool import Action, Tool
from game.ui.kit import Run, Ui, theme
from game.ui.rulebook.arranging import Arranging
from game.ui.rulebook.directions import destination, directions
from game.ui.rulebook.unit_list import UnitList
from game.ui.table.pen import Pen

_FACES: tuple[Face, ...] = (1, 2, 3, 4, 5, 6)
_DICE_IN_A_ROW = 10
_MOST_DICE = 3 * _DICE_IN_A_ROW
_PANEL = 413
_DIRECTIONS = theme.Style(15)
_ORDER_OF_DICE = (
    "Your dice are used before any is rolled.\nAn attack takes its pool, the guard, the damage, and then Discipline.\n"
    "Initiative goes unit by unit, a squad's leader first."
)


def dice_used(told: Sequence[events.Event]) -> int:
    used = 0
    for event in told:
        match event:
            case events.Attacked():
                used += len(event.dice) + len(event.guard)
            case events.InitiativeRolled() | events.DamageRolled() | events.Tested() | events.Battered():
                used += len(event.dice)
            case events.Trampled():
                used += 1
            case events.CommandSpent():
                used += event.die is not None
    return used


def with_turn_given(battle: Battle, unit: Unit) -> Battle:
    """A fresh turn for the unit, now, in place of any that it had coming."""
    later = tuple(turn for turn in battle.queue if turn.unit != unit.id)
    score = next((turn.score for turn in battle.queue + battle.played if turn.unit == unit.id), 0)
    return replace(
        battle.with_unit(replace(unit, acted_early=None) if isinstance(unit, Band) else unit),
        phase="turn",
        queue=(Turn(unit.id, score), *later),
        played=tuple(turn for turn in battle.played if turn.unit != unit.id),
        fumbled=tuple(id for id in battle.fumbled if id != unit.id),
        has_moved=False,
        pending=None,
    )


def _record_from(battle: Battle) -> Record:
    return Record(battle.with_dice(secrets.randbits(48)), {"red": HUMAN, "blue": HUMAN})


class Sandbox(BattleScreen):
    """It starts where a lesson's step does. Nothing is saved."""

    asks_always = True

    def __init__(self, step: Moment) -> None:
        super().__init__(_record_from(step.before), keep=False)
        self.step, self.start = step, step.before
        self.lesson_dice = step.order.dice[: dice_used(step.events)] if step.order else ()
        self.chosen: list[Face] = []
        self.arranger: Arranging | None = None
        # A record ends where the table is changed by hand.
        self._earlier: list[Record] = []

    def prepare(self, order: Order) -> Order:
        if not self.chosen:
            return order
        used = dice_used(engine.play(self.battle, replace(order, dice=tuple(self.chosen))).events)
        taken, self.chosen = self.chosen[:used], self.chosen[used:]
        return replace(order, dice=tuple(taken))

    def finished(self) -> None:
        self.app.toast("The battle is over. Take back an order, or reset.")

    def tool_for(self, battle: Battle) -> Tool:
        return self.arranger or super().tool_for(battle)

    def update(self, dt: float) -> None:
        # A round waits to be begun and ended, so that its dice can be chosen too.
        self.controller.paused = self.battle.phase in ("initiative", "end")
        super().update(dt)

    def handle(self, event: Event) -> None:
        if self.arranger and not self.tool:
            self.mouse_input.handle(event, self.app.mouse, self.arranger, self.battle)
        else:
            super().handle(event)

    @property
    def _step_is_to_come(self) -> bool:
        return not self.record.entries and not self.arranger

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self._step_is_to_come:
            words = [Run("To repeat the step: ", theme.GOLD, theme.LABEL), Run(directions(self.step))]
            room = ui.inset(self.view.camera.rect, 8)
            room.height = ui.paragraph_height(words, room.width - 2 * ui.px(10), _DIRECTIONS) + 2 * ui.px(10)
            ui.box(room, theme.POPUP)
            ui.paragraph(words, ui.inset(room, 10), _DIRECTIONS)

    def draw_over(self, pen: Pen) -> None:
        if self._step_is_to_come and not self._earlier and (placed := destination(self.step)):
            stood = self.battle.units.get(placed.id)
            for shape in placed.footprint:
                if not stood or shape not in stood.footprint:
                    pen.outline(shape, theme.GOLD)
        super().draw_over(pen)
        if self.arranger and not self.tool:
            self.arranger.draw_over(pen)

    def actions(self) -> list[Action]:
        if self.arranger:
            return [Action("Play from here", "play", "Enter", partial(self._arrange, False), primary=True)]
        if self.controller.animator.busy or self.battle.side_to_act:
            return super().actions()
        go_on = partial(self.give, routine_order(self.battle))
        if self.battle.phase == "initiative":
            return [Action("Roll initiative", "dice", "Enter", go_on, primary=True)]
        if self.battle.phase == "end":
            return [Action("End the round", "hourglass", "Enter", go_on, primary=True)]
        return [Action("Reset", "undo", "Enter", self._reset, primary=True)]

    def draw_left(self, ui: Ui, rect: Rect) -> None:
        body = ui.panel(ui.cut_top(rect, _PANEL), theme.Finish(theme.SURROUND, radius=0), 10)
        super().draw_left(ui, rect)
        in_hand = self.toggles.measuring or (self.tool and self.tool.has_draft)
        if ui.button(ui.cut_top(body, 34, 10), "Back to the lesson", icon="left", key="" if in_hand else "Esc"):
            self.app.pop()
        ui.heading("Set it up", ui.cut_top(body, 22, 4))
        tip = "Put any unit or model anywhere that it fits, with no rule of movement."
        if ui.button(
            ui.cut_top(body, 32, 5), "Move freely", icon="move", key="Shift+M", selected=bool(self.arranger), tip=tip
        ):
            self._arrange(not self.arranger)
        between = None if self.battle.phase in ("initiative", "turn", "end") else "Not at this point of the battle."
        tip = "Their stats and sizes. Add units, your own too, or remove them."
        if ui.button(ui.cut_top(body, 32, 5), "Change units", icon="edit", key="Shift+U", disabled=between, tip=tip):
            self.app.push(UnitList(self))
        self._draw_turn_button(ui, ui.cut_top(body, 32, 5))
        back, reset = ui.columns(ui.cut_top(body, 32, 10), (4, 3), 5)
        nothing_done = None if self.record.entries or self._earlier else "Nothing has been done yet."
        if ui.button(back, "Take back", icon="undo", disabled=nothing_done, tip="The last order, even after a roll."):
            self._take_back()
        if ui.button(reset, "Reset", tip="Back to the lesson's position."):
            self._reset()
        self._draw_dice(ui, body)

    def _draw_turn_button(self, ui: Ui, rect: Rect) -> None:
        unit = self.battle.units.get(self.inspected or "")
        why_not = None if unit else "First pick a unit in the list below."
        if self.battle.phase in ("deploy", "over"):
            why_not = "The battle is not under way."
        if ui.button(rect, "Give it the turn", icon="flag", disabled=why_not, tip="The picked unit acts now.") and unit:
            self.change(with_turn_given(self.battle, unit))

    def _draw_dice(self, ui: Ui, body: Rect) -> None:
        ui.heading("The next dice", ui.cut_top(body, 22, 4), "keys 1-6")
        for face, place in zip(_FACES, ui.columns(ui.cut_top(body, 36, 5), len(_FACES), 3), strict=True):
            if ui.card(place, f"Choose a {face}", key=str(face)) and len(self.chosen) < _MOST_DICE:
                self.chosen.append(face)
            ui.die(face, place.center, size=25)
        ui.box(well := ui.cut_top(body, 78, 5), theme.WELL)
        ui.area(well, "Chosen dice", tip=_ORDER_OF_DICE)
        if not self.chosen:
            ui.text("None chosen: all are rolled", well, theme.ASIDE, align="centre")
        places = [place for row in ui.rows(ui.inset(well, 4), 3, 0) for place in ui.columns(row, _DICE_IN_A_ROW, 0)]
        for face, place in zip(self.chosen, places, strict=False):
            ui.die(face, place.center, size=19)
        same, clear = ui.columns(ui.cut_top(body, 32), (4, 3), 5)
        if ui.button(same, "As the lesson", disabled=None if self.lesson_dice else "This step rolls no dice."):
            self.chosen = list(self.lesson_dice)
        if ui.button(clear, "Clear", disabled=None if self.chosen else "No dice are chosen."):
            self.chosen = []
        if ui.shortcut("Backspace"):
            del self.chosen[-1:]

    def _arrange(self, on: bool) -> None:
        self._cut_to(self.record, on)

    def change(self, battle: Battle) -> None:
        """Plays on from a position that was set up by hand."""
        self._earlier.append(self.record)
        self._cut_to(_record_from(battle), bool(self.arranger))

    def _take_back(self) -> None:
        record = self.record
        if record.entries:
            # With new dice, or the same roll would only come again.
            *kept, _ = record.entries
            kept[-1:] = [replace(entry, after=_record_from(entry.after).start) for entry in kept[-1:]]
            self._cut_to(Record(_record_from(record.start).start, record.players, tuple(kept)), bool(self.arranger))
        else:
            self._cut_to(self._earlier.pop(), bool(self.arranger))

    def _reset(self) -> None:
        self._earlier, self.chosen = [], []
        self.view.facings.clear()
        self._cut_to(_record_from(self.start), arranging=False)

    def _cut_to(self, record: Record, arranging: bool) -> None:
        self.record, self.tool, self.refusal = record, None, None
        self.arranger = Arranging(self, self.change) if arranging else None
        if record.battle.scenario is not self.view.scenario:
            self.view.show_scenario(record.battle.scenario)
        self.load(record)
