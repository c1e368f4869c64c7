"""What can be painted, as plain hashable values.

Lengths are inches from the table's top left corner, y down. Facing is degrees clockwise, 0 towards y = 0.
"""

from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]

# From the ground up: each may lie on those before it.
KINDS = ("hill", "rough", "wood", "water", "ford", "bridge", "ruin", "wall", "rock", "building", "door", "window")
COMPANY_SIDE = 2.0
THINNINGS = 5
ROAD_WIDTH = 2.4

FIGURES = (
    "charter_fusilier",
    "tollgate_halberdier",
    "milestone_ranger",
    "lantern_ensign",
    "postroad_lancer",
    "bonded_porter",
    "charter_grenadier",
    "lantern_marshal",
    "tollhouse_mortar",
    "strongbox_wagon",
    "scythehand",
    "hedge_fowler",
    "knell_ringer",
    "turncoat",
    "threshing_mother",
    "goaded_herd",
    "pitch_thrower",
    "hedge_witch",
    "corn_giant",
    "reed_levy",
    "damp_matchlock",
    "sluice_guard",
    "bittern_rider",
    "fogwalker",
    "punt_gunner",
    "heron_king",
    "mire_wyrm",
    "peat_catapult",
    "meridian_trooper",
    "lance_gunner",
    "survey_sniper",
    "bulwark_suit",
    "meridian_captain",
    "dock_conscript",
    "mote_drone",
    "skimmer_outrider",
    "bastion_crawler",
    "grub_spear",
    "grub_slinger",
    "rat_rider",
    "ironpot_guard",
    "tunnel_runt",
    "moot_boss",
    "spore_shaman",
    "slag_troll",
    "scrap_lobber",
)


class Scenery(NamedTuple):
    """A table without its armies. With a `picture` (PNG, JPEG or WebP), that is the ground and terrain is outlined."""

    size: tuple[float, float]
    terrain: tuple[tuple[str, Outline], ...]
    ground: str = "grass"
    roads: tuple[Outline, ...] = ()
    picture: bytes | None = None


class Look(NamedTuple):
    """A profile as the painter sees it. A `figure` that is not in FIGURES is chosen from the other fields."""

    figure: str
    role: str
    armed: bool = False
    armoured: bool = False
    fast: bool = False
    traits: tuple[str, ...] = ()
    name: str = ""
    shocks: bool = False
    # The player's own square picture, shown in place of the figure.
    picture: bytes | None = None


class Miniature(NamedTuple):
    """One base. `base` is its diameter, ignored for a company. Any `variant` will do: it varies pose and tint.

    `thinned` is how many parts in `THINNINGS` of a company's figures are gone. The rest stand the more raggedly.
    """

    look: Look
    side: str
    base: float = 1.0
    facing: float = 0.0
    leader: bool = False
    variant: int = 0
    thinned: int = 0
