"""Setting up a battle of one's own: see docs/skirmish.md."""

from game.ui.skirmish.setup import bring_file, open_skirmish, quick_battle

__all__ = ["bring_file", "open_skirmish", "quick_battle"]
