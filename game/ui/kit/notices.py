"""What floats above every screen: toasts and the tooltip."""

from dataclasses import dataclass

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.painter import Painter

_WIDEST_TIP = 340
_WIDEST_TOAST = 620


@dataclass
class Toast:
    text: str
    warning: bool
    until: float


def _bubble(painter: Painter, text: str, style: theme.Style, widest: float) -> Rect:
    width = min(painter.px(widest), max(painter.text_width(line, style) for line in text.split("\n")) + 1)
    return Rect(0, 0, width, painter.paragraph_height(text, width, style))


def draw_tooltip(painter: Painter, text: str, owner: Rect) -> None:
    """Beside the widget, on its side towards the middle of the window."""
    words = _bubble(painter, text, theme.BODY, _WIDEST_TIP)
    frame = painter.inset(words, -10, -6).move_to(midtop=(owner.centerx, owner.bottom + painter.px(6)))
    if owner.centery > painter.rect.centery:
        frame.bottom = owner.top - painter.px(6)
    frame.clamp_ip(painter.inset(painter.rect, 4))
    painter.glow(frame, reach=10)
    painter.box(frame, theme.POPUP)
    painter.paragraph(text, words.move_to(center=frame.center))


def draw_toasts(painter: Painter, toasts: list[Toast]) -> None:
    top = painter.px(76)
    for toast in toasts:
        words = _bubble(painter, toast.text, theme.PROSE, _WIDEST_TOAST)
        frame = painter.inset(words, -18, -10).move_to(midtop=(painter.rect.centerx, top))
        painter.glow(frame)
        painter.box(frame, theme.POPUP._replace(edge=theme.WARNING) if toast.warning else theme.POPUP)
        painter.paragraph(toast.text, words.move_to(center=frame.center), theme.PROSE)
        top = frame.bottom + painter.px(8)
