"""The table and what lies on it for the whole battle."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from game.geometry.shapes import SLACK, Point, Polygon, clamp

Side = Literal["red", "blue"]
SIDES: tuple[Side, Side] = ("red", "blue")
Edge = Literal["north", "south", "east", "west"]
OUTWARDS: dict[Edge, Point] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
TerrainKind = Literal[
    "rough", "wood", "wall", "ruin", "building", "rock", "water", "hill", "ford", "bridge", "door", "window"
]


def opponent(side: Side) -> Side:
    return "blue" if side == "red" else "red"


def greater(red: float | Fraction, blue: float | Fraction) -> Side | None:
    return "red" if red > blue else "blue" if blue > red else None


class Effects(NamedTuple):
    going: Literal["open", "slow", "impassable"]
    # A line may enter or leave what it cannot pass "through".
    sight: Literal["clear", "not through", "blocked"]
    cover: int

    @property
    def impassable(self) -> bool:
        return self.going == "impassable"


# `table.terrain`
EFFECTS: dict[TerrainKind, Effects] = {
    "rough": Effects("slow", "clear", 0),
    "wood": Effects("slow", "not through", 1),
    "wall": Effects("slow", "clear", 1),
    "ruin": Effects("slow", "not through", 2),
    "building": Effects("impassable", "blocked", 0),
    "rock": Effects("impassable", "blocked", 0),
    "water": Effects("impassable", "clear", 0),
    "hill": Effects("open", "not through", 0),
    "ford": Effects("slow", "clear", 0),
    "bridge": Effects("open", "clear", 0),
    "door": Effects("slow", "not through", 0),
    "window": Effects("impassable", "clear", 0),
}
# The water beneath these does not count.
OVER_WATER: tuple[TerrainKind, ...] = ("ford", "bridge")
# What a unit on a hill sees over.
LOW: tuple[TerrainKind, ...] = ("wood", "ruin")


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

    def beside(self, edge: Edge, point: Point, inset: float = 1.0) -> Point:
        """The place so far inside that edge that is nearest the point."""
        width, height = self.size
        x, y = clamp(point[0], inset, width - inset), clamp(point[1], inset, height - inset)
        return {"north": (x, inset), "south": (x, height - inset), "west": (inset, y), "east": (width - inset, y)}[edge]
