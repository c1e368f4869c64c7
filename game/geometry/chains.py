"""How a set of round bases hangs together."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.geometry.shapes import Disc, within


class Link(NamedTuple):
    one: int
    other: int
    gap: float


def shortest_links(discs: Sequence[Disc], first: int = 0) -> list[Link]:
    """The shortest links that join all the discs (Prim's tree), in the order they branch out from `first`."""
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


def linked_groups(links: Sequence[Link], limit: float) -> list[list[int]]:
    """The groups left when the tree's links longer than `limit` snap, the largest first."""
    group_of = {links[0].one: links[0].one} if links else {0: 0}
    for one, other, gap in links:
        group_of[other] = group_of[one] if within(gap, limit) else other
    groups: dict[int, list[int]] = {}
    for number, group in sorted(group_of.items()):
        groups.setdefault(group, []).append(number)
    return sorted(groups.values(), key=len, reverse=True)
