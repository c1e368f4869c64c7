"""Names for the leaders and units that a campaign's file does not name."""

from collections.abc import Collection
from random import Random

from game.content.units import free_id

_GIVEN = "Abel Bess Col Dorcas Edda Fenn Greer Hob Isolde Jory Kit Lorne Maud Nye Orla Piers Rook Sabra Tam Una Wat"
_FAMILY = "Ashby Brack Crake Dunnock Eames Furze Garrow Hale Ivens Kemp Larch Mott Nettle Oakes Pike Quill Roe Stroud"
_UNITS = (
    "Latecomers",
    "Odd Boots",
    "Second Helpings",
    "Long Faces",
    "Early Risers",
    "Bad Pennies",
    "Jackdaws",
    "Wet Blankets",
    "Distant Cousins",
    "Short Straws",
    "Night Owls",
    "Hard Bargains",
    "Loose Ends",
    "Spare Hands",
    "Poor Relations",
    "Stray Dogs",
)
_TRIES = 20


def person_name(random: Random, taken: Collection[str]) -> str:
    names = [f"{random.choice(_GIVEN.split())} {random.choice(_FAMILY.split())}" for _ in range(_TRIES)]
    return _first_free(names, taken)


def band_name(random: Random, taken: Collection[str]) -> str:
    return _first_free([f"The {name}" for name in random.sample(_UNITS, len(_UNITS))], taken)


def _first_free(names: list[str], taken: Collection[str]) -> str:
    return next((name for name in names if name not in taken), None) or free_id(names[0], taken, " ")
