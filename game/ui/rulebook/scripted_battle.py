"""What challenges and guided battles share: an enemy who follows written orders, and a card in the left panel."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.content.files import BadFile
from game.content.player_record import Contest, note_win
from game.content.rulebook.scripts import PUPIL, SCRIPTED, ScriptedScenario
from game.rules.battle import Battle
from game.rules.orders import Order, RollInitiative
from game.rules.record import HUMAN, Record
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tools.tool import Action
from game.ui.kit import Ui, theme

_TEXT = theme.Style(14.5)
_LIT = theme.POPUP._replace(edge=theme.GOLD, edge_width=2)
_MARGIN, _PADDING, _TITLE, _GAP = 8, 12, 28, 6
# The key of the buttons that stop a question from being asked. Here every question is asked.
_NEVER_ASK = "Y"


class ScriptedBattle(BattleScreen):
    """It is not saved. With `follow`, the player's own side is played too, by the orders that it gives."""

    asks_always = True

    def __init__(self, file: ScriptedScenario, seed: int, follow: Callable[[Battle], Order] | None = None) -> None:
        super().__init__(Record(file.begin(seed), {"red": SCRIPTED, PUPIL: SCRIPTED if follow else HUMAN}), keep=False)
        self.file, self._script = file, follow or file.order_in

    def opened(self) -> None:
        super().opened()
        self.controller.script = self._script

    def prepare(self, order: Order) -> Order:
        return self.file.order_in(self.battle) if isinstance(order, RollInitiative) else order

    def actions(self) -> list[Action]:
        if self.controller.is_over:
            return [Action("What next", "flag", "Enter", self.offer_next, primary=True)]
        return [action for action in super().actions() if action.key != _NEVER_ASK]

    def offer_next(self) -> None:
        """Says how the battle came out, and asks where to go from here."""
        raise NotImplementedError

    def note_win(self, contest: Contest) -> None:
        try:
            note_win(contest, self.file.id)
        except BadFile as error:
            self.app.toast(f"This could not be added to your record: {error}", warning=True)

    def draw_left_with_card(
        self, ui: Ui, rect: Rect, title: str, paragraphs: Sequence[str], foot: float, lit: bool = False
    ) -> Rect:
        """Returns the room at the card's foot, which is so many units high."""
        width = rect.width - 2 * (ui.px(_MARGIN) + ui.px(_PADDING))
        words = sum(ui.paragraph_height(each, width, _TEXT) + ui.px(_GAP) for each in paragraphs) / ui.scale
        place = ui.cut_top(rect, words + _TITLE + foot + 2 * (_MARGIN + _PADDING))
        frame = ui.panel(place, theme.Finish(theme.SURROUND, radius=0), _MARGIN)
        super().draw_left(ui, rect)
        body = ui.panel(frame, _LIT if lit else theme.PANEL, _PADDING)
        ui.text(title, ui.cut_top(body, _TITLE - 4, 4), theme.Style(18, "bold", theme.GOLD))
        room = ui.cut_bottom(body, foot)
        for paragraph in paragraphs:
            body.top = ui.paragraph(paragraph, body, _TEXT).bottom + ui.px(_GAP)
        return room
