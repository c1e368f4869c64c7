"""Where in the user folder each kind of the player's own files is kept."""

from pathlib import Path
from typing import Literal

from game.content.writing import file_name
from game.folders import user_folder

# A table is a scenario without units, and is kept with them.
Subfolder = Literal["scenarios", "factions", "armies", "campaigns"]


def own_folder(subfolder: Subfolder) -> Path:
    return user_folder() / subfolder


def own_path(subfolder: Subfolder, name: str) -> Path:
    """Where a file of that name belongs. It may be taken: see `free_path`."""
    return own_folder(subfolder) / file_name(name)
