"""The computer's levels: scripts propose turns, and the better levels judge where each leads."""

import random
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.ai.decision import Decision, Player
from game.ai.judgement.choosing import merits
from game.ai.judgement.network import WEIGHTS_FILE, load_networks
from game.ai.judgement.scope import is_familiar
from game.ai.planning import deploying, free_actions, heroes, mobs, squads, turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import Plan, best_plans, is_pointless, varied_plans
from game.ai.planning.weights import Weights
from game.ai.random_player import RandomPlayer
from game.rules.battle import Battle
from game.rules.missions import carrying
from game.rules.orders import Flee
from game.rules.units import Band, Unit

# Of the free actions and a leader's choices, so many are judged.
_ALTERNATIVES = 6
# So many places to deploy a unit are judged.
_PLACES = 3
# The leeway of a network that is not to be trusted far.
_CLOSE_CALLS = 3.0, 0.15


class Judgement(NamedTuple):
    """How many plans are played out, with how many sets of dice, and how much the scripts' own value counts."""

    plans: int
    rolls: int
    instinct: float = 0.4
    # The network chooses among the plans that the scripts value within so many points, and this share, of their best.
    leeway: tuple[float, float] = (40.0, 0.6)
    # By so many points it must beat their best. Smaller differences are its own errors, and would have units dither.
    margin: float = 4.0
    # How much it counts against a plan that the networks disagree about it, in standard deviations.
    doubt: float = 1.0
    network: Path = WEIGHTS_FILE

    def fit_for(self, battle: Battle) -> "Judgement":
        """In a battle unlike those that it learnt from, the network only settles the scripts' near ties."""
        if not is_familiar(battle.scenario):
            return self._replace(instinct=15.0, leeway=_CLOSE_CALLS)
        if (unit := battle.active) and _is_easily_wasted(battle, unit):
            return self._replace(instinct=2.0, leeway=_CLOSE_CALLS)
        return self

    def floor(self, plans: list[Plan]) -> float:
        most, (points, share) = max(plan.value for plan in plans), self.leeway
        return most - points - share * abs(most)

    def best(self, battle: Battle, plans: list[Plan]) -> Plan:
        floor = self.floor(plans)
        plans = [plan for plan in plans if plan.value >= floor]
        if len(plans) == 1:
            return plans[0]
        scripts_best = max(range(len(plans)), key=lambda number: plans[number].value)
        gains = merits(battle, plans, self.rolls, load_networks(self.network))
        gains -= gains[scripts_best]
        worths = gains.mean(1) - self.doubt * gains.std(1) + [self.instinct * plan.value for plan in plans]
        worths[scripts_best] += self.margin
        return plans[int(worths.argmax())]


def _is_easily_wasted(battle: Battle, unit: Unit) -> bool:
    """The scripts know what an aim, a load and a hero are worth, and the networks would often throw them away."""
    is_hero = unit.kind == "lone" and battle.profile(unit).role == "hero"
    return bool(unit.aiming_at) or is_hero or carrying.is_carrier(battle, unit)


class Commander(NamedTuple):
    weights: Weights = Weights()
    # If above 0, it underrates each idea by up to this share, and plays the first that the rules allow.
    haste: float = 0.0
    judgement: Judgement | None = None

    def decide(self, battle: Battle) -> Decision:
        return self._replace(judgement=self.judgement and self.judgement.fit_for(battle))._decide(battle)

    def _decide(self, battle: Battle) -> Decision:
        if battle.phase == "deploy":
            return self._among(
                battle, list(islice(deploying.choices(battle), _PLACES if self.judgement else 1))
            ).decision
        if battle.pending:
            return squads.allocation(battle)
        unit = battle.active
        assert unit
        if isinstance(unit, Band) and unit.fleeing:
            return Decision((Flee(),), f"{unit.name}: flee, having lost their nerve.")
        if isinstance(unit, Band) and battle.early_leader:
            return self._among(battle, squads.early_turn(battle, unit, self.weights)).decision
        outlook = Outlook(battle, unit, self.weights)
        plans = self._plans(outlook)
        best = max(plans, key=lambda plan: plan.value)
        # The network is not told what an ability does once it is used, but must want the turn that it is used for.
        use = next((each for each in free_actions.ability_uses(outlook, best) if each.value > 0), None)
        if use and (best.strike or self._chosen(battle, plans) is best):
            return use.decision
        if (first := self._among(battle, [Plan(0.0, (), "", unit), *preliminaries(outlook, best)])).orders:
            return first.decision
        return free_actions.pressed(outlook, turns.instead_of(outlook, self._chosen(battle, plans), best)).decision

    def _chosen(self, battle: Battle, plans: list[Plan]) -> Plan:
        return self.judgement.best(battle, plans) if self.judgement else plans[0]

    def _plans(self, outlook: Outlook) -> list[Plan]:
        if self.judgement:
            plans = varied_plans(turns.ideas(outlook), self.judgement.plans, self.judgement.floor)
            return [plan for plan in plans if not is_pointless(outlook, plan)] or turns.standing_plans(outlook)
        return [_hasty(outlook, self.haste)] if self.haste else best_plans(turns.ideas(outlook))

    def _among(self, battle: Battle, plans: list[Plan]) -> Plan:
        plans = sorted(plans, key=lambda plan: -plan.value)
        # The scripts' values of these already doubt any gain that they cannot see.
        return self.judgement._replace(margin=0.0).best(battle, plans[:_ALTERNATIVES]) if self.judgement else plans[0]


def preliminaries(outlook: Outlook, best: Plan) -> list[Plan]:
    """What might be done before the turn itself, each with its gain over playing `best` at once."""
    return [
        *free_actions.rousings(outlook),
        *heroes.leaving(outlook),
        *mobs.regroupings(outlook, best),
        *free_actions.waiting(outlook, best),
        *free_actions.calls(outlook),
    ]


def _hasty(outlook: Outlook, haste: float) -> Plan:
    luck = random.Random(outlook.battle.dice.seed)
    ideas = sorted(turns.ideas(outlook), key=lambda idea: -idea.hope * luck.uniform(1 - haste, 1))
    return next(plan for idea in ideas if (plan := idea.work_out()))


# Found by playing `regular` on the tuning tables with each weight drawn at random: boldness pays.
_BOLD = Weights(
    eagerness=0.8,
    prudence=0.25,
    wariness=0.15,
    charge=1.6,
    holding=1.5,
    wariness_engaged=0.0,
    flanks=0.8,
    shared_danger=0.9,
    errands=0.6,
    aiming=0.7,
    command_point=11.0,
    thorough=True,
)
COMMANDERS = {
    "recruit": Commander(Weights(cover=0.0, prudence=0.8, charge=0.7, command_point=30.0), haste=0.85),
    "regular": Commander(),
    "veteran": Commander(
        Weights(prudence=0.35, wariness=0.15, charge=1.3, shared_danger=0.9),
        judgement=Judgement(plans=3, rolls=1, instinct=1.0, leeway=(8.0, 0.2), margin=0.0),
    ),
    "warlord": Commander(_BOLD, judgement=Judgement(plans=10, rolls=2)),
}
PLAYERS: dict[str, Player] = {**COMMANDERS, "random": RandomPlayer()}
