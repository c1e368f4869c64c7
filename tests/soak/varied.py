"""The cramped scenarios again, with the standard rules, abilities, specialists, missions and every kind of ground."""

import copy
import random
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import get_args

from game.content.files import BadFile
from game.content.scenarios import build_scenario, scenario_file_of
from game.rules.options import RULE_SETS, Options
from game.rules.profiles import LARGE_ROLES, Condition, Effect, Foe
from game.rules.scenario import Look
from game.rules.table import SIDES, TerrainKind, opponent
from tests.soak.cramped import EDGES, cramped_file, odd_harm, odd_profile, odd_spot, odd_terrain

SWITCHES = [key for key in Options.__struct_fields__ if getattr(RULE_SETS["classic"], key) is False]
GOALS = ("hold", "break_through", "escort", "slay", "protect", "carry", "carry", "hold_out", "destroy")


def varied(seed):
    """A checked scenario."""
    return _built(varied_file(seed))


@lru_cache(maxsize=16)
def varied_file(seed):
    """The data of a scenario file, which the caller must not change."""
    rng, file = random.Random(f"varied {seed}"), copy.deepcopy(cramped_file(seed))
    file |= {"rules": "standard", "rounds": rng.randint(3, 5), "story": "Once.", "goals": []}
    file["options"] |= {switch: rng.random() > 0.1 for switch in SWITCHES}
    file["options"]["withdrawal"] = ("neither", "blue", "both")[seed % 3]
    file["breaking_point"] = rng.choice([50, 75, 100])
    file["objectives"] = [odd_spot(rng, file["size"]) for _ in range(3)]
    file["objective_looks"] = rng.sample(get_args(Look), 2)
    file["profiles"]["specialist"] = odd_profile(rng, "goon") | {"base": file["profiles"]["goon"]["base"]}
    file["profiles"]["large"] = odd_profile(rng, rng.choice(LARGE_ROLES)) | {"wounds": 4}
    for profile in file["profiles"].values():
        _arm(rng, profile)
    changes = [_ability] * 8 + [_ground, _specialists, _hero, _goal] * 3 + [_large, _reinforcement, _stance, _column]
    for change in changes:
        # Many a change makes no sense, or finds no room, and the game's own checks say which.
        with suppress(BadFile):
            change(rng, changed := copy.deepcopy(file))
            _built(changed)
            file = changed
    return file


def _built(file):
    return build_scenario(scenario_file_of(file, "varied"), Path("varied"))


def _arm(rng, profile):
    profile["armour"] = rng.randint(0, 2)
    profile["traits"] += ["mounted"] * (rng.random() < 0.2)
    if rng.random() < 0.3:
        profile["second_melee"] = {"name": "Maul", "dice": rng.randint(0, 4), **odd_harm(rng)}
    if "shooting" in profile:
        profile["shooting"]["indirect"] = rng.random() < 0.2
        if rng.random() < 0.3:
            profile["second_shooting"] = {"short": 3, "long": 0, "range": rng.choice([4, 30]), **odd_harm(rng)}
    for key in ("melee", "shooting", "second_melee", "second_shooting"):
        if key in profile:
            profile[key] |= {"pierce": rng.choice([0, 0, 1, 3]), "area": rng.choice([0, 0, 0, 1, 3])}
            profile[key]["damage_dice"] = rng.choice([0, 2, 2, 3])


def _ability(rng, file):
    effects = {
        effect: effect == "ignores_cover" or rng.choice([-3, -1, 1, 1, 2])
        for effect in rng.sample(get_args(Effect), rng.randint(1, 2))
    }
    ability = {
        "name": rng.choice(["Zeal", "Dread", "Craft"]),
        "when": rng.choice(["always", rng.choice(get_args(Condition))]),
        "against": rng.choice(["anyone", "anyone", rng.choice(get_args(Foe))]),
        "aura": rng.choice([0, 0, 6]),
        "once": rng.random() < 0.3,
    }
    rng.choice(list(file["profiles"].values())).setdefault("abilities", []).append(ability | effects)


def _ground(rng, file):
    piece = odd_terrain(rng, file["size"]) | {"kind": rng.choice(["hill", "hill", *get_args(TerrainKind)[-5:]])}
    if piece["kind"] in ("ford", "bridge"):
        file["terrain"].append({"kind": "water", "polygon": [[x + 1, y] for x, y in piece["polygon"]]})
    file["terrain"].append(piece)


def _specialists(rng, file):
    rng.choice(file["units"])["specialists"] = ["specialist"] * rng.randint(1, 2)


def _add(file, side, kind, profile, **keys):
    file["units"].append({"id": f"v{len(file['units'])}", "side": side, "kind": kind, "profile": profile, **keys})


def _hero(rng, file):
    """Near enough to a friend to join it."""
    host = rng.choice([unit for unit in file["units"] if "at" in unit or "models" in unit])
    x, y = host.get("at") or host["models"][0]
    _add(file, host["side"], "lone", "hero", models=[[x + rng.choice([-2, 0, 2]), y + rng.choice([-2, 2])]])


def _large(rng, file):
    _add(file, rng.choice(SIDES), "lone", "large", models=[odd_spot(rng, file["size"])])


def _column(rng, file):
    """Behind a friendly horde, to charge through it or to be in its way."""
    for horde in (unit for unit in list(file["units"]) if unit["kind"] == "horde" and unit["facing"] % 90 == 0):
        back = {0: (0, 4.5), 90: (-4.5, 0), 180: (0, -4.5), 270: (4.5, 0)}[horde["facing"]]
        at = [horde["at"][0] + back[0], horde["at"][1] + back[1]]
        _add(file, horde["side"], "regiment", "company", companies=1, at=at, facing=horde["facing"])


def _reinforcement(rng, file):
    width, height = file["size"]
    where = rng.choice([{}, {"edge": rng.choice(EDGES)}, {"zone": [[0, 0], [width, 0], [0, height]]}])
    kind, profile, size = rng.choice([("mob", "troop", {"count": 5}), ("regiment", "company", {"companies": 2})])
    _add(file, rng.choice(SIDES), kind, profile, arrives=rng.randint(1, 3), **size, **where)


def _stance(rng, file):
    rng.choice(file["units"])[rng.choice(["braced", "reeling"])] = True


def _goal(rng, file):
    kind, unit, objective = rng.choice(GOALS), rng.choice(file["units"]), rng.randint(1, 3)
    keys = {
        "hold": {"objective": objective, "reach": rng.choice([1, 6]), "from_round": rng.randint(1, 3)},
        "break_through": {"percent": rng.choice([10, 60]), "edge": rng.choice(EDGES)},
        "escort": {"unit": unit["id"], "edge": rng.choice(EDGES)},
        "slay": {"unit": unit["id"], "side": opponent(unit["side"])},
        "protect": {"unit": unit["id"]},
        "carry": {"objective": objective},
        "hold_out": {"rounds": 3, "objective": objective},
        "destroy": {"objective": objective, "toughness": rng.choice([2, 12])},
    }[kind]
    goal = {"kind": kind, "side": unit["side"]} | keys
    if kind in ("hold", "carry") and rng.random() < 0.7:
        del goal["side"]
    file["goals"].append(goal | ({"worth": rng.randint(1, 3)} if rng.random() < 0.8 else {}))
