"""The replay: the table, a timeline, and the odds and chances at each moment."""

import pygame
from pygame import Event, Rect

from game.content.battle_stats import story_of
from game.rules.record import Record
from game.rules.wording import counted
from game.ui.cards import tray
from game.ui.cards import unit as unit_cards
from game.ui.cards.log import draw_log
from game.ui.cards.pointing import Pointing
from game.ui.cards.track import draw_round, draw_score, draw_track
from game.ui.cards.win_probability import WinProbability
from game.ui.kit import Run, Ui, theme
from game.ui.replay import timeline
from game.ui.replay.playhead import Playhead
from game.ui.replay.takeover import TakeOver
from game.ui.report.export import export_report
from game.ui.screen import Screen
from game.ui.table.animator import Animator
from game.ui.table.view import TableView

_SPEEDS = {1: "1x", 2: "2x", 4: "4x"}
_CLICK_SLOP = 5


class Replay(Screen):
    def __init__(self, record: Record, at: int = 0) -> None:
        self.record = Record(record.start, record.players, tuple(record.entries))
        self.story = story_of(self.record)
        self.speed, self.selected, self._first = 1, "", at
        self._pressed_at = pygame.Vector2()
        self.pointing = Pointing()

    def opened(self) -> None:
        self.view = TableView(self.app.studio, self.record.start.scenario)
        self.view.labels.may_lag = True
        self.animator = Animator(self.view, self.record.start, self._duration, self.app.play_sound)
        self.playhead = Playhead(self.record, self.animator)
        self.estimate = WinProbability(self.record, self.story)
        self.timeline = timeline.Timeline(self.playhead, self.estimate)
        self.playhead.go_to(self._first)

    def closed(self) -> None:
        self.estimate.stop()

    @property
    def animating(self) -> bool:
        return self.playhead.playing or self.animator.busy or self.view.moving

    def _duration(self, seconds: float) -> float:
        """A replay is there to be watched, so it moves even for a player whose own battles do not."""
        return (self.app.settings.duration(seconds) or seconds) / self.speed

    def update(self, dt: float) -> None:
        self.playhead.update(dt)
        if self.estimate.poll():
            self.app.redraw()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed_at = pygame.Vector2(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed_at.distance_to(event.pos) < _CLICK_SLOP:
            self.selected = self.view.unit_under(self.animator.battle, event.pos) or ""
        self.view.handle(event, self.app.mouse)

    def draw(self, ui: Ui) -> None:
        room = ui.rect
        top, foot = ui.cut_top(room, 46), ui.cut_bottom(room, timeline.HEIGHT + 66)
        left, right = ui.cut_left(room, 300), ui.cut_right(room, 356)
        mouse = self.app.mouse
        on_table = room.collidepoint(mouse)
        self.pointing.unit = self.view.unit_under(self.animator.battle, mouse) if on_table else self.pointing.at(mouse)
        self.animator.draw(ui, room, pointed=self.pointing.unit)
        self._draw_top(ui, ui.panel(top, theme.BAR, 0))
        self._draw_left(ui, ui.panel(left, theme.Finish(None), 12))
        self._draw_right(ui, ui.panel(right, theme.Finish(None), 12))
        foot = ui.panel(foot, theme.BAR, 10)
        self._draw_controls(ui, ui.cut_bottom(foot, 36, 6))
        ui.cut_top(foot, 4)
        self.timeline.draw(ui, foot)

    def _draw_top(self, ui: Ui, bar: Rect) -> None:
        battle = self.animator.battle
        ui.text("Replay", ui.inset(ui.cut_left(bar, 120), 14, 0), theme.TITLE)
        ui.text(battle.scenario.name, ui.cut_left(bar, 170, 10), theme.STRONG, theme.MUTED)
        draw_round(ui, bar, battle)
        draw_score(ui, bar, battle)
        if battle.winner:
            result = "A draw" if battle.winner == "draw" else f"{battle.winner.title()} wins"
            ui.text(result, bar, theme.NAME, theme.SIDE_TEXT.get(battle.winner))
        else:
            self.selected = draw_track(ui, bar, battle, {}, self.pointing) or self.selected
            self.pointing.light(ui)

    def _draw_left(self, ui: Ui, panel: Rect) -> None:
        self._draw_win_probability(ui, ui.cut_top(panel, 116, 12))
        ui.heading("Turning points", ui.cut_top(panel, 24, 4))
        if not self.estimate.turning_points:
            ui.text(self.estimate.why_no_turning_points, ui.cut_top(panel, 24), theme.ASIDE)
        for point, row in ui.listing(panel, "Turning points", self.estimate.turning_points, 84):
            if ui.card(row, f"Watch: {point.text}", selected=self.playhead.at == point.orders):
                self.playhead.watch(point.orders)
            with ui.clipped(row := ui.inset(row, 10, 5)):
                ui.text(f"Round {point.round}", ui.cut_top(row, 18), theme.STRONG, theme.SIDE_TEXT[point.favours])
                ui.paragraph(point.text, row, theme.DETAIL, theme.INK)

    def _draw_win_probability(self, ui: Ui, panel: Rect) -> None:
        ui.heading("Who was winning?", ui.cut_top(panel, 24, 4))
        if (red := self.estimate.at(self.playhead.at)) is None:
            ui.text("Weighing the battle...", ui.cut_top(panel, 24), theme.ASIDE)
            return
        figures, bar = ui.cut_top(panel, 28), ui.cut_top(panel, 12, 8)
        ui.text(f"Blue {1 - red:.0%}", figures, theme.STAT, theme.SIDE_TEXT["blue"])
        ui.text(f"Red {red:.0%}", figures, theme.STAT, theme.SIDE_TEXT["red"], "right")
        for side, part in zip(("blue", "red"), ui.columns(bar, [1 - red, red], 0), strict=True):
            ui.box(part, theme.Finish(theme.SIDE_FILL[side], radius=2))
        ui.paragraph("As the computer judges the position, between equal players.", panel, theme.SMALL)

    def _draw_right(self, ui: Ui, panel: Rect) -> None:
        battle = self.animator.battle
        if unit := battle.units.get(self.selected):
            unit_cards.draw_unit_card(ui, ui.cut_top(panel, unit_cards.HEIGHT, 10), self.app.studio, battle, unit)
        if not unit or panel.height > ui.px(tray.HEIGHT + 200):
            tray.draw_tray(ui, ui.cut_top(panel, tray.HEIGHT, 8), self.animator.roll, self.animator.roll_share)
        if rule := draw_log(ui, panel, self.animator.log):
            self.app.go.open_rulebook(rule)

    def _draw_controls(self, ui: Ui, bar: Rect) -> None:
        playhead = self.playhead
        first = None if playhead.at else "This is the start."
        last = None if playhead.at < playhead.end else "This is the end."
        if ui.button(ui.cut_left(bar, 124, 14), "Back", icon="left", key="Esc"):
            self.app.pop()
        over = "The battle is over here: go back a little." if playhead.battle.winner else None
        tip = "Play on from this moment as a new battle."
        if ui.button(ui.cut_right(bar, 160, 8), "Take over", icon="person", key="T", disabled=over, tip=tip):
            playhead.go_to(playhead.at)
            self.app.push(TakeOver(self.record, playhead.at))
        if ui.button(ui.cut_right(bar, 180, 8), "Battle report", icon="book", key="B"):
            export_report(self.app, self.record)
        place = [Run(f"{playhead.at}", theme.INK), Run(f" of {counted(playhead.end, 'order')}")]
        ui.text(place, ui.cut_left(bar, 130), theme.DETAIL)
        deck = ui.centred(bar, 820, 36)
        controls = [
            ("Round back", "PgUp", 156, first, playhead.previous_round),
            ("Step back", "Left", 130, first, playhead.step_back),
            ("Pause" if playhead.playing else "Play", "Space", 130, None if playhead.end else last, playhead.toggle),
            ("Step", "Right", 104, last, playhead.step),
            ("Next round", "PgDn", 156, last, playhead.next_round),
        ]
        for label, key, width, disabled, action in controls:
            if ui.button(ui.cut_left(deck, width, 6), label, key=key, primary=key == "Space", disabled=disabled):
                action()
        self.speed = ui.choice(deck, _SPEEDS, self.speed)
        for key, orders in (("Home", 0), ("End", playhead.end)):
            if ui.shortcut(key):
                playhead.go_to(orders)
