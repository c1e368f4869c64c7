"""Picks a campaign: one under way, one to begin, or a new one made up for any faction."""

import secrets
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

from pygame import Rect

from game.content import player_record
from game.content.campaigns import saving
from game.content.campaigns.campaign import bundled_campaigns, own_campaigns, read_campaign
from game.content.campaigns.generating import generate
from game.content.campaigns.progress import Level, Progress, set_out
from game.content.factions import faction_title, name_from
from game.content.files import BadFile
from game.content.skirmish.armies import Army
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.app import App
from game.ui.campaign.map_view import draw_map
from game.ui.campaign.parts import STORY, standing_text
from game.ui.campaign.screen import CampaignMap
from game.ui.cards.page import page
from game.ui.cards.players import LEVEL_NAMES
from game.ui.cards.wins import best_beaten, next_to_try
from game.ui.dialog import Dialog, confirm
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.skirmish.choices import faction_picker

_LONGEST_NAME = 24
_SIDES: tuple[Side, Side] = ("blue", "red")


class _Entry(NamedTuple):
    """`saved` is the file of one that has been begun. One with no `progress` cannot be read, and `note` says why."""

    name: str
    note: str
    progress: Progress | None
    saved: Path | None = None
    won: str = ""

    @property
    def is_made_up(self) -> bool:
        return self is _MADE_UP


_MADE_UP = _Entry("A war of your own", "Any faction, alone or against a friend", None)


def open_campaign(app: App, start: Progress, anew: bool = True) -> None:
    """Unless `anew`, it goes on with the latest unfinished game of that campaign, if there is one."""
    begun = () if anew else saving.saved_campaigns()[0]
    same = (each for each in begun if each.progress.campaign.id == start.campaign.id and not each.progress.winner)
    try:
        app.push(CampaignMap(next(same, None) or saving.new_save(start)))
    except BadFile as fault:
        app.push(Dialog("The campaign cannot be saved", str(fault)))


def open_campaign_file(app: App, path: Path) -> None:
    try:
        open_campaign(app, set_out(read_campaign(path), secrets.randbits(48), "regular"), anew=False)
    except BadFile as fault:
        app.push(Dialog("This campaign cannot be played", str(fault)))


def _entries() -> list[_Entry]:
    saves, faults = saving.saved_campaigns()
    begun = [_Entry(each.campaign.file.name, _how_it_stands(each), each, path) for path, each in saves]
    wins, fresh = player_record.wins("campaign"), []
    for path in (*bundled_campaigns().values(), *own_campaigns()):
        try:
            start = set_out(campaign := read_campaign(path), 0, "regular")
            note = f"{start.commander('blue')}, {counted(len(campaign.file.chapters), 'battle')}"
            fresh.append(_Entry(campaign.file.name, note, start, won=best_beaten(wins.get(campaign.id, []))))
        except BadFile as fault:
            fresh.append(_Entry(name_from(path), str(fault), None))
    over = [each for each in begun if each.progress and each.progress.winner]
    damaged = [_Entry(Path(fault.file).name, str(fault), None, Path(fault.file)) for fault in faults]
    return [*(each for each in begun if each not in over), *fresh, _MADE_UP, *over, *damaged]


def _how_it_stands(progress: Progress) -> str:
    sides = " against ".join(map(progress.commander, progress.armies))
    return f"{standing_text(progress)}, {sides if progress.is_hotseat else f'against the {progress.level}'}"


class CampaignPicker(Screen):
    def __init__(self) -> None:
        self.entries, self.picked = _entries(), 0
        self.level: Level = "regular"
        self.hotseat = False
        self.factions: dict[Side, str] = {"blue": "meridian", "red": "grubmoot"}
        self.names: dict[Side, str] = {"blue": "", "red": ""}
        self._titles = {faction: faction_title(faction) for faction in self.factions.values()}
        self._make_up()

    def opened(self) -> None:
        self._suggest()

    def resumed(self) -> None:
        before, self.entries = self.entries, _entries()
        if [each[:2] for each in before] != [each[:2] for each in self.entries]:
            self._suggest()

    def _suggest(self) -> None:
        """The one played last, if it is unfinished; or else the first that has been won least well, and a level."""
        ids = [each.progress.campaign.id if each.progress and not each.saved else "" for each in self.entries]
        self.picked = 0
        if suggestion := next_to_try(list(filter(None, ids)), wins := player_record.wins("campaign")):
            self.level = cast("Level", suggestion[1]) if wins else self.level
            self.picked = 0 if self.entries[0].saved else ids.index(suggestion[0])

    def draw(self, ui: Ui) -> None:
        _, body, foot = page(ui, "Campaigns")
        self.picked = ui.cursor(self.picked, len(self.entries))
        listed = list(enumerate(self.entries))
        for (number, entry), row in ui.listing(ui.cut_left(body, 400, 16), "Campaigns", listed, 66, reveal=self.picked):
            if ui.card(row, entry.name, selected=number == self.picked):
                self.picked = number
            _draw_entry(ui, ui.inset(row, 14, 9), entry)
        entry = self.entries[self.picked]
        progress = self._made_up if entry.is_made_up else entry.progress
        why_not = None if progress else self._error if entry.is_made_up else entry.note
        panel = ui.panel(ui.cut_bottom(body, 150, 12), padding=16)
        if progress:
            draw_map(ui, body, self.app.studio, progress)
        else:
            ui.paragraph(why_not or "", ui.centred(body, 640, 200), theme.PROSE, theme.WARNING)
        if entry.is_made_up:
            self._draw_making_up(ui, panel)
        elif progress:
            self._draw_about(ui, panel, entry, progress)
        if ui.button(ui.cut_left(foot, 150, 8), "Back", icon="left", key="Esc"):
            self.app.pop()
        if entry.saved and ui.button(ui.cut_left(foot, 150), "Delete", icon="trash", key="Del"):
            question = f"Your game of “{entry.name}” will be gone for good."
            self.app.push(confirm("Delete this campaign?", question, "Delete", partial(self._delete, entry.saved)))
        label = "Set out" if not entry.saved else "Look back" if progress and progress.winner else "Continue"
        if ui.button(ui.cut_right(foot, 240), label, icon="flag", key="Enter", primary=True, disabled=why_not):
            self._open(entry)

    def _draw_about(self, ui: Ui, rect: Rect, entry: _Entry, progress: Progress) -> None:
        if not entry.saved:
            self._draw_level(ui, ui.cut_right(rect, 360, 24))
        ui.text(entry.name, ui.cut_top(rect, 30, 6), theme.TITLE)
        text = progress.campaign.file.description
        with ui.scroll(rect, "About", ui.paragraph_height(text, rect.width - ui.px(14), STORY)) as sheet:
            ui.paragraph(text, sheet, STORY)

    def _draw_level(self, ui: Ui, rect: Rect) -> None:
        ui.heading("The enemy's general", ui.cut_top(rect, 30, 8))
        self.level = cast("Level", ui.choice(ui.cut_top(rect, 34, 8), LEVEL_NAMES, self.level, "L"))

    def _draw_making_up(self, ui: Ui, rect: Rect) -> None:
        players = ui.cut_right(rect, 360, 24)
        hotseat = ui.choice(ui.cut_top(players, 34, 8), {False: "Alone", True: "With a friend"}, self.hotseat, "H")
        if hotseat != self.hotseat:
            self.hotseat = hotseat
            self._make_up()
        if self.hotseat:
            ui.paragraph("Both armies go on. Whoever wins more of the five battles wins.", players, theme.ASIDE)
        else:
            self._draw_level(ui, players)
        for side, column in zip(_SIDES, ui.columns(rect, 2, 20), strict=True):
            ui.heading(
                side.title() if self.hotseat else "You" if side == "blue" else "The enemy", ui.cut_top(column, 34, 8)
            )
            if ui.button(ui.cut_top(column, 34, 6), self._titles[self.factions[side]], icon="down"):
                army = Army("", (self.factions[side],), {})
                self.app.push(faction_picker(self.app, side, army, partial(self._set_faction, side)))
            if self.hotseat or side == "blue":
                hint = f"{side.title()}'s name" if self.hotseat else "Your name, if you like"
                self.names[side] = ui.field(ui.cut_top(column, 34), hint, self.names[side], limit=_LONGEST_NAME)

    def _set_faction(self, side: Side, faction: str) -> None:
        self._titles[faction] = faction_title(faction)
        self.factions[side] = faction
        self._make_up()

    def _make_up(self) -> None:
        """Another country to show, in which the next campaign that is made up will be fought."""
        self._seed, self._error = secrets.randbits(48), ""
        self._made_up: Progress | None = None
        try:
            self._made_up = self._generate()
        except BadFile as fault:
            self._error = str(fault)

    def _generate(self) -> Progress:
        blue, red = (self.names[side].strip() or side.title() * self.hotseat for side in _SIDES)
        level = "human" if self.hotseat else self.level
        return generate(self.factions["blue"], self.factions["red"], self._seed, level, (blue, red))

    def _open(self, entry: _Entry) -> None:
        try:
            if entry.saved:
                self.app.push(CampaignMap(saving.Saved(entry.saved, saving.read_progress(entry.saved))))
            elif entry.progress:
                open_campaign(self.app, set_out(entry.progress.campaign, secrets.randbits(48), self.level))
            else:
                open_campaign(self.app, self._generate())
                self._make_up()
        except BadFile as fault:
            self.app.push(Dialog("This campaign cannot be played", str(fault)))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.toast(f"It could not be deleted ({error.strerror}).", warning=True)
        self.resumed()


def _draw_entry(ui: Ui, row: Rect, entry: _Entry) -> None:
    readable, over = entry.progress or entry.is_made_up, entry.progress and entry.progress.winner
    icon = (
        "threat"
        if not readable
        else "dice"
        if entry.is_made_up
        else "book"
        if over
        else "play"
        if entry.saved
        else "flag"
    )
    ui.icon(icon, ui.cut_left(row, 22, 12).center, theme.GOLD if readable else theme.WARNING)
    name, note = ui.rows(row, 2, 0)
    if entry.won:
        name.width -= ui.pill(f"BEAT THE {entry.won.upper()}", name.midright, theme.GOOD, align="right").width
    ui.text(entry.name, name, theme.Style(17, "bold"))
    ui.text(entry.note if readable else "Cannot be read", note, theme.DETAIL)
