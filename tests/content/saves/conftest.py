import pytest

from game.rules.orders import Shoot
from game.rules.record import Record
from tests.tabletop import lay_out, lone, row, squad, turn_of

HOTSEAT = {"red": "human", "blue": "human"}


@pytest.fixture
def record():
    """A marksman is about to shoot at a squad."""
    battle = lay_out(lone("marksman", "red", 10, 10), squad("rifles", "blue", row(8, 20, 4)))
    return Record(turn_of(battle, "marksman"), HOTSEAT)


@pytest.fixture
def allocating(record):
    record.play(Shoot("rifles", dice=(6, 6, 6, 1, 1, 1, 1, 1)))
    assert record.battle.phase == "allocate"
    return record
