"""Any line gets one answer, and a refused one changes nothing."""

import json
import random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from game.cli.protocol import Referee
from game.rules.invariants import Watch
from game.rules.rule_ids import Rule
from tests.fuzz.damage import fuzzing, garbled, spoiled
from tests.soak.battles import SAMPLE_SEEDS, sample_battle
from tests.soak.wild import wild_order


@fuzzing
@given(seed=st.sampled_from(SAMPLE_SEEDS), data=st.data())
def test_spoiled_lines(seed, data):
    record, rng = sample_battle(seed), random.Random(data.draw(st.integers()))
    moment = rng.randrange(len(record.entries))
    referee = Referee(record.after(moment))
    for order in (record.entries[moment].order, *(None,) * 3):
        before = referee.battle
        message = json.loads(msgspec.json.encode(order or wild_order(before, rng)))
        message |= rng.choice([{}, {}, {"ask": "odds"}, {"dice": [6, 1, 4]}])
        lines = spoiled(message, [None]).map(lambda each: json.dumps(each).encode())
        line = data.draw(lines | lines | garbled(json.dumps(message).encode()))
        answer = json.loads(msgspec.json.encode(referee.answer(line)))
        if answer["ok"]:
            # A new watch checks that every base has room.
            Watch(referee.battle)
        else:
            assert Rule(answer["rule"]) and answer["message"]
            assert referee.battle is before
