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
        in_full = f"{line.subject} {line.deed}\n{line.detail}".strip()
        inner = ui.inset(row, 8, 4)
        emblem = ui.cut_left(inner, 14, 6)
        top, bottom = ui.rows(inner, 2, 0)
        if line.side:
            ui.badge(line.side, (emblem.centerx, top.centery), size=14)
        else:
            ui.diamond((emblem.centerx, top.centery))
        if line.rule is None:
            with ui.clipped(row):
                taken = ui.paragraph(line.detail, inner.move(0, ui.px(2)), theme.Style(12, "italic", theme.MUTED))
            if taken.bottom > row.bottom:
                ui.area(row, "Log entry", tip=in_full)
            continue
        colour = theme.SIDE_TEXT[line.side] if line.side else theme.GOLD
        # A long name gives way to the deed.
        room = max(top.width // 2, top.width - ui.text_width(f" {line.deed}"))
        name = shorten(line.subject, theme.STRONG.face, theme.STRONG.size * ui.scale, room)
        headline = [Run(name, colour, theme.STRONG), Run(f" {line.deed}")]
        ui.text(headline, top)
        if rule_link(ui, bottom, line.rule):
            clicked = line.rule
        ui.text(line.detail, bottom, theme.SMALL)
        if name != line.subject or ui.cuts_short(headline, top) or ui.cuts_short(line.detail, bottom, theme.SMALL):
            for part in (top, bottom):  # Not the whole row, which would cover the link.
                ui.area(part, "Log entry", tip=in_full)
    return clicked
