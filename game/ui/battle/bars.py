"""The two strips under the table: whose turn it is and what to do, and the buttons."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.rules.rule import Refusal, Rule
from game.rules.table import Side
from game.ui.battle.tools.tool import Action
from game.ui.kit import Run, Ui, theme

_GAP = 6
_NEUTRAL = theme.Finish("#332c24", None, "#221e19")


def draw_prompt(ui: Ui, rect: Rect, side: Side | None, who: str, prompt: str, refusal: Refusal | None) -> Rule | None:
    """Returns the refusal's rule if its link was clicked."""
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


def draw_actions(ui: Ui, rect: Rect, actions: Sequence[Action], refuse: Callable[[Refusal], object]) -> None:
    """Side by side in the middle of the rect. Short of room, they give up their icons."""
    room = rect.width / ui.scale - _GAP * len(actions)
    widths = [max(116, ui.button_width(action.label, action.icon, action.key)) for action in actions]
    if sum(widths) > room:
        widths = [ui.button_width(action.label, key=action.key) for action in actions]
        widths = [width * room / sum(widths) for width in widths]
    row = ui.centred(rect, sum(widths) + _GAP * (len(actions) - 1), 34)
    for action, width in zip(actions, widths, strict=True):
        draw_action(ui, ui.cut_left(row, width, _GAP), action, refuse)


def draw_action(ui: Ui, rect: Rect, action: Action, refuse: Callable[[Refusal], object]) -> None:
    label, icon, key, do, tip, refusal, selected, primary = action
    why_not = refusal.message if refusal else None
    if ui.button(rect, label, icon=icon, key=key, tip=tip, disabled=why_not, selected=selected, primary=primary):
        do()
    # Over the greyed button, so that the reason comes with a link to its rule.
    if refusal and ui.area(rect, f"Why not {label}", key=key, tip=f"{label}: {refusal.message}"):
        refuse(refusal)
