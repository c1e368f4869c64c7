"""Gathers all that an army, a faction, a scenario or a save needs into one file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.content.drafts import Draft, open_draft
from game.content.factions import bundled_factions, gather_profiles, name_from, read_faction
from game.content.file_types import is_save, kind_of
from game.content.files import BadFile, read_bytes, suggestion
from game.content.library import Listed, all_factions, all_tables, own_armies
from game.content.saves.folder import saved_battles
from game.content.saves.format import MAX_SAVE_BYTES, decode_save
from game.content.scenarios import profiles_of
from game.content.sharing.archive import SUFFIX, Contents, Kind, pack, picture_name
from game.content.skirmish.armies import Army, read_army, self_contained
from game.content.writing import file_name, free_path, readable_toml, write_file
from game.folders import user_folder


class Export(NamedTuple):
    name: str
    contents: Contents


def export_army(army: Army) -> Export:
    name = army.name.strip() or f"Army of {army.points} points"
    return Export(name, Contents("army", readable_toml(self_contained(replace(army, name=name)), Path(name))))


def export_scenario(draft: Draft) -> Export:
    """Of the player's own factions, it takes only the profiles that its units name."""
    file, called = draft.file, Path(draft.file.name)
    factions = tuple(name for name in file.factions if name.lower() in bundled_factions())
    bundled = gather_profiles(factions, {}, called)
    named = {id for unit in file.units for id in (unit.profile, unit.leader, *unit.specialists)}
    profiles = {
        id: profile
        for id, profile in profiles_of(file, called).items()
        if id in file.profiles or (id in named and bundled.get(id) != profile)
    }
    picture = picture_name(draft.picture) if draft.picture else None
    text = readable_toml(replace(file, factions=factions, profiles=profiles, picture=picture), called)
    return Export(file.name, Contents("scenario", text, draft.picture))


def export_file(path: Path) -> Export:
    """Any of the four kinds. Raises `BadFile`."""
    if is_save(path):
        data = read_bytes(path, MAX_SAVE_BYTES)
        summary, _ = decode_save(data, path)
        return Export(summary.name or f"{summary.scenario}, round {summary.round}", Contents("save", data))
    match "shared file" if path.suffix.lower() == SUFFIX else kind_of(path):
        case "army":
            return export_army(read_army(path))
        case "scenario":
            return export_scenario(open_draft(path))
        case "faction":
            faction = read_faction(path)
            faction = replace(faction, name=faction.name or name_from(path))
            return Export(faction.name, Contents("faction", readable_toml(faction, path)))
        case "campaign":
            raise BadFile(path, "", "is a campaign; send the file as it is, with any faction file that it names")
        case other:
            raise BadFile(path, "", f"is a {other}; `rabble import` brings it into the game")


def write_export(export: Export, out: Path | None = None, overwrite: bool = False) -> Path:
    """With no `out`, it goes to a free name in the player's folder `shared`. Raises `FileExists` or `BadFile`."""
    out = out or free_path(user_folder() / "shared" / file_name(export.name, SUFFIX))
    write_file(out, pack(export.contents), overwrite)
    return out


def find_to_share(name: str) -> Path:
    """A file, or the name or id of one thing that the game lists. Raises `BadFile`."""
    if len(Path(name).parts) != 1 or os.path.isfile(name):
        return Path(name)
    saves = saved_battles()[0]
    known: list[tuple[Kind, str, Path]] = [("save", saved.summary.name, saved.path) for saved in saves]
    lists: dict[Kind, Sequence[Listed[Any]]] = {
        "army": own_armies(),
        "faction": all_factions(),
        "scenario": all_tables(),
    }
    known += [(kind, each.name, each.path) for kind, listed in lists.items() for each in listed]
    wanted = name.strip().casefold()
    found = [
        (kind, path)
        for kind, title, path in known
        if wanted and wanted in (title.casefold(), path.stem.casefold(), path.name.casefold())
    ]
    if len(found) > 1:
        choices = " or ".join(f"the {kind} {path}" for kind, path in found[:5])
        raise BadFile(name, "", f"could mean {choices}; give the file that you mean")
    if not found:
        hint = suggestion(name, [title for _, title, _ in known if title], "names")
        raise BadFile(name, "", f"is neither a file nor an army, a faction, a scenario or a save; {hint}")
    return found[0][1]
