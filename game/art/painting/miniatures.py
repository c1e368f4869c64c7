"""Painted miniatures on their bases, and their portraits."""

import io
import math
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps
from pygame import Surface

from game.art.painting.default_figures import LARGE_BASE
from game.art.painting.figure_parts import Assembler, catalogue
from game.art.painting.palette import BONE, BRASS, GOLD, LIVERIES, SOOT, WALNUT, Livery
from game.art.painting.poses import Pose
from game.art.painting.raster import Field, Mask, Window, scramble
from game.art.painting.sculpt import Model, Packed, pack, shade
from game.art.painting.shading import Finish, photograph, samples_for
from game.art.subjects import THINNINGS

FIGURE_FINISH = Finish(shadow_length=0.24, shadow_softness=0.025, self_shadow=0.5, wash=0.9, ink=0.55)
BASE_HEIGHT = 0.1
RIM = 0.085
WIDEST_PICTURE_PX = 2048
SAND = "#dfcea0"
RANKS = [(file * 0.56, rank * 0.54 + 0.04) for rank in (-1, 0, 1) for file in (-1, 0, 1)]


def _picture(pose: Pose, flock: str, ppi: float) -> NDArray[np.uint32] | None:
    """The player's picture as paint on the flock, if there is one that can be read."""
    if not pose.picture:
        return None
    try:
        image = Image.open(io.BytesIO(pose.picture), formats=("PNG", "WEBP", "JPEG"))
        if max(image.size) > WIDEST_PICTURE_PX:
            return None
        side = math.ceil(pose.base * ppi * samples_for(ppi))
        fitted = ImageOps.fit(image.convert("RGBA"), (side, side), Image.Resampling.LANCZOS)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    fitted = Image.alpha_composite(Image.new("RGBA", fitted.size, flock), fitted)
    # The top byte of a paint is its gloss.
    fitted.putalpha(0)
    return np.asarray(fitted).view(np.uint32)[..., 0]


def _base(model: Model, pose: Pose, livery: Livery, flock: str, picture: NDArray[np.uint32] | None) -> None:
    radius = pose.base / 2 - (0.008 if pose.square else 0)
    gilded = pose.leader and not pose.square
    teeth = max(8, round(10 * pose.base))

    def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
        if pose.square:
            inset = radius - np.maximum(np.abs(across), np.abs(back))
            around = np.where(np.abs(across) > np.abs(back), back, across) * 4
        else:
            inset = radius - np.hypot(across, back)
            around = np.arctan2(back, across) * (teeth / math.tau)
        specks = scramble(np.floor(across * 48 + np.sin(back * 90)), np.floor(back * 48 + np.sin(across * 70)))
        paint = np.where(specks > 0.3, pack(shade(flock, 0.91)), pack(flock))
        height = BASE_HEIGHT - 0.05 * (1 - np.clip(inset / 0.06, 0, 1)) ** 2
        rim = RIM + 0.035 * livery.toothed
        if picture is not None:
            places = (np.stack([back, across]) / max(radius - rim, 0.01) + 1) * (len(picture) / 2)
            rows, columns = np.clip(places.astype(np.intp), 0, len(picture) - 1)
            paint = picture[rows, columns]
        if gilded:
            paint[inset < rim + (0.075 if picture is None else 0.04)] = pack(livery.coat)
        else:
            paint[inset < rim + 0.028] = pack(livery.dark if livery.toothed else "#f4f9ff")
        paint[inset < rim] = pack(GOLD, 0.3) if gilded else pack(livery.rim)
        if livery.toothed:
            # Vermilion and grass merge for colour-blind players, so the teeth sit on black.
            paint[inset < np.abs(around % 1 - 0.5) * 0.22 - 0.012] = pack(SOOT)
        return inset > (-0.025 if livery.toothed and not pose.square else 0), height, paint

    model.add(form, radius + 0.03, radius + 0.03)


def _banner(model: Model, livery: Livery) -> None:
    """Flies along x from a pole at the origin: a swallowtail with a lozenge, or a ragged flag with teeth."""
    length, depth = 0.86, 0.56

    def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
        fly = across / length + 0.5
        back = back - 0.045 * np.sin(fly * 7) * np.clip(fly, 0, 1)
        out = np.abs(back) / (depth / 2)
        paint = np.full(fly.shape, pack(livery.rim if livery.toothed else livery.coat))
        if livery.toothed:
            zigzag = np.abs((back / depth * 3 + 0.5) % 1 - 0.5) * 2
            end = 1 - 0.24 * zigzag
            paint[fly < 0.52] = pack(SOOT)
            paint[(fly > 0.08) & (fly < 0.5 - zigzag * 0.4)] = pack(BONE)
        else:
            end = 0.76 + 0.24 * out
            lozenge = np.abs(fly - 0.38) * 2.3 + out
            paint[lozenge < 0.72] = pack(BONE)
            paint[lozenge < 0.3] = pack(BRASS)
        paint[out > 0.83] = pack(GOLD)
        return (fly > 0) & (fly < end) & (out < 1), 0.035 * np.sin(fly * 10 + back * 3), paint

    model.at(length / 2).add(form, length / 2, depth / 2 + 0.05, thickness=0.25)
    model.rod([(0, -0.35, 0.05), (0, 0.35, 0)], [0.028, 0.028], pack(WALNUT))
    model.ball((0, -0.35, 0.08), (0.055, 0.055, 0.055), pack(GOLD, 1), thickness=0.12)


def _stature(pose: Pose) -> float:
    """A figure grows with its base, up to that of a giant."""
    return min(pose.base, 4)


def sculpt(pose: Pose, ppi: float) -> Model:
    livery, kit = LIVERIES[pose.side], catalogue().figures[pose.figure]
    chance = Random(f"{pose.figure} {pose.variant}")
    whole = Model()
    model = whole.at(turn=pose.facing)
    flock = kit.flock if pose.square and not pose.picture else SAND
    picture = _picture(pose, flock, ppi)
    _base(model, pose, livery, flock, picture)
    if picture is not None:
        if pose.leader:
            # From the very edge, so as to hide none of the picture.
            corner = 0.8 if pose.square else 0.37 * pose.base
            _banner(model.at(corner, corner, 0.5, 45, 0.9 if pose.square else 0.7), livery)
    elif pose.square:
        places, gone = kit.places or RANKS, pose.thinned / THINNINGS
        # Those who fall first are the same at every thinning, so that nobody comes back.
        last_to_fall = Random(pose.variant).sample(range(len(places)), len(places))
        for number, (x, y) in enumerate(places):
            astray_x, astray_y, turn = (chance.uniform(-1, 1) * (kit.disorder + 2.2 * gone) for _ in range(3))
            stance = model.at(x + astray_x * 0.07, y + astray_y * 0.07, BASE_HEIGHT, turn * 22, kit.ranked)
            if last_to_fall[number] < max(1, round(len(places) * (1 - gone))):
                Assembler(livery, Random(9 * pose.variant + number)).figure(stance, kit, number + pose.variant)
        if pose.leader:
            _banner(model.at(-0.3, 0.1, 1.6, 35, 1.2), livery)
    else:
        stance = model.at(z=BASE_HEIGHT / 2, turn=(0, -7, 7)[pose.variant], scale=kit.alone * _stature(pose))
        Assembler(livery, chance).figure(stance, kit, pose.variant)
        if pose.leader:
            pole = model.at(scale=_stature(pose)).at(0.26, 0.32, 1.25, 52)
            _banner(pole.at(scale=min(1, 1.5 / _stature(pose))), livery)
    return whole


def _sharpened(sprite: Surface, radius: float) -> Surface:
    """Makes up for the softening that comes with scaling a sprite to the screen."""
    image = Image.frombytes("RGBA", sprite.size, pygame.image.tobytes(sprite, "RGBA"))
    crisp = image.convert("RGB").filter(ImageFilter.UnsharpMask(radius, 45, 0))
    crisp.putalpha(image.getchannel("A"))
    return pygame.image.frombytes(crisp.tobytes("raw", "BGRA"), sprite.size, "BGRA")


def centred(sprite: Surface, window: Window) -> Surface:
    """The smallest sprite that holds all that shows, with the model's origin at its centre."""
    shown = sprite.get_bounding_rect(4).move(window.left, window.top)
    half_width, half_height = max(-shown.left, shown.right), max(-shown.top, shown.bottom)
    padded = Surface((2 * half_width, 2 * half_height), pygame.SRCALPHA)
    padded.blit(sprite, (half_width + window.left, half_height + window.top))
    return padded


def _tallest(pose: Pose) -> float:
    return 1.7 if pose.square else 1.4 * _stature(pose)


def paint_miniature(pose: Pose, ppi: float) -> Surface:
    sprite, window = photograph(sculpt(pose, ppi), ppi, FIGURE_FINISH, _tallest(pose))
    return centred(_sharpened(sprite, 1.3) if samples_for(ppi) > 1 else sprite, window)


def paint_portrait(pose: Pose, size: int) -> Surface:
    """The miniature from close enough to know it: long weapons and banners may run out of the square."""
    if pose.picture:
        bases_across, centre_y = 1.06, 0.5
    elif pose.square or pose.base >= LARGE_BASE:
        bases_across, centre_y = 1.16, 0.53 if pose.square else 0.55
    else:
        bases_across, centre_y = 1.5, 0.5 if pose.leader else 0.62
    ppi = min(2 * size, 800) / (pose.base * bases_across)
    sprite, window = photograph(sculpt(pose, ppi), ppi, FIGURE_FINISH, _tallest(pose))
    side = min(2 * size, 800)
    square = Surface((side, side), pygame.SRCALPHA)
    square.blit(sprite, (side // 2 + window.left, round(side * centre_y) + window.top))
    return _sharpened(pygame.transform.smoothscale(square, (size, size)), 0.7)
