"""The dice tray: dice tumble in, and sort themselves into Icons."""

import math
import random

from pygame import Rect

from game.geometry.shapes import Point, between, clamp
from game.rules.dice import icons
from game.ui.kit import Painter, Run, theme
from game.ui.kit.shapes import DieLook
from game.ui.table.identity import Identity
from game.ui.table.rolls import Die, Roll

HEIGHT = 232
_RIM = theme.Finish("#7a4d2b", "#2b1a0e", "#4c2f1a", 5)
_FELT = theme.Finish("#1d382f", "#0f1f1a", "#2a4f44", 3, 2)
_TUMBLE, SORTED = 0.4, 0.7
_MOST_DICE = 120
# For the line that names the kinds of dice: the first that fits.
_KINDS_STYLES = (("  ·  ", theme.Style(12, "bold")), (", ", theme.Style(11.5)), (", ", theme.Style(9.5)))
_LEGEND = (
    Run("1-3", style=theme.KEY),
    Run(" miss      "),
    Run("4-5", style=theme.KEY),
    Run(" one Icon      "),
    Run("6", style=theme.KEY),
    Run(" two Icons"),
)


def draw_tray(painter: Painter, rect: Rect, roll: Roll | None, share: float = 1.0) -> None:
    """`share` is how far through the throw it is."""
    rect = rect.copy()
    painter.heading("Last roll", painter.cut_top(rect, 24, 4), roll.title if roll else "")
    reading = painter.cut_bottom(rect, 28, 2)
    painter.box(rect, _RIM)
    painter.box(felt := painter.inset(rect, 8), _FELT)
    foot = painter.cut_bottom(felt, 24)
    if roll and roll.damage:
        _draw_damage(painter, painter.inset(foot, 8, 0), roll.damage)
    else:
        painter.text(_LEGEND if roll is None or roll.scores else roll.key, foot, theme.SMALL, align="centre")
    if roll:
        with painter.clipped(rect):
            if roll.kinds:
                _draw_kinds(painter, painter.inset(painter.cut_top(felt, 19), 8, 0).move(0, painter.px(2)), roll)
            _draw_dice(painter, painter.inset(felt, 6, 4), roll, share)
        if share >= SORTED:
            colour = theme.GOOD if roll.passed else theme.WARNING
            reading.width -= painter.text(roll.result, reading, theme.LABEL, colour, "right").width
            painter.text(
                [Run(roll.reading, theme.GOLD, theme.Style(18, "bold")), Run(f" {roll.against}")], reading, theme.DETAIL
            )


def _draw_dice(painter: Painter, felt: Rect, roll: Roll, share: float) -> None:
    dice = roll.dice[:_MOST_DICE]
    if roll.scores:
        dice = tuple(sorted(dice, key=lambda die: (die.mark == "guard", not die.mark, -die.face)))
    size, across = _fit(len(dice), felt.width / painter.scale, felt.height / painter.scale)
    rows = math.ceil(len(dice) / across)
    luck = random.Random(sum(die.face * 7**n for n, die in enumerate(dice[:20])))
    for number, die in enumerate(dice):
        row, column = divmod(number, across)
        in_row = min(across, len(dice) - row * across)
        home = (
            felt.centerx + (column - (in_row - 1) / 2) * felt.width / max(across, 5),
            felt.top + (row + 0.4) * felt.height / rows,
        )
        landing = luck.uniform(felt.left + 20, felt.right - 20), luck.uniform(felt.top + 15, felt.bottom - 15)
        spin, tilt = luck.choice((-540, -360, 360, 540)), luck.choice((-6, -3, 0, 3, 6))
        if share < _TUMBLE:
            left = (1 - share / _TUMBLE) ** 2
            face = die.face if left < 0.1 else (die.face + int(left * 9)) % 6 + 1
            painter.die(
                face,
                between(landing, (felt.left - 40, felt.bottom), left),
                _look(die, False),
                size,
                round(spin * left / 30) * 30 % 90,
            )
        else:
            at = between(landing, home, clamp((share - _TUMBLE) / (SORTED - _TUMBLE), 0, 1))
            painter.die(die.face, at, _look(die, roll.scores), size, tilt)
            under = at[0], at[1] + painter.px(size * 0.76)
            if share >= SORTED and die.owner:
                _draw_owner(painter, die.owner, under, size, first=bool(die.side))
            elif share >= SORTED and roll.scores:
                _draw_stars(painter, die, under, size)
    if len(roll.dice) > len(dice):
        painter.pill(f"and {len(roll.dice) - len(dice)} more", felt.midbottom)


def _fit(count: int, width: float, height: float) -> tuple[int, int]:
    """The largest size of die at which so many fit, and how many then go in a row."""
    for size in range(36, 8, -2):
        rows = max(1, int(height / (size * 1.55)))
        if int(width / (size * 1.25)) * rows >= count:
            break
    rows = min(rows, math.ceil(count / max(1, int(width / (size * 1.25))))) or 1
    return size, max(1, math.ceil(count / rows))


def _look(die: Die, scored: bool) -> DieLook:
    return die.side or (("scoring" if die.face == 6 else "plain" if die.face >= 4 else "dull") if scored else "plain")


def _draw_kinds(painter: Painter, row: Rect, roll: Roll) -> None:
    for between_kinds, style in _KINDS_STYLES:
        runs: list[Run] = []
        for kind, side in roll.kinds:
            runs += [Run(between_kinds, theme.FAINT), Run(kind, theme.SIDE_TEXT[side] if side else theme.INK)]
        if not painter.cuts_short(runs[1:], row, style):
            break
    painter.text(runs[1:], row, style, align="centre")


def _draw_owner(painter: Painter, owner: Identity, at: Point, size: float, first: bool) -> None:
    """Its initials under a unit's first die, and a dash of its colour under the rest."""
    if first:
        style = theme.Style(clamp(size * 0.55, 9, 12), "bold", owner.colour)
        painter.text(owner.initials, (at[0], at[1] + 1), style, align="centre")
    else:
        half = painter.px(size * 0.4)
        painter.rule((at[0] - half, at[1]), (at[0] + half, at[1]), owner.colour)


def _draw_stars(painter: Painter, die: Die, at: Point, size: float) -> None:
    stars = icons([die.face])
    for star in range(stars):
        painter.star((at[0] + (star - (stars - 1) / 2) * painter.px(size * 0.38), at[1]), max(6, size * 0.36))


def _draw_damage(painter: Painter, row: Rect, rolls: tuple[tuple[int, ...], ...]) -> None:
    x = painter.text("Damage", row, theme.SMALL).right + painter.px(14)
    for faces in rolls:
        if x + painter.px(16) * len(faces) > row.right:
            painter.text("...", (x - painter.px(8), row.centery), theme.SMALL)
            return
        for face in faces:
            painter.die(face, (x, row.centery - 1), "plain" if face >= 4 else "dull", 14)
            x += painter.px(16)
        x += painter.px(7)
