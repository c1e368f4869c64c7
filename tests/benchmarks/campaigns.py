"""How often each level wins each campaign: `python -m tests.benchmarks.campaigns --seeds 40`.

To try a difficulty before writing it in the file, give `--only ID --difficulty N`.
"""

from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import Annotated

import typer
from msgspec.structs import replace

from game.ai.headless_campaign import play_campaign
from game.content.campaigns.campaign import bundled_campaigns, read_campaign
from game.content.campaigns.progress import set_out


def campaign_of(id, difficulty):
    campaign = read_campaign(bundled_campaigns()[id])
    return replace(campaign, file=replace(campaign.file, difficulty=difficulty or campaign.file.difficulty))


def play_one(job):
    id, difficulty, seed, player = job
    end = play_campaign(set_out(campaign_of(id, difficulty), seed, "regular"), player)
    return end.winner, end.fought


def main(
    seeds: int = 40,
    first_seed: int = 1,
    level: Annotated[list[str] | None, typer.Option()] = None,
    only: str = "",
    difficulty: float = 0.0,
    jobs: int = 2,
):
    for id in [only] if only else bundled_campaigns():
        for player in level or ("recruit", "regular", "warlord"):
            with ProcessPoolExecutor(jobs) as pool:
                runs = [(id, difficulty, first_seed + number, player) for number in range(seeds)]
                winners, histories = zip(*pool.map(play_one, runs), strict=True)
            won = winners.count("blue")
            print(f"{id} at {campaign_of(id, difficulty).file.difficulty:g}: {player} won {won} of {seeds}")
            for number in range(max(map(len, histories))):
                fought = [each[number] for each in histories if number < len(each)]
                blue, red = (mean(each.points[side] for each in fought) for side in ("blue", "red"))
                gone = mean(sum(unit.fate == "destroyed" for unit in each.homecomings) for each in fought)
                wins = sum(each.winner == "blue" for each in fought)
                print(f"  battle {number + 1}: won {wins} of {len(fought)}, {blue:.0f} points", end=" ")
                print(f"against {red:.0f}, {gone:.1f} units lost", flush=True)


if __name__ == "__main__":
    typer.run(main)
