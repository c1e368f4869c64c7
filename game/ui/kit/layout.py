"""The UI scale, and cutting rects into layouts. Rects are in real pixels; every bare size is in design units."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from pygame import Rect

DESIGN_SIZE = (1920, 1080)
ALWAYS_FITS = (1500, 840)


def scale_for(size: tuple[int, int], preference: float = 1.0) -> float:
    """Pixels to a design unit. Small windows shrink only half as fast, to stay legible; `ALWAYS_FITS` caps it."""
    width, height = size
    natural = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    wanted = max(natural, (1 + natural) / 2) * preference
    # Steps of a fortieth keep the caches useful while a window is dragged larger.
    return max(10, int(40 * min(wanted, width / ALWAYS_FITS[0], height / ALWAYS_FITS[1]))) / 40


class Layout:
    """The `cut_` methods return a strip and shrink the rect that they were given. The rest leave it alone."""

    def __init__(self, scale: float) -> None:
        self.scale = scale

    def px(self, units: float) -> int:
        """Design units as real pixels."""
        return round(units * self.scale)

    def cut_top(self, rect: Rect, height: float, gap: float = 0) -> Rect:
        strip = Rect(rect.topleft, (rect.width, min(rect.height, self.px(height))))
        taken = min(rect.height, strip.height + self.px(gap))
        rect.update(rect.left, rect.top + taken, rect.width, rect.height - taken)
        return strip

    def cut_left(self, rect: Rect, width: float, gap: float = 0) -> Rect:
        strip = Rect(rect.topleft, (min(rect.width, self.px(width)), rect.height))
        taken = min(rect.width, strip.width + self.px(gap))
        rect.update(rect.left + taken, rect.top, rect.width - taken, rect.height)
        return strip

    def cut_bottom(self, rect: Rect, height: float, gap: float = 0) -> Rect:
        strip = self.cut_top(rect.copy(), height).move_to(bottom=rect.bottom)
        rect.height = max(0, rect.height - strip.height - self.px(gap))
        return strip

    def cut_right(self, rect: Rect, width: float, gap: float = 0) -> Rect:
        strip = self.cut_left(rect.copy(), width).move_to(right=rect.right)
        rect.width = max(0, rect.width - strip.width - self.px(gap))
        return strip

    def inset(self, rect: Rect, across: float, down: float | None = None) -> Rect:
        """Less a margin on every side. `down` is the same as `across` unless given."""
        sides, ends = self.px(across), self.px(across if down is None else down)
        return Rect(rect.left + sides, rect.top + ends, max(0, rect.width - 2 * sides), max(0, rect.height - 2 * ends))

    def centred(self, rect: Rect, width: float, height: float) -> Rect:
        """A rect of this size in the middle of another, and no larger than it."""
        return Rect(0, 0, min(rect.width, self.px(width)), min(rect.height, self.px(height))).move_to(
            center=rect.center
        )

    def columns(self, rect: Rect, shares: int | Sequence[float], gap: float = 8) -> list[Rect]:
        """So many equal columns, or columns in these proportions."""
        spans = self._spans(rect.width, shares, gap)
        return [Rect(rect.left + start, rect.top, length, rect.height) for start, length in spans]

    def rows(self, rect: Rect, shares: int | Sequence[float], gap: float = 8) -> list[Rect]:
        """So many equal rows, or rows in these proportions."""
        spans = self._spans(rect.height, shares, gap)
        return [Rect(rect.left, rect.top + start, rect.width, length) for start, length in spans]

    def _spans(self, length: int, shares: int | Sequence[float], gap: float) -> list[tuple[int, int]]:
        weights = [1.0] * shares if isinstance(shares, int) else shares
        space, total = self.px(gap), sum(weights) or 1
        room = max(0, length - space * (len(weights) - 1))
        edges = [round(room * share / total) for share in accumulate(weights, initial=0.0)]
        return [(start + index * space, end - start) for index, (start, end) in enumerate(pairwise(edges))]


def hidden(cover: Rect, rects: Sequence[Rect]) -> int:
    """The pixels of those rects that lie under the cover."""
    return sum((part := cover.clip(rects[n])).width * part.height for n in cover.collidelistall(rects))
