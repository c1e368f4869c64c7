"""The orders that take no thought."""

from game.rules.battle import Battle
from game.rules.orders import Allocate, Deploy, EndRound, EndTurn, Flee, Order, RollInitiative
from game.rules.units import Band


def routine_order(battle: Battle) -> Order:
    """What moves the battle on if nobody chooses anything. It is always legal, until the battle is over.

    Between turns it rolls initiative or ends the round. For a side that is to act, it passes.
    """
    if battle.phase == "initiative":
        return RollInitiative()
    if battle.phase == "end":
        return EndRound()
    if battle.phase == "deploy":
        return Deploy(next(unit.id for unit in battle.reserves if unit.side == battle.deploying), leave_out=True)
    if battle.phase == "allocate":
        return Allocate()
    return Flee() if isinstance(battle.active, Band) and battle.active.fleeing else EndTurn()
