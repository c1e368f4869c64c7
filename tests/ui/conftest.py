import pygame
import pytest

from game.ui.routes import open_app
from tests.ui.driver import Driver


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
