"""A scenario that is being worked on: opened, checked and saved, whether or not it keeps the rules yet."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.factions import check_profiles, faction_references, gather_profiles
from game.content.files import BadFile, read_bytes
from game.content.pictures import picture_suffix
from game.content.scenario_builder import Fault, assemble
from game.content.scenarios import picture_of, read_scenario_file
from game.content.schema import ScenarioFile
from game.content.typed_loading import convert
from game.content.writing import FileExists, file_name, free_path, readable_toml, write_file
from game.rules.profiles import Profile
from game.rules.scenario import Scenario

_NOWHERE = Path("draft")


class Draft(Struct, frozen=True):
    """It needs no folder: it holds its picture, whatever `file.picture` says, and names faction files in full."""

    file: ScenarioFile
    picture: bytes | None = None


class Review(NamedTuple):
    """`scenario` is whole if there are no faults; otherwise it is good for drawing, and lacks what cannot be made."""

    scenario: Scenario
    faults: list[Fault]


def open_draft(path: Path) -> Draft:
    """Raises `BadFile` if it cannot be read, but not for breaking a rule."""
    draft, lost = open_despite_picture(path)
    if lost:
        raise lost
    return draft


def open_despite_picture(path: Path) -> tuple[Draft, BadFile | None]:
    """As `open_draft`; but if its picture is gone or is no picture, it comes without one, and with the reason."""
    file = read_scenario_file(path)
    bare = replace(file, factions=faction_references(file.factions, path), picture=None)
    try:
        return Draft(bare, picture_of(file, path)), None
    except BadFile as error:
        return Draft(bare), error


def review(draft: Draft, most: int | None = None) -> Review:
    """Every reason for which it would be refused once saved, one to a unit, stopping after `most`. Never raises."""
    file, faults = draft.file, []
    profiles: dict[str, Profile] = {}
    for name in file.factions:
        try:
            profiles |= gather_profiles([name], {}, _NOWHERE)
        except BadFile as error:
            faults.append(Fault("file", "", "factions", error.cause if error.file == _NOWHERE else str(error)))
    for id, profile in file.profiles.items():
        try:
            check_profiles({id: convert(msgspec.to_builtins(profile), Profile, _NOWHERE, f"profiles.{id}")}, _NOWHERE)
        except BadFile as error:
            faults.append(Fault("profile", id, error.place, error.cause))
    scenario, breaks = assemble(file, profiles | file.profiles, draft.picture)
    faults += islice(breaks, most)
    if not faults:
        try:
            convert(msgspec.to_builtins(file), ScenarioFile, _NOWHERE)
        except BadFile as error:
            faults.append(Fault("file", "", error.place, error.cause))
    return Review(scenario, faults)


def save_draft(draft: Draft, path: Path, overwrite: bool = False) -> Path | None:
    """Raises `FileExists` or `BadFile`. Returns the picture's file, which lies beside it and never replaces another."""
    if os.path.isfile(path) and not overwrite:
        raise FileExists(path)
    beside = _picture_path(draft.picture, path) if draft.picture else None
    factions = faction_references(draft.file.factions, _NOWHERE, path)
    text = readable_toml(replace(draft.file, factions=factions, picture=beside.name if beside else None), path)
    fresh = beside if beside and not os.path.exists(beside) else None
    if fresh and draft.picture:
        write_file(fresh, draft.picture)
    try:
        write_file(path, text, overwrite)
    except BadFile:
        if fresh:
            fresh.unlink()
        raise
    return beside


def _picture_path(picture: bytes, path: Path) -> Path:
    """One that holds this very picture already, or else a free one."""
    wanted = path.parent / file_name(path.stem, picture_suffix(picture))
    for there in sorted(filter(os.path.isfile, path.parent.glob(f"{wanted.stem}*{wanted.suffix}"))):
        with suppress(BadFile):
            if read_bytes(there, len(picture)) == picture:
                return there
    return free_path(wanted)
