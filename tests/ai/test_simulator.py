import csv
import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
import tomli_w
from typer.testing import CliRunner

from game.ai.simulator.tally import Share, share
from game.cli.main import app
from game.content.files import BadFile
from game.content.saves.format import read_save
from tests.tabletop import lone, mob, row, scenario_data, squad

ROOT = Path(__file__).parents[2]
TIMES = ("cpu_seconds", "think_ms", "think_cpu_ms")


@pytest.fixture
def table(tmp_path):
    units = squad("=band", "red", row(20, 14, 5)), mob("[b]crowd", "blue", row(20, 30, 10, 1.2))
    path = tmp_path / "table.toml"
    path.write_text(tomli_w.dumps(scenario_data(*units, baggage=False, objectives=[[24, 22]], rounds=3)))
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["sim", *map(str, arguments)])


def sim(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.exception
    return json.loads(result.stdout)


def bot(tmp_path, body):
    (tmp_path / "bot.py").write_text(f"from game.ai.players import *\nfrom game.rules.orders import *\n{body}")
    return f"{tmp_path / 'bot.py'}:Bot"


def test_the_results_are_the_same_however_many_jobs(table):
    one, two = (sim(table, "--red", "veteran", "--games", 4, "--seed", 3, "--swap", "--jobs", jobs) for jobs in (1, 2))
    assert one | dict.fromkeys(TIMES) == two | dict.fromkeys(TIMES)
    assert one["wins"]["red"] + one["wins"]["blue"] + one["draws"] == one["games"] == 4
    assert 0 < one["think_ms"]["red"]["p50"] <= one["think_ms"]["red"]["p99"] <= one["think_ms"]["red"]["max"]


def test_wins_go_to_the_player_whichever_army_it_has(tmp_path):
    path = tmp_path / "walkover.toml"
    units = lone("holder", "red", 5, 5, "pacifist"), lone("absent", "blue", 55, 45, "pacifist")
    pacifist = {"role": "hero", "points": 1, "move": 0, "initiative": 0, "defence": 3, "resilience": 4}
    profiles = {"pacifist": pacifist | {"melee": {"dice": 0, "damage": 1}}}
    path.write_text(tomli_w.dumps(scenario_data(*units, profiles=profiles, baggage=False, objectives=[[5, 5]])))
    tally = sim(path, "--games", 5, "--swap", "--jobs", 1)
    assert (tally["wins"], tally["army_score"]["red"]["rate"], tally["rounds"]) == ({"red": 3, "blue": 2}, 1.0, 30)


def test_the_csv_and_the_saves_agree_with_the_tally(table, tmp_path):
    tally = sim(
        table, "--games", 3, "--seed", 1, "--jobs", 1, "--csv", tmp_path / "a.csv", "--save-dir", tmp_path / "s"
    )
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    saves = [read_save(path) for path in sorted((tmp_path / "s").iterdir())]
    assert [row["winner"] for row in rows] == [save.battle.winner for save in saves]
    dealt = sum(float(row["dealt by =band"]) for row in rows) / 3
    assert dealt == pytest.approx(tally["units"][0]["dealt"], abs=0.1) and dealt > 0
    assert not any(heading.startswith("=") for heading in rows[0])


def test_the_report_has_intervals_and_every_unit_as_it_was_named(table):
    printed = run(table, "--games", 2, "--jobs", 1).stdout
    assert "95% interval" in printed and "[b]crowd" in printed


def test_wilsons_interval():
    assert share(81, 263) == Share(0.308, 0.2553, 0.3662)
    assert share(20, 20) == Share(1.0, 0.8389, 1.0)


def test_ctrl_c_prints_the_games_so_far(table, tmp_path):
    body = """
made = []
class Bot:
    def __init__(self):
        made.append(self)
    def decide(self, battle):
        if len(made) > 3:
            raise KeyboardInterrupt
        return decide("regular", battle)
"""
    result = run(table, "--red", bot(tmp_path, body), "--games", 50, "--jobs", 1, "--json")
    tally = json.loads(result.stdout)
    assert (result.exit_code, tally["games"], tally["interrupted"]) == (130, 2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_ends_workers_whose_games_would_never_end(table, tmp_path):
    began = tmp_path / "began"
    body = f"import time\nclass Bot:\n def decide(self, battle): open({str(began)!r}, 'w').close(); time.sleep(999)"
    command = [sys.executable, "-m", "game", "sim", table, "--red", bot(tmp_path, body), "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    hear = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, start_new_session=True, preexec_fn=hear, **pipes) as match:
        try:
            while not began.exists() and match.poll() is None:
                time.sleep(0.05)
            os.killpg(match.pid, signal.SIGINT)
            said, errors = match.communicate(timeout=60)
        finally:
            match.kill()
    assert (match.returncode, json.loads(said)["games"], errors) == (130, 0, b"")


def test_a_worker_that_dies_gives_one_line_and_the_games_so_far(table, tmp_path):
    body = """
import os
made = []
class Bot:
    def __init__(self):
        made.append(self)
    def decide(self, battle):
        return os._exit(9) if len(made) > 2 else decide("regular", battle)
"""
    result = run(table, "--red", bot(tmp_path, body), "--games", 50, "--jobs", 2, "--json", "--csv", tmp_path / "a.csv")
    games = json.loads(result.stdout)["games"]
    assert result.exit_code == 1 and 2 <= games <= 4
    assert result.stderr == f"rabble: a worker process died, so the match stopped after {games} of 50 games.\n"
    assert len((tmp_path / "a.csv").read_bytes().splitlines()) == 1 + games


def test_nothing_is_overwritten_unasked(table, tmp_path):
    before, out = table.read_text(), tmp_path / "games.csv"
    assert "--force" in str(run(table, "--games", 1, "--csv", table).exception)
    assert table.read_text() == before
    for _ in range(2):
        sim(table, "--games", 1, "--csv", out, "--force", "--save-dir", tmp_path / "saves")
    assert {path.name for path in (tmp_path / "saves").iterdir()} == {"game-0001.json", "game-0001-2.json"}


def test_no_separator_makes_a_formula_of_an_id(table, tmp_path):
    table.write_text(table.read_text().replace("=band", "a;=1+1;b"))
    sim(table, "--games", 1, "--csv", tmp_path / "games.csv")
    assert "dealt by a;'=1+1;b" in (tmp_path / "games.csv").read_text()


def test_a_bot_may_use_lists_its_neighbours_and_no_reason(table, tmp_path):
    (tmp_path / "bots_neighbour.py").write_text("STEP = 0.5")
    body = """
from bots_neighbour import STEP
class Bot:
    def decide(self, battle):
        if battle.round > 1 or battle.played:
            return decide("regular", battle)
        if battle.early_leader:
            return Decision([EndTurn()], None)
        places = {model.id: [model.at[0], model.at[1] - STEP] for model in battle.active.models}
        return Decision([Move(places), EndTurn()], None)
"""
    sim(
        table,
        "--red",
        bot(tmp_path, body),
        "--blue",
        bot(tmp_path, body),
        "--games",
        1,
        "--seed",
        1,
        "--save-dir",
        tmp_path,
    )
    entries = read_save(tmp_path / "game-0001.json").entries
    move = next(entry.order for entry in entries if hasattr(entry.order, "to"))
    assert next(iter(move.to.values())) in ((20, 13.5), (20, 29.5))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("class Bot:\n def decide(self, battle): return EndTurn()", "should be Decision("),
        ("class Bot:\n def decide(self, battle): return decide('nobody', battle)", "(bot.py, line 4)"),
        ("class Bot(", "cannot be run: SyntaxError"),
        ("Bot = 3", "is not a class with a method"),
        ("class Bot:\n def decide(self, battle): return 1 / 0", "ZeroDivisionError: division by zero (bot.py, line 4)"),
        ("class Bot:\n def decide(self, battle): return Decision((EndRound(),), '')", "[round.turn]"),
        ("class Bot:\n def decide(self, battle): return Decision((), '')", "no order"),
        ("class Bot:\n def decide(self, battle): return Decision((EndTurn(dice=(6,)),), '')", "own dice"),
        ("class Bot:\n def decide(self, battle): return Decision((EndTurn(),) * 9, '')", "after its"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(table, tmp_path, body, cause):
    error = run(table, "--blue", bot(tmp_path, body), "--jobs", 1, "--seed", 1).exception
    assert isinstance(error, BadFile) and "bot.py" in str(error) and cause in str(error)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [("--red", "warlrod", "warlord"), ("--csv", "no/such/folder.csv", "cannot be written")],
)
def test_bad_options_are_refused_before_any_game(table, option, value, cause):
    error = run(table, option, value).exception
    assert isinstance(error, BadFile) and cause in str(error)


@pytest.mark.parametrize(
    "name",
    ["examples/gunline.py:Gunline", *(f"tests/benchmarks/one_idea_bots.py:{id}" for id in ("Rush", "Camp", "Split"))],
)
def test_the_bots_that_we_ship_play(table, name):
    tally = sim(table, "--red", ROOT / name, "--games", 2, "--seed", 1, "--swap", "--jobs", 1)
    assert tally["games"] == 2 and sum(unit["dealt"] for unit in tally["units"]) > 0


def test_the_example_plays_a_battle_over_the_protocol(table):
    printed = subprocess.check_output([sys.executable, ROOT / "examples/over_the_wire.py", table], text=True)
    assert printed.split() in (["Winner:", "red"], ["Winner:", "blue"])
