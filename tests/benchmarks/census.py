"""How often the published rules come into play: `python -m tests.benchmarks.census [--level warlord] [--games 20]`."""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import typer

from game.ai.headless_battle import play_battle
from game.content.scenarios import bundled_scenarios, load_scenario
from game.rules import events as ev
from game.rules import orders, tape
from game.rules.combat import dice_pool
from game.rules.table import SIDES
from tests.benchmarks.ladder import share

# Tuning uses seeds below 100,000.
SEED = 500_000
LONG_BATTLE = 5
# Each measure's count, what it is divided by, and its target.
MEASURES = {
    "aims, in a battle with guns": ("aims", "with guns", "2 or more"),
    "early turns that are used": ("early turns used", "early turns", "30% or more"),
    "crossings that cost Resolve, with a horde and another block": (
        "crossings",
        "with hordes",
        "0.5 or more",
    ),
    "mobs formed, in a battle with mobs": ("formed", "with mobs", "1 or more"),
    "mobs split, in a battle with mobs": ("split", "with mobs", "1 or more"),
    "attacks that are shots": ("shots", "attacks", "35-60%"),
    "turns spent on a fight already begun": ("turns engaged", "turns", "18% or less"),
    "attacks that hit nothing": ("misses", "attacks", "28% or less"),
}
scenario_of = cache(load_scenario)


def counts_of(record):
    start, counts = record.start, Counter(battles=1)
    units = list(start.scenario.fielded.values())
    blocks = [
        [unit.kind for unit in units if unit.side == side and unit.kind in ("horde", "regiment")] for side in SIDES
    ]
    counts["with guns"] = any(dice_pool.guns(start, unit) for unit in units)
    counts["with mobs"] = any(unit.kind == "mob" for unit in units)
    counts["with hordes"] = any("horde" in kinds and len(kinds) > 1 for kinds in blocks)
    counted = set()
    for number, entry in enumerate(record.entries):
        before = record.after(number)
        turn = before.round, len(before.played)
        # A turn is counted at the first order that is not about who acts when.
        deferring = isinstance(entry.order, orders.Wait | orders.Call | orders.Rouse)
        if before.phase == "turn" and turn not in counted and not deferring:
            counted.add(turn)
            if before.early_leader:
                counts["early turns"] += 1
                counts["early turns used"] += not isinstance(entry.order, orders.EndTurn)
            else:
                counts["turns"] += 1
                counts["turns engaged"] += bool(tape.engaged_with(before, before.active))
        for event in entry.events:
            counts["aims"] += isinstance(event, ev.Aimed)
            counts["formed"] += isinstance(event, ev.MobFormed)
            counts["split"] += isinstance(event, ev.MobSplit)
            counts["crossings"] += isinstance(event, ev.Crossed) and event.own_loss > 0
            if isinstance(event, ev.Attacked):
                counts.update(attacks=1, shots=event.attack.how == "shoot", misses=not event.hits)
    counts["red's score"] = {"red": 1, "draw": 0.5, "blue": 0}[record.battle.winner]
    counts["long"] = record.battle.round >= LONG_BATTLE
    return counts


def count_battle(job):
    id, level, seed = job
    return counts_of(play_battle(scenario_of(id), level, level, seed))


def measures(counts):
    return {
        name: counts[top] / counts[bottom] if counts[bottom] else None for name, (top, bottom, _) in MEASURES.items()
    }


def shown(name, value):
    return "-" if value is None else f"{value:.0%}" if "%" in MEASURES[name][2] else f"{value:.1f}"


def main(
    scenarios: list[str] = typer.Argument(None),  # noqa: B008
    level: str = "warlord",
    games: int = 20,
    seed: int = SEED,
    jobs: int = 2,
    as_json: bool = typer.Option(False, "--json"),
):
    everything = Counter()
    with ProcessPoolExecutor(jobs) as pool:
        for id in scenarios or bundled_scenarios():
            battles = list(pool.map(count_battle, [(id, level, seed + game) for game in range(games)]))
            counts = sum(battles, Counter())
            everything += counts
            if not as_json:
                row = " ".join(f"{shown(name, value):>5}" for name, value in measures(counts).items())
                red, long = share([each["red's score"] for each in battles]), counts["long"] / games
                print(f"{id:20} {row}   Red scores {red}; {long:.0%} reach round {LONG_BATTLE}", flush=True)
    if as_json:
        print(json.dumps(measures(everything)))
        return
    for name, value in measures(everything).items():
        print(f"| {name} | {shown(name, value)} | {MEASURES[name][2]} |")


if __name__ == "__main__":
    typer.run(main)
