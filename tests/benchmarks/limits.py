"""What files at and past the limits cost, start-up included: `python -m tests.benchmarks.limits`."""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import tomli_w

from tests.tabletop import PROFILES, lone, mob, row

MARK = b'{"format":"rank-and-rabble save","version":1,'


def scenario(**keys):
    units = [lone("a", "red", 1, 1), lone("b", "blue", 239, 239)]
    return tomli_w.dumps({"name": "Vast", "size": [240, 240], "profiles": PROFILES, "units": units} | keys)


def compact(text):
    return text.replace("\n    ", "").encode()


def mobs(count, troops):
    spots = [(2 + number % 4 * 59, 2 + number // 4 * 3) for number in range(count)]
    return [mob(f"m{n}", "red" if n < count / 2 else "blue", row(*at, troops, 1.1)) for n, at in enumerate(spots)]


def woods(count, corners):
    def wood(x, y):
        turns = [(math.tau * corner / corners, 1.5 - corner % 2 / 2) for corner in range(corners)]
        return [[round(x + far * math.cos(turn), 2), round(y + far * math.sin(turn), 2)] for turn, far in turns]

    return [{"kind": "wood", "polygon": wood(5 + n % 50 * 4.6, 90 + n // 50 * 3.5)} for n in range(count)]


def largest():
    return compact(scenario(units=mobs(100, 50), terrain=woods(2_000, 10)))


def long_save(folder, orders, step='{"order":{"do":"end_turn"},"events":[],"change":{}}'):
    save = json.loads((folder / "game-0001.json").read_text()) | {"orders": "HERE"}
    return json.dumps(save).replace('"HERE"', f"[{','.join([step] * orders)}]").encode()


def cases(folder):
    """Each is (what it is, the command, the file)."""
    loud = PROFILES | {"captain": PROFILES["captain"] | {"melee": {"dice": 201, "damage": 4}}}
    places = {str(number): [0, 0] for number in range(99)}
    move = json.dumps({"order": {"do": "move", "to": places}, "events": [], "change": {}}, separators=(",", ":"))
    yield "5,000 bases, 20,000 terrain points", "check", largest()
    yield "5,050 bases", "check", compact(scenario(units=mobs(101, 50)))
    yield "20,900 terrain points", "check", compact(scenario(terrain=woods(1_900, 11)))
    yield "201 dice", "check", scenario(profiles=loud).encode()
    yield 'a 241" table', "check", scenario(size=[241, 48]).encode()
    yield "1 MB of empty lists", "check", b"objectives = [" + b"[]," * 330_000 + b"]"
    yield "a scenario of 200 MB", "check", b"# and so on\n" * 17_000_000
    yield "brackets 100,000 deep", "check", b"size = " + b"[" * 100_000
    yield "tables 100,000 deep", "check", b"size = " + b"{a=" * 100_000
    yield "a key of 100,000 parts", "check", b"a." * 100_000 + b"a = 1"
    yield "a save of 200 MB", "verify", MARK + b" " * 200_000_000
    yield "149 MB of orders", "verify", long_save(folder, 49_000_000, "{}")
    yield "450,000 orders", "verify", long_save(folder, 450_000)
    yield "24 MB of moves, leading nowhere", "verify", long_save(folder, 21_000, move)
    yield "a save 1,000,000 deep", "verify", MARK + b'"orders":' + b"[" * 1_000_000
    yield "a referee's line of 200 MB", "referee", b" " * 200_000_000
    yield "a line 500,000 deep", "referee", b'{"do":' + b"[" * 500_000


def measured(arguments, input_path):
    """Seconds of CPU, megabytes at the peak, and the start of what it said."""
    # The peak is the child's own reading: the one that its parent is given includes the parent's memory.
    script = """
import atexit, re, sys, time
from game.cli.main import main
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(time.process_time(), peak(), file=sys.stderr))
main()
"""
    with input_path.open("rb") as file:
        done = subprocess.run([sys.executable, "-c", script, *arguments], stdin=file, capture_output=True, text=True)
    *said, cost = (done.stdout + done.stderr).splitlines()
    seconds, kilobytes = map(float, cost.split())
    return seconds, kilobytes / 1024, said[0].replace(f"rabble: {input_path}: ", "")[:90]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["RABBLE_HOME"] = name
        players = ["--red", "random", "--blue", "random", "--games", "1", "--seed", "1"]
        measured(["sim", "crossroads", *players, "--save-dir", name], Path(os.devnull))
        for title, command, data in cases(folder):
            path = folder / ("file.toml" if command == "check" else "file.json")
            path.write_bytes(data)
            arguments = {"check": ["check", path], "verify": ["replay", path, "--verify"]}
            seconds, megabytes, said = measured(arguments.get(command, ["referee", "crossroads"]), path)
            print(f"{title:<36}{seconds:5.2f} s{megabytes:5.0f} MB  {said}", flush=True)


if __name__ == "__main__":
    main()
