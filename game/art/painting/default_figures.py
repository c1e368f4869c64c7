"""The bundled figure that suits a profile which names none: by the words of its name, and failing that by its stats."""

import re
from functools import lru_cache

from game.art.subjects import FIGURES, Look

# From this size, a base holds something bigger than a person.
LARGE_BASE = 2.0

# In each table the first figure wins that has a word of the name. A word is also found with an "s" after it.
_WIZARDS = "wizard witch mage magus magician sorcerer sorceress warlock necromancer druid shaman seer psychic psyker"
_GOBLINS = "goblin hobgoblin orc ork kobold gremlin grub"
_RIDERS = "rider cavalry horse horsemen knight lancer mounted"
_VEHICLES = {
    "strongbox_wagon": "wagon cart chariot coach carriage",
    "skimmer_outrider": "bike biker speeder skimmer jet fighter",
    "bulwark_suit": "walker mech robot suit",
    "bastion_crawler": "tank truck carrier transport apc halftrack crawler",
}
_MACHINES = {
    "scrap_lobber": "lobber slingshot ballista",
    "peat_catapult": "catapult trebuchet onager mangonel",
    "tollhouse_mortar": "mortar cannon artillery howitzer bombard",
}
_MONSTERS = {
    "mire_wyrm": "dragon drake wyrm wyvern serpent snake hydra worm lizard",
    "slag_troll": "troll ogre golem minotaur demon",
    "corn_giant": "giant scarecrow treeman",
}
_HEROES = {"spore_shaman": "shaman", "hedge_witch": _WIZARDS, "moot_boss": _GOBLINS, "heron_king": "king queen"}
_SOLDIERS = {
    "hedge_witch": _WIZARDS,
    "mote_drone": "drone",
    "bulwark_suit": "robot mech exosuit",
    "survey_sniper": "sniper",
    "lance_gunner": "beam laser plasma",
    "meridian_trooper": "trooper marine",
    "charter_grenadier": "grenadier",
    "tunnel_runt": _GOBLINS,
    "fogwalker": "ghost wraith spectre specter",
    "slag_troll": _MONSTERS["slag_troll"],
}
_COMPANIES = {
    **_MACHINES,
    "slag_troll": _MONSTERS["slag_troll"],
    "rat_rider": "rat wolf wolves",
    "skimmer_outrider": "bike biker",
    "postroad_lancer": _RIDERS,
}


def _named(words: set[str], figures: dict[str, str]) -> str | None:
    return next((figure for figure, names in figures.items() if words.intersection(names.split())), None)


def _first(suits: dict[str, bool], otherwise: str) -> str:
    return next((figure for figure, suited in suits.items() if suited), otherwise)


def _large(look: Look, words: set[str]) -> str:
    """Older files have no role for these, so theirs is told from the name and the stats."""
    role, flying = look.role, "flying" in look.traits
    if role not in ("vehicle", "machine", "monster"):
        if named := _named(words, {**_VEHICLES, **_MACHINES, **_MONSTERS, **_HEROES}):
            return named
        role = "monster" if not look.armed else "vehicle" if look.armoured or look.fast else "machine"
    if role == "vehicle":
        unnamed = _first({"skimmer_outrider": flying, "bastion_crawler": look.armed}, "strongbox_wagon")
        return _named(words, _VEHICLES) or unnamed
    if role == "machine":
        return _named(words, _MACHINES) or "tollhouse_mortar"
    return _named(words, _MONSTERS) or ("mire_wyrm" if flying else "slag_troll")


def _company(look: Look, words: set[str]) -> str:
    goblins = bool(words.intersection(_GOBLINS.split()))
    suits = {
        "rat_rider": goblins and look.fast,
        "grub_slinger": goblins and look.armed,
        "ironpot_guard": goblins and look.armoured,
        "grub_spear": goblins,
        "postroad_lancer": look.fast,
        "damp_matchlock": look.armed,
        "sluice_guard": look.armoured,
    }
    return _named(words, _COMPANIES) or _first(suits, "reed_levy")


def _hero(look: Look, words: set[str]) -> str:
    mounted = look.fast and not look.armed
    suits = {"hedge_witch": look.shocks, "lantern_marshal": mounted, "lantern_ensign": look.armed}
    return _named(words, _HEROES) or _first(suits, "threshing_mother")


def _soldier(look: Look, words: set[str]) -> str:
    drilled = look.role == "goon"
    suits = {
        "postroad_lancer": look.fast and not look.armed,
        "milestone_ranger": drilled and look.armed and "skirmishers" in look.traits,
        "charter_fusilier": drilled and look.armed,
        "hedge_fowler": look.armed,
        "tollgate_halberdier": drilled or look.armoured,
    }
    return _named(words, _SOLDIERS) or _first(suits, "scythehand")


@lru_cache(256)
def figure_for(look: Look, base: float = 1.0) -> str:
    """The look's own figure, or else the bundled one that suits it best."""
    if look.figure in FIGURES:
        return look.figure
    words = set(re.findall("[a-z]+", f"{look.figure} {look.name}".lower()))
    words |= {word.removesuffix("s") for word in words}
    if "ephemeral" in look.traits:
        return "fogwalker"
    if look.role in ("vehicle", "machine", "monster") or (look.role != "company" and base >= LARGE_BASE):
        return _large(look, words)
    figure = {"company": _company, "hero": _hero}.get(look.role, _soldier)(look, words)
    # Those who fly by art or by engine need no bird.
    grounded = figure not in ("hedge_witch", "spore_shaman", "mote_drone", "skimmer_outrider", "meridian_trooper")
    return "bittern_rider" if "flying" in look.traits and grounded else figure
