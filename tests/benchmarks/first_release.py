"""The first release's computer, run from the git history in a process of its own, as an opponent for today's.

Run as a script, this is that process: it draws tables, answers positions and times games with the first release's code.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from game.ai.players import Decision, decide
from game.rules import engine
from game.rules.battle import Battle
from game.rules.orders import Order
from game.rules.scenario import Scenario

COMMIT = "7adf0eb"


@cache
def checkout():
    """Kept for as long as this process lives."""
    folder = tempfile.TemporaryDirectory()
    archive = subprocess.check_output(
        ["git", "archive", COMMIT, "game", "assets", "maps"], cwd=Path(__file__).parents[2]
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder.name, filter="data")
    return folder


@cache
def _process():
    environment = os.environ | {"PYTHONPATH": checkout().name}
    return subprocess.Popen(
        [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    )


def _ask(question):
    _process().stdin.write(msgspec.json.encode(question) + b"\n")
    _process().stdin.flush()
    return _process().stdout.readline()


def mirrored_skirmish(number):
    """A table and an army, the same for both sides, from the first release's generator and factions."""
    return msgspec.json.decode(_ask({"table": number}), type=Scenario)


def timed_game(table, seed):
    """Seconds of CPU and rounds, for its `regular` against itself on that scenario file's data."""
    return json.loads(_ask({"play": table, "seed": seed}))


class FirstRelease:
    """Plays on the skirmish that was drawn last."""

    def __init__(self, level):
        self.level = level

    def decide(self, battle):
        state = {name: getattr(battle, name) for name in battle.__struct_fields__ if name != "scenario"}
        orders = msgspec.json.decode(_ask({"level": self.level, "state": state}), type=tuple[Order, ...])
        after = battle
        for order in orders:
            # It may fight through a wall, which the rules no longer allow.
            if engine.check(after, order):
                return decide("regular", battle)
            after = engine.play(after, order).battle
        return Decision(orders, "")


def _serve():
    from game.ai.duel import play_battle
    from game.content.converting import convert

    from game.content.drafts import Draft
    from game.content.factions import bundled_factions
    from game.content.scenarios import build_scenario
    from game.content.schema import ScenarioFile
    from game.content.skirmish.armies import new_army
    from game.content.skirmish.landscapes import generate_table
    from game.content.skirmish.skirmishes import Battlefield

    @cache
    def built(text):
        return build_scenario(convert(json.loads(text), ScenarioFile, "skirmish"), Path("skirmish"))

    for line in sys.stdin:
        question = json.loads(line)
        if "table" in question:
            field = Battlefield(Draft(generate_table(number := question["table"])))
            army = field.muster("red", new_army(Random(number).choice(list(bundled_factions()))), 500, number)
            answer = scenario = field.skirmish({"red": army, "blue": army}, field.scenario.options, 6)
            bare = msgspec.to_builtins(scenario)
        elif "play" in question:
            table = built(json.dumps(question["play"]))
            started = time.process_time()
            rounds = play_battle(table, "regular", "regular", question["seed"]).battle.round
            answer = time.process_time() - started, rounds
        else:
            battle = msgspec.convert(question["state"] | {"scenario": bare}, Battle)
            answer = decide(question["level"], msgspec.structs.replace(battle, scenario=scenario)).orders
        print(msgspec.json.encode(answer).decode(), flush=True)


if __name__ == "__main__":
    _serve()
