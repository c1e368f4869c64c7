"""The marks that the fallen leave on the ground. They are for show: no rule reads them."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Surface

from game.geometry.shapes import Point, heading, shifted, towards
from game.rules import events as ev
from game.rules.battle import Battle
from game.rules.record import Record
from game.rules.table import Side
from game.rules.units import Block
from game.ui.kit.cache import keep_pictures
from game.ui.table.pen import Pen

_MOST_SHOWN = 240
_MOST_AT_A_BLOW = 8
_VARIANTS = 8
_INCHES = 1.25
_PAINTED_AT = 128
_SIZE_STEP = 1.15
_SHIELDS: dict[Side, tuple[str, str]] = {"blue": ("#3d6590", "#9fb2c0"), "red": ("#96472a", "#2a1a12")}


class Remains(NamedTuple):
    at: Point
    side: Side


def remains_of(battle: Battle, events: Iterable[ev.Event]) -> Iterator[Remains]:
    """A mark for each model slain and each Resolve lost. `battle` has the blocks where they stood at the time."""
    for event in events:
        if isinstance(event, ev.Slain):
            yield Remains(event.at, battle.roster[event.unit].side)
        elif isinstance(event, ev.ResolveLost) and isinstance(block := battle.units.get(event.unit), Block):
            chance, box = random.Random(f"{block.id} {event.left}"), block.box
            for _ in range(min(event.lost, _MOST_AT_A_BLOW)):
                # About its edges, where they can be seen while it still stands.
                rim = box.nearest(shifted(box.at, heading(chance.uniform(0, 360)), box.half_width + box.half_depth))
                yield Remains(towards(rim, box.at, -chance.uniform(0.1, 0.7)), block.side)


def remains_after(record: Record, orders: int) -> list[Remains]:
    """All that lies on the table after so many orders."""
    found: list[Remains] = []
    for count, entry in enumerate(record.entries[:orders]):
        battle = record.after(count)
        for event in entry.events:
            if isinstance(event, ev.Marched) and isinstance(block := battle.units.get(event.unit), Block):
                battle = battle.with_unit(block.posed(event.poses[-1].at, event.poses[-1].facing))
            found += remains_of(battle, [event])
    return found


def draw_remains(pen: Pen, remains: Sequence[Remains]) -> None:
    (left, top), ppi = pen.camera.origin, pen.camera.ppi
    # Few sizes, so that a zoom does not scale them afresh for every frame.
    half = round(_SIZE_STEP ** round(math.log(ppi * _INCHES / 2 + 1, _SIZE_STEP)))
    pictures = (
        {(side, n): _picture(side, n, 2 * half) for side in _SHIELDS for n in range(_VARIANTS)} if remains else {}
    )
    pen.surface.fblits(
        (pictures[side, int(x * 97 + y * 59) % _VARIANTS], (left + x * ppi - half, top + y * ppi - half))
        for (x, y), side in remains[-_MOST_SHOWN:]
    )


@keep_pictures(megabytes=8)
def _picture(side: Side, variant: int, size: int) -> Surface:
    """Trampled earth, a dropped shield and a broken shaft: dull and flat, so that nobody takes it for a model."""
    if size != _PAINTED_AT:
        return pygame.transform.smoothscale(_picture(side, variant, _PAINTED_AT), (size, size))
    chance, middle = random.Random(variant), pygame.Vector2(size / 2)
    picture = Surface((size, size), pygame.SRCALPHA)
    picture.fill("#2e1a1000")
    for _ in range(9):
        blot = middle + pygame.Vector2(chance.uniform(0, 30), 0).rotate(chance.uniform(0, 360))
        pygame.draw.circle(picture, "#2e1a1078", blot, chance.uniform(10, 26))
    picture = pygame.transform.box_blur(picture, 4)
    shaft = pygame.Vector2(42, 0).rotate(variant * 360 / _VARIANTS + 15)
    pygame.draw.line(picture, "#b9a67cd0", middle - shaft, middle + shaft * 0.1, 5)
    pygame.draw.line(picture, "#c4c4bcd0", middle + shaft * 0.25, middle + shaft.rotate(24), 5)
    shield, (face, rim) = middle + shaft.rotate(100) * 0.4, _SHIELDS[side]
    for colour, radius in ((rim, 17), (face, 14), (rim, 4)):
        pygame.draw.circle(picture, colour + "d8", shield, radius)
    return picture
