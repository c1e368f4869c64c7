"""Where in the user folder each kind of the player's own files is kept."""

from pathlib import Path
from typing import Literal

from game.content.writing import file_name
from game.folders import user_folder

# A table is a scenario without units, and is kept with them.
Shelf = Literal["scenarios", "factions", "armies", "campaigns"]


def own_folder(shelf: Shelf) -> Path:
    return user_folder() / shelf


def own_path(shelf: Shelf, name: str) -> Path:
    """Where a file of that name belongs. It may be taken: see `free_path`."""
    return own_folder(shelf) / file_name(name)
