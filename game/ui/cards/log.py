"""The battle log, newest last, with every rule a link."""

from collections.abc import Sequence

from pygame import Rect

from game.rules.rule_ids import Rule
from game.ui.cards.links import rule_link
from game.ui.event_text import Line
from game.ui.kit import Run, Ui, theme
from game.ui.kit.text import shorten

_LATEST = theme.Finish("#2a251e", theme.BRASS)


def draw_log(ui: Ui, rect: Rect, log: Sequence[Line], note: str = "") -> Rule | None:
    """The rule whose link was clicked, if any."""
    rect, clicked = rect.copy(), None
    ui.heading("Battle log", ui.cut_top(rect, 24, 4), note)
    for line, row in ui.listing(rect, "Log", log, 48, gap=4, follow=True):
        ui.box(row, _LATEST if line is log[-1] else theme.CARD)
        if _is_cut_short(ui, line, row.width):
            ui.area(row, "Log entry", tip=f"{line.subject} {line.deed}\n{line.detail}".strip())
        inner = ui.inset(row, 8, 4)
        emblem = ui.cut_left(inner, 14, 6)
        top, bottom = ui.rows(inner, 2, 0)
        if line.side:
            ui.badge(line.side, (emblem.centerx, top.centery), size=14)
        else:
            ui.diamond((emblem.centerx, top.centery))
        if line.rule is None:
            with ui.clipped(row):
                ui.paragraph(line.detail, inner.move(0, ui.px(2)), theme.Style(12, "italic", theme.MUTED))
            continue
        colour = theme.SIDE_TEXT[line.side] if line.side else theme.GOLD
        # A long name gives way to the deed.
        room = max(top.width // 2, top.width - ui.text_width(f" {line.deed}"))
        name = shorten(line.subject, theme.STRONG.face, theme.STRONG.size * ui.scale, room)
        ui.text([Run(name, colour, theme.STRONG), Run(f" {line.deed}")], top)
        if rule_link(ui, bottom, line.rule):
            clicked = line.rule
        ui.text(line.detail, bottom, theme.SMALL)
    return clicked


def _is_cut_short(ui: Ui, line: Line, width: int) -> bool:
    room, detail = width - ui.px(36), ui.text_width(line.detail, theme.SMALL)
    if line.rule is None:
        return detail > 1.7 * room
    deed = ui.text_width(line.subject, theme.STRONG) + ui.text_width(f" {line.deed}")
    return max(deed, detail + ui.text_width(line.rule, theme.SMALL) + ui.px(10)) > room
