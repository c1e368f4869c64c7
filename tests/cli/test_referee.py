import io
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
import tomli_w

from game.cli.protocol import MAX_LINE, serve
from game.content.scenarios import load_scenario
from game.rules.battle import begin
from game.rules.events import Attack, Event
from game.rules.orders import Order
from tests.tabletop import horde, lay_out, lone, mob, regiment, row, scenario_data, squad, turn_of

MANUAL = (Path(__file__).parents[2] / "docs" / "referee.md").read_text(encoding="utf-8")
STATE = {"ask": "state"}
UNITS = [
    mob("crowd", "blue", row(10, 20, 4)),
    lone("mate", "blue", 18, 20, "rioter"),
    squad("rifles", "red", row(10, 10, 3)),
    horde("levy", "blue", [40, 20], 0),
    lone("hero", "red", 45, 22),
    regiment("pikes", "blue", [30, 40], 0),
]


def answers(battle, *lines):
    requests = b"".join((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines)
    serve(battle, io.BytesIO(requests), out := io.BytesIO())
    return [json.loads(answer) for answer in out.getvalue().splitlines()]


def turn(id):
    return turn_of(lay_out(*UNITS), id)


@pytest.mark.parametrize(
    ("unit", "orders", "event"),
    [
        ("crowd", [{"do": "move", "to": {"crowd.1": [10, 21]}, "run": False}], "moved"),
        ("crowd", [{"do": "shoot", "groups": [{"target": "rifles", "troops": 3}]}], "attacked"),
        ("crowd", [{"do": "charge", "target": "rifles"}], "attacked"),
        ("crowd", [{"do": "aim", "target": "rifles"}], "aimed"),
        ("crowd", [{"do": "form_mob", "with": ["mate"]}], "mob_formed"),
        ("crowd", [{"do": "split_mob", "parts": [["crowd.1"], ["crowd.2", "crowd.3", "crowd.4"]]}], "mob_split"),
        ("crowd", [{"do": "end_turn"}], "turn_began"),
        (
            "crowd",
            [{"do": "shoot", "target": "rifles", "dice": [6, 6, 1, 1]}, {"do": "allocate", "models": [], "dice": [6]}],
            "slain",
        ),
        ("levy", [{"do": "conform"}, {"do": "fight", "target": "hero"}], "attacked"),
        ("pikes", [{"do": "march", "steps": [{"advance": 1}, {"wheel": -10}, {"sidestep": 0.5}]}], "marched"),
        ("pikes", [{"do": "about_face"}], "marched"),
        ("pikes", [{"do": "reform", "formation": "column", "facing": -90}], "marched"),
    ],
    ids=lambda value: value[-1]["do"] if isinstance(value, list) else "",
)
def test_each_order_of_a_turn_is_answered_with_events_and_the_state(unit, orders, event):
    *_, answer, asked = answers(turn(unit), *orders, STATE)
    assert event in [each["type"] for each in answer["events"]]
    assert all(each["rule"] for each in answer["events"])
    assert answer["state"] == asked["state"]


def test_a_battle_from_deployment_through_aiming_and_flight_to_its_end():
    crowd = {"id": "crowd", "side": "red", "kind": "mob", "profile": "rioter", "count": 8}
    battle = lay_out(
        lone("hero", "blue", 10, 30),
        crowd,
        zones={"red": [[0, 0], [40, 0], [40, 20], [0, 20]]},
        baggage=False,
        rounds=3,
    )
    roll, close, flee = {"do": "roll_initiative"}, {"do": "end_round", "dice": [2, 2, 2]}, {"do": "flee"}
    said = answers(
        battle,
        STATE,
        {"do": "deploy", "unit": "crowd", "models": row(10, 18, 8)},
        *(roll, {"do": "shoot", "target": "crowd", "dice": [6, 6, 6, 1, 1, 1, 1, 1, 6, 6]}, {"do": "end_turn"}, close),
        *(roll, {"do": "aim", "target": "crowd"}, flee, close),
        *(roll, {"do": "stop_aiming"}, {"do": "end_turn"}, flee, close),
    )
    states = [answer["state"] for answer in said]
    assert (states[0]["phase"], states[0]["to_act"], states[0]["reserves"]["crowd"]["bases"]) == ("deploy", "red", 8)
    assert [unit["status"] for unit in states[8]["units"].values()] == [["aiming"], ["fleeing"]]
    assert [states[-1][key] for key in ("phase", "winner", "round", "active", "queue")] == ["over", "blue", 3, None, []]


def test_the_state_shows_the_table_and_never_the_seed():
    (answer,) = answers(lay_out(*UNITS, seed=987654321), {"do": "roll_initiative", "dice": [2, 2, 6, 2, 2, 2, 2, 2]})
    state = answer["state"]
    assert "987654321" not in json.dumps(answer)
    assert state["queue"][1] == {"unit": "rifles", "score": 9, "leader_only": True}
    assert state["units"]["rifles"]["leader"] == "rifles.1"
    assert state["units"]["rifles"]["models"]["rifles.2"] == {"at": [12, 10], "wounds": 0, "shock": 0}
    block = {"resolve": 24, "at": [40, 20], "facing": 0, "files": 4, "ranks": 2}
    assert state["units"]["levy"] == {"kind": "horde", "side": "blue", "profile": "levy", "status": ["engaged"]} | block


def test_a_charges_odds_say_what_its_crossings_would_cost():
    units = regiment("pikes", "blue", [30, 26.2], 0), horde("levy", "blue", [30, 22], 0), lone("foe", "red", 30, 17.5)
    charge = {"do": "charge", "target": "foe"}
    odds, done = answers(turn_of(lay_out(*units), "pikes"), {"ask": "odds"} | charge, charge)
    assert odds["crossings"] == [event for event in done["events"] if event["type"] == "crossed"]
    assert odds["crossings"][0]["their_loss"] == 3


def test_odds_change_nothing_and_are_refused_as_the_order_would_be():
    shoot = {"do": "shoot", "target": "rifles"}
    odds, refusal, shot = answers(
        turn("crowd"), {"ask": "odds"} | shoot, {"ask": "odds", "do": "fight", "target": "rifles"}, shoot
    )
    assert (odds["pool"], odds["defence"], sum(odds["losses"])) == (4, 3, pytest.approx(1))
    assert refusal["rule"] == "move.engaged"
    assert [shot] == answers(turn("crowd"), shoot)


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"end_turn",
        b"[]",
        b"\xff\xfe",
        b'{"do": "shoot", "target": "\\ud800"}',
        b'{"do": "move", "to": {"crowd.1": [NaN, 1]}}',
        b'{"do": "move", "to": {"crowd.1": [1e999, 1]}}',
        pytest.param(b'{"do": ' + b"[" * 100_000, id="deep"),
        pytest.param(b'{"do": "end_turn"}' + b" " * MAX_LINE, id="long"),
        {},
        {"do": "dance"},
        {"do": ["end_turn"]},
        {"do": "end_turn", "quickly": True},
        {"do": "end_turn", "dice": [7]},
        {"do": "end_turn", "dice": [True]},
        {"do": "shoot"},
        {"do": "shoot", "target": "nobody"},
        {"do": "shoot", "target": "mate"},
        {"do": "shoot", "groups": [{"target": "rifles", "troops": 0}]},
        {"do": "move", "to": {"mate.1": [18, 21]}},
        {"do": "march", "steps": [{"advance": 1}]},
        {"do": "form_mob", "with": ["crowd"]},
        {"ask": "why"},
        {"ask": "odds", "do": "end_turn"},
    ],
    ids=str,
)
def test_a_bad_line_is_refused_as_input_and_the_battle_goes_on(line):
    before, refusal, after = answers(turn("crowd"), STATE, line, STATE)
    assert (refusal["ok"], refusal["rule"], bool(refusal["message"])) == (False, "input", True)
    assert before == after


def test_a_line_may_have_a_byte_order_mark_and_a_carriage_return():
    assert answers(turn("crowd"), b'\xef\xbb\xbf{"do": "end_turn"}\r')[0]["ok"]


def test_the_command_answers_each_line_at_once(tmp_path):
    path = tmp_path / "test.toml"
    path.write_text(tomli_w.dumps(scenario_data(*UNITS)), encoding="utf-8")
    command = [sys.executable, "-m", "game", "referee", str(path), "--seed", "5"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as referee:
        referee.stdin.write(b'{"do": "roll_initiative"}\n')
        answer = json.loads(referee.stdout.readline())
    assert [answer] == answers(lay_out(*UNITS, seed=5), {"do": "roll_initiative"})
    assert referee.returncode == 0


@pytest.mark.parametrize("kind", [*get_args(Order), *get_args(Event)], ids=lambda kind: kind.__name__)
def test_the_manual_has_a_row_with_every_key_of_each_order_and_event(kind):
    line = re.search(rf"^\| `{kind.__struct_config__.tag}` \|.*", MANUAL, re.MULTILINE)[0]
    assert [key for key in kind.__struct_encode_fields__ if f"`{key}`" not in line] in (["rule"], ["dice"], [])


def test_the_manual_has_every_key_of_the_state_and_of_an_attack():
    state = answers(turn("crowd"), {"do": "shoot", "target": "rifles", "dice": [6] * 4})[0]["state"]
    keys = {*state, *state["units"]["levy"], *state["units"]["rifles"], *Attack.__struct_fields__}
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


def test_the_manuals_example_is_accepted():
    lines = re.findall(rb'^    (\{"(?:do|ask)".*)', MANUAL.encode(), re.MULTILINE)
    assert [answer["ok"] for answer in answers(begin(load_scenario("crossroads"), 1), *lines)] == [True] * 3
