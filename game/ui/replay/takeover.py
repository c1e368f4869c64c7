"""Asks who is to play on from a moment of a replay."""

from game.content.rulebook.scripts import SCRIPTED
from game.rules.record import HUMAN, Record
from game.rules.table import Side
from game.ui.battle.screen import BattleScreen
from game.ui.cards.players import draw_player_choice
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

_SIDES: tuple[Side, Side] = ("blue", "red")


class TakeOver(Screen):
    overlay = True

    def __init__(self, record: Record, orders: int) -> None:
        self.start, self.entries = record.start, tuple(record.entries[:orders])
        self.players = {
            side: "regular" if player in ("random", SCRIPTED) else player for side, player in record.players.items()
        }
        self.round = record.after(orders).round
        if HUMAN not in self.players.values():
            self.players[record.after(orders).side_to_act or "blue"] = HUMAN

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Take over", 720, 290)
        foot = ui.cut_bottom(body, 36)
        words = (
            f"Play on from this moment of round {self.round} as a new battle. The one that you are watching is kept."
        )
        ui.text(words, ui.cut_top(body, 22, 14), colour=theme.MUTED)
        for side, column in zip(_SIDES, ui.columns(body, 2, 24), strict=True):
            self.players[side] = draw_player_choice(ui, column, side, self.players[side])
        if ui.button(ui.cut_right(foot, 150, 8), "Play on", key="Enter", primary=True):
            self.app.replace(BattleScreen(Record(self.start, self.players, self.entries)))
        elif ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()
