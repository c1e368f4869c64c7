"""The bars above and below a full-window page."""

from pygame import Rect

from game.ui.kit import Ui, theme


def page(ui: Ui, title: str) -> tuple[Rect, Rect, Rect]:
    """Draws the two bars. Returns the room left in the top bar, the body, and the room in the bottom bar."""
    body = ui.rect
    top, bottom = ui.cut_top(body, 52), ui.cut_bottom(body, 58)
    for bar in (top, bottom):
        ui.box(bar, theme.BAR)
    ui.rule(top.bottomleft, top.bottomright, theme.BRASS)
    ui.rule(bottom.topleft, bottom.topright, theme.BRASS)
    top = ui.inset(top, 20, 8)
    ui.text(title, ui.cut_left(top, ui.text_width(title, theme.TITLE) / ui.scale + 4, 24), theme.TITLE)
    return top, ui.inset(body, 14), ui.inset(bottom, 14, 10)
