"""Plays games on generated tables, and keeps each position with what followed from it."""

import pickle
import random
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.decision import Decision
from game.ai.headless_battle import play_battle
from game.ai.judgement import gains
from game.ai.judgement.inputs import Inputs, Numbers, inputs_of, scope_of, stacked
from game.ai.judgement.positions import RESULTS
from game.ai.levels import COMMANDERS, Commander, Judgement
from game.ai.planning import deploying, turns
from game.ai.planning.evaluation import Outlook
from game.ai.planning.plans import varied_plans
from game.ai.training.tables import is_bundled, training_scenario
from game.rules.battle import Battle
from game.rules.profiles import Profile
from game.rules.record import Record
from game.rules.table import SIDES, Side
from game.rules.units import Band

GAMES_A_TABLE = 3
# One turn in so many is drawn among a few plans, so that the network also sees what it would not choose.
_EXPLORING, _EXPLORED = 12, 6
# Quicker than `warlord`, and nearly as good a teacher.
_PUPIL = Judgement(plans=8, rolls=1, instinct=0.3, leeway=(20.0, 0.5))


class Game(NamedTuple):
    """`gains[n]` is Red's from position n to the next, with the luck of the dice taken out.

    `explored[n]` says that the move from position n was drawn at random.
    """

    positions: Inputs
    gains: Numbers
    explored: Numbers
    result: float
    # Each army's profiles, with how many models or companies had each. Prices are fitted to these.
    armies: tuple[Counter[Profile], ...] = ()


class _Explorer:
    def __init__(self, commander: Commander) -> None:
        self.commander = commander
        self.explored: set[tuple[int, int]] = set()

    def decide(self, battle: Battle) -> Decision:
        luck, unit = random.Random(battle.dice.seed), battle.active
        if battle.phase == "deploy" and luck.randrange(_EXPLORING // 2) == 0:
            return luck.choice(list(islice(deploying.choices(battle), 3))).decision
        free = unit and not (battle.pending or battle.early_leader or getattr(unit, "fleeing", False))
        if unit and free and luck.randrange(_EXPLORING) == 0:
            self.explored.add((battle.round, len(battle.played)))
            outlook = Outlook(battle, unit, COMMANDERS["warlord"].weights)
            return luck.choice(varied_plans(turns.ideas(outlook), _EXPLORED)).decision
        return self.commander.decide(battle)


def play_table(table: int, network: Path | None, folder: Path) -> None:
    """Leaves a file of games in the folder: the network's against itself or, with none, the scripts'."""
    commander = COMMANDERS["regular"]
    if network:
        commander = COMMANDERS["warlord"]._replace(judgement=_PUPIL._replace(network=network))
    scenario, games = training_scenario(table), []
    for number in range(GAMES_A_TABLE):
        player = _Explorer(commander)
        games.append(game_of(play_battle(scenario, player, player, table * GAMES_A_TABLE + number), player.explored))
    if is_bundled(table):
        # Its mission may make up for a smaller army, which would falsify the prices.
        games = [game._replace(armies=()) for game in games]
    (folder / f"{table:06}.games").write_bytes(pickle.dumps(games))


def game_of(record: Record, explored: set[tuple[int, int]]) -> Game:
    """Its positions are those in which a player chooses, or a round is about to end."""
    moments = [
        count
        for count in range(len(record.entries))
        if (battle := record.after(count)).phase in ("turn", "end", "deploy") and not battle.has_moved
    ]
    battles, rewards = [record.after(count) for count in moments], []
    for battle, start, end in zip(battles, moments, [*moments[1:], len(record.entries)], strict=True):
        events = [event for entry in record.entries[start:end] for event in entry.events]
        rewards.append(gains.lead(record.after(end)) - gains.lead(battle) - gains.luck(battle, events))
    positions = stacked([inputs_of(battle, scope_of(battle)) for battle in battles])
    drawn = [battle.phase == "turn" and (battle.round, len(battle.played)) in explored for battle in battles]
    assert record.battle.winner
    return Game(
        Inputs(*(each.astype(np.float16) for each in positions)),
        np.array(rewards, np.float32),
        np.array(drawn, np.float32),
        RESULTS[record.battle.winner],
        tuple(_army(record.start, side) for side in SIDES),
    )


def _army(battle: Battle, side: Side) -> Counter[Profile]:
    units = [unit for unit in battle.scenario.fielded.values() if unit.side == side]
    members = (each for unit in units for each in (unit.models if isinstance(unit, Band) else [unit] * unit.companies))
    return Counter(map(battle.profile, members))


def read_games(folder: Path) -> list[Game]:
    """Only for a folder that `play_table` filled: a pickle can run code."""
    return [game for path in sorted(folder.glob("*.games")) for game in pickle.loads(path.read_bytes())]
