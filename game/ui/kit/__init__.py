"""The widget kit: `Painter` draws on any surface, and `Ui` adds what reacts. See docs/widgets.md."""

from game.ui.kit import theme
from game.ui.kit.painter import Painter
from game.ui.kit.text import Run
from game.ui.kit.ui import Ui

__all__ = ["Painter", "Run", "Ui", "theme"]
