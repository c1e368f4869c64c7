"""A unit's row in its army's list."""

from pygame import Rect

from game.art.studio import Studio
from game.rules.battle import Battle
from game.rules.units import Unit
from game.ui import event_text
from game.ui.cards.portraits import draw_portrait
from game.ui.kit import Run, Ui, theme
from game.ui.table.figures import emblem_of
from game.ui.table.strength import strength_of


def draw_roster_row(ui: Ui, row: Rect, studio: Studio, battle: Battle, unit: Unit, state: Run, selected: bool) -> bool:
    """Whether it was clicked."""
    clicked = ui.card(row, unit.name, selected=selected, tip="Click to find it on the table.")
    inner = ui.inset(row, 4)
    draw_portrait(ui, ui.cut_left(inner, inner.height / ui.scale, 8), studio, emblem_of(battle.scenario, unit))
    inner.width -= ui.px(4)
    ui.strength(ui.inset(ui.cut_bottom(inner, 7), 0, 1), *strength_of(battle, unit), theme.SIDE_FILL[unit.side])
    top, bottom = ui.rows(inner, (1.1, 1), 0)
    ui.text(unit.name, top, theme.STRONG)
    bottom.width -= ui.text([state], bottom, theme.SMALL, align="right").width
    ui.text(event_text.describe(unit), bottom, theme.SMALL)
    return clicked
