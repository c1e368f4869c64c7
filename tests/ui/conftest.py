from functools import cache

import pygame
import pytest

from game.content.skirmish import plan
from game.ui.routes import open_app
from tests.ui.driver import Driver

_generated = cache(plan.generate_table)


@pytest.fixture(autouse=True)
def tables_generated_once(monkeypatch):
    """Most skirmishes in these tests begin on the same table."""
    monkeypatch.setattr(plan, "generate_table", _generated)


@pytest.fixture
def drive():
    """`drive(screen, size=(1280, 720))` opens a window on the screen and returns its Driver."""
    apps = []

    def start(screen, size=(1280, 720)):
        app = open_app(size, workers=False)
        apps.append(app)
        pygame.event.clear()
        app.push(screen)
        app.frame(0)
        return Driver(app)

    yield start
    for app in apps:
        app.close()
