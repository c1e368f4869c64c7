"""The battle screen's top bar and right panel, and the small things that it adds to the table."""

from collections.abc import Callable

from pygame import Rect

from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.rules.kinds.squads import taking_part
from game.rules.rule_ids import Rule
from game.rules.spatial_index import IMPASSABLE, SLOWING, index_of, terrain_of
from game.rules.units import Band, Unit
from game.ui.app import App
from game.ui.battle.bars import BARE
from game.ui.battle.controller import Controller
from game.ui.cards import track, tray
from game.ui.cards import unit as unit_card
from game.ui.cards.log import draw_log
from game.ui.cards.pointing import Pointing
from game.ui.kit import Run, Ui, theme
from game.ui.table.animator import Animator
from game.ui.table.frame import FRAME
from game.ui.table.pen import Pen
from game.ui.table.view import TableView
from game.ui.terrain_text import TERRAIN

_NOTE = theme.Finish("#1a1613e0", theme.LINE, radius=4)
# In a narrower window, the initiative track needs the title's room for names.
_ROOM_FOR_TITLE = 1800


def draw_top(
    ui: Ui, rect: Rect, controller: Controller, pointing: Pointing, open_menu: Callable[[], object]
) -> str | None:
    """Returns the unit whose chip was clicked."""
    battle, clicked = controller.animator.battle, []
    was = animation.turns_before if (animation := controller.animator.animation) else None
    share = min(1.0, 1.5 * controller.animator.share) if was else 1.0

    def top(bar: Rect) -> None:
        ui.panel(bar, theme.BAR)
        ui.rule((bar.left, bar.bottom - 1), (bar.right, bar.bottom - 1), theme.BRASS)
        if bar.width >= ui.px(_ROOM_FOR_TITLE):
            ui.text("Rank & Rabble", ui.cut_left(bar, 240), theme.TITLE, align="centre")
        ui.cut_left(bar, 12)
        if ui.button(ui.centred(ui.cut_right(bar, 56), 38, 32), "Menu", icon="menu", tip="Esc"):
            open_menu()
        track.draw_round(ui, bar, battle)
        track.draw_score(ui, bar, battle)
        clicked.append(track.draw_track(ui, bar, battle, controller.initiative_notes(), pointing, was, share))

    ui.cached(rect, "top", (battle, share), top)
    return clicked[0] if clicked else None


def draw_right(ui: Ui, rect: Rect, app: App, animator: Animator, unit: Unit | None) -> Rule | None:
    """The unit's card, the dice and the log. Returns the rule whose link was clicked."""
    ui.surface.fill(theme.SURROUND, rect)
    body, battle, clicked = ui.panel(rect, BARE), animator.battle, []
    card, dice = (
        ui.cut_top(body, unit_card.HEIGHT, 8),
        ui.cut_top(body, tray.HEIGHT - 36 * (rect.height < ui.px(900)), 4),
    )
    # A ghost's card is its unit's, or it would be redrawn all through a drag.
    unit = unit and battle.units.get(unit.id, unit)

    def draw_card(place: Rect) -> None:
        if unit:
            unit_card.draw_unit_card(ui, place, app.studio, battle, unit, "ACTIVE" if unit is battle.active else "")
        else:
            inner = ui.panel(place, theme.PANEL, 16)
            ui.text(battle.scenario.name, ui.cut_top(inner, 30, 6), theme.TITLE)
            ui.paragraph(battle.scenario.description, inner, theme.BODY, theme.MUTED)

    ui.cached(card, "card", (unit, battle, app.art_version), draw_card)
    ui.cached(
        dice,
        "tray",
        (animator.roll, min(animator.roll_share, tray.SORTED)),
        lambda place: tray.draw_tray(ui, place, animator.roll, animator.roll_share),
    )
    ui.cached(
        body,
        "log",
        (len(animator.log), *animator.log[-1:]),
        lambda place: clicked.append(draw_log(ui, place, animator.log)),
    )
    return clicked[0] if clicked else None


def clear_round_table(ui: Ui, rect: Rect, view: TableView) -> None:
    """The table paints over the rest, and clearing a whole large window takes a share of the frame."""
    view.camera.place(ui.inset(rect, FRAME))
    table = view.camera.table_rect.clip(view.camera.rect)
    for strip in (
        Rect(rect.left, rect.top, table.left - rect.left, rect.height),
        Rect(table.right, rect.top, rect.right - table.right, rect.height),
        Rect(rect.left, rect.top, rect.width, table.top - rect.top),
        Rect(rect.left, table.bottom, rect.width, rect.bottom - table.bottom),
    ):
        ui.surface.fill(theme.SURROUND, strip)


def draw_selection(pen: Pen, battle: Battle, inspected: str | None) -> None:
    """Gold under whoever's turn it is, and white under the unit asked about."""
    if (unit := battle.units.get(inspected or "")) and unit is not battle.active:
        for shape in unit.footprint:
            pen.outline(shape, theme.WHITE, 2)
    if active := battle.active:
        acting = [model.base for model in taking_part(battle, active)] if isinstance(active, Band) else [active.box]
        for shape in acting:
            pen.outline(shape, theme.GOLD, 3)
        if target := battle.units.get(active.aiming_at or ""):
            pen.dashes([active.centre, target.centre], theme.GOLD, 1.5)


def draw_terrain_note(ui: Ui, view: TableView, battle: Battle, at: Point | None, legend: str) -> None:
    """In the table's corner: what the terrain under the mouse does, and what the overlays mean."""
    notes = [[Run(legend)]] if legend else []
    if at and (under := index_of(battle).near(at, 1e-6, IMPASSABLE | SLOWING)):
        name, effects = TERRAIN[terrain_of(battle, under[-1]).kind]
        notes.append([Run(f"{name}  ", theme.INK, theme.Style(13, "bold")), Run(effects)])
    corner = ui.inset(view.camera.rect.clip(view.camera.table_rect), 8)
    for note in notes:
        width = sum(ui.text_width(run.text, run.style or theme.DETAIL) for run in note) / ui.scale + 20
        ui.box(place := ui.cut_left(ui.cut_bottom(corner, 26, 4), width), _NOTE)
        ui.text(note, place, theme.DETAIL, align="centre")
