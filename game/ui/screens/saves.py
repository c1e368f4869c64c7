"""The list of saved battles, and the ways in and out of a save that other screens offer."""

from datetime import date, datetime
from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.files import BadFile
from game.content.saves.autosave import MAX_NAME, Autosaver
from game.content.saves.folder import Saved, saved_battles, saves_folder
from game.content.saves.format import Summary, read_save
from game.rules.record import Record
from game.rules.table import Side
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.dialog import Dialog, confirm
from game.ui.kit import Run, Ui, theme
from game.ui.replay import open_replay
from game.ui.report.export import export_report
from game.ui.screen import Screen
from game.ui.share_dialog import SHARE_TIP, share_file

_FILTERS = {"all": "All", "unfinished": "Unfinished", "named": "Named", "finished": "Finished"}
_SIDES: tuple[Side, Side] = ("blue", "red")


def continue_battle(app: App, path: Path) -> None:
    """Plays on from a save, or says why it cannot."""
    if record := _opened(app, path):
        app.push(BattleScreen(record, resumed=path))


def watch_battle(app: App, path: Path) -> None:
    if record := _opened(app, path):
        open_replay(app, record)


def ask_to_save(app: App, autosaver: Autosaver) -> None:
    app.push(_NameTheSave(autosaver))


def _opened(app: App, path: Path) -> Record | None:
    try:
        return read_save(path)
    except BadFile as fault:
        app.push(Dialog("This save cannot be opened", f"{fault}\nThe file has been left as it is."))
        return None


class _NameTheSave(Screen):
    overlay = True

    def __init__(self, autosaver: Autosaver) -> None:
        self.autosaver, self.name = autosaver, ""

    def draw(self, ui: Ui) -> None:
        battle = self.autosaver.record.battle
        usual = f"{battle.scenario.name}, round {battle.round}"
        body = ui.dialog("Save under a name", 560, 256)
        foot = ui.cut_bottom(body, 36)
        words = "The battle is saved after every order anyway. A named save keeps this moment to come back to."
        ui.paragraph(words, ui.cut_top(body, 44, 8), colour=theme.MUTED)
        self.name = ui.field(ui.cut_top(body, 36), usual, self.name, limit=MAX_NAME, focus=True)
        if ui.button(ui.cut_right(foot, 130, 8), "Save", key="Enter", primary=True):
            self._save(self.name.strip() or usual)
        elif ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()

    def _save(self, name: str) -> None:
        try:
            self.autosaver.save_as(name)
        except BadFile as fault:
            self.app.toast(f"It was not saved: {saves_folder()} {fault.cause}.", warning=True)
        else:
            self.app.toast(f"Saved as “{name}”.")
            self.app.pop()


class SavedBattles(Screen):
    def __init__(self) -> None:
        self.search, self.filter, self.chosen = "", "all", 0
        self.files: list[Saved | BadFile] = []

    def opened(self) -> None:
        chosen = self._shown()[self.chosen : self.chosen + 1]
        saves, faults = saved_battles()
        self.files = [*saves, *faults]
        paths = [_path(file) for file in self._shown()]
        if chosen and _path(chosen[0]) in paths:
            self.chosen = paths.index(_path(chosen[0]))

    resumed = opened

    def draw(self, ui: Ui) -> None:
        page = ui.panel(ui.centred(ui.inset(ui.rect, 24), 1080, 900), padding=24)
        head, foot = ui.cut_top(page, 38, 14), ui.cut_bottom(page, 38, 14)
        self.filter = ui.choice(ui.cut_right(head, 380, 12), _FILTERS, self.filter)
        self.search = ui.field(ui.cut_right(head, 260, 12), "Search", self.search, icon="search")
        ui.text("Saved battles", head, theme.TITLE)
        shown = self._shown()
        self.chosen = ui.cursor(self.chosen, len(shown))
        for (number, file), row in ui.listing(page, "Saves", list(enumerate(shown)), 62, reveal=self.chosen):
            if ui.card(row, _title(file), selected=number == self.chosen, tip=str(_path(file))):
                self.chosen = number
            _draw_file(ui, ui.inset(row, 14, 8), file)
        if not shown:
            words = "No save matches." if self.files else "No battles yet. Each is saved here as you play it."
            ui.text(words, page, theme.PROSE, theme.MUTED, "centre")
        self._buttons(ui, foot, shown[self.chosen] if shown else None)

    def _shown(self) -> list[Saved | BadFile]:
        wanted = self.search.strip().casefold()
        return [
            file
            for file in self.files
            if self.filter in _filters_of(file)
            and wanted in f"{_title(file)} {file.summary.scenario if isinstance(file, Saved) else ''}".casefold()
        ]

    def _buttons(self, ui: Ui, foot: Rect, file: Saved | BadFile | None) -> None:
        none = None if file else "There is no save to choose."
        unreadable = str(file) if isinstance(file, BadFile) else none
        over = isinstance(file, Saved) and bool(file.summary.winner)
        cannot_go_on = "This battle is over. In the replay you can take over at any point." if over else unreadable
        back, delete = ui.cut_left(foot, 130, 8), ui.cut_left(foot, 150, 8)
        go_on, watch, report = (ui.cut_right(foot, 190, 8) for _ in range(3))
        if ui.button(back, "Back", icon="left", key="Esc"):
            self.app.pop()
        if ui.button(delete, "Delete", icon="trash", key="Del", disabled=none) and file:
            question = f"“{_title(file)}” will be gone for good."
            self.app.push(confirm("Delete this save?", question, "Delete", partial(self._delete, _path(file))))
        if ui.button(ui.cut_left(foot, 120), "Share", icon="share", tip=SHARE_TIP, disabled=unreadable) and file:
            share_file(self.app, _path(file))
        reporting = ui.button(report, "Battle report", icon="book", key="B", disabled=unreadable)
        watching = ui.button(
            watch, "Replay", icon="eye", key="Enter" if over else "R", primary=over, disabled=unreadable
        )
        if (reporting or watching) and file and (record := _opened(self.app, _path(file))):
            (export_report if reporting else open_replay)(self.app, record)
        key = "" if over else "Enter"
        if ui.button(go_on, "Continue", icon="play", key=key, primary=True, disabled=cannot_go_on) and file:
            self.app.go.continue_battle(_path(file))

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self.app.toast(f"It could not be deleted ({error.strerror}).", warning=True)
        self.opened()


def _path(file: Saved | BadFile) -> Path:
    return file.path if isinstance(file, Saved) else Path(file.file)


def _title(file: Saved | BadFile) -> str:
    return (file.summary.name or file.summary.scenario or "Battle") if isinstance(file, Saved) else _path(file).name


def _filters_of(file: Saved | BadFile) -> set[str]:
    if isinstance(file, BadFile):
        return {"all"}
    return {"all", "finished" if file.summary.winner else "unfinished", "named" if file.summary.name else "all"}


def _draw_file(ui: Ui, row: Rect, file: Saved | BadFile) -> None:
    mark = ui.cut_left(row, 24, 14).center
    if isinstance(file, BadFile):
        ui.icon("close", mark, theme.WARNING)
        title, cause = ui.rows(row, 2, 0)
        ui.text(_title(file), title, theme.LABEL, theme.MUTED)
        ui.text(file.cause[:1].upper() + file.cause[1:], cause, theme.DETAIL)
        return
    summary = file.summary
    ui.icon("pin" if summary.name else "flag" if summary.winner else "hourglass", mark, theme.GOLD)
    ui.text(_when(summary.saved), ui.cut_right(row, 170), theme.DETAIL, align="right")
    score = ui.cut_right(row, 90, 16)
    for side, place in zip(_SIDES, ui.columns(ui.centred(score, 64, 26), 2), strict=True):
        ui.badge(side, place.center, summary.score.get(side, 0))
    ui.text(_progress(summary), ui.cut_right(row, 150, 16), theme.STRONG, theme.SIDE_TEXT.get(summary.winner or ""))
    title, detail = ui.rows(row, 2, 0)
    ui.text(_title(file), title, theme.LABEL)
    blue, red = (Run(summary.players.get(side, "").title(), theme.SIDE_TEXT[side]) for side in _SIDES)
    ui.text([Run(f"{summary.scenario}: " if summary.name else ""), blue, Run(" against "), red], detail, theme.DETAIL)


def _progress(summary: Summary) -> str:
    if summary.winner:
        return f"{'Drawn' if summary.winner == 'draw' else summary.winner.title() + ' won'} in round {summary.round}"
    return f"Round {summary.round} of {summary.rounds}"


def _when(saved: datetime) -> str:
    try:
        local = saved.astimezone()
    except (OverflowError, ValueError, OSError):
        local = saved
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - local.date()).days, f"{local.day} {local:%b %Y}")
    return f"{day}, {local:%H:%M}"
