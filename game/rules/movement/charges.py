"""Whether a unit may charge. The game lays the move out: see `closing` for bands and `driving` for blocks."""

from game.geometry.shapes import within
from game.rules import tape
from game.rules.battle import Battle
from game.rules.movement import leave, moves
from game.rules.movement.closing import close_in
from game.rules.movement.driving import drive_home
from game.rules.movement.marching import Manoeuvre
from game.rules.rule import Refusal, Rule, inches
from game.rules.units import Block, Unit


def check_charge(battle: Battle, unit: Unit, target: Unit) -> moves.Walk | Manoeuvre:
    leave.gait(battle, unit, "charge")
    away = tape.distance(unit.footprint, target.footprint)
    if within(away, tape.ENGAGEMENT):
        raise Refusal(Rule.MOVE_ENGAGED, f"{unit.name} is already engaged with {target.name}.")
    movers = [unit] if isinstance(unit, Block) else unit.models
    reach = max(leave.allowance(battle.profile(mover), doubled=True) for mover in movers) + tape.ENGAGEMENT
    if not within(away, reach):
        raise Refusal(Rule.MOVE_CHARGE, f"{target.name} is {inches(away)} away; a charge reaches {inches(reach)}.")
    if not tape.sees(battle, unit.bases, target.bases):
        raise Refusal(Rule.TABLE_SIGHT, f"{unit.name} cannot see {target.name}.")
    return drive_home(battle, unit, target) if isinstance(unit, Block) else close_in(battle, unit, target)
