"""The list of rule breaks."""

import re

from pygame import Rect

from game.content.scenario_builder import Fault, why_not_playable
from game.ui.app import App
from game.ui.editor.document import MOST_FAULTS, Document
from game.ui.editor.edits import name_of, piece_at_fault
from game.ui.editor.profiles import ProfileEditor
from game.ui.editor.widgets import note
from game.ui.kit import Ui, theme
from game.ui.table.camera import Camera

_MARGINS = 56


def draw_breaks(ui: Ui, body: Rect, app: App, document: Document, camera: Camera) -> None:
    faults = document.faults
    count = f"{len(faults)} or more" if len(faults) >= MOST_FAULTS else str(len(faults) or "none")
    ui.heading("Rule breaks", ui.cut_top(body, 26, 4), count)
    if not faults:
        _draw_all_clear(ui, body, document)
        return
    causes = [_sentence(document, fault) for fault in faults]
    heights = [ui.paragraph_height(cause, body.width - ui.px(_MARGINS), theme.DETAIL) + ui.px(34) for cause in causes]
    with ui.scroll(body, "Rule breaks", sum(heights) + ui.px(4) * len(heights)) as page:
        for fault, cause, height in zip(faults, causes, heights, strict=True):
            row, piece = ui.cut_top(page, height / ui.scale, 4), piece_at_fault(fault)
            if ui.card(row, "Rule break", selected=piece is not None and piece == document.selected):
                document.selected = piece
                if piece and (bounds := document.bounds(piece)):
                    camera.reveal(bounds.grown(1))
                elif fault.part == "profile":
                    app.push(ProfileEditor(document, str(fault.key)))
            inner = ui.inset(row, 8, 5)
            ui.icon("threat", ui.cut_top(ui.cut_left(inner, 20, 6), 22).center, theme.WARNING, 17)
            head = ui.cut_top(inner, 22)
            if fault.rule:
                place = ui.cut_right(head, ui.text_width(fault.rule, theme.SMALL) / ui.scale + 1, 8)
                if ui.link(fault.rule, place, tip="Open this rule"):
                    app.go.open_rulebook(fault.rule)
            ui.text(name_of(document.file, piece) if piece else fault.place or "The file", head, theme.STRONG)
            ui.paragraph(cause, inner, theme.DETAIL)


def _sentence(document: Document, fault: Fault) -> str:
    """The cause, in the words of someone who sees a table and not a file."""
    cause = fault.on_table or fault.cause
    if fault.part == "unit":
        id = re.escape(document.file.units[int(fault.key)].id)
        cause = re.sub(rf"(?<!\S){id}\.(\d+)", r"model \1", cause)
    return cause[:1].upper() + cause[1:].rstrip(".") + "."


def _draw_all_clear(ui: Ui, body: Rect, document: Document) -> None:
    row = ui.cut_top(body, 26, 2)
    ui.icon("check", ui.cut_left(row, 20, 6).center, theme.GOOD)
    if why_not_playable(document.scenario) is None:
        ui.text("Ready to play.", row, theme.STRONG, theme.GOOD)
    else:
        ui.text("Ready for a skirmish.", row, theme.STRONG, theme.GOOD)
        note(ui, body, "Give both sides units, and it becomes a scenario that you can test and find under Play.")
