import pytest

from game.ui.app import App
from tests.ui.driver import Driver


@pytest.fixture
def window():
    """One window for all of a test's examples."""
    app = App((1024, 576), workers=False)
    yield Driver(app)
    app.close()
