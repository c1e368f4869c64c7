"""The battle as an animated GIF: the replay's own animation, hurried, under a caption."""

import io
from collections.abc import Iterator
from itertools import chain

from PIL import Image
from pygame import Surface

from game.art.studio import Studio
from game.rules.record import Record
from game.ui.kit import Painter, Run, theme
from game.ui.report.page import SIDES, headline
from game.ui.report.pictures import fitted, image_of
from game.ui.table.animations import animations_of
from game.ui.table.animator import Animator
from game.ui.table.pen import DANGER
from game.ui.table.view import TableView

MOST_FRAMES = 600
_TABLE = (864, 720)
_BAR = 36
_FRAME_MS, _FIRST_MS, _LAST_MS = 100, 1_200, 4_000
# Seconds of the replay to a frame, unless the battle is too long for that.
_STRIDE = 0.2


def film_of(record: Record, painted: bool = True) -> bytes:
    view = TableView(Studio(background=False, painted=painted), record.start.scenario)
    pictures = _pictures(record, view)
    first = next(pictures)
    # One palette for all, so that the ground does not shimmer, and a frame holds only what has moved.
    palette = _with_inks(first).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    frames = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in chain([first], pictures))
    file = io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, loop=0, optimize=True)
    return file.getvalue()


def _pictures(record: Record, view: TableView) -> Iterator[Image.Image]:
    width, height = fitted(view.scenario.table.size, _TABLE)
    surface = Surface((max(width, 560), height + 2 * _BAR))
    stride = max(_STRIDE, _seconds(record, view) / MOST_FRAMES)
    animator = _animator_of(record, view)
    yield _picture(surface, animator, [Run(view.scenario.name, style=theme.STRONG)], _FIRST_MS)
    caption: list[Run] = []
    while animator.busy:
        animator.update(stride)
        if told := (animator.animation and animator.animation.lines) or animator.log:
            side, subject, deed, detail, _ = told[-1]
            colour = theme.SIDE_TEXT[side] if side else theme.GOLD
            caption = [Run(subject, colour, theme.STRONG), Run(f" {deed}  "), Run(detail, theme.MUTED)]
        yield _picture(surface, animator, caption, _FRAME_MS)
    result, reason = headline(record)
    yield _picture(surface, animator, [Run(f"{result}. ", theme.GOLD, theme.STRONG), Run(reason)], _LAST_MS)


def _animator_of(record: Record, view: TableView) -> Animator:
    animator = Animator(view, record.start)
    animator.follow = False
    for count, entry in enumerate(record.entries):
        animator.add(record.after(count), entry.events, entry.after)
    return animator


def _seconds(record: Record, view: TableView) -> float:
    orders = enumerate(record.entries)
    return sum(
        animation.seconds
        for count, entry in orders
        for animation in animations_of(view.studio, record.after(count), entry.events, entry.after)
    )


def _picture(surface: Surface, animator: Animator, caption: list[Run], milliseconds: int) -> Image.Image:
    surface.fill(theme.SURROUND)
    painter, battle = Painter(surface), animator.battle
    table = painter.rect
    head, foot = (
        painter.inset(painter.cut_top(table, _BAR), 12, 0),
        painter.inset(painter.cut_bottom(table, _BAR), 12, 0),
    )
    animator.draw(painter, table, framed=False)
    for side in reversed(SIDES):
        painter.badge(side, painter.cut_right(head, 30).center, battle.score[side])
    round = f"Round {battle.round} of {battle.scenario.rounds}"
    painter.text(round, painter.cut_right(head, 130, 8).move(-10, 0), theme.STRONG, align="right")
    painter.text(battle.scenario.name, head, theme.LABEL, theme.GOLD)
    painter.text(caption, foot)
    picture = image_of(surface)
    picture.info["duration"] = milliseconds
    return picture


def _with_inks(picture: Image.Image) -> Image.Image:
    """The picture with patches of the colours that only later frames will need."""
    sample = picture.resize((picture.width // 2, picture.height // 2), Image.Resampling.NEAREST)
    inks = [*theme.SIDE_TEXT.values(), *theme.SIDE_FILL.values(), theme.GOLD, theme.WHITE, theme.INK, DANGER]
    for number, ink in enumerate(inks):
        sample.paste(ink, (number * 30, 0, number * 30 + 30, 12))
    return sample
