"""A bot in Python: it stands where it is, and makes whichever attack should cost the enemy most.

rabble sim winter_quarters --red examples/gunline.py:Gunline --blue regular
"""

from game.ai.players import Decision, decide
from game.rules import engine
from game.rules.battle import Battle
from game.rules.orders import EndTurn, Fight, Shoot


class Gunline:
    def decide(self, battle: Battle) -> Decision:
        if battle.phase != "turn" or engine.check(battle, EndTurn()):
            # Deploying, allocating hits and fleeing are left to a built-in level.
            return decide("regular", battle)
        orders = [attack(target) for target in battle.units for attack in (Shoot, Fight)]
        legal = [order for order in orders if engine.check(battle, order) is None]
        if not legal or battle.early_leader:
            return Decision((EndTurn(),), "Hold fire.")
        best = max(legal, key=lambda order: engine.forecast(battle, order).odds.expected)
        return Decision((best,), f"Attack {best.target}.")
