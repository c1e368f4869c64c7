"""The left panel: how the mission stands, the two armies and, if there is room, the key to the terrain."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.art.studio import Studio
from game.geometry.shapes import clamp
from game.rules.battle import Battle
from game.rules.record import HUMAN
from game.rules.table import Side, opponent
from game.rules.units import Band, Unit
from game.ui import event_text
from game.ui.cards import roster, standing
from game.ui.cards.pointing import Pointing
from game.ui.kit import Ui, theme
from game.ui.table.identity import identities

_HEADING = 28
_TERRAIN = 38
_ROW_GAP = 2
_SECTION_GAP = 5
# The share of the panel that the mission may take before it has to scroll.
_MOST_FOR_MISSION = 0.4


def draw_lists(
    ui: Ui,
    rect: Rect,
    studio: Studio,
    battle: Battle,
    players: Mapping[Side, str],
    first: Side,
    selected: str | None,
    pointing: Pointing,
) -> Unit | None:
    """`first` is the side to list first. Only an army's rows scroll, never its heading. Returns the unit clicked."""
    height = ui.px(standing.mission_height(battle))
    room = min(height, rect.height * _MOST_FOR_MISSION) / ui.scale
    with ui.scroll(ui.cut_top(rect, room, _SECTION_GAP), "Mission", height) as page:
        standing.draw_mission(ui, page, studio, battle)
    armies = {side: _army(battle, side) for side in (first, opponent(first))}
    room = rect.height / ui.scale - len(armies) * (standing.ARMY_HEIGHT + _SECTION_GAP)
    rows = sum(map(len, armies.values()))
    # Whole pixels, or rows that just fit would overflow.
    pitch = int(clamp(room / max(1, rows), roster.LEAST_HEIGHT + _ROW_GAP, roster.MOST_HEIGHT + _ROW_GAP) * ui.scale)
    row_height = (pitch - ui.px(_ROW_GAP)) / ui.scale
    known, places, clicked = identities(battle), pointing.begin("lists"), None
    for side, army in armies.items():
        player = players[side] if players[side] != HUMAN else "player" if players[opponent(side)] == HUMAN else "you"
        standing.draw_army_heading(ui, ui.cut_top(rect, standing.ARMY_HEIGHT), battle, side, player)
        share = min(len(army) * pitch / ui.scale, room * len(army) / max(1, rows))
        view = ui.cut_top(rect, share, _SECTION_GAP)
        reveal = next((number for number, unit in enumerate(army) if unit.id == selected), None)
        for unit, row in ui.listing(view, f"{side.title()} army", army, row_height, gap=_ROW_GAP, reveal=reveal):
            if _is_lost(battle, unit):
                roster.draw_lost_row(ui, row, known[unit.id])
                continue
            places.append((row.clip(view), unit.id))
            lit = {"selected": unit.id == selected, "pointed": unit.id == pointing.unit}
            if roster.draw_roster_row(ui, row, studio, battle, unit, known[unit.id], **lit):
                clicked = unit
    _draw_terrain_key(ui, rect, studio, battle)
    return clicked


def _army(battle: Battle, side: Side) -> Sequence[Unit]:
    """Those on the table, those still to come, and last those that are lost."""
    lost = [unit for unit in battle.scenario.units + battle.scenario.reserves if _is_lost(battle, unit)]
    return [unit for unit in (*battle.units.values(), *battle.reserves, *lost) if unit.side == side]


def _draw_terrain_key(ui: Ui, rect: Rect, studio: Studio, battle: Battle) -> None:
    """Pointing at terrain tells the same, so the key can give way."""
    scenario = battle.scenario
    kinds = [kind for kind in event_text.TERRAIN if any(piece.kind == kind for piece in scenario.table.terrain)]
    if not kinds or rect.height < ui.px(_HEADING + _TERRAIN * min(2, len(kinds))):
        return
    ui.heading("Terrain", ui.cut_top(rect, _HEADING))
    rect.height -= rect.height % ui.px(_TERRAIN)
    for kind, row in ui.listing(rect, "Terrain", kinds, _TERRAIN - 4, gap=4):
        ui.stamp(studio.swatch(kind, scenario.decor.ground, row.height), ui.cut_left(row, _TERRAIN - 4, 8).center)
        lines = zip(event_text.TERRAIN[kind], ui.rows(row, 2, 0), (theme.BODY, theme.SMALL), strict=True)
        for text, line, style in lines:
            ui.text(text, line, style)


def _is_lost(battle: Battle, unit: Unit) -> bool:
    """Not if any of its Troops live on in another mob."""
    if unit.id in battle.units or unit in battle.reserves:
        return False
    troops = {model.id for model in unit.models} if isinstance(unit, Band) else set()
    return not any(
        model.id in troops for other in battle.units.values() if isinstance(other, Band) for model in other.models
    )
