"""What a drag or a click can be set to do in one turn, and the words that explain each."""

from typing import Literal

from game.rules.battle import Battle
from game.rules.combat import attacks, dice_pool
from game.rules.movement import allowance
from game.rules.tape import ENGAGEMENT
from game.rules.units import Unit
from game.rules.wording import exact_inches
from game.ui.battle.tools.targeting import Verb

Mode = Literal["move", "run"] | Verb
GAITS: tuple[Literal["move", "run"], ...] = ("move", "run")


class Modes:
    """If the leader `gives_word`, to aim is to give the word Take aim."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.gives_word = bool(battle.early_leader and battle.scenario.options.leaders_order)
        self._early, self._armed = bool(battle.early_leader), bool(dice_pool.guns(battle, unit))
        self._run = exact_inches(allowance.allowance(battle, unit, True))

    def applies(self, mode: Mode) -> bool:
        """A button that could be of no use in the whole of this turn is not shown."""
        if self._early:
            return {"run": False, "charge": False, "aim": self.gives_word, "shoot": self._armed}.get(mode, True)
        return self._armed or mode not in ("shoot", "aim")

    def tip(self, mode: Mode) -> str:
        when = "the squad's shot this round" if self.gives_word else "later shots at it"
        return {
            "move": "Drag the unit. It may still shoot or fight.",
            "run": f"Drag the unit up to {self._run}. That is its whole turn.",
            "shoot": "Click an enemy in sight and range.",
            "fight": f"Click an enemy within {exact_inches(ENGAGEMENT)}.",
            "charge": f"Click an enemy, to move up to {self._run} and fight it with extra dice.",
            "aim": f"Click an enemy, for +{attacks.AIM_ICONS} Icons on {when}. The unit stands still meanwhile.",
        }[mode]
