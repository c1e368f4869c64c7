"""The strip under the table: whose turn it is, and what to do or why it cannot be done."""

from pygame import Rect

from game.rules.battle import Battle
from game.rules.record import HUMAN
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Unit
from game.ui import event_text
from game.ui.battle.controller import Controller
from game.ui.battle.tools.tool import Tool
from game.ui.cards.links import rule_link
from game.ui.kit import Ui, theme

_NEUTRAL = theme.Finish("#332c24", None, "#221e19")
_LARGE, _SMALL = theme.Style(15), theme.Style(13)


def deciding_for(battle: Battle) -> Unit | None:
    return battle.units.get(battle.pending.attack.target) if battle.pending else battle.active


def draw_prompt(
    ui: Ui, rect: Rect, controller: Controller, tool: Tool | None, measuring: bool, refusal: Refusal | None
) -> Rule | None:
    """Returns the refusal's rule if its link was clicked."""
    refusal = refusal or (tool.problem if tool else None)
    ui.surface.fill(theme.SURROUND, rect)
    rect = ui.inset(rect, 0, 3)
    ui.panel(rect, theme.CARD._replace(edge=theme.WARNING) if refusal else theme.CARD)
    _draw_whose_turn(ui, rect, controller.animator.battle)
    rect.width -= ui.px(10)
    if not refusal:
        _write(ui, rect, _advice(controller, tool, measuring), theme.INK)
        return None
    clicked = refusal.rule != Rule.INPUT and rule_link(ui, rect, refusal.rule)
    _write(ui, rect, event_text.plainly(controller.battle, refusal.message), theme.WARNING)
    return refusal.rule if clicked else None


def _draw_whose_turn(ui: Ui, strip: Rect, battle: Battle) -> None:
    """Takes its room from the left of the strip."""
    side, unit = battle.side_to_act, deciding_for(battle)
    if side:
        who = f"{side.title()}: {unit.name}" if unit else f"{side.title()} deploys"
    else:
        who = "Battle over" if battle.phase == "over" else f"Round {battle.round}"
    tab = ui.cut_left(strip, min(ui.text_width(who, theme.LABEL), strip.width * 0.3) / ui.scale + 50, 10)
    ui.box(tab, theme.SIDE_HEADER[side] if side else _NEUTRAL)
    emblem = ui.cut_left(tab, 36)
    if side:
        ui.badge(side, emblem.center, size=20)
    else:
        ui.icon("flag", emblem.center)
    ui.text(who, tab, theme.LABEL, theme.WHITE)


def _advice(controller: Controller, tool: Tool | None, measuring: bool) -> str:
    if measuring:
        return "Drag to measure. From a base, the tape starts at its edge. T or Esc puts it away."
    if tool:
        return tool.prompt
    side = controller.animator.battle.side_to_act
    if side is None:
        return ""
    if controller.paused:
        return "Paused."
    level = controller.record.players[side]
    return (
        "Space skips the animation."
        if level == HUMAN
        else controller.animator.reason or f"The computer ({level}) is playing."
    )


def _write(ui: Ui, rect: Rect, text: str, colour: str) -> None:
    """On one line if it fits, or else on two smaller ones."""
    if ui.text_width(text, _LARGE) <= rect.width:
        ui.text(text, rect, _LARGE, colour)
        return
    spare = rect.height - ui.paragraph_height(text, rect.width, _SMALL)
    ui.area(rect, "Prompt", tip=text if spare < -ui.px(4) else "")
    with ui.clipped(rect):
        ui.paragraph(text, rect.move(0, max(0, spare // 2)), _SMALL, colour)
