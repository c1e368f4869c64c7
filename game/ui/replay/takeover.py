"""Asks who is to play on from a moment of a replay."""

from game.ai.players import LEVELS
from game.rules.record import HUMAN, Record
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

_PLAYERS = {player: player.title() for player in (HUMAN, *LEVELS) if player != "random"}


class TakeOver(Screen):
    overlay = True

    def __init__(self, record: Record, orders: int) -> None:
        self.start, self.entries = record.start, tuple(record.entries[:orders])
        self.players = {side: player if player in _PLAYERS else "regular" for side, player in record.players.items()}
        self.round = record.after(orders).round
        if HUMAN not in self.players.values():
            self.players[record.after(orders).side_to_act or "blue"] = HUMAN

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Take over", 640, 310)
        foot = ui.cut_bottom(body, 36)
        words = (
            f"Play on from this moment of round {self.round} as a new battle. The one that you are watching is kept."
        )
        ui.paragraph(words, ui.cut_top(body, 44, 6), colour=theme.MUTED)
        for side in ("blue", "red"):
            row = ui.cut_top(body, 36, 10)
            ui.badge(side, ui.cut_left(row, 20, 8).center, size=20)
            ui.text(side.title(), ui.cut_left(row, 56), theme.LABEL, theme.SIDE_TEXT[side])
            self.players[side] = ui.choice(row, _PLAYERS, self.players[side])
        if ui.button(ui.cut_right(foot, 150, 8), "Play on", key="Enter", primary=True):
            from game.ui.battle.screen import BattleScreen

            self.app.replace(BattleScreen(Record(self.start, self.players, self.entries)))
        elif ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()
