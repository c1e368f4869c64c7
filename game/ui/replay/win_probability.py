"""Estimates who was winning, from a position played out again and again, with fresh dice."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.ai.headless_battle import play_on
from game.processes import BackgroundJob
from game.rules.battle import Battle
from game.rules.events import Winner
from game.rules.scenario import Decor
from game.rules.table import SIDES

GAMES = 200
LEVEL = "regular"


def played_out(battle: Battle, seeds: range) -> Iterator[Winner]:
    for seed in seeds:
        winner = play_on(battle.with_dice(seed), dict.fromkeys(SIDES, LEVEL)).battle.winner
        assert winner
        yield winner


class WinProbability:
    """The wins so far from each moment that was asked about, by its number of orders. One is worked on at a time."""

    def __init__(self) -> None:
        self.wins: dict[int, Counter[Winner]] = {}
        self.working_on: int | None = None
        self._job: BackgroundJob[Winner] | None = None

    def ask(self, moment: int, battle: Battle) -> None:
        self.stop()
        done = self.wins.setdefault(moment, Counter()).total()
        # The table's picture is large to send, and does not affect play.
        bare = replace(battle, scenario=replace(battle.scenario, decor=Decor()))
        self.working_on, self._job = moment, BackgroundJob(partial(played_out, bare, range(done, GAMES)))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self.working_on = self._job = None

    def poll(self) -> bool:
        """Whether there is anything new to show."""
        if self._job is None or self.working_on is None:
            return False
        self.wins[self.working_on].update(news := self._job.take_news())
        if self._job.running:
            return bool(news)
        self.stop()
        return True


def margin(wins: Counter[Winner]) -> float:
    """How far out the leader's share may be, 19 times in 20 (Agresti and Coull)."""
    games = wins.total() + 4
    share = (max(wins.values(), default=0) + 2) / games
    return 1.96 * math.sqrt(share * (1 - share) / games)
