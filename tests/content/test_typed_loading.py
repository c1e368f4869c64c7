import tomllib
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from game.content.files import BadFile
from game.content.toml_text import to_toml
from game.content.typed_loading import convert


class Hold(Struct, frozen=True, tag_field="kind", tag="hold"):
    points: Annotated[int, Meta(ge=1, le=9)] = 1
    side: Literal["red", "blue"] | None = None


class BreakOut(Struct, frozen=True, tag_field="kind", tag="break_out"):
    units: tuple[str, ...]


class Card(Struct, frozen=True):
    abilities: tuple[Hold | BreakOut | Literal["fearless"], ...] = ()


class File(Struct, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=9)] | Literal["random"] = 6
    tiebreak: Hold | None = None
    goals: tuple[Hold | BreakOut, ...] = ()
    profiles: dict[str, Card] = {}


def read(text):
    return convert(tomllib.loads(text), File, "f")


def test_unions_are_read_in_any_letter_case():
    text = 'rounds = "Random"\ntiebreak = { points = 2 }\n[[goals]]\nKind = "Break Out"\nunits = ["A"]'
    assert read(text) == File("random", Hold(2), (BreakOut(("A",)),))


def test_unions_are_written_as_by_hand_and_read_back():
    file = File(3, Hold(), (Hold(2, "red"), BreakOut(("a",))), {"hero": Card((Hold(), "fearless"))})
    text = to_toml(file)
    assert '[[goals]]\nkind = "hold"\n' in text and 'abilities = [{ kind = "hold", points = 1 }, "fearless"]' in text
    assert read(text) == file


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rounds = 12", "rounds: should be a whole number from 1 to 9 or one of random, not 12"),
        ("[[goals]]\npoints = 1", "goals[1]: the key 'kind' is missing; it should be one of hold, break_out"),
        (
            '[[goals]]\nkind = "holt"',
            "goals[1].kind: should be one of hold, break_out, not 'holt'; did you mean 'hold'?",
        ),
        ("[[goals]]\nkind = 3", "goals[1].kind: should be one of hold, break_out, not 3"),
        ('[[goals]]\nkind = "hold"\npoints = 0', "goals[1].points: should be a whole number from 1 to 9, not 0"),
        ('[[goals]]\nkind = "hold"\nunits = []', "goals[1]: unknown key 'units'; the keys are points, side"),
        ('[[goals]]\nkind = "break_out"', "goals[1]: the key 'units' is missing"),
        ('goals = ["hold"]', "goals[1]: should be a table of keys with a 'kind', not 'hold'"),
        ('tiebreak = { kind = "break_out" }', "tiebreak.kind: should be one of hold, not 'break_out'"),
    ],
)
def test_a_fault_in_a_union_names_the_place_and_the_choices(text, message):
    with pytest.raises(BadFile) as caught:
        read(text)
    assert str(caught.value) == f"f: {message}"
