"""What units and armies are still worth, and how near each army is to breaking."""

from collections.abc import Iterable
from fractions import Fraction

from game.rules.battle import Battle
from game.rules.table import Side
from game.rules.units import Unit


def worth(battle: Battle, unit: Unit) -> Fraction:
    return battle.scenario.worth(unit)


def army_worth(battle: Battle, units: Iterable[Unit], side: Side) -> Fraction:
    return sum((worth(battle, unit) for unit in units if unit.side == side), Fraction())


def not_lost(battle: Battle) -> tuple[Unit, ...]:
    """On the table, still to come, or gone by an edge."""
    return (*battle.units.values(), *battle.reserves, *battle.expected, *battle.departed)


def points_at_start(battle: Battle, side: Side) -> Fraction:
    return battle.scenario.points[side]


def points_left(battle: Battle, side: Side) -> Fraction:
    return army_worth(battle, not_lost(battle), side)


def points_lost(battle: Battle, side: Side) -> Fraction:
    return points_at_start(battle, side) - points_left(battle, side)


def points_to_spare(battle: Battle, side: Side) -> Fraction:
    """What the army can still lose without breaking. Below 0, it breaks as the round ends."""
    bearable = points_at_start(battle, side) * Fraction(battle.scenario.mission.breaking_point, 100)
    return bearable - points_lost(battle, side)


def is_broken(battle: Battle, side: Side) -> bool:
    return points_to_spare(battle, side) < 0
