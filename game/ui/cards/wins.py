"""The player's record, as the pickers show it: the best level beaten, and what to try next."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from game.content.files import BadFile
from game.content.player_record import note_win
from game.rules.record import HUMAN, Record
from game.rules.table import opponent
from game.ui.cards.players import LEVEL_NAMES


def note_battle(record: Record) -> None:
    """If a player has beaten the computer. A scenario is known by its name, which is all that a save keeps of it."""
    winner = record.battle.winner
    if winner not in ("red", "blue") or record.players[winner] != HUMAN:
        return
    if (level := record.players[opponent(winner)]) in LEVEL_NAMES:
        with suppress(BadFile):
            note_win("scenario", record.start.scenario.name, level)


def best_beaten(levels: Collection[str]) -> str:
    """Empty if there is none."""
    return next((level for level in reversed(LEVEL_NAMES) if level in levels), "")


def next_to_try(names: Sequence[str], wins: Mapping[str, list[str]]) -> tuple[str, str] | None:
    """The first of those that have been won least well, and the level to try it at. None once all is won.

    One that has never been won is tried at the level last mastered elsewhere, and any other a level higher.
    """
    levels = ["", *LEVEL_NAMES]
    best = {name: levels.index(best_beaten(wins.get(name, ()))) for name in names}
    name = min(best, key=best.__getitem__)
    level = best[name] + 1 if best[name] else max(1, *best.values())
    return (name, levels[level]) if level < len(levels) else None
