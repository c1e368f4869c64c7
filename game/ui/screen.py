"""The base class of every screen."""

from collections.abc import Callable

from pygame import Event

from game.ui.app import App
from game.ui.kit import Ui


class Screen:
    """One page of the game. Only the top screen is updated and hears input."""

    app: App  # Set just before `opened`.
    overlay = False  # Whether the screen below shows through, dimmed and inert.
    covers_window = False  # Whether `draw` paints every pixel, so that the app need not clear them first.

    @property
    def animating(self) -> bool:
        """While true, the screen is drawn 60 times a second. Otherwise only after input or `app.redraw()`."""
        return False

    def opened(self) -> None:
        """It has been put on the stack."""

    def resumed(self) -> None:
        """The screen above has gone."""

    def closed(self) -> None:
        """It has left the stack, or the game is ending."""

    def may_quit(self, quit_anyway: Callable[[], None]) -> bool:
        """Return False to keep the window open, perhaps to ask a question that ends in `quit_anyway()`."""
        return True

    def update(self, dt: float) -> None:
        """Once a frame, and 20 times a second when idle: look in on background work here, and `app.redraw()`."""

    def draw(self, ui: Ui) -> None:
        """Draw, and act on the widgets. It may run several times a frame, so time passes only in `update`."""

    def handle(self, event: Event) -> None:
        """An event that no widget took. Whoever gets a press gets its motion and its release."""
