"""What the player can pick from: the bundled files, and their own in the user folder."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from game.content.factions import bundled_factions, name_from, read_faction
from game.content.files import BadFile
from game.content.scenarios import build_scenario, bundled_scenarios, read_scenario_file
from game.content.schema import FactionFile, ScenarioFile
from game.content.skirmish.armies import Army, read_army
from game.content.user_paths import Subfolder, own_folder

Content = TypeVar("Content", ScenarioFile, FactionFile, Army)


@dataclass(frozen=True)
class Listed(Generic[Content]):
    """A file that cannot be used has an `error`. It has its `content` too, if it only breaks a rule."""

    path: Path
    name: str
    content: Content | None
    error: str = ""


def own_scenarios() -> list[Listed[ScenarioFile]]:
    """Tables too: those whose content has no units."""
    return _listing(_own("scenarios"), read_scenario_file, build_scenario)


def own_factions() -> list[Listed[FactionFile]]:
    return _listing(_own("factions"), read_faction)


def own_armies() -> list[Listed[Army]]:
    return _listing(_own("armies"), read_army)


def all_tables() -> list[Listed[ScenarioFile]]:
    """The bundled scenarios, then the player's own. Any of them will do as a table."""
    return _listing(bundled_scenarios().values(), read_scenario_file) + own_scenarios()


def all_factions() -> list[Listed[FactionFile]]:
    return _listing(bundled_factions().values(), read_faction) + own_factions()


def last_saved(subfolder: Subfolder, since: float) -> Path | None:
    """The file most lately written, if any has been since that time."""
    return max(
        (path for path in _own(subfolder) if os.path.getmtime(path) >= since), key=os.path.getmtime, default=None
    )


def _own(subfolder: Subfolder) -> list[Path]:
    paths = own_folder(subfolder).glob("[!.]*.[tT][oO][mM][lL]") if os.path.isdir(own_folder(subfolder)) else ()
    return sorted(filter(os.path.isfile, paths), key=lambda path: path.name.casefold())


def _listing(
    paths: Iterable[Path], read: Callable[[Path], Content], check: Callable[[Content, Path], object] | None = None
) -> list[Listed[Content]]:
    listed = []
    for path in paths:
        content, error = None, ""
        try:
            content = read(path)
            if check:
                check(content, path)
        except BadFile as bad:
            error = str(BadFile(Path(bad.file).name, bad.place, bad.cause))
        listed.append(Listed(path, content.name if content and content.name else name_from(path), content, error))
    return listed
