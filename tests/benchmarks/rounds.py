"""How long the simulator takes over a round, beside the first release, and how that grows with the battle.

python -m tests.benchmarks.rounds [--profile]
"""

import cProfile
import sys
import time
from pathlib import Path

from game.ai.headless_battle import play_battle
from game.content.scenarios import build_scenario
from game.content.schema import ScenarioFile
from game.content.typed_loading import convert
from game.rules.events import TurnBegan
from tests.benchmarks import first_release
from tests.tabletop import patch, profile, row, squad

WIDTH, HEIGHT = 48, 36
# Fixed here, with no abilities, so that any release plays the same battle.
GUN = {"short": 1, "long": 1, "range": 18, "damage": 5}
PROFILES = {
    "fusilier": profile("goon", 1, initiative=3, discipline=3) | {"shooting": GUN},
    "ensign": profile("hero", points=20, initiative=4, wounds=2, max_shock=3, discipline=5)
    | {"melee": {"dice": 2, "damage": 5}, "shooting": GUN | {"short": 2, "range": 12}},
}
TERRAIN = [
    ("wood", 3, 9, 10, 14),
    ("wood", 38, 22, 45, 27),
    ("ruin", 35, 15, 41, 20),
    ("ruin", 7, 16, 13, 21),
    ("building", 16, 11, 20, 14),
    ("building", 28, 22, 32, 25),
    ("wall", 27, 14, 32, 14.6),
    ("wall", 16, 21.4, 21, 22),
]


def skirmish(across=1, down=1):
    return build_scenario(convert(skirmish_file(across, down), ScenarioFile, "skirmish"), Path("skirmish"))


def skirmish_file(across=1, down=1):
    """Five squads of five a side, with terrain and three objectives; or so many such tables, edge to edge."""
    units, terrain, objectives = [], [], []
    for x, y in [(column * WIDTH, line * HEIGHT) for line in range(down) for column in range(across)]:
        terrain += [patch(kind, x + left, y + top, x + right, y + low) for kind, left, top, right, low in TERRAIN]
        objectives += [[x + 10, y + 18], [x + 24, y + 18], [x + 38, y + 18]]
        # Every second line of tables is turned round, so that friends stand back to back.
        north, south = ("red", "blue") if y // HEIGHT % 2 == 0 else ("blue", "red")
        for side, front, back in ((north, 5, 3.5), (south, 31, 32.5)):
            for left in range(4, WIDTH, 9):
                models = row(x + left, y + front, 3, 1.5) + row(x + left + 0.75, y + back, 2, 1.5)
                units.append(squad(f"{side} {len(units)}", side, models, "fusilier", "ensign"))
    data = {"name": "Skirmish", "size": [across * WIDTH, down * HEIGHT], "profiles": PROFILES}
    return data | {"objectives": objectives[:26], "terrain": terrain, "units": units}


def timed_game(scenario, seed):
    """Seconds of CPU, rounds, and units' turns."""
    started = time.process_time()
    record = play_battle(scenario, "regular", "regular", seed)
    seconds = time.process_time() - started
    events = (event for entry in record.entries for event in entry.events)
    return seconds, record.battle.round, sum(isinstance(event, TurnBegan) and not event.leader_only for event in events)


def milliseconds(games):
    """For a round, and for a turn if those were counted. The first game only warms the caches."""
    seconds, *counts = map(sum, zip(*games[1:], strict=True))
    return [1000 * seconds / count for count in counts]


def main():
    small, seeds = skirmish(), range(-1, 40)
    if "--profile" in sys.argv:
        cProfile.runctx("for seed in seeds: timed_game(small, seed)", globals(), locals(), sort="tottime")
        return
    # Game by game in turn, so that both releases meet the same load.
    ours, theirs = zip(
        *[(timed_game(small, seed), first_release.timed_game(skirmish_file(), seed)) for seed in seeds], strict=True
    )
    (a_round, a_turn), (their_round,) = milliseconds(ours), milliseconds(theirs)
    print(f"50 models:     {a_round:6.1f} ms a round, {a_turn:.2f} ms a turn")
    print(f"first release: {their_round:6.1f} ms a round; this one plays {their_round / a_round:.2f} times as many")
    large = skirmish(5, 2)
    a_round, longer = milliseconds([timed_game(large, seed) for seed in seeds[:4]])
    print(f"500 models:    {a_round:6.1f} ms a round, {longer:.2f} ms a turn ({longer / a_turn:.2f} times as much)")


if __name__ == "__main__":
    main()
