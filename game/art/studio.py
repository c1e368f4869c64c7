"""The window's source of art."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.art import standins
from game.art.subjects import Miniature, Scenery

_miniature = lru_cache(2000)(standins.miniature)
_ground = lru_cache(2)(standins.ground)


class Studio:
    def __init__(self, background: bool = True, painted: bool = True) -> None:
        self.busy = False

    def draw_ground(self, target: Surface, scenery: Scenery, origin: tuple[float, float], ppi: float) -> None:
        whole = _ground(scenery, 20)
        table = pygame.Rect(origin, (scenery.size[0] * ppi, scenery.size[1] * ppi))
        seen = table.clip(target.get_clip())
        part = pygame.Rect([value * 20 / ppi for value in seen.move(-table.x, -table.y)]).clip(whole.get_rect())
        if seen and part:
            target.blit(pygame.transform.scale(whole.subsurface(part), seen.size), seen)

    def miniature(self, miniature: Miniature, ppi: float, ghost: bool = False) -> Surface:
        return _miniature(miniature, ppi)

    def objective(self, owner: str | None, ppi: float) -> Surface:
        return standins.objective(owner, ppi)

    def portrait(self, miniature: Miniature, size_px: int) -> Surface:
        return pygame.transform.smoothscale(_miniature(miniature, size_px), (size_px, size_px))

    def swatch(self, kind: str, ground: str, size_px: int) -> Surface:
        return standins.swatch(kind, ground, size_px)

    def poll(self) -> bool:
        return False

    def close(self) -> None:
        pass
