"""Keeps one pymunk index for each table, in step with whichever battle is asked about."""

from functools import lru_cache

from game.geometry.index import Entry, Index
from game.geometry.polygons import convex_pieces
from game.geometry.shapes import SLACK
from game.rules.battle import Battle
from game.rules.table import EFFECTS, Side, Table, Terrain
from game.rules.units import Band, Block, Unit

# The index's layers. What stops a line is filed a hair small, so that a line that only grazes is clear.
IMPASSABLE, SLOWING, OPAQUE, SCREENING, SHELTER = (1 << bit for bit in range(5))
MODELS: dict[Side, int] = {"red": 1 << 5, "blue": 1 << 6}
STRAGGLERS: dict[Side, int] = {"red": 1 << 7, "blue": 1 << 8}
BLOCKS: dict[Side, int] = {"red": 1 << 9, "blue": 1 << 10}
PARAPETS = 1 << 11
BASES = {side: MODELS[side] | STRAGGLERS[side] | BLOCKS[side] for side in MODELS}
ALL_BASES = BASES["red"] | BASES["blue"]
MOST_STRAGGLERS = 3


def are_stragglers(battle: Battle, unit: Unit) -> bool:
    """`mob.stragglers`: Troops in a unit of three or fewer."""
    if not isinstance(unit, Band) or len(unit.models) > MOST_STRAGGLERS:
        return False
    return battle.scenario.options.stragglers and battle.profile(unit).role == "troop"


class _TableIndex:
    def __init__(self, table: Table) -> None:
        self.index = Index()
        self.units: dict[str, Unit] = {}
        self.stragglers = True
        # Terrain keys begin with a space, which no unit's id may.
        for number, piece in enumerate(table.terrain):
            effects = EFFECTS[piece.kind]
            layer = (IMPASSABLE if effects.impassable else SLOWING) | (SHELTER if effects.cover else 0)
            self.index.put(f" ground {number}", convex_pieces([piece.polygon]), layer)
            if effects.sight == "not through":
                self.index.put(f" screen {number}", convex_pieces([piece.polygon], SLACK), SCREENING)
            if piece.kind == "wall":
                self.index.put(f" parapet {number}", convex_pieces([piece.polygon], SLACK), PARAPETS)
        # As one mass, or a line could slip along the seam between two buildings.
        opaque = [piece.polygon for piece in table.terrain if EFFECTS[piece.kind].sight == "blocked"]
        self.index.put(" opaque", convex_pieces(opaque, SLACK), OPAQUE)

    def follow(self, battle: Battle) -> None:
        known = self.units if self.stragglers == battle.scenario.options.stragglers else {}
        for id in self.units.keys() - battle.units.keys():
            self.index.drop(id)
        for id, unit in battle.units.items():
            if known.get(id) is not unit:
                layers = BLOCKS if isinstance(unit, Block) else STRAGGLERS if are_stragglers(battle, unit) else MODELS
                self.index.put(id, unit.footprint, layers[unit.side])
        self.units, self.stragglers = battle.units, battle.scenario.options.stragglers


_table_index = lru_cache(maxsize=4)(_TableIndex)


def index_of(battle: Battle) -> Index:
    """The battle's terrain and bases, the latter filed by unit id. Good until another battle is surveyed."""
    found = _table_index(battle.scenario.table)
    if found.units is not battle.units or found.stragglers != battle.scenario.options.stragglers:
        found.follow(battle)
    return found.index


def terrain_number(entry: Entry) -> int:
    return int(entry.key.rpartition(" ")[2])


def terrain_of(battle: Battle, entry: Entry) -> Terrain:
    return battle.scenario.table.terrain[terrain_number(entry)]


def called(battle: Battle, entry: Entry) -> str:
    """What a refusal calls this thing."""
    return battle.units[entry.key].name if entry.key in battle.units else f"the {terrain_of(battle, entry).kind}"
