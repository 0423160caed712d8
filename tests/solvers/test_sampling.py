import numpy as np
import pytest

from segmentation_lab.solvers.distances import compute_squared_distances
from segmentation_lab.solvers.sampling import sample_coreset


def test_a_coreset_preserves_the_mean_squared_error(rng):
    X, w = rng.exponential(size=(50_000, 3)), rng.uniform(1, 9, 50_000)
    w[X[:, 0] > 1] *= 5
    sample, weights = sample_coreset(X, w, 4000, 5, rng)
    for centroids in rng.exponential(size=(5, 4, 3)):
        expected = np.average(compute_squared_distances(X, centroids).min(axis=0), weights=w)
        actual = np.average(
            compute_squared_distances(sample, centroids).min(axis=0), weights=weights
        )
        assert actual == pytest.approx(expected, rel=0.06)
