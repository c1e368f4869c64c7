"""A table laid out once, of which any window can then be painted at any scale."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
import pygame
import shapely
from PIL import Image
from pygame import Surface
from shapely.geometry.base import BaseGeometry

from game.art.painting import planting
from game.art.painting.flat_terrain import HILL_SHADOW, HILL_SHOULDER, WATER_SHELF, FlatTerrain
from game.art.painting.footprints import Corners, Footprint, area_of
from game.art.painting.masonry import STRUCTURES, TALLEST, Structure
from game.art.painting.palette import CLIMATES, MARKINGS, SOOT, Climate
from game.art.painting.props import PROP_REACH, paint_prop
from game.art.painting.raster import Field, Window, mix, ramp, to_surface
from game.art.painting.sculpt import Clay
from game.art.painting.shading import Finish, light, samples_for
from game.art.painting.woodwork import OPENINGS, Bridge, Opening
from game.art.serving.cache import PictureCache
from game.art.subjects import KINDS, ROAD_WIDTH, Outline, Scenery

MASONRY_FINISH = Finish(0.4, shadow_softness=0.04, shadow_depth=0.58, self_shadow=0.95, wash=1.3, grain=0.08)
# Free of moss and snow, which would hide the colours that tell a door from a window.
OPENING_FINISH = Finish(0.08, wash=0.1, self_shadow=0.3)
# A larger picture is reduced to about this many pixels, to bound memory.
MOST_PICTURE_PIXELS = 16_000_000

_props: PictureCache[tuple[Surface, Window]] = PictureCache(megabytes=24)


def _areas(scenery: Scenery) -> dict[str, list[shapely.Polygon]]:
    areas: dict[str, list[shapely.Polygon]] = {kind: [] for kind in KINDS}
    for kind, outline in scenery.terrain:
        areas[kind] += [piece for piece in shapely.get_parts(area_of(outline)) if piece.area > 0]
    return areas


def _rounded(road: Outline) -> Corners:
    points = np.array(road, float)
    for _ in range(3):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    return points


class Buildings:
    """All that is built on a table, lit as one so that each piece may shade its neighbours."""

    def __init__(self, structures: Sequence[Structure | Bridge | Opening], finish: Finish) -> None:
        self._structures, self._finish = structures, finish
        self._index = shapely.STRtree([structure.area for structure in structures])

    def raise_on(self, tile: Surface, window: Window) -> None:
        blur = 0.16 + 2 / window.ppi
        fall = TALLEST * self._finish.shadow_length + blur
        left, top, right, bottom = window.bounds()
        casting = (left - fall, top - fall, right + blur, bottom + blur)
        near = sorted(self._index.query(shapely.box(*casting), "intersects").tolist())
        if not near:
            return
        left, top, right, bottom = shapely.total_bounds([self._structures[number].area for number in near]).tolist()
        site = Window.around(casting, window.ppi).part((left - blur, top - blur, right + fall, bottom + fall))
        samples = min(2, samples_for(window.ppi))
        clay = Clay(site.finer(samples))
        for number in near:
            self._structures[number].raise_in(clay)
        tile.blit(light(clay, self._finish, samples), (site.left - window.left, site.top - window.top))


def _openings(areas: dict[str, list[shapely.Polygon]], climate: Climate) -> Buildings:
    return Buildings([Opening(kind, area, climate) for kind in OPENINGS for area in areas[kind]], OPENING_FINISH)


class TablePainter:
    """A table of modelled terrain."""

    def __init__(self, scenery: Scenery) -> None:
        self._scenery, climate, areas = scenery, CLIMATES[scenery.ground], _areas(scenery)
        merged = {kind: shapely.union_all(areas[kind] or [shapely.Polygon()]) for kind in KINDS}
        self._footprints = {kind: Footprint.of(area) for kind, area in merged.items() if not area.is_empty}
        roads = [_rounded(road) for road in scenery.roads if len(road) > 1]
        self._roads = Footprint(roads)
        bridges = [Bridge(area, merged["water"]) for area in areas["bridge"]]
        masonry = [Structure(kind, area, climate) for kind in STRUCTURES for area in areas[kind]]
        finish = MASONRY_FINISH._replace(moss=climate.moss, moss_cover=0.8 if scenery.ground == "snow" else 0.35)
        self._buildings = Buildings([*bridges, *masonry], finish), _openings(areas, climate)
        merged["road"] = shapely.MultiLineString([road.tolist() for road in roads]).buffer(ROAD_WIDTH / 2)
        self._planted = list(self._plant(merged))
        self._places = np.array([(x, y) for _, x, y in self._planted]).reshape(-1, 2)

    def _plant(self, areas: dict[str, BaseGeometry]) -> Iterator[planting.Planted]:
        chance, ground = np.random.default_rng(1), self._scenery.ground
        terrain = shapely.STRtree(shapely.get_parts([areas[kind] for kind in KINDS if kind != "hill"]))
        open_ground = shapely.box(0, 0, *self._scenery.size).difference(areas["road"])
        wayside = [
            *planting.sow(open_ground, planting.OPEN_GROUND[ground], chance),
            *planting.sow(areas["road"], planting.ON_TERRAIN["road"], chance),
        ]
        places = shapely.points(np.array([(x, y) for _, x, y in wayside]).reshape(-1, 2))
        buried = set(terrain.query(places, "dwithin", 0.6)[0].tolist())
        yield from (planted for number, planted in enumerate(wayside) if number not in buried)
        crossings = areas["ford"].union(areas["bridge"])
        dry = {kind: areas[kind].difference(areas["water"]).difference(crossings) for kind in ("rough", "wood")}
        dry["rough"] = dry["rough"].difference(dry["wood"])
        for kind, area in dry.items():
            yield from planting.sow(area, planting.ON_TERRAIN[kind], chance)
        if not areas["water"].is_empty:
            waterside = planting.waterside(areas["water"], ground, chance)
            yield from (planted for planted in waterside if not shapely.contains_xy(crossings, planted.x, planted.y))
        yield from planting.ford_stones(areas["ford"], areas["water"], chance)
        wood = dry["wood"]
        for kind in STRUCTURES:
            wood = wood.difference(areas[kind])
        yield from planting.trees(wood, chance)

    def paint(self, window: Window) -> Surface:
        tile = self._ground(window)
        self._stamp_props(tile, window)
        for buildings in self._buildings:
            buildings.raise_on(tile, window)
        return tile

    def _ground(self, window: Window) -> Surface:
        # Slopes are measured between neighbours, so the tile is painted with a border of one pixel.
        padded = Window(window.left - 1, window.top - 1, window.width + 2, window.height + 2, window.ppi)
        turf = FlatTerrain(padded, self._scenery.ground)
        if hills := self._footprints.get("hill"):
            inset = hills.inset(padded, HILL_SHOULDER)
            if inset.max() > -1:
                right, down = (round(inches * window.ppi) for inches in HILL_SHADOW)
                turf.hill(inset, hills.inset(padded._replace(left=padded.left - right, top=padded.top - down), 0.5))
        road_reach = ROAD_WIDTH / 2 + 0.8
        if (distance := self._roads.distance(padded, road_reach)).min() < road_reach - 0.01:
            turf.road(distance)
        for kind in ("building", "ruin", "rock", "rough", "wood", "water", "ford"):
            reach = WATER_SHELF if kind == "water" else 0.9
            if kind in self._footprints and (inset := self._footprints[kind].inset(padded, reach)).max() > 0.01 - reach:
                if kind == "water":
                    turf.water(inset)
                elif kind == "ford":
                    turf.ford(inset)
                elif kind in STRUCTURES:
                    turf.trodden(inset)
                else:
                    turf.plate(inset, wooded=kind == "wood")
        return to_surface(turf.finish(self._scenery.size)[:, 1:-1, 1:-1])

    def _stamp_props(self, tile: Surface, window: Window) -> None:
        bounds, ppi, ground = window.bounds(PROP_REACH), window.ppi, self._scenery.ground
        for number in np.flatnonzero(np.all((self._places > bounds[:2]) & (self._places < bounds[2:]), axis=1)):
            prop, x, y = self._planted[number]
            if prop.radius * ppi < 0.6:
                continue
            key = (prop, ground, ppi)
            if not (painted := _props.get(key)):
                painted = paint_prop(*key)
                _props.put(key, painted, painted[0])
            sprite, place = painted
            tile.blit(sprite, (round(x * ppi) + place.left - window.left, round(y * ppi) + place.top - window.top))


class Battlemap:
    """A table whose ground is the player's own picture, with the terrain outlined and hatched on it."""

    def __init__(self, scenery: Scenery, picture: bytes) -> None:
        self._size = scenery.size
        image: Image.Image = Image.open(io.BytesIO(picture))
        share = min(1, (MOST_PICTURE_PIXELS / (image.width * image.height)) ** 0.5)
        image.thumbnail((image.width * share, image.height * share), Image.Resampling.BOX, reducing_gap=1)
        self._image = image if image.mode == "RGB" else image.convert("RGB")
        self._image.load()
        areas = _areas(scenery)
        merged = {kind: shapely.union_all(areas[kind]) for kind in MARKINGS if areas[kind]}
        if "water" in merged:
            merged["water"] = merged["water"].difference(shapely.union_all(areas["ford"] + areas["bridge"]))
        self._footprints = {kind: Footprint.of(merged[kind]) for kind in KINDS if kind in merged}
        self._openings = _openings(areas, CLIMATES[scenery.ground])

    def paint(self, window: Window) -> Surface:
        scale = np.array(self._image.size * 2) / (self._size * 2)
        left, top, right, bottom = np.clip(np.array(window.bounds()) * scale, 0, self._image.size * 2).tolist()
        seen = self._image.resize((window.width, window.height), Image.Resampling.BICUBIC, (left, top, right, bottom))
        picture: Field = np.moveaxis(np.asarray(seen, np.float32), 2, 0) / 255
        line = max(0.04, 1.3 / window.ppi)
        for kind, footprint in self._footprints.items():
            inset = footprint.inset(window, (1.2 if kind == "hill" else 0.3) + 3 * line)
            mix(picture, SOOT, ramp(np.abs(inset), 2.6 * line, 1.4 * line) * 0.7)
            inside = ramp(inset, 0, line)
            mix(picture, MARKINGS[kind], inside * (0.2 + 0.3 * ramp(inset, 0.3, 0)))
            from_mark = _hatching(kind, window, inset)
            mix(picture, SOOT, inside * ramp(from_mark, 1.6 * line, 0.6 * line) * 0.35)
            mix(picture, MARKINGS[kind], inside * ramp(from_mark, 0.8 * line, 0.1 * line) * 0.8)
            mix(picture, MARKINGS[kind], ramp(np.abs(inset), 1.2 * line, 0.3 * line) * 0.95)
        tile = to_surface(picture)
        self._openings.raise_on(tile, window)
        return tile


def _hatching(kind: str, window: Window, inset: Field) -> Field:
    """The inches to the nearest mark of the kind's pattern, after those of a survey map."""

    def from_rule(along: Field, pitch: float) -> Field:
        return np.abs(along % pitch - pitch / 2)

    x, y = window.xs, window.ys
    if kind in ("wood", "rough"):
        pitch, radius = (1.3, 0.3) if kind == "wood" else (0.7, 0.0)
        rings: Field = np.abs(np.hypot(from_rule(x + y // pitch * pitch / 2, pitch), from_rule(y, pitch)) - radius)
        return rings
    if kind == "hill":
        contours: Field = np.minimum(np.abs(inset - 0.35), np.abs(inset - 0.8))
        return contours
    if kind in ("water", "ford"):
        waves = from_rule(y + 0.12 * np.sin(5 * x), 0.8)
        return waves if kind == "water" else np.maximum(waves, from_rule(x, 0.63) - 0.12)
    if kind == "bridge":
        return np.minimum(from_rule(x, 0.6), from_rule(y, 0.6))
    slants = from_rule((x + y) * 0.7, 0.7)
    return np.minimum(slants, from_rule((x - y) * 0.7, 0.7)) if kind in ("building", "rock") else slants


def lay_out(scenery: Scenery) -> TablePainter | Battlemap:
    """A picture that cannot be read gives way to modelled terrain, so that the battle can still be played."""
    if scenery.picture:
        try:
            return Battlemap(scenery, scenery.picture)
        except (OSError, ValueError, Image.DecompressionBombError):
            pass
    return TablePainter(scenery)


def _sample(kind: str) -> list[tuple[str, shapely.Polygon]]:
    """A piece of terrain about the origin, with whatever it is usually found in."""
    if kind in OPENINGS:
        walls = [("building", shapely.box(way * 0.9, -0.3, way * 4, 0.3)) for way in (-1, 1)]
        return [*walls, (kind, shapely.box(-0.9, -0.3, 0.9, 0.3))]
    if kind in ("ford", "bridge"):
        return [("water", shapely.box(-1.3, -4, 1.3, 4)), (kind, shapely.box(-1.75, -0.95, 1.75, 0.95))]
    reach = {"wall": 4, "water": 2, "wood": 2.4, "rough": 3.5}.get(kind, 1.55)
    if kind in ("rough", "wood", "water", "rock", "hill"):
        return [(kind, shapely.Point(0, 0).buffer(reach + 0.15, quad_segs=6))]
    depth = 0.42 if kind == "wall" else reach
    return [(kind, shapely.box(-reach, -depth, reach, depth))]


def paint_swatch(kind: str, ground: str, size: int) -> Surface:
    """A close look at one piece of terrain. The kind may also be "road"."""
    if kind == "road":
        scenery = Scenery((16, 16), (), ground, roads=(((0, 6), (16, 10)),))
    else:
        terrain = tuple(
            (each, tuple((8 + x - y * 0.12, 8 + y + x * 0.12) for x, y in piece.exterior.coords))
            for each, piece in _sample(kind)
        )
        scenery = Scenery((16, 16), terrain, ground)
    reach = 1.25 if kind in OPENINGS else 2
    window = Window.around((8 - reach, 8 - reach, 8 + reach, 8 + reach), max(size, 64) / (2 * reach))
    return pygame.transform.smoothscale(TablePainter(scenery).paint(window), (size, size))
