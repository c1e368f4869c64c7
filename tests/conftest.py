import gc
import logging
import os
from logging.handlers import BufferingHandler

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


def pytest_collection_finish():
    """Otherwise collecting garbage takes a tenth of the run, mostly in walking the modules and the tests themselves."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own saves or settings."""
    monkeypatch.setenv("RABBLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def logged_errors():
    """What the game logs and plays on from, such as a computer player's bad order, fails the test.

    A test that causes such an error on purpose clears this list.
    """
    handler = BufferingHandler(capacity=1_000_000)
    handler.setLevel(logging.ERROR)
    logging.getLogger("game").addHandler(handler)
    yield handler.buffer
    logging.getLogger("game").removeHandler(handler)
    assert not handler.buffer, handler.format(handler.buffer[0])
