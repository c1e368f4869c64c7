"""A table with one of everything, and ways to read what was drawn."""

import time

import numpy as np
import pygame

from game.art.subjects import Look, Miniature, Scenery

COMPANIES = {"postroad_lancer", "goaded_herd", "reed_levy", "damp_matchlock", "sluice_guard", "bittern_rider"}
COMPANIES |= {"skimmer_outrider", "grub_spear", "grub_slinger", "rat_rider", "ironpot_guard"}


def box(left, top, right, bottom):
    return ((left, top), (right, top), (right, bottom), (left, bottom))


def ell(left, top):
    """An L six inches across, whose notch is at bottom right."""
    return tuple((left + x, top + y) for x, y in ((0, 0), (6, 0), (6, 3), (3, 3), (3, 6), (0, 6)))


VILLAGE = Scenery(
    (48, 36),
    (
        ("wood", ((1, 2), (9, 1), (13, 4), (11, 11), (4, 12), (1, 10))),
        ("wood", ((38, 28), (45, 26), (47, 33), (43, 35), (38, 33))),
        ("water", ((3, 27), (5, 24), (8, 26), (12, 25), (11, 32), (4, 32))),
        ("rough", ell(39, 2)),
        ("rock", ((23, 33), (25, 30), (30, 31), (31, 34), (27, 35))),
        ("ruin", box(37, 14, 44, 19)),
        ("building", ell(17, 3)),
        ("building", box(27, 4, 33, 4.2)),
        ("wall", box(17, 21, 23, 21.7)),
        ("hill", ((14, 10), (22, 11), (24, 18), (15, 19))),
        ("ford", box(6, 24, 8, 33)),
        ("bridge", box(9, 24, 11, 33)),
        ("door", box(18.5, 23, 21, 23.2)),
        ("window", box(33, 4, 35, 4.2)),
    ),
    roads=(((-2, 18), (14, 17), (31, 21), (50, 22)),),
)


def model(figure="charter_fusilier", side="blue", **rest):
    return Miniature(Look(figure, "company" if figure in COMPANIES else "goon"), side, **rest)


def pixels(surface):
    """[x, y, channel], as numbers that can be subtracted."""
    return pygame.surfarray.array3d(surface).astype(int)


def solid(sprite):
    """Where the model is, as opposed to its shadow."""
    return pygame.surfarray.array_alpha(sprite) > 200


def difference(first, second):
    return np.abs(pixels(first) - pixels(second)).mean()


def settle(studio, draw):
    """Run frames as the window does, until the art is finished. Returns the last drawing."""
    deadline = time.monotonic() + 60
    drawing = draw()
    while studio.busy:
        assert time.monotonic() < deadline
        if studio.poll():
            drawing = draw()
        time.sleep(0.003)
    return drawing
