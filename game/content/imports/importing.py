"""Makes one of the game's own files of any file that a player brings."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.drafts import Draft, open_draft, save_draft
from game.content.factions import read_faction
from game.content.file_types import FileKind, kind_of
from game.content.files import BadFile
from game.content.imports.battlemaps import Imported, import_battlemap, import_picture
from game.content.imports.checking import check_file, offers, profile_warnings, unknown_figures
from game.content.imports.sheet_to_faction import BadFiles, SheetChoices, adjusted, brought_up_to_date, settle
from game.content.own_factions import changes
from game.content.pictures import read_picture
from game.content.scenarios import profiles_of
from game.content.schema import FactionFile
from game.content.skirmish.armies import read_army, save_army
from game.content.user_paths import Subfolder, own_folder, own_path
from game.content.writing import free_path, write_toml
from game.geometry.shapes import Point
from game.rules.wording import counted

_SUBFOLDERS: dict[FileKind, Subfolder] = {"faction": "factions", "army": "armies"}
_AS_IT_IS = SheetChoices()
_GUESSED = (
    "The walls part the map, and the zones and objectives are in what looks like the inside. To choose another part, "
    "give --inside X,Y, in cells from the top left corner, or point at it with the editor's Zone tool."
)


class ImportedFile(NamedTuple):
    """What an import wrote, and what the player should know of it."""

    subfolder: Subfolder
    path: Path
    notes: list[str]
    warnings: list[str]


def import_file(
    source: Path,
    out: Path | None = None,
    *,
    inches_per_cell: float = 1.0,
    width: float | None = None,
    inside: Point | None = None,
    overwrite: bool = False,
    choices: SheetChoices = _AS_IT_IS,
) -> ImportedFile:
    """With no `out`, it goes to a free name in the user folder. Raises `FileExists` or `BadFile`."""
    kind = kind_of(source)
    if kind == "campaign":
        raise BadFile(source, "", f"is a campaign: `rabble campaign` plays it, or put it in {own_folder('campaigns')}")
    if kind == "sheet":
        return _import_sheet(source, out, overwrite, choices)
    subfolder = _SUBFOLDERS.get(kind, "scenarios")
    out = out or free_path(own_path(subfolder, source.stem))
    if subfolder == "scenarios":
        draft, notes, warnings, guessed = _table(source, kind, inches_per_cell, width, inside)
        warnings += [_GUESSED] * guessed
        beside = save_draft(draft, out, overwrite)
        what = "a scenario on a table" if draft.file.units else "a table"
        made = f'Wrote {out}: {what} of {draft.file.size[0]:g}" x {draft.file.size[1]:g}"'
        return ImportedFile(
            subfolder, out, [made + (f", with its picture in {beside.name}." if beside else "."), *notes], warnings
        )
    if kind == "army":
        army = read_army(source)
        save_army(replace(army, factions=_lasting(army.factions)), out, overwrite)
        return ImportedFile(
            subfolder, out, [f"Wrote {out}: an army of {army.points} points."], unknown_figures(army.profiles)
        )
    faction = read_faction(source)
    return _write_faction(
        replace(faction, profiles=adjusted(faction.profiles, choices.rescale, choices.reprice)), out, overwrite
    )


def _import_sheet(source: Path, out: Path | None, overwrite: bool, choices: SheetChoices) -> ImportedFile:
    sheet, reading, faults, earlier = settle(source, choices)
    if faults:
        raise BadFiles(faults)
    faction, notes = FactionFile(profiles=adjusted(reading.profiles, choices.rescale, choices.reprice)), reading.notes
    if choices.update:
        if not earlier or not earlier.content:
            raise BadFile(source, "--update", "none of your factions was made from this sheet")
        faction, out, overwrite = brought_up_to_date(earlier.content, sheet, faction.profiles), earlier.path, True
        notes = [changes(earlier.content.profiles, faction.profiles), *notes]
    elif earlier and not out:
        notes = [f"You have {earlier.name} already. To update that, and not make another, give --update.", *notes]
    written = _write_faction(faction, out or free_path(own_path("factions", source.stem)), overwrite)
    return written._replace(notes=written.notes + notes, warnings=reading.warnings + written.warnings)


def _write_faction(faction: FactionFile, out: Path, overwrite: bool) -> ImportedFile:
    write_toml(out, faction, overwrite)
    made = f"Wrote {out}: a faction of {counted(len(faction.profiles), 'profile')}."
    return ImportedFile("factions", out, [made], profile_warnings(faction.profiles) + offers(faction.profiles))


def _table(source: Path, kind: FileKind, inches_per_cell: float, width: float | None, inside: Point | None) -> Imported:
    if kind == "battlemap":
        return import_battlemap(source, inches_per_cell, inside)
    if kind == "picture":
        if width is None:
            read_picture(source)
            raise BadFile(source, "", "a picture needs the table's width in inches: give --width")
        return import_picture(source, width)
    verdict = check_file(source)
    if verdict.faults:
        raise verdict.faults[0]
    return Imported(_self_contained(open_draft(source), source), [], verdict.warnings)


def _lasting(factions: Iterable[str]) -> tuple[str, ...]:
    """Those that are bundled or in the user folder. Any other may go with the folder that a download came in."""
    own = own_folder("factions").absolute()
    return tuple(name for name in factions if not name.lower().endswith(".toml") or Path(name).parent == own)


def _self_contained(draft: Draft, source: Path) -> Draft:
    file = draft.file
    if (factions := _lasting(file.factions)) == file.factions:
        return draft
    used = {id for unit in file.units for id in (unit.profile, unit.leader)} | file.profiles.keys()
    profiles = {id: profile for id, profile in profiles_of(file, source).items() if id in used}
    return replace(draft, file=replace(file, factions=factions, profiles=profiles))
