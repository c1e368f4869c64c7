"""The time that a frame may spend on scaling art nicely."""

from time import perf_counter


class FrameBudget:
    """Once it is spent, art is scaled roughly and `owed` asks for another frame to do better."""

    def __init__(self, seconds: float) -> None:
        self._seconds = self._left = seconds
        self.owed = False

    @property
    def spent(self) -> bool:
        return self._left <= 0

    @property
    def overdraft(self) -> float:
        """How far it is overspent, in whole budgets."""
        return max(0, -self._left / self._seconds) if self.spent else 0

    def charge(self, since: float) -> None:
        self._left -= perf_counter() - since

    def renew(self) -> bool:
        """Start a new frame, and say whether the last one left something rough."""
        owed, self.owed, self._left = self.owed, False, self._seconds
        return owed
