"""The words under a lesson's table: the caption, and then the engine's refusal or its sums."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from game.content.rulebook.runner import Moment
from game.rules.events import Attacked
from game.rules.rule import Modifier, counted, total
from game.ui.kit import Painter, Run, theme
from game.ui.rulebook.projector import Projector

_CAPTION_SIZES = (20, 18, 16, 14)
FOOTNOTE = theme.Style(14, "regular", theme.MUTED)
_FIGURE = theme.Style(14, "bold", theme.GOLD)


def caption_height(projector: Projector) -> int:
    """In design units. The dice tray, where there is one, needs more than the words do."""
    return 210 if projector.has_dice else 136


def draw_caption(painter: Painter, rect: Rect, projector: Projector) -> list[tuple[list[Run], Rect]]:
    """Draws the card and the caption. Returns each footnote and its place, for the caller to set in `FOOTNOTE`."""
    painter.box(rect, theme.PANEL)
    room, moment = painter.inset(rect, 14, 12), projector.moment
    head = painter.cut_top(room, 20, 6)
    painter.text(f"Step {projector.number + 1} of {len(projector.moments)}", head, theme.SMALL, align="right")
    painter.text(projector.lesson.title, head, theme.LABEL, theme.HEADING.colour)
    notes = list(_footnotes(moment))
    heights = [painter.paragraph_height(note, room.width, FOOTNOTE) for note in notes]
    for size in _CAPTION_SIZES:
        if painter.paragraph_height(moment.caption, room.width, theme.Style(size)) + sum(heights) <= room.height:
            break
    top = painter.paragraph(moment.caption, room, theme.Style(size)).bottom + painter.px(4)
    if moment.refusal and not projector.settled:
        return []
    return [(note, room.move_to(top=top + sum(heights[:number]))) for number, note in enumerate(notes)]


def _footnotes(moment: Moment) -> Iterator[list[Run]]:
    """A paragraph each. A refusal's rule is a link."""
    if refusal := moment.refusal:
        yield [
            Run("Refused: ", theme.WARNING, theme.STRONG),
            Run(f"{refusal.message} ", theme.INK),
            Run(refusal.rule, theme.LINK, link=refusal.rule),
        ]
    for event in moment.events:
        if isinstance(event, Attacked):
            pool = event.attack.pool
            yield [Run(counted(total(pool), "die", "dice"), style=_FIGURE), Run(": "), *_sum(pool)]


def _sum(modifiers: Sequence[Modifier]) -> Iterator[Run]:
    if len(modifiers) == 1:
        yield Run(modifiers[0].reason)
        return
    for number, modifier in enumerate(modifiers):
        yield Run(f"{' + ' if number else ''}{modifier.amount}", theme.INK, theme.STRONG)
        yield Run(f" ({modifier.reason})")
