"""Finds campaign files, and reads them."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from game.content.campaigns.schema import BattleEntry, CampaignFile, NamedUnit
from game.content.factions import find_faction, name_from, read_faction
from game.content.files import BadFile, read_toml, suggestion
from game.content.scenario_builder import told
from game.content.schema import FactionFile
from game.content.skirmish.armies import on_parade
from game.content.typed_loading import convert
from game.content.user_paths import own_folder, own_path
from game.folders import ASSETS
from game.rules.profiles import Profile
from game.rules.refusal import Refusal


class Campaign(Struct, frozen=True):
    """It holds the factions that its file names, so that one under way does not change when they do."""

    id: str
    file: CampaignFile
    factions: dict[str, FactionFile]

    def enemy_in(self, battle: BattleEntry) -> str:
        return battle.enemy or self.file.enemy


def bundled_campaigns() -> dict[str, Path]:
    """In the order in which to play them, which the number before each file's id gives."""
    return {path.stem.partition("-")[2]: path for path in sorted((ASSETS / "campaigns").glob("*.toml"))}


def own_campaigns() -> list[Path]:
    return sorted(filter(os.path.isfile, own_folder("campaigns").glob("[!.]*.[tT][oO][mM][lL]")))


def find_campaign(name: str) -> Path:
    """A bundled id, a path, or the name of a file in the user folder. Raises `BadFile`."""
    bundled, path = bundled_campaigns(), Path(name)
    if name.lower() in bundled:
        return bundled[name.lower()]
    if path.suffix or len(path.parts) > 1 or os.path.isfile(path):
        return path
    if os.path.isfile(own := own_path("campaigns", name)):
        return own
    raise BadFile(name, "", f"is neither a file nor a campaign; {suggestion(name, list(bundled), 'campaigns')}")


def read_campaign(path: Path) -> Campaign:
    """Raises `BadFile`."""
    bundled = (id for id, each in bundled_campaigns().items() if each == path)
    return campaign_of(next(bundled, path.name), convert(read_toml(path), CampaignFile, path), path)


def campaign_of(id: str, file: CampaignFile, path: Path) -> Campaign:
    """Raises `BadFile`."""
    factions: dict[str, FactionFile] = {}
    for place, name in named_factions(file):
        if name not in factions:
            try:
                found = find_faction(name, path)
            except BadFile as fault:
                raise BadFile(path, place, fault.cause) from None
            faction = read_faction(found)
            factions[name] = FactionFile(name=faction.name or name_from(found), profiles=faction.profiles)
    campaign = Campaign(id, file, factions)
    for place, cause in faults_in(campaign):
        raise BadFile(path, place, cause)
    return campaign


def named_factions(file: CampaignFile) -> Iterator[tuple[str, str]]:
    """Each with its place in the file."""
    yield from (("faction", file.faction), ("enemy", file.enemy))
    yield from ((f"{place}.enemy", battle.enemy) for place, battle in battles_in(file) if battle.enemy)


def battles_in(file: CampaignFile) -> Iterator[tuple[str, BattleEntry]]:
    for number, chapter in enumerate(file.chapters, 1):
        for index, battle in enumerate(chapter.battles, 1):
            yield f"chapters[{number}].battles[{index}]", battle


def faults_in(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """What the bounds of single keys cannot say: each place at fault, and why."""
    file = campaign.file
    units = [(f"units[{number}]", unit) for number, unit in enumerate(file.units, 1)]
    units += [(f"recruits[{number}]", unit) for number, unit in enumerate(file.recruits, 1)]
    units += [(f"{place}.joins", battle.joins) for place, battle in battles_in(file) if battle.joins]
    for place, unit in units:
        if cause := why_not_a_unit(unit, campaign.factions[file.faction].profiles):
            yield place, cause
    for number, chapter in enumerate(file.chapters, 1):
        if not chapter.offered(after_victory=True):
            yield f"chapters[{number}]", "has no battle to offer unless the one before was lost"
        if number > 1 and not chapter.offered(after_victory=False):
            yield f"chapters[{number}]", "has no battle to offer after a defeat"


def why_not_a_unit(unit: NamedUnit, profiles: Mapping[str, Profile]) -> str | None:
    if unit.kind in ("squad", "mob") and unit.count is None:
        return "the key 'count' is missing"
    try:
        on_parade(unit, profiles)
    except Refusal as refusal:
        return told(refusal)
    return None
