"""The moves laid out so far in one turn, for stepping back and forth among."""

from game.rules.orders import AboutFace, Conform, March, Move

Draft = Move | March | AboutFace | Conform | None


def is_run(draft: Draft) -> bool:
    return isinstance(draft, Move | March) and draft.run


class MoveHistory:
    def __init__(self) -> None:
        self._history: list[Draft] = [None]
        self._at = 0

    def note(self, draft: Draft) -> None:
        if draft != self._history[self._at]:
            self._history[self._at + 1 :] = [draft]
            self._at += 1

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._history)

    def step(self, by: int) -> Draft:
        self._at += by
        return self._history[self._at]
