"""How often each level wins each campaign: `python -m tests.benchmarks.campaigns --seeds 40`.

To try a difficulty before writing it in the file, give `--only ID --difficulty N`.
"""

import time
from statistics import mean
from typing import Annotated

import typer
from msgspec.structs import replace

from game.ai.headless_campaign import play_campaign
from game.content.campaigns.campaign import bundled_campaigns, read_campaign
from game.content.campaigns.progress import set_out


def main(
    seeds: int = 40,
    first_seed: int = 1,
    level: Annotated[list[str] | None, typer.Option()] = None,
    only: str = "",
    difficulty: float = 0.0,
):
    for id, path in bundled_campaigns().items():
        if only not in ("", id):
            continue
        campaign = read_campaign(path)
        campaign = replace(campaign, file=replace(campaign.file, difficulty=difficulty or campaign.file.difficulty))
        for player in level or ("recruit", "regular", "warlord"):
            began = time.process_time()
            starts = (set_out(campaign, seed, "regular") for seed in range(first_seed, first_seed + seeds))
            ends = [play_campaign(start, player) for start in starts]
            won = sum(end.winner == "blue" for end in ends)
            print(f"{id} at {campaign.file.difficulty:g}: {player} won {won} of {seeds}", end=" ")
            print(f"in {time.process_time() - began:.0f} s of CPU")
            for number in range(max(len(end.fought) for end in ends)):
                fought = [end.fought[number] for end in ends if number < len(end.fought)]
                blue, red = (mean(each.points[side] for each in fought) for side in ("blue", "red"))
                gone = mean(sum(unit.fate == "destroyed" for unit in each.homecomings) for each in fought)
                wins = sum(each.winner == "blue" for each in fought)
                print(f"  battle {number + 1}: won {wins} of {len(fought)}, {blue:.0f} points", end=" ")
                print(f"against {red:.0f}, {gone:.1f} units lost", flush=True)


if __name__ == "__main__":
    typer.run(main)
