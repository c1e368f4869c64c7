"""Small, crowded scenarios made from a seed: odd stats, odd terrain, and units that start on top of each other."""

import math
import random
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from game.content.files import BadFile
from game.content.scenarios import build_scenario
from game.content.schema import ScenarioFile
from game.content.typed_loading import convert

TERRAIN = ("rough", "wood", "wall", "ruin", "building", "rock", "water")
EDGES = ("north", "east", "south", "west")
KINDS = ("lone", "squad", "squad", "mob", "mob", "troops", "regiment", "regiment", "horde")


def cramped(seed):
    """A checked scenario."""
    return _built(cramped_file(seed))


@lru_cache(maxsize=16)
def cramped_file(seed):
    """The data of a scenario file, which the caller must not change."""
    rng = random.Random(seed)
    while True:
        size = [rng.randint(14, 26), rng.randint(14, 22)]
        edge = rng.randrange(4)
        file = {
            "name": f"Cramped {seed}",
            "size": size,
            "rounds": rng.randint(2, 4),
            "objectives": [odd_spot(rng, size) for _ in range(rng.randint(0, 2))],
            "edges": {"red": EDGES[edge], "blue": EDGES[edge - 2]},
            "options": {
                "coherency": rng.choice(["chain", "pairs"]),
                "mob_bonus": rng.choice(["up", "down"]),
                "stragglers": rng.random() < 0.8,
            },
            "profiles": {role: odd_profile(rng, role) for role in ("hero", "goon", "troop", "company")},
            "terrain": [odd_terrain(rng, size) for _ in range(rng.randint(0, 4))],
            "units": [],
        }
        file["profiles"]["levy"] = odd_profile(rng, "company")
        file["profiles"]["levy"]["traits"].append("irregular")
        for number in range(rng.randint(3, 7)):
            _muster(rng, file, ("red", "blue")[number % 2], f"u{number}")
        if rng.random() < 0.1:
            with suppress(BadFile):
                _built(reinforced := _with_reserves(rng, file))
                file = reinforced
        if len({unit["side"] for unit in file["units"]}) == 2:
            return file


def _built(file):
    return build_scenario(convert(file, ScenarioFile, "cramped"), Path("cramped"))


def odd_spot(rng, size):
    # Whole inches make the exact contacts and ties that a tape rarely would.
    return [round(rng.uniform(1, length - 1), rng.choice([0, 0, 3])) for length in size]


def odd_harm(rng):
    return {"shock": rng.randint(1, 3)} if rng.random() < 0.15 else {"damage": rng.randint(2, 5)}


def odd_profile(rng, role):
    profile = {
        "role": role,
        "points": rng.randint(5, 30),
        "move": rng.choice([0, 2, 4, 4, 6, 6, 6, 7.5, 12]),
        "initiative": rng.randint(0, 4),
        "defence": rng.randint(1, 4),
        "resilience": rng.randint(3, 6),
        "wounds": rng.randint(1, 3) if role == "hero" else 1,
        "max_shock": rng.randint(0, 3),
        "discipline": rng.randint(0, 4),
        "resolve": rng.randint(1, 5),
        "base": rng.choice([0.5, 1, 1, 1, 1.25, 2]),
        "traits": [rng.choice(["flying", "ephemeral", "skirmishers"])] if rng.random() < 0.2 else [],
        "melee": {"dice": rng.randint(0, 3), **odd_harm(rng)},
    }
    if rng.random() < 0.7:
        dice = {"short": rng.randint(0, 3), "long": rng.randint(0, 2)}
        profile["shooting"] = {**dice, "range": rng.choice([6, 12, 24]), **odd_harm(rng)}
    return profile


def odd_terrain(rng, size):
    (x, y), corners = odd_spot(rng, size), rng.randint(4, 8)
    if rng.random() < 0.4:
        wide, deep = rng.choice([0.3, 2, 6]), rng.choice([0.3, 2, 6])
        polygon = [[x, y], [x + wide, y], [x + wide, y + deep], [x, y + deep]]
    else:
        spokes = [(math.tau * corner / corners, rng.uniform(0.7, 4)) for corner in range(corners)]
        polygon = [[round(x + far * math.cos(turn), 2), round(y + far * math.sin(turn), 2)] for turn, far in spokes]
    return {"kind": rng.choice(TERRAIN), "polygon": polygon}


def _muster(rng, file, side, id):
    kind = rng.choice(KINDS)
    for _ in range(8):
        units = _units(rng, file, kind, {"id": id, "side": side, "kind": kind})
        try:
            _built(file | {"units": file["units"] + units})
        except BadFile:
            continue
        file["units"] += units
        return


def _units(rng, file, kind, unit):
    x, y = odd_spot(rng, file["size"])
    if kind in ("regiment", "horde"):
        unit |= {"at": [x, y], "facing": rng.choice([0, 90, 180, 270, rng.randrange(360)])}
        if kind == "horde":
            return [unit | {"profile": "levy", "companies": rng.choice([6, 8])}]
        shape = {"companies": rng.randint(1, 4), "formation": rng.choice(["line", "column"])}
        return [unit | shape | {"profile": rng.choice(["company", "levy"])}]
    if kind == "lone":
        return [unit | {"profile": rng.choice(["hero", "goon", "troop"]), "models": [[x, y]]}]
    profile = "goon" if kind == "squad" else "troop"
    pitch, files = file["profiles"][profile]["base"] + rng.choice([0, 0.5, 2]), rng.randint(2, 5)
    count = rng.randint(2, {"squad": 5, "mob": 10, "troops": 4}[kind])
    models = [[x + number % files * pitch, y + number // files * pitch] for number in range(count)]
    if kind == "troops":
        lone = unit | {"kind": "lone", "profile": profile}
        return [lone | {"id": f"{unit['id']}t{number}", "models": [at]} for number, at in enumerate(models)]
    leader = {"leader": rng.choice(["hero", "goon"])} if kind == "squad" else {}
    return [unit | leader | {"profile": profile, "models": models}]


def _with_reserves(rng, file):
    width, height = file["size"]
    # Some zones are too crowded for the unit, which must then be left out.
    depth = rng.choice([4.5, height])
    zone = [[0, 0], [width, 0], [width, depth], [0, depth]]
    zones = {"red": zone, "blue": [[x, height - y] for x, y in zone]}
    reserves = [
        {"id": "late", "side": "red", "kind": "squad", "profile": "goon", "count": rng.randint(2, 3)},
        {"id": "later", "side": "blue", "kind": "regiment", "profile": "company", "companies": rng.randint(1, 2)},
    ]
    # Now and then a side has nothing else, and loses if it leaves its one unit out.
    placed = [unit for unit in file["units"] if unit["side"] == "red" or rng.random() < 0.6]
    return file | {"zones": zones, "units": placed + reserves}
