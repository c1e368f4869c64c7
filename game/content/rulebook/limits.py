"""The engine's numbers, by the names that the rulebook's text and its lessons call them. A float is a distance."""

from fractions import Fraction

from game.rules import abilities, coherency, command, deployment, leaders_word, tape
from game.rules.combat import attacks, rallying
from game.rules.kinds import heroes, hordes, mobs, squads, stragglers
from game.rules.missions import carrying, goals, objectives, tasks
from game.rules.movement import allowance, block_charge, giving_ground

LIMITS: dict[str, int | float | Fraction] = {
    "COHERENCY": coherency.COHERENCY,
    "EARSHOT": squads.EARSHOT,
    "ENGAGEMENT": tape.ENGAGEMENT,
    "OBJECTIVE_REACH": goals.OBJECTIVE_REACH,
    "COMPANY_STRENGTH": objectives.COMPANY_STRENGTH,
    "SLOWING_COST": allowance.SLOWING_COST,
    "STRAGGLERS": stragglers.MOST_STRAGGLERS,
    "HILL_DICE": attacks.HILL_DICE,
    "FLANK_DICE": attacks.FLANK_DICE,
    "ARRIVAL_DEPTH": deployment.ARRIVAL_DEPTH,
    "NEAR_FRIEND": abilities.NEAR_FRIEND,
    "PACE": allowance.PACE,
    "FOLLOW_DN": leaders_word.FOLLOW_DN,
    "BRACE_DEFENCE": attacks.BRACE_DEFENCE,
    "DRIVEN": giving_ground.DRIVEN,
    "MOST_SLIDE": block_charge.MOST_SLIDE,
    "RALLY_ONE_IN": rallying.RALLY_ONE_IN,
    "ONE_IN": giving_ground.ONE_IN,
    "LEAST_LOSS": giving_ground.LEAST_LOSS,
    "CORNERED": giving_ground.CORNERED,
    "FARTHEST": giving_ground.FARTHEST,
    "POINTS_A_ROUND": command.POINTS_A_ROUND,
    "MOST_POINTS": command.MOST_POINTS,
    "PRESS_DICE": command.PRESS_DICE,
    "WAVERING": hordes.WAVERING,
    "WAVERING_PENALTY": -attacks.WAVERING_DEFENCE,
    "SHAKE": hordes.SHAKE,
    "SHAKE_REACH": hordes.SHAKE_REACH,
    "SURGE_DICE": hordes.SURGE_DICE,
    "MOST_SURGE_DICE": hordes.MOST_SURGE_DICE,
    "MOST_FERVOUR": mobs.MOST_FERVOUR,
    "JOINING_REACH": heroes.JOINING_REACH,
    "EDGE_REACH": tasks.EDGE_REACH,
    "PICKING_REACH": carrying.PICKING_REACH,
}
