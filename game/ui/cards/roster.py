"""A unit's row in its army's list."""

from pygame import Rect

from game.art.studio import Studio
from game.rules.battle import Battle
from game.rules.units import Unit
from game.ui import event_text
from game.ui.cards.portraits import draw_portrait
from game.ui.kit import Run, Ui, theme
from game.ui.table.figures import emblem_of
from game.ui.table.identity import INITIALS_WIDTH, Identity, draw_initials
from game.ui.table.plates import strength_colour, turn_state
from game.ui.table.strength import bar_of

# A row is as tall as there is room for, between these. From `_ROOMY` up it has a portrait and a second line.
LEAST_HEIGHT, MOST_HEIGHT = 25, 47
_ROOMY = 41
_BOLD = theme.Style(12, "bold")
_STATES = {
    "now": Run("Now", theme.GOLD, _BOLD),
    "next": Run("Next", theme.INK, _BOLD),
    "acted": Run("Acted", theme.FAINT),
    "fumbled": Run("No turn", theme.WARNING),
    "": Run(""),
}


def draw_roster_row(
    ui: Ui, row: Rect, studio: Studio, battle: Battle, unit: Unit, identity: Identity, selected: bool
) -> bool:
    """Whether it was clicked."""
    (left, full), roomy = bar_of(battle, unit), row.height >= ui.px(_ROOMY)
    tip = f"{unit.name}: {event_text.describe(unit).lower()}.\nClick to find it on the table."
    clicked = ui.card(row, unit.name, selected=selected, tip=tip)
    inner = ui.inset(row, 4, 4 if roomy else 2)
    if roomy:
        draw_portrait(ui, ui.cut_left(inner, inner.height / ui.scale, 6), studio, emblem_of(battle.scenario, unit))
    else:
        draw_initials(ui, ui.centred(ui.cut_left(inner, INITIALS_WIDTH, 6), INITIALS_WIDTH, 20), identity)
    inner.width -= ui.px(3)
    ui.strength(ui.cut_bottom(inner, 4), left, full, strength_colour(left, full, identity))
    top, bottom = ui.rows(inner, (1.1, 1), 0) if roomy else (inner, inner)
    bottom.width -= ui.text([_state(battle, unit)], bottom, theme.SMALL, align="right").width + ui.px(3)
    if roomy:
        draw_initials(ui, ui.cut_right(top, INITIALS_WIDTH, 3), identity)
        ui.text(event_text.describe(unit), bottom, theme.SMALL)
    ui.text(unit.name, top, theme.STRONG if roomy else theme.Style(13, "bold"))
    return clicked


def draw_lost_row(ui: Ui, row: Rect, identity: Identity, withdrawn: bool) -> None:
    inner = ui.inset(row, 4, 0)
    draw_initials(ui, ui.centred(ui.cut_left(inner, INITIALS_WIDTH, 6), INITIALS_WIDTH, 20), identity, dim=True)
    word, width = ("Withdrew", 62) if withdrawn else ("Lost", 37)
    ui.text(word, ui.cut_right(inner, width).move(-ui.px(3), 0), theme.SMALL, theme.FAINT, "right")
    name = ui.text(identity.name, inner, theme.DETAIL, theme.FAINT)
    if not withdrawn:
        ui.rule(name.midleft, name.midright, theme.FAINT)


def _state(battle: Battle, unit: Unit) -> Run:
    if unit.id in battle.units:
        return _STATES[turn_state(battle, unit.id)]
    if unit in battle.expected:
        return Run(f"Round {battle.scenario.round_of_arrival(unit)}", theme.LINK, _BOLD)
    return Run("Through", theme.GOOD) if unit in battle.departed else Run("To deploy", theme.GOLD)
