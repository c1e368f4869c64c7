"""How a set of round bases hangs together."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.shapes import Disc, Point, least_distance, within

# Above this count, numpy repays what it costs to call.
_MANY = 60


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
        gaps = [least_distance(point, centres) - radius for radius, centres in self._centres.items()]
        return min(gaps, default=math.inf)


def linked_groups(links: Sequence[Link], limit: float) -> list[list[int]]:
    """The groups left when the tree's links longer than `limit` snap, the largest first."""
    group_of = {links[0].one: links[0].one} if links else {0: 0}
    for one, other, gap in links:
        group_of[other] = group_of[one] if within(gap, limit) else other
    groups: dict[int, list[int]] = {}
    for number, group in sorted(group_of.items()):
        groups.setdefault(group, []).append(number)
    return sorted(groups.values(), key=len, reverse=True)
