"""The left panel: how the mission stands, the two armies and, if there is room, the key to the terrain."""

from collections.abc import Mapping

from pygame import Rect

from game.art.studio import Studio
from game.geometry.shapes import clamp
from game.rules import losses
from game.rules.battle import Battle
from game.rules.record import HUMAN
from game.rules.table import Side, opponent
from game.rules.units import Unit, models_in
from game.ui.cards import roster, standing
from game.ui.cards.pointing import Pointing
from game.ui.kit import Ui, theme
from game.ui.table.identity import identities
from game.ui.terrain_text import TERRAIN

_HEADING = 28
_TERRAIN = 38
_ROW_GAP = 2
_SECTION_GAP = 5
_SCROLL_BAR = 12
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
    height = standing.mission_height(ui, battle, rect.width)
    if height > rect.height * _MOST_FOR_MISSION:
        height = standing.mission_height(ui, battle, rect.width - ui.px(_SCROLL_BAR))
    room = min(height, rect.height * _MOST_FOR_MISSION) / ui.scale
    with ui.scroll(ui.cut_top(rect, room, _SECTION_GAP), "Mission", height) as page:
        if height:
            standing.draw_mission(ui, page, studio, battle)
    lost = _lost_units(battle)
    everyone = [*losses.not_lost(battle), *lost.values()]
    armies = {side: [unit for unit in everyone if unit.side == side] for side in (first, opponent(first))}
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
            if unit.id in lost:
                roster.draw_lost_row(ui, row, known[unit.id], _has_withdrawn(battle, unit))
                continue
            places.append((row.clip(view), unit.id))
            if roster.draw_roster_row(ui, row, studio, battle, unit, known[unit.id], unit.id == selected):
                clicked = unit if unit.id in battle.units or unit in battle.reserves else None
    _draw_terrain_key(ui, rect, studio, battle)
    return clicked


def _draw_terrain_key(ui: Ui, rect: Rect, studio: Studio, battle: Battle) -> None:
    """Pointing at terrain tells the same, so the key can give way."""
    scenario = battle.scenario
    kinds = [kind for kind in TERRAIN if any(piece.kind == kind for piece in scenario.table.terrain)]
    if not kinds or rect.height < ui.px(_HEADING + _TERRAIN * min(2, len(kinds))):
        return
    ui.heading("Terrain", ui.cut_top(rect, _HEADING))
    rect.height -= rect.height % ui.px(_TERRAIN)
    for kind, row in ui.listing(rect, "Terrain", kinds, _TERRAIN - 4, gap=4):
        ui.stamp(studio.swatch(kind, scenario.decor.ground, row.height), ui.cut_left(row, _TERRAIN - 4, 8).center)
        lines = zip(TERRAIN[kind], ui.rows(row, 2, 0), (theme.BODY, theme.SMALL), strict=True)
        for text, line, style in lines:
            ui.text(text, line, style)


def _has_withdrawn(battle: Battle, began: Unit) -> bool:
    """It, or any of its models in another unit."""
    ids = {each.id for unit in battle.withdrawn for each in (unit, *models_in(unit))}
    return began.id in ids or any(model.id in ids for model in models_in(began))


def _lost_units(battle: Battle) -> dict[str, Unit]:
    """By id. A unit is not lost while any of its models lives on in another."""
    left = losses.not_lost(battle)
    ids, models = {unit.id for unit in left}, {model.id for unit in left for model in models_in(unit)}
    return {
        id: unit
        for id, unit in battle.scenario.fielded.items()
        if id not in ids and not any(model.id in models for model in models_in(unit))
    }
