"""Opens a friend's file: checks all of it, and then adds it to the player's folder, where it replaces nothing."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from game.content.drafts import Draft, open_draft, review, save_draft
from game.content.factions import bundled_factions, check_profiles, name_from, read_faction
from game.content.file_types import is_save
from game.content.files import BadFile, decode_text, parse_toml, printable, read_bytes, shown
from game.content.pictures import table_ready
from game.content.saves.folder import saves_folder
from game.content.saves.format import MAX_SAVE_BYTES, decode_save, write_save
from game.content.scenarios import scenario_file_from
from game.content.schema import ArmyFile, FactionFile
from game.content.sharing.archive import SUFFIX, Contents, Kind, unpack
from game.content.skirmish.armies import army_from, read_army, save_army
from game.content.typed_loading import convert
from game.content.user_paths import Subfolder, own_path
from game.content.writing import file_name, write_toml
from game.rules.wording import counted

T = TypeVar("T")
_PLACES: dict[Kind, str] = {
    "army": "saved armies",
    "faction": "factions",
    "scenario": "scenarios and tables",
    "save": "saved battles",
}
# Leaves room for a number within the limit of a name.
_LONGEST_NUMBERED = 70


class Opened(NamedTuple):
    """`about` says what it is, such as "an army of 500 points". `fault` is a rule that a scenario still breaks."""

    kind: Kind
    name: str
    path: Path
    is_new: bool
    about: str
    fault: str = ""

    def __str__(self) -> str:
        when = "is now" if self.is_new else "was already"
        fault = f" It cannot be played until it is mended: {self.fault}" if self.fault else ""
        return printable(f"“{self.name}”, {self.about}, {when} among your {_PLACES[self.kind]}.{fault}")


class Checked(NamedTuple):
    """`keep` adds it to the player's folder, and gives its name, its file and whether that is new."""

    kind: Kind
    about: str
    keep: Callable[[], tuple[str, Path, bool]]
    fault: str = ""


def is_shared(path: Path) -> bool:
    """A save needs no other file, so a plain one will do as well."""
    return path.suffix.lower() == SUFFIX or is_save(path)


def open_shared(path: Path) -> Opened:
    """Raises `BadFile`, and then nothing has been written."""
    checked = check_shared(path)
    return Opened(checked.kind, *checked.keep(), checked.about, checked.fault)


def check_shared(path: Path) -> Checked:
    """Writes nothing. Raises `BadFile`."""
    contents = unpack(path) if path.suffix.lower() == SUFFIX else Contents("save", read_bytes(path, MAX_SAVE_BYTES))
    checks = {"army": _army, "faction": _faction, "scenario": _scenario, "save": _save}
    return checks[contents.kind](contents, path)


def _army(contents: Contents, source: Path) -> Checked:
    file = convert(_keys(contents, source), ArmyFile, source)
    _check_factions(file.factions, source)
    army = army_from(file, source)
    keep = partial(_keep, "armies", army.name, lambda name: replace(army, name=name), read_army, save_army)
    return Checked("army", f"an army of {army.points} points", keep)


def _faction(contents: Contents, source: Path) -> Checked:
    faction = convert(_keys(contents, source), FactionFile, source)
    check_profiles(faction.profiles, source)
    keep = partial(
        _keep,
        "factions",
        faction.name or name_from(source),
        lambda name: replace(faction, name=name),
        read_faction,
        lambda named, path: write_toml(path, named),
    )
    return Checked("faction", f"a faction of {counted(len(faction.profiles), 'profile')}", keep)


def _scenario(contents: Contents, source: Path) -> Checked:
    file = scenario_file_from(_keys(contents, source), source)
    _check_factions(file.factions, source)
    if file.picture and not contents.picture:
        raise BadFile(source, "picture", f"names {shown(file.picture)}, which is not inside it")
    picture = table_ready(contents.picture, source, "picture")[0] if contents.picture else None
    faults = review(Draft(file, picture), most=1).faults
    keep = partial(
        _keep,
        "scenarios",
        file.name or name_from(source),
        lambda name: Draft(replace(file, name=name, picture=None), picture),
        open_draft,
        save_draft,
    )
    about = f"a scenario with {counted(len(file.units), 'unit')}" if file.units else "a table"
    return Checked("scenario", about, keep, f"{faults[0].place}: {faults[0].cause}" if faults else "")


def _save(contents: Contents, source: Path) -> Checked:
    """It is kept as a named save, so that playing on leaves it as it came, and it never becomes Continue's battle."""
    summary, record = decode_save(contents.data, source)
    name = summary.name or record.start.scenario.name or "Battle"
    path = saves_folder() / file_name(name, f"-{hashlib.sha256(contents.data).hexdigest()[:12]}.json")
    if os.path.abspath(source.parent) == os.path.abspath(saves_folder()) and is_save(source):
        path = source

    def keep() -> tuple[str, Path, bool]:
        if is_new := not os.path.lexists(path):
            write_save(record, path, name)
        return name, path, is_new

    about = "a finished battle" if summary.winner else f"a battle in round {summary.round}"
    return Checked("save", about, keep)


def _keys(contents: Contents, source: Path) -> dict[str, object]:
    return parse_toml(decode_text(contents.data, source), source)


def _check_factions(factions: tuple[str, ...], source: Path) -> None:
    """A friend's file may not make the game read any other file of the player's."""
    for name in factions:
        if name.lower() not in bundled_factions():
            cause = f"names {shown(name)}, which is neither inside it nor a faction of this version of the game"
            raise BadFile(source, "factions", cause)


def _keep(
    subfolder: Subfolder,
    name: str,
    named: Callable[[str], T],
    read: Callable[[Path], T],
    write: Callable[[T, Path], object],
) -> tuple[str, Path, bool]:
    """Its name, its file, and whether that is new. If something else has the name, it gets a number."""
    first = own_path(subfolder, name)
    title, path = name, first
    numbers = count(2)
    while os.path.lexists(path):
        with suppress(BadFile):
            if os.path.isfile(path) and read(path) == named(title):
                return title, path, False
        number = next(numbers)
        title, path = f"{name[:_LONGEST_NUMBERED]} ({number})", first.with_stem(f"{first.stem}-{number}")
    write(named(title), path)
    return title, path, True
