"""What every tool is."""

from pygame import Rect

from game.geometry.shapes import Point, clamp
from game.ui.app import App
from game.ui.editor.document import Document
from game.ui.kit import Ui
from game.ui.table.pen import Pen
from game.ui.table.view import TableView

# How near, in design units, counts as on something.
GRACE = 9


class Tool:
    """Places are in inches, and on the table."""

    name: str
    icon: str
    key: str

    def __init__(self, app: App, document: Document, view: TableView) -> None:
        self.app, self.document, self.view = app, document, view

    @property
    def prompt(self) -> str:
        return ""

    @property
    def why_not(self) -> str | None:
        """Why it cannot be taken up."""
        return None

    @property
    def grace(self) -> float:
        """In inches."""
        return GRACE * self.app.scale / self.view.camera.ppi

    def on_table(self, at: Point, step: float = 0.05) -> Point:
        x, y = (
            clamp(round(round(each / step) * step, 2), 0, length)
            for each, length in zip(at, self.document.file.size, strict=True)
        )
        return x, y

    def press(self, at: Point) -> bool:
        """Whether it takes the drag, which otherwise pans the view."""
        return False

    def right_click(self, at: Point) -> bool:
        """Whether it did something."""
        return False

    def drag(self, at: Point) -> None:
        """The mouse has moved since a press that it took."""

    def release(self, at: Point) -> None:
        """The end of a drag that it took."""

    def cancel(self) -> bool:
        """Drops whatever is half done, and says if anything was."""
        return False

    def draw_panel(self, ui: Ui, body: Rect) -> None:
        """Its choices, under the tools' buttons."""

    def draw(self, pen: Pen, pointer: Point | None) -> None:
        """Over everything on the table."""
