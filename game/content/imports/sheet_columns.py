"""A stat sheet's columns, and which of them a heading means."""

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.content.typed_loading import our_key

# Each weapon's key in a profile, and the word that its columns begin with.
WEAPONS = {"melee": "melee", "shooting": "shot", "second_melee": "second_melee", "second_shooting": "second_shot"}
_STATS = ("name", "role", "points", "move", "initiative", "defence", "resilience", "wounds", "max_shock", "discipline")
_USUAL = {column: column for column in (*_STATS, "resolve", "traits")} | {
    "melee_dice": "melee.dice",
    "melee_damage": "melee.damage",
    "short": "shooting.short",
    "long": "shooting.long",
    "range": "shooting.range",
    "shot_damage": "shooting.damage",
    "melee_damage_dice": "melee.damage_dice",
    "melee_shock": "melee.shock",
    "shot_damage_dice": "shooting.damage_dice",
    "shot_shock": "shooting.shock",
    "base": "base",
    "figure": "figure",
    "id": "id",
}
_WEAPONS = {f"{WEAPONS[weapon]}_{key}": f"{weapon}.{key}" for weapon in WEAPONS for key in ("name", "pierce", "area")}
_FIRST = _USUAL | {column: key for column, key in _WEAPONS.items() if not key.startswith("second")}
_FIRST |= {"indirect": "shooting.indirect"}
# Each column, in the order of export, and the profile's key that it fills.
COLUMNS = (
    _FIRST
    | {column: column for column in ("armour", "notes", "picture", "abilities")}
    | {f"second_{column}": f"second_{key}" for column, key in _FIRST.items() if "." in key}
)
# Read, but never written: the dice at both ranges.
SHOT_DICE = "shot_dice"
REQUIRED = ("name", "role", "points", "move", "initiative", "defence", "resilience", "melee_dice")
LENGTHS = ("move", "range", "second_range", "base")
# Several columns of a sheet may fill one of these.
LISTS = ("traits", "notes")

_LISTED = {
    "name": "unit, unit name, model, model name, profile, troop, troops",
    "role": "type, unit type, troop type, class, category, kind",
    "points": "cost, pt, point, price, points cost, point cost, points each, pts each, cost each, ppm",
    "move": "speed, movement, mv, mov, m, spd",
    "initiative": "init, ini, i",
    "defence": "def, save, sv",
    "resilience": "resil, toughness, tough, t",
    "wounds": "w, wound, hp, hit points, health, max wounds",
    "max_shock": "shock",
    "discipline": "disc",
    "resolve": "morale",
    "traits": "trait, keywords, special, special rules, rules, tags",
    "melee_dice": "melee, fight, attacks, a, melee attacks, close combat, combat, melee pool",
    "melee_damage": "melee dmg, melee dam, fight damage, fight dmg",
    "melee_name": "melee weapon, hand weapon",
    "melee_pierce": "melee ap",
    "melee_damage_dice": "melee ed",
    SHOT_DICE: "shoot, shooting, shots, shot dice, shoot dice, shooting dice, ranged, ranged dice, ranged attacks",
    "short": "short range",
    "long": "long range",
    "range": "rng, weapon range, max range",
    "shot_damage": "shot dmg, shoot damage, shoot dmg, shooting dmg, ranged damage, ranged dmg",
    "shot_name": "ranged weapon, gun",
    "shot_pierce": "ranged ap, shot ap",
    "shot_area": "area, blast",
    "base": "base size",
    "figure": "miniature, mini",
    "picture": "image, photo, token, pic, img",
    "armour": "armor",
    "notes": "note, comment, comments, description",
}


def _letters(heading: str) -> str:
    """A heading may be in any case and spacing, with a unit in brackets: "Move (in)"."""
    return re.sub(r"\(.*?\)|\[.*?\]|[\W_]", "", heading[:80].lower())


_OURS = {_letters(column): column for column in COLUMNS} | {
    "defense": "defence",
    "maximumshock": "max_shock",
    "pts": "points",
    "shootingdamage": "shot_damage",
    **{f"{range}{words}": range for range in ("short", "long") for words in ("dice", "rangedice")},
}
_EVERYDAY = {_letters(heading): column for column, headings in _LISTED.items() for heading in headings.split(",")}
# Headings that do not say which weapon they are about.
_OF_A_WEAPON = dict.fromkeys(("damage", "dmg", "dam"), "damage") | dict.fromkeys(("ap", "pierce"), "pierce")
_OF_A_WEAPON |= {"weapon": "name", "ed": "damage_dice", "damagedice": "damage_dice"}
_TWO_MEANINGS = {"res": ("resilience", "resolve")}


class Doubt(NamedTuple):
    """Why a heading was not matched, and the columns that it might be."""

    cause: str
    columns: tuple[str, ...]


def caption(column: str) -> str:
    return {"short": "Dice, short", "long": "Dice, long"}.get(column) or column.replace("_", " ").capitalize()


def likeness(row: Sequence[str]) -> int:
    """How many different headings it knows in the row. Single letters may as well be stats."""
    known = (_OURS, _EVERYDAY, _OF_A_WEAPON)
    return len({word for word in map(_letters, row) if len(word) > 1 and any(word in each for each in known)})


def is_plainly(heading: str, column: str) -> bool:
    """Whether it is our own heading for one of the usual columns, which can be about nothing else."""
    return column in _USUAL and _OURS.get(_letters(heading)) == column


def match_columns(headings: Sequence[str]) -> tuple[list[str], dict[int, Doubt]]:
    """The column for each heading, or "" for none; and the headings that must be asked about, by index."""
    words, columns, doubts = list(map(_letters, headings)), [""] * len(headings), dict[int, Doubt]()
    for known in (_OURS, _EVERYDAY):
        settled = set(columns)
        for index, word in enumerate(words):
            if not (column := known.get(word)) or (column in settled and column not in LISTS):
                continue
            if column not in columns or column in LISTS:
                columns[index] = column
            else:
                second = [f"second_{column}"] * (f"second_{column}" in COLUMNS)
                doubts[index] = Doubt(f"is given twice, also as {headings[columns.index(column)]!r}", (column, *second))
    for index, word in enumerate(words):
        if columns[index] or index in doubts:
            continue
        free = [column for column in _meanings(words, columns, index) if column not in columns]
        if len(free) == 1:
            columns[index] = free[0]
        elif free:
            doubts[index] = Doubt("could mean two things", tuple(free))
        elif word not in _EVERYDAY and word not in _OF_A_WEAPON:
            # A slip of the pen would otherwise give every row the default, unnoticed.
            absent = [column for column in _USUAL if column not in columns]
            if close := difflib.get_close_matches(our_key(headings[index][:80]), absent, 1, 0.8):
                doubts[index] = Doubt(f"looks like a slip for {close[0]!r}", (close[0],))
    return columns, doubts


def _meanings(words: list[str], columns: list[str], index: int) -> Sequence[str]:
    if not (key := _OF_A_WEAPON.get(words[index])):
        return _TWO_MEANINGS.get(words[index], ())
    melee, shot = f"melee_{key}", f"shot_{key}"
    guns = (SHOT_DICE, "short", "long", "range")
    if not any(column in guns for column in columns):
        return (melee,)
    if words.count(words[index]) > 1:
        # Given for each weapon, it follows that weapon's dice.
        before = [column for column in columns[:index] if column in (*guns, "melee_dice")]
        return (shot,) if before and before[-1] in guns else (melee,)
    # Where the melee weapon has headings of its own, the bare ones are the gun's.
    if "melee_damage" in columns:
        return (shot,)
    return (melee, shot)
