"""`table.deploy`: the players take turns to set a unit down in their zones."""

from collections.abc import Sequence

import shapely
from msgspec.structs import replace

from game.geometry.shapes import SLACK, Disc, Polygon, Shape
from game.rules import tape, victory
from game.rules.battle import Battle
from game.rules.coherency import chain_of
from game.rules.events import Arriving, Deployed, UnitLost
from game.rules.orders import Deploy
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.spatial_index import ALL_BASES, IMPASSABLE, called, index_of
from game.rules.table import SIDES, Edge, Table, opponent
from game.rules.units import Band, Block, Unit
from game.rules.wording import counted

ARRIVAL_DEPTH = 8.0


def check_deploy(battle: Battle, order: Deploy) -> Unit:
    """The unit where it will stand; or as it waits, if it is left out."""
    waiting = next((unit for unit in battle.reserves if unit.id == order.unit), None)
    if waiting is None:
        raise Refusal(Rule.INPUT, f"No unit {order.unit!r} is waiting to deploy.")
    if waiting.side != battle.deploying:
        raise Refusal(Rule.TABLE_DEPLOY, f"It is {battle.deploying}'s turn to deploy.")
    if order.leave_out:
        if order.models or order.at is not None:
            raise Refusal(Rule.INPUT, "A unit that is left out has no place.")
        return waiting
    unit = _placed(waiting, order)
    check_room(battle, unit)
    if not in_zone(battle, unit):
        raise Refusal(Rule.TABLE_DEPLOY, f"{unit.name} must stand wholly inside its own zone.")
    if enemies := tape.engaged_with(battle, unit):
        raise Refusal(Rule.TABLE_DEPLOY, f'{unit.name} would stand within 1" of {enemies[0].name}.')
    if isinstance(unit, Band):
        chain_of(battle, unit).check()
    return unit


def check_room(battle: Battle, unit: Unit) -> None:
    """`table.room`, for a unit set down from off the table."""
    table, index, layers = battle.scenario.table, index_of(battle), IMPASSABLE | ALL_BASES
    names = [model.id for model in unit.models] if isinstance(unit, Band) else [unit.name]
    shapes: Sequence[Shape] = unit.footprint
    for name, shape in zip(names, shapes, strict=True):
        if isinstance(shape, Disc):
            on_table, under = table.holds(*shape), index.near(shape.at, shape.radius - SLACK, layers, unit.id)
        else:
            on_table, under = all(map(table.holds, shape.corners())), index.under(shape.corners(SLACK), layers, unit.id)
        if not on_table:
            raise Refusal(Rule.TABLE_ROOM, f"{name} is not wholly on the table.")
        if under:
            raise Refusal(Rule.TABLE_ROOM, f"{name} overlaps {called(battle, under[0])}.")
    if isinstance(unit, Band):
        for one, other, gap in chain_of(battle, unit).links:
            if gap < -SLACK:
                raise Refusal(Rule.TABLE_ROOM, f"{names[other]} overlaps {names[one]}.")


def zone_of(battle: Battle, unit: Unit) -> Polygon:
    """A reinforcement has one of its own (`table.arrive`)."""
    arrival = battle.scenario.arrivals.get(unit.id)
    return arrival.zone if arrival else battle.scenario.zones[unit.side]


def along_edge(table: Table, edge: Edge, depth: float = ARRIVAL_DEPTH) -> Polygon:
    """The strip beside an edge: by default, the zone of a unit that arrives there."""
    (right, bottom), depth = table.size, min(depth, *table.size)
    left, top = (right - depth if edge == "east" else 0.0), (bottom - depth if edge == "south" else 0.0)
    right, bottom = (depth if edge == "west" else right), (depth if edge == "north" else bottom)
    return (left, top), (right, top), (right, bottom), (left, bottom)


def call_up(now: Resolution) -> None:
    """`table.arrive`: those due in the round that is about to begin are deployed before initiative is rolled."""
    battle = now.battle
    if due := tuple(unit for unit in battle.expected if battle.scenario.round_of_arrival(unit) <= battle.round):
        now.events += [Arriving(unit.id, rule=Rule.TABLE_ARRIVE) for unit in due]
        expected = tuple(unit for unit in battle.expected if unit not in due)
        first = next(side for side in SIDES if any(unit.side == side for unit in due))
        now.battle = replace(battle, reserves=due, expected=expected, phase="deploy", deploying=first)


def in_zone(battle: Battle, unit: Unit) -> bool:
    zone = shapely.Polygon(zone_of(battle, unit))
    if isinstance(unit, Block):
        return bool(zone.covers(shapely.Polygon(unit.box.corners(SLACK))))
    centres = shapely.points([model.at for model in unit.models])
    clearances = shapely.distance(zone.exterior, centres).tolist()
    clear = all(room >= model.radius - SLACK for room, model in zip(clearances, unit.models, strict=True))
    return clear and bool(shapely.covers(zone, centres).all())


def deploy(now: Resolution, unit: Unit) -> None:
    now.battle = now.battle.with_placed(unit)
    now.tell(Deployed(unit.id, rule=Rule.TABLE_DEPLOY))
    _hand_on(now, unit)


def leave_out(now: Resolution, unit: Unit) -> None:
    """The way on for a unit with no room left in its zone."""
    now.tell(UnitLost(unit.id, rule=Rule.TABLE_DEPLOY))
    _hand_on(now, unit)
    if ended := victory.wipe_out(now.battle):
        victory.end_battle(now, ended)


def _hand_on(now: Resolution, done: Unit) -> None:
    reserves = tuple(each for each in now.battle.reserves if each.id != done.id)
    sides = [side for side in (opponent(done.side), done.side) if any(each.side == side for each in reserves)]
    deploying = sides[0] if sides else None
    now.battle = replace(now.battle, reserves=reserves, deploying=deploying, phase="deploy" if sides else "initiative")


def _placed(unit: Unit, order: Deploy) -> Unit:
    if isinstance(unit, Block):
        if order.at is None or order.models:
            raise Refusal(Rule.INPUT, "A block deploys with `at` and `facing`.")
        return unit.posed(order.at, order.facing)
    if order.at is not None or len(order.models) != len(unit.models):
        raise Refusal(Rule.INPUT, f"{unit.name} deploys with `models`: {counted(len(unit.models), 'place')}.")
    return unit.moved_to({model.id: at for model, at in zip(unit.models, order.models, strict=True)})
