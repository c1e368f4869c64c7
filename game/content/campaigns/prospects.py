"""Tells the player plainly when a battle, or the whole campaign, has become hopeless or trivial. It goes by points."""

from typing import Literal, NamedTuple

from game.content.campaigns.battles import enemy_points, reward_points
from game.content.campaigns.progress import Progress
from game.content.campaigns.schema import Chapter
from game.rules.table import SIDES, opponent
from game.rules.wording import counted

HOPELESS, TRIVIAL = 0.6, 1.7


class Odds(NamedTuple):
    word: str
    tone: Literal["bad", "even", "good"]


def odds(mine: float, theirs: float) -> Odds:
    ratio = mine / theirs
    if ratio < 0.87:
        return Odds("Hopeless" if ratio < HOPELESS else "Hard", "bad")
    if ratio > 1.15:
        return Odds("A walkover" if ratio > TRIVIAL else "Easier", "good")
    return Odds("Even", "even")


def warnings(progress: Progress) -> list[str]:
    if progress.winner:
        return []
    return _between_players(progress) if progress.is_hotseat else _alone(progress)


def best_takings(progress: Progress, chapter: Chapter) -> int:
    """The most points that the chapter can add to the player's army."""
    rewards = (reward_points(battle, progress.profiles("blue")) for battle in chapter.battles)
    return progress.campaign.file.pay + max(rewards)


def _means(progress: Progress) -> dict[str, int]:
    """The points that each army would have with all its coin spent."""
    return {side: progress.points(side) + army.coin for side, army in progress.armies.items()}


def _alone(progress: Progress) -> list[str]:
    chapter, means, found = progress.chapter, _means(progress)["blue"], []
    weakest = min(enemy_points(progress, chapter.battles[n]) for n in chapter.offered(progress.after_victory))
    to_come = progress.campaign.file.chapters[len(progress.fought) :]
    strongest = max(enemy_points(progress, battle) for each in to_come for battle in each.battles)
    last = min(enemy_points(progress, battle) for battle in to_come[-1].battles)
    at_best = means + sum(best_takings(progress, each) for each in to_come[:-1])
    if means < HOPELESS * weakest:
        found.append(
            f"This campaign is all but hopeless: with every coin spent you have {means} points, and the weakest "
            f"enemy on offer about {weakest}. You can fight on, or begin again."
        )
    elif at_best < HOPELESS * last:
        found.append(
            f"This campaign is all but hopeless: with every reward and no losses you would bring {at_best} points to "
            f"the last battle, against about {last}. You can fight on, or begin again."
        )
    elif means > TRIVIAL * strongest:
        found.append(
            f"The rest should be easy: you can field {means} points, and no enemy still to come has more than "
            f"{strongest}. A higher level would give you a fight."
        )
    if progress.battles_left == 1:
        found.append("This battle decides the campaign, and only a victory will do.")
    elif not progress.defeats_to_spare:
        found.append("One more defeat ends the campaign.")
    return found


def _between_players(progress: Progress) -> list[str]:
    means, found = _means(progress), []
    for side in SIDES:
        name, rival = progress.commander(side), opponent(side)
        if progress.victories(side) - progress.victories(rival) > progress.battles_left:
            found.append(f"{name} cannot be caught, with {counted(progress.battles_left, 'battle')} left.")
        if means[side] < HOPELESS * means[rival]:
            found.append(f"It is all but hopeless for {name}, with {means[side]} points against {means[rival]}.")
    return found
