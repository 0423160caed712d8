"""Weighted random sampling for K-Means."""

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from ..arrays import Array
from .distances import compute_min_squared_distances


def sample_indices(weights: Array, count: int, rng: Generator) -> Array:
    """Draw `count` indices, with replacement, with probability proportional to `weights`."""
    cumulative = weights.cumsum()
    return cumulative.searchsorted(rng.random(count) * cumulative[-1], side="right")


def sample_coreset(X: Array, w: Array, size: int, k: int, rng: Generator) -> tuple[Array, Array]:
    """Return points and weights on which any k centroids have about their mean error on X.

    A uniform sample would miss a small, distant cluster. So this is importance sampling, by the
    distance from k landmarks that farthest-point traversal chooses.
    """
    candidates = X[sample_indices(w, 20 * k, rng)]
    landmarks, distances = [], np.full(len(candidates), np.inf)
    for _ in range(k):
        landmarks.append(candidates[distances.argmax()])
        distances = np.minimum(distances, cdist(landmarks[-1:], candidates, "sqeuclidean")[0])
    distances = compute_min_squared_distances(X, np.array(landmarks))
    importance = distances + (np.average(distances, weights=w) or 1)
    indices = sample_indices(w * importance, size, rng)
    return X[indices], 1 / importance[indices]
