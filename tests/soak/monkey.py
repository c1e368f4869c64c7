"""A seeded monkey at the window: `python -m tests.soak.monkey --actions 100000`.

It uses the display that it is given (SDL_VIDEODRIVER=dummy needs none), and can touch no file outside a scratch folder.
"""

import importlib
import os
import pkgutil
import random
import tempfile
import time
import traceback
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pygame
import typer

import game.ui
from game.content.saves.folder import saves_folder
from game.content.saves.format import read_save
from game.content.saves.verify import first_disagreement
from game.ui.routes import open_app
from game.ui.screen import Screen
from game.ui.screens.title import Title
from game.ui.table.view import TableView
from tests.soak.battles import PROJECT
from tests.soak.scratch import fenced, stock
from tests.ui.driver import Driver

KEYS = [
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-[]?,.",
    *["Enter", "Space"] * 6,
    *["Esc", "Tab", "Del", "Backspace", "Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDn", "F1", "F2"],
    *["Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+S", "Ctrl+A", "Ctrl+D", "Ctrl+O", "Ctrl+N", "Shift+Tab"],
]
TEXTS = ["orc", "12", "-1", "1e99", "", " ", "<b>&amp;", '"; =1+1', "a/b", "é中😀", "W" * 90, "mob", "x.toml"]
SIZES = [(1024, 576), (1280, 720), (1366, 768), (1024, 1000), (1700, 600), (1920, 1080)]
LEAVING = ("Quit", "Back", "Close", "Cancel", "Leave", "Title", "Main menu")
# Actions on one kind of screen in a sitting, after which the monkey tries to leave it.
PATIENCE = {
    "BattleScreen": 700,
    "Editor": 500,
    "CampaignBattle": 300,
    "CampaignMap": 120,
    "Camp": 120,
    "GuidedBattle": 200,
    "Sandbox": 120,
    "Muster": 120,
    "SheetImport": 200,
    "FactionEditor": 200,
    "Replay": 150,
    "Rulebook": 120,
    "Briefing": 8,
    "Switches": 20,
    "Specialists": 20,
    "Menu": 30,
    "Help": 6,
    "Options": 20,
    "Title": 999,
    "Dialog": 999,
}


@dataclass
class Tally:
    actions: Counter = field(default_factory=Counter)
    screens: Counter = field(default_factory=Counter)
    crashes: dict = field(default_factory=dict)


class Monkey:
    """It prefers widgets that it has seldom tried, and is slow to leave a screen, or it would never get far."""

    def __init__(self, seed, tally, workers, files):
        self.workers, self.files = workers, files
        self.rng, self.tally, self.tried = random.Random(seed), tally, Counter()

    def visit(self, actions):
        """One sitting, from the title screen until the game quits or the actions are spent."""
        app = open_app(self.rng.choice(SIZES[:2]), self.workers)
        try:
            pygame.event.clear()
            app.push(Title())
            app.frame(0)
            player, stayed = Driver(app), Counter()
            while app.running and app.screens and (left := actions - stayed.total()):
                if app.screen.animating and self.rng.random() < 0.4:
                    player.frames(dt=self.rng.choice([0.1, 1, 3]))
                screen = type(app.screen).__name__
                done = self._burst(player, screen, left, bored=stayed[screen] > PATIENCE.get(screen, 60))
                stayed[screen] += done
                self.tally.screens[screen] += done
        finally:
            app.close()

    def _burst(self, player, screen, most, bored):
        """Several actions between two frames, as on a slow machine, or one with a frame for each event. How many."""
        # On the title, blind keys would nearly always take the same door.
        if bored or (screen == "Title" and self.rng.random() < 0.9):
            deed = self.leave if bored else self.press_widget
            self.tally.actions[deed.__name__] += 1
            with player.one_frame():
                deed(player)
            return 1
        count = min(most, self.rng.choice([1, 2, 3, 4, 6]))
        with nullcontext() if count == 1 and self.rng.random() < 0.5 else player.one_frame():
            for _ in range(count):
                self._act(player)
        return count

    def _act(self, player):
        deeds = {
            self.press_widget: 26,
            self.click: 20,
            self.drag: 14,
            self.handle_unit: 10,
            self.shortcut: 8,
            self.key: 14,
            self.wheel: 4,
            self.write: 2,
            self.hover: 2,
            self.resize: 0.2,
            self.drop_file: 0.4,
        }
        (deed,) = self.rng.choices(list(deeds), list(deeds.values()))
        self.tally.actions[deed.__name__] += 1
        modifier = self.rng.choice(["Shift", "Ctrl", "Alt"])
        with player.holding(modifier) if self.rng.random() < 0.06 else nullcontext():
            deed(player)

    def _anywhere(self, player):
        width, height = player.app.surface.size
        return self.rng.uniform(-10, width + 10), self.rng.uniform(-10, height + 10)

    def _pick(self, player, widgets):
        screen = type(player.app.screen)
        weights = [
            (0.05 if spot.label.startswith(LEAVING) or spot.disabled else 1)
            / (1 + self.tried[screen, spot.label]) ** 0.5
            for spot in widgets
        ]
        (spot,) = self.rng.choices(widgets, weights)
        self.tried[screen, spot.label] += 1
        return spot

    def leave(self, player):
        ways_out = [spot.rect.center for spot in player.widgets if spot.label.startswith(LEAVING)]
        if ways_out and self.rng.random() < 0.5:
            player.click(self.rng.choice(ways_out))
        else:
            player.key("Esc")

    def press_widget(self, player):
        if player.widgets:
            rect = self._pick(player, player.widgets).rect
            player.click((self.rng.randrange(rect.left, rect.right), self.rng.randrange(rect.top, rect.bottom)))

    def shortcut(self, player):
        if keyed := [spot for spot in player.app.ui.router.spots if spot.key]:
            player.key(self._pick(player, keyed).key)

    def click(self, player):
        player.click(self._anywhere(player), button=self.rng.choice([1, 1, 1, 1, 2, 3]))

    def drag(self, player, start=None):
        start = pygame.Vector2(start or self._anywhere(player))
        end = start + pygame.Vector2(self.rng.expovariate(1 / 90), 0).rotate(self.rng.uniform(0, 360))
        button = self.rng.choice([1] * 6 + [2, 3])
        player.move(start)
        player.press(button)
        player.move(start.lerp(end, 0.5))
        if self.rng.random() < 0.2:
            self.rng.choice([self.key, self.wheel, self.click])(player)
        player.move(end)
        player.release(button)

    def handle_unit(self, player):
        """Blind clicks seldom land on a base."""
        bases = bases_on_show(player.app.screen)
        if bases and self.rng.random() < 0.4:
            player.click(self.rng.choice(bases))
        else:
            self.drag(player, self.rng.choice(bases) if bases else None)

    def key(self, player):
        player.key(self.rng.choice(KEYS))

    def wheel(self, player):
        player.wheel(self.rng.choice([-10, -3, -1, 1, 3, 10]), self._anywhere(player))

    def write(self, player):
        if fields := [spot for spot in player.widgets if spot.kind == "field"]:
            player.click(self.rng.choice(fields).rect.center)
        player.type(self.rng.choice(TEXTS)[: None if fields else 3])

    def hover(self, player):
        player.move(self.rng.choice(player.widgets).rect.center if player.widgets else self._anywhere(player))

    def drop_file(self, player):
        player.post(pygame.DROPFILE, file=str(self.rng.choice(self.files)))

    def resize(self, player):
        player.resize(*self.rng.choice(SIZES))


def bases_on_show(screen):
    """Where the bases are on any screen with a table; those of the active unit many times over."""
    view, record = getattr(screen, "view", None), getattr(screen, "record", None)
    if not isinstance(view, TableView):
        return []
    units = list(record.battle.units.values()) if record else list(view.scenario.units)
    if record and record.battle.active:
        units += [record.battle.active] * len(units)
    return [view.camera.to_screen(base.at) for unit in units for base in unit.bases]


def check_saves(since):
    """Whatever was played must have left a save that opens, and that the rules agree with."""
    for path in saves_folder().glob("*.json"):
        if path.stat().st_mtime > since:
            assert first_disagreement(read_save(path)) is None


def rampage(seed, actions, scratch, workers=False, sitting=1_000):
    tally = Tally()
    with fenced(scratch):
        monkey = Monkey(seed, tally, workers, stock(scratch))
        while (left := actions - tally.actions.total()) > 0:
            try:
                began = time.time()
                monkey.visit(min(left, sitting // monkey.rng.choice([1, 3, 5, 8])))
                check_saves(since=began)
            except Exception as error:
                tally.actions["crashed"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                if (place.filename, place.lineno) not in tally.crashes:
                    story = f"Action {tally.actions.total()}: {traceback.format_exc(-6)}"
                    tally.crashes[place.filename, place.lineno] = story
                    print(story, flush=True)
    return tally


def kinds_of(screen):
    for kind in screen.__subclasses__():
        yield kind.__name__
        yield from kinds_of(kind)


def main(actions: int = 100_000, seed: int = 1, workers: bool = False):
    """With --workers the art is painted and the computer thinks in other processes, and a seed no longer repeats."""
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    # The game's own processes start in the scratch folder, and must find this module again.
    os.environ["PYTHONPATH"] = str(PROJECT)
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)
    with tempfile.TemporaryDirectory() as scratch, suppress(KeyboardInterrupt):
        tally = rampage(seed, actions, Path(scratch), workers)
        print(f"{tally.actions.total():,} actions in {time.process_time():.0f} s of CPU: {dict(tally.actions)}")
        print(f"On screens: {dict(tally.screens.most_common())}")
        print(f"Not reached: {sorted(set(kinds_of(Screen)) - tally.screens.keys()) or 'none'}")
        print(f"{len(tally.crashes)} different crashes")
        raise typer.Exit(bool(tally.crashes))


if __name__ == "__main__":
    typer.run(main)
