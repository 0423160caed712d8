from itertools import product

import numpy as np
import pytest

import segmentation_lab as sl


def compute_expected_ncut(W, labels):
    segments = [np.asarray(labels) == label for label in set(labels)]
    return sum(W[A][:, ~A].sum() / W[A].sum() for A in segments)


def test_ncut_value(W, rng):
    for labels in (rng.random(len(W)) < 0.5, rng.choice([-4, 0, 900], len(W))):
        assert sl.ncut_value(W, labels) == pytest.approx(compute_expected_ncut(W, labels))


def test_brute_force(W):
    masks = [mask for mask in product([0, 1], repeat=len(W)) if any(mask) and not mask[0]]
    expected = sorted(compute_expected_ncut(W, mask) for mask in masks)
    np.testing.assert_allclose(sl.all_cuts(W)[1], expected)
    assert compute_expected_ncut(W, sl.brute_force_cut(W)) == pytest.approx(expected[0])


def test_sweep_tries_every_threshold_between_distinct_entries(W, rng):
    vector = rng.permutation(np.arange(len(W)) // 2)
    result = sl.sweep(W, vector)
    np.testing.assert_allclose(result.thresholds, np.arange(vector.max()) + 0.5)
    np.testing.assert_allclose(
        result.ncuts, [compute_expected_ncut(W, vector > t) for t in result.thresholds]
    )
    assert compute_expected_ncut(W, result.mask) == pytest.approx(result.ncuts.min())


def test_sweep_of_a_large_graph_with_isolated_nodes(rng):
    has_edges = rng.random(2500) < 0.7
    has_edges[[0, 999, 1000, -1]] = False
    W = sl.point_graph(rng.random((2500, 2)), 0.1).weights.toarray() * np.outer(
        has_edges, has_edges
    )
    vector = rng.integers(6, size=2500)
    expected = [sl.ncut_value(W, vector > t) for t in range(5)]
    np.testing.assert_allclose(sl.sweep(W, vector).ncuts, expected)


def test_relaxation_and_cheeger_bound_the_best_cut(W):
    values, vectors = sl.eigenpairs(W, 2)
    bounds = (
        values[1],
        sl.all_cuts(W)[1][0],
        sl.sweep(W, vectors[:, 1]).ncut,
        (8 * values[1]) ** 0.5,
    )
    assert (np.diff(bounds) > -1e-12).all()


def test_sweep_is_accurate_for_a_side_of_tiny_volume(W, rng):
    scale = np.r_[np.ones(len(W) - 2), 1e-20, 1e-20]
    W = W * np.minimum.outer(scale, scale)
    for vector in (np.arange(len(W)), -np.arange(len(W))):
        result = sl.sweep(W, vector)
        expected = [compute_expected_ncut(W, vector > t) for t in result.thresholds]
        np.testing.assert_allclose(result.ncuts, expected)
