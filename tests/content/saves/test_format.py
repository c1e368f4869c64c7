import io
import json
import math

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from game.content.files import BadFile
from game.content.saves import format
from game.content.saves.changes import Change
from game.content.saves.format import Writer, read_save, read_summary, write_save
from game.content.saves.verify import first_disagreement
from game.rules import engine
from game.rules.battle import Battle, Turn
from game.rules.orders import Allocate, EndRound, EndTurn, Move, RollInitiative
from game.rules.record import Record
from game.rules.scenario import Decor
from tests.content.saves.conftest import HOTSEAT
from tests.soak.battles import sample_battle
from tests.tabletop import lay_out, lone


@pytest.fixture
def path(tmp_path):
    return tmp_path / "battle.json"


def edit(path, change):
    save = json.loads(path.read_text())
    change(save)
    path.write_text(json.dumps(save))


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(BadFile) as caught:
        read_save(path)
    assert path.read_bytes() == before
    return str(caught.value).removeprefix(f"{path}: ")


def test_a_change_can_hold_every_field_of_a_battle():
    assert {*Change.__struct_fields__, "scenario"} == set(Battle.__struct_fields__)


@pytest.mark.parametrize("seed", range(1, 8))
def test_a_battle_comes_back_whole_with_no_rule_run(seed, path, monkeypatch):
    record = sample_battle(seed)
    write_save(record, path)
    monkeypatch.delattr(engine, "play")
    loaded = read_save(path)
    assert (loaded.start, loaded.entries, loaded.players) == (record.start, record.entries, record.players)
    assert [list(each.after.units) for each in loaded.entries] == [list(each.after.units) for each in record.entries]


def test_reloading_in_mid_allocation_does_not_reroll(allocating, path):
    write_save(allocating, path)
    order = Allocate(("rifles.2",))
    assert read_save(path).play(order) == read_save(path).play(order) == allocating.play(order)


def test_an_order_holds_only_what_it_changed(record, path):
    record.play(Move({"marksman.1": (11.0, 10.0)}))
    write_save(record, path)
    change = json.loads(path.read_text())["orders"][0]["change"]
    assert change.keys() == {"has_moved", "units"} and change["units"].keys() == {"marksman"}


def test_one_writer_follows_undo_and_a_new_line_of_play(record, path):
    writer = Writer(record.start, record.players)
    for x in (11.0, 12.0):
        record.undo()
        record.play(Move({"marksman.1": (x, 10.0)}))
        writer.write(record.entries, path)
        assert read_save(path).entries == record.entries


def test_a_bots_numpy_numbers_and_long_reasons_are_saved(record, path):
    record.play(Move({"marksman.1": tuple(np.array([11.0, 10.0]))}), "because " * 1_000)
    write_save(record, path)
    assert read_save(path).battle == record.battle


def test_the_picture_is_inside(record, path):
    Image.effect_noise((700, 700), 99).save(file := io.BytesIO(), "PNG")
    picture = file.getvalue()
    scenario = replace(record.start.scenario, decor=Decor(picture=picture))
    write_save(Record(replace(record.start, scenario=scenario), record.players), path)
    assert read_save(path).battle.scenario.decor.picture == picture


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True),
    ],
)
def test_a_save_that_went_through_an_editor_is_the_same(resave, allocating, path):
    write_save(allocating, path, "Before the volley")
    path.write_bytes(resave(path.read_text()).encode())
    assert read_save(path).entries == allocating.entries
    assert list(read_save(path).battle.units) == list(allocating.battle.units)
    assert read_summary(path).name == "Before the volley"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda save: save.update(version=99, orders=7), "was saved by a newer version of the game (format 99;"),
        (lambda save: save.update(format="chess"), "is not a Rank & Rabble save"),
        (lambda save: save.pop("orders"), "the save is damaged: Object missing required field `orders`"),
        (lambda save: save["summary"]["players"].update(red="oracle"), "summary: the save is damaged: a side has no"),
        (lambda save: save["summary"].update(winner="blue"), "summary: the save is damaged: its round or result"),
        (lambda save: save["scenario"]["profiles"].pop("captain"), "scenario: the save is damaged: a model of Rifles"),
        (lambda save: save["start"]["units"].pop("marksman"), "start: the save is damaged: a unit that is not on"),
        (lambda save: save["orders"][0]["events"][0]["dice"].append(7), "order 1: the save is damaged: its event"),
        (lambda save: save["orders"][0]["change"].pop("pending"), "order 1: the save is damaged: the state does not"),
        (lambda save: save.update(picture="AAAA"), "picture: is not a PNG, JPEG or WebP picture"),
        (lambda save: save["orders"].clear(), "state: the save is damaged: the orders do not lead to this state"),
    ],
)
def test_a_bad_save_is_refused_with_the_place_and_left_alone(change, message, allocating, path):
    write_save(allocating, path)
    edit(path, change)
    assert refusal(path).startswith(message)


def test_files_that_are_cut_short_or_are_no_saves(record, path):
    write_save(record, path)
    mark = b'{"format":"rank-and-rabble save","version":1,"scenario":'
    causes = {
        path.read_bytes()[:-40]: "the save is damaged: Input data was truncated",
        b"": "is empty",
        b'name = "A scenario"': "is not a Rank & Rabble save",
    }
    for data, cause in causes.items():
        path.write_bytes(data)
        assert refusal(path) == cause
    # Python 3.14 may have the stack to read this to its end, and then finds it cut short.
    path.write_bytes(mark + b"[" * 200_000)
    assert refusal(path).startswith("the save is damaged: ")


@pytest.mark.parametrize("limit", ["MAX_SAVE_BYTES", "MAX_ORDERS_BYTES", "MAX_ORDERS", "MAX_ORDERS_TIMES_UNITS"])
def test_past_a_limit(limit, path, monkeypatch):
    write_save(sample_battle(1), path)
    monkeypatch.setattr(format, limit, 5)
    assert "the limit" in refusal(path)


def test_a_save_that_could_not_be_opened_never_replaces_one_that_can(record, path, monkeypatch):
    monkeypatch.setattr(format, "MAX_ORDERS", 0)
    write_save(record, path)
    record.play(EndTurn())
    with pytest.raises(BadFile, match="the limit"):
        write_save(record, path)
    assert read_save(path).battle == record.start


@pytest.mark.parametrize(
    "alter",
    [
        lambda battle: replace(battle, queue=(Turn("marksman", 1), Turn("rifles", 9))),
        lambda battle: replace(battle, round=battle.scenario.rounds + 1),
        lambda battle: held_back(battle, round=2),
        lambda battle: held_back(battle, round=3, phase="deploy", deploying="blue", queue=()),
        lambda battle: battle.with_unit(replace(battle.units["rifles"], profile="captain")),
    ],
)
def test_a_state_that_only_a_rule_forbids_opens(alter, record, path):
    zones = {"blue": ((0.0, 0.0), (9.0, 0.0), (9.0, 9.0))}
    battle = alter(replace(record.start, scenario=replace(record.start.scenario, zones=zones)))
    write_save(Record(battle, record.players), path)
    assert read_save(path).battle == battle


def test_a_reinforcement_with_no_zone_but_its_own_reopens_as_it_waits_and_as_it_arrives(path):
    late = {"id": "late", "side": "red", "kind": "lone", "profile": "captain", "count": 1, "arrives": 2}
    record = Record(lay_out(lone("a", "red", 5, 5), lone("b", "blue", 30, 30), late), HOTSEAT)
    while record.battle.phase != "deploy":
        record.play({"initiative": RollInitiative(), "turn": EndTurn(), "end": EndRound()}[record.battle.phase])
    write_save(record, path)
    assert read_save(path).entries == record.entries and record.battle.round == 2


def held_back(battle, **changes):
    waiting = {"units": {"marksman": battle.units["marksman"]}, "reserves": (battle.units["rifles"],)}
    return replace(battle, **waiting | {"queue": battle.queue[:1]} | changes)


@pytest.mark.parametrize(("nudge", "agrees"), [(lambda x: math.nextafter(x, 99), True), (lambda x: x + 0.002, False)])
@pytest.mark.parametrize("where", ["path", "model"])
def test_verifying_compares_lengths_to_the_tapes_tolerance(nudge, agrees, where, record, path):
    def from_another_system(save):
        (step,) = save["orders"]
        points = [step["events"][0]["paths"]["marksman.1"][-1]]
        if where == "model":
            points = [state["units"]["marksman"]["models"][0]["at"] for state in (step["change"], save["state"])]
        for point in points:
            point[0] = nudge(point[0])

    record.play(Move({"marksman.1": (11.0, 10.0)}))
    write_save(record, path)
    edit(path, from_another_system)
    assert read_save(path).entries != record.entries
    assert (first_disagreement(read_save(path)) is None) == agrees


def test_verifying_names_the_first_order_that_disagrees(record, path):
    record.play(Move({"marksman.1": (11.0, 10.0)}))
    record.play(EndTurn())
    assert first_disagreement(record) is None
    for change, expected in [
        (lambda save: save["orders"][1].update(order={"do": "end_round"}), (2, "is refused")),
        (lambda save: save["orders"][0]["order"].update(to={"marksman.1": [12, 10]}), (1, "turns out otherwise")),
        (lambda save: save["orders"][0]["change"].pop("has_moved"), (1, "leaves another state")),
    ]:
        write_save(record, path)
        edit(path, change)
        found = first_disagreement(read_save(path))
        assert (found.number, found.cause[: len(expected[1])]) == expected
