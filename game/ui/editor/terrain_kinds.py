"""The choice of a kind of terrain, as a grid of samples."""

from pygame import Rect

from game.art.studio import Studio
from game.rules.table import TerrainKind
from game.ui.editor.widgets import draw_swatch
from game.ui.kit import Ui, theme
from game.ui.terrain_text import TERRAIN

_LAST_KEY = 9


def choose_kind(
    ui: Ui, body: Rect, studio: Studio, ground: str, current: TerrainKind | None, *, changing: bool = False
) -> TerrainKind | None:
    """Cuts its room from the top, and returns the kind that was clicked. It is smaller when `changing` a piece."""
    across, height = (6, 44) if changing else (3, 62)
    clicked, cells = None, list[Rect]()
    for number, (kind, (name, effects)) in enumerate(TERRAIN.items(), 1):
        cells = cells or list(ui.columns(ui.cut_top(body, height, 4), across, 4))
        cell, key = cells.pop(0), str(number) if number <= _LAST_KEY else ""
        tip = f"{name} ({key})\n{effects}" if key else f"{name}\n{effects}"
        if ui.card(cell, f"Make it {name.lower()}" if changing else name, selected=kind == current, key=key, tip=tip):
            clicked = kind
        inner = ui.inset(cell, 1, 3)
        if not changing:
            ui.text(name, ui.cut_bottom(inner, 18), theme.SMALL, theme.INK, "centre")
            if key:
                ui.key_cap(key, (inner.left + ui.px(2), inner.top + ui.px(11)))
        draw_swatch(ui, ui.centred(inner, 36, 36), studio, kind, ground)
        if kind == current:
            ui.box(cell, theme.Finish(None, theme.GOLD, edge_width=2))
    ui.cut_top(body, 4)
    return clicked
