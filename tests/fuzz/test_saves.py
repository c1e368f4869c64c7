"""Any save is refused cleanly, or can be watched, written up, checked and played on."""

import json
import random
import tempfile
from functools import cache
from pathlib import Path

from hypothesis import event, given
from hypothesis import strategies as st

from game.content.files import BadFile
from game.content.saves.format import read_save, read_summary, write_save
from game.content.saves.verify import first_disagreement
from game.rules.record import Record
from game.ui.replay.screen import Replay
from game.ui.report.page import page_of
from tests.fuzz.damage import fuzzing, garbled, spoiled
from tests.soak.battles import SAMPLE_SEEDS, play_a_little, sample_battle

seeds = st.sampled_from(SAMPLE_SEEDS)


@cache
def excerpt(seed, first, count):
    """A save that begins in the middle of a battle, so that every kind of state gets to be a save's last."""
    record = sample_battle(seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "save.json")
        write_save(Record(record.after(first), record.players, record.entries[first : first + count]), path)
        return path.read_bytes()


@st.composite
def excerpts(draw, count):
    seed = draw(seeds)
    return excerpt(seed, random.Random(draw(st.integers())).randrange(len(sample_battle(seed).entries)), count)


@st.composite
def spoiled_saves(draw):
    part = draw(st.sampled_from(["start", "start", "orders", "orders", "scenario", None]))
    save = json.loads(draw(excerpts(0 if part == "start" else 3)))
    if part is None:
        return draw(spoiled(save, [None]))
    save[part] = draw(spoiled(save[part], [None]))
    return save | {"state": save["start"]} if part == "start" else save


def is_usable_or_refused(data, path, player):
    path.write_bytes(data)
    try:
        record = read_save(path)
    except BadFile as fault:
        assert fault.cause and fault.file == path and path.read_bytes() == data
        return
    event("opened")
    assert read_summary(path).players == record.players
    first_disagreement(record)
    assert "</html>" in page_of(record, painted=False)
    player.app.reset(Replay(record))
    player.key("Space")
    while player.app.screen.animating:
        player.frames(dt=0.7)
    play_a_little(record)


@fuzzing
@given(data=spoiled_saves().map(lambda save: json.dumps(save).encode()) | excerpts(3).flatmap(garbled))
def test_spoiled_saves(data, tmp_path, window):
    is_usable_or_refused(data, tmp_path / "save.json", window)
