"""Plays battles in bulk and watches every order: `python -m tests.soak.battles --games 5000`.

A battle's seed decides its scenario and its players, so `--first SEED --games 1` plays a failure again.
"""

import hashlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgspec
import typer

from game.ai.players import LEVELS, decide
from game.content.battle_stats import story_of
from game.content.saves.format import read_save, write_save
from game.content.scenarios import bundled_scenarios, load_scenario
from game.rules import engine
from game.rules.battle import begin
from game.rules.invariants import Watch
from game.rules.record import Record
from game.rules.routine import routine_order
from game.rules.rule_ids import Rule
from tests.soak.coverage import rules_reached
from tests.soak.cramped import cramped
from tests.soak.dungeons import mixed_bases
from tests.soak.varied import varied
from tests.soak.wild import wild_order

BUNDLED_EVERY = 25
MIXED_EVERY = 4
WALLED_EVERY = 11
# From this seed on, two made-up scenarios in three have the standard rules and a mission.
FIRST_VARIED = 8
# Quick battles of both sorts, for the fuzzing to spoil.
SAMPLE_SEEDS = (1, 2, 3, 5, 6, 10, 13, 14, 17, 19)
# In the order of LEVELS. The two that look ahead cost far more than the rest.
LEVEL_WEIGHTS = (8, 8, 2, 1, 6)
STALL_SECONDS = 20
MOST_ORDERS_IN_A_TURN = 12
PROJECT = Path(__file__).parents[2]

bundled = cache(load_scenario)


@dataclass
class Tally:
    battles: Counter = field(default_factory=Counter)
    players: Counter = field(default_factory=Counter)
    rules: Counter = field(default_factory=Counter)
    orders: int = 0
    refusals: int = 0
    failures: dict = field(default_factory=dict)


def _is_varied(seed):
    return seed >= FIRST_VARIED and seed % 3 > 0


def set_up(seed):
    rng, ids = random.Random(seed), list(bundled_scenarios())
    made = varied if _is_varied(seed) else cramped
    scenario = made(seed) if seed % BUNDLED_EVERY else bundled(ids[seed // BUNDLED_EVERY % len(ids)])
    red, blue = ("random", "random") if seed % MIXED_EVERY else rng.choices(LEVELS, LEVEL_WEIGHTS, k=2)
    return Record(begin(scenario, seed), {"red": red, "blue": blue})


def set_up_among_walls(seed):
    red, blue = random.Random(seed).choices(LEVELS, LEVEL_WEIGHTS, k=2)
    return Record(begin(mixed_bases(seed), seed), {"red": red, "blue": blue})


def play_on(record, tally, watch=None):
    """To the end, and the count of orders at each decision. What is played depends only on the position."""
    decisions, turn, turn_began = [], None, 0
    while (battle := record.battle).phase != "over":
        count = len(record.entries)
        decisions.append(count)
        if turn != (turn := (battle.round, battle.phase == "deploy" and count, len(battle.played))):
            turn_began = count
        assert count - turn_began <= MOST_ORDERS_IN_A_TURN + len(battle.units), "the turn never ends"
        with _in_time():
            for order in _choose(record, tally):
                before, entry = record.battle, record.play(order)
                tally.orders += 1
                tally.rules.update(set(rules_reached(before, order, entry.events)))
                if watch:
                    watch.see(before, order, entry.events, entry.after)
    return decisions


@cache
def sample_battle(seed):
    """A finished battle, which the caller must not change."""
    play_on(record := set_up(seed), Tally())
    return record


def play_a_little(record, decisions=8):
    for _ in range(decisions):
        if record.battle.phase != "over":
            with _in_time():
                for order in _choose(record, Tally()):
                    record.play(order)
    return record


def _choose(record, tally):
    battle, side = record.battle, record.battle.side_to_act
    rng = random.Random(f"{battle.dice.seed} {len(record.entries)}")
    wild = wild_order(battle, rng)
    if refusal := engine.check(battle, wild):
        tally.refusals += 1
        tally.rules[refusal.rule] += 1
    elif side and record.players[side] == "random":
        return [wild]
    if side:
        return decide(record.players[side], battle).orders
    return [routine_order(battle)]


@contextmanager
def _in_time():
    def stalled(*_):
        raise TimeoutError(f"one decision has taken {STALL_SECONDS} s of CPU")

    if sys.platform == "win32":  # It has no such timer.
        yield
        return
    signal.signal(signal.SIGVTALRM, stalled)
    signal.setitimer(signal.ITIMER_VIRTUAL, STALL_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fingerprint(record):
    told = [(entry.order, entry.events, entry.after.units, entry.after.dice) for entry in record.entries]
    # A distance of 0 is read back as 0.0.
    return hashlib.sha256(repr(json.loads(msgspec.json.encode(told), parse_int=float)).encode()).hexdigest()


def soak_one(seed, tally, folder):
    """Plays it, reads its save back, and leaves a save of some moment in the folder. Returns its fingerprint."""
    made = "varied" if _is_varied(seed) else "cramped"
    kind = "bundled" if not seed % BUNDLED_EVERY else made if seed % WALLED_EVERY else "walled"
    record = set_up_among_walls(seed) if kind == "walled" else set_up(seed)
    tally.battles[kind] += 1
    tally.players.update(record.players.values())
    decisions = play_on(record, tally, Watch(record.start))
    story_of(record)
    path = folder / f"{seed}.json"
    write_save(record, path)
    loaded = read_save(path)
    assert (loaded.start, loaded.entries) == (record.start, record.entries), "the save differs from the battle"
    midway = random.Random(seed).choice(decisions)
    write_save(Record(record.start, record.players, record.entries[:midway]), path)
    return fingerprint(record)


def continued_elsewhere(paths, hash_seed):
    """The fingerprints of these saves, played to the end by another process."""
    command = [sys.executable, "-c", "from tests.soak.battles import finish_saves; finish_saves()", *map(str, paths)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.check_output(command, env=environment, cwd=PROJECT, text=True).split()


def finish_saves():
    for path in sys.argv[1:]:
        play_on(record := read_save(Path(path)), Tally())
        print(fingerprint(record))


def soak(seeds, tally, resumed):
    """`resumed` of these battles are also continued from a save, under another hash seed."""
    with tempfile.TemporaryDirectory() as folder:
        straight = {}
        for seed in seeds:
            try:
                straight[seed] = soak_one(seed, tally, Path(folder))
            except Exception:
                _note(tally, seed, traceback.format_exc(-5))
        chosen = list(straight)[:resumed]
        again = continued_elsewhere([Path(folder, f"{seed}.json") for seed in chosen], hash_seed=seeds[0] + 1)
        tally.battles["resumed"] += len(chosen)
        for seed, other in zip(chosen, again, strict=True):
            if other != straight[seed]:
                _note(tally, seed, "continuing from a save differs from playing straight through")


def _note(tally, seed, failure):
    tally.failures[seed] = failure
    print(f"Seed {seed}: {failure}", flush=True)


def main(games: int = 5_000, first: int = 0):
    tally, seeds = Tally(), range(first, first + games)
    for start in range(0, games, 250):
        soak(seeds[start : start + 250], tally, resumed=25)
        print(f"{dict(tally.battles)}, {len(tally.failures)} failed, {time.process_time():.0f} s of CPU", flush=True)
    print(f"{tally.orders:,} orders and {tally.refusals:,} refusals; players: {dict(tally.players)}")
    print(", ".join(f"{rule} {tally.rules[rule]:,}" for rule in sorted(Rule, key=tally.rules.__getitem__)))
    unreached = [rule.value for rule in Rule if not tally.rules[rule]]
    print(f"Not reached: {', '.join(unreached)}" if unreached else f"All {len(Rule)} rule ids were reached.")
    raise typer.Exit(bool(tally.failures or unreached))


if __name__ == "__main__":
    typer.run(main)
