"""Setting up a battle of one's own: see docs/skirmish.md."""

from game.ui.skirmish.setup import open_skirmish, quick_battle

__all__ = ["open_skirmish", "quick_battle"]
