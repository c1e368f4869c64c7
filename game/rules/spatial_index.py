"""Keeps one pymunk index for each table, in step with whichever battle is asked about."""

from functools import lru_cache

from game.geometry.index import Entry, Index
from game.geometry.polygons import convex_pieces, cut_up
from game.geometry.shapes import SLACK
from game.rules.battle import Battle
from game.rules.table import EFFECTS, LOW, Side, Table, Terrain
from game.rules.terrain import impassable_areas
from game.rules.units import Block, Unit

# The index's layers. What stops a line is filed a hair small, so that a line that only grazes is clear.
IMPASSABLE, SLOWING, OPAQUE, SHELTER, PARAPETS, HILLS, LOW_SCREENS, TALL_SCREENS = (1 << bit for bit in range(8))
SCREENING = LOW_SCREENS | TALL_SCREENS
MODELS: dict[Side, int] = {"red": 1 << 8, "blue": 1 << 9}
BLOCKS: dict[Side, int] = {"red": 1 << 10, "blue": 1 << 11}
BASES = {side: MODELS[side] | BLOCKS[side] for side in MODELS}
ALL_BASES = BASES["red"] | BASES["blue"]


class _TableIndex:
    def __init__(self, table: Table) -> None:
        self.index = Index()
        self.units: dict[str, Unit] = {}
        # Terrain keys begin with a space, which no unit's id may.
        for number, area in impassable_areas(table).items():
            self.index.put(f" ground {number}", cut_up(area), IMPASSABLE)
        for number, piece in enumerate(table.terrain):
            effects = EFFECTS[piece.kind]
            screens = effects.sight == "not through"
            layer = SLOWING * (effects.going == "slow") | HILLS * (piece.kind == "hill")
            if layer := layer | SHELTER * (screens or effects.cover > 0):
                self.index.put(f" ground {number}", convex_pieces([piece.polygon]), layer)
            if screens:
                layer = LOW_SCREENS if piece.kind in LOW else TALL_SCREENS
                self.index.put(f" screen {number}", convex_pieces([piece.polygon], SLACK), layer)
            if piece.kind == "wall":
                self.index.put(f" parapet {number}", convex_pieces([piece.polygon], SLACK), PARAPETS)
        # As one mass, or a line could slip along the seam between two buildings.
        opaque = [piece.polygon for piece in table.terrain if EFFECTS[piece.kind].sight == "blocked"]
        self.index.put(" opaque", convex_pieces(opaque, SLACK), OPAQUE)

    def follow(self, battle: Battle) -> None:
        for id in self.units.keys() - battle.units.keys():
            self.index.drop(id)
        for id, unit in battle.units.items():
            if self.units.get(id) is not unit:
                self.index.put(id, unit.footprint, (BLOCKS if isinstance(unit, Block) else MODELS)[unit.side])
        self.units = battle.units


_table_index = lru_cache(maxsize=4)(_TableIndex)


def index_of(battle: Battle) -> Index:
    """The battle's terrain and bases, the latter filed by unit id. Good until another battle is asked about."""
    found = _table_index(battle.scenario.table)
    if found.units is not battle.units:
        found.follow(battle)
    return found.index


def terrain_number(entry: Entry) -> int:
    return int(entry.key.rpartition(" ")[2])


def terrain_of(battle: Battle, entry: Entry) -> Terrain:
    return battle.scenario.table.terrain[terrain_number(entry)]


def called(battle: Battle, entry: Entry) -> str:
    """What a refusal calls this thing."""
    return battle.units[entry.key].name if entry.key in battle.units else f"the {terrain_of(battle, entry).kind}"
