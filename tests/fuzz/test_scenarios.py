"""Any scenario file is refused cleanly, or gives a battle that can be played and saved."""

import re
from typing import get_args

import tomli_w
from hypothesis import event, given
from hypothesis import strategies as st

from game.content.files import BadFile
from game.content.saves.format import read_save, write_save
from game.content.scenarios import load_scenario
from game.rules.battle import begin
from game.rules.missions.goals import Goal
from game.rules.options import Options
from game.rules.profiles import Ability, Melee, Shooting
from game.rules.record import Record
from tests.fuzz.damage import fuzzing, garbled, spoiled
from tests.soak.battles import play_a_little
from tests.soak.cramped import cramped_file
from tests.soak.varied import varied_file

SEEDS = range(16)
files = st.sampled_from(SEEDS).map(cramped_file) | st.sampled_from(SEEDS).map(varied_file)


def is_played_or_refused(text, folder):
    path = folder / "fuzz.toml"
    path.write_bytes(text)
    try:
        scenario = load_scenario(path)
    except BadFile as fault:
        assert fault.cause and str(folder) in str(fault)
        return
    event("opened")
    record = play_a_little(Record(begin(scenario, 1), {"red": "random", "blue": "regular"}))
    write_save(record, folder / "fuzz.json")
    assert read_save(folder / "fuzz.json").battle == record.battle


def test_the_files_that_are_spoiled_have_every_key_of_the_rules():
    text = "".join(tomli_w.dumps(varied_file(seed)) for seed in SEEDS)
    tables = (Options, Ability, Melee, Shooting, *get_args(Goal))
    keys = {key for table in tables for key in table.__struct_fields__}
    keys |= {
        "rules",
        "story",
        "breaking_point",
        "objective_looks",
        "specialists",
        "arrives",
        "zone",
        "braced",
        "reeling",
    }
    keys |= {"armour", "second_melee", "second_shooting"}
    assert {key for key in keys if not re.search(rf"\b{key}( =|\])", text)} == set()


@fuzzing
@given(file=files.flatmap(spoiled))
def test_spoiled_keys_and_values(file, tmp_path):
    is_played_or_refused(tomli_w.dumps(file).encode(errors="replace"), tmp_path)


@fuzzing
@given(text=files.flatmap(lambda file: garbled(tomli_w.dumps(file).encode())))
def test_garbled_bytes(text, tmp_path):
    is_played_or_refused(text, tmp_path)
