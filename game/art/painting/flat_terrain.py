"""The flat parts of the table: open ground, roads, the plates under woods and rough ground, and water."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from game.art.painting.palette import CLIMATES
from game.art.painting.raster import Field, Window, clouds, mix, noise, ramp, rgb
from game.art.painting.sculpt import blend
from game.art.subjects import ROAD_WIDTH

SWARD_INCHES = 7
WATER_SHELF = 1.6
# How far in from its foot a hill's steep side ends, and its rounded top levels out.
SCARP = 0.75
HILL_SHOULDER = 2.6
# How far right and down a hill's shadow falls.
HILL_SHADOW = (0.42, 0.5)


@lru_cache(2)
def _sward(ppi: float) -> Field:
    """Blades of grass, lighter and darker than 0, on a square that repeats."""
    side = round(SWARD_INCHES * ppi)
    canvas = side * (3 if ppi < 60 else 2)
    image = Image.new("L", (canvas, canvas), 118)
    pen, chance, count = ImageDraw.Draw(image), np.random.default_rng(2), 220 * SWARD_INCHES**2
    roots = chance.random((count, 1, 2)) * SWARD_INCHES
    leans = chance.normal((0.015, -0.05), 0.055, (count, 1, 2))
    widths = leans[..., ::-1] * (1, -1) / np.linalg.norm(leans, axis=2, keepdims=True) * 0.011
    blades = np.concatenate([roots - widths, roots + widths, roots + leans * 1.3], axis=1) * (canvas / SWARD_INCHES)
    tones = np.clip(chance.normal(134, 30, count), 0, 255).astype(int).tolist()
    for blade, tone in zip(blades.reshape(count, 6).tolist(), tones, strict=True):
        pen.polygon(blade, tone)
    tone_field = np.asarray(image.resize((side, side), Image.Resampling.BOX), np.float32) / 128
    return tone_field - float(tone_field.mean())


class FlatTerrain:
    """A window of ground in the making. Each coat takes the distance to its edge, positive inside."""

    def __init__(self, window: Window, ground: str) -> None:
        self._window, self._ground, self._climate = window, ground, CLIMATES[ground]
        self._pixel = 1 / window.ppi
        self._patches, self._mottle = clouds(window, 1.75, 11), clouds(window, 0.3, 21, 2)
        self._grit = noise(window, 0.06, 31) * 0.7 + noise(window, 0.022, 32) * 0.7
        swell, climate = clouds(window, 10, 1), self._climate
        self._picture = np.ones((3, window.height, window.width), np.float32) * rgb(climate.earth)
        self._relief = swell * 0.6 + self._patches * 0.06
        self._open, self._dry, self._lamplight = window.field(1), window.field(1), window.field(1)
        self._under_water = window.field()
        mix(self._picture, climate.sunlit, ramp(swell + self._patches * 0.4, -0.2, 0.9) * 0.8)
        mix(self._picture, climate.shaded, ramp(self._patches * 0.5 - swell, 0, 1.25) * 0.7)
        worn = ramp(clouds(window, 4.2, 41, 4) + self._mottle * 0.25, 0.56, 0.85)
        mix(self._picture, climate.worn, worn * 0.55)
        self._open -= worn * 0.4
        self._picture *= 1 + (0.06 * self._mottle + 0.05 * self._grit) * (1 if ground == "grass" else 0.35)

    def _within(self, inset: Field) -> Field:
        return ramp(inset, -self._pixel / 2, self._pixel / 2)

    def _coat(self, colour: str, cover: Field, roughness: float) -> None:
        mix(self._picture, rgb(colour) * (1 + roughness * (self._mottle + self._grit)), cover)
        self._open *= 1 - cover

    def hill(self, inset: Field, lampward: Field) -> None:
        """An earth bank whose foot is the true edge. `lampward` is the inset a shadow's length nearer the lamp."""
        climate, cover = self._climate, self._within(inset)
        dome = ramp(inset, SCARP / 2, HILL_SHOULDER)
        dome *= 2 - dome
        mix(self._picture, climate.hilltop, cover * (0.3 + 0.25 * dome + 0.12 * self._patches + 0.06 * self._mottle))
        climb = inset + ramp(inset, 0, SCARP) * (self._patches * 0.2 + self._mottle * 0.1)
        bank = cover * ramp(climb + self._grit * 0.04, SCARP, SCARP - 0.1)
        self._coat(climate.scarp, bank, 0.1)
        ledges = np.sin((climb + self._mottle * 0.03) * 27)
        self._picture *= 1 + 0.1 * ledges * bank + 0.16 * ramp(np.abs(climb - SCARP - 0.08), 0.14, 0)
        slope_y, slope_x = np.gradient(ramp(climb, 0, SCARP + 0.1) * 0.62 + dome * 0.42)
        self._lamplight *= 1 + np.clip((slope_x * 0.42 + slope_y * 0.49) * self._window.ppi, -0.48, 0.4)
        self._lamplight *= 1 - 0.4 * (1 - cover) * np.maximum(ramp(lampward, -0.15, 0.4), ramp(inset, -0.22, 0) ** 2)
        self._lamplight *= 1 - 0.35 * ramp(np.abs(inset), 0.03 + self._pixel, 0)

    def road(self, distance: Field) -> None:
        climate = self._climate
        inset = ROAD_WIDTH / 2 - distance + self._mottle * 0.09 + self._patches * 0.14 + self._grit * 0.025
        mix(self._picture, climate.verge, ramp(inset, -0.45, 0.05) * 0.6)
        cover = ramp(inset, -0.04, 0.08)
        self._coat(climate.road, cover, 0.055)
        self._picture *= 1 + 0.08 * self._patches * cover
        ruts = ramp(np.abs(distance - 0.52 + self._patches * 0.04), 0.19, 0.02) * ramp(self._patches, -0.9, 0.3)
        mix(self._picture, climate.rut, ruts * 0.55)
        crown = ramp(distance, 0.22, 0.03) * ramp(self._patches * 1.5 + self._mottle + self._grit * 0.5, -0.2, 0.8)
        mix(self._picture, climate.earth, crown * 0.5)
        self._relief += cover * (self._mottle * 0.012 - 0.04) - ruts * 0.045

    def trodden(self, inset: Field) -> None:
        """Bare earth round the foot of masonry."""
        self._coat(self._climate.verge, ramp(inset + self._mottle * 0.14 + self._patches * 0.2, -0.45, 0) * 0.7, 0.08)

    def plate(self, inset: Field, wooded: bool) -> None:
        """A raised board whose pale bevel is the true edge."""
        climate, cover = self._climate, self._within(inset)
        self._picture *= 1 - 0.42 * ramp(inset, -0.16, 0.02) ** 2
        self._coat(climate.wood_floor if wooded else climate.rough, cover, 0.13)
        drifts = ramp(self._patches * 1.6 + self._mottle * 0.7 + self._grit * 0.4, 0, 1)
        mix(self._picture, climate.litter if wooded else climate.earth, cover * drifts * 0.65)
        mix(self._picture, climate.plate_edge, cover * ramp(inset, 0.2, 0.07) * 0.92)
        self._relief += ramp(inset, -0.08, 0.16) * 0.15 + cover * (self._mottle * 0.03 + self._grit * 0.004)

    def water(self, inset: Field) -> None:
        climate, window, cover = self._climate, self._window, self._within(inset)
        self._coat(climate.shore, ramp(inset + self._mottle * 0.1 + self._grit * 0.03, -0.5, -0.32), 0.08)
        self._picture *= 1 - 0.45 * ramp(inset, -0.24, 0)
        depth = ramp(inset + self._patches * 0.15, 0, WATER_SHELF - 0.2)
        depth *= 2 - depth
        water = rgb(climate.shallows) + (rgb(climate.depths) - rgb(climate.shallows)) * depth
        ripples = noise(window, 0.12, 5, stretch=4) + noise(window, 0.06, 6, stretch=4) * 0.5
        water *= 1 + 0.035 * ripples + 0.1 * self._mottle * (1 - depth)
        sheen = ramp(clouds(window, 2.6, 79, 2), -0.5, 0.6) * (0.07 + ramp(ripples, 0.5, 1.3) * 0.36)
        mix(water, "#d9ffff", sheen * depth + ramp(np.abs(inset - 0.04), 0.04, 0) * 0.3)
        if self._ground == "snow":
            mix(water, "#cfe3ee", ramp(inset + self._patches * 0.35 + self._mottle * 0.1, 0.5, 0.45) * 0.6)
        mix(self._picture, water, cover)
        self._dry, self._under_water = ramp(inset, 0.25, 0), cover
        self._relief -= ramp(inset, -0.3, 0.15) * 0.16

    def ford(self, inset: Field) -> None:
        """A bed of gravel, under a skin of water that breaks white along the true edge."""
        climate, window, cover = self._climate, self._window, self._within(inset)
        pebbles = noise(window, 0.11, 14) + 0.6 * noise(window, 0.05, 15)
        shoal = ramp(inset + self._mottle * 0.12, -0.55, 0.1)
        self._coat(climate.shore, shoal * (1 - self._under_water) * 0.85, 0.08)
        mix(self._picture, climate.shallows, shoal * self._under_water * 0.6)
        self._coat(blend(climate.shore, climate.stone, 0.4), cover, 0.05)
        self._picture *= 1 + 0.2 * pebbles * cover
        wet = cover * self._under_water
        depth = 0.62 + 0.3 * self._patches + 0.25 * ramp(inset, 0.7, 0)
        mix(self._picture, rgb(climate.shallows) * 1.12, wet * np.clip(depth, 0, 0.9))
        ripples = ramp(noise(window, 0.1, 5, stretch=4), 0.45, 0.9) * 0.3
        foam = ramp(inset + self._mottle * 0.1, 0.15, 0.03) * (0.5 + 0.25 * pebbles)
        mix(self._picture, "#eefcfa", wet * np.maximum(ripples, foam))

    def finish(self, size: tuple[float, float]) -> Field:
        """The picture, under the lamp and inside the table's frame."""
        window = self._window
        if self._ground == "grass":
            sward = _sward(window.ppi)
            rows = np.arange(window.top, window.top + window.height) % len(sward)
            columns = np.arange(window.left, window.left + window.width) % len(sward)
            self._picture *= 1 + sward[rows][:, columns] * self._open * rgb("#ffe6c0") * 0.85
        else:
            # Wind has combed the sand or snow into ripples.
            bend = clouds(window, 2.4, 50, 2) * 5 + self._mottle * 0.5
            combed = np.sin(window.xs * 7 + window.ys * 13 + bend) * ramp(noise(window, 3.1, 52), -0.4, 0.8)
            depth = 0.011 if self._ground == "desert" else 0.004
            self._relief += (combed * depth + self._mottle * 0.006 + self._patches * 0.035) * self._open
        slope_y, slope_x = np.gradient(self._relief)
        self._picture *= 1 + np.clip((slope_x * 0.36 + slope_y * 0.42) * window.ppi, -0.4, 0.4) * self._dry
        self._picture *= self._lamplight
        across, down = 2 * window.xs / size[0] - 0.88, 2 * window.ys / size[1] - 0.9
        self._picture *= 1.05 - 0.1 * (across**2 + down**2)
        self._picture *= (1 - 0.4 * np.exp(-np.abs(window.xs) * 4.4)) * (1 - 0.4 * np.exp(-np.abs(window.ys) * 3.8))
        return self._picture
