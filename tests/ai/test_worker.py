import multiprocessing
import pickle
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from game.ai.players import decide
from game.ai.worker import AiWorker
from game.rules.scenario import Decor
from tests.tabletop import lay_out, lone, row, squad, turn_of


@pytest.fixture
def battle():
    return turn_of(lay_out(squad("band", "blue", row(20, 30, 4)), lone("gun", "red", 20, 10)), "band")


def answer(worker):
    deadline = time.monotonic() + 120
    while not (decision := worker.poll()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return decision


def test_it_answers_once_and_not_after_a_cancel(battle):
    worker = AiWorker(background=False)
    worker.ask("recruit", battle)
    assert worker.busy
    assert worker.poll() == decide("recruit", battle)
    assert worker.poll() is None
    worker.ask("recruit", battle)
    worker.cancel()
    assert worker.poll() is None


def test_the_process_answers_as_this_one_would_and_its_death_stalls_nothing(battle):
    others, worker = set(multiprocessing.active_children()), AiWorker()
    try:
        worker.ask("random", battle)
        worker.ask("warlord", battle)
        assert answer(worker) == decide("warlord", battle)
        (process,) = set(multiprocessing.active_children()) - others
        process.kill()
        worker.ask("regular", battle)
        assert answer(worker) == decide("regular", battle)
    finally:
        worker.close()


def test_the_process_ends_when_its_parent_is_killed():
    script = (
        "import time; from game.ai.worker import AiWorker;"
        "worker = AiWorker(); worker.warm_up(); print(flush=True); time.sleep(300)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        parent.kill()
        # The worker shares the pipe, which closes only when it too has gone.
        assert parent.communicate(timeout=120)[0] == b""


def test_neither_the_picture_nor_the_dice_are_sent(battle, monkeypatch):
    sent = []
    monkeypatch.setattr("game.ai.playing.decide", lambda *question: sent.append(question) or decide(*question))
    pictured = replace(battle, scenario=replace(battle.scenario, decor=Decor(picture=bytes(1_000_000))))
    worker = AiWorker(background=False)
    worker.ask("regular", pictured)
    worker.poll()
    assert len(pickle.dumps(sent)) < 20_000
    assert sent[0][1].dice.seed != battle.dice.seed
