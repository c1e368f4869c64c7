"""A guided battle: a small real one, with a coach in the left panel."""

from functools import partial

from pygame import Rect

from game.content.player_record import wins
from game.content.rulebook.guided import Guided, Note, Tip, guided_battles
from game.content.rulebook.scripts import PUPIL
from game.geometry.shapes import towards
from game.rules.orders import Order
from game.ui.app import App
from game.ui.battle.tools.commanding import Commanding
from game.ui.battle.tools.tool import Action
from game.ui.dialog import Answer, Dialog
from game.ui.kit import Ui, theme
from game.ui.rulebook.scripted_battle import ScriptedBattle
from game.ui.skirmish.picker import Choice, Picker
from game.ui.table.pen import Pen

_YOUR_TURN = Tip(
    title="Your turn",
    text="Drag the ringed unit to move it, and click an enemy to attack. Enter ends its turn.\nH gives a hint.",
)
_WATCHING = Tip(title="Watch", text="Space, or a click on the table, skips an animation.")


def choose_guided_battle(app: App) -> None:
    """A newcomer goes straight to the first."""
    won = wins("guided")
    if not won and not app.settings.guided_battle_done:
        app.push(GuidedBattle(guided_battles()[0]))
        return
    following = next((each for each in guided_battles() if each.id not in won), None)
    choices = [
        Choice(
            each.name,
            each.description,
            partial(_start, app, each),
            partial(_draw_mark, each.id in won),
            chosen=each is following,
        )
        for each in guided_battles()
    ]
    app.push(Picker("Learn to play", lambda: choices, "Each is three short rounds."))


def _start(app: App, guided: Guided) -> None:
    app.push(GuidedBattle(guided))


def _draw_mark(won: bool, ui: Ui, tile: Rect) -> None:
    ui.icon("check" if won else "hint", tile.center, theme.GOOD if won else theme.GOLD, 30)


class GuidedBattle(ScriptedBattle):
    def __init__(self, guided: Guided) -> None:
        super().__init__(guided, guided.seed)
        self.guided = guided
        self.read: set[Note] = set()
        self.tip: Tip | Note = guided.notes[0]
        self._looked_at: object = None

    def prepare(self, order: Order) -> Order:
        # Playing on dismisses a note.
        if isinstance(self.tip, Note) and self.tool:
            self.read.add(self.tip)
        return super().prepare(order)

    def closed(self) -> None:
        # The first round teaches all the essentials.
        if self.battle.round > 1:
            self.app.settings.guided_battle_done = True
            self.app.save_settings()
        super().closed()

    def finished(self) -> None:
        if self.battle.winner == PUPIL:
            self.app.play_sound("victory")
            self.note_win("guided")
        self.offer_next()

    def offer_next(self) -> None:
        def play(guided: Guided) -> None:
            self.app.replace(GuidedBattle(guided))

        later = guided_battles()[guided_battles().index(self.guided) + 1 :]
        answers = [Answer("See the table", key="Esc"), Answer("Play again", partial(play, self.guided), "A")]
        answers.append(Answer("Leave", self.app.go.leave_battle, "L" if later else "Enter", primary=not later))
        if later:
            answers.append(Answer("Next battle", partial(play, later[0]), "Enter", primary=True))
        title = {PUPIL: "Victory", "draw": "A draw"}.get(self.battle.winner or "", "Defeat")
        self.app.push(Dialog(title, self.guided.farewell, *answers))

    def update(self, dt: float) -> None:
        self._choose_tip()
        self.controller.paused = isinstance(self.tip, Note)
        super().update(dt)

    def actions(self) -> list[Action]:
        if isinstance(self.tip, Note) and not self.tool:
            return [Action("Carry on", "play", "Enter", self._move_on, primary=True)]
        return super().actions()

    def draw_left(self, ui: Ui, rect: Rect) -> None:
        tip, is_note = self.tip, isinstance(self.tip, Note)
        lit = tip not in (_YOUR_TURN, _WATCHING)
        foot = self.draw_left_with_card(ui, rect, tip.title, tip.text.split("\n"), 34 * is_note, lit)
        if is_note and ui.button(foot, "Got it", key="Space", primary=True):
            self._move_on()

    def draw_over(self, pen: Pen) -> None:
        tool, tip = self.tool, self.tip
        if isinstance(tip, Tip):
            if tip.drag_to and isinstance(tool, Commanding) and not tool.mover.ghost:
                pen.arrow([tool.unit.centre, towards(tip.drag_to, tool.unit.centre, 1.0)], theme.GOLD)
                pen.label("Drag to here", tip.drag_to, theme.GOLD, theme.ON_GOLD)
            if target := self.battle.units.get(tip.point_at):
                for shape in target.footprint:
                    pen.outline(shape, theme.GOLD)
        super().draw_over(pen)

    def _move_on(self) -> None:
        if isinstance(self.tip, Note):
            self.read.add(self.tip)
        self._choose_tip()

    def _choose_tip(self) -> None:
        tool, busy, battle = self.tool, self.controller.animator.busy, self.battle
        laid_out = isinstance(tool, Commanding) and bool(tool.draft) and not tool.mover.dragging
        if (state := (len(self.record.entries), tool, busy, laid_out, len(self.read))) == self._looked_at:
            return
        self._looked_at = state
        events = [event for entry in self.record.entries for event in entry.events]
        notes = [note for note in self.guided.notes if note not in self.read and note.is_due(events)]
        if notes and not busy and battle.phase != "over":
            self.tip = notes[0]
        elif tool and tool.battle is battle:
            self.tip = next((tip for tip in self.guided.tips if tip.suits(battle, laid_out)), _YOUR_TURN)
        else:
            self.tip = _WATCHING
        self.app.redraw()
