"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.content.saves.folder import latest_unfinished
from game.content.scenarios import load_scenario
from game.geometry.shapes import Bounds
from game.rules.battle import begin
from game.ui.kit import Ui, theme
from game.ui.screen import Screen
from game.ui.screens.options import Options
from game.ui.table.view import TableView

_CREDIT = "Rules after Wrath & Glory, Fantastic Battles and a 2009 homebrew skirmish game. Affiliated with none."
_BACKDROP = "crossroads"
_PANEL = theme.Finish("#1f1b17", None, "#120f0d", 0)


class _MenuItem(NamedTuple):
    label: str
    icon: str
    key: str
    go: Callable[[], object]
    tip: str = ""
    aside: str = ""  # Written on the button, at its right.


class Title(Screen):
    covers_window = True

    def opened(self) -> None:
        self._battle = begin(load_scenario(_BACKDROP), 0)
        self._view = TableView(self.app.studio, self._battle.scenario)
        self.resumed()

    def resumed(self) -> None:
        self._unfinished = latest_unfinished()

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self.app.go.open_dropped(Path(event.file))

    def draw(self, ui: Ui) -> None:
        table = ui.rect
        column = ui.cut_left(table, 540)
        self._draw_backdrop(ui, table)
        ui.panel(column, _PANEL)
        ui.rule((column.right - 1, 0), (column.right - 1, column.bottom), theme.BRASS)
        body = ui.inset(column, 60, 24)
        ui.paragraph(_CREDIT, ui.cut_bottom(body, 36), theme.SMALL, theme.FAINT)
        first, rest = self._menu_items()
        body = ui.centred(body, 420, 150 + 60 * len(first) + 50 * len(rest[::2]) + 20)
        ui.text("Rank & Rabble", ui.cut_top(body, 70), theme.BANNER._replace(size=52), align="centre")
        ui.text("Squads, mobs and hordes on one table", ui.cut_top(body, 26, 22), theme.PROSE, theme.MUTED, "centre")
        line = ui.cut_top(body, 2, 30)
        ui.rule(line.topleft, line.topright, theme.BRASS)
        ui.diamond(line.midtop, 12)
        places = [ui.cut_top(body, 50, 10) for _ in first]
        ui.cut_top(body, 20)
        for number in range(0, len(rest), 2):
            places += ui.columns(ui.cut_top(body, 40, 10), len(rest[number : number + 2]), 10)
        for number, (item, place) in enumerate(zip(first + rest, places, strict=True)):
            if ui.button(place, item.label, icon=item.icon, key=item.key, tip=item.tip, primary=number == 0):
                item.go()
            if item.aside:
                room = ui.inset(place, 48, 0)
                ui.cut_left(room, 120)
                ui.text(item.aside, room, theme.DETAIL, theme.ON_GOLD, "right")
        if ui.shortcut("Enter"):
            first[0].go()

    def _menu_items(self) -> tuple[list[_MenuItem], list[_MenuItem]]:
        """The ways into a battle, the likeliest first; and the rest, in pairs."""
        app = self.app
        first = [
            _MenuItem(
                "Play a battle",
                "fight",
                "P",
                app.go.choose_scenario,
                "Against the computer, or a friend.",
            ),
            _MenuItem(
                "Quick battle",
                "dice",
                "B",
                app.go.quick_battle,
                "A new table and two new armies, at once.",
            ),
            _MenuItem("Campaigns", "shield", "A", app.go.open_campaigns, "Five battles, and one army to fight them."),
        ]
        guided = _MenuItem(
            "Learn to play",
            "hint",
            "L",
            app.go.start_guided_battle,
            "Three short guided battles: squads, mobs and hordes.",
        )
        first.insert(len(first) if app.settings.guided_battle_done else 0, guided)
        if self._unfinished:
            path, summary = self._unfinished
            progress = f"{summary.scenario}, round {summary.round} of {summary.rounds}"
            first.insert(
                0, _MenuItem("Continue", "play", "C", partial(app.go.continue_battle, path), f"{progress}.", progress)
            )
        return first, [
            _MenuItem("Skirmish", "flag", "S", app.go.open_skirmish, "Muster your own army, and deploy it."),
            _MenuItem("Challenges", "aim", "H", app.go.open_challenges, "Positions of a round or two, to solve."),
            _MenuItem("Rulebook", "book", "F1", app.go.open_rulebook, "Every rule, shown on the table."),
            _MenuItem("Saved battles", "folder", "V", app.go.open_saves, "Resume, replay or write a report."),
            _MenuItem(
                "Table editor",
                "edit",
                "E",
                app.go.open_editor,
                "Lay out a table, or import a battlemap.",
            ),
            _MenuItem("Options", "gear", "O", partial(app.push, Options())),
            _MenuItem("Keys", "help", "?", app.go.open_help),
            _MenuItem("Quit", "close", "Q", app.quit),
        ]

    def _draw_backdrop(self, ui: Ui, rect: Rect) -> None:
        """A close view of a battle about to begin, which fills the rect whatever its shape."""
        camera, (width, height) = self._view.camera, self._battle.scenario.table.size
        ppi = 1.08 * max(rect.width / width, rect.height / height)
        camera.place(rect)
        half_width, half_height = rect.width / ppi / 2, rect.height / ppi / 2
        camera.frame(
            Bounds(width / 2 - half_width, height / 2 - half_height, width / 2 + half_width, height / 2 + half_height)
        )
        with self._view.drawing(ui, rect, framed=False) as pen:
            self._view.draw_units(pen, self._battle.units.values())
