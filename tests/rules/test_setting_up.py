"""A wrong goal, reinforcement, specialist or ability is refused with its place and its cause."""

import pytest

from game.content.files import BadFile
from tests.tabletop import lay_out, lone, mob, patch, profile, row, squad

UNITS = lone("lord", "blue", 10, 20), lone("foe", "red", 10, 10)
LATE = {"id": "late", "side": "blue", "kind": "mob", "profile": "rioter", "count": 9}
SQUARE = [[20, 20], [25, 20], [25, 25], [20, 25]]


def fault(*units, **keys):
    with pytest.raises(BadFile) as caught:
        lay_out(*units, *UNITS, objectives=[[5, 5]], **keys)
    return str(caught.value)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"kind": "slay", "unit": "fo"}, "no unit 'fo'; did you mean 'foe'"),
        ({"kind": "slay", "unit": "lord"}, "blue needs an enemy"),
        ({"kind": "protect", "unit": "foe"}, "a unit of its own"),
        ({"kind": "escort", "unit": "foe"}, "a unit of its own"),
        ({"kind": "slay"}, "'unit' is missing"),
        ({"kind": "slai", "unit": "foe"}, "slay"),
        ({"kind": "destroy", "objective": 2}, "the table has 1 objective"),
        ({"kind": "carry", "objective": 1}, "no other goal may name it"),
        ({"kind": "carry", "objective": 0}, "objective"),
        ({"kind": "hold", "from_round": 7}, "the battle has 6 rounds"),
        ({"kind": "hold_out", "rounds": 7}, "the battle has 6 rounds"),
        ({"kind": "break_through", "percent": 101}, "100"),
        ({"kind": "break_through", "edge": "left"}, "north"),
        ({"kind": "break_through", "unit": "lord"}, "unit"),
    ],
)
def test_a_wrong_goal(goal, cause):
    message = fault(goals=[{"kind": "hold", "objective": 1}, {"side": "blue"} | goal])
    assert "goals[2]" in message and cause in message


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (LATE | {"edge": "east"}, "'arrives' is missing"),
        (LATE | {"arrives": 7}, "the battle has 6"),
        (LATE | {"arrives": 2, "edge": "east", "zone": SQUARE}, "either an edge or a zone"),
        (LATE | {"arrives": 2, "zone": [[0, 0], [5, 5], [5, 0], [0, 5]]}, "Its zone crosses itself"),
        (LATE | {"arrives": 2, "zone": [[0, 0], [2, 0], [0, 2]]}, "The place where it arrives"),
        (LATE | {"arrives": 2, "zone": SQUARE}, "The place where it arrives"),
        (LATE | {"arrives": 2, "aiming_at": "foe"}, "cannot aim"),
        (lone("late", "blue", 30, 30) | {"arrives": 2}, "has no place"),
        (mob("late", "blue", row(30, 30, 4)) | {"specialists": ["rifleman"]}, "Only a squad has specialists"),
        (squad("late", "blue", row(30, 30, 3)) | {"specialists": ["captain"]}, "'captain' is a hero"),
        (squad("late", "blue", row(30, 30, 3)) | {"specialists": ["riflemen"]}, "did you mean 'rifleman'"),
        (squad("late", "blue", row(30, 30, 2)) | {"specialists": ["rifleman"] * 2}, "cannot hold a leader and all"),
    ],
)
def test_a_wrong_reinforcement_or_specialist(unit, cause):
    message = fault(unit, terrain=[patch("rock", 19, 19, 26, 26)])
    assert "units[1] (late)" in message and cause in message


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        ({}, "it adds nothing"),
        ({"shooting_dice": 1, "when": "charging"}, "shooting_dice is never asked for when charging"),
        ({"move": 1, "against": "mobs"}, "move is not against anyone"),
        ({"defence": 1, "when": "charge"}, "charged"),
        ({"defence": 21}, "20"),
        ({"mele_dice": 1}, "melee_dice"),
    ],
)
def test_a_wrong_ability(ability, cause):
    message = fault(profiles={"odd": profile("hero", abilities=[{"name": "Gift"} | ability])})
    assert "profiles.odd.abilities[1]" in message and cause in message


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ({"rules": "standart"}, "rules", "standard"),
        ({"options": {"waver": True}}, "options", "wavering"),
        ({"profiles": {"odd": profile("hero", armour=5)}}, "profiles.odd.armour", "a part of Resilience"),
        ({"profiles": {"odd": profile("hero", second_melee={"dice": 1})}}, "odd.second_melee", "damage or shock"),
    ],
)
def test_a_wrong_switch_or_weapon(keys, place, cause):
    assert place in fault(**keys) and cause in fault(**keys)
