"""Brings an older save up to today's version, one version at a time, on its decoded JSON.

A step changes the save in place, and imports nothing of the engine, which goes on changing. It passes over whatever
has the wrong shape: the typed reading that follows names the place.
"""

from collections.abc import Callable

from game.content.saves import version_1

# The first leads from version 1 to version 2, and so on.
_STEPS: tuple[Callable[[dict[str, object]], None], ...] = (version_1.upgrade,)
NEWEST = len(_STEPS) + 1


def migrate(save: dict[str, object], version: int) -> None:
    for step in _STEPS[version - 1 :]:
        step(save)
