"""Walled tables made from a seed: dungeons and mazes, and squads of mixed bases."""

import random
from pathlib import Path

from game.content.scenarios import build_scenario
from game.content.schema import ScenarioFile
from game.content.typed_loading import convert
from tests.tabletop import PROFILES, patch, profile

WALL = 0.1
BASES = (0.5, 1, 1, 1.25, 2, 3, 4)


def walls(rng, across, down, room, doors, loops):
    """Square rooms that are all joined, by doorways of the given widths. `loops` is the share of needless ones."""
    cells = [(x, y) for x in range(across) for y in range(down)]
    sides = [((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells]
    rng.shuffle(sides)
    joined, pieces = {cell: {cell} for cell in cells}, []
    for one, other in sides:
        stretches = [(0, room)]
        if other not in joined[one] or rng.random() < loops:
            both = joined[one] | joined[other]
            joined |= dict.fromkeys(both, both)
            width = rng.choice(doors)
            door = round(rng.uniform(0, room - width), 1)
            stretches = [(0, door), (door + width, room)] if width < room else []
        x, y = other[0] * room, other[1] * room
        for start, end in stretches:
            if end > start and one[0] < other[0]:
                pieces.append(patch("building", x - WALL, y + start, x + WALL, y + end))
            elif end > start:
                pieces.append(patch("building", x + start, y - WALL, x + end, y + WALL))
    return pieces


def walled(seed, across, down, room, doors, loops, units, profiles=None, **keys):
    """Each side deploys the units in its own row of rooms, and there is an objective in a room between."""
    rng, (width, height) = random.Random(seed), (across * room, down * room)
    zone = [[0, 0], [width, 0], [width, room], [0, room]]
    file = {
        "name": f"Walled {seed}",
        "size": [width, height],
        "terrain": walls(rng, across, down, room, doors, loops),
        "objectives": [[(rng.randrange(across) + 0.5) * room, (down // 2 + 0.5) * room]],
        "zones": {"red": zone, "blue": [[x, height - y] for x, y in zone]},
        "profiles": PROFILES | (profiles or {}),
        "units": [
            unit | {"id": f"{side} {number}", "side": side}
            for side in ("red", "blue")
            for number, unit in enumerate(units)
        ],
    }
    return build_scenario(convert(file | keys, ScenarioFile, "walled"), Path("walled"))


def mixed_bases(seed):
    """A small dungeon, with two squads of any mix of bases, a mob and a regiment a side."""
    rng, profiles, units = random.Random(seed), {}, []
    for number in range(2):
        profiles[f"leader_{number}"] = profile("hero", 3, (2, 1, 12), base=rng.choice(BASES), initiative=3)
        profiles[f"goon_{number}"] = profile("goon", 1, rng.choice([None, (2, 1, 18)]), base=rng.choice(BASES[:-1]))
        units.append({"kind": "squad", "profile": f"goon_{number}", "leader": f"leader_{number}"})
        units[-1]["count"] = rng.randint(3, 6)
    units.append({"kind": "mob", "profile": "rioter", "count": rng.randint(4, 9)})
    units.append({"kind": "regiment", "profile": "pikeman", "companies": rng.randint(1, 3)})
    options = {"coherency": rng.choice(["chain", "pairs"])}
    return walled(seed, 3, 3, 10, (1.5, 2.5, 4.5, 10, 10), 0.6, units, profiles, rounds=3, options=options)
