import pytest

from tests.soak.monkey import rampage
from tests.soak.scratch import fenced


def test_a_short_rampage_crashes_nothing(tmp_path):
    tally = rampage(seed=1, actions=300, scratch=tmp_path, sitting=120)
    assert tally.crashes == {}
    assert len(tally.screens) >= 5


def test_the_monkey_cannot_get_out_of_its_folder(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    with fenced(scratch):
        (scratch / "mine").write_text("")
        for escape in (lambda: (scratch / ".." / "yours").write_text(""), lambda: list(tmp_path.iterdir())):
            with pytest.raises(PermissionError):
                escape()
