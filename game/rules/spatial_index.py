"""The pymunk index of a battle. All the battles on one table share its terrain and its Space."""

from functools import lru_cache, partial

from game.geometry.index import Entry, Index
from game.geometry.polygons import convex_pieces, cut_up
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import SLACK, Polygon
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


class _TableShapes:
    def __init__(self, table: Table) -> None:
        self.store = ShapeStore(ALL_BASES)
        self.units: dict[str, Unit] = {}
        # Terrain keys begin with a space, which no unit's id may.
        for number, area in impassable_areas(table).items():
            self.store.put(f" ground {number}", cut_up(area), IMPASSABLE)
        for number, piece in enumerate(table.terrain):
            effects = EFFECTS[piece.kind]
            screens = effects.sight == "not through"
            layer = SLOWING * (effects.going == "slow") | HILLS * (piece.kind == "hill")
            if layer := layer | SHELTER * (screens or effects.cover > 0):
                self.store.put(f" ground {number}", convex_pieces([piece.polygon]), layer)
            if screens:
                layer = LOW_SCREENS if piece.kind in LOW else TALL_SCREENS
                self.store.put(f" screen {number}", convex_pieces([piece.polygon], SLACK), layer)
            if piece.kind == "wall":
                self.store.put(f" parapet {number}", convex_pieces([piece.polygon], SLACK), PARAPETS)
        # As one mass, or a line could slip along the seam between two buildings.
        self.store.put(" opaque", convex_pieces(opaque_outlines(table), SLACK), OPAQUE)

    def show(self, units: dict[str, Unit]) -> None:
        for id in self.units.keys() - units.keys():
            self.store.drop(id)
        for id, unit in units.items():
            shown = self.units.get(id)
            if shown is not unit and not (shown and shown.side == unit.side and shown.footprint == unit.footprint):
                self.store.put(id, unit.footprint, (BLOCKS if isinstance(unit, Block) else MODELS)[unit.side])
        self.units = units


class _Latest:
    """The last battle asked about. Nearly every question is about the same one, and comparing tables is slow."""

    table: Table | None = None
    units: dict[str, Unit] | None = None
    shapes: _TableShapes
    index: Index


_table_shapes = lru_cache(maxsize=4)(_TableShapes)
_latest = _Latest()


def index_of(battle: Battle) -> Index:
    """The battle's terrain and bases, the latter filed by unit id."""
    if battle.scenario.table is not _latest.table:
        _latest.shapes = _table_shapes(battle.scenario.table)
        _latest.table, _latest.units = battle.scenario.table, None
    if battle.units is not _latest.units:
        _latest.units = battle.units
        _latest.index = Index(_latest.shapes.store, partial(_latest.shapes.show, battle.units))
    return _latest.index


def opaque_outlines(table: Table) -> list[Polygon]:
    return [piece.polygon for piece in table.terrain if EFFECTS[piece.kind].sight == "blocked"]


def terrain_number(entry: Entry) -> int:
    return int(entry.key.rpartition(" ")[2])


def terrain_of(battle: Battle, entry: Entry) -> Terrain:
    return battle.scenario.table.terrain[terrain_number(entry)]


def called(battle: Battle, entry: Entry) -> str:
    """What a refusal calls this thing."""
    return battle.units[entry.key].name if entry.key in battle.units else f"the {terrain_of(battle, entry).kind}"
