"""The caret and selection of a one-line text field."""

from contextlib import suppress
from dataclasses import dataclass

import pygame

from game.ui.kit.keys import is_key
from game.ui.kit.text import printable


@dataclass
class Caret:
    """The selection runs from `anchor` to `index`."""

    index: int = 0
    anchor: int = 0
    scrolled: int = 0

    @property
    def selection(self) -> slice:
        return slice(min(self.index, self.anchor), max(self.index, self.anchor))

    def move(self, index: int, text: str, selecting: bool = False) -> None:
        self.index = min(len(text), max(0, index))
        self.anchor = min(len(text), self.anchor) if selecting else self.index

    def edit(self, text: str, event: pygame.Event, limit: int) -> str:
        """The text after a key press or typed characters."""
        if event.type == pygame.TEXTINPUT:
            return self._replace(text, event.text, limit)
        by_word = event.mod & pygame.KMOD_CTRL
        before = text[: self.index].rstrip().rfind(" ") + 1 if by_word else self.index - 1
        after = (text + "  ").index(" ", self.index + 1) if by_word else self.index + 1
        moves = {pygame.K_LEFT: before, pygame.K_RIGHT: after, pygame.K_HOME: 0, pygame.K_END: len(text)}
        if event.key in moves:
            self.move(moves[event.key], text, bool(event.mod & pygame.KMOD_SHIFT))
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self.index == self.anchor:
                self.move(before if event.key == pygame.K_BACKSPACE else after, text, selecting=True)
            return self._replace(text, "", limit)
        elif is_key(event, "Ctrl+A"):
            self.anchor, self.index = 0, len(text)
        with suppress(pygame.error):  # There may be no clipboard.
            if is_key(event, "Ctrl+V"):
                return self._replace(text, pygame.scrap.get_text().strip(), limit)
            if text[self.selection] and (is_key(event, "Ctrl+C") or is_key(event, "Ctrl+X")):
                pygame.scrap.put_text(printable(text[self.selection]))
                return self._replace(text, "", limit) if is_key(event, "Ctrl+X") else text
        return text

    def _replace(self, text: str, typed: str, limit: int) -> str:
        head, tail = text[: self.selection.start], text[self.selection.stop :]
        head += printable(typed)[: max(0, limit - len(head) - len(tail))]
        self.index = self.anchor = len(head)
        return head + tail
