"""The battle screen: the table in the middle, and the panels round it."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from game.content.saves.autosave import Autosaver
from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.orders import Order
from game.rules.record import HUMAN, Record
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.table import SIDES, Side, opponent
from game.rules.units import Band, Unit
from game.ui.battle import bars, panels
from game.ui.battle.controller import Controller
from game.ui.battle.help import Help
from game.ui.battle.menu import Menu
from game.ui.battle.mouse_input import MouseInput
from game.ui.battle.overlay_toggles import OverlayToggles
from game.ui.battle.prompt import deciding_for, draw_prompt
from game.ui.battle.result import Result
from game.ui.battle.sidebar import draw_lists
from game.ui.battle.tools import extras
from game.ui.battle.tools.commanding import Commanding
from game.ui.battle.tools.deploying import Deploying
from game.ui.battle.tools.hinting import Hinting
from game.ui.battle.tools.reacting import Allocating, Fleeing
from game.ui.battle.tools.tool import Action, Tool
from game.ui.cards.pointing import Pointing
from game.ui.cards.wins import note_battle
from game.ui.frame_tasks import FrameTasks
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.settings import Speed
from game.ui.table.pen import Pen
from game.ui.table.view import TableView

# The seconds of a frame that go to tasks: fewer while a drag has to keep up with the mouse.
_SLICE, _DRAG_SLICE = 0.011, 0.004
_NEXT_SPEED: dict[Speed, Speed] = {"normal": "fast", "fast": "slow"}
_NOTHING_TO_UNDO = Refusal(Rule.INPUT, "Nothing to undo: only what came after the last roll of the dice can be.")
_NOTHING_TO_REDO = Refusal(Rule.INPUT, "Nothing has been undone.")
_NOT_YOUR_TURN = Refusal(Rule.INPUT, "A hint is for when it is your turn.")


class BattleScreen(Screen):
    """Plays a record on. `resumed` is the save that it came from; without `keep`, nothing is saved.

    A lesson's subclass may override `prepare`, `finished`, `draw_left`, `tool_for` and the two `draw_` layers.
    """

    covers_window = True
    # Whether to ask about every early turn and allocation, as a lesson must.
    asks_always = False

    def __init__(self, record: Record, resumed: Path | None = None, *, keep: bool = True) -> None:
        self.record, self._resumed, self._keep = record, resumed, keep
        self.tasks = FrameTasks("place", "preview", "targets", "reach", "sight", "threats")
        self.toggles = OverlayToggles(self.tasks)
        self.tool: Tool | None = None
        self.inspected: str | None = None
        self.pointing = Pointing()
        self._listed_first: Side = "blue"
        self.refusal: Refusal | None = None
        self._usual_tool: Tool | None = None
        self._last_tool: Tool | None = None
        self._ended = False
        # One taken over from a replay was partly fought by somebody else, and a lesson is not kept.
        self._is_the_players_own = keep and (resumed is not None or not record.entries)

    def opened(self) -> None:
        self.view = TableView(self.app.studio, self.record.start.scenario)
        self.view.labels.may_lag = True
        self.mouse_input = MouseInput(self.view, self.toggles)
        self.controller = Controller(
            self.app,
            self.record,
            self.view,
            Autosaver(self.record, self._resumed) if self._keep else None,
            self.prepare,
            self.asks_always,
        )
        self.app.sweep()

    def closed(self) -> None:
        if self.controller.saver:
            self.controller.saver.close()

    def load(self, record: Record) -> None:
        """Cuts to another battle on the same table, which is not saved."""
        self.closed()
        self.record, self._ended = record, False
        self.controller = Controller(self.app, record, self.view, None, self.prepare, self.asks_always)
        self._sync_tool()

    def prepare(self, order: Order) -> Order:
        """Every order passes through here on its way to the engine."""
        return order

    def finished(self) -> None:
        """The battle is over, and its last blow has been shown."""
        self.app.play_sound("victory")
        if self._is_the_players_own:
            note_battle(self.record)
        self.app.push(self.result())

    def result(self) -> Result:
        return Result(self.record)

    def tool_for(self, battle: Battle) -> Tool:
        if battle.phase == "deploy":
            return Deploying(self)
        if battle.pending:
            return Allocating(self)
        return Fleeing(self) if isinstance(battle.active, Band) and battle.active.fleeing else Commanding(self)

    @property
    def battle(self) -> Battle:
        return self.record.battle

    @property
    def pointer(self) -> Point | None:
        camera = self.view.camera
        over_table = camera.rect.collidepoint(self.app.mouse) and not self.app.over_widget
        free = not self.mouse_input.panning and not self.toggles.measuring
        return camera.to_table(self.app.mouse) if over_table and free else None

    def give(self, *orders: Order, reason: str = "") -> None:
        self.refusal = None
        try:
            self.controller.give(*orders, reason=reason)
        except Refusal as refusal:
            self.refuse(refusal)
        self._sync_tool()

    def refuse(self, refusal: Refusal) -> None:
        self.refusal = refusal
        self.app.play_sound("refuse")

    def use(self, tool: Tool | None) -> None:
        self.tool, self.refusal = tool or self._usual_tool, None

    def open_rule(self, rule: Rule | None) -> None:
        self.app.go.open_rulebook(rule)

    @property
    def animating(self) -> bool:
        return self.controller.animator.busy or self.view.moving or bool(self.tasks)

    def update(self, dt: float) -> None:
        self.controller.update(dt)
        self._sync_tool()
        if self.tool:
            self.tool.update()
        if not self.controller.animator.busy:
            self.toggles.update(self.battle, self._subject(), self._viewer())
        self.tasks.run(_DRAG_SLICE if "place" in self.tasks else _SLICE)
        if self.controller.is_over and not self._ended:
            self._ended = True
            self.finished()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.refusal = None
            if event.button == pygame.BUTTON_LEFT and not self.toggles.measuring and self.controller.animator.busy:
                self._skip(self.view.camera.to_table(event.pos))
        if self.mouse_input.handle(event, self.app.mouse, self.tool, self.battle):
            self.inspected = self._pointed_at() if self.tool else None

    def draw(self, ui: Ui) -> None:
        rest, animator = ui.rect, self.controller.animator
        top, bottom = ui.cut_top(rest, 46), ui.cut_bottom(rest, 46)
        left, right = ui.cut_left(rest, 252), ui.cut_right(rest, 360)
        prompt = ui.cut_bottom(rest, 44)
        strip = ui.cut_bottom(rest, 32) if extras.are_in_play(self.battle.scenario) else None
        # First, so that a button with the same key prevails.
        self._shortcuts(ui)
        self.pointing.unit = self._pointed_at()
        panels.clear_round_table(ui, rest, self.view)
        animator.draw(ui, rest, self.draw_under, self.draw_over, still=self._still(), pointed=self.pointing.unit)
        ui.surface.fill(theme.SURROUND, left)
        self.draw_left(ui, left)
        shown = self._subject() or animator.battle.active
        if rule := panels.draw_right(ui, right, self.app, animator, shown):
            self.open_rule(rule)
        if unit_id := panels.draw_top(
            ui, top, self.controller, self.pointing, partial(self.app.push, Menu(self.controller))
        ):
            self._inspect(unit_id)
            if self.tool and unit_id in self.battle.units:
                self.tool.choose(self.battle.units[unit_id])
        self.pointing.light(ui)
        if rule := draw_prompt(ui, prompt, self.controller, self.tool, self.toggles.measuring, self.refusal):
            self.open_rule(rule)
        if strip:
            bars.draw_extras(ui, strip, self.tool.extras() if self.tool else [], self.refuse)
        bars.draw_bottom(ui, bottom, self._history_actions(), self.actions(), self.refuse)
        panels.draw_terrain_note(ui, self.view, animator.battle, self.pointer, self.toggles.legend)
        if self.tool:
            self.tool.draw_cards(ui)

    def draw_left(self, ui: Ui, rect: Rect) -> None:
        body = ui.panel(rect, bars.BARE, 10)
        bars.draw_overlay_buttons(ui, ui.cut_bottom(body, 106, 8), self._aid_actions(), self.refuse)
        battle = self.controller.animator.battle
        deploying = self.tool.unit.id if isinstance(self.tool, Deploying) else None
        selected = deploying or self.inspected or (battle.active.id if battle.active else None)
        players, first = self.record.players, self._own_side(battle)

        def lists(place: Rect) -> None:
            if unit := draw_lists(ui, place, self.app.studio, battle, players, first, selected, self.pointing):
                self._inspect(unit.id)
                if self.tool:
                    self.tool.choose(unit)

        ui.cached(body, "lists", (battle, selected, self.app.art_version), lists)

    def draw_under(self, pen: Pen) -> None:
        animator = self.controller.animator
        if not animator.busy:
            self.toggles.draw_under(pen)
        if self.tool:
            self.tool.draw_under(pen)
        if not (animator.animation and animator.animation.motion):
            panels.draw_selection(pen, animator.battle, self.inspected)

    def draw_over(self, pen: Pen) -> None:
        if self.tool:
            self.tool.draw_over(pen)
        self.toggles.draw_over(pen)

    def actions(self) -> list[Action]:
        """The bottom bar's buttons."""
        controller = self.controller
        if controller.is_over:
            return [Action("Result", "flag", "Enter", lambda: self.app.push(self.result()), primary=True)]
        if self.tool:
            return self.tool.actions()
        skip = Action("Skip", "step-forward", "Space", controller.animator.skip, "Or click the table.")
        speed = Action(f"Speed: {self.app.settings.animation_speed}", "run", "O", self._change_speed)
        if HUMAN in self.record.players.values():
            return [skip, speed]
        pause = partial(setattr, controller, "paused", not controller.paused)
        label = "Play" if controller.paused else "Pause"
        return [skip, speed, Action(label, label.lower(), "P", pause)]

    def hint_action(self) -> Action:
        tip = "What the warlord would do here, and why."
        return Action("Hint", "hint", "H", lambda: self.use(Hinting(self)), tip, None if self.tool else _NOT_YOUR_TURN)

    def _change_speed(self) -> None:
        """Instant is left to Options, since a watched battle would be over before it could be changed back."""
        settings = self.app.settings
        settings.animation_speed = _NEXT_SPEED.get(settings.animation_speed, "normal")
        self.app.save_settings()

    def _history_actions(self) -> list[Action]:
        can_undo = self.record.undo_point is not None or (self.tool and self.tool.can_step(-1))
        can_redo = self.record.can_redo or (self.tool and self.tool.can_step(1))
        undo, redo = partial(self._step, -1), partial(self._step, 1)
        return [
            Action("Undo", "undo", "Ctrl+Z", undo, refusal=None if can_undo else _NOTHING_TO_UNDO),
            Action("Redo", "redo", "Ctrl+Y", redo, refusal=None if can_redo else _NOTHING_TO_REDO),
        ]

    def _aid_actions(self) -> list[Action]:
        return [
            *self.toggles.switches(),
            self.hint_action(),
            Action("Rules", "book", "F1", partial(self.open_rule, None), "Every rule, shown on the table."),
            Action("Keys", "help", "?", partial(self.app.push, Help()), "The mouse and the keys."),
        ]

    def _still(self) -> Hashable:
        """Through a drag, only the ghosts change."""
        if isinstance(self.tool, Commanding) and self.tool.mover.dragging:
            return self.tool.mover.reach, self.tool.mover.ghost is None, self.inspected, *self.toggles.regions
        return None

    def _shortcuts(self, ui: Ui) -> None:
        if ui.shortcut("Esc"):
            self.refusal = None
            if self.toggles.measuring:
                self.toggles.measuring = False
            elif self.tool and self.tool.has_draft:
                self.tool.cancel()
            else:
                self.app.push(Menu(self.controller))
        if (notches := ui.shortcut("E") - ui.shortcut("Q")) and self.tool:
            self.tool.turn(notches)

    def _sync_tool(self) -> None:
        """A tool is for one moment of the battle, and only while a human has to decide."""
        wanted = self.controller.waits_for_human
        if self.tool and not (wanted and self.tool.battle is self.battle):
            self.tasks.drop("place", "preview", "targets", "reach")
            self._last_tool, self.tool, self._usual_tool = self._usual_tool, None, None
            self.app.redraw()
        if wanted and not self.tool:
            self.tool = self._usual_tool = self.tool_for(self.battle)
            if self._last_tool:
                self.tool.resume(self._last_tool)
            self.inspected = None
            if self.refusal is _NOT_YOUR_TURN:
                self.refusal = None
            if unit := deciding_for(self.battle):
                self.view.camera.reveal(unit.bounds.grown(4))
            self.app.redraw()

    def _step(self, by: int) -> None:
        """Undoes or redoes: among the tool's drafts while it has any, and then among the orders."""
        self.refusal = None
        if self.tool and self.tool.can_step(by):
            self.tool.step(by)
        else:
            (self.controller.undo if by < 0 else self.controller.redo)()
            self._sync_tool()

    def _skip(self, at: Point) -> None:
        """A press on the unit whose turn comes next goes on to drag it. No other press gives an order."""
        self.controller.animator.skip()
        if self.battle.active and self.view.unit_at([self.battle.active], at):
            self._sync_tool()

    def _inspect(self, unit_id: str) -> None:
        self.inspected = unit_id
        if unit := self.battle.units.get(unit_id):
            self.view.camera.reveal(unit.bounds.grown(4))

    def _subject(self) -> Unit | None:
        """The unit that the player is asking about."""
        battle, tool = self.controller.animator.battle, self.tool
        if isinstance(tool, Commanding) and tool.mover.dragging:
            return tool.mover.ghost or tool.unit
        hovered = battle.units.get(self._pointed_at() or "")
        ghost = tool.mover.ghost if isinstance(tool, Commanding) else tool.unit if isinstance(tool, Deploying) else None
        return hovered or battle.units.get(self.inspected or "") or ghost or deciding_for(battle)

    def _pointed_at(self) -> str | None:
        """The unit under the mouse: by a base, its label, its row or its slot in the track."""
        if self.mouse_input.holding == "tool" or self.app.screen is not self:
            return None
        mouse = self.app.mouse
        return self.view.unit_under(self.controller.animator.battle, mouse) if self.pointer else self.pointing.at(mouse)

    def _own_side(self, battle: Battle) -> Side:
        """That of the player who last had the turn."""
        side = battle.active.side if battle.active else battle.deploying
        if self.record.players[self._listed_first] != HUMAN:
            side = opponent(self._listed_first)
        if side and self.record.players[side] == HUMAN:
            self._listed_first = side
        return self._listed_first

    def _viewer(self) -> Side:
        humans = [side for side in SIDES if self.record.players[side] == HUMAN]
        return humans[0] if len(humans) == 1 else self.battle.side_to_act or "blue"
