"""Plays games on generated tables, and keeps each position with what followed from it."""

import pickle
import random
from itertools import islice
from pathlib import Path

from game.ai.decision import Decision
from game.ai.headless_battle import play_battle
from game.ai.levels import COMMANDERS, Commander, Judgement, preliminaries
from game.ai.planning import deploying, turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import varied_plans
from game.ai.training.outcomes import Game, game_of
from game.ai.training.tables import training_scenario
from game.rules.battle import Battle

GAMES_A_TABLE = 3
# A turn drawn at random is one of so many plans, or a free action.
_EXPLORED = 6
_WARLORD = COMMANDERS["warlord"]
# The scripts alone, which are quick.
_TEACHERS = (COMMANDERS["regular"], *[Commander(_WARLORD.weights._replace(thorough=False))] * (GAMES_A_TABLE - 1))


class _Explorer:
    """It draws one turn in so many at random, so that the network also sees what would not be chosen."""

    def __init__(self, commander: Commander, one_in: int) -> None:
        self.commander, self.one_in = commander, one_in
        self.explored: set[tuple[int, int]] = set()

    def decide(self, battle: Battle) -> Decision:
        luck, unit = random.Random(battle.dice.seed), battle.active
        if battle.phase == "deploy" and luck.randrange(self.one_in) < 2:
            return luck.choice(list(islice(deploying.choices(battle), 3))).decision
        free = unit and not (battle.pending or battle.early_leader or getattr(unit, "fleeing", False))
        moment = battle.round, len(battle.played)
        if unit and free and moment not in self.explored and luck.randrange(self.one_in) == 0:
            self.explored.add(moment)
            outlook = Outlook(battle, unit, _WARLORD.weights)
            plans = varied_plans(turns.ideas(outlook), _EXPLORED)
            free_actions = preliminaries(outlook, plans[0]) if self.commander.judgement else []
            return luck.choice(plans + free_actions).decision
        return self.commander.decide(battle)


def play_table(table: int, network: Path | None, folder: Path) -> None:
    """Leaves a file of games in the folder: the network's against itself or, with none, the scripts'."""
    scenario, games = training_scenario(table), []
    for number in range(GAMES_A_TABLE):
        if network:
            player = _Explorer(_WARLORD._replace(judgement=Judgement(plans=10, rolls=2, network=network)), 16)
        else:
            player = _Explorer(_TEACHERS[number], 7)
        games.append(game_of(play_battle(scenario, player, player, table * GAMES_A_TABLE + number), player.explored))
    (folder / f"{table:06}.games").write_bytes(pickle.dumps(games))


def read_games(folder: Path) -> list[Game]:
    """Only for a folder that `play_table` filled: a pickle can run code."""
    return [game for path in sorted(folder.glob("*.games")) for game in pickle.loads(path.read_bytes())]
