"""Grading a function."""

import sys

import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import check
from tests.classroom.grading.solutions import assert_feedback


def compute_without_return(W, A):
    W[A].sum()


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("n-cut", 0.5, "function itself"),
        ("n-cut", lambda W, A: print(sl.ncut_value(W, A)), "must `return`"),
        ("n-cut", compute_without_return, "returns `None`"),
        ("n-cut", lambda W, A: sys.exit(), "SystemExit"),
        ("n-cut", lambda W, A: (cut := W[A].sum()) and None, "`return` missing"),  # noqa: F841
    ],
)
def test_missing_result_gets_specific_feedback(name, answer, feedback):
    assert_feedback(name, answer, feedback)


def test_worked_solution_takes_the_name_of_the_answer():
    def compute_means(X, c, k, w): ...

    assert "def compute_means(X, c, k, w):" in check("update", compute_means, stuck=True).markdown
