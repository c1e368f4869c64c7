"""Keeps a campaign's progress in the user folder.

A battle is settled by one write, which both pays its reward and forgets that it was under way. Until that write the
battle's own save holds the result. So a kill at any moment neither loses the reward nor repeats it.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.content.campaigns.aftermath import after_battle
from game.content.campaigns.battles import scenario_for
from game.content.campaigns.campaign import faults_in, named_factions, why_not_a_unit
from game.content.campaigns.progress import Level, Progress, UnderWay
from game.content.files import BadFile, read_text
from game.content.saves.folder import fresh_path, saved_battles, saves_folder
from game.content.saves.format import read_save, write_save
from game.content.user_paths import own_folder
from game.content.writing import write_file
from game.rules.battle import begin
from game.rules.record import Record

FORMAT = "rank-and-rabble campaign"
VERSION = 1
MAX_BYTES = 50_000_000


class _Mark(msgspec.Struct):
    format: str
    version: int


class _ProgressFile(_Mark):
    progress: Progress


class Saved(NamedTuple):
    path: Path
    progress: Progress


class SavedBattle(NamedTuple):
    path: Path
    record: Record


def new_save(progress: Progress) -> Saved:
    """Raises `BadFile`."""
    return keep(fresh_path(own_folder("campaigns"), progress.campaign.file.name), progress)


def keep(path: Path, progress: Progress) -> Saved:
    """Whole or not at all. Raises `BadFile`."""
    write_file(path, msgspec.json.encode(_ProgressFile(FORMAT, VERSION, progress)), overwrite=True)
    return Saved(path, progress)


def read_progress(path: Path) -> Progress:
    """Raises `BadFile`."""
    text = read_text(path, MAX_BYTES)
    try:
        mark = msgspec.json.decode(text, type=_Mark)
        if mark.format != FORMAT:
            raise BadFile(path, "", "is not a campaign's progress")
        if mark.version > VERSION:
            newer = f"format {mark.version}; this one reads up to {VERSION}"
            raise BadFile(path, "", f"was saved by a newer version of the game ({newer})")
        progress = msgspec.json.decode(text, type=_ProgressFile).progress
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile(path, "", f"is damaged: {str(error)[:200]}") from None
    for cause in _nonsense_in(progress):
        raise BadFile(path, "", f"is damaged: {cause}")
    return progress


def saved_campaigns() -> tuple[list[Saved], list[BadFile]]:
    """The latest played first, and an error for each file that cannot be read."""
    saves, faults = [], []
    paths = filter(os.path.isfile, own_folder("campaigns").glob("*.json"))
    for path in sorted(paths, key=os.path.getmtime, reverse=True):
        try:
            saves.append(Saved(path, read_progress(path)))
        except BadFile as fault:
            faults.append(fault)
    return saves, faults


def begin_battle(saved: Saved, choice: int, blue: Level) -> tuple[Saved, SavedBattle]:
    """Raises `BadFile`, and then the progress is as it was."""
    progress, dice = saved.progress, secrets.randbits(48)
    scenario = scenario_for(progress, choice)
    record = Record(begin(scenario, dice), {"blue": blue, "red": progress.level})
    write_save(record, path := fresh_path(saves_folder(), scenario.name))
    begun = keep(saved.path, replace(progress, under_way=UnderWay(choice, dice, scenario.name, path.name)))
    return begun, SavedBattle(path, record)


def battle_under_way(progress: Progress) -> SavedBattle | None:
    """None if there is no such battle, or its autosave has been deleted or damaged."""
    if not (under_way := progress.under_way):
        return None
    for path, summary in sorted(saved_battles()[0], key=lambda saved: saved.path.name != under_way.file):
        if summary.scenario == under_way.title and not summary.name:
            with suppress(BadFile):
                if (record := read_save(path)).start.dice.seed == under_way.dice:
                    return SavedBattle(path, record)
    return None


def campaign_fought_in(save: Path) -> Saved | None:
    """The one whose battle under way is in that file."""
    saves = saved_campaigns()[0]
    return next((each for each in saves if (battle := each.progress.under_way) and battle.file == save.name), None)


def caught_up(progress: Progress, record: Record | None) -> Progress:
    """With the battle under way settled if the record shows it over, or on offer again if there is no record."""
    if progress.under_way and record is None:
        return replace(progress, under_way=None)
    if progress.under_way and record and record.battle.winner:
        return after_battle(progress, progress.under_way.choice, record)
    return progress


def _nonsense_in(progress: Progress) -> Iterator[str]:
    """Each check relies on those before it."""
    campaign, chapters = progress.campaign, progress.campaign.file.chapters
    named = [name for _, name in named_factions(campaign.file)] + [army.faction for army in progress.armies.values()]
    if not all(name in campaign.factions and campaign.factions[name].profiles for name in named):
        yield "a faction is missing"
    yield from (f"{place}: {cause}" for place, cause in faults_in(campaign))
    if progress.armies.keys() != ({"blue", "red"} if progress.is_hotseat else {"blue"}):
        yield "its armies do not match its players"
    choices = [each.choice for each in (*progress.fought, progress.under_way) if each]
    if len(choices) > len(chapters) or any(choice >= len(chapters[n].battles) for n, choice in enumerate(choices)):
        yield "it has a battle that its campaign lacks"
    if progress.unread and not progress.fought:
        yield "it has news of a battle that was not fought"
    for each in progress.fought:
        if len(each.score) + len(each.points) < 4 or each.coin.keys() != progress.armies.keys():
            yield "a battle's result lacks a side"
    for side, army in progress.armies.items():
        for veteran in (*army.units, *(fallen.veteran for fallen in army.fallen)):
            if cause := why_not_a_unit(veteran.unit, progress.profiles(side)):
                yield f"{veteran.name}: {cause}"
            if veteran.strength(progress.profiles(side)) <= len(veteran.unit.specialists):
                yield f"{veteran.name} is missing more than it has"
