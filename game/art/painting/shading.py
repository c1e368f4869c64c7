"""Lights a sculpted shape from top left and paints it, to make a sprite with its shadow."""

import math
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.art.painting.palette import DEEPEST_SHADOW
from game.art.painting.raster import (
    Field,
    Mask,
    Window,
    clouds,
    feather,
    mix,
    noise,
    ramp,
    rgb,
    shrink,
    smooth,
    to_surface,
)
from game.art.painting.sculpt import Clay, Model

LAMP = (-0.48, -0.56, 0.68)
GLINT = (-0.262, -0.305, 0.916)
WARM = np.array([0.86, 0.80, 0.68], np.float32)[:, None, None]
COOL = np.array([0.44, 0.47, 0.54], np.float32)[:, None, None]
SHADOW = "#0b1210"


class Finish(NamedTuple):
    """How a thing is painted. Lengths are inches."""

    shadow_length: float = 0.3  # for each inch of height
    shadow_softness: float = 0.03
    shadow_depth: float = 0.5
    self_shadow: float = 0.55
    wash: float = 1.0  # darkens recesses and brightens ridges
    wash_reach: float = 0.07
    ink: float = 0.0  # outlines each step in height
    grain: float = 0.04
    moss: str = ""  # or snow, or sand: whatever gathers on top
    moss_cover: float = 0.0


def _shadows(clay: Clay, finish: Finish) -> Mask:
    """March every pixel's ray towards the lamp, in steps that do not depend on what is in the window."""
    height, reach = clay.height, finish.shadow_length * clay.window.ppi
    stride = max(1, round(finish.shadow_softness * 0.8 * clay.window.ppi))
    shaded = np.zeros(height.shape, np.bool_)
    for down in range(stride, min(math.ceil(height.max() * reach), *height.shape), stride):
        right = max(1, round(down * LAMP[0] / LAMP[1]))
        ray = height[down:, right:] + (down / reach + 0.02)
        shaded[down:, right:] |= (height[:-down, :-right] > ray) & (clay.underside[:-down, :-right] < ray)
    return shaded


def _inking(height: Field, width: int) -> Field:
    padded = np.pad(height, width, mode="edge")
    inner, before, after = slice(width, -width), slice(0, -2 * width), slice(2 * width, None)
    beside = np.maximum(padded[inner, before], padded[inner, after])
    return ramp(np.maximum(beside, np.maximum(padded[before, inner], padded[after, inner])) - height, 0.12, 0.3)


def _colours(clay: Clay, finish: Finish, shaded: Mask) -> Field:
    window, height = clay.window, clay.height
    channels = np.moveaxis(clay.paint.view(np.uint8).reshape(*height.shape, 4), 2, 0).astype(np.float32, order="C")
    picture: Field = channels[:3] * (1 / 255)
    gloss = channels[3] * (0.75 / 255)
    slope_y, slope_x = (np.clip(slope * window.ppi, -3, 3) for slope in np.gradient(height))
    upright = 1 / np.sqrt(slope_x**2 + slope_y**2 + 1)

    def facing(light: tuple[float, float, float]) -> Field:
        towards: Field = np.maximum((light[2] - slope_x * light[0] - slope_y * light[1]) * upright, 0)
        return towards

    if finish.moss_cover:
        patches = clouds(window, 0.8, 9, 4) + noise(window, 0.04, 2) * 0.12 + (upright - 0.8) * 0.7
        mix(picture, finish.moss, ramp(patches, 0.2, 0.5) * finish.moss_cover)
    lamplit = 1 - finish.self_shadow * feather(shaded, window.ppi * finish.shadow_softness * 0.5)
    tone = 1 - np.clip((smooth(height, finish.wash_reach * window.ppi) - height) * finish.wash, -0.14, 0.55)
    tone *= 1 + finish.grain * (noise(window, 0.018, 3) * 0.7 + noise(window, 0.05, 4) * 0.7 + noise(window, 0.14, 5))
    if finish.ink:
        tone *= 1 - finish.ink * _inking(height, max(1, round(window.ppi * 0.02)))
    picture *= (facing(LAMP) * lamplit * WARM + COOL) * tone
    if gloss.any():
        picture += gloss * np.maximum(facing(GLINT), 0.5) ** 22 * lamplit
    return picture.clip(0, 1, out=picture)


def light(clay: Clay, finish: Finish, samples: int) -> Surface:
    """Paint the clay, which was pressed `samples` times finer than the sprite."""
    solid, ppi = clay.height > 0, clay.window.ppi
    shaded = _shadows(clay, finish)
    shadow = feather(shaded | solid, finish.shadow_softness * ppi) * finish.shadow_depth
    shadow += feather(solid, 0.035 * ppi) * (0.6 * finish.shadow_depth)
    alpha = np.where(solid, np.float32(1), np.minimum(shadow, DEEPEST_SHADOW))
    # Premultiplied, or the shadow's colour would bleed into the edges.
    picture = shrink(np.where(solid, _colours(clay, finish, shaded), rgb(SHADOW) * alpha), samples)
    alpha = shrink(alpha, samples)
    return to_surface(picture / np.maximum(alpha, 1e-4), alpha)


def samples_for(ppi: float) -> int:
    return 3 if ppi < 20 else 2 if ppi < 125 else 1


def photograph(model: Model, ppi: float, finish: Finish, tallest: float) -> tuple[Surface, Window]:
    """A whole model with its shadow, and the pixels that the sprite covers."""
    left, top, right, bottom = model.bounds()
    blur = max(0.09, 2.5 * finish.shadow_softness) + 1 / ppi
    fall = blur + tallest * finish.shadow_length
    window = Window.around((left - blur, top - blur, right + fall, bottom + fall), ppi)
    clay = Clay(window.finer(samples_for(ppi)))
    clay.press(model.solids)
    return light(clay, finish, samples_for(ppi)), window
