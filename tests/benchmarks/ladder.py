"""The tables of docs/computer.md and docs/scenarios.md: `python -m tests.benchmarks.ladder [levels|bots|balance]`."""

import json
import subprocess
import sys
from pathlib import Path

from game.content.scenarios import bundled_scenarios

HERE = Path(__file__).parent
# Tuning uses seeds below 100,000, and never unseen.toml.
SEED, GAMES = 500_000, 200
TABLES = ("crossroads", str(HERE / "unseen.toml"))
LEVELS = [
    ("warlord", "regular"),
    ("warlord", "veteran"),
    ("veteran", "regular"),
    ("regular", "recruit"),
    ("regular", "random"),
]
BOTS = {name: f"{HERE / 'one_idea_bots.py'}:{name}" for name in ("Rush", "Camp", "Split")}


def sim(scenario, red, blue, *flags, games=GAMES):
    players = ["--red", BOTS.get(red, red), "--blue", BOTS.get(blue, blue)]
    command = [sys.executable, "-m", "game", "sim", scenario, *players, "--games", str(games), "--seed", str(SEED)]
    return json.loads(subprocess.check_output([*command, "--json", *flags]))


def share(score):
    return f"{score['rate']:.1%} ({100 * score['low']:.0f}-{100 * score['high']:.0f})"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def pairings(pairs, games=GAMES):
    row("pairing", "crossroads", "unseen", "p99 ms a turn on crossroads")
    for red, blue in pairs:
        matches = [sim(table, red, blue, "--swap", games=games) for table in TABLES]
        scores = [share(match["score"]["red"]) for match in matches]
        row(f"`{red}` v `{blue}`", *scores, f"{matches[0]['think_ms']['red']['p99']:.0f}")


def levels():
    pairings(LEVELS, 2 * GAMES)


def bots():
    pairings([("warlord", bot) for bot in BOTS])
    row("against `regular`", "crossroads as Red", "as Blue", "unseen as Red", "as Blue")
    for bot in BOTS:
        armies = [(table, side) for table in TABLES for side in ("red", "blue")]
        scores = [sim(table, *(bot, "regular")[:: 1 if side == "red" else -1])["score"][side] for table, side in armies]
        row(f"`{bot}`", *map(share, scores))


def balance():
    row("scenario", "Red scores", "reach round 5")
    for scenario in bundled_scenarios():
        match = sim(scenario, "regular", "regular", games=2 * GAMES)
        long = sum(games for rounds, games in match["lengths"].items() if int(rounds) >= 5) / match["games"]
        row(f"`{scenario}`", share(match["army_score"]["red"]), f"{long:.0%}")


if __name__ == "__main__":
    for part in (levels, bots, balance):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
