"""What a wargamer would draw on the map of a round: movement arrows, lines of fire, and where the fallen lay."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from game.geometry.shapes import Bounds, Point, Polygon, between, bounds_of, centroid, clamp, shifted
from game.rules import events
from game.rules.battle import Battle
from game.rules.record import Record
from game.rules.table import OUTWARDS, Side
from game.rules.units import Band, Block, Unit
from game.rules.wording import inches

_SHORTEST_ARROW = 0.8
_MOST_LABELS = 60


class Arrow(NamedTuple):
    """`outline` and `bases` are where the unit stood before: a block's corners, or its models' centres and radii."""

    side: Side
    how: str
    title: str
    path: tuple[Point, ...]
    outline: Polygon
    bases: tuple[tuple[Point, float], ...]


class Blow(NamedTuple):
    """An attack, numbered from 1 within its round. `orders` counts those given up to and with it."""

    number: int
    orders: int
    side: Side
    attacker: str
    target: str
    attacked: events.Attacked
    label_at: Point


class Fallen(NamedTuple):
    side: Side
    at: Point


@dataclass
class Marks:
    arrows: list[Arrow] = field(default_factory=list)
    blows: list[Blow] = field(default_factory=list)
    fallen: list[Fallen] = field(default_factory=list)


def marks_of(record: Record, first: int, last: int) -> Marks:
    """For the orders after the first so many, up to the last so many."""
    marks = Marks()
    for count in range(first, last):
        before = record.after(count)
        places = {}
        for event in record.entries[count].events:
            match event:
                case events.Moved() | events.Marched():
                    arrow = _arrow(before.units[event.unit], event)
                    places[event.unit] = arrow.path[-1]
                    if math.dist(arrow.path[0], arrow.path[-1]) >= _SHORTEST_ARROW:
                        marks.arrows.append(arrow)
                case events.Attacked():
                    marks.blows.append(_blow(before, event, marks.blows, count + 1))
                case events.Slain():
                    marks.fallen.append(Fallen(before.units[event.unit].side, event.at))
                case events.UnitLost() if isinstance(block := before.units.get(event.unit), Block):
                    marks.fallen.append(Fallen(block.side, places.get(block.id, block.centre)))
    return marks


def labels_of(battle: Battle, blows: list[Blow]) -> list[tuple[str, Side, Point]]:
    """Each unit's name, below or above it: wherever there is room, and nowhere if there is none."""
    pen, (wide, deep) = pen_size(battle), battle.scenario.table.size
    taken = [bounds_of([blow.label_at]).grown(0.6 * pen) for blow in blows]
    labels = []
    for unit in list(battle.units.values())[:_MOST_LABELS]:
        name = unit.name[:29] + "…" if len(unit.name) > 30 else unit.name
        half_width, half_height = min(0.18 * pen * len(name), wide / 2), 0.4 * pen
        x = clamp(unit.centre[0], half_width, wide - half_width)
        below, above = unit.bounds.bottom + 1.3 * half_height, unit.bounds.top - 1.3 * half_height
        boxes = [Bounds(x - half_width, y - half_height, x + half_width, y + half_height) for y in (below, above)]
        free = [box for box in boxes if box.top >= 0 and box.bottom <= deep and not _covers(box, taken)]
        if free:
            box = min(free, key=lambda box: _covers(box, [other.bounds for other in battle.units.values()]))
            taken.append(box)
            labels.append((name, unit.side, box.middle))
    return labels


def _covers(box: Bounds, others: list[Bounds]) -> int:
    return sum(
        box.left < other.right and other.left < box.right and box.top < other.bottom and other.top < box.bottom
        for other in others
    )


def pen_size(battle: Battle) -> float:
    """The inches that a number's disc covers, which is more on a larger table."""
    wide, deep = battle.scenario.table.size
    return max(wide / 48, deep / 43)


def _blow(battle: Battle, attacked: events.Attacked, earlier: list[Blow], orders: int) -> Blow:
    unit, target = battle.units[attacked.attack.unit], battle.units[attacked.attack.target]
    room, tape = 1.3 * pen_size(battle), attacked.attack.tape
    places = [between(*tape, share) for share in (0.4, 0.55, 0.25, 0.7)]
    places += [shifted(places[0], way, room) for way in OUTWARDS.values()]
    free = (place for place in places if all(math.dist(place, blow.label_at) > 0.9 * room for blow in earlier))
    return Blow(len(earlier) + 1, orders, unit.side, unit.name, target.name, attacked, next(free, places[0]))


def _arrow(unit: Unit, move: events.Moved | events.Marched) -> Arrow:
    title = f"{unit.name}: {move.how.replace('_', ' ')}, {inches(move.distance)}"
    if isinstance(unit, Band):
        paths = move.paths if isinstance(move, events.Moved) else {}
        bases = tuple((model.at, model.radius) for model in unit.models if model.id in paths)
        return Arrow(unit.side, move.how, title, _middle_path(list(paths.values())) or (unit.centre,), (), bases)
    poses = move.poses if isinstance(move, events.Marched) else (unit.pose,)
    centres = tuple(unit.posed(pose.at, pose.facing).centre for pose in poses)
    turned_on_the_spot = move.how in ("about_face", "reform", "conform", "square_up")
    return Arrow(unit.side, move.how, title, (unit.centre,) if turned_on_the_spot else centres, unit.box.corners(), ())


def _middle_path(paths: list[tuple[Point, ...]]) -> tuple[Point, ...]:
    """The path of the model that stayed nearest the middle: a real one, which goes round what is in the way."""
    if not paths:
        return ()
    start, end = centroid([path[0] for path in paths]), centroid([path[-1] for path in paths])
    return min(paths, key=lambda path: math.dist(path[0], start) + math.dist(path[-1], end))
