"""Finds a file on the player's disk, with the mouse alone."""

import ctypes
import os
import string
import sys
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, NamedTuple

import platformdirs
import pygame
from pygame import Event, Rect

from game.content.file_types import MAP_SUFFIXES, PICTURE_SUFFIXES, SHEET_SUFFIXES
from game.content.sharing.archive import SUFFIX
from game.ui.kit import Ui, theme
from game.ui.kit.keys import is_key
from game.ui.screen import Screen

_ROW = 32
_KINDS = {
    **dict.fromkeys(MAP_SUFFIXES, ("Battlemap", "tape")),
    **dict.fromkeys(PICTURE_SUFFIXES, ("Picture", "eye")),
    **dict.fromkeys(SHEET_SUFFIXES, ("Stat sheet", "menu")),
    ".toml": ("Scenario, faction or army", "flag"),
    SUFFIX: ("Shared by a friend", "share"),
}
_FOLDER = ("", "folder")
_FIELD = "Folder or file"
_LONGEST_PATH = 1_000


class _Entry(NamedTuple):
    name: str
    kind: str
    icon: str


def _places() -> dict[str, Path]:
    home = Path(os.path.expanduser("~"))
    places = {
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "Home": home,
        "Working folder": Path(os.path.abspath(os.curdir)),
        "Computer": Path(home.anchor),
    }
    return {name: path for name, path in places.items() if os.path.isdir(path)}


def _drives() -> list[Path]:
    """Windows has no folder above its drives. None is touched here, since an absent network drive is slow to fail."""
    if sys.platform != "win32":
        return []
    present = ctypes.windll.kernel32.GetLogicalDrives()
    return [Path(f"{letter}:\\") for bit, letter in enumerate(string.ascii_uppercase) if present >> bit & 1]


class Browser(Screen):
    """Lists only folders, and files that the game can read."""

    overlay = True
    _last: ClassVar[Path | None] = None

    def __init__(
        self, choose: Callable[[Path], object], endings: tuple[str, ...] = (), start: Path | None = None
    ) -> None:
        """With `endings`, it lists only such files. It opens in `start`, or else where it was last."""
        self.choose, self.places, self._start = choose, _places(), start
        self._kinds = {ending: _KINDS[ending] for ending in endings} or _KINDS

    def opened(self) -> None:
        last = self._start or Browser._last
        self._enter(last if last and os.path.isdir(last) else next(iter(self.places.values())))

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self._go(Path(event.file))
        elif (
            event.type == pygame.KEYDOWN and (letter := getattr(event, "unicode", "")).strip() and letter.isprintable()
        ):
            self._typed = "~" if is_key(event, "~") else letter
            self.app.ui.type_on(_FIELD, len(letter))

    def _go(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        elif os.path.exists(path):
            self.app.pop()
            if not self.app.go.open_shared(path):
                self.choose(path)
        else:
            self.app.toast(f"There is no {path}.", warning=True)

    def _enter(self, folder: Path) -> None:
        self.folder = Browser._last = Path(os.path.abspath(folder))
        self._typed, self.entries = str(self.folder), list[_Entry]()
        self._nothing = "There is no file of the right kind here."
        self.app.ui.scroll_to("Files")
        try:
            for name in os.listdir(folder):
                kind = _FOLDER if os.path.isdir(folder / name) else self._kinds.get(Path(name).suffix.lower())
                if kind and not name.startswith("."):
                    self.entries.append(_Entry(name, *kind))
        except OSError as error:
            self._nothing = f"This folder cannot be read ({error.strerror})."
        self.entries.sort(key=lambda entry: (bool(entry.kind), entry.name.casefold()))
        if self.folder == self.folder.parent:
            self.entries[:0] = [_Entry(str(drive), "Drive", "folder") for drive in _drives() if drive != self.folder]

    def draw(self, ui: Ui) -> None:
        body, wanted = ui.dialog("Import a file", 940, 680), None
        foot, top = ui.cut_bottom(body, 36, 12), ui.cut_top(body, 34, 12)
        at_root = "This is the topmost folder." if self.folder == self.folder.parent else None
        if ui.button(ui.cut_left(top, 190, 12), "Up", icon="up", key="Backspace", disabled=at_root):
            wanted = self.folder.parent
        go = ui.cut_right(top, 100, 6)
        self._typed = ui.field(top, _FIELD, self._typed, limit=_LONGEST_PATH, icon="folder")
        if ui.button(go, "Go", key="Enter"):
            wanted = self.folder / os.path.expanduser(self._typed.strip().strip('"'))
        side = ui.cut_left(body, 190, 12)
        for number, (name, path) in enumerate(self.places.items(), 1):
            if ui.button(ui.cut_top(side, _ROW, 5), name, key=str(number), selected=path == self.folder):
                wanted = path
        wanted = self._draw_entries(ui, body) or wanted
        if ui.button(ui.cut_right(foot, 130, 12), "Cancel", key="Esc"):
            self.app.pop()
        ui.text(
            ", ".join(dict.fromkeys(kind for kind, _ in self._kinds.values())).capitalize()
            + ". Or drop it on the window.",
            foot,
            theme.ASIDE,
        )
        if wanted:
            self._go(wanted)

    def _draw_entries(self, ui: Ui, body: Rect) -> Path | None:
        ui.box(body, theme.WELL)
        clicked = None
        if not self.entries:
            ui.text(self._nothing, body, theme.ASIDE, align="centre")
        for entry, row in ui.listing(ui.inset(body, 5), "Files", self.entries, 34, gap=3):
            if ui.card(row, entry.name):
                clicked = self.folder / entry.name
            inner = ui.inset(row, 10, 0)
            ui.icon(entry.icon, ui.cut_left(inner, 20, 10).center, theme.GOLD if entry.kind else theme.MUTED, 18)
            inner.width -= ui.text(entry.kind, inner, theme.DETAIL, align="right").width + ui.px(10)
            ui.text(entry.name, inner, theme.STRONG if entry.kind else theme.BODY)
        return clicked
