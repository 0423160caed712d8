"""The functions that replace the package in an exported module."""

import numpy as np
import pytest

import segmentation_lab as sl
from segmentation_lab.classroom.grading import standalone


def test_standalone_functions_agree_with_the_package(W, rng):
    y, labels, X = rng.random(len(W)), np.arange(len(W)) % 3, rng.random((len(W), 2))
    for function, arguments in {
        "ncut_value": (W, labels),
        "smoothness": (y,),
        "assign": (X, X[:2]),
        "update": (X, labels, 3, y),
        "objective": (X, labels, X[:3], y),
    }.items():
        np.testing.assert_allclose(*(getattr(m, function)(*arguments) for m in (standalone, sl)))
    np.testing.assert_allclose(standalone.sweep(W, y).ncuts, sl.sweep(W, y).ncuts)
    np.testing.assert_allclose(standalone.eigenpairs(W, 3)[0], sl.eigenpairs(W, 3)[0], atol=1e-9)
    np.testing.assert_allclose(standalone.point_graph(X, 1).degrees, sl.point_graph(X, 1).degrees)


def test_kmeans_keeps_the_best_restart(rng):
    X = rng.random((60, 2))
    best = standalone.kmeans(X, 12, restarts=10)
    assert best.objective == pytest.approx(sl.objective(X, best.labels, best.centroids))
    assert best.objective < standalone.kmeans(X, 12).objective
