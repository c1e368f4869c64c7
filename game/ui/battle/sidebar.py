"""The left panel's lists: the armies, the objectives and the key to the terrain."""

from string import ascii_uppercase

from pygame import Rect

from game.art.studio import Studio
from game.rules import victory
from game.rules.battle import Battle
from game.rules.record import HUMAN
from game.rules.table import Side
from game.rules.units import Band, Unit
from game.ui import event_text
from game.ui.cards.roster import draw_roster_row
from game.ui.kit import Run, Ui, theme

_HEADING = 30
_UNIT = 50
_LOST = 22
_OBJECTIVE = 28
_TERRAIN = 42


def draw_lists(
    ui: Ui, rect: Rect, studio: Studio, battle: Battle, players: dict[Side, str], selected: str | None
) -> Unit | None:
    """Returns the unit that was clicked."""
    scenario, clicked = battle.scenario, None
    everyone = [*battle.units.values(), *battle.reserves]
    kinds = [kind for kind in event_text.TERRAIN if any(piece.kind == kind for piece in scenario.table.terrain)]
    lost = [unit for unit in scenario.units + scenario.reserves if _is_lost(battle, unit)]
    sections = 2 + bool(scenario.objectives) + bool(kinds)
    height = sum(
        ui.px(size) * count
        for size, count in (
            (_HEADING, sections),
            (_UNIT, len(everyone)),
            (_LOST, len(lost)),
            (_OBJECTIVE, len(scenario.objectives)),
            (_TERRAIN, len(kinds)),
        )
    )
    with ui.scroll(rect, "Lists", height) as page:
        if scenario.objectives:
            _draw_objectives(ui, page, studio, battle)
        for side in ("blue", "red"):
            player = players[side] if players[side] != HUMAN else "player"
            ui.heading(f"{side.title()} army", ui.cut_top(page, _HEADING), player)
            for unit in (unit for unit in everyone if unit.side == side):
                row = ui.cut_top(ui.cut_top(page, _UNIT), _UNIT - 3)
                if row.colliderect(rect) and draw_roster_row(
                    ui, row, studio, battle, unit, _state(battle, unit), unit.id == selected
                ):
                    clicked = unit
            for unit in (unit for unit in lost if unit.side == side):
                row = ui.inset(ui.cut_top(page, _LOST), 6, 0)
                ui.text("Lost", ui.cut_right(row, 34), theme.SMALL, theme.FAINT, "right")
                ui.text(unit.name, row, theme.DETAIL, theme.FAINT)
        if kinds:
            ui.heading("Terrain", ui.cut_top(page, _HEADING))
        for kind in kinds:
            row = ui.inset(ui.cut_top(page, _TERRAIN), 0, 2)
            if row.colliderect(rect):
                ui.stamp(
                    studio.swatch(kind, scenario.decor.ground, row.height), ui.cut_left(row, _TERRAIN - 4, 8).center
                )
                for text, line, style in zip(
                    event_text.TERRAIN[kind], ui.rows(row, 2, 0), (theme.BODY, theme.SMALL), strict=True
                ):
                    ui.text(text, line, style)
    return clicked


def _draw_objectives(ui: Ui, page: Rect, studio: Studio, battle: Battle) -> None:
    ui.heading("Objectives", ui.cut_top(page, _HEADING))
    for standing in victory.standings(battle):
        row, name = ui.cut_top(page, _OBJECTIVE), event_text.objective_name(battle.scenario, standing.objective)
        strengths = f"Blue {standing.strength['blue']}, Red {standing.strength['red']}"
        ui.area(row, name, tip=f'{strengths}. The side with more strength within 3" scores it, from round 2.')
        marker = ui.cut_left(row, _OBJECTIVE, 6)
        ui.stamp(studio.objective(standing.side, ui.px(16)), marker.center)
        ui.text(ascii_uppercase[standing.objective], marker, theme.KEY, theme.INK, "centre")
        state = standing.side.title() if standing.side else "tied" if standing.strength["red"] else "open"
        colour = theme.SIDE_TEXT[standing.side] if standing.side else None
        row.width -= ui.text(state, ui.inset(row, 4, 0), theme.SMALL, colour, "right").width + ui.px(8)
        ui.text(name, row)


def _is_lost(battle: Battle, unit: Unit) -> bool:
    """Not if any of its Troops live on in another mob."""
    if unit.id in battle.units or unit in battle.reserves:
        return False
    troops = {model.id for model in unit.models} if isinstance(unit, Band) else set()
    return not any(
        model.id in troops for other in battle.units.values() if isinstance(other, Band) for model in other.models
    )


def _state(battle: Battle, unit: Unit) -> Run:
    place = next((number for number, turn in enumerate(battle.queue) if turn.unit == unit.id), None)
    if unit.id not in battle.units:
        return Run("To deploy", theme.GOLD)
    if unit.id in battle.fumbled:
        return Run("Misses turn", theme.WARNING)
    if place == 0:
        return Run("Active", theme.GOLD, theme.Style(12, "bold"))
    if place is None:
        return Run("Acted" if battle.queue else "")
    return Run("Next" if place == 1 else "", theme.INK)
