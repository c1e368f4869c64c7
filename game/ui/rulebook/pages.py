"""The two sides of the rulebook: its contents, and the text of a rule."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pygame import Rect

from game.content.rulebook.search import nearest, search
from game.content.rulebook.text import CREDIT, ORIGINS, Origin, chapter_of, chapters, rule_text, with_citations
from game.rules.rule_ids import Rule
from game.ui.kit import Run, Ui, theme

ORIGIN_COLOURS: dict[Origin, str] = {"source": theme.GOLD, "ruling": theme.LINK, "house": "#d9a6e8"}
_TEXT = theme.Style(15.5)
_REASON = theme.Style(13.5, "regular", theme.MUTED)
_LEAD = theme.Style(13.5, "bold", theme.MUTED)


class Heading(NamedTuple):
    title: str
    is_chapter: bool = False


def contents(query: str) -> list[Heading | Rule]:
    """The whole book; or what matches the query, or failing that comes nearest."""
    if query.strip():
        return [*found] if (found := search(query)) else [Heading("No rule says that. The nearest:"), *nearest(query)]
    rows: list[Heading | Rule] = []
    for chapter in chapters():
        rows.append(Heading(chapter.title, is_chapter=True))
        for text in chapter.rules:
            rows += [Heading(text.section), text.rule] if text.section else [text.rule]
    return rows


def draw_contents(ui: Ui, rect: Rect, rows: list[Heading | Rule], current: Rule, centred: bool) -> Rule | None:
    """The rule that was clicked, if any. With `centred` the list jumps to have the current rule in its middle."""
    clicked = None
    if centred and current in rows:
        ui.scroll_to("Contents", max(0, rows.index(current) * ui.px(31) - rect.height // 2))
    for row, place in ui.listing(
        rect, "Contents", rows, 29, gap=2, reveal=rows.index(current) if current in rows else None
    ):
        if isinstance(row, Heading):
            if row.is_chapter:
                ui.heading(row.title, place.move(0, ui.px(2)))
            else:
                ui.text(row.title, ui.inset(place, 4, 0).move(0, ui.px(3)), theme.ASIDE)
            continue
        text = rule_text(row)
        if ui.card(place, text.title, selected=row == current):
            clicked = row
        inner = ui.inset(place, 9, 0)
        for origin in reversed(text.origins):
            ui.diamond(ui.cut_right(inner, 10).center, 9, ORIGIN_COLOURS[origin])
        ui.text(text.title, inner, theme.STRONG if row == current else theme.BODY)
    return clicked


def draw_legend(ui: Ui, bar: Rect) -> None:
    """What the coloured marks in the contents mean. Takes its room from the left of the bar."""
    for origin, meaning in ORIGINS.items():
        place = ui.cut_left(bar, 84)
        ui.area(place, f"About {origin}", tip=meaning)
        ui.diamond(ui.cut_left(place, 10, 6).center, 10, ORIGIN_COLOURS[origin])
        ui.text(origin.title(), place, theme.DETAIL)


class _Paragraph(NamedTuple):
    runs: tuple[Run, ...]
    style: theme.Style
    # It begins a part of the rule, under that part's label.
    origin: Origin | None = None
    indent: float = 0


def _linked(text: str) -> Iterator[Run]:
    return (Run(piece, link=piece) if isinstance(piece, Rule) else Run(piece) for piece in with_citations(text))


@cache
def _paragraphs(rule: Rule) -> list[_Paragraph]:
    paragraphs = []
    for part in rule_text(rule).parts:
        for number, text in enumerate(part.text.split("\n")):
            paragraphs.append(_Paragraph(tuple(_linked(text)), _TEXT, None if number else part.origin))
        for lead, text in (("What was unclear. ", part.unclear), ("Why we read it so. ", part.why)):
            if text:
                paragraphs.append(_Paragraph((Run(lead, style=_LEAD), *_linked(text)), _REASON, indent=12))
    chapter = chapter_of(rule)
    about = (Run(f"\n{chapter.title}. ", style=theme.Style(12, "bold", theme.MUTED)), *_linked(chapter.introduction))
    return [*paragraphs, _Paragraph(about, theme.SMALL), _Paragraph((Run(CREDIT, theme.FAINT),), theme.SMALL)]


def draw_rule(ui: Ui, rect: Rect, rule: Rule) -> Rule | None:
    """The cited rule that was clicked, if any."""
    rect, clicked = rect.copy(), None
    title = rule_text(rule).title
    ui.text(title, ui.cut_top(rect, 32), theme.Style(22, "bold", theme.TITLE.colour))
    ui.heading(chapter_of(rule).title, ui.cut_top(rect, 24, 4), rule.value)
    # Always wrapped as if the scroll bar were there.
    width = rect.width - ui.px(16)
    paragraphs = _paragraphs(rule)
    heights = [ui.paragraph_height(each.runs, width - ui.px(each.indent), each.style) for each in paragraphs]
    labels = sum(each.origin is not None for each in paragraphs)
    with ui.scroll(rect, f"Text of {rule}", sum(heights) + labels * ui.px(36) + len(heights) * ui.px(7)) as page:
        page.width = width
        for paragraph, height in zip(paragraphs, heights, strict=True):
            if origin := paragraph.origin:
                line = ui.cut_top(page, 36)
                label = ui.pill(origin.upper(), (line.left, line.top + ui.px(19)), ORIGIN_COLOURS[origin], align="left")
                ui.area(label, origin.title(), tip=ORIGINS[origin])
            place = Rect(page.left + ui.px(paragraph.indent), page.top, width - ui.px(paragraph.indent), height)
            if paragraph.indent:
                ui.rule((page.left, place.top), (page.left, place.bottom), theme.BRASS)
            if cited := ui.prose(paragraph.runs, place, paragraph.style):
                clicked = Rule(cited)
            page.top += height + ui.px(7)
    return clicked
