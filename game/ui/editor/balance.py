"""Checks a scenario's balance, by having the computer play both sides again and again."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from pygame import Rect

from game.ai.simulator.series import Game, Match, play_game
from game.ai.simulator.tally import Tally, tally
from game.processes import BackgroundJob
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Side
from game.rules.wording import counted
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

BATCH = 100
_LEVEL = "regular"
# With fewer games an interval says next to nothing.
_TELLING = 10
_CLOSE = 0.12


def _play(match: Match, first: int) -> Iterator[Game]:
    return (play_game(match, number) for number in range(first, match.games))


class Trial:
    """Plays on while the player edits. Without `background`, each `poll` plays a game in this process."""

    def __init__(self, scenario: Scenario, background: bool) -> None:
        self.scenario, self._background = scenario, background
        self.match = Match(scenario, {"red": _LEVEL, "blue": _LEVEL}, games=0, seed=1)
        self.games: list[Game] = []
        self.result: Tally = tally(self.match, [])
        self.running = self.failed = False
        self._job: BackgroundJob[Game] | None = None
        self.play_on()

    def play_on(self) -> None:
        self.match, self.running, self.failed = self.match._replace(games=len(self.games) + BATCH), True, False
        self._job = BackgroundJob(partial(_play, self.match, len(self.games))) if self._background else None

    def stop(self) -> None:
        self.running = False
        if self._job:
            self._job.cancel()

    def poll(self) -> bool:
        """Whether another game has finished."""
        if not self.running:
            return False
        ended = self._job is not None and not self._job.running
        news = self._job.take_news() if self._job else list(islice(_play(self.match, len(self.games)), 1))
        if news:
            self.games += news
            self.result = tally(self.match, self.games)
        self.failed = ended and len(self.games) < self.match.games
        self.running = not ended and len(self.games) < self.match.games
        return bool(news) or ended

    @property
    def verdict(self) -> str:
        blue = self.result.score["blue"]
        if self.failed:
            return "The simulator stopped with an error."
        if len(self.games) < _TELLING:
            return "Too early to say."
        if blue.low > 0.5 or blue.high < 0.5:
            side, lean = "Blue" if blue.rate > 0.5 else "Red", abs(blue.rate - 0.5)
            return f"It favours {side}{' heavily' if lean > 0.25 else ' a little' if lean < _CLOSE else ''}."
        return "It looks fair." if blue.high - blue.low < 2 * _CLOSE else "Neither side is clearly ahead yet."


class Balance(Screen):
    overlay = True

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

    def update(self, dt: float) -> None:
        if self.trial.poll():
            self.app.redraw()

    def draw(self, ui: Ui) -> None:
        trial, result = self.trial, self.trial.result
        body = ui.dialog("Balance", 780, min(760, 400 + 24 * len(trial.scenario.units + trial.scenario.reserves)))
        foot = ui.cut_bottom(body, 36, 12)
        head = ui.cut_top(body, 30, 4)
        ui.text(trial.verdict, head, theme.STAT)
        wins = f"Blue won {result.wins['blue']}, Red {result.wins['red']}, with {counted(result.draws, 'draw')}"
        ui.text(wins, head, theme.BODY, theme.MUTED, "right")
        for side in reversed(SIDES):
            self._draw_share(ui, ui.cut_top(body, 38), side)
        words = "Each side's share of the games, a draw counting half. The bracket is the 95% interval."
        ui.text(words, ui.cut_top(body, 24, 10), theme.ASIDE)
        self._draw_units(ui, body)
        if ui.button(ui.cut_right(foot, 170, 8), "Keep editing", key="Esc", primary=True):
            self.app.pop()
        place = ui.cut_right(foot, 170, 16)
        if trial.running and ui.button(place, "Stop", icon="pause", key="S"):
            trial.stop()
        elif not trial.running and ui.button(place, f"{BATCH} more", icon="play", key="S"):
            trial.play_on()
        goal = f" of {trial.match.games}" if trial.running else ""
        ui.text(
            f"{result.games}{goal} games, {_LEVEL.title()} against {_LEVEL.title()}", ui.cut_top(foot, 22), theme.DETAIL
        )
        if trial.running:
            ui.meter(ui.cut_top(foot, 10), result.games / trial.match.games, theme.GOLD)

    def _draw_share(self, ui: Ui, row: Rect, side: Side) -> None:
        share = self.trial.result.score[side]
        ui.badge(side, ui.cut_left(row, 26, 8).center, size=22)
        ui.text(
            f"{share.rate:.0%}" if self.trial.games else "", ui.cut_left(row, 56), theme.STAT, theme.SIDE_TEXT[side]
        )
        ui.text(f"{share.low:.0%} to {share.high:.0%}", ui.cut_right(row, 100), theme.BODY, align="right")
        bar = ui.inset(row, 0, 11)
        ui.meter(bar, share.rate if self.trial.games else 0, theme.SIDE_FILL[side])
        ui.rule((bar.centerx, row.top), (bar.centerx, row.bottom), theme.GOLD)
        low, high = (bar.left + bar.width * end for end in (share.low, share.high))
        ui.rule((low, bar.centery), (high, bar.centery), theme.WHITE)
        for x in (low, high):
            ui.rule((x, bar.top - ui.px(3)), (x, bar.bottom + ui.px(3)), theme.WHITE)

    def _draw_units(self, ui: Ui, body: Rect) -> None:
        shares = (3, 1.3, 1.2, 1)
        ui.heading("In an average game", ui.cut_top(body, 24, 2), "Losses include those who fled or were trampled")
        titles = ui.columns(ui.inset(ui.cut_top(body, 22), 14, 0), shares)
        for title, cell in zip(("Points destroyed", "Points lost", "Survives"), titles[1:], strict=True):
            ui.text(title, cell, theme.DETAIL, align="right")
        for unit, row in ui.listing(body, "Units", self.trial.result.units, 24, gap=0):
            name, *cells = ui.columns(ui.inset(row.move_to(width=body.width), 14, 0), shares)
            ui.text(unit.name, name, theme.BODY, theme.SIDE_TEXT[unit.army])
            for text, cell in zip(
                (f"{unit.dealt:.0f}", f"{unit.taken:.0f}", f"{unit.survived:.0%}"), cells, strict=True
            ):
                ui.text(text, cell, align="right")
