"""What the forms of the table editor and of the faction editor draw alike."""

import math
from contextlib import suppress

from pygame import Rect

from game.ui.kit import Ui, theme

ROW = 32


class Numbers:
    """Numbers that are stepped or typed. Typing counts once the player leaves the field, or if `live` at once."""

    def __init__(self, live: bool = False) -> None:
        self._live = live
        self._typed: dict[str, str] = {}

    def forget(self) -> None:
        self._typed.clear()

    def edit(self, ui: Ui, rect: Rect, label: str, value: float, low: float, high: float, step: float = 1) -> float:
        rect = rect.copy()
        less, more = ui.cut_left(rect, 28, 2), ui.cut_right(rect, 28, 2)
        text = ui.field(rect, label, self._typed.get(label, f"{value:g}"), limit=8)
        if (focused := ui.router.focused()) and focused.label == label:
            if text != self._typed.get(label, f"{value:g}"):
                self._typed[label] = text
                value = _understood(text, value, low, high) if self._live else value
        elif label in self._typed:
            value = _understood(self._typed.pop(label), value, low, high)
        if ui.button(less, f"Less {label}", icon="minus", disabled=f"{low:g} is the least." if value <= low else None):
            value = max(low, (math.ceil(value / step) - 1) * step)
        if ui.button(more, f"More {label}", icon="plus", disabled=f"{high:g} is the most." if value >= high else None):
            value = min(high, (math.floor(value / step) + 1) * step)
        return value

    def whole(self, ui: Ui, rect: Rect, label: str, value: int, low: int, high: int) -> int:
        return round(self.edit(ui, rect, label, value, low, high))


def _understood(text: str, otherwise: float, low: float, high: float) -> float:
    with suppress(ValueError):
        if not math.isnan(typed := float(text.replace(",", ".").rstrip('" '))):
            return min(high, max(low, typed))
    return otherwise


def captioned(ui: Ui, cell: Rect, caption: str) -> Rect:
    """Writes a caption, and returns the room under it."""
    cell = cell.copy()
    ui.text(caption, ui.cut_top(cell, 20), theme.DETAIL)
    return ui.cut_top(cell, ROW)


def row_card(
    ui: Ui, row: Rect, name: str, detail: str, selected: bool = False, key: str = "", warning: bool = False
) -> tuple[bool, Rect]:
    """A card with two lines. Returns whether it was clicked, and the square for its picture."""
    clicked = ui.card(row, name, selected=selected, key=key)
    inner = ui.inset(row, 4)
    tile = ui.cut_left(inner, inner.height / ui.scale, 8)
    top, bottom = ui.rows(inner, 2, 0)
    if key:
        top.width -= ui.key_cap(key, (top.right, top.centery + ui.px(1)), "right").width
    ui.text(name, top, theme.STRONG, theme.WARNING if warning else None)
    ui.text(detail, bottom, theme.SMALL)
    return clicked, tile
