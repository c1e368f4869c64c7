import pytest

from game.rules.orders import EndRound, EndTurn, Move, RollInitiative, Shoot
from game.rules.record import HUMAN, Record
from game.rules.refusal import Refusal
from tests.tabletop import lay_out, lone


def record_of(red=HUMAN):
    units = lone("us", "blue", 10, 30), lone("them", "red", 10, 10, "captain"), lone("more", "blue", 20, 30, "rifleman")
    record = Record(lay_out(*units), {"red": red, "blue": HUMAN})
    record.play(RollInitiative(dice=(3,) * 5))
    return record


def test_undo_and_redo_go_one_order_at_a_time():
    record = record_of()
    moments = [record.battle, record.play(Move({"us.1": (10, 28)})).after, record.play(EndTurn()).after]
    for step, moment in ((record.undo, 1), (record.undo, 0), (record.undo, 0), (record.redo, 1), (record.redo, 2)):
        step()
        assert record.battle is moments[moment]
    assert not record.can_redo


@pytest.mark.parametrize("dice", [(), (1,) * 8], ids=["rolled", "given"])
def test_dice_end_undo(dice):
    record = record_of()
    record.play(Shoot("them", dice=dice))
    assert record.undo_point is None


def test_undo_takes_the_computers_reply_back_too():
    record = record_of(red="regular")
    before = record.battle
    record.play(EndTurn())
    after = record.play(EndTurn(), "Waits.").after
    record.undo()
    assert record.battle is before
    record.redo()
    assert (record.battle, record.entries[-1].reason) == (after, "Waits.")


def test_a_new_order_ends_redo_and_a_refused_one_does_not():
    record = record_of()
    record.play(EndTurn())
    record.undo()
    with pytest.raises(Refusal):
        record.play(EndRound())
    assert record.can_redo
    record.play(Move({"us.1": (10, 28)}))
    assert not record.can_redo
