"""Plays a campaign to its end with the computer in command, and no window."""

from random import Random

from game.ai.headless_battle import play_battle
from game.content.campaigns.aftermath import after_battle
from game.content.campaigns.battles import enemy_points, reward_points, scenario_for
from game.content.campaigns.camp import spend_sensibly
from game.content.campaigns.progress import Progress


def play_campaign(progress: Progress, level: str) -> Progress:
    """The level commands the player's army in battle. Every level makes the same choices between battles."""
    while not progress.winner:
        progress = spend_sensibly(progress, "blue")
        choice, dice = _chosen(progress), Random(f"dice {progress.seed} {len(progress.fought)}").getrandbits(48)
        record = play_battle(scenario_for(progress, choice), progress.level, level, dice)
        progress = after_battle(progress, choice, record)
    return progress


def _chosen(progress: Progress) -> int:
    """The richest battle in which it is not outnumbered or, failing that, the easiest."""
    chapter = progress.chapter
    enemies = {n: enemy_points(progress, chapter.battles[n]) for n in chapter.offered(progress.after_victory)}
    if fair := [number for number, points in enemies.items() if points <= progress.points("blue")]:
        return max(fair, key=lambda number: reward_points(chapter.battles[number], progress.profiles("blue")))
    return min(enemies, key=enemies.__getitem__)
