"""Timeouts."""

import threading
import time

import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import check
from segmentation_lab.classroom.exercises import EXERCISES
from segmentation_lab.classroom.grading import code
from segmentation_lab.classroom.grading.execution import ExerciseTimeout, call_with_timeout


def run_loop_catching_exceptions(X, mu):
    while True:
        try:  # noqa: SIM105
            mu = sl.update(X, sl.assign(X, mu), len(mu))
        except Exception:
            pass


def run_loop_with_bare_except(X, mu):
    while True:
        try:
            while True:
                mu = sl.update(X, sl.assign(X, mu), len(mu))
        except:  # noqa: E722
            continue


def run_one_line_loop(X, mu):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.parametrize(
    "answer",
    [
        run_loop_catching_exceptions,
        run_loop_with_bare_except,
        run_one_line_loop,
        lambda X, mu: all(1 for _ in iter(int, 1)),
    ],
)
def test_endless_loop_times_out(answer, monkeypatch):
    monkeypatch.setattr(code, "TIMEOUT", 0.3)
    assert "Does a loop never end?" in check("k-means", answer).plain
    monkeypatch.undo()
    assert EXERCISES["k-means"].grade(EXERCISES["k-means"].solution).state == "correct"


def test_timeout_leaves_other_threads_running():
    is_finished = threading.Event()
    results = []

    def wait_for_timeout():
        while not is_finished.is_set():
            pass
        results.append("finished")

    thread = threading.Thread(target=wait_for_timeout)
    thread.start()
    with pytest.raises(ExerciseTimeout):
        call_with_timeout(lambda: time.sleep(0.2) or run_one_line_loop(None, None), 0.05)
    is_finished.set()
    thread.join()
    assert results == ["finished"]
