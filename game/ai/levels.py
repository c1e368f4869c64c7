"""The computer's levels: one commander, with more or less care."""

import math
import random
from typing import NamedTuple

from game.ai.decision import Decision, Player
from game.ai.lookahead.rehearsal import Foresight, Rehearsal
from game.ai.planning import deploying, free_actions, heroes, mobs, squads, turns
from game.ai.planning.evaluation import Outlook, Weights
from game.ai.planning.plans import Plan, best_plans, first_sound, varied_plans
from game.ai.random_player import RandomPlayer
from game.rules.battle import Battle
from game.rules.orders import EndTurn, Flee
from game.rules.units import Band, Block


class Commander(NamedTuple):
    weights: Weights = Weights()
    # If above 0, it underrates each idea by up to this share, and plays the first that the rules allow.
    haste: float = 0.0
    foresight: Foresight | None = None

    def decide(self, battle: Battle) -> Decision:
        if battle.phase == "deploy":
            return deploying.deployment(battle)
        if battle.pending:
            return squads.allocation(battle)
        unit = battle.active
        assert unit
        if isinstance(unit, Band) and unit.fleeing:
            return Decision((Flee(),), f"{unit.name}: flee, having lost their nerve.")
        if isinstance(unit, Band) and battle.early_leader:
            return squads.early_turn(battle, unit, self.weights)[0].decision
        outlook = Outlook(battle, unit, self.weights)
        best = _hasty(outlook, self.haste) if self.haste else best_plans(turns.ideas(outlook))[0]
        if (first := max(preliminaries(outlook, best), key=lambda plan: plan.value, default=None)) and first.value > 0:
            return first.decision
        return free_actions.pressed(outlook, _rehearsed(outlook, self.foresight) if self.foresight else best).decision


def preliminaries(outlook: Outlook, best: Plan) -> list[Plan]:
    """What might be done before the turn itself, each with its gain over playing `best` at once."""
    return [
        *free_actions.rousings(outlook),
        *heroes.leaving(outlook),
        *mobs.regroupings(outlook, best),
        *free_actions.ability_uses(outlook, best),
        *free_actions.waiting(outlook, best),
        *free_actions.calls(outlook),
    ]


def _hasty(outlook: Outlook, haste: float) -> Plan:
    luck = random.Random(outlook.battle.dice.seed)
    ideas = sorted(turns.ideas(outlook), key=lambda idea: -idea.hope * luck.uniform(1 - haste, 1))
    return next(plan for idea in ideas if (plan := idea.work_out()))


def _rehearsed(outlook: Outlook, foresight: Foresight) -> Plan:
    plans = _worth_rehearsing(outlook, varied_plans(turns.ideas(outlook), foresight.plans))
    if len(plans) == 1:
        return plans[0]
    outcomes = Rehearsal(outlook, plans, foresight).outcomes()
    # On the stage nothing gets in a block's way, so that any delay seems easy to make up.
    instinct = foresight.instinct * (3 if isinstance(outlook.unit, Block) else 1)
    merits = [outcome + instinct * plan.value for plan, outcome in zip(plans, outcomes, strict=False)]
    return first_sound(plans[number] for number in sorted(range(len(plans)), key=lambda number: -merits[number]))


def _worth_rehearsing(outlook: Outlook, plans: list[Plan]) -> list[Plan]:
    """In a rehearsal there is always time to set out later, so it is not left to choose idleness or a dead end."""
    best = max(plan.value for plan in plans)
    least = best - abs(best) / 2 if isinstance(outlook.unit, Block) else -math.inf
    idle = None if outlook.me.claim else (EndTurn(),)
    kept = [plan for plan in plans if plan.value == best or (plan.orders != idle and plan.value >= least)]
    return plans if all(plan.confirm for plan in kept) else kept


PLAYERS: dict[str, Player] = {
    "recruit": Commander(Weights(cover=0.0), haste=0.7),
    "regular": Commander(),
    "veteran": Commander(
        Weights(wariness=0.15, thorough=True), foresight=Foresight(plans=5, futures=6, rounds=1, instinct=0.6)
    ),
    "warlord": Commander(
        Weights(eagerness=0.8, prudence=0.35, wariness=0.15, thorough=True),
        foresight=Foresight(plans=18, futures=48, rounds=2, instinct=0.65),
    ),
    "random": RandomPlayer(),
}
