import json
import os
import subprocess
import sys

import pytest
import tomli_w

from tests.tabletop import lone, scenario_data

RABBLE = [sys.executable, "-m", "game"]


@pytest.fixture
def sim(tmp_path):
    data = scenario_data(lone("a", "red", 5, 5), lone("b", "blue", 9, 9), baggage=False, rounds=1)
    (tmp_path / "t.toml").write_text(tomli_w.dumps(data | {"name": "José в бою"}), encoding="utf-8")
    return [*RABBLE, "sim", tmp_path / "t.toml", "--games", "1", "--json"]


def test_redirected_output_is_utf_8_whatever_the_systems_code_page(sim):
    printed = subprocess.check_output(sim, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert json.loads(printed.decode("utf-8"))["scenario"] == "José в бою"


@pytest.mark.parametrize("command", [["scenarios"], ["--help"], ["referee", "crossroads"]])
def test_a_closed_pipe_ends_a_command_in_silence(command):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*RABBLE, *command], input=b"{}\n", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_output_gives_one_line_and_the_games_are_kept(sim, tmp_path):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*sim, "--csv", tmp_path / "games.csv"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and done.stderr.startswith(b"rabble: standard output cannot be written")
    assert done.stderr.count(b"\n") == 1 and (tmp_path / "games.csv").read_bytes().count(b"\n") == 2
