"""Answers with correct results that violate a constraint."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

import segmentation_lab as sl
from segmentation_lab.classroom.exercises import EXERCISES
from tests.classroom.grading.solutions import (
    assert_feedback,
    build_graph_from_lists,
    solve_generalized,
)


def paint_input_image(image, labels, row, column):
    image[labels != labels[row, column]] = 1
    return image


def solve_without_shift(W):
    D = sparse.diags_array(W.sum(axis=1))
    return eigsh(D - W, k=2, M=D, which="SM")[1][:, 1]


def compute_ncuts_from_dense(W, order):
    return EXERCISES["running cuts"].solution(sparse.csr_array(W), order)


def compute_all_differences(F):
    dF2 = ((F[:, None] - F) ** 2).sum(axis=2)
    return np.exp(-2 * dF2 / dF2[dF2 > 0].mean()) * (dF2 > 0)


def assign_one_point(x, mu):
    return ((1.0 * x - mu) ** 2).sum(axis=1).argmin()


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("cut out", paint_input_image, "changed the original"),
        ("assign", lambda X, mu: [assign_one_point(x, mu) for x in X], "without a Python loop"),
        (
            "assign",
            lambda X, mu: np.apply_along_axis(assign_one_point, 1, X, mu),
            "without a Python",
        ),
        ("assign", lambda X, mu: np.argmin([cdist(X, [m])[:, 0] for m in mu], 0), "without a"),
        ("sparse graph", lambda *a: build_graph_from_lists(*a).toarray(), "is dense"),
        ("sparse fiedler", solve_without_shift, 'which="SM"'),
        ("k-means", lambda X, mu: sl.kmeans(X, len(mu), start=mu).centroids, "not count as your"),
        ("update", sl.update, "`update` from segmentation_lab"),
        ("n-cut", sl.ncut_value, "not count as your own"),
        ("covering", lambda a, b: sl.score(a, b).covering, "not count as your own"),
        ("sparse fiedler", lambda W: solve_generalized(W.toarray())[:, 1], "is dense"),
        ("running cuts", lambda W, order: compute_ncuts_from_dense(W.toarray(), order), "is dense"),
        (
            "running cuts",
            lambda W, order: [sl.ncut_value(W, order.argsort() < m) for m in range(1, len(order))],
            "without a Python loop",
        ),
        ("feature weights", compute_all_differences, "table of differences"),
        ("update", lambda X, c, k, w: sl.update(X, np.array(c), k, w), "`update` from segm"),
        ("assign", lambda X, mu: sl.assign(X, mu), "`assign` from segmentation_lab"),
        (
            "k-means",
            lambda X, mu: KMeans(len(mu), init=mu, tol=0).fit(X).cluster_centers_,
            "`KMeans` from sklearn",
        ),
    ],
)
def test_violation_gets_specific_feedback(name, answer, feedback):
    assert_feedback(name, answer, feedback)


def test_exception_in_a_constraint_becomes_feedback():
    exercise = replace(EXERCISES["lowest direction"], demands=[lambda function: function(None)])
    assert_feedback(exercise, lambda M: np.linalg.eigh(M + 0)[1][:, 0], "another it raised")
