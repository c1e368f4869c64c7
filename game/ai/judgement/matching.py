"""How even a battle is before anyone has deployed, so that the game can muster armies that suit each other."""

import math

from msgspec.structs import replace

from game.ai.judgement.positions import reds_chance
from game.ai.judgement.scope import is_familiar
from game.ai.planning.deploying import facing_inwards, zone_spots
from game.geometry.shapes import Point, heading, shifted
from game.rules.battle import Battle, begin
from game.rules.missions import objectives
from game.rules.movement.formations import drawn_up
from game.rules.scenario import Scenario
from game.rules.spatial_index import IMPASSABLE, index_of
from game.rules.table import SIDES
from game.rules.units import Block, Unit

# In inches: between the places that are tried, and between two units.
_PITCH, _APART = 3.0, 6.5


def opening_chance(scenario: Scenario) -> float:
    """That Red wins, once both armies are roughly drawn up. Even, where the network's word is not to be trusted."""
    if not is_familiar(scenario):
        return 0.5
    battle, (width, height) = begin(scenario, 0), scenario.table.size
    marks = [scenario.objectives[number] for number in objectives.contested(scenario)] or [(width / 2, height / 2)]
    units, index = dict(battle.units), index_of(battle)
    for side in SIDES:
        army = sorted((unit for unit in battle.reserves if unit.side == side), key=scenario.worth, reverse=True)
        spots = zone_spots(battle, army[0], _PITCH) if army else []
        spots = [at for at in spots if index.is_clear(at, 1.5, IMPASSABLE)] or spots
        taken: list[Point] = []
        for number, unit in enumerate(army):
            free = [at for at in spots if all(math.dist(at, other) > _APART for other in taken)]
            # Blue takes the objectives in the other order, so that the table treats both alike.
            mark = marks[(number if side == "red" else -1 - number) % len(marks)]
            taken.append(min(free or spots, key=lambda at: math.dist(at, mark)))
            units[unit.id] = _set_down(battle, unit, taken[-1])
    return reds_chance(replace(battle, units=units, reserves=(), deploying=None, phase="initiative"))


def _set_down(battle: Battle, unit: Unit, centre: Point) -> Unit:
    """Whether or not the rules would let it stand there: a true deployment takes ten times as long."""
    facing = facing_inwards(battle, unit)
    if isinstance(unit, Block):
        return unit.posed(shifted(centre, heading(facing), unit.depth / 2), facing)
    offset, shape = shifted(centre, unit.centre, -1), drawn_up(unit, unit.models, "clump", facing)
    return unit.moved_to({id: shifted(at, offset) for id, at in shape.items()})
