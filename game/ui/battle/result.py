"""Who won, how the battle went, and how the dice fell."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from game.content.battle_stats import Luck, story_of
from game.rules.events import BattleEnded
from game.rules.record import HUMAN, Record
from game.rules.table import Side
from game.rules.wording import counted
from game.ui import event_text
from game.ui.cards.win_probability import WinProbability
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen

_ORDER: tuple[Side, Side] = ("blue", "red")
# A label, an icon, a key, and what it does.
ResultButton = tuple[str, str, str, Callable[[], object]]


class Result(Screen):
    """Lies over the battle screen."""

    overlay = True

    def __init__(self, record: Record) -> None:
        self.record, self.story = record, story_of(record)

    def opened(self) -> None:
        self.estimate = WinProbability(self.record, self.story)

    def closed(self) -> None:
        self.estimate.stop()

    def update(self, dt: float) -> None:
        if self.estimate.poll():
            self.app.redraw()

    def draw(self, ui: Ui) -> None:
        frame = ui.centred(ui.inset(ui.rect, 12), 1040, 700)
        ui.glow(frame, reach=32)
        body = ui.panel(frame, theme.POPUP, 26)
        self._draw_verdict(ui, ui.cut_top(body, 126, 10))
        self._draw_buttons(ui, ui.cut_bottom(body, 38, 18))
        standings = self.story.standings
        strength, score, chances = ui.columns(ui.cut_top(body, 250, 14), 3, 20)
        self._draw_chances(ui, chances)
        _draw_chart(
            ui,
            strength,
            "Strength",
            "points left",
            {side: [each.strength[side] for each in standings] for side in _ORDER},
        )
        _draw_chart(
            ui, score, "Score", "from objectives", {side: [each.score[side] for each in standings] for side in _ORDER}
        )
        luck, moments = ui.columns(body, (0.9, 1.1), 20)
        ui.heading("Luck", ui.cut_top(luck, 26, 6), "Icons rolled against Icons expected")
        for side in _ORDER:
            _draw_luck(ui, ui.cut_top(luck, 70, 10), side, self.story.luck[side])
        ui.heading("Turning points", ui.cut_top(moments, 26, 6))
        if not self.estimate.turning_points:
            ui.text(self.estimate.why_no_turning_points, ui.cut_top(moments, 27), theme.ASIDE)
        for point in self.estimate.turning_points:
            row = ui.cut_top(moments, 27)
            ui.area(row, "Turning point", tip=point.text)
            ui.badge(point.favours, ui.cut_left(row, 16, 6).center, size=15)
            ui.text(f"Round {point.round}", ui.cut_left(row, 58), theme.DETAIL)
            ui.text(point.text, row)

    def _draw_chances(self, ui: Ui, rect: Rect) -> None:
        ui.heading("Who was winning", ui.cut_top(rect, 26, 4))
        ui.box(rect, theme.WELL)
        plot = Rect(rect.left + ui.px(50), rect.top + ui.px(18), rect.width - ui.px(74), rect.height - ui.px(48))
        self.estimate.draw(ui, plot)
        for name, y in (("Red", plot.top), ("even", plot.centery), ("Blue", plot.bottom)):
            ui.text(name, (plot.left - ui.px(10), y), theme.SMALL, align="right")
        standings, orders = self.story.standings, len(self.record.entries)
        xs = [plot.left + plot.width * standing.orders // orders for standing in standings]
        _draw_rounds(ui, plot, xs)
        for point in self.estimate.turning_points:
            ui.diamond((plot.left + plot.width * point.orders // orders, plot.top), 13, theme.SIDE_FILL[point.favours])

    def _draw_verdict(self, ui: Ui, rect: Rect) -> None:
        battle = self.record.battle
        ended = next(event for event in self.record.entries[-1].events if isinstance(event, BattleEnded))
        humans = [side for side, player in self.record.players.items() if player == HUMAN]
        if ended.winner == "draw":
            title, colour = "A draw", theme.GOLD
        else:
            solo = "Victory" if ended.winner in humans else "Defeat"
            title, colour = solo if len(humans) == 1 else f"{ended.winner.title()} wins", theme.SIDE_TEXT[ended.winner]
        head = ui.cut_top(rect, 84)
        ui.text(title, head, theme.BANNER, colour, "centre")
        for side, x in zip(_ORDER, (head.left + ui.px(120), head.right - ui.px(120)), strict=True):
            ui.badge(side, (x, head.centery), battle.score[side], 70)
            player = self.record.players[side]
            ui.text(
                f"{side.title()}: {'player' if player == HUMAN else player}",
                (x, rect.top + ui.px(10)),
                theme.LABEL,
                theme.SIDE_TEXT[side],
                "centre",
            )
        ui.text(event_text.verdict(battle, ended), ui.cut_top(rect, 20), theme.PROSE, align="centre")
        ui.text(f"{battle.scenario.name}, round {battle.round}", ui.inset(rect, 200, 0), theme.DETAIL, align="centre")

    def _draw_buttons(self, ui: Ui, rect: Rect) -> None:
        app, record = self.app, self.record
        buttons: list[ResultButton] = [
            ("See the table", "eye", "Esc", app.pop),
            ("Replay", "play", "R", partial(app.go.open_replay, record)),
            ("Battle report", "book", "B", partial(app.go.export_report, record)),
            *self.ways_on(),
        ]
        for (label, icon, key, do), place in zip(buttons, ui.columns(rect, len(buttons)), strict=True):
            if ui.button(place, label, icon=icon, key=key, primary=key == "L"):
                do()

    def ways_on(self) -> list[ResultButton]:
        # Not Enter, which a player may still be pressing to end turns.
        return [("Play again", "dice", "A", self._play_again), ("Leave", "flag", "L", self.leave)]

    def leave(self) -> None:
        self.app.pop()
        self.app.go.leave_battle()

    def _play_again(self) -> None:
        self.leave()
        self.app.go.start_battle(self.record.start.scenario, self.record.players)


def _draw_chart(ui: Ui, rect: Rect, title: str, note: str, series: dict[Side, Sequence[float]]) -> None:
    ui.heading(title, ui.cut_top(rect, 26, 4), note)
    ui.box(rect, theme.WELL)
    plot = Rect(rect.left + ui.px(50), rect.top + ui.px(18), rect.width - ui.px(74), rect.height - ui.px(48))
    top = max(2, 2 * round(max(max(values) for values in series.values()) / 2 + 0.499))
    for level in (0, top // 2, top):
        y = plot.bottom - plot.height * level // top
        ui.rule((plot.left, y), (plot.right, y))
        ui.text(str(level), (plot.left - ui.px(12), y), theme.SMALL, align="right")
    rounds = len(series["red"]) - 1
    xs = [plot.left + plot.width * number / max(rounds, 1) for number in range(rounds + 1)]
    _draw_rounds(ui, plot, xs)
    for side, values in series.items():
        points = [(x, plot.bottom - plot.height * value / top) for x, value in zip(xs, values, strict=True)]
        for start, end in pairwise(points):
            pygame.draw.aaline(ui.surface, theme.SIDE_FILL[side], start, end, ui.px(3))
        for point in points:
            ui.badge(side, point, size=17 if side == "blue" else 13)


def _draw_rounds(ui: Ui, plot: Rect, xs: Sequence[float]) -> None:
    """`xs` are the start and each round's end. A number is left out if it would crowd the one before."""
    free = 0.0
    for number, x in enumerate(xs):
        if x >= free:
            at = x, plot.bottom + ui.px(17)
            free = ui.text(str(number) if number else "start", at, theme.SMALL, align="centre").right + ui.px(12)


def _draw_luck(ui: Ui, rect: Rect, side: Side, luck: Luck) -> None:
    ui.box(rect, theme.CARD)
    top, bottom = ui.rows(ui.inset(rect, 12, 8), 2, 0)
    ui.badge(side, ui.cut_left(top, 20, 8).center, size=20)
    share = luck.percentile
    mood = (
        "very unlucky"
        if share < 0.05
        else "unlucky"
        if share < 0.25
        else "average"
        if share <= 0.75
        else "lucky"
        if share <= 0.95
        else "very lucky"
    )
    ui.text(
        [
            Run(f"{luck.icons} Icons", theme.GOLD, theme.LABEL),
            Run(f" on {luck.dice} dice, against {luck.expected:.0f} expected"),
            Run(f"; {counted(luck.turns_lost, 'turn')} lost" if luck.turns_lost else ""),
        ],
        top,
    )
    verdict = [Run(mood.capitalize(), theme.INK, theme.STRONG), Run(f": better than {share:.0%} of battles")]
    ui.text(verdict, ui.cut_right(bottom, 280), theme.DETAIL, align="right")
    ui.meter(gauge := ui.inset(bottom, 0, 8), share, theme.SIDE_FILL[side])
    ui.rule((gauge.centerx, gauge.top - ui.px(3)), (gauge.centerx, gauge.bottom + ui.px(3)), theme.INK)
