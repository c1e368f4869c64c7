"""What the editor's panels and dialogs draw alike."""

from pygame import Rect

from game.art.studio import Studio
from game.rules.table import Edge, Side
from game.ui.fields import ROW
from game.ui.kit import Ui, theme

EDGES: dict[Edge, str] = {"north": "Top", "south": "Bottom", "west": "Left", "east": "Right"}
BACKING = theme.Finish(theme.SURROUND, radius=0)
NEUTRAL = theme.Finish("#4a3f2e", None, "#2c251b")


def labelled(ui: Ui, body: Rect, label: str, width: float = 84) -> Rect:
    """Cuts a row from the top, writes the label, and returns the room beside it."""
    row = ui.cut_top(body, ROW, 6)
    ui.text(label, ui.cut_left(row, width, 4), theme.DETAIL)
    return row


def draw_header(ui: Ui, body: Rect, name: str, side: Side | None = None, tag: str = "") -> None:
    head = ui.cut_top(body, 38, 8)
    ui.box(head, theme.SIDE_HEADER[side] if side else NEUTRAL)
    head = ui.inset(head, 12, 0)
    if tag:
        head.width -= ui.pill(tag, head.midright, align="right").width + ui.px(6)
    ui.text(name, head, theme.NAME)


def draw_swatch(ui: Ui, rect: Rect, studio: Studio, kind: str, ground: str) -> None:
    ui.stamp(studio.swatch(kind, ground, rect.height), rect.center)
    ui.box(rect, theme.Finish(None, theme.LINE, radius=2))


def side_choice(ui: Ui, rect: Rect, side: Side, key: str = "S") -> Side:
    """Two buttons. The key, shown on the one that is not chosen, swaps them."""
    sides: tuple[Side, Side] = ("blue", "red")
    chosen = side
    for each, cell in zip(sides, ui.columns(rect, 2, 5), strict=True):
        if ui.card(cell, each.title(), key="" if each == side else key):
            chosen = each
        if each == side:
            ui.box(cell, theme.SIDE_HEADER[each]._replace(edge=theme.GOLD))
        inner = ui.inset(cell, 7, 0)
        ui.badge(each, ui.cut_left(inner, 20, 7).center, size=18, dim=each != side)
        ui.text(each.title(), inner, theme.LABEL, theme.WHITE if each == side else theme.MUTED)
        if each != side:
            ui.key_cap(key, inner.midright, "right")
    return chosen


def note(ui: Ui, body: Rect, text: str, colour: str | None = None) -> None:
    """A paragraph, cut from the top."""
    ui.cut_top(body, ui.paragraph(text, body, theme.DETAIL, colour).height / ui.scale, 8)
