"""A question with a few answers."""

from collections.abc import Callable
from typing import NamedTuple

from game.ui.kit import Ui, theme
from game.ui.screen import Screen

_MARGINS = 48
_ALL_BUT_THE_MESSAGE = 160


class Answer(NamedTuple):
    label: str
    action: Callable[[], object] | None = None
    key: str = ""
    primary: bool = False


CANCEL = Answer("Cancel", key="Esc")


class Dialog(Screen):
    """Closes, and then runs the action of the answer that was chosen."""

    overlay = True

    def __init__(self, title: str, message: str, *answers: Answer) -> None:
        self.title, self.message = title, message
        self.answers = answers or (Answer("OK", key="Enter", primary=True),)

    def draw(self, ui: Ui) -> None:
        widths = [max(110, ui.button_width(answer.label, key=answer.key)) for answer in self.answers]
        width = max(520, sum(widths) + 8 * len(widths) + _MARGINS)
        height = ui.paragraph_height(self.message, ui.px(width - _MARGINS - 14), theme.PROSE)
        body = ui.dialog(self.title, width, height / ui.scale + _ALL_BUT_THE_MESSAGE)
        foot = ui.cut_bottom(body, 36, 16)
        with ui.scroll(body, "Message", height) as page:
            ui.paragraph(self.message, page, theme.PROSE)
        if ui.shortcut("Esc"):
            self.app.pop()
        for answer, room in reversed(list(zip(self.answers, widths, strict=True))):
            if ui.button(ui.cut_right(foot, room, 8), answer.label, key=answer.key, primary=answer.primary):
                self.app.pop()
                if answer.action:
                    answer.action()


def confirm(title: str, message: str, label: str, action: Callable[[], object]) -> Dialog:
    """A dialog with Cancel and one way to go on."""
    return Dialog(title, message, CANCEL, Answer(label, action, "Enter", primary=True))


class Renaming(Screen):
    overlay = True

    def __init__(self, title: str, hint: str, name: str, keep: Callable[[str], object]) -> None:
        self.title, self.hint, self.name, self._keep = title, hint, name, keep

    def draw(self, ui: Ui) -> None:
        body = ui.dialog(self.title, 520, 196)
        self.name = ui.field(ui.cut_top(body, 36), self.hint, self.name, focus=True)
        foot = ui.cut_bottom(body, 36)
        if ui.button(ui.cut_right(foot, 150, 8), "Rename", key="Enter", primary=True):
            self.app.pop()
            self._keep(self.name.strip())
        elif ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()
