"""Has the computer judge a whole battle in another process, for a screen to show as it comes."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

import pygame
from pygame import Rect

from game.ai.judgement import fortunes
from game.content.battle_stats import Story, TurningPoint
from game.processes import BackgroundJob
from game.rules.record import Record
from game.rules.table import SIDES
from game.ui.kit import Ui, theme


def _judged(record: Record, story: Story) -> Iterator[tuple[int, float] | list[TurningPoint]]:
    chances = {}
    for moment, chance in fortunes.reds_chances(record, story):
        chances[moment] = chance
        yield moment, chance
    yield fortunes.turning_points(story, chances)


class WinProbability:
    """`line` has Red's chance after so many orders. There are no `turning_points` until it is whole."""

    def __init__(self, record: Record, story: Story) -> None:
        self.line: list[tuple[int, float]] = []
        self.turning_points: list[TurningPoint] = []
        self.working, self._orders = True, max(1, len(record.entries))
        self._job = BackgroundJob(partial(_judged, record, story))

    @property
    def why_no_turning_points(self) -> str:
        return "Weighing the battle..." if self.working else "No blood has been drawn."

    def stop(self) -> None:
        self._job.cancel()

    def poll(self) -> bool:
        """Whether there is anything new to show."""
        if not self.working:
            return False
        for item in (news := self._job.take_news()):
            if isinstance(item, list):
                self.turning_points = item
            else:
                self.line.append(item)
        self.working = self._job.running
        return bool(news) or not self.working

    def at(self, orders: int) -> float | None:
        """At the last moment judged that is no later. None if the line has not got so far."""
        if not self.line or self.line[-1][0] < orders:
            return None
        return self.line[bisect_right(self.line, orders, key=lambda point: point[0]) - 1][1]

    def draw(self, ui: Ui, plot: Rect) -> None:
        """Red above the middle and Blue below, each filled in its colour."""
        line = [(plot.left + plot.width * at // self._orders, plot.bottom - red * plot.height) for at, red in self.line]
        if len(line) > 1:
            area = [(line[0][0], plot.centery), *line, (line[-1][0], plot.centery)]
            for side, half in zip(SIDES, ui.rows(plot, 2, 0), strict=True):
                with ui.clipped(half):
                    pygame.draw.polygon(ui.surface, pygame.Color(theme.SIDE_FILL[side]).lerp("black", 0.45), area)
            pygame.draw.aalines(ui.surface, theme.INK, False, line)
        ui.rule(plot.midleft, plot.midright)
