"""The battle screen's buttons."""

from collections.abc import Callable, Hashable, Sequence

from pygame import Rect

from game.rules.refusal import Refusal
from game.ui.battle.tools.tool import Action
from game.ui.kit import Ui, theme

# For a panel that only keeps the mouse from the table.
BARE = theme.Finish(None)
_GAP = 6
_PRIMARY = 244


def draw_bottom(
    ui: Ui, rect: Rect, history: Sequence[Action], actions: Sequence[Action], refuse: Callable[[Refusal], object]
) -> None:
    def draw(bar: Rect) -> None:
        ui.panel(bar, theme.BAR)
        bar = ui.inset(bar, 10, 0)
        _draw_row(ui, ui.cut_left(bar, 232, 10), history, refuse)
        _draw_row(ui, bar, actions, refuse)

    ui.cached(rect, "bottom", _looks([*history, *actions]), draw)


def draw_extras(ui: Ui, rect: Rect, actions: Sequence[Action], refuse: Callable[[Refusal], object]) -> None:
    def draw(strip: Rect) -> None:
        ui.surface.fill(theme.SURROUND, strip)
        _draw_row(ui, strip, actions, refuse, height=30, least=0)

    ui.cached(rect, "extras", _looks(actions), draw)


def draw_overlay_buttons(ui: Ui, rect: Rect, actions: Sequence[Action], refuse: Callable[[Refusal], object]) -> None:
    """Two to a row."""

    def draw(grid: Rect) -> None:
        places = [place for row in ui.rows(grid, len(actions) // 2, 5) for place in ui.columns(row, (1, 1.05), 3)]
        for action, place in zip(actions, places, strict=True):
            draw_action(ui, place, action, refuse)

    ui.cached(rect, "aids", _looks(actions), draw)


def _looks(actions: Sequence[Action]) -> Hashable:
    return tuple((action.label, action.tip, str(action.refusal), action.selected) for action in actions)


def _draw_row(
    ui: Ui,
    rect: Rect,
    actions: Sequence[Action],
    refuse: Callable[[Refusal], object],
    height: float = 34,
    least: float = 116,
) -> None:
    """Side by side from the left, with the primary one at the far right: it is then always in the same place."""
    row = ui.centred(rect, rect.width / ui.scale, height)
    rest = [action for action in actions if not action.primary]
    for action in actions:
        if action.primary:
            draw_action(ui, ui.cut_right(row, _PRIMARY, _GAP * 2), action, refuse)
    room = row.width / ui.scale - _GAP * (len(rest) - 1)
    widths = [max(least, ui.button_width(action.label, action.icon, action.key)) for action in rest]
    if sum(widths) > room:
        widths = [ui.button_width(action.label, key=action.key) for action in rest]
        widths = [width * min(1.15, room / sum(widths)) for width in widths]
    for action, width in zip(rest, widths, strict=True):
        draw_action(ui, ui.cut_left(row, width, _GAP), action, refuse)


def draw_action(ui: Ui, rect: Rect, action: Action, refuse: Callable[[Refusal], object]) -> None:
    label, icon, key, do, tip, refusal, selected, primary = action
    why_not = refusal.message if refusal else None
    if ui.button(rect, label, icon=icon, key=key, tip=tip, disabled=why_not, selected=selected, primary=primary):
        do()
    # Over the greyed button, so that the reason comes with a link to its rule.
    if refusal and ui.area(rect, f"Why not {label}", key=key, tip=f"{label}: {refusal.message}"):
        refuse(refusal)
