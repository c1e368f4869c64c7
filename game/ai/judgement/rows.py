"""Rows of the network's inputs. Most are the same after every plan, so they are packed once and kept."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from game.rules.battle import Battle

Numbers = NDArray[np.floating]
Question = TypeVar("Question", bound=Callable[..., object])
_REMEMBERED = 6_000


def packed(numbers: Iterable[float]) -> bytes:
    """numpy reads these far more quickly than lists."""
    return array("f", numbers).tobytes()


def blank(columns: int) -> bytes:
    return packed([0.0] * columns)


def unpacked(rows: Sequence[bytes], *shape: int) -> Numbers:
    return np.frombuffer(b"".join(rows), np.float32).reshape(*shape, -1)


def remembered(question: Question) -> Question:
    """For a function of a battle and other arguments, which reads nothing of the battle but its scenario."""
    answers: dict[Hashable, Any] = {}
    asked_of = None

    @wraps(question)
    def ask(battle: Battle, *details: Hashable) -> object:
        nonlocal asked_of
        if battle.scenario is asked_of and (answer := answers.get(details)) is not None:
            return answer
        if battle.scenario is not asked_of or len(answers) > _REMEMBERED:
            asked_of = battle.scenario
            answers.clear()
        return answers.setdefault(details, question(battle, *details))

    return cast(Question, ask)
