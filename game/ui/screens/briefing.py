"""The briefing: the story, how each side wins, and the table with the goals on it."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from game.geometry.shapes import centroid
from game.rules import losses
from game.rules.battle import Battle
from game.rules.missions import briefing
from game.rules.record import HUMAN, Record
from game.rules.table import SIDES, Side
from game.rules.wording import counted
from game.ui.cards.page import page
from game.ui.kit import Ui, theme
from game.ui.rule_choice import rules_in_words
from game.ui.screen import Screen
from game.ui.table.pen import Pen
from game.ui.table.view import TableView

_STORY = theme.PROSE._replace(face=theme.ASIDE.face)
_HEADING, _GAP, _ICON, _RULE_LINK, _SCROLL_BAR = 32, 8, 26, 40, 14


class Briefing(Screen):
    """`leave` labels the button that closes it."""

    def __init__(self, battle: Battle, players: Mapping[Side, str], leave: str) -> None:
        self.battle, self.players, self._leave = battle, players, leave

    @property
    def animating(self) -> bool:
        return self._view.moving

    def opened(self) -> None:
        self._view = TableView(self.app.studio, self.battle.scenario)
        self._height = 0

    def draw(self, ui: Ui) -> None:
        scenario = self.battle.scenario
        top, body, foot = page(ui, "Briefing")
        ui.text(scenario.name, top, theme.NAME, theme.GOLD)
        words = ui.panel(ui.cut_left(body, max(600, body.width / ui.scale * 0.38), 14), padding=18)
        with ui.scroll(words, "Briefing", self._height) as sheet:
            # The words are measured as they are drawn, so a change of height needs one more frame.
            room = Rect(sheet.topleft, (words.width - ui.px(_SCROLL_BAR), 100_000))
            self._draw_words(ui, room)
            if self._height != room.top - sheet.top:
                self._height = room.top - sheet.top
                self.app.redraw()
        self._view.draw(ui, body, self.battle, under=partial(draw_deployment, battle=self.battle))
        leave = ui.button(ui.cut_right(foot, 260), self._leave, icon="play", key="Enter", primary=True)
        if leave | ui.shortcut("Esc") | ui.shortcut("Space"):
            self.app.pop()
        terms = briefing.KINDS[scenario.mission.kind], counted(scenario.rounds, "round")
        ui.text(f"{'. '.join(terms)}. {rules_in_words(scenario.options)}.", foot, colour=theme.MUTED)

    def _draw_words(self, ui: Ui, room: Rect) -> None:
        battle, scenario = self.battle, self.battle.scenario
        for text, style in ((scenario.decor.story, _STORY), (scenario.description, theme.BODY)):
            if text:
                ui.cut_top(room, ui.paragraph(text, room, style).height / ui.scale, 12)
        for side in sorted(SIDES, key=lambda side: (self.players.get(side) != HUMAN, side)):
            self._draw_side(ui, room, side)
        ui.heading("If time runs out", ui.cut_top(room, 24, _GAP))
        self._draw_line(ui, room, briefing.how_it_ends(battle.scenario), "hourglass")

    def _draw_side(self, ui: Ui, room: Rect, side: Side) -> None:
        head = ui.cut_top(room, _HEADING, _GAP)
        ui.box(head, theme.SIDE_HEADER[side])
        head = ui.inset(head, 12, 0)
        ui.text(f"How {side.title()} wins", head, theme.LABEL, theme.WHITE)
        yours = [each for each, player in self.players.items() if player == HUMAN] == [side]
        points = f"{losses.points_at_start(self.battle, side)} points"
        ui.text(f"Your army, {points}" if yours else points, head, theme.DETAIL, theme.WHITE, "right")
        for line in briefing.how_to_win(self.battle, side):
            self._draw_line(ui, room, line, "flag")
        for line in briefing.reinforcements(self.battle, side):
            self._draw_line(ui, room, line._replace(words=f"Reinforcements. {line.words}"), "run")
        ui.cut_top(room, 6)

    def _draw_line(self, ui: Ui, room: Rect, line: briefing.Line, icon: str) -> None:
        row = room.copy()
        ui.icon(icon, ui.cut_top(ui.cut_left(row, _ICON, 4), 22).center, theme.GOLD, 16)
        if ui.link("Rule", ui.cut_top(ui.cut_right(row, _RULE_LINK, 4), 22), align="right", tip="Read it in full."):
            self.app.go.open_rulebook(line.rule)
        ui.cut_top(room, ui.paragraph(line.words, row).height / ui.scale, _GAP)


def first_briefing(record: Record) -> Briefing | None:
    """For a battle that is about to begin. None if the computer plays both sides."""
    return Briefing(record.start, record.players, "Begin") if HUMAN in record.players.values() else None


def draw_deployment(pen: Pen, battle: Battle, always: bool = False) -> None:
    """The zones of the sides that have yet to deploy or, if `always`, all of them."""
    waiting = {unit.side for unit in battle.reserves if unit.id not in battle.scenario.arrivals}
    for side, zone in battle.scenario.zones.items():
        if always or side in waiting:
            pen.patch(zone, theme.SIDE_FILL[side] + "38", theme.SIDE_TEXT[side])
            at = pen.camera.to_screen(centroid(zone))
            pen.painter.pill(f"{side.upper()} DEPLOYS HERE", at, theme.SIDE_FILL[side], theme.WHITE)
