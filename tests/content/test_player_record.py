import pytest

from game.content.files import BadFile
from game.content.player_record import note_win, record_file, wins


def test_wins_are_kept_by_kind_with_each_level_once():
    assert wins("scenario") == {}
    for level in ("recruit", "veteran", "recruit"):
        note_win("scenario", "crossroads", level)
    note_win("challenge", "two-wells")
    assert (wins("scenario"), wins("challenge")) == ({"crossroads": ["recruit", "veteran"]}, {"two-wells": []})


def test_a_record_saved_again_by_notepad_still_counts():
    note_win("challenge", "two-wells")
    record_file().write_text(record_file().read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert "two-wells" in wins("challenge")


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "won": {"chall', b'{"version": 1, "won": 3}', b"[]"])
def test_a_damaged_record_is_set_aside(home, damage):
    home.mkdir()
    record_file().write_bytes(damage)
    assert wins("challenge") == {}
    note_win("challenge", "two-wells")
    assert (list(wins("challenge")), (home / "record.damaged").read_bytes()) == (["two-wells"], damage)


def test_a_later_release_s_record_is_never_written_over(home):
    home.mkdir()
    record_file().write_text(later := '{"version": 2, "won": []}')
    with pytest.raises(BadFile, match="later release"):
        note_win("challenge", "two-wells")
    assert record_file().read_text() == later
