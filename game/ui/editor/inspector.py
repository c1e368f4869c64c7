"""The form for whatever is selected or, when nothing is, for the table."""

from msgspec.structs import replace
from pygame import Rect

from game.content.schema import MAX_TABLE, MIN_TABLE, Edges
from game.content.units import LONGEST_NAME
from game.geometry.shapes import Point
from game.rules.scenario import Ground
from game.rules.table import SIDES, Edge
from game.rules.wording import counted, inches
from game.ui import event_text
from game.ui.app import App
from game.ui.editor import edits, marks
from game.ui.editor.document import Bench
from game.ui.editor.edits import Selection
from game.ui.editor.unit_form import draw_unit_form
from game.ui.editor.widgets import ROW, Numbers, captioned, draw_header, draw_swatch, labelled, note
from game.ui.kit import Ui, theme
from game.ui.skirmish.parts import draw_options

_GROUNDS: dict[Ground, str] = {"grass": "Grass", "snow": "Snow", "desert": "Desert"}
_EDGES: dict[Edge, str] = {"north": "Top", "south": "Bottom", "west": "Left", "east": "Right"}
_TURN = 15
_GROWTH = 1.1
_LONGEST_DESCRIPTION = 2_000


class Inspector:
    def __init__(self, app: App, bench: Bench) -> None:
        self.app, self.bench = app, bench
        self._numbers = Numbers()
        self._showing: Selection | None = None

    def draw(self, ui: Ui, body: Rect) -> None:
        """Cuts the room that it needs from the top."""
        bench, piece = self.bench, self.bench.selected
        if piece != self._showing:
            self._showing = piece
            self._numbers.forget()
        if piece is None:
            self._draw_table(ui, body)
            return
        if piece.part == "unit":
            draw_unit_form(ui, body, self.app, bench, piece.number)
        else:
            draw_header(
                ui, body, edits.name_of(bench.file, piece), SIDES[piece.number] if piece.part == "zone" else None
            )
            self._draw_particulars(ui, body, piece)
        self._draw_actions(ui, body, piece)

    def _draw_table(self, ui: Ui, body: Rect) -> None:
        bench, file = self.bench, self.bench.file
        draw_header(ui, body, "The table")
        bench.edit("name", name=ui.field(labelled(ui, body, "Name"), "Name", file.name, limit=LONGEST_NAME))
        story = ui.field(labelled(ui, body, "Story"), "What is at stake", file.description, limit=_LONGEST_DESCRIPTION)
        bench.edit("story", description=story)
        across, down, rounds = ui.columns(ui.cut_top(body, 52, 8), 3, 8)
        self._draw_size(ui, captioned(ui, across, "Width, inches"), captioned(ui, down, "Depth, inches"))
        bench.edit(rounds=self._numbers.whole(ui, captioned(ui, rounds, "Rounds"), "Rounds", file.rounds, 1, 100))
        if not bench.picture:
            bench.edit(ground=ui.choice(labelled(ui, body, "Ground"), _GROUNDS, file.ground))
        old = file.edges
        # Taking the other side's edge swaps them.
        if (edge := ui.choice(labelled(ui, body, "Blue's edge"), _EDGES, old.blue)) != old.blue:
            bench.edit(edges=Edges(blue=edge, red=old.blue if edge == old.red else old.red))
        if (edge := ui.choice(labelled(ui, body, "Red's edge"), _EDGES, old.red)) != old.red:
            bench.edit(edges=Edges(red=edge, blue=old.red if edge == old.blue else old.blue))
        bench.edit(options=draw_options(ui, ui.rows(ui.cut_top(body, 84, 4), 3, 0), file.options))

    def _draw_size(self, ui: Ui, across: Rect, down: Rect) -> None:
        bench, (width, depth) = self.bench, self.bench.file.size
        size = (
            self._numbers.edit(ui, across, "Width", width, MIN_TABLE, MAX_TABLE),
            self._numbers.edit(ui, down, "Depth", depth, MIN_TABLE, MAX_TABLE),
        )
        if not bench.picture:
            bench.edit(size=size)
        elif size != (width, depth):
            factor = size[0] / width if size[0] != width else size[1] / depth
            factor = min(MAX_TABLE / max(width, depth), max(MIN_TABLE / min(width, depth), factor))
            bench.change(edits.rescaled(bench.file, factor))

    def _draw_particulars(self, ui: Ui, body: Rect, piece: Selection) -> None:
        bench, file, number = self.bench, self.bench.file, piece.number
        if piece.part == "objective":
            names = edits.objective_names(file)
            name = ui.field(labelled(ui, body, "Name"), "Name it", names[number], limit=LONGEST_NAME)
            if name != names[number]:
                bench.change(edits.with_objective_names(file, edits.swapped(names, number, name)), piece)
            x, y = bench.shown.objectives[number]
            note(ui, body, f"{inches(x)} from the left, and {inches(y)} from the top.")
            return
        if piece.part == "terrain":
            entry = file.terrain[number]
            cells = ui.columns(ui.cut_top(body, 44, 8), len(event_text.TERRAIN), 4)
            for key, ((kind, (name, effects)), cell) in enumerate(
                zip(event_text.TERRAIN.items(), cells, strict=True), 1
            ):
                if ui.card(cell, f"Make it {name.lower()}", key=str(key), tip=f"{name} ({key})\n{effects}"):
                    bench.edit(terrain=edits.swapped(file.terrain, number, replace(entry, kind=kind)))
                draw_swatch(ui, ui.centred(cell, 38, 38), self.app.studio, kind, file.ground)
                if kind == entry.kind:
                    ui.box(cell, theme.Finish(None, theme.GOLD, edge_width=2))
            note(ui, body, f"{event_text.TERRAIN[entry.kind][1]}.", theme.INK)
        if bounds := bench.bounds(piece):
            size = f"{inches(bounds.right - bounds.left, 1)} by {inches(bounds.bottom - bounds.top, 1)}"
            note(ui, body, f"{size}, with {counted(len(edits.points_of(bench.shown, piece)), 'corner')}.")

    def _draw_actions(self, ui: Ui, body: Rect, piece: Selection) -> None:
        bench = self.bench
        if piece.part != "objective" and edits.points_of(bench.file, piece):
            left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
            turn = ui.button(right, "Turn right", icon="redo", key="E") - ui.button(
                left, "Turn left", icon="undo", key="Q"
            )
            if turn and not bench.sketch:
                bench.change(edits.turned(bench.file, piece, marks.middle_of(bench, piece), _TURN * turn))
        if piece.part in edits.FEWEST_POINTS:
            left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
            growth = ui.button(right, "Larger", icon="plus", key="]") - ui.button(
                left, "Smaller", icon="minus", key="["
            )
            if growth and not bench.sketch:
                bench.change(edits.scaled(bench.file, piece, _GROWTH**growth))
        left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
        if ui.button(left, "Copy", icon="form", key="Ctrl+D", disabled=edits.why_no_copy(bench.file, piece)):
            file, copy = edits.copied(bench.file, piece, self._beside(piece))
            bench.change(file)
            bench.selected = copy
        if ui.button(right, "Delete", icon="trash", key="Del") | ui.shortcut("Backspace"):
            bench.change(edits.removed(bench.file, piece))
            bench.selected = None

    def _beside(self, piece: Selection) -> Point:
        """How far off a copy goes: clear of the original, on the side that has more room."""
        bounds, (width, depth) = self.bench.bounds(piece), self.bench.file.size
        if bounds is None:
            return 0, 0
        if (step := round(bounds.right - bounds.left + 1.5)) < width / 2:
            return (step if bounds.middle[0] < width / 2 else -step), 0
        return 0, (3 if bounds.middle[1] < depth / 2 else -3)
