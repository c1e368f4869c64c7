"""What the art costs a frame at 1920 x 1080, and how soon it arrives: `python -m tests.benchmarks.art`."""

import math
import resource
import time
from random import Random

import numpy as np
import pygame

from game.art.studio import Studio
from game.art.subjects import FIGURES
from tests.art.samples import COMPANIES, VILLAGE, model


def armies(bases, size):
    """Units of ten models or six companies, each at an angle of its own."""
    chance, placed = Random(1), []
    while len(placed) < bases:
        figure, side, facing = chance.choice(FIGURES), chance.choice(("red", "blue")), chance.uniform(0, 360)
        corner = pygame.Vector2([chance.uniform(4, length - 4) for length in size])
        files, gap = (3, 2) if figure in COMPANIES else (5, 1.3)
        for number in range(2 * files):
            place = corner + pygame.Vector2(number % files, number // files).rotate(facing) * gap
            placed.append((model(figure, side, facing=facing, leader=number == 1, variant=number), place))
    return placed[:bases]


def frame(studio, screen, scenery, placed, ppi, shift=0):
    """Milliseconds of this thread's time in poll, draw_ground and miniature."""
    origin = pygame.Vector2(960 + shift, 540) - pygame.Vector2(scenery.size) * ppi / 2
    view = screen.get_rect().inflate(2 * ppi, 2 * ppi)
    seen = [miniature for miniature, place in placed if view.collidepoint(origin + place * ppi)]
    marks = [time.thread_time()]
    studio.poll()
    marks.append(time.thread_time())
    studio.draw_ground(screen, scenery, origin, ppi)
    marks.append(time.thread_time())
    for miniature in seen:
        studio.miniature(miniature, ppi)
    marks.append(time.thread_time())
    time.sleep(0.008)
    return np.diff(marks) * 1000


def report(name, frames):
    costs = zip(("poll", "ground", "miniatures"), *np.percentile(frames, (50, 99), axis=0), strict=True)
    print(f"{name}: " + ", ".join(f"{part} {median:.1f} ms (p99 {worst:.1f})" for part, median, worst in costs))


def main():
    studio, screen, placed = Studio(), pygame.Surface((1920, 1080)), armies(300, VILLAGE.size)
    for name, shown in (("table painted", []), ("then 300 bases painted", placed)):
        start = time.perf_counter()
        frame(studio, screen, VILLAGE, shown, 26.5)
        while studio.busy:
            frame(studio, screen, VILLAGE, shown, 26.5)
        print(f"{name}: {time.perf_counter() - start:.1f} s")
    zooms = [18 * (220 / 18) ** (0.5 - 0.5 * math.cos(step / 50)) for step in range(600)]
    shifts = [400 * math.sin(step / 30) for step in range(300)]
    report("zooming", [frame(studio, screen, VILLAGE, placed, ppi) for ppi in zooms])
    report("panning", [frame(studio, screen, VILLAGE, placed, 60, shift) for shift in shifts])
    wide = VILLAGE._replace(size=(96, 54))
    placed = armies(2000, wide.size)
    report("panning 2,000 bases", [frame(studio, screen, wide, placed, 20, shift) for shift in shifts])
    studio.close()
    for name, whose in (("window", resource.RUSAGE_SELF), ("painter", resource.RUSAGE_CHILDREN)):
        print(f"peak memory of the {name}: {resource.getrusage(whose).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
