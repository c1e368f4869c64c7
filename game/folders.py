"""Where the game's own files and the player's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the content inside the package; a checkout has it alongside.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def user_folder() -> Path:
    """Where saves, settings, armies and tables are kept. `RABBLE_HOME` moves it. It may not exist yet."""
    return Path(os.environ.get("RABBLE_HOME") or platformdirs.user_data_dir("rank-and-rabble", appauthor=False))
