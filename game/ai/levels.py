"""The computer's levels: one commander, with more or less care."""

import math
import random
from typing import NamedTuple

from game.ai.decision import Decision, Player
from game.ai.lookahead.rehearsal import Foresight, Rehearsal
from game.ai.planning import deploying, mobs, squads, turns
from game.ai.planning.evaluation import Outlook, Weights
from game.ai.planning.plans import Plan, best_plans, first_sound, varied_plans
from game.ai.random_player import RandomPlayer
from game.rules.battle import Battle
from game.rules.orders import EndTurn, Flee
from game.rules.units import Band, Block

_WORTH_REGROUPING = 8.0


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
            return squads.early_turn(battle, unit, self.weights)
        outlook = Outlook(battle, unit, self.weights)
        regroupings = list(mobs.regroupings(outlook))
        if rescue := next((plan for plan in regroupings if plan.value), None):
            return rescue.decision
        if self.foresight:
            return _rehearsed(outlook, regroupings, self.foresight).decision
        return (_hasty(outlook, self.haste) if self.haste else best_plans(turns.ideas(outlook))[0]).decision


def _hasty(outlook: Outlook, haste: float) -> Plan:
    luck = random.Random(outlook.battle.dice.seed)
    ideas = sorted(turns.ideas(outlook), key=lambda idea: -idea.hope * luck.uniform(1 - haste, 1))
    return next(plan for idea in ideas if (plan := idea.work_out()))


def _rehearsed(outlook: Outlook, regroupings: list[Plan], foresight: Foresight) -> Plan:
    plans = _worth_rehearsing(outlook, varied_plans(turns.ideas(outlook), foresight.plans))
    if len(plans) == 1 and not regroupings:
        return plans[0]
    # After a free action the turn is rehearsed by rule of thumb, so that is also what it is compared with.
    extras = [Plan(0.0, (), "", outlook.unit), *regroupings] if regroupings else []
    outcomes = Rehearsal(outlook, plans + extras, foresight).outcomes()
    if regroupings:
        unchanged, *regrouped = outcomes[len(plans) :]
        if max(regrouped) > unchanged + _WORTH_REGROUPING:
            return regroupings[regrouped.index(max(regrouped))]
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
