"""Widgets that are clicked: buttons, links, cards and bare areas."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from pygame import Event, Rect, Surface

from game.ui.kit import theme
from game.ui.kit.painter import Align, Painter, Point, Words
from game.ui.kit.router import Kind, Router, Spot
from game.ui.kit.text import Run
from game.ui.kit.theme import Finish, Style

_SELF_EVIDENT = ("plus", "minus")
_LIT = Finish("#ffffff1c", radius=5)
_PUSHED = Finish("#00000038", radius=5)


class Buttons(Painter):
    """A widget is known by its label and by how many of that label came before it. The last drawn is on top."""

    def __init__(self, surface: Surface, scale: float = 1.0) -> None:
        super().__init__(surface, scale)
        self.router = Router()
        self._scope: Hashable = None
        self._counts: dict[Hashable, int] = {}

    def begin(self, surface: Surface, scale: float) -> None:
        """Start a drawing afresh. The app calls this."""
        self.surface, self.scale, self._visible = surface, scale, surface.get_rect()
        self.texts, self.router.spots, self._counts = [], [], {}

    @contextmanager
    def _scoped(self, name: Hashable) -> Iterator[None]:
        outer, self._scope = self._scope, (self._scope, name)
        try:
            yield
        finally:
            self._scope = outer

    def _spot(
        self, kind: Kind, label: str, rect: Rect, key: str = "", tip: str = "", disabled: str | None = None
    ) -> Spot:
        name = (self._scope, kind, label)
        count = self._counts[name] = self._counts.get(name, 0) + 1
        spot = Spot((name, count), kind, label, rect.clip(self._visible), key, tip, disabled or "")
        self.router.spots.append(spot)
        return spot

    def _event(self, spot: Spot) -> Event | None:
        signal = self.router.signal
        return signal.event if signal and signal.spot.id == spot.id and not spot.disabled else None

    def _lit(self, spot: Spot) -> bool:
        return self.router.hovered is not None and self.router.hovered.id == spot.id and not spot.disabled

    def _held(self, spot: Spot) -> bool:
        return self.router.pressed is not None and self.router.pressed.id == spot.id

    def hovering(self, rect: Rect) -> bool:
        """Whether the mouse is on a widget, such as an `area` or a `card`, that lies within the rect."""
        return self.router.hovered is not None and rect.contains(self.router.hovered.rect)

    def area(self, rect: Rect, label: str, *, key: str = "", tip: str = "", disabled: str | None = None) -> bool:
        """An invisible button, which may be there just for its tooltip. Whether it was clicked."""
        return self._event(self._spot("click", label, rect, key, tip, disabled)) is not None

    def shortcut(self, key: str, label: str = "") -> bool:
        """Whether a key that has no button was pressed."""
        return self.area(Rect(), label or key, key=key)

    def panel(self, rect: Rect, finish: Finish = theme.PANEL, padding: float = 12) -> Rect:
        """A box that keeps the mouse from whatever is under it. Returns the room inside."""
        self._spot("solid", "", rect)
        self.box(rect, finish)
        return self.inset(rect, padding)

    def card(self, rect: Rect, label: str, *, selected: bool = False, key: str = "", tip: str = "") -> bool:
        """A clickable box to draw on. The label is not drawn."""
        spot = self._spot("click", label, rect, key, tip)
        self.box(rect, theme.CARD_SELECTED if selected else theme.CARD_HOVER if self._lit(spot) else theme.CARD)
        return self._event(spot) is not None

    def button(
        self,
        rect: Rect,
        label: str,
        *,
        icon: str = "",
        key: str = "",
        primary: bool = False,
        selected: bool = False,
        disabled: str | None = None,
        tip: str = "",
    ) -> bool:
        """Whether it was clicked or its key pressed. `disabled` is the reason why it cannot be.

        Short of room it drops its icon, then its key cap; then it is an icon alone. The tooltip says what is missing.
        """
        look = theme.DISABLED if disabled else theme.SELECTED if selected else theme.PRIMARY if primary else theme.PLAIN
        style = theme.LABEL if rect.height < self.px(46) else Style(18, "bold")
        inner = self.inset(rect, 8 if style is theme.LABEL else 14, 0)
        spare = inner.width - self.text_width(label, style)
        cap_width = self._tag_width(key) + self.px(4) if key else 0
        show_key = 0 < cap_width <= spare
        show_icon = bool(icon) and spare - cap_width * show_key >= self.px(26)
        cut_short = self.text_width(label, style) > rect.width - self.px(8)
        if (cut_short and icon not in _SELF_EVIDENT) or (key and not show_key):
            tip = f"{label} ({key})\n{tip}" if key else f"{label}\n{tip}"
        spot = self._spot("click", label, rect, key, tip.strip(), disabled)
        self.box(rect, look.finish)
        if self._lit(spot):
            self.box(rect, _PUSHED if self._held(spot) else _LIT)
        if show_key:
            self.key_cap(key, inner.midright, "right", look)
        if icon and (cut_short or rect.width < rect.height * 1.5):
            self.icon(icon, rect.center, look.ink)
        elif show_icon:
            self.icon(icon, self.cut_left(inner, 22, 4).center, look.ink)
            self.text(label, inner, style, look.ink)
        elif show_key:
            inner.width -= cap_width
            self.text(label, inner, style, look.ink, "centre")
        else:
            self.text(label, self.inset(rect, 4, 0), style, look.ink, "centre")
        return self._event(spot) is not None

    def button_width(self, label: str, icon: str = "", key: str = "") -> float:
        """The design units that a button of ordinary height needs to show everything."""
        pixels = self.text_width(label, theme.LABEL) + (self._tag_width(key) + self.px(10) if key else 0)
        return pixels / self.scale + (54 if icon else 28)

    def link(
        self, label: str, at: Rect | Point, style: Style = theme.SMALL, align: Align = "left", tip: str = ""
    ) -> bool:
        """Underlined text, placed as by `text`. Whether it was clicked."""
        return self._underline(label, self.text(label, at, style, theme.LINK, align), tip)

    def prose(self, words: Words, rect: Rect, style: Style = theme.BODY) -> str | None:
        """A `paragraph` whose runs may be links. Returns the `link` of the one that was clicked."""
        runs = [Run(words)] if isinstance(words, str) else words
        runs = [run._replace(colour=run.colour or theme.LINK) if run.link else run for run in runs]
        self.paragraph(runs, rect, style)
        places = self._flow(runs, rect, style)
        clicked = [run.link for run, place in places if run.link and self._underline(run.text, place)]
        return clicked[0] if clicked else None

    def _underline(self, label: str, rect: Rect, tip: str = "") -> bool:
        spot = self._spot("click", label, rect, tip=tip)
        foot = rect.bottom - 1
        self.rule((rect.left, foot), (rect.right, foot), theme.WHITE if self._lit(spot) else "#46645f")
        return self._event(spot) is not None
