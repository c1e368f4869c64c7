"""Has the computer judge a whole battle in another process, for a screen to show as it comes."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial

from game.ai.judgement import fortunes
from game.content.battle_stats import Story, TurningPoint
from game.processes import BackgroundJob
from game.rules.record import Record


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
        self.working = True
        self._job = BackgroundJob(partial(_judged, record, story))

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
