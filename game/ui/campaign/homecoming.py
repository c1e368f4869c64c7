"""What came of the last battle: the story, each unit's fate, and the pay."""

from msgspec.structs import replace
from pygame import Rect

from game.content.campaigns.progress import Homecoming
from game.content.campaigns.wording import reward_text
from game.ui.campaign.parts import STORY, emblem, flow, outcome_story, result_text
from game.ui.campaign.session import Session
from game.ui.cards.portraits import draw_portrait
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen

_ROW = 56
_FATES = {
    "stood": "",
    "withdrew": "Withdrew in good order.",
    "fled": "Fled, and came home.",
    "absent": "Stayed in camp.",
}


class AfterBattle(Screen):
    overlay = True

    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, ui: Ui) -> None:
        progress = self._session.progress
        battle, fought = progress.history()[-1]
        frame = ui.centred(ui.inset(ui.rect, 12), 1060, 290 + (_ROW + 5) * len(fought.homecomings))
        ui.glow(frame, reach=32)
        body = ui.panel(frame, theme.POPUP, 26)
        colour = theme.SIDE_TEXT.get(fought.winner, theme.GOLD)
        banner = theme.BANNER._replace(size=40)
        ui.text(result_text(progress, fought.winner), ui.cut_top(body, 48), banner, colour, "centre")
        ui.text(battle.name, ui.cut_top(body, 24, 12), theme.HEADING, align="centre")
        flow(ui, body, outcome_story(progress, battle, fought), STORY)
        foot = ui.cut_bottom(body, 38, 12)
        ui.heading("The roll is called", ui.cut_top(body, 24, 6))
        for unit, row in ui.listing(body, "Units", fought.homecomings, _ROW):
            self._draw_unit(ui, row, unit)
        leave = ui.button(ui.cut_right(foot, 200, 12), "March on", icon="right", key="Enter", primary=True)
        ui.text(self._gains(), foot, theme.PROSE)
        if leave | ui.shortcut("Esc"):
            self._session.change(replace(progress, unread=False))
            self.app.pop()

    def _gains(self) -> list[Run]:
        progress = self._session.progress
        battle, fought = progress.history()[-1]
        if progress.winner:
            return []
        if progress.is_hotseat:
            return [Run("  ".join(f"{progress.commander(side)}: {coin} coin." for side, coin in fought.coin.items()))]
        won = fought.winner == "blue"
        runs = [Run("Pay: "), Run(f"{fought.coin['blue'] - battle.coin * won} coin", theme.GOLD)]
        reward = reward_text(battle, progress.profiles("blue"))
        return runs + [Run(".  Reward: "), Run(reward, theme.GOLD)] * bool(won and reward)

    def _draw_unit(self, ui: Ui, row: Rect, unit: Homecoming) -> None:
        progress, gone = self._session.progress, unit.fate == "destroyed"
        army = progress.armies[unit.side]
        ui.box(row, theme.CARD)
        row = ui.inset(row, 5)
        tile = ui.cut_left(row, 46, 12)
        known = (*army.units, *(each.veteran for each in army.fallen))
        if veteran := next((each for each in known if each.number == unit.number), None):
            draw_portrait(ui, tile, self.app.studio, emblem(veteran.unit, progress.profiles(unit.side), unit.side))
        if gone:
            ui.box(tile, theme.Finish("#12100eb0", radius=4))
            ui.icon("close", tile.center, theme.WARNING, 26)
        count, bar = ui.rows(ui.inset(ui.cut_right(row, 250, 12), 6, 0), 2, 0)
        healed = f", counting {unit.wounded} healed" * bool(unit.wounded)
        of = " Resolve" if veteran and veteran.unit.companies else ""
        ui.text(f"{unit.after} of {unit.before}{of}{healed}", count, theme.DETAIL, align="right")
        ui.strength(ui.inset(bar, 0, 7), unit.after, unit.before, theme.SIDE_FILL[unit.side])
        if unit.gained:
            ui.text(f"+{unit.gained} experience", ui.cut_right(row, 120, 8), theme.STRONG, theme.GOLD, "right")
        name, notes = ui.rows(row, 2, 0)
        dealt = Run(f"   destroyed {unit.destroyed} points" * bool(unit.destroyed), theme.MUTED, theme.DETAIL)
        ui.text([Run(unit.name), dealt], name, theme.LABEL, theme.MUTED if gone else None)
        words = "Lost for good." if gone else " ".join((_FATES[unit.fate], *unit.notes)).strip() or "Came home."
        ui.text(words, notes, theme.DETAIL, theme.WARNING if gone else theme.GOLD if unit.notes else None)
        if ui.cuts_short(words, notes, theme.DETAIL):
            ui.area(notes, "In full", tip=words)
