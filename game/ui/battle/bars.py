"""The two strips under the table: whose turn it is and what to do, and the buttons."""

from collections.abc import Callable, Hashable, Sequence

from pygame import Rect

from game.rules.rule import Refusal, Rule
from game.rules.table import Side
from game.ui.battle.tools.tool import Action
from game.ui.kit import Run, Ui, theme

# For a panel that only keeps the mouse from the table.
BARE = theme.Finish(None)
_GAP = 6
_PRIMARY = 244
_NEUTRAL = theme.Finish("#332c24", None, "#221e19")


def draw_prompt(ui: Ui, rect: Rect, side: Side | None, who: str, prompt: str, refusal: Refusal | None) -> Rule | None:
    """Returns the refusal's rule if its link was clicked."""
    ui.surface.fill(theme.SURROUND, rect)
    rect = ui.inset(rect, 0, 3)
    ui.panel(rect, theme.CARD._replace(edge=theme.WARNING) if refusal else theme.CARD)
    tab = ui.cut_left(rect, min(ui.text_width(who, theme.LABEL), rect.width * 0.3) / ui.scale + 50, 10)
    ui.box(tab, theme.SIDE_HEADER[side] if side else _NEUTRAL)
    emblem = ui.cut_left(tab, 36)
    if side:
        ui.badge(side, emblem.center, size=20)
    else:
        ui.icon("dice", emblem.center)
    ui.text(who, tab, theme.LABEL, theme.WHITE)
    rect.width -= ui.px(10)
    clicked = None
    if refusal and refusal.rule != Rule.INPUT:
        link = ui.cut_right(rect, ui.text_width(refusal.rule, theme.DETAIL) / ui.scale + 1, 10)
        clicked = refusal.rule if ui.link(refusal.rule, link, theme.DETAIL, tip="Open this rule") else None
    text, colour = (refusal.message, theme.WARNING) if refusal else (prompt, theme.INK)
    if ui.text_width(text, theme.PROSE._replace(size=15)) <= rect.width:
        ui.text(text, rect, theme.PROSE._replace(size=15), colour)
    else:
        small = theme.Style(13)
        spare = rect.height - ui.paragraph_height(text, rect.width, small)
        ui.area(rect, "Prompt", tip=text if spare < 0 else "")
        with ui.clipped(rect):
            ui.paragraph([Run(text)], rect.move(0, max(0, spare // 2)), small, colour)
    return clicked


def draw_bottom(
    ui: Ui, rect: Rect, history: Sequence[Action], actions: Sequence[Action], refuse: Callable[[Refusal], object]
) -> None:
    def draw(bar: Rect) -> None:
        ui.panel(bar, theme.BAR)
        bar = ui.inset(bar, 10, 0)
        _draw_row(ui, ui.cut_left(bar, 232, 10), history, refuse)
        _draw_row(ui, bar, actions, refuse)

    ui.cached(rect, "bottom", _looks([*history, *actions]), draw)


def draw_aids(ui: Ui, rect: Rect, pairs: Sequence[tuple[Action, Action]], refuse: Callable[[Refusal], object]) -> None:
    def draw(grid: Rect) -> None:
        for pair, row in zip(pairs, ui.rows(grid, len(pairs), 5), strict=True):
            for action, place in zip(pair, ui.columns(row, 2, 5), strict=True):
                draw_action(ui, place, action, refuse)

    ui.cached(rect, "aids", _looks([action for pair in pairs for action in pair]), draw)


def _looks(actions: Sequence[Action]) -> Hashable:
    return tuple((action.label, action.tip, str(action.refusal), action.selected) for action in actions)


def _draw_row(ui: Ui, rect: Rect, actions: Sequence[Action], refuse: Callable[[Refusal], object]) -> None:
    """Side by side from the left, with the primary one at the far right: always in one place, for the hand to learn."""
    row = ui.centred(rect, rect.width / ui.scale, 34)
    rest = [action for action in actions if not action.primary]
    for action in actions:
        if action.primary:
            draw_action(ui, ui.cut_right(row, _PRIMARY, _GAP * 2), action, refuse)
    room = row.width / ui.scale - _GAP * (len(rest) - 1)
    widths = [max(116, ui.button_width(action.label, action.icon, action.key)) for action in rest]
    if sum(widths) > room:
        widths = [ui.button_width(action.label, key=action.key) for action in rest]
        widths = [width * room / sum(widths) for width in widths]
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
