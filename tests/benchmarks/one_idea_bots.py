"""Bots with one idea each, to show that no single trick beats the game.

python -m tests.benchmarks.one_idea_bots [BOT...] [--games 40]
rabble sim crossroads --red warlord --blue tests/benchmarks/one_idea_bots.py:Rush --swap
"""

from concurrent.futures import ProcessPoolExecutor

import typer

from game.ai.headless_battle import play_battle
from game.ai.levels import Commander
from game.ai.planning import free_actions, turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.mobs import kin_in_reach
from game.ai.planning.plans import best_plans
from game.ai.planning.weights import Weights
from game.ai.players import Decision, decide
from game.rules import engine
from game.rules.orders import Aim, FormMob, SplitMob
from game.rules.table import SIDES, opponent
from game.rules.units import Band
from tests.benchmarks.census import SEED, scenario_of
from tests.benchmarks.ladder import share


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


class Gunline:
    """Plays as `regular`, but a unit with something to shoot at never moves, and aims before it shoots."""

    def decide(self, battle):
        if _has_a_free_hand(battle):
            outlook = Outlook(battle, battle.active, Weights())
            shots = [plan for plan in turns.standing_plans(outlook) if plan.strike and not outlook.engaged]
            if best := max(shots, key=lambda plan: plan.value, default=None):
                aim = Aim(best.strike.blows[0].attack.target)
                if outlook.rounds_left and not battle.active.aiming_at and engine.check(battle, aim) is None:
                    return Decision((aim,), f"{battle.active.name}: stand and aim.")
                return free_actions.pressed(outlook, best).decision
        return decide("regular", battle)


class Gather:
    """Plays as `regular`, but forms a mob whenever it can, and never splits one."""

    def decide(self, battle):
        unit = battle.active if _has_a_free_hand(battle) else None
        if isinstance(unit, Band) and (kin := kin_in_reach(battle, unit)):
            order = FormMob(tuple(band.id for band in kin))
            if engine.check(battle, order) is None:
                return Decision((order,), f"{unit.name}: all together.")
        decision = decide("regular", battle)
        if isinstance(decision.orders[0], SplitMob):
            return Commander(Weights(forgoes=frozenset({"forming and splitting"}))).decide(battle)
        return decision


# Each bot, and a scenario whose armies suit its idea.
TRIALS = {
    "Rush": (Rush, "crossroads"),
    "Camp": (Camp, "crossroads"),
    "Split": (Split, "harvest_home"),
    "Gunline": (Gunline, "the_salt_cut"),
    "Gather": (Gather, "harvest_home"),
}


def bots_score(job):
    name, id, seed, side = job
    players = {side: TRIALS[name][0](), opponent(side): "regular"}
    winner = play_battle(scenario_of(id), seed=seed, **players).battle.winner
    return 0.5 if winner == "draw" else float(winner == side)


def main(
    bots: list[str] = typer.Argument(None),  # noqa: B008
    games: int = typer.Option(40, help="With each army."),
    seed: int = SEED,
    jobs: int = 2,
    scenario: str = typer.Option(None, help="In place of the one that suits the bot."),
):
    print("| against `regular` | scenario | as Red | as Blue |")
    with ProcessPoolExecutor(jobs) as pool:
        for name in bots or TRIALS:
            id = scenario or TRIALS[name][1]
            series = ([(name, id, seed + game, side) for game in range(games)] for side in SIDES)
            scores = (share(list(pool.map(bots_score, battles))) for battles in series)
            print(f"| `{name}` | `{id}` |", " | ".join(scores), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
