"""Flat art that is drawn in an instant, and shown until the painted art arrives."""

import math
from itertools import pairwise, product

import pygame
from pygame import Color, Surface, Vector2

from game.art.painting.palette import BONE, BRASS, CLIMATES, FELT, GLASS, GOLD, LIVERIES, OAK, PLANKS, SOOT, Climate
from game.art.painting.poses import Pose
from game.art.subjects import KINDS, ROAD_WIDTH, Scenery


def terrain_colour(kind: str, climate: Climate) -> str:
    colours = {
        "rough": climate.rough,
        "wood": climate.bush,
        "building": climate.roofs[0],
        "rock": climate.crag,
        "road": climate.road,
        "ruin": climate.crag,
        "water": climate.depths,
        "hill": climate.hilltop,
        "ford": climate.shallows,
        "bridge": PLANKS,
        "door": OAK,
        "window": GLASS,
    }
    return colours.get(kind, climate.stone)


def ground(scenery: Scenery, ppi: float) -> Surface:
    """The whole table."""
    climate = CLIMATES[scenery.ground]
    table = Surface([math.ceil(length * ppi) for length in scenery.size], depth=32)
    table.fill(Color(climate.earth).lerp(climate.sunlit, 0.35))
    for road in scenery.roads:
        points = [Vector2(point) * ppi for point in road]
        for start, end in pairwise(points):
            aside = Vector2(ROAD_WIDTH * ppi / 2, 0).rotate((end - start).as_polar()[1] + 90)
            pygame.draw.polygon(table, climate.road, [start - aside, start + aside, end + aside, end - aside])
            pygame.draw.circle(table, climate.road, end, ROAD_WIDTH * ppi / 2)
    paints = {kind: Color(terrain_colour(kind, climate)) for kind, _ in scenery.terrain}
    for kind, outline in sorted(scenery.terrain, key=lambda piece: KINDS.index(piece[0])):
        corners = [(x * ppi, y * ppi) for x, y in outline]
        pygame.draw.polygon(table, paints[kind], corners)
        pygame.draw.lines(table, paints[kind].lerp(SOOT, 0.35), True, corners, max(1, round(ppi / 12)))
    # The light fades across the table.
    lamplight = Surface((4, 4), depth=32)
    for x, y in product(range(4), repeat=2):
        lamplight.set_at((x, y), [round(255 - 7 * ((x - 1.2) ** 2 + (y - 1.2) ** 2))] * 3)
    table.blit(pygame.transform.smoothscale(lamplight, table.size), special_flags=pygame.BLEND_RGB_MULT)
    return table


def miniature(pose: Pose, ppi: float) -> Surface:
    """A counter in the side's colour and shape."""
    livery = LIVERIES[pose.side]
    radius = pose.base * ppi / 2
    half = math.ceil(radius * (1.42 if pose.square else 1.1)) + 1
    counter = Surface((2 * half, 2 * half), pygame.SRCALPHA)

    def place(across: float, back: float) -> Vector2:
        return Vector2(across, back).rotate(pose.facing) * radius + Vector2(half)

    if pose.square:
        for reach, colour in ((1, livery.rim), (0.88, livery.dark)):
            corners = [place(x * reach, y * reach) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            pygame.draw.polygon(counter, colour, corners)
        for file in (-0.54, 0, 0.54):
            for rank in (-0.54, 0, 0.54):
                colour = GOLD if pose.leader and file == rank == 0 else livery.bright
                pygame.draw.circle(counter, colour, place(file, rank), radius * 0.17)
        return counter
    pygame.draw.aacircle(counter, SOOT if livery.toothed else livery.rim, place(0, 0), radius)
    if livery.toothed:
        teeth = [place(*Vector2(0, 0.82 if step % 2 else 1.05).rotate(step * 18)) for step in range(20)]
        pygame.draw.polygon(counter, livery.rim, teeth)
    pygame.draw.aacircle(counter, GOLD if pose.leader else "#d6c496", place(0, 0), radius * 0.76)
    pygame.draw.line(counter, livery.coat, place(-0.55, 0.05), place(0.55, 0.05), max(1, round(radius * 0.5)))
    pygame.draw.line(counter, BONE, place(0.4, 0), place(0.3, -1), max(1, round(radius * 0.12)))
    pygame.draw.aacircle(counter, FELT, place(0, 0), radius * 0.3)
    return counter


def portrait(pose: Pose, size: int) -> Surface:
    return pygame.transform.smoothscale(miniature(pose, 2 * size / pose.base), (size, size))


def objective(owner: str | None, ppi: float) -> Surface:
    half = math.ceil(ppi) + 1
    token = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    for radius, colour in ((0.87, BRASS), (0.62, LIVERIES[owner].coat if owner else "#33291f")):
        corners = [Vector2(0, radius * ppi).rotate(60 * corner) + Vector2(half) for corner in range(6)]
        pygame.draw.polygon(token, colour, corners)
    return token


def swatch(kind: str, ground: str, size: int) -> Surface:
    patch = Surface((size, size))
    patch.fill(terrain_colour(kind, CLIMATES[ground]))
    return patch
