"""Tables made from a seed. Each is the same from either side: half a turn about the centre leaves it unchanged."""

import math
from collections.abc import Callable
from random import Random

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.content.schema import ScenarioFile, TerrainEntry
from game.content.skirmish.layout import default_zones
from game.geometry.polygons import ring_points
from game.geometry.shapes import Point, Polygon
from game.rules.options import RULE_SETS
from game.rules.scenario import Ground
from game.rules.table import EFFECTS, Table, TerrainKind

# A horde of eight is 8" wide, and must be able to pass between any two things that it cannot cross.
_LANE = 8.5
_ROOM_ROUND_OBJECTIVE = 3.5
_HALF_ROAD = 1.4
_HALF_BRIDGE = 2.2
# Any narrower, and a table would have more ford than river.
_NARROWEST_WITH_RIVER = 44
_RIVERS, _HILLS = 0.35, 0.5
_SQUARE_INCHES_A_PAIR = 250
_SIZES = ((300, (36, 28)), (750, (48, 36)), (1250, (60, 44)), (2000, (72, 48)))
_LARGEST = (96, 56)
_PLACES = ("Gallows", "Tinker's", "Harrow", "Magpie", "Cinder", "Drover's", "Thistle", "Beacon", "Widow's", "Bracken")
_FEATURES: dict[Ground, tuple[str, ...]] = {
    "grass": ("Heath", "Common", "Meadow", "Green", "Lea", "Down"),
    "snow": ("Fell", "Moor", "Drift", "Pass"),
    "desert": ("Waste", "Flats", "Sands", "Pan"),
}
_SCATTER: dict[Ground, tuple[TerrainKind, ...]] = {
    "grass": ("wood", "wood", "rough", "water", "rock", "ruin"),
    "snow": ("wood", "wood", "rough", "rock", "water", "ruin"),
    "desert": ("rough", "rough", "rock", "ruin", "ruin", "wood"),
}
# The usual radius, and the corners.
_ROUNDED: dict[TerrainKind, tuple[float, int]] = {
    "wood": (4.0, 18),
    "rough": (3.2, 16),
    "water": (3.1, 14),
    "rock": (1.7, 7),
    "hill": (4.0, 20),
}


def table_size_for(points: int) -> Point:
    """A table on which armies of so many points have room, and soon meet."""
    return next((size for most, size in _SIZES if points <= most), _LARGEST)


def generate_table(seed: int, size: Point = (48, 36), ground: Ground | None = None) -> ScenarioFile:
    """With roads, zones and objectives, and no units. Meant for sides of 24" and more."""
    random = Random(seed)
    usual: list[Ground] = ["grass", "grass", "grass", "grass", "snow", "desert"]
    drawn = random.choice(usual)
    land = _Land(random, (float(size[0]), float(size[1])), ground or drawn)
    # Drawn apart from the rest, so that a seed which gets neither keeps the table that it has always named.
    relief = Random(f"relief {seed}")
    river = relief.random() < _RIVERS and land.ground != "desert" and size[0] >= _NARROWEST_WITH_RIVER
    land.build(river, hills=relief.random() < _HILLS)
    return ScenarioFile(
        name=f"{_PLACES[seed % len(_PLACES)]} {random.choice(_FEATURES[land.ground])}",
        description=f"Generated from seed {seed}, and the same for both sides.",
        size=land.size,
        options=RULE_SETS["standard"],
        ground=land.ground,
        roads=tuple(land.roads),
        objectives=tuple(land.objectives.values()),
        objective_names=tuple(land.objectives),
        zones=land.zones,
        terrain=tuple(
            TerrainEntry(kind=kind, polygon=ring_points(shape.exterior)) for kind, shape in land.river + land.pieces
        ),
    )


class _Land:
    def __init__(self, random: Random, size: Point, ground: Ground) -> None:
        self.random, self.size, self.ground = random, size, ground
        self.centre = (size[0] / 2, size[1] / 2)
        self.zones = default_zones(Table(size), {"red": "north", "blue": "south"})
        self.roads: list[Polygon] = []
        self.objectives: dict[str, Point] = {}
        self.pieces: list[tuple[TerrainKind, shapely.Polygon]] = []
        # The water, and then what crosses it.
        self.river: list[tuple[TerrainKind, shapely.Polygon]] = []
        self._inside = shapely.box(0.5, 0.5, size[0] - 0.5, size[1] - 0.5)
        self._verges: BaseGeometry = shapely.Polygon()
        self._zones = shapely.MultiPolygon([shapely.Polygon(zone) for zone in self.zones.values()])

    def build(self, river: bool, hills: bool) -> None:
        if river:
            self._lay_river()
        else:
            self._lay_farmland()
        if hills:
            self._place("hill", lambda: self._shape("hill", self._anywhere(nearest=self.size[1] / 4)))
        self._furnish(pond=not river)

    def _lay_river(self) -> None:
        """Between the armies, with a ford on each flank that a horde can cross, and a crossing for the road."""
        random, (width, depth), (x, y) = self.random, self.size, self.centre
        sway, half = random.choice((-1, 1)) * random.uniform(0.03, 0.06) * depth, random.uniform(1.1, 1.4)

        def course(across: float) -> Point:
            # Level at the centre, where the road crosses it squarely.
            return across, y + sway * math.sin(math.pi * (across - x) / (0.62 * width)) ** 3

        def reach(start: float, end: float, breadth: float) -> Polygon:
            """The south bank from west to east, and the north bank back again."""
            steps = math.ceil((end - start) / 2.5)
            middle = [course(start + (end - start) * step / steps) for step in range(steps + 1)]
            south, north = ([_tidy((at[0], at[1] + aside)) for at in middle] for aside in (breadth, -breadth))
            return (*south, *reversed(north))

        bank = (water := reach(0, width, half))[: len(water) // 2]
        west = _tidy(course(width * random.uniform(0.17, 0.21)))
        ford = reach(west[0] - _LANE / 2, west[0] + _LANE / 2, half + 0.3)
        middle: TerrainKind = "bridge" if random.random() < 0.7 else "ford"
        corners = [_tidy((x + aside, y + half + 0.6)) for aside in (-_HALF_BRIDGE, _HALF_BRIDGE)]
        self.river = [
            ("water", shapely.Polygon([*bank, *map(self._mirrored, bank)])),
            ("ford", shapely.Polygon(ford)),
            ("ford", shapely.Polygon(map(self._mirrored, ford))),
            (middle, shapely.Polygon([*corners, *map(self._mirrored, corners)])),
        ]
        self._lay_road(math.pi / 2, bend_from=4)
        self._verges = shapely.MultiLineString(self.roads).buffer(_HALF_ROAD, quad_segs=4)
        self._verges = self._verges.union(self.river[0][1].buffer(1, quad_segs=2))
        shapely.prepare(self._verges)
        self.objectives = {"West ford": west, f"The {middle}": self.centre, "East ford": self._mirrored(west)}

    def _lay_farmland(self) -> None:
        random, (width, depth) = self.random, self.size
        self._lay_road(random.uniform(-0.3, 0.3))
        if crossroads := random.random() < 0.45:
            self._lay_road(math.pi / 2 + random.uniform(-0.4, 0.4))
        self._verges = shapely.MultiLineString(self.roads).buffer(_HALF_ROAD, quad_segs=4)
        shapely.prepare(self._verges)
        spots = [_tidy((width * random.uniform(0.16, 0.22), depth * random.uniform(0.4, 0.6))) for _ in range(5)]
        west = max(spots, key=lambda spot: self._verges.distance(shapely.Point(spot)))
        middle = "The crossroads" if crossroads else "The high road"
        self.objectives = {"West field": west, middle: self.centre, "East field": self._mirrored(west)}
        held: tuple[TerrainKind, ...] = ("ruin", "wood")
        kind = random.choice(held)
        if random.random() < 0.75 and self._place(kind, lambda: self._shape(kind, self._near(west, 1.6))):
            self.objectives = {name.replace("field", kind): spot for name, spot in self.objectives.items()}

    def _furnish(self, pond: bool) -> None:
        random, (width, depth) = self.random, self.size
        self._scatter("wood")
        if pond and self.ground != "desert" and random.random() < 0.5:
            self._scatter("water")
        if random.random() < 0.7:
            self._place("building", lambda: self._by_road(random.uniform(3.8, 5.2), random.uniform(2.8, 3.4)))
        wanted = round(width * depth / _SQUARE_INCHES_A_PAIR)
        for _ in range(max(1, wanted // 4)):
            self._place("wall", lambda: self._by_road(random.uniform(4.5, 6.5), 0.6))
        for scattered in random.sample(_SCATTER[self.ground], 6) * 4:
            if len(self.pieces) < 2 * wanted and (pond or scattered != "water"):
                self._scatter(scattered)
        self._scatter("wall")

    def _scatter(self, kind: TerrainKind) -> None:
        self._place(kind, lambda: self._shape(kind, self._anywhere()))

    def _lay_road(self, angle: float, bend_from: float = 0) -> None:
        """An S through the centre, from edge to edge, which runs straight for its first `bend_from` inches."""
        along, reach = (math.cos(angle), math.sin(angle)), math.hypot(*self.size) / 2 + 4
        sway, wavelength = self.random.choice((-1, 1)) * self.random.uniform(1.2, 2.6), self.random.uniform(30, 44)
        half: list[Point] = []
        for distance in range(3, int(reach) + 3, 3):
            aside = sway * math.sin(math.tau * max(0, distance - bend_from) / wavelength)
            x = self.centre[0] + along[0] * distance - along[1] * aside
            y = self.centre[1] + along[1] * distance + along[0] * aside
            half.append(_tidy((x, y)))
            if not Table(self.size).holds((x, y), -2):
                break
        self.roads.append((*map(self._mirrored, reversed(half)), self.centre, *half))

    def _place(self, kind: TerrainKind, make: Callable[[], shapely.Polygon]) -> bool:
        """Of several shapes that suit, takes the one farthest from other terrain, and adds it and its twin."""
        found: list[tuple[float, shapely.Polygon, shapely.Polygon]] = []
        for _ in range(60):
            rough = make()
            if not self._inside.contains(rough) or self._verges.intersects(rough):
                continue
            outline = tuple(map(_tidy, ring_points(rough.exterior)))
            shape, twin = shapely.Polygon(outline), shapely.Polygon(map(self._mirrored, outline))
            if self._suits(kind, shape, twin):
                found.append((min(shape.distance(other) for _, other in [*self.pieces, (kind, twin)]), shape, twin))
                if len(found) == 3:
                    break
        if found:
            _, shape, twin = max(found, key=lambda each: each[0])
            self.pieces += [(kind, shape), (kind, twin)]
        return bool(found)

    def _suits(self, kind: TerrainKind, shape: shapely.Polygon, twin: shapely.Polygon) -> bool:
        if not shape.is_valid:
            return False
        solid = EFFECTS[kind].impassable
        for other_kind, other in [*self.pieces, (kind, twin)]:
            if shape.distance(other) < (_LANE if solid and EFFECTS[other_kind].impassable else 1.8):
                return False
        if solid and any(shape.distance(water) < _LANE for _, water in self.river[:1]):
            return False
        # The middle of each zone stays clear, for blocks to form up and march out of.
        on_a_flank = abs(shape.centroid.x - self.centre[0]) > self.size[0] * (0.36 if solid else 0.24)
        if not on_a_flank and shape.intersection(self._zones).area > (0 if solid else 0.3 * shape.area):
            return False
        objectives = shapely.MultiPoint(list(self.objectives.values()))
        return not solid or shape.distance(objectives) >= _ROOM_ROUND_OBJECTIVE

    def _shape(self, kind: TerrainKind, at: Point) -> shapely.Polygon:
        uniform, scale = self.random.uniform, min(1.15, self.size[1] / 36)
        if kind == "ruin":
            return _oblong(at, uniform(5, 7) * scale, uniform(4, 5) * scale, uniform(-30, 30))
        if kind == "wall":
            return _oblong(at, uniform(4, 6), 0.6, uniform(-25, 25))
        radius, corners = _ROUNDED[kind]
        radius *= uniform(0.85, 1.15) * scale
        # A few slow waves round a circle make a shape that might have grown there.
        waves = [
            (lobes, uniform(0.2, 1) * height, uniform(0, math.tau))
            for lobes, height in ((2, 0.24), (3, 0.15), (4, 0.06))
        ]
        points = []
        for corner in range(corners):
            angle = math.tau * (corner + uniform(-0.15, 0.15)) / corners
            reach = radius * (1 + sum(height * math.sin(lobes * angle + start) for lobes, height, start in waves))
            points.append((at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)))
        return shapely.Polygon(points)

    def _by_road(self, length: float, breadth: float) -> shapely.Polygon:
        road = shapely.LineString(self.random.choice(self.roads))
        distance = self.random.uniform(0.1, 0.9) * road.length
        before, after = road.interpolate(distance - length / 2), road.interpolate(distance + length / 2)
        angle = math.atan2(after.y - before.y, after.x - before.x)
        aside = self.random.choice((-1, 1)) * (_HALF_ROAD + breadth / 2 + self.random.uniform(0.2, 0.8))
        at = ((before.x + after.x) / 2 - aside * math.sin(angle), (before.y + after.y) / 2 + aside * math.cos(angle))
        return _oblong(at, length, breadth, math.degrees(angle))

    def _anywhere(self, nearest: float = 2) -> Point:
        """In the northern half, and no nearer than that to its edge."""
        return self.random.uniform(2, self.size[0] - 2), self.random.uniform(nearest, self.size[1] / 2)

    def _near(self, spot: Point, within: float) -> Point:
        return spot[0] + self.random.uniform(-within, within), spot[1] + self.random.uniform(-within, within)

    def _mirrored(self, point: Point) -> Point:
        return _tidy((self.size[0] - point[0], self.size[1] - point[1]))


def _oblong(at: Point, length: float, breadth: float, degrees: float) -> shapely.Polygon:
    box = shapely.box(at[0] - length / 2, at[1] - breadth / 2, at[0] + length / 2, at[1] + breadth / 2)
    return affinity.rotate(box, degrees)


def _tidy(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)
