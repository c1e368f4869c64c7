"""Three bots with one idea each, to show that no single trick beats the game.

rabble sim crossroads --red warlord --blue tests/benchmarks/one_idea_bots.py:Rush --swap
"""

from game.ai.levels import Commander
from game.ai.planning import turns
from game.ai.planning.evaluation import Outlook, Weights
from game.ai.planning.plans import best_plans
from game.ai.players import Decision, decide
from game.rules import engine
from game.rules.orders import SplitMob
from game.rules.units import Band


def _has_a_free_hand(battle):
    """Deploying, allocating, fleeing and early turns are left to `regular`."""
    return battle.phase == "turn" and not battle.early_leader and not getattr(battle.active, "fleeing", False)


class Rush:
    """Heads for the enemy whatever the objectives, and charges whenever it can."""

    weights = Weights(objective=0.0, eagerness=3.0, prudence=0.0, cover=0.0)

    def decide(self, battle):
        if not _has_a_free_hand(battle):
            return decide("regular", battle)
        ideas = list(turns.ideas(Outlook(battle, battle.active, self.weights)))
        charges = best_plans([idea for idea in ideas if idea.motive in battle.units])
        return (charges or best_plans(ideas))[0].decision


class Camp:
    """Runs to an objective and never leaves it. It shoots and fights from there, and charges only to get on one."""

    commander = Commander(Weights(objective=200.0, eagerness=0.0))

    def decide(self, battle):
        if _has_a_free_hand(battle):
            outlook = Outlook(battle, battle.active, self.commander.weights)
            if outlook.me.claim:
                return max(turns.standing_plans(outlook), key=lambda plan: plan.value).decision
        return self.commander.decide(battle)


class Split:
    """Plays as `regular`, but splits every mob into lone Troops, and never joins them again."""

    def decide(self, battle):
        if not _has_a_free_hand(battle):
            return decide("regular", battle)
        unit = battle.active
        if isinstance(unit, Band) and unit.kind == "mob":
            order = SplitMob(tuple((model.id,) for model in unit.models))
            if engine.check(battle, order) is None:
                return Decision((order,), f"{unit.name}: every Troop for itself.")
        return best_plans(turns.ideas(Outlook(battle, unit, Weights())))[0].decision
