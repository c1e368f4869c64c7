"""How a set of round bases hangs together."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.geometry.index import Index
from game.geometry.shape_store import ShapeStore
from game.geometry.shapes import SLACK, Disc, Point, least_distance, within

# Above this count, numpy repays what it costs to call.
_MANY = 60
# Bands are mostly asked about where they might stand, so they are not looked for in a table's own index.
_LINK_FINDER = Index(ShapeStore())


class Link(NamedTuple):
    one: int
    other: int
    gap: float


def shortest_links(discs: Sequence[Disc], first: int = 0) -> list[Link]:
    """The shortest links that join all the discs (Prim's tree), in the order they branch out from `first`."""
    if len(discs) > _MANY:
        return _shortest_of_many(discs, first)
    links = []
    nearest = {number: (math.inf, first) for number in range(len(discs)) if number != first}
    newest = first
    while nearest:
        at, radius = discs[newest]
        for number, (best, _) in nearest.items():
            other = discs[number]
            gap = math.dist(at, other.at) - radius - other.radius
            if gap < best:
                nearest[number] = gap, newest
        newest = min(nearest, key=nearest.__getitem__)
        gap, parent = nearest.pop(newest)
        links.append(Link(parent, newest, gap))
    return links


def _shortest_of_many(discs: Sequence[Disc], newest: int) -> list[Link]:
    xs, ys, radii = np.array([(*disc.at, disc.radius) for disc in discs]).T
    nearest, parents = np.full(len(discs), math.inf), np.zeros(len(discs), dtype=int)
    links = []
    for _ in discs[1:]:
        (x, y), radius = discs[newest]
        # Sent infinitely far away, a disc that has joined is never picked again.
        xs[newest] = nearest[newest] = math.inf
        gaps = np.sqrt((xs - x) ** 2 + (ys - y) ** 2) - radius - radii
        parents[gaps < nearest] = newest
        np.minimum(nearest, gaps, out=nearest)
        newest = int(nearest.argmin())
        links.append(Link(int(parents[newest]), newest, float(nearest[newest])))
    return links


class DiscSet:
    """Discs, kept so that the gap to the nearest of them is quick to find."""

    def __init__(self, discs: Iterable[Disc]) -> None:
        self._centres: dict[float, list[Point]] = {}
        for at, radius in discs:
            self._centres.setdefault(radius, []).append(at)

    def gap_to(self, point: Point) -> float:
        least = math.inf
        for radius, centres in self._centres.items():
            if (gap := least_distance(point, centres) - radius) < least:
                least = gap
        return least


@lru_cache(maxsize=256)
def linked_groups(discs: tuple[Disc, ...], limit: float) -> tuple[tuple[int, ...], ...]:
    """The groups that links of at most `limit` make, the largest first.

    The index finds each disc's neighbours, a little generously, and arithmetic settles the last thousandth.
    """
    _LINK_FINDER.store.put("discs", discs, 1)
    left, groups = set(range(len(discs))), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for number in group:
            if not left:
                break
            at, radius = discs[number]
            for entry in _LINK_FINDER.near(at, radius + limit + 2 * SLACK, 1):
                if entry.number in left and within(discs[entry.number].gap_to(at) - radius, limit):
                    left.remove(entry.number)
                    group.append(entry.number)
        groups.append(tuple(sorted(group)))
    return tuple(sorted(groups, key=len, reverse=True))
