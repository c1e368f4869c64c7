"""What `rabble check` says of a campaign: it lays out every battle, and looks for any that is out of all proportion."""

from pathlib import Path

from msgspec.structs import replace

from game.content.campaigns.battles import enemy_points, scenario_for
from game.content.campaigns.campaign import read_campaign
from game.content.campaigns.progress import set_out
from game.content.campaigns.prospects import HOPELESS, TRIVIAL, best_takings
from game.content.files import BadFile
from game.rules.wording import counted


def check_campaign(path: Path) -> tuple[str, list[BadFile], list[str]]:
    """A summary, the faults and the warnings. Raises `BadFile` if it cannot even be read."""
    campaign = read_campaign(path)
    start, file = set_out(campaign, 0, "regular"), campaign.file
    faults, warnings = [], []
    points = most = start.points("blue")
    for number, chapter in enumerate(file.chapters, 1):
        alone = replace(start, campaign=replace(campaign, file=replace(file, chapters=(chapter,))))
        for choice, battle in enumerate(chapter.battles):
            place, enemy = f"chapters[{number}].battles[{choice + 1}]", enemy_points(start, battle)
            try:
                scenario_for(alone, choice)
            except BadFile as fault:
                faults.append(BadFile(path, place, fault.cause))
            has = f"the enemy has {counted(enemy, 'point')}"
            if most < HOPELESS * enemy:
                warnings.append(f"{place} is hopeless: {has}, and the player at most {most}.")
            if points > TRIVIAL * enemy:
                warnings.append(f"{place} is a walkover: {has}, and the player sets out with {points}.")
            if number == 1 and battle.after == "defeat":
                warnings.append(f"{place} is never offered, since no defeat comes before the first chapter.")
        most += best_takings(start, chapter)
    return f"a campaign of {counted(len(file.chapters), 'battle')}, for an army of {points} points", faults, warnings
