"""Terrain in the players' words."""

from game.rules.table import TerrainKind

# Each kind of terrain's name, and what it does.
TERRAIN: dict[TerrainKind, tuple[str, str]] = {
    "wood": ("Wood", "Slows, +1 cover, screens"),
    "ruin": ("Ruin", "Slows, +2 cover, screens"),
    "wall": ("Low wall", "Slows, +1 cover behind it"),
    "rough": ("Rough ground", 'Slows: 2" less to move'),
    "water": ("Water", "Impassable"),
    "building": ("Building", "Impassable, blocks sight"),
    "rock": ("Rock", "Impassable, blocks sight"),
    "hill": ("Hill", "Screens; high ground"),
    "ford": ("Ford", "Crosses water, slows"),
    "bridge": ("Bridge", "Crosses water"),
    "door": ("Door", "Slows, screens"),
    "window": ("Window", "Impassable, clear sight"),
}
