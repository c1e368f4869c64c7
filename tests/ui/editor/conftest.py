import pygame
import pytest

from game.ui.editor import open_editor
from game.ui.editor.screen import Editor
from game.ui.file_browser import Browser
from game.ui.screen import Screen
from tests.content.samples import put
from tests.ui.driver import Driver

PROFILE = {"points": 10, "move": 6, "initiative": 3, "defence": 3, "resilience": 4, "melee": {"dice": 1, "damage": 4}}
AMBUSH = {
    "name": "Ambush",
    "size": [48, 36],
    "rounds": 2,
    "objectives": [[24, 18], [40, 18]],
    "objective_names": ["Well", "Gate"],
    "profiles": {
        "guard": PROFILE | {"role": "goon"},
        "captain": PROFILE | {"role": "hero", "points": 30, "base": 2},
        "levy": PROFILE | {"role": "company", "traits": ["irregular"]},
    },
    "terrain": [{"kind": "water", "polygon": [[4, 14], [12, 14], [12, 22], [4, 22]]}],
    "units": [
        {"id": "guards", "side": "blue", "kind": "squad", "profile": "guard", "models": [[22, 30], [24, 30], [26, 30]]},
        {
            "id": "levy",
            "side": "red",
            "kind": "regiment",
            "profile": "levy",
            "companies": 2,
            "at": [24, 6],
            "facing": 180,
        },
    ],
}


class Maker(Driver):
    """A driver that also works in inches on the editor's table."""

    @property
    def editor(self):
        return next(screen for screen in reversed(self.app.screens) if isinstance(screen, Editor))

    @property
    def file(self):
        return self.editor.document.file

    def spot(self, at):
        return self.editor.view.camera.to_screen(at)

    def tap(self, *spots, button=1):
        for at in spots:
            self.click(self.spot(at), button=button)

    def stroke(self, first, *rest, release=True):
        self.move(self.spot(first))
        self.press()
        for at in rest:
            self.move(self.spot(at))
        if release:
            self.release()

    def fill(self, label, text):
        self.click(label)
        self.key("Ctrl+A")
        self.type(text)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))


@pytest.fixture
def edit(drive, monkeypatch):
    """`edit(path)` opens the editor on a file, over a blank screen."""
    monkeypatch.setattr(Browser, "_last", None)

    def start(path=None):
        maker = Maker(drive(Screen()).app)
        open_editor(maker.app, path)
        maker.frames(2)
        return maker

    return start


@pytest.fixture
def ambush(tmp_path):
    return put(tmp_path / "ambush.toml", AMBUSH)


@pytest.fixture
def maker(edit, ambush):
    return edit(ambush)
