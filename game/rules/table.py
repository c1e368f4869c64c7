"""The table and what lies on it for the whole battle."""

from typing import Literal, NamedTuple

from msgspec import Struct

from game.geometry.shapes import SLACK, Point, Polygon

Side = Literal["red", "blue"]
SIDES: tuple[Side, Side] = ("red", "blue")
Edge = Literal["north", "south", "east", "west"]
OUTWARDS: dict[Edge, Point] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
TerrainKind = Literal["rough", "wood", "wall", "ruin", "building", "rock", "water"]


def opponent(side: Side) -> Side:
    return "blue" if side == "red" else "red"


class Effects(NamedTuple):
    impassable: bool
    sight: Literal["clear", "not through", "blocked"]
    cover: int


# `table.terrain`. Whatever is not impassable slows.
EFFECTS: dict[TerrainKind, Effects] = {
    "rough": Effects(False, "clear", 0),
    "wood": Effects(False, "not through", 1),
    "wall": Effects(False, "clear", 1),
    "ruin": Effects(False, "not through", 2),
    "building": Effects(True, "blocked", 0),
    "rock": Effects(True, "blocked", 0),
    "water": Effects(True, "clear", 0),
}


class Terrain(Struct, frozen=True, forbid_unknown_fields=True):
    kind: TerrainKind
    polygon: Polygon


class Table(Struct, frozen=True, cache_hash=True):
    size: Point
    terrain: tuple[Terrain, ...] = ()

    def holds(self, point: Point, radius: float = 0.0) -> bool:
        margin = radius - SLACK
        return margin <= point[0] <= self.size[0] - margin and margin <= point[1] <= self.size[1] - margin

    def distance_to(self, edge: Edge, point: Point) -> float:
        (x, y), (width, height) = point, self.size
        return {"north": y, "south": height - y, "west": x, "east": width - x}[edge]
