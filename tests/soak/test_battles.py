from tests.soak.battles import Tally, soak


def test_a_short_soak_breaks_nothing_and_resumes_alike_in_another_process():
    tally = Tally()
    soak(range(1, 26), tally, resumed=6)
    assert tally.failures == {}
    assert tally.battles == {"cramped": 13, "varied": 9, "walled": 2, "bundled": 1, "resumed": 6}
    assert len(tally.rules) > 45
