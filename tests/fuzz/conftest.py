import pytest

from game.ui.routes import open_app
from tests.ui.driver import Driver


@pytest.fixture
def window():
    """One window for all of a test's examples."""
    app = open_app((1024, 576), workers=False)
    yield Driver(app)
    app.close()
