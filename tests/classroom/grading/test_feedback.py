"""Descriptions of a failing case."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom import check
from segmentation_lab.classroom.exercises import EXERCISES
from tests.classroom.grading.solutions import assert_feedback, find_pairs_by_slicing


def stop_when_moves_cancel(X, mu):
    moved = sl.update(X, sl.assign(X, mu), len(mu))
    return moved if abs((moved - mu).sum()) < 1e-12 else stop_when_moves_cancel(X, moved)


def cluster_columns(X, sigma, k, columns):
    return sl.kmeans(sl.eigenpairs(sl.point_graph(X, sigma), 3)[1][:, columns], k).labels


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("fiedler", lambda W: W[99], "IndexError"),
        ("fiedler", lambda W: W, "should have shape (3,)"),
        ("fiedler", lambda W: np.zeros(len(W)), "a right answer is"),
        ("fiedler", lambda W: W[0] * np.nan, "a right answer is"),
        ("n-cut", lambda W, A: "half", "returned"),
        ("n-cut", lambda W: 1, "TypeError"),
        ("assign", lambda X, mu: np.zeros(len(X)), "returned"),
        ("k-means", lambda X, mu: (sl.assign(X, mu), mu), "several things"),
        ("k-means", lambda X, mu: sl.kmeans(X, len(mu), start=mu).history[:20][-1], "right answer"),
        ("covering", lambda a, b: round(sl.score(a, b).covering, 2), "not close enough"),
        ("n-cut", lambda W, A: (1, 2), "just one number"),
        ("fiedler", lambda W: undefined(W), "Run All Above"),  # noqa: F821
        ("fiedler", lambda W: W[98], "lambda W: W[98]"),
        ("covering", lambda a, b: EXERCISES["covering"].solution(a - a.min(), b), "TypeError"),
        ("pairs", lambda *a: 1.0 * np.array(find_pairs_by_slicing(*a)), "a right answer is"),
        ("contract", lambda W, g: EXERCISES["contract"].solution(W, g) + (g.max() == 4), "at ["),
        ("k-means", stop_when_moves_cancel, "a right answer is"),
        ("spectral clustering", lambda X, s, k: cluster_columns(X, s, k, slice(2)), "was wrong"),
        ("spectral clustering", lambda X, s, k: cluster_columns(X, s, k, slice(1, 3)), "Given"),
        ("n-cut", lambda W, A: 1 if len(W) == 3 else None, "a right answer is"),
        ("n-cut", lambda W, A: None if len(W) == 3 else 1, "every branch"),
    ],
)
def test_failing_case_is_described(name, answer, feedback):
    assert_feedback(name, answer, feedback)


def test_failing_case_is_small_and_names_its_arguments():
    feedback = check("affinity", lambda F, sigma: np.eye(len(F))).plain
    assert "F = [[0., 0.], [1., 2.]]" in feedback and "sigma = 2." in feedback
    assert len(check("whole n-cut", lambda F, sigma: F[:, 0] > 0).plain) < 300
