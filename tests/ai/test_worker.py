import multiprocessing
import pickle
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from game.ai.players import decide
from game.ai.worker import Thinker
from game.rules.scenario import Decor
from tests.tabletop import lay_out, lone, row, squad, turn_of


@pytest.fixture
def battle():
    return turn_of(lay_out(squad("band", "blue", row(20, 30, 4)), lone("gun", "red", 20, 10)), "band")


def answer(thinker):
    deadline = time.monotonic() + 120
    while not (decision := thinker.poll()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return decision


def test_it_answers_once_and_not_after_a_cancel(battle):
    thinker = Thinker(background=False)
    thinker.ask("recruit", battle)
    assert thinker.busy
    assert thinker.poll() == decide("recruit", battle)
    assert thinker.poll() is None
    thinker.ask("recruit", battle)
    thinker.cancel()
    assert thinker.poll() is None


def test_the_process_answers_as_this_one_would_and_its_death_stalls_nothing(battle):
    others, thinker = set(multiprocessing.active_children()), Thinker()
    try:
        thinker.ask("random", battle)
        thinker.ask("warlord", battle)
        assert answer(thinker) == decide("warlord", battle)
        (worker,) = set(multiprocessing.active_children()) - others
        worker.kill()
        thinker.ask("regular", battle)
        assert answer(thinker) == decide("regular", battle)
    finally:
        thinker.close()


def test_the_process_ends_when_its_parent_is_killed():
    script = (
        "import time; from game.ai.worker import Thinker;"
        "thinker = Thinker(); thinker.warm_up(); print(flush=True); time.sleep(300)"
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
    thinker = Thinker(background=False)
    thinker.ask("regular", pictured)
    thinker.poll()
    assert len(pickle.dumps(sent)) < 20_000
    assert sent[0][1].dice.seed != battle.dice.seed
