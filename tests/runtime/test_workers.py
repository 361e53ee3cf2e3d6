import sys
import threading
import time

import pytest

from jatlas.errors import InputError, JatlasError
from jatlas.runtime.promises import AHEAD
from jatlas.runtime.watch import stop_if_cancelled
from jatlas.runtime.workers import LOCAL, Workers, cores, together


def test_results_keep_the_order_of_the_tasks_when_a_later_one_ends_first(monkeypatch):
    monkeypatch.setattr("jatlas.runtime.workers.cores", lambda: 2)
    second_is_done = threading.Event()

    def work(task):
        if task == 0:
            assert second_is_done.wait(60)
        if task == 2:
            second_is_done.set()
        return task * task

    assert list(LOCAL.map(work, range(50), "Squaring")) == [task * task for task in range(50)]


def test_no_tasks_give_no_results():
    assert list(LOCAL.map(abs, [], "Nothing")) == []


def test_only_a_few_tasks_run_ahead_of_the_reader():
    started = []
    results = LOCAL.map(started.append, range(10_000), "Noting")
    next(results)
    results.close()
    assert 1 <= len(started) <= AHEAD * cores()


def test_an_error_arrives_as_itself_and_stops_the_rest():
    started = []

    def work(task):
        started.append(task)
        raise InputError("a.xml", "is damaged.")

    with pytest.raises(InputError, match=r"a\.xml: is damaged"):
        list(LOCAL.map(work, range(10_000), "Failing"))
    assert len(started) <= AHEAD * cores()


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "jatlas.runtime.cluster", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(JatlasError, match=r"\[cluster\]"):
        list(Workers("a scheduler").map(abs, [1], "Nothing"))


@pytest.mark.parametrize(("error", "steps", "finishes"), [(KeyboardInterrupt, 2000, False), (ValueError, 5, True)])
def test_ctrl_c_stops_the_other_job_and_an_error_lets_it_finish(error, steps, finishes):
    finished = threading.Event()

    def main():
        raise error

    def other():
        for _ in range(steps):
            time.sleep(0.01)
            stop_if_cancelled()
        finished.set()

    with pytest.raises(error):
        together(main, other)
    assert finished.is_set() == finishes


def test_an_error_of_the_other_job_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        together(int, lambda: 1 / 0)
