"""Makes up a campaign for any faction, alone or against a friend."""

from pathlib import Path
from random import Random
from statistics import median

from game.content.campaigns.army import CampaignArmy, Profiles, enlist
from game.content.campaigns.camp import nameless, usual_units
from game.content.campaigns.campaign import campaign_of
from game.content.campaigns.progress import Level, Progress, set_out
from game.content.campaigns.schema import (
    MAX_POINTS,
    MOST_UNITS,
    BattleEntry,
    CampaignFile,
    Chapter,
    MissionKind,
    NamedUnit,
)
from game.content.factions import faction_title
from game.content.files import BadFile
from game.content.skirmish.armies import new_army, points_of
from game.content.skirmish.mustering import muster
from game.rules.record import HUMAN
from game.rules.scenario import Ground, Look

GENERATED = "generated"
_POINTS, _MOST_POINTS = 380, MAX_POINTS // 2
# Each chapter's name and story, and its enemy's points as a share of those that the player sets out with.
_CHAPTERS = (
    ("The border", "{enemy} and {faction} both claim this country, and neither has asked it.", 0.75),
    ("The advance", "The first blood is spilt, and nobody speaks of going home.", 0.85),
    ("High summer", "The roads are dry and the armies are lean. Each now knows the other's banners.", 0.95),
    ("The turn of the year", "The harvest is in, or burnt. There is time for two more battles.", 1.0),
    ("The reckoning", "Both armies are on one road, and it is not wide enough.", 1.1),
)
# What each mission's place is called, what marks it, and its story.
_SITES: dict[MissionKind, tuple[str, Look, str]] = {
    "hold": ("Cross", "stones", "Three roads meet here, and whoever holds them eats."),
    "break_through": ("Gap", "gate", "Each army stands between the other and where it needs to be."),
    "slay": ("Tower", "tower", "Both commanders have come to see the ground for themselves."),
    "carry": ("Bridge", "chest", "A pay chest has fallen off a cart, halfway between the armies."),
    "escort": ("Road", "cart", "Each commander has a letter that must get through tonight."),
    "hold_out": ("Beacon", "brazier", "A standard has been planted here, and must still be standing at dusk."),
    "destroy": ("Barns", "crates", "Both armies have laid up their stores within sight of the other's."),
}
_PLACES = "Alder Crow Dun Elder Fallow Hart Kestrel Linnet Marl Otter Rush Sallow Teasel Withy Yarrow"
# The harder of a chapter's two battles, and the two rewards, as such shares too.
_HARDER, _SMALL_REWARD, _LARGE_REWARD, _PAY = 1.15, 0.1, 0.25, 0.3


def generate(faction: str, enemy: str, seed: int, level: Level, players: tuple[str, str] = ("", "")) -> Progress:
    """Factions are bundled ids or full paths. With `HUMAN`, the enemy is a second player's. Raises `BadFile`."""
    random, names = Random(f"campaign {seed}"), {"faction": faction_title(faction), "enemy": faction_title(enemy)}
    points = max(_points_for(new_army(each).profiles) for each in (faction, enemy))
    places = iter(random.sample(_PLACES.split(), 2 * len(_CHAPTERS) + 1))
    grounds: list[Ground] = ["grass", "grass", "grass", "snow", "desert"]

    def battle(mission: MissionKind, share: float, reward: float) -> BattleEntry:
        site, landmark, story = _SITES[mission]
        return BattleEntry(
            name=f"{next(places)} {site}",
            story=story,
            mission=mission,
            defending=random.random() < 0.5,
            points=round(points * share),
            landmark=landmark,
            coin=round(points * reward / 5) * 5,
        )

    chapters = []
    for number, (name, story, share) in enumerate(_CHAPTERS, 1):
        easier, harder = random.sample(list(_SITES), 2)
        if number < len(_CHAPTERS):
            battles = battle(easier, share, _SMALL_REWARD), battle(harder, share * _HARDER, _LARGE_REWARD)
        else:
            battles = battle(easier, share, 0), battle(harder, share, 0)
        chapters.append(Chapter(name=name, story=story.format(**names), battles=battles))
    file = CampaignFile(
        name=f"The War for {next(places)}dale",
        description="{faction} against {enemy}.".format(**names),
        won="The last field is yours, and with it the country. The survivors begin improving the story at once.",
        lost="The army goes home by the back roads. There will be another summer.",
        faction=faction,
        enemy=enemy,
        pay=round(points * _PAY / 5) * 5,
        ground=random.choice(grounds),
        country=random.choice(("farmland", "forest", "fen", "hills")),
        units=_first_units(faction, points, seed),
        chapters=tuple(chapters),
    )
    progress = set_out(campaign_of(GENERATED, file, Path(faction)), seed, level, players[0])
    if level != HUMAN:
        return progress
    rival = CampaignArmy(faction=enemy, player=players[1])
    for unit in _first_units(enemy, points, seed + 1):
        rival = enlist(rival, unit, progress.campaign.factions[enemy].profiles, seed + 1)
    return progress.with_army("red", rival)


def _points_for(profiles: Profiles) -> int:
    """Enough for a few units, even of a faction whose every unit is dear."""
    usual = median([points_of(unit, profiles) for unit in usual_units(profiles)] or [0])
    return min(_MOST_POINTS, max(_POINTS, round(3 * usual)))


def _first_units(faction: str, points: int, seed: int) -> tuple[NamedUnit, ...]:
    army = new_army(faction)
    if not (units := muster(army, points, seed).units):
        raise BadFile(faction, "", f"has no unit that can be had for {points:,} points")
    dearest = sorted(units, key=lambda unit: -points_of(unit, army.profiles))
    return tuple(map(nameless, dearest[:MOST_UNITS]))
