"""Makes up a campaign for any faction, alone or against a friend."""

from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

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


class _Stage(NamedTuple):
    """A chapter. `share` is its enemy's points, as a share of those that the player sets out with."""

    name: str
    story: str
    after_defeat: str
    share: float


class _Site(NamedTuple):
    """Where a kind of mission is fought."""

    name: str
    landmark: Look
    story: str
    won: str
    lost: str


_STAGES = (
    _Stage("The border", "{faction} and {enemy} both claim this country, and neither has asked it.", "", 0.75),
    _Stage(
        "The advance",
        "The first blood is spilt, and nobody speaks of going home.",
        "It was to be over in a week. The army sends home for its blankets.",
        0.85,
    ),
    _Stage(
        "High summer",
        "The roads are dry and the armies are lean. Each now knows the other's banners.",
        "The wells have been fouled ahead of you, and the villages keep their doors shut.",
        0.95,
    ),
    _Stage(
        "The turn of the year",
        "The harvest is in, or burnt. There is time for two more battles.",
        "The rain sets in, and there are fewer at each morning's roll.",
        1.0,
    ),
    _Stage(
        "The reckoning",
        "Both armies are on one road, and it is not wide enough.",
        "The enemy thinks that you are finished, and has come to make sure.",
        1.1,
    ),
)
_SITES: dict[MissionKind, _Site] = {
    "hold": _Site(
        "Cross",
        "stones",
        "Three roads meet here, and whoever holds them eats.",
        "There is fresh bread in camp.",
        "It is turnips again.",
    ),
    "break_through": _Site(
        "Gap",
        "gate",
        "Each army stands between the other and where it needs to be.",
        "You camp on the far side, and light more fires than you need.",
        "You go round by the hills, and lose a week.",
    ),
    "slay": _Site(
        "Tower",
        "tower",
        "Both commanders have come to see the ground for themselves.",
        "For three days nobody over there knows who is in charge.",
        "They hang your banner from the tower, upside down.",
    ),
    "carry": _Site(
        "Bridge",
        "chest",
        "A pay chest has fallen off a cart, halfway between the armies.",
        "Nobody asks whose pay it was.",
        "You can hear them spending it.",
    ),
    "escort": _Site(
        "Road",
        "cart",
        "Each commander has a letter that must get through tonight.",
        "The answer comes by morning, and it is yes.",
        "They read your letter aloud, in a funny voice.",
    ),
    "hold_out": _Site(
        "Beacon",
        "brazier",
        "A standard has been planted here, and must still be standing at dusk.",
        "Your beacon is seen in three valleys.",
        "The hill is theirs, and the view with it.",
    ),
    "destroy": _Site(
        "Barns",
        "crates",
        "Both armies have laid up their stores within sight of the other's.",
        "The smoke smells of their bacon.",
        "The smoke smells of your bacon.",
    ),
}
_PLACES = "Alder Crow Dun Elder Fallow Hart Kestrel Linnet Marl Otter Rush Sallow Teasel Withy Yarrow"
# The harder battle and the one after a defeat, against the easier; then the rewards and the pay, as shares too.
_HARDER, _GENTLER = 1.15, 0.85
_SMALL_REWARD, _LARGE_REWARD, _PAY = 0.1, 0.25, 0.3
# Alone, the harder battle of these chapters follows only a victory, and wins a unit.
_FORKED = (2, 4)


def generate(faction: str, enemy: str, seed: int, level: Level, players: tuple[str, str] = ("", "")) -> Progress:
    """Factions are bundled ids or full paths. With `HUMAN`, the enemy is a second player's. Raises `BadFile`."""
    random, names = Random(f"campaign {seed}"), {"faction": faction_title(faction), "enemy": faction_title(enemy)}
    points = max(_points_for(new_army(each).profiles) for each in (faction, enemy))
    places = iter(random.sample(_PLACES.split(), len(_PLACES.split())))
    grounds: list[Ground] = ["grass", "grass", "grass", "snow", "desert"]
    profiles = new_army(faction).profiles

    def battle(mission: MissionKind, share: float, reward: float) -> BattleEntry:
        site = _SITES[mission]
        return BattleEntry(
            name=f"{next(places)} {site.name}",
            story=site.story,
            won=site.won,
            lost=site.lost,
            mission=mission,
            defending=random.random() < 0.5,
            points=round(points * share),
            landmark=site.landmark,
            coin=round(points * reward / 5) * 5,
        )

    chapters = []
    for number, stage in enumerate(_STAGES, 1):
        easier, harder, gentler = random.sample(list(_SITES), 3)
        if number == len(_STAGES):
            battles = [battle(easier, stage.share, 0), battle(harder, stage.share, 0)]
        else:
            battles = [battle(easier, stage.share, _SMALL_REWARD), battle(harder, stage.share * _HARDER, _LARGE_REWARD)]
        if number in _FORKED and level != HUMAN:
            prize = _prize(profiles, battles[1].coin, random)
            battles[1] = replace(battles[1], after="victory", coin=0, joins=prize)
            battles.append(replace(battle(gentler, stage.share * _GENTLER, _SMALL_REWARD), after="defeat"))
        story, after_defeat = stage.story.format(**names), stage.after_defeat * (level != HUMAN)
        chapters.append(Chapter(name=stage.name, story=story, after_defeat=after_defeat, battles=tuple(battles)))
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


def _prize(profiles: Profiles, points: int, random: Random) -> NamedUnit | None:
    """One of the two units that come nearest to those points."""
    nearest = sorted(usual_units(profiles), key=lambda unit: abs(points_of(unit, profiles) - points))[:2]
    return random.choice(nearest) if nearest else None


def _first_units(faction: str, points: int, seed: int) -> tuple[NamedUnit, ...]:
    army = new_army(faction)
    if not (units := muster(army, points, seed).units):
        raise BadFile(faction, "", f"has no unit that can be had for {points:,} points")
    dearest = sorted(units, key=lambda unit: -points_of(unit, army.profiles))
    return tuple(map(nameless, dearest[:MOST_UNITS]))
