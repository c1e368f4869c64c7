"""The guided first battle: a small real battle, with a coach in the left panel."""

from pygame import Rect

from game.content.scenarios import load_scenario
from game.folders import ASSETS
from game.geometry.shapes import towards
from game.rules.battle import begin
from game.rules.orders import Order
from game.rules.record import HUMAN, Record
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.commanding import Commanding
from game.ui.battle.tools.tool import Action
from game.ui.kit import Ui, theme
from game.ui.rulebook.coaching import FAREWELL, PUPIL, TIPS, WATCHING, YOUR_TURN, Tip
from game.ui.table.pen import Pen

# Its first initiative brings Blue's units up in the order that the tips teach them.
SEED = 395
_CARD = 330
_TEXT = theme.Style(15)
_URGENT = theme.POPUP._replace(edge=theme.GOLD, edge_width=2)


class GuidedBattle(BattleScreen):
    asks_always = True

    def __init__(self) -> None:
        scenario = load_scenario(ASSETS / "rulebook" / "first-battle.toml")
        super().__init__(Record(begin(scenario, SEED), {"red": "recruit", PUPIL: HUMAN}), keep=False)
        self.learnt: set[Tip] = set()
        self.tip = TIPS[0]
        self._looked_at: object = None

    @property
    def _waits_to_be_read(self) -> bool:
        return self.tip in TIPS and self.tip.done is None

    def prepare(self, order: Order) -> Order:
        # Playing on dismisses a tip that only waits to be read.
        if self._waits_to_be_read and self.tool:
            self.learnt.add(self.tip)
        return order

    def closed(self) -> None:
        # The first round teaches all the essentials.
        if self.battle.round > 1:
            self.app.settings.guided_battle_done = True
            self.app.save_settings()
        super().closed()

    def update(self, dt: float) -> None:
        self._choose_tip()
        self.controller.paused = self._waits_to_be_read
        super().update(dt)

    def actions(self) -> list[Action]:
        if self._waits_to_be_read and not self.tool:
            return [Action("Carry on", "play", "Enter", self._move_on, primary=True)]
        return super().actions()

    def draw_left(self, ui: Ui, rect: Rect) -> None:
        frame = ui.panel(ui.cut_top(rect, _CARD), theme.Finish(theme.SURROUND, radius=0), 8)
        super().draw_left(ui, rect)
        if self.tip in TIPS:
            ui.glow(frame, "#f2c14e90", 8)
        body = ui.panel(frame, _URGENT if self.tip in TIPS else theme.PANEL, 13)
        ui.text(self.tip.title, ui.cut_top(body, 26, 6), theme.NAME, theme.GOLD)
        foot = ui.cut_bottom(body, 34)
        for paragraph in self.tip.text.split("\n"):
            body.top = ui.paragraph(paragraph, body, _TEXT).bottom + ui.px(8)
        if self._waits_to_be_read and ui.button(foot, "Got it", key="Space", primary=True):
            self._move_on()

    def draw_over(self, pen: Pen) -> None:
        tool, tip = self.tool, self.tip
        if tip.drag_to and isinstance(tool, Commanding) and not tool.mover.ghost:
            pen.arrow([tool.unit.centre, towards(tip.drag_to, tool.unit.centre, 1.0)], theme.GOLD)
            pen.label("Drag to here", tip.drag_to, theme.GOLD, theme.ON_GOLD)
        if target := self.battle.units.get(tip.point_at or ""):
            for shape in target.footprint:
                pen.outline(shape, theme.GOLD)
        super().draw_over(pen)

    def _move_on(self) -> None:
        self.learnt.add(self.tip)
        self._choose_tip()

    def _choose_tip(self) -> None:
        tool, busy = self.tool, self.controller.animator.busy
        draft = isinstance(tool, Commanding) and (bool(tool.draft), tool.mover.dragging)
        if (state := (len(self.record.entries), tool, busy, draft, len(self.learnt))) == self._looked_at:
            return
        self._looked_at = state
        self.learnt |= {tip for tip in TIPS if tip.done and tip.done(self)}
        due = (tip for tip in (*TIPS, YOUR_TURN, FAREWELL) if not busy and tip not in self.learnt and tip.when(self))
        self.tip = next(due, WATCHING)
        self.app.redraw()
