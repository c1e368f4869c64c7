"""The battle log, newest last, with every rule a link. An entry is as tall as its words need."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect, Surface

from game.rules.rule_ids import Rule
from game.ui.cards.links import rule_link
from game.ui.event_text import Line
from game.ui.kit import Painter, Run, Ui, theme

_LATEST = theme.Finish("#2a251e", theme.BRASS)
_REASON = theme.Style(12, "italic", theme.MUTED)
_EMBLEM, _MARGIN, _PADDING = 28, 8, 3


class _Layout(NamedTuple):
    """From the entry's top left corner. The link is at the right end of `link`."""

    headline: Rect
    detail: Rect
    link: Rect
    height: int


def draw_log(ui: Ui, rect: Rect, log: Sequence[Line], note: str = "") -> Rule | None:
    """The rule whose link was clicked, if any."""
    rect, clicked = rect.copy(), None
    ui.heading("Battle log", ui.cut_top(rect, 24, 4), note)
    for line, row in ui.feed(rect, "Log", log, lambda line, width: _lay_out(line, width, ui.scale).height, gap=3):
        layout = _lay_out(line, row.width, ui.scale)
        ui.box(row, _LATEST if line is log[-1] else theme.CARD)
        style = theme.BODY if line.rule else _REASON
        emblem = row.left + ui.px(15), row.top + layout.headline.top + ui.line_height(style) // 2
        if line.side:
            ui.badge(line.side, emblem, size=14)
        else:
            ui.diamond(emblem)
        ui.paragraph(_headline(line), layout.headline.move(row.topleft), style)
        if line.rule:
            ui.paragraph(line.detail, layout.detail.move(row.topleft), theme.SMALL)
            if rule_link(ui, layout.link.move(row.topleft), line.rule):
                clicked = line.rule
    return clicked


def _headline(line: Line) -> list[Run]:
    if line.rule is None:
        return [Run(line.detail)]
    return [
        Run(line.subject, theme.SIDE_TEXT[line.side] if line.side else theme.GOLD, theme.STRONG),
        Run(f" {line.deed}"),
    ]


@lru_cache(maxsize=32768)
def _lay_out(line: Line, width: int, scale: float) -> _Layout:
    ruler = Painter(Surface((1, 1)), scale)
    style, padding = theme.BODY if line.rule else _REASON, ruler.px(_PADDING)
    headline = Rect(ruler.px(_EMBLEM), padding, width - ruler.px(_EMBLEM + _MARGIN), 0)
    headline.height = ruler.paragraph_height(_headline(line), headline.width, style)
    if line.rule is None:
        return _Layout(headline, headline, headline, headline.bottom + padding)
    beside_link = headline.width - ruler.text_width(line.rule, theme.SMALL) - ruler.px(_MARGIN)
    if not line.detail and ruler.paragraph_height(_headline(line), beside_link) == ruler.line_height():
        return _Layout(headline, headline, headline, headline.bottom + padding)
    link = Rect(headline.bottomleft, (headline.width, ruler.line_height(theme.SMALL)))
    detail = Rect(link.topleft, (beside_link, ruler.paragraph_height(line.detail, beside_link, theme.SMALL)))
    return _Layout(headline, detail, link, max(detail.bottom, link.bottom) + padding)
