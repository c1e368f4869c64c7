"""A match of many games, shared out among processes. A game depends on its number alone, not on who plays it."""

import time
import traceback
from collections import defaultdict, deque
from collections.abc import Generator
from concurrent.futures import Future, wait
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.ai.headless_battle import play_battle
from game.ai.players import Decision, Player, decide
from game.ai.simulator.bots import find_player, well_formed
from game.content.battle_stats import Deeds, story_of
from game.content.files import BadFile
from game.content.saves.format import write_save
from game.content.writing import free_path
from game.processes import Workers
from game.rules import losses
from game.rules.battle import Battle
from game.rules.events import Winner
from game.rules.refusal import Refusal
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Side, opponent

_GAMES_AHEAD = 8


class Match(NamedTuple):
    """`players` are named as on the command line. With `swap` they change armies in every second game."""

    scenario: Scenario
    players: dict[Side, str]
    games: int
    seed: int
    swap: bool = False
    save_folder: Path | None = None


class Thought(NamedTuple):
    """The seconds that one turn took to think out."""

    wall: float
    cpu: float


class Game(NamedTuple):
    """Sides here are the players as the match names them, whichever army they had; `deeds` go by army."""

    number: int
    seed: int
    swapped: bool
    winner: Winner
    rounds: int
    score: dict[Side, int]
    points_lost: dict[Side, float]
    deeds: list[Deeds]
    thoughts: dict[Side, list[Thought]]
    cpu_seconds: float


def play_match(match: Match, jobs: int) -> Generator[Game]:
    """The games in order. Closing the generator stops the match. Raises `WorkerDied`, or as `play_game` does."""
    jobs = min(jobs, match.games)
    if jobs == 1:
        yield from (play_game(match, number) for number in range(match.games))
        return
    with closing(Workers(jobs, partial(_keep_match, match), low_priority=False)) as workers:
        waiting: deque[Future[Game]] = deque()
        for number in range(match.games):
            waiting.append(workers.submit(partial(_play_kept_match, number)))
            if len(waiting) == _GAMES_AHEAD * jobs:
                yield _awaited(waiting.popleft())
        yield from map(_awaited, waiting)


def _awaited(game: Future[Game]) -> Game:
    # On Windows, Ctrl-C cannot break into a wait that has no time limit.
    while not game.done():
        wait([game], timeout=0.2)
    return game.result()


def play_game(match: Match, number: int) -> Game:
    """Raises `BadFile` if a bot fails or breaks a rule, or the save cannot be written."""
    swapped, seed = match.swap and number % 2 == 1, _wrapped(match.seed + number)
    army: dict[Side, Side] = {side: opponent(side) if swapped else side for side in SIDES}
    names = {army[side]: name for side, name in match.players.items()}
    red, blue = (find_player(names[side]) for side in SIDES)
    stopwatch, started = _Stopwatch(), time.process_time()
    try:
        record = play_battle(match.scenario, red, blue, seed, stopwatch.ask)
    except Exception as error:
        culprit = names[stopwatch.last_asked]
        if isinstance(red if stopwatch.last_asked == "red" else blue, str) and not isinstance(error, Refusal):
            raise
        raise BadFile(culprit, f"game {number + 1} (seed {seed})", _fault(error, culprit.rpartition(":")[0])) from None
    cpu_seconds, end = time.process_time() - started, record.battle
    if match.save_folder:
        write_save(record, free_path(match.save_folder / f"game-{number + 1:04}.json"))
    assert end.winner
    return Game(
        number=number + 1,
        seed=seed,
        swapped=swapped,
        winner="draw" if end.winner == "draw" else army[end.winner],
        rounds=end.round,
        score={side: end.score[army[side]] for side in SIDES},
        points_lost={side: float(losses.points_lost(end, army[side])) for side in SIDES},
        deeds=story_of(record).deeds,
        thoughts={side: stopwatch.thoughts(army[side]) for side in SIDES},
        cpu_seconds=cpu_seconds,
    )


class _Stopwatch:
    """Adds up the thinking of each turn, which may take several decisions."""

    def __init__(self) -> None:
        self.last_asked: Side = "red"
        self._turns: dict[Side, dict[tuple[int, int], Thought]] = defaultdict(dict)

    def ask(self, player: str | Player, battle: Battle) -> Decision:
        self.last_asked = battle.side_to_act or self.last_asked
        wall, cpu = time.perf_counter(), time.process_time()
        decision = decide(player, battle)
        if not isinstance(player, str):
            decision = well_formed(decision)
        if battle.phase == "turn":
            turns, turn = self._turns[self.last_asked], (battle.round, len(battle.played))
            before = turns.get(turn, Thought(0.0, 0.0))
            turns[turn] = Thought(before.wall + time.perf_counter() - wall, before.cpu + time.process_time() - cpu)
        return decision

    def thoughts(self, side: Side) -> list[Thought]:
        return list(self._turns[side].values())


def _wrapped(seed: int) -> int:
    """As a signed 64-bit number, which is all that a save holds."""
    return (seed + 2**63) % 2**64 - 2**63


def _fault(error: Exception, bot_file: str) -> str:
    if isinstance(error, Refusal):
        return f"an order was refused: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((frame for frame in reversed(frames) if frame.filename == bot_file), frames[-1])
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"


# A worker is sent the match once, since a scenario can be large.
_kept: list[Match] = []


def _keep_match(match: Match) -> None:
    _kept.append(match)


def _play_kept_match(number: int) -> Game:
    return play_game(_kept[0], number)
