"""The form for whatever is selected or, when nothing is, for the table."""

from collections import Counter
from functools import partial

from pygame import Rect

from game.content.schema import MAX_TABLE, MIN_TABLE, Edges
from game.content.units import LONGEST_NAME
from game.geometry.shapes import Bounds, Point
from game.rules.scenario import Ground
from game.rules.table import SIDES, TerrainKind
from game.rules.wording import counted, inches
from game.ui.app import App
from game.ui.editor import edits, marks
from game.ui.editor.document import Document
from game.ui.editor.edits import Selection
from game.ui.editor.goal_form import GoalForm
from game.ui.editor.objective_form import draw_objective_form
from game.ui.editor.terrain_kinds import choose_kind
from game.ui.editor.unit_form import draw_unit_form
from game.ui.editor.widgets import EDGES, draw_header, labelled, note
from game.ui.fields import ROW, Numbers, captioned
from game.ui.kit import Ui, theme
from game.ui.rule_choice import draw_rule_choice
from game.ui.terrain_text import TERRAIN

_GROUNDS: dict[Ground, str] = {"grass": "Grass", "snow": "Snow", "desert": "Desert"}
_OPENINGS: dict[TerrainKind, str] = {"door": "Door", "window": "Window", "building": "Wall"}
_TURN = 15
_GROWTH = 1.1
_LONGEST_TEXT = 2_000


class Inspector:
    def __init__(self, app: App, document: Document) -> None:
        self.app, self.document = app, document
        self._numbers = Numbers()
        self._showing: Selection | None = None

    def draw(self, ui: Ui, body: Rect) -> None:
        """Cuts the room that it needs from the top."""
        document, piece = self.document, self.document.selected
        if piece != self._showing:
            self._showing = piece
            self._numbers.forget()
        if not document.selection:
            self._draw_table(ui, body)
            return
        if piece and piece.part == "goal":
            GoalForm(self.app, document, self._numbers, piece.number).draw(ui, body)
            return
        if piece is None:
            self._draw_several(ui, body)
        elif piece.part == "unit":
            draw_unit_form(ui, body, self.app, document, piece.number)
        else:
            draw_header(
                ui, body, edits.name_of(document.file, piece), SIDES[piece.number] if piece.part == "zone" else None
            )
            self._draw_particulars(ui, body, piece)
        self._draw_actions(ui, body)

    def _draw_table(self, ui: Ui, body: Rect) -> None:
        document, file = self.document, self.document.file
        draw_header(ui, body, "The table")
        document.edit("name", name=ui.field(labelled(ui, body, "Name"), "Name", file.name, limit=LONGEST_NAME))
        summary = ui.field(labelled(ui, body, "Summary"), "What is at stake", file.description, limit=_LONGEST_TEXT)
        document.edit("description", description=summary)
        story = ui.field(labelled(ui, body, "Story"), "How it came to this", file.story, limit=_LONGEST_TEXT)
        document.edit("story", story=story)
        across, down, rounds = ui.columns(ui.cut_top(body, 52, 8), 3, 8)
        self._draw_size(ui, captioned(ui, across, "Width, inches"), captioned(ui, down, "Depth, inches"))
        document.edit(rounds=self._numbers.whole(ui, captioned(ui, rounds, "Rounds"), "Rounds", file.rounds, 1, 100))
        if not document.picture:
            document.edit(ground=ui.choice(labelled(ui, body, "Ground"), _GROUNDS, file.ground))
        old = file.edges
        # Taking the other side's edge swaps them.
        if (edge := ui.choice(labelled(ui, body, "Blue's edge"), EDGES, old.blue)) != old.blue:
            document.edit(edges=Edges(blue=edge, red=old.blue if edge == old.red else old.red))
        if (edge := ui.choice(labelled(ui, body, "Red's edge"), EDGES, old.red)) != old.red:
            document.edit(edges=Edges(red=edge, blue=old.red if edge == old.blue else old.blue))
        draw_rule_choice(ui, ui.cut_top(body, ROW, 10), self.app, file.options, lambda new: document.edit(options=new))

    def _draw_size(self, ui: Ui, across: Rect, down: Rect) -> None:
        document, (width, depth) = self.document, self.document.file.size
        size = (
            self._numbers.edit(ui, across, "Width", width, MIN_TABLE, MAX_TABLE),
            self._numbers.edit(ui, down, "Depth", depth, MIN_TABLE, MAX_TABLE),
        )
        if not document.picture:
            document.edit(size=size)
        elif size != (width, depth):
            factor = size[0] / width if size[0] != width else size[1] / depth
            factor = min(MAX_TABLE / max(width, depth), max(MIN_TABLE / min(width, depth), factor))
            document.change(edits.rescaled(document.file, factor))

    def _draw_particulars(self, ui: Ui, body: Rect, piece: Selection) -> None:
        document = self.document
        if piece.part == "objective":
            draw_objective_form(ui, body, self.app, document, piece.number)
            return
        if piece.part == "terrain":
            self._draw_kind(ui, body)
        if bounds := document.bounds(piece):
            size = f"{inches(bounds.right - bounds.left)} by {inches(bounds.bottom - bounds.top)}"
            note(ui, body, f"{size}, with {counted(len(edits.points_of(document.shown, piece)), 'corner')}.")

    def _draw_several(self, ui: Ui, body: Rect) -> None:
        selection = self.document.selection
        draw_header(ui, body, f"{len(selection)} things")
        parts = Counter(piece.part for piece in selection)
        counts = (
            f"{counted(number, 'piece')} of terrain" if part == "terrain" else counted(number, part)
            for part, number in parts.items()
        )
        note(ui, body, f"{', '.join(counts)}.", theme.INK)
        if parts.keys() == {"terrain"}:
            self._draw_kind(ui, body)

    def _draw_kind(self, ui: Ui, body: Rect) -> None:
        document, file = self.document, self.document.file
        kinds = {file.terrain[piece.number].kind for piece in document.selection}
        kind, wanted = min(kinds) if len(kinds) == 1 else None, None
        in_a_wall = kind == "building" and edits.is_map_wall(file.terrain[document.selection[0].number])
        if kind and (kind in ("door", "window") or in_a_wall):
            wanted = ui.choice(ui.cut_top(body, ROW, 8), _OPENINGS, kind)
        wanted = choose_kind(ui, body, self.app.studio, file.ground, kind, changing=True) or wanted
        if wanted and wanted != kind:
            document.change(edits.for_each(file, document.selection, partial(edits.with_kind, kind=wanted)))
        if kind:
            note(ui, body, f"{TERRAIN[kind][1]}.", theme.INK)

    def _draw_actions(self, ui: Ui, body: Rect) -> None:
        document, piece, pieces = self.document, self.document.selected, self.document.selection
        if (bounds := document.bounds(*pieces)) and not (piece and piece.part == "objective"):
            left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
            turn = ui.button(right, "Turn right", icon="redo", key="E") - ui.button(
                left, "Turn left", icon="undo", key="Q"
            )
            if turn and not document.sketch:
                about = marks.middle_of(document, piece) if piece else bounds.middle
                turned = partial(edits.turned, about=about, degrees=_TURN * turn)
                document.change(edits.for_each(document.file, pieces, turned))
        if piece and piece.part in edits.FEWEST_POINTS:
            left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
            growth = ui.button(right, "Larger", icon="plus", key="]") - ui.button(
                left, "Smaller", icon="minus", key="["
            )
            if growth and not document.sketch:
                document.change(edits.scaled(document.file, piece, _GROWTH**growth))
        left, right = ui.columns(ui.cut_top(body, ROW, 6), 2, 6)
        if ui.button(left, "Copy", icon="form", key="Ctrl+D", disabled=edits.why_no_copy(document.file, pieces)):
            file, by, copies = document.file, self._beside(bounds), []
            for original in pieces:
                file, copy = edits.copied(file, original, by)
                copies.append(copy)
            document.change(file)
            document.selection = tuple(copies)
        if ui.button(right, "Delete", icon="trash", key="Del"):
            document.change(edits.for_each(document.file, pieces, edits.removed))
            document.selected = None

    def _beside(self, bounds: Bounds | None) -> Point:
        """How far off a copy goes: clear of the original, on the side that has more room."""
        width, depth = self.document.file.size
        if bounds is None:
            return 0, 0
        if (step := round(bounds.right - bounds.left + 1.5)) < width / 2:
            return (step if bounds.middle[0] < width / 2 else -step), 0
        return 0, (3 if bounds.middle[1] < depth / 2 else -3)
