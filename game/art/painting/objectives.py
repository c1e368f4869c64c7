"""Objectives: a brass hexagon, plain or with the thing itself standing on it."""

import math
from random import Random

import numpy as np
from pygame import Surface

from game.art.painting.figure_parts import Assembler
from game.art.painting.miniatures import FIGURE_FINISH, centred
from game.art.painting.palette import BONE, BRASS, LIVERIES, SOOT, UNCLAIMED, Livery
from game.art.painting.raster import Field, Mask
from game.art.painting.sculpt import Model, Packed, pack
from game.art.painting.shading import Finish, photograph


def _hexagon(model: Model, livery: Livery | None, reach: float, rim: float) -> None:
    """Enamelled in its owner's colour, and lined or toothed to match. `reach` is to the middle of a side."""

    def form(across: Field, back: Field) -> tuple[Mask, Field, Packed]:
        inset = reach - np.maximum(np.abs(across), np.abs(across) / 2 + np.abs(back) * math.sin(math.pi / 3))
        paint = np.where(inset > rim, pack(livery.coat if livery else "#33291f"), pack(BRASS, 0.3))
        if livery:
            teeth = np.abs(np.arctan2(back, across) * 12 / math.tau % 1 - 0.5) * 0.26 if livery.toothed else 0.05
            paint[(inset > rim) & (inset < rim + teeth)] = pack(SOOT if livery.toothed else BONE)
        return inset > 0, 0.16 + 0.9 * np.minimum(np.minimum(inset, 0.085), np.maximum(rim + 0.01 - inset, 0)), paint

    model.add(form, reach + 0.01, reach * 1.18)
    for corner in range(6):
        stud = (0, (reach - rim / 2) * 1.15, 0.23)
        model.at(turn=60 * corner).ball(stud, (0.055, 0.055, 0.055), pack("#fff0bd", 1))


def paint_objective(owner: str | None, look: str, ppi: float) -> Surface:
    model, livery = Model(), LIVERIES[owner] if owner else None
    if look == "marker":
        _hexagon(model, livery, 0.74, 0.21)
        return centred(*photograph(model, ppi, Finish(shadow_length=0.5), 0.3))
    _hexagon(model, livery, 1.1, 0.15)
    Assembler(livery or UNCLAIMED, Random(look)).part(model.at(z=0.18, scale=1.08), f"objective_{look}")
    return centred(*photograph(model, ppi, FIGURE_FINISH, 1.8))
