"""How long the simulator takes over a round, and how that grows with the battle.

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
    data |= {"objectives": objectives[:26], "terrain": terrain, "units": units}
    return build_scenario(convert(data, ScenarioFile, "skirmish"), Path("skirmish"))


def measure(scenario, games):
    """Milliseconds of CPU for a round and for a unit's turn, after one game to warm the caches."""
    play_battle(scenario, "regular", "regular", seed=-1)
    seconds = rounds = turns = 0
    for seed in range(games):
        started = time.process_time()
        record = play_battle(scenario, "regular", "regular", seed)
        seconds += time.process_time() - started
        rounds += record.battle.round
        events = (event for entry in record.entries for event in entry.events)
        turns += sum(isinstance(event, TurnBegan) and not event.leader_only for event in events)
    return 1000 * seconds / rounds, 1000 * seconds / turns


def main():
    if "--profile" in sys.argv:
        cProfile.runctx("measure(skirmish(), 20)", globals(), {}, sort="tottime")
        return
    small, large = measure(skirmish(), 40), measure(skirmish(5, 2), 3)
    print(f"50 models:  {small[0]:6.1f} ms a round, {small[1]:.2f} ms a turn")
    print(f"500 models: {large[0]:6.1f} ms a round, {large[1]:.2f} ms a turn ({large[1] / small[1]:.2f} times as much)")


if __name__ == "__main__":
    main()
