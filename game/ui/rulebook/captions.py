"""The words under a lesson's table: the caption, and then the engine's refusal or its sums."""

from collections.abc import Iterator, Sequence

from pygame import Rect

from game.content.rulebook.runner import Moment, spoken
from game.content.rulebook.text import Origin, rule_text
from game.rules import orders
from game.rules.events import Attacked, DamageRolled, ObjectiveScored, Tested
from game.rules.modifiers import Modifier, total
from game.rules.rule_ids import Rule
from game.rules.wording import counted
from game.ui import event_text
from game.ui.cards.tray import draw_tray
from game.ui.kit import Painter, Run, theme
from game.ui.rulebook.lesson_player import LessonPlayer, first_roll
from game.ui.rulebook.pages import ORIGIN_COLOURS

_CAPTION_SIZES = (22, 20, 18, 16)
FOOTNOTE = theme.Style(14, "regular", theme.MUTED)
_FIGURE = theme.Style(14, "bold", theme.GOLD)
_TRAY, _TRAY_GAP, _SIDE_MARGIN = 290, 12, 14
_ALL_BUT_THE_WORDS = 55
_ORIGINS: dict[Origin, str] = {"source": "PUBLISHED RULE", "ruling": "OUR RULING", "house": "HOUSE RULE"}
# A lesson has no initiative track, so after these the order of turns is written out.
_REORDERING = orders.RollInitiative | orders.FormMob | orders.SplitMob | orders.Wait | orders.Call | orders.Rouse


def caption_height(painter: Painter, width: int, player: LessonPlayer) -> float:
    """In design units: enough for the dice tray, if there is one, and for the longest of the lesson's steps."""
    longest = max(_words_height(painter, width, moment, _CAPTION_SIZES[-1]) for moment in player.moments)
    return max(210 if player.has_dice else 136, longest / painter.scale + _ALL_BUT_THE_WORDS)


def draw_caption(
    painter: Painter, rect: Rect, player: LessonPlayer, links: bool = True
) -> list[tuple[list[Run], Rect]]:
    """Draws the caption and the dice. Returns each footnote and its place, for the caller to set in `FOOTNOTE`."""
    panel, moment = rect.copy(), player.moment
    if first_roll(moment):
        tray = painter.cut_right(panel, _TRAY, _TRAY_GAP)
        draw_tray(painter, tray, player.animator.roll, player.animator.roll_share)
    painter.box(panel, theme.PANEL)
    room = painter.inset(panel, _SIDE_MARGIN, 12)
    head = painter.cut_top(room, 20, 6)
    step = painter.text(f"Step {player.number + 1} of {len(player.moments)}", head, theme.SMALL, align="right")
    at = step.left - painter.px(10), head.centery
    head.width = painter.pill(_ORIGINS[moment.origin], at, ORIGIN_COLOURS[moment.origin], align="right").left - head.x
    painter.text(player.lesson.title, head, theme.LABEL, theme.HEADING.colour)
    fitting = (size for size in _CAPTION_SIZES if _words_height(painter, rect.width, moment, size) <= room.height)
    style = theme.Style(next(fitting, _CAPTION_SIZES[-1]))
    top = painter.paragraph(moment.caption, room, style).bottom + painter.px(4)
    notes = [[run for run in note if links or not run.link] for note in footnotes(moment)]
    if not player.settled:
        # Before the roll, only the pool's size can be shown.
        notes = notes[: isinstance(next(iter(moment.events), None), Attacked)]
    placed = []
    for note in notes:
        place = Rect(room.left, top, room.width, painter.paragraph_height(note, room.width, FOOTNOTE))
        placed.append((note, place))
        top = place.bottom
    return placed


def _words_height(painter: Painter, width: int, moment: Moment, size: float) -> int:
    """`width` is that of the whole strip, tray and all."""
    width -= 2 * painter.px(_SIDE_MARGIN) + (painter.px(_TRAY) + painter.px(_TRAY_GAP)) * bool(first_roll(moment))
    notes = sum(painter.paragraph_height(note, width, FOOTNOTE) for note in footnotes(moment))
    return painter.paragraph_height(moment.caption, width, theme.Style(size)) + notes


def footnotes(moment: Moment) -> Iterator[list[Run]]:
    """A paragraph each. A refusal ends in a link to its rule."""
    after = moment.after
    if refusal := moment.refusal:
        yield [
            Run("Refused: ", theme.WARNING, theme.STRONG),
            Run(f"{event_text.plainly(moment.before, refusal.message)} ", theme.INK),
            Run(rule_text(refusal.rule).title, theme.LINK, link=refusal.rule),
        ]
    elif isinstance(moment.order, _REORDERING):
        names = (after.roster[turn.unit].name + "'s leader" * bool(turn.leader) for turn in after.queue)
        yield [Run("Order of turns", style=_FIGURE), Run(f": {', '.join(names)}")]
    for number, (event, *others) in enumerate(event_text.scenes(moment.events)):
        if isinstance(event, DamageRolled):
            rolls = [each for each in (event, *others) if isinstance(each, DamageRolled)]
            dice = f" (dice {spoken(event.dice)})" if len(rolls) == 1 else ""
            totals = ", ".join(str(roll.damage) for roll in rolls)
            yield [Run(f"Damage {totals}", style=_FIGURE), Run(f"{dice} against Resilience {event.resilience}")]
        elif isinstance(event, Tested) and number and not isinstance(moment.order, orders.Allocate):
            name, passed, failed = event_text.TESTS[event.rule]
            result = f"{moment.before.roster[event.unit].name} {passed if event.passed else failed}"
            yield [Run(name, style=_FIGURE), Run(f": {spoken(event.dice)} against DN {event.dn}. {result}.")]
        elif isinstance(event, Attacked):
            pool = event.attack.pool
            yield [Run(counted(total(pool), "die", "dice"), style=_FIGURE), Run(": "), *_sum(pool)]
    if any(isinstance(event, ObjectiveScored) for event in moment.events):
        yield [Run("Score", style=_FIGURE), Run(f": blue {after.score['blue']}, red {after.score['red']}")]


def _sum(modifiers: Sequence[Modifier]) -> Iterator[Run]:
    if len(modifiers) == 1:
        yield Run(modifiers[0].reason)
        return
    for number, modifier in enumerate(modifiers):
        sign = " - " if modifier.amount < 0 else " + " * bool(number)
        is_bonus = modifier.amount > 0 and modifier.rule not in (Rule.ATTACK_POOL, Rule.SQUAD_SPECIALISTS)
        yield Run(f"{sign}{abs(modifier.amount)}{' bonus' * is_bonus}", theme.INK, theme.STRONG)
        yield Run(f" ({modifier.reason})")
