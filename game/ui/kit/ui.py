"""The whole kit as a screen sees it, with the containers: scrolling areas, cached panels and dialog frames."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect, Surface

from game.ui.kit import theme
from game.ui.kit.forms import Forms
from game.ui.kit.router import Spot

Item = TypeVar("Item")
_WHEEL_STEP = 60
_BAR_WIDTH = 12
_PANELS_KEPT = 32


@dataclass
class _Scroll:
    offset: int = 0
    at_end: bool = True
    grip: int = 0  # How far down the thumb it was grabbed.
    revealed: int | None = None


class _Snapshot(NamedTuple):
    key: Hashable
    picture: Surface
    spots: list[Spot]
    texts: list[str]


class Ui(Forms):
    """Each screen has its own, which remembers the screen's scroll positions and focus."""

    def __init__(self, surface: Surface, scale: float = 1.0) -> None:
        super().__init__(surface, scale)
        self._scrolls: dict[str, _Scroll] = {}
        self._snapshots: dict[str, _Snapshot] = {}

    def dialog(self, title: str, width: float, height: float) -> Rect:
        """A titled panel in the middle of the window, for an overlay. Returns the room inside."""
        frame = self.centred(self.inset(self.rect, 12), width, height)
        self.glow(frame, reach=32)
        inner = self.panel(frame, theme.POPUP, 24)
        head = self.cut_top(inner, 40, 14)
        self.rule(head.bottomleft, head.bottomright, theme.BRASS)
        self.text(title, self.cut_top(head, 28), theme.TITLE)
        return inner

    @contextmanager
    def scroll(self, rect: Rect, name: str, height: int, *, follow: bool = False) -> Iterator[Rect]:
        """Yields the rect, `height` real pixels tall, to draw the content in. `follow` keeps to the end, as a log."""
        state = self._scrolls.setdefault(name, _Scroll())
        overflow = max(0, height - rect.height)
        view = rect.copy()
        if follow and state.at_end:
            state.offset = overflow
        if wheel := self._event(self._spot("scroll", name, rect)):
            state.offset -= round(getattr(wheel, "precise_y", wheel.y) * self.px(_WHEEL_STEP))
        state.offset = min(overflow, max(0, state.offset))
        if overflow:
            self._scroll_bar(self.cut_right(view, _BAR_WIDTH), name, state, overflow)
        state.at_end = state.offset == overflow
        with self.clipped(view):
            yield Rect(view.left, view.top - state.offset, view.width, max(height, view.height))

    def scroll_to(self, name: str, offset: int = 0) -> None:
        """Put a scrolling area this many real pixels down."""
        self._scrolls[name] = _Scroll(offset, at_end=False)
        self._snapshots.clear()

    def _scroll_bar(self, track: Rect, name: str, state: _Scroll, overflow: int) -> None:
        spot = self._spot("drag", f"{name} bar", track)
        length = min(track.height, max(self.px(28), track.height**2 // (track.height + overflow)))
        travel = max(1, track.height - length)
        if event := self._event(spot):
            down = event.pos[1] - track.top
            if event.type == pygame.MOUSEBUTTONDOWN:
                grip = down - travel * state.offset // overflow
                state.grip = grip if 0 <= grip <= length else length // 2
            state.offset = min(overflow, max(0, (down - state.grip) * overflow // travel))
        groove = self.cut_right(track.copy(), 7)
        self.box(groove, theme.Finish(theme.WELL_DARK))
        thumb = Rect(groove.left, groove.top + travel * state.offset // overflow, groove.width, length)
        self.box(thumb, theme.Finish("#c9a45a" if self._lit(spot) or self._held(spot) else theme.BRASS))

    def cursor(self, row: int, rows: int, keys: tuple[str, str] = ("Up", "Down")) -> int:
        """A row of a list, moved by two keys and kept within the list."""
        return max(0, min(rows - 1, row - self.shortcut(keys[0]) + self.shortcut(keys[1])))

    def listing(
        self,
        rect: Rect,
        name: str,
        items: Sequence[Item],
        row_height: float,
        *,
        gap: float = 5,
        follow: bool = False,
        reveal: int | None = None,
    ) -> Iterator[tuple[Item, Rect]]:
        """A scrolling list: loop over it for each visible item and its row. It goes to row `reveal` as that changes."""
        height = self.px(row_height)
        pitch = max(1, height + self.px(gap))
        state = self._scrolls.setdefault(name, _Scroll())
        if reveal is not None and reveal != state.revealed:
            state.offset = min(reveal * pitch, max(state.offset, reveal * pitch + height - rect.height))
            state.at_end = False
        state.revealed = reveal
        with self.scroll(rect, name, len(items) * pitch - self.px(gap), follow=follow) as content:
            for index in range(state.offset // pitch, (state.offset + rect.height - 1) // pitch + 1):
                if index < len(items):
                    with self._scoped((name, index)):
                        yield items[index], Rect(content.left, content.top + index * pitch, content.width, height)

    def feed(
        self, rect: Rect, name: str, items: Sequence[Item], height_of: Callable[[Item, int], int], gap: float = 5
    ) -> Iterator[tuple[Item, Rect]]:
        """A `listing` that keeps to its end, of rows that differ: `height_of` an item at a width, in real pixels."""
        width, between = rect.width - self.px(_BAR_WIDTH), self.px(gap)
        tops = [0, *accumulate(height_of(item, width) + between for item in items)]
        with self.scroll(rect, name, tops[-1] - between, follow=True) as content:
            offset = rect.top - content.top
            for index in range(
                bisect_right(tops, offset) - 1, min(len(items), bisect_left(tops, offset + rect.height))
            ):
                height = tops[index + 1] - tops[index] - between
                with self._scoped((name, index)):
                    yield items[index], Rect(content.left, content.top + tops[index], width, height)

    def cached(self, rect: Rect, name: str, key: Hashable, draw: Callable[[Rect], object]) -> None:
        """Call `draw(rect)` only if `key` has changed or the player is using its widgets; else repeat its picture.

        For opaque panels only: the picture includes whatever was behind.
        """
        router, shown = self.router, rect.clip(self._visible)
        in_use = [spot.id for spot in (router.hovered, router.pressed) if spot and spot.rect.colliderect(shown)]
        full_key = (key, *rect, *shown, self.scale, router.focus, *in_use)
        kept = self._snapshots.pop(name, None)
        if kept and kept.key == full_key and router.signal is None:
            self.surface.blit(kept.picture, shown)
            router.spots += kept.spots
            self.texts += kept.texts
            self._snapshots[name] = kept
            return
        first_spot, first_text = len(router.spots), len(self.texts)
        with self.clipped(shown), self._scoped(name):
            draw(rect.copy())
        if router.signal is None and shown and self.surface.get_clip().contains(shown):
            picture = self.surface.subsurface(shown).copy()
            self._snapshots[name] = _Snapshot(full_key, picture, router.spots[first_spot:], self.texts[first_text:])
            if len(self._snapshots) > _PANELS_KEPT:
                del self._snapshots[next(iter(self._snapshots))]
