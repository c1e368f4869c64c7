"""The step from version 1 of the save format to version 2.

Version 1 left out any field that stood at its default, and so fixed the engine's defaults for ever. This writes them
out as they were then.
"""

from collections.abc import Iterator

# By struct, or by tag for a unit, an order or an event.
DEFAULTS: dict[str, dict[str, object]] = {
    "Attack": {"free_icons": [], "guard_dice": 0, "leader_dice": 0, "line_up": []},
    "Decor": {"ground": "grass", "objective_names": [], "picture": None, "roads": []},
    "Dice": {"rolled": 0},
    "Melee": {"damage": None, "damage_dice": 2, "shock": None},
    "Model": {"shock": 0, "wounds": 0},
    "Options": {"coherency": "chain", "mob_bonus": "up", "stragglers": True},
    "Profile": {
        "base": 1.0,
        "discipline": 3,
        "figure": "",
        "max_shock": 2,
        "name": "",
        "resolve": 3,
        "shooting": None,
        "traits": [],
        "wounds": 1,
    },
    "Scenario": {
        "decor": {},
        "description": "",
        "objectives": [],
        "options": {"coherency": "chain", "mob_bonus": "up", "stragglers": True},
        "reserves": [],
        "rounds": 6,
        "zones": {},
    },
    "Shooting": {"damage": None, "damage_dice": 2, "shock": None},
    "Step": {"advance": None, "sidestep": None, "wheel": None},
    "Table": {"terrain": []},
    "Turn": {"leader": None},
    "Weapon": {"damage": None, "damage_dice": 2, "shock": None},
    "allocate": {"models": []},
    "band": {
        "acted_early": None,
        "aiming_at": None,
        "fleeing": False,
        "leader": None,
        "losses": 0,
        "lost_this_round": False,
        "made_in_round": 0,
        "pinned": False,
    },
    "block": {"aiming_at": None},
    "deploy": {"at": None, "facing": 0.0, "leave_out": False, "models": []},
    "fight": {"groups": [], "target": None},
    "initiative_rolled": {"leader_score": None},
    "march": {"run": False},
    "marched": {"distance": 0.0, "slowed": False},
    "move": {"run": False},
    "shoot": {"groups": [], "target": None},
}
# The names of all that could be left out: those above, an order's forced dice, and the fields of a state.
OPTIONAL_FIELDS = frozenset(
    {name for defaults in DEFAULTS.values() for name in defaults}
    | {"dice", "round", "phase", "deploying", "queue", "played", "fumbled", "has_moved", "pending", "winner"}
)
# What each kind of table holds under its keys. A key that ends in * has a table of them by id; "tagged" ones say
# their own kind.
_CONTENTS = {
    "Save": {"scenario": "Scenario", "start": "State", "orders": "Entry", "state": "State"},
    "Scenario": {
        "table": "Table",
        "options": "Options",
        "decor": "Decor",
        "profiles*": "Profile",
        "units": "tagged",
        "reserves": "tagged",
    },
    "Profile": {"melee": "Melee", "shooting": "Shooting"},
    "Entry": {"order": "tagged", "events": "tagged", "change": "State"},
    "State": {
        "dice": "Dice",
        "units*": "tagged",
        "reserves": "tagged",
        "queue": "Turn",
        "played": "Turn",
        "pending": "PendingHits",
    },
    "PendingHits": {"attack": "Attack", "later": "Attack"},
    "Attack": {"weapon": "Weapon"},
    "band": {"models": "Model"},
    "march": {"steps": "Step"},
    "attacked": {"attack": "Attack"},
}


def upgrade(save: dict[str, object]) -> None:
    _fill(save, "Save")


def _fill(table: dict[str, object], kind: str) -> None:
    if kind == "tagged":
        tag = table.get("type", table.get("do"))
        kind = tag if isinstance(tag, str) and tag.islower() else ""
    for name, default in DEFAULTS.get(kind, {}).items():
        if name not in table:
            table[name] = dict(default) if isinstance(default, dict) else default
    for key, inner in _CONTENTS.get(kind, {}).items():
        if (name := key.rstrip("*")) in table:
            for each in _tables(table[name], by_id=name != key):
                _fill(each, inner)


def _tables(value: object, by_id: bool) -> Iterator[dict[str, object]]:
    """The tables in a list, in a splice of a list or in a table by id; or else the one table."""
    if isinstance(value, dict):
        is_splice = value and value.keys() <= {"at", "drop", "add"}
        value = list(value.values()) if by_id else value.get("add") if is_splice else [value]
    if isinstance(value, list):
        yield from (each for each in value if isinstance(each, dict))
