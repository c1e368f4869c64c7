import os
import time
from contextlib import closing
from functools import partial

import pytest

from game.processes import BackgroundJob, WorkerDied, Workers


def test_results_errors_and_a_death_each_reach_the_caller():
    with closing(Workers()) as workers:
        assert workers.submit(os.getpid).result(60) != os.getpid()
        with pytest.raises(ValueError, match="invalid literal"):
            workers.submit(partial(int, "x")).result(60)
        assert workers.submit(partial(int, "7")).result(60) == 7
        for work in (partial(os._exit, 1), int):
            assert isinstance(workers.submit(work).exception(60), WorkerDied)


def test_closing_ends_work_that_would_never_end():
    workers = Workers()
    futures = [workers.submit(partial(time.sleep, 999)) for _ in range(2)]
    workers.close()
    assert all(isinstance(future.exception(60), WorkerDied) for future in [*futures, workers.submit(int)])


def test_a_job_hands_over_what_it_yielded_before_it_failed(logged_errors):
    job, news = BackgroundJob(partial(map, int, "12x4")), []
    deadline = time.monotonic() + 60
    while job.running or not logged_errors:
        assert time.monotonic() < deadline
        news += job.take_news()
        time.sleep(0.01)
    assert news == [1, 2] and logged_errors.pop().exc_info[0] is ValueError
