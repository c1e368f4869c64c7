"""Lets the computer think in another process, so that the window never waits for it."""

from concurrent.futures import Future
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.players import Decision, players_seed
from game.ai.playing import Answer, legal_answer
from game.processes import Workers
from game.rules.battle import Battle
from game.rules.table import Table


class _Question(NamedTuple):
    level: str
    battle: Battle
    seed: int


class AiWorker:
    """Answers one question at a time. With `background=False` it thinks inside `poll`, as tests want."""

    def __init__(self, background: bool = True) -> None:
        self._background = background
        self._pool: Workers | None = None
        self._question: _Question | None = None
        self._answer: Future[Answer] | None = None

    @property
    def busy(self) -> bool:
        """Whether a question has been asked, and its answer not yet collected."""
        return self._question is not None

    def warm_up(self) -> None:
        """Starts the process now, so that the first question does not wait for it."""
        if self._background and self._pool is None:
            self._pool = Workers(set_up=_load_levels)

    def ask(self, level: str, battle: Battle) -> None:
        """Drops any earlier question."""
        self.cancel()
        # Neither the dice nor the table's picture, which may be tens of MB, leave this process.
        scenario = replace(battle.scenario, decor=replace(battle.scenario.decor, picture=None))
        self._question = _Question(level, replace(battle.with_dice(0), scenario=scenario), players_seed(battle))
        self.warm_up()
        self._answer = self._pool.submit(partial(_answer_afar, self._question)) if self._pool else None

    def poll(self) -> Decision | None:
        """The answer, once, when it is ready. If the process has died, this one answer is worked out here."""
        question, answer = self._question, self._answer
        if question is None or (answer and not answer.done()):
            return None
        self._question = self._answer = None
        if answer and not answer.exception():
            return answer.result().accept()
        self._dismiss()
        return legal_answer(*question).accept()

    def cancel(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._question = self._answer = None

    def close(self) -> None:
        """Ends the process. A later question starts another."""
        self.cancel()
        self._dismiss()

    def _dismiss(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None


def _load_levels() -> None:
    import game.ai.levels  # noqa: F401


def _answer_afar(question: _Question) -> Answer:
    scenario = replace(question.battle.scenario, table=_first_copy(question.battle.scenario.table))
    return legal_answer(question.level, replace(question.battle, scenario=scenario), question.seed)


@lru_cache(maxsize=4)
def _first_copy(table: Table) -> Table:
    """Each question brings a new copy of the table, which every cache would compare point by point with its own."""
    return table
