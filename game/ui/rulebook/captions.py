"""The words under a lesson's table: the caption, and then the engine's refusal or its sums."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from game.content.rulebook.runner import Moment, spoken
from game.rules.events import Attacked, DamageRolled, Tested
from game.rules.modifiers import Modifier, total
from game.rules.orders import Allocate
from game.rules.wording import counted
from game.ui import event_text
from game.ui.cards.tray import draw_tray
from game.ui.kit import Painter, Run, theme
from game.ui.rulebook.lesson_player import LessonPlayer, first_roll

_CAPTION_SIZES = (22, 20, 18, 16, 14)
FOOTNOTE = theme.Style(14, "regular", theme.MUTED)
_FIGURE = theme.Style(14, "bold", theme.GOLD)


def caption_height(player: LessonPlayer) -> int:
    """In design units. The dice tray, where there is one, needs more than the words do."""
    return 210 if player.has_dice else 136


def draw_caption(painter: Painter, rect: Rect, player: LessonPlayer) -> list[tuple[list[Run], Rect]]:
    """Draws the caption and the dice. Returns each footnote and its place, for the caller to set in `FOOTNOTE`."""
    rect = rect.copy()
    if first_roll(player.moment):
        draw_tray(painter, painter.cut_right(rect, 290, 12), player.animator.roll, player.animator.roll_share)
    painter.box(rect, theme.PANEL)
    room, moment = painter.inset(rect, 14, 12), player.moment
    head = painter.cut_top(room, 20, 6)
    painter.text(f"Step {player.number + 1} of {len(player.moments)}", head, theme.SMALL, align="right")
    painter.text(player.lesson.title, head, theme.LABEL, theme.HEADING.colour)
    notes = list(_footnotes(moment))
    heights = [painter.paragraph_height(note, room.width, FOOTNOTE) for note in notes]
    for size in _CAPTION_SIZES:
        if painter.paragraph_height(moment.caption, room.width, theme.Style(size)) + sum(heights) <= room.height:
            break
    top = painter.paragraph(moment.caption, room, theme.Style(size)).bottom + painter.px(4)
    if not player.settled:
        # Before the roll, only the pool's size can be shown.
        notes = notes[: isinstance(next(iter(moment.events), None), Attacked)]
    return [(note, room.move_to(top=top + sum(heights[:number]))) for number, note in enumerate(notes)]


def _footnotes(moment: Moment) -> Iterator[list[Run]]:
    """A paragraph each. A refusal's rule is a link."""
    if refusal := moment.refusal:
        yield [
            Run("Refused: ", theme.WARNING, theme.STRONG),
            Run(f"{refusal.message} ", theme.INK),
            Run(refusal.rule, theme.LINK, link=refusal.rule),
        ]
    for number, (event, *others) in enumerate(event_text.scenes(moment.events)):
        if isinstance(event, DamageRolled):
            rolls = [each for each in (event, *others) if isinstance(each, DamageRolled)]
            dice = f" (dice {spoken(event.dice)})" if len(rolls) == 1 else ""
            totals = ", ".join(str(roll.damage) for roll in rolls)
            yield [Run(f"Damage {totals}", style=_FIGURE), Run(f"{dice} against Resilience {event.resilience}")]
        elif isinstance(event, Tested) and number and not isinstance(moment.order, Allocate):
            name, passed, failed = event_text.TESTS[event.rule]
            result = f"{moment.before.roster[event.unit].name} {passed if event.passed else failed}"
            yield [Run(name, style=_FIGURE), Run(f": {spoken(event.dice)} against DN {event.dn}. {result}.")]
        elif isinstance(event, Attacked):
            pool = event.attack.pool
            yield [Run(counted(total(pool), "die", "dice"), style=_FIGURE), Run(": "), *_sum(pool)]


def _sum(modifiers: Sequence[Modifier]) -> Iterator[Run]:
    if len(modifiers) == 1:
        yield Run(modifiers[0].reason)
        return
    for number, modifier in enumerate(modifiers):
        yield Run(f"{' + ' if number else ''}{modifier.amount}", theme.INK, theme.STRONG)
        yield Run(f" ({modifier.reason})")
