"""Trees, stones and plants: a few of each are painted once, and stamped wherever they stand."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from pygame import Surface

from game.art.painting.palette import CLIMATES, Climate
from game.art.painting.raster import Window
from game.art.painting.sculpt import Model, blend, pack, shade, vary
from game.art.painting.shading import Finish, photograph

GOLDEN_ANGLE = 137.5
# The farthest that a prop or its shadow reaches from where it stands.
PROP_REACH = 3.0


class Prop(NamedTuple):
    kind: str
    radius: float
    variant: int


def _broadleaf(model: Model, radius: float, foliage: tuple[str, str], chance: Random) -> None:
    dark, light = foliage
    model.ball((0, 0, 1), (radius * 0.72, radius * 0.72, 0.5), pack(shade(dark, 0.6)))
    for lobe in range(13):
        out, size = 0.68 * math.sqrt(lobe / 12), radius * chance.uniform(0.26, 0.35)
        bearing = math.radians(lobe * GOLDEN_ANGLE + chance.uniform(0, 30))
        x, y = out * math.cos(bearing), out * math.sin(bearing)
        bough = model.at(x * radius, y * radius, 1.8 - 1.4 * out**2)
        bough.ball((0, 0, 0), (size, size, size), pack(dark))
        tone = 0.55 - 0.2 * (x + y) + chance.uniform(-0.15, 0.15)
        for _ in range(max(4, int(radius**2 * 24))):
            turn, spread, leaf = chance.uniform(0, math.tau), math.sqrt(chance.random()), chance.uniform(0.06, 0.11)
            x, y = spread * math.cos(turn), spread * math.sin(turn)
            paint = pack(blend(dark, light, tone - 0.22 * (x + y) + chance.uniform(-0.2, 0.2)))
            twig = bough.at(x * size, y * size, size * math.sqrt(1 - spread**2), chance.uniform(0, 180))
            twig.ball((0, 0, 0), (leaf * 1.25, leaf * 0.8, 0.05), paint)


def _fir(model: Model, radius: float, foliage: tuple[str, str], chance: Random) -> None:
    model, radius = model.at(scale=min(1, radius / 0.7)), max(radius, 0.7)
    for tier in range(6):
        reach, z = radius * (1 - tier / 6.6), 0.5 + 0.28 * tier
        for spoke in range(count := 15 - 2 * tier):
            bough = model.at(z=z, turn=(spoke + chance.random() * 0.6) * 360 / count + tier * 23)
            length = reach * chance.uniform(0.82, 1)
            paint = pack(blend(*foliage, 0.25 + tier * 0.09 + chance.uniform(-0.2, 0.2)))
            bough.rod([(0, 0, 0.15), (0, length * 0.65, 0), (0, length, -0.1)], [0.1, 0.13, 0.02], paint)
            for side in (-1, 1):
                bough.rod([(0, length - 0.4, 0), (side * 0.17, length - 0.17, -0.08)], [0.08, 0.015], paint)
            if chance.random() < 0.6:
                bough.ball((0, length * 0.62, 0.11), (0.08, length * 0.2, 0.07), pack("#e8eff7"))


def _palm(model: Model, radius: float, foliage: tuple[str, str], chance: Random) -> None:
    for number in range(17):
        frond = model.at(z=1.1 + number * 0.035, turn=number * GOLDEN_ANGLE + chance.uniform(-9, 9))
        length = radius * (1 - number / 40)
        colour = blend(*foliage, 0.25 + number / 26 + chance.uniform(-0.12, 0.12))
        frond.rod([(0, 0, 0.03), (0, length * 0.9, -0.2)], [0.03, 0.012], pack(shade(colour, 1.25)))
        for leaflet in range(2, 12):
            out = leaflet / 12
            width, z = radius * 0.17 * math.sin(out * 2.6 + 0.2), -0.25 * out
            for side in (-1, 1):
                tip = (side * width, length * (out + 0.09), z - 0.05)
                frond.rod([(0, length * out, z), tip], [0.045, 0.014], pack(colour))


def _bush(model: Model, radius: float, climate: Climate, chance: Random) -> None:
    for _ in range(34):
        out, leaf = math.sqrt(chance.random()), chance.uniform(0.05, 0.085)
        twig = model.at(turn=chance.uniform(0, 360))
        paint = pack(vary(climate.bush, chance, 0.28))
        twig.ball((0, out * radius * 0.85, 0.05 + radius * (1 - out**2)), (leaf, leaf, leaf), paint)


def _blades(model: Model, radius: float, colour: str, chance: Random) -> None:
    for _ in range(15):
        blade, length = model.at(turn=chance.uniform(0, 360)), radius * chance.uniform(0.5, 1)
        bent = (chance.uniform(-0.25, 0.25) * length, length, 0.2)
        blade.rod([(0, 0, 0.02), (0, length / 2, 0.15), bent], [0.02, 0.022, 0.007], pack(vary(colour, chance, 0.2)))


def _flowers(model: Model, radius: float, _: Climate, chance: Random) -> None:
    petals = pack(chance.choice(("#e8e4c8", "#e2cc60", "#d9d2e6")))
    for _bloom in range(9):
        model.ball((chance.gauss(0, radius / 2), chance.gauss(0, radius / 2), 0.05), (0.032, 0.032, 0.02), petals)


def _lily(model: Model, radius: float, _: Climate, chance: Random) -> None:
    pad = model.at(z=0.04, turn=chance.uniform(0, 360))
    leaf = pack(vary("#6f9648", chance, 0.15))
    pad.drape(radius, 162, 0.01, leaf, leaf)
    if chance.random() < 0.35:
        pad.ball((0.03, 0, 0.02), (0.055, 0.055, 0.04), pack("#f6e6ea"))


def _log(model: Model, radius: float, _: Climate, chance: Random) -> None:
    trunk, bark = model.at(turn=chance.uniform(0, 360)), pack("#6f5236")
    trunk.rod([(-radius, 0, 0.05), (radius, 0, 0.05)], [0.13, 0.09], bark)
    trunk.rod([(0, 0, 0.08), (0.3, -0.3, 0.1)], [0.06, 0.03], bark)


_TREES = {"grass": _broadleaf, "snow": _fir, "desert": _palm}
_UNDERGROWTH: dict[str, Callable[[Model, float, Climate, Random], None]] = {
    "bush": _bush,
    "flowers": _flowers,
    "lily": _lily,
    "log": _log,
    "tuft": lambda model, radius, climate, chance: _blades(model, radius, climate.tuft, chance),
    "fern": lambda model, radius, climate, chance: _blades(model, radius, shade(climate.bush, 1.2), chance),
    "stone": lambda model, radius, climate, chance: model.boulder(
        radius, pack(vary(blend(climate.crag, climate.stone, 0.3), chance, 0.15)), chance, 0.55
    ),
}


def paint_prop(prop: Prop, ground: str, ppi: float) -> tuple[Surface, Window]:
    """The sprite, and where it lies when the prop stands at the origin."""
    climate, chance, model = CLIMATES[ground], Random(str(prop)), Model()
    if prop.kind == "tree":
        _TREES[ground](model, prop.radius, climate.foliage[prop.variant % len(climate.foliage)], chance)
        finish = Finish(
            shadow_length=0.36, shadow_softness=0.09, self_shadow=0.62, wash=1.1, wash_reach=0.2, grain=0.08
        )
        return photograph(model, ppi, finish, tallest=1.8)
    _UNDERGROWTH[prop.kind](model, prop.radius, climate, chance)
    solid = prop.kind in ("stone", "log", "bush")
    finish = Finish(0.45, shadow_depth=0.45 if solid else 0.22, grain=0.08, moss=climate.moss, moss_cover=0.35 * solid)
    return photograph(model, ppi, finish, tallest=0.5)
