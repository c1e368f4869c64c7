"""The computer's levels: one commander, with more or less care."""

import random
from typing import NamedTuple

from game.ai.chance import Chancer
from game.ai.planning import deploying, squads, turns
from game.ai.planning.outlook import Outlook, Temper
from game.ai.planning.plans import best_plans
from game.ai.players import Decision, Player
from game.rules.battle import Battle
from game.rules.orders import Flee
from game.rules.units import Band


class Commander(NamedTuple):
    temper: Temper = Temper()
    # By up to how many points it misjudges an idea.
    haste: float = 0.0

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
            return squads.early_turn(battle, unit, self.temper)
        outlook = Outlook(battle, unit, self.temper)
        plans = best_plans(turns.ideas(outlook, thorough=False), 3 if self.haste else 1, patience=8)
        if self.haste:
            luck = random.Random(battle.dice.seed)
            return max(plans, key=lambda plan: plan.value + luck.uniform(0, self.haste)).decision
        return plans[0].decision


PLAYERS: dict[str, Player] = {
    "recruit": Commander(Temper(objective=12.0, prudence=0.0, cover=0.0), haste=20.0),
    "regular": Commander(),
    "veteran": Commander(Temper(wariness=0.2)),
    "warlord": Commander(Temper(wariness=0.2)),
    "random": Chancer(),
}
